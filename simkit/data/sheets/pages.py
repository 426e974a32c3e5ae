"""What an export holds, whether it becomes a workbook or a folder of CSV files."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simkit.data.glossary import Glossary
from simkit.kernel import Game, RowOf, Settled, Words
from simkit.schema.spreadsheets import Cell
from simkit.schema.values import Value

from ..dataset import DataSet
from . import headers
from .grid import BLANK
from .importing import SHEETS_FORMAT
from .notation import write_cell
from .slots import Slot, Slots, vocabularies
from .text import tidy

_MOST_EXAMPLES = 3
_ADVICE = (
    ("To use it", "Edit, save, and add --data and this file or folder to a simkit command."),
    ("To change a value", "Type over it. The column guide says what each column allows."),
    ("To add a row", "Fill in a new line, with an id or a name of its own."),
    ("To remove a row", f"Delete its line, or set '{headers.KEEP}' to FALSE."),
    ("Stand-ins", "They are invented values: yellow in a workbook, and listed beside each row."),
    ("To confirm one", "If it is right as it is, put x under confirm, or name its column there."),
    ("Your own notes", "Add any columns and sheets. simkit lists those that it ignores."),
)
_MODES = {
    Settled.RULES.word: "As the rules settle it",
    Settled.DEALT.word: "At random",
    Settled.MIRRORED.word: "At random, and seats may get the same",
}
_OWN_COLUMNS = {
    "id": "What other sheets and --set call the row: small letters, digits and _.",
    headers.STAND_INS: "The columns whose values are invented in this row. For you only.",
    "confirm": "x if the row's stand-ins are right as they are, or the columns that are.",
    headers.KEEP: "FALSE removes the row. While this column is here, so does deleting its line.",
}


@dataclass(frozen=True)
class Entry:
    """A cell that holds one of the game's values."""

    value: Cell
    slot: Slot

    @property
    def choices(self) -> Sequence[str]:
        """The words of its drop-down list, unless those are a table's ids."""
        shape = self.slot.shape
        if self.slot.is_trait:
            fixed = () if self.slot.for_each_seat else self.slot.trait_values
            return [*self.slot.trait_modes, *fixed]
        return shape.choices if shape and not shape.record else ()

    @property
    def rows(self) -> RowOf | None:
        return self.slot.shape.mark(RowOf) if self.slot.shape else None


@dataclass(frozen=True)
class Page:
    name: str
    header: Sequence[str]
    rows: Sequence[Sequence[Cell | Entry]]
    explanations: Mapping[str, str] = field(default_factory=dict)
    """By header."""
    is_table: bool = False

    def plain_rows(self) -> list[Sequence[Cell]]:
        body = [[one.value if isinstance(one, Entry) else one for one in row] for row in self.rows]
        return [self.header, *body]


def export_pages(game: Game, glossary: Glossary, shipped: DataSet, dataset: DataSet) -> list[Page]:
    slots = Slots(game, dataset)
    singles = [one for key, one in dataset.values.items() if dataset.column_key(key) == key]
    columns = [one for table in dataset.tables.values() for one in table.columns.values()]
    name = headers.SINGLES if headers.VALUE + "s" in dataset.tables else "values"
    return [
        _read_me(game, dataset),
        _values(name, [slots.of(one) for one in singles], shipped),
        *(_table(table, dataset, shipped, slots) for table in dataset.tables),
        _column_guide([slots.of(one) for one in columns]),
        _vocabulary(glossary, dataset, [slots.of(one) for one in (*singles, *columns)]),
    ]


def _entry(slot: Slot) -> Entry:
    cell = write_cell(slot.declared.value)
    return Entry(tidy(cell) if isinstance(cell, str) else cell, slot)


def _is_confirmed(value: Value, shipped: DataSet) -> bool:
    before = shipped.values.get(value.key, value)
    was_invented = (before.provenance, value.provenance) == ("stand-in", "user")
    return was_invented and before.value == value.value


def _span(span: tuple[int, int] | None) -> str:
    return "{} to {}".format(*span) if span else BLANK


