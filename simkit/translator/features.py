"""What a bot sees: the table, its own things, and the best of its rivals', as it may know them."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from textwrap import indent
from typing import Annotated, Any

from simkit import flow
from simkit import kernel as k
from simkit.compiler.declarations import MAX_FEATURES

from . import annotations, calls, storage
from .actions import spaced
from .entry_code import function
from .ledger import capitalised, words_class
from .mistakes import Mistake
from .model import Declared, is_a, length_of
from .program import Program
from .types import FLAG, Array, List, Member, Number, Slot, Struct, Table, Type, Word, record_class

_START = "if not progress().has_begun:\n    return\nplayer = like(game.players, seat)"


@dataclass
class _Feature:
    length: Any
    """None for one number."""
    code: str
    """With `$` for the feature."""
    about: str

    @property
    def size(self) -> int:
        length = self.length
        return (
            1
            if length is None
            else getattr(length, "capacity", None)
            or (length if isinstance(length, int) else len(length))
        )


@dataclass
class Features:
    program: Program
    sites: dict[str, str]
    is_score_public: bool
    _found: dict[str, _Feature] = field(default_factory=dict)

    def __post_init__(self) -> None:
        model = self.program.model
        for place, own in enumerate(self.program.hooks["sees"]):
            self._add_own(place, own)
        self._add_basics()
        self._add_fields(model.players.changing, "player", "")
        self._add_fields(model.changing, "game", "")
        tables = {
            storage.table_of(one).name: None
            for one in self.program.objects(model.players)
            if "_size" in one.slots
        }
        for place, name in enumerate(tables):
            feature, about = f"owned_{name}" if place else "owned", "in all the player's piles"
            code = f"count_owned($, game.{name}, player)"
            self._add(feature, length_of(model.tables[name]), code, f"Copies of each {about}.")
        for table in model.tables.values():
            loop = f"for place, row in enumerate(game.{table.name}):"
            self._add_each(table.changing, "", length_of(table), loop, f"each of the {table.name}")
        self._add_rivals()
        while sum(one.size for one in self._found.values()) > MAX_FEATURES:
            del self._found[max(self._found, key=lambda name: self._found[name].size)]

    def record(self) -> Any:
        hints = {
            name: k.Int16 if one.length is None else Annotated[list[k.Int16], one.length]
            for name, one in self._found.items()
        }
        made = record_class("Features", hints)
        made.meanings = {name: one.about for name, one in self._found.items()}
        return made

    def text(self) -> str:
        lines = (one.code.replace("$", f"seen.{name}") for name, one in self._found.items())
        return function("features(seat, seen)", [_START, *lines])

    def _add(self, name: str, length: Any, code: str, about: str) -> None:
        """Of two with one name, the first stays: the game's own, or else the player's."""
        if name != "detail":
            self._found.setdefault(name, _Feature(length, code, about))

    def _add_own(self, place: int, own: Any) -> None:
        model, called = self.program.model, f"hook('sees')[{place}]"
        names = list(calls.signature_of(own).parameters)
        if own.__name__ == "<lambda>":
            raise Mistake(model.line_of(own, ""), "A feature needs a name.", "Write it with def.")
        about = " ".join((own.__doc__ or "The game's own hint.").split())
        if len(names) != 3:
            self._add(own.__name__, None, f"$ = small({called}(game, player))", about)
            return
        key = model.scalar(Declared.of(annotations.hints_of(own).get(names[2])))
        if not isinstance(key, Member | Word):
            cause = f"The third parameter of {own.__name__} must be a row or a word."
            raise Mistake(model.line_of(own, ""), cause, "Annotate it with its class.")
        each = f"game.{key.table.name}" if isinstance(key, Member) else f"hook({own.__name__!r})"
        self.program.hooks.setdefault(own.__name__, getattr(key, "words", None))
        code = f"for one in {each}:\n    $[number_of(one)] = small({called}(game, player, one))"
        self._add(own.__name__, _length(key), code, about)

    def _add_basics(self) -> None:
        score = "total_score({})" if self.is_score_public else "{}.score"
        best = "min" if self.program.rulebook.details.get("lowest_wins") else "max"
        lead = f"{best}(({score.format('one')} for one in player.rivals), default=0)"
        own = score.format("player")
        self._add("score", None, f"$ = small({own})", "The player's score, as far as all know it.")
        self._add("lead", None, f"$ = small({own} - {lead})", "That, less the best rival's.")
        self._add("turns", None, "$ = small(game.turns)", "Turns played so far, by all seats.")
        self._add("seat", None, "$ = seat + 1", "The player's seat, from 1.")
        self._add("to_move", None, "$ = progress().mover == seat", "1 if the player is to choose.")
        self._add("is_out", None, "$ = player._has_lost", "1 if the player is out, or has lost.")
        code = f"if 0 < progress().site <= {len(self.sites)}:\n    $[progress().site - 1] = 1"
        places = "; ".join(f"{name} for {awaited}" for name, awaited in self.sites.items())
        self._add("at", words_class("Site", [*self.sites]), code, f"1 where play waits: {places}.")

    def _add_fields(self, slots: dict[str, Slot], holder: str, prefix: str) -> None:
        for name, slot in slots.items():
            if not name.startswith("_"):
                self._add_field(slot.type, f"{holder}.{name}", prefix + name)

    def _add_field(self, kind: Type, held: str, name: str) -> None:
        what = f"the {held.partition('.')[0]}'s {spaced(name)}"
        if length := _length(kind):
            code = f"if {held} is not None:\n    $[number_of({held})] = 1"
            self._add(name, length, code, f"1 for the one that is {what}.")
        elif number := _as_number(kind, held):
            self._add(name + "_size" * _has_size(kind), None, f"$ = {number}", _said(kind, what))
        match kind:
            case Struct(cls) if issubclass(cls, flow.Pile):
                rows = length_of(storage.table_of(kind))
                if not issubclass(cls, flow.Deck):
                    code = f"count_seen($, {held}, seat)"
                    self._add(name, rows, code, f"Copies of each that are known to be in {what}.")
                if "_order" in kind.slots:
                    about = f"1 for the one that is known to be on top of {what}."
                    self._add(f"{name}_top", rows, f"mark_top($, {held}, seat)", about)
            case Struct(cls, slots) if issubclass(cls, flow.Part):
                self._add_fields(slots, held, f"{name}_")
            case List(Type() as element) if length := _length(element):
                code = f"for one in {held}:\n    $[max(number_of(one), 0)] += one is not None"
                self._add(name, length, code, f"How often each is in {what}.")
            case Array(element, key=key) if not (isinstance(key, Member) and key.table.is_seats):
                loop = f"for place, row in enumerate({held}{'.values()' * bool(key)}):"
                length = _length(key) or kind.shape.length
                self._add_each({"": Slot(element, None)}, name, length, loop, f"each of {what}")

    def _add_each(
        self, slots: dict[str, Slot], prefix: str, length: Any, loop: str, whose: str
    ) -> None:
        """A list of one number for each row or entry."""
        for name, code, kind in _numbers_in(slots, "row", prefix):
            what = (
                whose if name == prefix else f"the {spaced(name).removesuffix(' size')} of {whose}"
            )
            self._add(name, length, f"{loop}\n    $[place] = {code}", _said(kind, what))

    def _add_rivals(self) -> None:
        def add(name: str, length: Any, code: str, how: str) -> None:
            code = f"for rival in player.rivals:\n{indent(code, '    ')}"
            self._add(f"rival_{name}", length, code, f"As {name}, {how}.")

        players, highest = self.program.model.players, "but the highest among the rivals"
        slots = {name: one for name, one in players.changing.items() if name != "score"}
        for name, code, _ in _numbers_in(slots, "rival", ""):
            add(name, None, f"$ = max($, {code})", highest)
        for name, slot in slots.items():
            kind, held, together = slot.type, f"rival.{name}", "but for all the rivals together"
            is_pile = isinstance(kind, Struct) and issubclass(kind.cls, flow.Pile)
            if length := _length(kind):
                add(
                    name, length, f"if {held} is not None:\n    $[number_of({held})] += 1", together
                )
            elif isinstance(kind, Struct) and is_pile and not issubclass(kind.cls, flow.Deck):
                rows = length_of(storage.table_of(kind))
                add(name, rows, f"count_seen($, {held}, seat)", together)
            elif isinstance(kind, Array) and _length(kind.key) and isinstance(kind.element, Number):
                code = f"$[place] = max($[place], {_as_number(kind.element, 'one')})"
                code = f"for place, one in enumerate({held}.values()):\n    {code}"
                add(name, _length(kind.key), code, highest)


def _said(kind: Type, what: str) -> str:
    if _has_size(kind):
        return f"How many are in {what}."
    if kind == FLAG:
        return f"1 if {what} holds."
    if isinstance(kind, Member) and kind.table.is_seats:
        return f"1 if {what} is of this player's side, and -1 if a rival."
    if isinstance(kind, Number):
        return f"{capitalised(what)}."
    return f"The number of {what} plus 1, or 0 if there is none or it is unknown."


def own_features(program: Program) -> Any:
    """The record, if the game fills one for itself."""
    if not (own := program.hooks["features"]):
        return None
    record = annotations.hints_of(own).get([*calls.signature_of(own).parameters][-1])
    if not is_a(record, k.Record):
        cure = "Annotate it with a class that extends the kernel's Record."
        raise Mistake(program.model.line_of(own, ""), "seen must say what it is.", cure)
    return record


def _length(kind: Type | None) -> Any:
    """Of a list with an entry for each value."""
    if isinstance(kind, Word):
        return kind.words if list(kind.words) == list(range(len(kind.words))) else None
    table: Table | None = kind.table if isinstance(kind, Member) else None
    return length_of(table) if table and not table.is_seats else None


def _has_size(kind: Type) -> bool:
    return isinstance(kind, List) or (isinstance(kind, Struct) and "_size" in kind.slots)


def _as_number(kind: Type, held: str) -> str | None:
    if isinstance(kind, Number):
        return f"small({held}{' or 0' * kind.is_optional})"
    if isinstance(kind, Member) and kind.table.is_seats:
        return f"relation({held}, player)"
    if isinstance(kind, Struct) and kind.cls is flow.Secret:
        return f"seen_value({held}, seat)"
    return f"int({held})" if kind == FLAG else f"len({held})" if _has_size(kind) else None


def _numbers_in(
    slots: dict[str, Slot], holder: str, prefix: str
) -> Iterator[tuple[str, str, Type]]:
    for name, slot in slots.items():
        kind, held = slot.type, f"{holder}.{name}".strip(".")
        called = f"{prefix}_{name}".strip("_")
        if name.startswith("_"):
            continue
        if code := _as_number(kind, held):
            yield called + "_size" * _has_size(kind), code, kind
        elif _length(kind) and holder == "row":
            yield called, f"number_of({held}) + 1", kind
        elif isinstance(kind, Struct) and issubclass(kind.cls, flow.Part):
            yield from _numbers_in(kind.slots, held, called)
