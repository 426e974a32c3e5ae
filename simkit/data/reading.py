"""What was understood of one `--data` file, and how to tell its owner."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from simkit.schema.changes import Change
from simkit.schema.errors import BadInput
from simkit.schema.values import as_toml

from .dataset import DataSet

_MOST_SPELLED_OUT, _MOST_LISTED = 20, 500
_MOST_PROBLEMS, _MOST_SHOWN, _LONGEST_PROBLEM = 1000, 200, 2000
_Cell = TypeVar("_Cell")


class TooManyProblems(Exception):
    """Reading on would only keep the owner waiting."""


@dataclass
class Reading:
    blank_is_zero: bool = False
    changes: list[Change] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    encodings: list[str] = field(default_factory=list)
    """A note for each file that is not UTF-8, which may be the cause of its problems."""
    taken: list[str] = field(default_factory=list)
    left_out: list[str] = field(default_factory=list)
    """Whole files and sheets."""
    ignored: list[str] = field(default_factory=list)
    """Parts of the sheets that were taken."""
    guides: list[str] = field(default_factory=list)
    guide_columns: list[str] = field(default_factory=list)
    new_ids: list[str] = field(default_factory=list)
    defaults: list[str] = field(default_factory=list)
    zeroed: dict[str, list[str]] = field(default_factory=dict)
    """The blank cells that were read as 0, by sheet."""
    notes: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """Where in the file each key's value, row or table is."""
    restored: set[str] = field(default_factory=set)
    """The keys that it only puts back as the game has them, after an earlier file's change."""

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Keeps any bad input as a problem of this place, so that reading can go on."""
        try:
            yield
        except BadInput as error:
            self.problems.append(f"{place}: {str(error)[:_LONGEST_PROBLEM].removesuffix('.')}.")
            if len(self.problems) >= _MOST_PROBLEMS:
                raise TooManyProblems from None

    def number_or_blank(self, cell: _Cell, place: str) -> _Cell | int:
        if cell != "" or not self.blank_is_zero:
            return cell
        sheet, _, name = place.rpartition(", cell ")
        self.zeroed.setdefault(sheet, []).append(name)
        return 0


def listed(names: Iterable[str]) -> str:
    every = list(dict.fromkeys(names))
    rest = len(every) - _MOST_LISTED
    return ", ".join(every[:_MOST_LISTED]) + f" and {rest:,} more" * (rest > 0)


def all_of(problems: list[str]) -> BadInput:
    if len(problems) == 1:
        return BadInput(problems[0])
    rest = len(problems) - _MOST_SHOWN
    lines = [*problems[:_MOST_SHOWN], *[f"And {rest:,} more."] * (rest > 0)]
    return BadInput("\n  ".join([f"The data has {len(problems):,} problems.", *lines]))


def account(file: str, reading: Reading, before: DataSet, after: DataSet) -> Iterator[str]:
    """Lines that say what a file did to the data."""
    pairs = [(before.values[key], now) for key, now in after.values.items() if key in before.values]
    changed = [
        (now.key, f"from {as_toml(old.value)} to {as_toml(now.value)}")
        for old, now in pairs
        if as_toml(old.value) != as_toml(now.value)
    ]
    confirmed = [
        now.key
        for old, now in pairs
        if old.value == now.value and old.provenance == "stand-in" != now.provenance
    ]
    added, removed = _rows_only_in(after, before), _rows_only_in(before, after)
    kinds = {
        "changed": [key for key, _ in changed],
        "added": added,
        "removed": removed,
        "confirmed": confirmed,
    }
    counts = ", ".join(f"{len(found):,} {kind}" for kind, found in kinds.items() if found)
    yield f"Read {file}: {counts or 'no value changed'}."
    yield from (f"  {note}" for note in reading.encodings)
    yield from (f"  Took {what}." for what in reading.taken)
    yield from (f"  Changed {key} {how}." for key, how in changed[:_MOST_SPELLED_OUT])
    if rest := kinds["changed"][_MOST_SPELLED_OUT:]:
        yield f"  Changed {len(rest):,} more: {listed(rest)}."
    for kind in ("added", "removed", "confirmed"):
        if kinds[kind]:
            yield f"  {kind.capitalize()} {listed(kinds[kind])}."
    yield from (f"  {line}" for line in remarks(reading))
    if before.stand_ins():
        yield f"  Stand-ins left: {len(after.stand_ins()):,} of {len(before.stand_ins()):,}."


def remarks(reading: Reading) -> Iterator[str]:
    if reading.new_ids:
        yield f"Gave ids to new rows: {listed(reading.new_ids)}."
    if reading.defaults:
        yield f"Gave defaults to new rows that lack a value: {listed(reading.defaults)}."
    for sheet, cells in reading.zeroed.items():
        yield f"Read blank cells as 0 in {sheet}: {listed(cells)}."
    yield from (f"Ignored {what}." for what in (*reading.left_out, *reading.ignored))
    columns = [f"the columns {listed(reading.guide_columns)}"] * bool(reading.guide_columns)
    if guides := [*reading.guides, *columns]:
        yield f"Passed over the guidance that an export has for people: {listed(guides)}."
    yield from reading.notes


def _rows_only_in(one: DataSet, other: DataSet) -> list[str]:
    return [
        f"{table}.{row}"
        for table in one.tables
        for row in one.data[table]
        if row not in other.data[table]
    ]
