"""How a value is written in a cell, and every other way in which people write it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from decimal import Decimal
from typing import Any

from simkit.kernel import Data, RowOf, Settled
from simkit.kernel.records import Shape
from simkit.schema.errors import BadInput, unknown

from ..cells import NO_ROW_WORD, require_table
from ..fields import amount_table, amount_words, is_for_each_seat, is_number
from . import grid
from .grid import BLANK, Cell, Unreadable
from .identifiers import word_identifier
from .slots import Slot
from .text import fold, slug

OR_BLANK_0 = "or add --blank 0 to read every such blank as 0"

_TRUE = {"x", "yes", "y", "true", "t", "on", "1", "1 0", "✓", "✔", "☑", "✅"}
_TRUE |= {"wahr", "vrai", "verdadero", "vero", "waar", "verdadeiro", "ja", "oui"}
_FALSE = {"", "-", "no", "n", "false", "f", "off", "0", "0 0", "☐"}
_FALSE |= {"falsch", "faux", "falso", "onwaar", "nein", "non"}
DASHES = ("-", "\N{EN DASH}", "\N{EM DASH}")
_NOTHING = {"", *DASHES, NO_ROW_WORD}

_DECIMAL = re.compile(r"[+-]?\d{1,18}([.,]\d*)?(e[+-]?\d{1,2})?")
_THOUSAND_OR_ONE = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_GROUPED = re.compile(r"([+-]?[1-9]\d{0,2}([., '])\d{3}(?:\2\d{3}){0,4})((?!\2)[.,]0*)?")
_DATE = re.compile(
    r"\d{1,4}[-/:]\d.*|\d+\.\d+\.\d*|\d{1,2}[-/. ]+[a-zäé]{3}\.?([-/ ]\d+)?|[a-zäé]{3}[-/]\d+"
)
_QUOTED = re.compile(r'=?["“„](.*)["”“]|\'(.*?)\'?')
_AMOUNT_FORMS = (
    re.compile(r"(?P<word>[^=:]+)[=:](?P<amount>.+)"),
    re.compile(r"(?P<amount>[+-]?[\d.]+) ?(?:[x*] )?(?P<word>\D.*)"),
    re.compile(r"(?P<word>.+?) (?:[x*] ?)?(?P<amount>[+-]?[\d.]+)"),
)


def write_cell(value: Any) -> int | str:
    """As in TOML, without the quotes and outer braces."""
    if isinstance(value, int):
        return value
    return _written(value)[1:-1] if isinstance(value, dict) else _written(value)


def _written(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{word} = {_written(part)}" for word, part in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_written, value)) + "]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def read_cell(cell: Cell, slot: Slot, data: Data) -> Any:
    """The value as a data file would give it. Its range is yet to be checked."""
    if slot.shape is None:
        if cell == BLANK:
            raise BadInput("a name is needed here")
        return read_text(cell)
    if slot.is_trait:
        return _trait(_unquoted(read_text(cell)), slot)
    shape, text, is_list = slot.shape, read_text(cell), isinstance(slot.declared.value, list)
    if amount_table(shape) and is_list and "=" not in text:
        shape = replace(shape, indexed_by=shape.length)  # The game lists it by position.
    takes_one = is_for_each_seat(shape, slot.any_length)
    if shape.element and takes_one and _is_one_value(cell, shape.element):
        return _value(text, shape.element, data)
    is_named = amount_words(shape) or amount_table(shape)
    if isinstance(cell, int | float) and shape.element is not None and not is_named:
        raise BadInput("write a list in brackets, such as [3, 4], or it is taken for one number")
    return _value(text, shape, data)


def _is_one_value(cell: Cell, each: Shape) -> bool:
    """As against a list of them. Some spreadsheets turn the list 3,4 into a fraction."""
    text = read_text(cell)
    if text in _NOTHING - {NO_ROW_WORD} or (isinstance(cell, float) and not cell.is_integer()):
        return False
    if amount_words(each) or amount_table(each):
        return text[0] not in "[{"
    if each.element is not None:
        return "[" not in text[1:]
    return not re.search(r"[\[,; ]" if is_number(each) else r"[\[,;]", text)


def read_text(cell: Cell) -> str:
    if isinstance(cell, Unreadable):
        raise BadInput(cell.cause)
    # Spreadsheets show 15 digits, and a formula's sum can be off in the 16th.
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def read_flag(cell: Cell) -> bool:
    word = fold(_unquoted(read_text(cell))).replace(",", " ").rstrip("\ufe0f")
    if word not in _TRUE | _FALSE:
        raise BadInput(f"write TRUE or FALSE (or yes, no, x or nothing), not '{cell}'")
    return word in _TRUE


def read_number(cell: Cell) -> int:
    text = unicodedata.normalize("NFKC", _unquoted(read_text(cell))).lower()
    text = text.replace("\N{MINUS SIGN}", "-").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    if not text:
        raise BadInput(f"a number is needed here, and the cell is blank. Write 0, {OR_BLANK_0}")
    if _THOUSAND_OR_ONE.fullmatch(text) and isinstance(cell, str):
        raise BadInput(f"'{cell}' could be thousands or a decimal. Write it without the separator")
    if _DECIMAL.fullmatch(text):
        number = Decimal(text.replace(",", "."))
        if number == int(number):
            return int(number)
    elif grouped := _GROUPED.fullmatch(text):
        return int(grouped[1].replace(grouped[2], ""))
    elif text.startswith("="):
        raise BadInput(grid.NO_STORED_VALUE.cause)
    elif _DATE.fullmatch(text):
        raise BadInput(f"'{cell}' looks like a date or a time, and a whole number is needed")
    raise BadInput(f"a whole number is needed, not '{read_text(cell)}'")


def parts(text: str) -> Iterator[str]:
    """Split at the commas and semicolons that lie outside any brackets."""
    depth = start = 0
    for place, letter in enumerate(text):
        depth += (letter in "[{") - (letter in "]}")
        if letter in ",;" and not depth:
            yield text[start:place].strip()
            start = place + 1
    if last := text[start:].strip():
        yield last


def _unquoted(text: str) -> str:
    quoted = _QUOTED.fullmatch(text.strip())
    return (quoted[1] or quoted[2] or "" if quoted else text).strip()


def _inside(text: str, brackets: str) -> str:
    enclosed = text[:1] + text[-1:] == brackets and len(list(parts(text))) == 1
    return text[1:-1].strip() if enclosed else text


def _value(text: str, shape: Shape, data: Data) -> Any:
    if words := amount_words(shape):
        return _amounts(_inside(text, "{}"), dict.fromkeys(words.words(), ""), shape.element, data)
    if (table := amount_table(shape)) and table in data and not text.startswith("["):
        return _amounts(_inside(text, "{}"), data.names(table), shape.element, data)
    if shape.element is not None:
        inside = _inside(text, "[]")
        if is_number(shape.element) and not re.search("[,;]", inside):
            inside = inside.replace(" ", ",")
        entries = [] if inside in _NOTHING - {NO_ROW_WORD} else parts(inside)
        return [_value(entry, shape.element, data) for entry in entries]
    if rows := shape.mark(RowOf):
        require_table("it", rows.table, data)
        no_row = {NO_ROW_WORD: ""} if rows.optional else {}
        return _word(text, data.names(rows.table) | no_row)
    if shape.words:
        return _word(text, dict.fromkeys(shape.choices, ""))
    return read_number(text) if is_number(shape) else read_flag(text)


def _word(text: str, names: Mapping[str, str]) -> str:
    """One of some ids, given as itself or by its name."""
    if text in names:
        return text
    typed = fold(_unquoted(text))
    if typed in _NOTHING and NO_ROW_WORD in names:
        return NO_ROW_WORD
    if not typed:
        raise BadInput(f"the cell is blank, and needs a value such as {next(iter(names), 'an id')}")
    fitting = [key for key, name in names.items() if typed in (fold(key), fold(name))]
    if len(fitting) > 1:
        raise BadInput(f"'{text}' could be {' or '.join(fitting)}. Write the id")
    fitting = fitting or [key for key in names if key == word_identifier(text).lower()]
    if not fitting:
        raise unknown("value", text, names)
    return fitting[0]


def _amounts(text: str, known: Mapping[str, str], each: Shape | None, data: Data) -> dict[str, Any]:
    """`known` has each word or id, with its name if it has one."""
    lone = {*known, *map(slug, filter(None, known.values()))}
    amounts: dict[str, Any] = {}
    for part in parts("" if fold(text) in _NOTHING | {"0"} else text):
        forms = (form.fullmatch(part) for form in _AMOUNT_FORMS)
        found = None if slug(part) in lone else next(filter(None, forms), None)
        if not found and slug(part) not in lone:
            example = next(iter(known), "id")
            raise BadInput(f"write words with amounts, such as {example} = 1, not '{part}'")
        word = _word(found["word"] if found else part, known)
        amount = found["amount"].strip() if found else "1"
        if word in amounts:
            raise BadInput(f"{word} is given twice")
        amounts[word] = _value(amount, each, data) if each else read_number(amount)
    return amounts


def _trait(text: str, slot: Slot) -> Any:
    def one(word: str) -> str:
        modes = dict.fromkeys(slot.trait_modes, "")
        try:
            return _word(word, modes | slot.trait_values)
        except BadInput:  # It may be a row that is being added. The rules record will tell.
            return slug(word)

    if slot.for_each_seat and one(text) not in Settled.words():
        return [one(word) for word in parts(_inside(text, "[]"))]
    return one(text)
