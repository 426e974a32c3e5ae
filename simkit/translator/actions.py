"""Kinds of action, as the choices in a game turn out to need them, and their numbers."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise
from operator import mul
from typing import Any

from simkit.kernel import Words

from . import ir
from .ir import Const, Expr
from .mistakes import Line, Mistake
from .model import Declared, Model
from .types import FLAG, Member, Number, Scalar, Table, Type, Value, Word

PASS = "pass"
GIVE_UP = 255
"""In a bot's guess at the secrets, the one move of a player who should have had an option."""
_BYTES = (256, 256, 128)
_MOST_OPTIONS = 1 << 23


@dataclass(frozen=True)
class Argument:
    type: Type
    values: range


@dataclass(frozen=True)
class Digit:
    """Part of an argument. It counts `worth` there, and `stride` times `within` in the action."""

    worth: int
    size: int
    stride: int
    within: int


@dataclass(eq=False)
class Kind:
    number: int
    name: str
    words: str
    arguments: tuple[Argument, ...]
    fields: tuple[str, ...] = ()
    cls: type | None = None
    split: tuple[int, ...] = ()
    line_number: int = 0
    is_from_own_pile: bool = False
    moves_its_row: bool = False
    """Whether the rules go on to put what is chosen into a pile."""

    @property
    def meaning(self) -> str:
        if own := self.cls and vars(self.cls).get("_about"):
            return " ".join(own.split())
        if self.words == PASS:
            return "Decline a choice that is optional."
        blanks = (f"({one.type})" for one in self.arguments)
        return f"The choice: {self.words.format(*blanks)}."

    @property
    def may_acquire(self) -> bool:
        return bool(self.rows) and not self.is_from_own_pile

    @property
    def rows(self) -> list[tuple[int, Table]]:
        """Its arguments that are rows, by place."""
        tables = enumerate(getattr(one.type, "table", None) for one in self.arguments)
        return [
            (place, table)
            for place, table in tables
            if table and not (table.is_seats or table.joins)
        ]

    @cached_property
    def sizes(self) -> tuple[int, ...]:
        """Of the kernel's arguments, which are a byte each. Larger ones share the three bytes."""
        own = tuple(len(one.values) for one in self.arguments)
        if self.split or (len(own) <= len(_BYTES) and all(map(int.__le__, own, _BYTES))):
            return self.split or own
        count = math.prod(own)
        return tuple(min(-(-count >> shift), 256) for shift in (0, 8, 16) if count > 1 << shift)

    @property
    def _starts_and_bounds(self) -> list[list[int]]:
        radixes = [len(one.values) for one in self.arguments]
        return [[*accumulate(own, mul, initial=1)] for own in (radixes, self.sizes)]

    @cached_property
    def is_bytewise(self) -> bool:
        """Whether the arguments and the bytes divide each other evenly."""
        starts, bounds = self._starts_and_bounds
        is_even = not any(max(one, other) % min(one, other) for one in starts for other in bounds)
        return starts[-1] == bounds[-1] and is_even

    @cached_property
    def digits(self) -> list[list[Digit]]:
        """Where each argument lies in the action."""
        starts, bounds = self._starts_and_bounds
        if not self.is_bytewise:
            return [[Digit(1, stop // start, 256 * start, 1)] for start, stop in pairwise(starts)]
        return [
            [
                Digit(low // start, high // low, 256 << 8 * byte, low // bound)
                for byte, (bound, limit) in enumerate(pairwise(bounds))
                if (low := max(start, bound)) < (high := min(stop, limit))
            ]
            for start, stop in pairwise(starts)
        ]

    def fits(self, action: Expr) -> Expr:
        return ir.op("==", ir.op("&", action, 255), self.number)

    def encoded(self, parts: Iterable[Expr]) -> Expr:
        action: Expr = Const(self.number)
        for place, (one, part) in enumerate(zip(self.arguments, parts, strict=True)):
            low, high = one.values.start, one.values.stop
            fault = f"an option of {self.name} is None, or out of its range"
            if isinstance(one.type, Number):
                fault = (
                    f"the option {{}} is not from {low} to {high - 1}: for more, offer a Move with "
                    "a field such as `amount: Annotated[int, range(1000)]`"
                )
            if not (isinstance(part, Const) and low <= part.value < high) and one.type != FLAG:
                part = ir.Within(part, Const(low), Const(high), fault)
            part = ir.op("-", part, low)
            for digit in self.digits[place]:
                own = ir.op("//", part, digit.worth) if digit.worth > 1 else part
                own = ir.op("%", own, digit.size) if digit.worth * digit.size < high - low else own
                action = ir.op("+", action, ir.op("*", own, digit.stride * digit.within))
        return action

    def argument(self, action: Expr, place: int) -> Value:
        one = self.arguments[place]
        found: Expr = Const(one.values.start)
        for digit in self.digits[place]:
            byte = (digit.stride.bit_length() - 1) // 8
            if self.is_bytewise:
                part = ir.op("&", ir.op(">>", action, 8 * byte), 255)
                part = ir.op("//", part, digit.within) if digit.within > 1 else part
                is_top = digit.within * digit.size == self.sizes[byte - 1]
                part = part if is_top else ir.op("%", part, digit.size)
            else:
                part = ir.op("%", ir.op("//", action, digit.stride), digit.size)
            found = ir.op("+", ir.op("*", part, digit.worth), found)
        return Value(one.type, (found,))

    def numbers_in(self, action: int) -> list[int]:
        def part(digit: Digit) -> int:
            held = action // digit.stride
            return (held % 256 if self.is_bytewise else held) // digit.within % digit.size

        return [
            one.values.start + sum(part(digit) * digit.worth for digit in digits)
            for one, digits in zip(self.arguments, self.digits, strict=True)
        ]


def slug(words: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", words.lower()))


def spaced(name: str) -> str:
    return re.sub("(?<=[a-z0-9])(?=[A-Z])", " ", name).replace("_", " ").strip().lower()


class Actions:
    """Choices with the same words share their kind, so that `forbid` covers them all."""

    def __init__(self, model: Model) -> None:
        self._model, self._known = model, dict[Any, Kind]()
        self._of_moves: dict[type, Kind] = {}

    @property
    def kinds(self) -> list[Kind]:
        return list(self._known.values())

    def argument(
        self, kind: Type, values: range | None = None, is_optional: bool = False
    ) -> Argument:
        match kind:
            case Member(table):
                values = values or range(-is_optional, table.room)
            case Word(words):
                values = values or range(-is_optional, max(words) + 1)
            case _ if kind == FLAG:
                values = range(2)
        return Argument(kind, values or range(256))

    def of(
        self, words: str, arguments: tuple[Argument, ...], line: Line | None, **known: Any
    ) -> Kind:
        key = words, arguments, known.get("name")
        if key in self._known:
            return self._known[key]
        if words.count("{}") != len(arguments) or re.search("[{}]", words.replace("{}", "")):
            cause = f'"{words}" needs {len(arguments)} {{}}, one for each thing that is chosen.'
            raise Mistake(line, cause, 'Write words such as "buy {}", with no other braces.')
        if math.prod(len(one.values) for one in arguments) > _MOST_OPTIONS:
            raise Mistake(line, f'"{words}" has too many possible options.', "Ask in two steps.")
        if len(self._known) == GIVE_UP:
            cure = "Give alike choices the same words."
            raise Mistake(line, f"A game can have {GIVE_UP} kinds of move.", cure)
        name = first = known.pop("name", None) or slug(words) or "choose"
        taken = {one.name for one in self._known.values()}
        for number in range(2, len(taken) + 2):
            name = f"{first}_{number}" if name in taken else name
        self._known[key] = Kind(len(self._known), name, words, arguments, **known)
        self._known[key].line_number = line.number if line else 0
        return self._known[key]

    def passing(self) -> Kind:
        return self.of(PASS, (), None)

    def of_text(self, words: str, text: str, line: Line | None) -> Kind:
        if "{}" not in words:
            cause = f'"{words}" needs a {{}} for the option.'
            raise Mistake(line, cause, 'Write words such as "go {}", or just "{}".')
        return self.of(words.replace("{}", text, 1), (), line)

    def of_words(self, words: str, vocabulary: type[Words], line: Line | None) -> dict[int, Kind]:
        return {one: self.of_text(words, spaced(one.name), line) for one in vocabulary}

    def of_move(self, cls: Any) -> Kind:
        if cls not in self._of_moves:
            self._of_moves[cls] = self._new_move(cls)
        return self._of_moves[cls]

    def _new_move(self, cls: Any) -> Kind:
        fields, line = dict(self._model.fields(cls)), self._model.line_of(cls, "")
        arguments = tuple(self._field(cls, name, one) for name, one in fields.items())
        if len(arguments) == len(_BYTES) and arguments[-1].values == range(256):
            arguments = (*arguments[:-1], Argument(arguments[-1].type, range(_BYTES[-1])))
        words = cls._words or spaced(cls.__name__) + " {}" * len(fields)
        own = {"fields": tuple(fields), "cls": cls, "split": tuple(cls._sizes)}
        kind = self.of(words, arguments, line, name=slug(cls._kind or spaced(cls.__name__)), **own)
        if kind.split and not (kind.is_bytewise and all(map(int.__le__, kind.split, _BYTES))):
            cause = f"The fields of {cls.__name__} cannot be split evenly into those sizes."
            raise Mistake(line, cause, "Give up to three, with the same product as the fields'.")
        return kind

    def _field(self, cls: Any, name: str, declared: Declared) -> Argument:
        line = self._model.line_of(cls, name)
        try:
            kind: Scalar | None = self._model.scalar(declared)
        except Mistake:
            kind = None
        if not isinstance(kind, Member | Word) and kind not in (FLAG, Number()):
            cause = f"{cls.__name__}.{name} cannot be a field of a Move."
            raise Mistake(line, cause, "Use an int, a bool, a word, a row or a player.")
        assert kind
        return self.argument(kind, declared.mark(range), declared.is_optional)