def _read_me(game: Game, dataset: DataSet) -> Page:
    tables = [(f"Sheet {name}", one.about) for name, one in dataset.tables.items() if one.about]
    facts: list[Sequence[Cell]] = [("game", game.id), ("simkit format", SHEETS_FORMAT)]
    return Page(headers.READ_ME, ("Data for", tidy(game.title)), [*facts, *_ADVICE, *tables])


def _values(name: str, slots: list[Slot], shipped: DataSet) -> Page:
    rows: list[Sequence[Cell | Entry]] = []
    for slot in slots:
        value = slot.declared
        notes = (value.about, slot.allowed(), value.provenance, _span(value.plausible))
        rows.append([value.key, _entry(slot), *notes, "x" * _is_confirmed(value, shipped)])
    explanations = {
        headers.KEY: "What --set calls the value.",
        headers.VALUE: "The column to edit.",
        "plausible": "Where the printed value of a stand-in probably lies.",
        "confirm": "x if a stand-in is right as it is.",
    }
    header = (headers.KEY, headers.VALUE, *headers.VALUE_NOTES, "confirm")
    return Page(name, header, rows, explanations)


def _table(name: str, dataset: DataSet, shipped: DataSet, slots: Slots) -> Page:
    columns = dataset.tables[name].columns
    rows: list[Sequence[Cell | Entry]] = []
    for row in dataset.data.ids(name):
        cells = {column: dataset.values[f"{name}.{row}.{column}"] for column in columns}
        invented = [column for column, cell in cells.items() if cell.provenance == "stand-in"]
        confirmed = [column for column, cell in cells.items() if _is_confirmed(cell, shipped)]
        entries = [_entry(slots.of(cell)) for cell in cells.values()]
        rows.append([row, *entries, ", ".join(invented), ", ".join(confirmed), True])
    in_full = {"id": headers.ID, "confirm": headers.CONFIRM}
    own = {in_full[key] if key in columns else key: text for key, text in _OWN_COLUMNS.items()}
    explanations = {column: slots.of(one).explained("\n") for column, one in columns.items()}
    first, *last = own
    return Page(name, (first, *columns, *last), rows, explanations | own, is_table=True)


def _column_guide(slots: list[Slot]) -> Page:
    rows = []
    for slot in slots:
        table, _, column = slot.declared.key.split(".", 2)
        default = BLANK if slot.declared.value is None else write_cell(slot.declared.value)
        rows.append([table, column, slot.declared.about, slot.allowed(), default])
    return Page(headers.COLUMN_GUIDE, ("sheet", "column", "meaning", "allowed", "default"), rows)


def _vocabulary(glossary: Glossary, dataset: DataSet, slots: list[Slot]) -> Page:
    uses: dict[type[Words], list[str]] = {}
    for slot in slots:
        for words in vocabularies(slot.shape) if slot.shape else ():
            uses.setdefault(words, []).append(slot.declared.key)
    rows: list[Sequence[Cell]] = []
    for words, keys in uses.items():
        rows.append([words.__name__, BLANK, glossary.about(words), ", ".join(keys)])
        cells = [one for key, one in dataset.values.items() if dataset.column_key(key) in keys]
        for word in words:
            examples = [one.key for one in cells if _mentions(one.value, word.word)]
            meaning = glossary.meaning(word)
            rows.append([BLANK, word.word, meaning, ", ".join(examples[:_MOST_EXAMPLES])])
    for slot in slots:
        if slot.is_trait:
            rows.append([slot.declared.key, BLANK, slot.declared.about, BLANK])
            rows += [[BLANK, mode, _MODES[mode], BLANK] for mode in slot.trait_modes]
            rows += [[BLANK, key, tidy(name), BLANK] for key, name in slot.trait_values.items()]
    return Page(headers.VOCABULARY, ("vocabulary", "word", "meaning", "used in"), rows)


def _mentions(value: Any, word: str) -> bool:
    if isinstance(value, list):
        return any(_mentions(part, word) for part in value)
    return word in value if isinstance(value, dict) else bool(value == word)
