"""Wording for replays and `simkit play`, from the names of fields and the words of choices."""

import ctypes
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from simkit import flow

from . import storage
from .actions import spaced
from .ir import Tell
from .ledger import capitalised
from .start import Found, everything
from .types import (
    NUMBER,
    AnyMove,
    Array,
    Id,
    InMemory,
    List,
    Member,
    Phrase,
    Scalar,
    Static,
    Struct,
    Table,
    Tuple,
    Type,
)
from .views import Views, cards_in


def words_for(views: Views, kind: Type, parts: list[Any]) -> str:
    """Of a value, from the numbers that it is made of."""
    if isinstance(kind, Static):
        return "none" if kind.value is None else str(kind.value)
    if isinstance(kind, Tuple):
        rest, said = iter(parts), []
        for item in kind.items:
            said.append(words_for(views, item, [next(rest) for _ in item.reps]))
        return ("" if isinstance(kind, Phrase) else ", ").join(said)
    if isinstance(kind, AnyMove) and parts[0] != kind.none:
        return action_words(views, parts[0])
    if isinstance(kind, Id):
        kind = Member(kind.table)
    return _plain(views.value(kind, parts[0] if parts else None))


def _plain(value: Any) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(_plain, value)) or "none"
    if isinstance(value, flow.Words):
        return spaced(value.name)
    return (
        {None: "none", True: "yes", False: "no"}[value]
        if value is None or isinstance(value, bool)
        else str(value)
    )


def action_words(views: Views, action: int) -> str:
    kind = views.program.actions.kinds[action & 255]
    pairs = zip(kind.arguments, kind.numbers_in(action), strict=True)
    return kind.words.format(*(_told_apart(views, one.type, number) for one, number in pairs))


def _told_apart(views: Views, kind: Type, number: int) -> str:
    """Two rows may have one name."""
    words = words_for(views, kind, [number])
    names = views.names.get(kind.table.name, {}) if isinstance(kind, Member) else {}
    return f"{words} ({list(names)[number]})" if list(names.values()).count(words) > 1 else words


def _counted(names: list[str]) -> str:
    return ", ".join(
        name if copies == 1 else f"{copies} {name}" for name, copies in Counter(names).items()
    )


def _so_many(count: int) -> str:
    return f"{count} card{'s' * (count != 1)}"


def _card_names(views: Views, pile: Struct) -> list[str]:
    return list(views.names[storage.table_of(pile).name].values())


def _viewer(views: Views) -> int | None:
    """The seat whose view the state is, if it has been blanked for one."""
    players = views.state.table.players
    seats = [seat for seat, player in enumerate(players) if player._is_unblanked]
    return None if len(seats) == len(players) and (seats[1:] or views.state.seed) else seats[0]


def _pile_words(views: Views, kind: Struct, pile: Any, viewer: int | None) -> str:
    names, is_deck = _card_names(views, kind), issubclass(kind.cls, flow.Deck)
    if not storage.is_secret(kind) or (
        not is_deck and (viewer is None or pile._viewers >> viewer & 1)
    ):
        cards = [names[card] for card in cards_in(pile)]
        return (", ".join(cards) if "_order" in kind.slots else _counted(cards)) or "none"
    own = [one for seat, one in enumerate(getattr(pile, "_seats", ())) if viewer in (None, seat)]
    noted = zip(*(one.noted[: pile._laid] for one in own if hasattr(one, "noted")), strict=True)
    known = [names[max(place) - 1] for place in noted if max(place)][::-1]
    bounds = [*(one.known for one in own if hasattr(one, "known")), getattr(pile, "_shown", ())]
    known += [name for name, *least in zip(names, *bounds, strict=False) for _ in range(max(least))]
    return _so_many(pile._size) + f", with {_counted(known)}" * bool(known)


def _field_words(views: Views, kind: Type, held: Any, viewer: int | None) -> str:
    if isinstance(kind, Struct) and issubclass(kind.cls, flow.Pile):
        return f"[{_pile_words(views, kind, held, viewer)}]"
    if isinstance(kind, Struct) and kind.cls is flow.Secret:
        is_known = viewer is None or held._viewers >> viewer & 1
        said = words_for(views, kind.slots["_value"].type, [held._value]) if is_known else "secret"
        return said if held._option_count else "none"
    if isinstance(kind, Struct):
        fields = {name: getattr(held, name) for name in kind.slots}
        return f"({_listed(views, kind.slots, fields, viewer)})"
    if isinstance(kind, Array):
        keys = views.value(kind, held).keys()
        each = [_field_words(views, kind.element, held[int(key)], viewer) for key in keys]
        pairs = [
            f"{_plain(key)}: {one}"
            for key, one in zip(keys, each, strict=True)
            if one not in _NOTHING
        ]
        return f"[{', '.join(pairs if kind.key else each) or 'none'}]"
    return (
        f"[{_plain(views.value(kind, held))}]"
        if isinstance(kind, List)
        else words_for(views, kind, [held])
    )


_NOTHING = ("0", "no", "none", "[none]")


def _listed(
    views: Views,
    slots: dict[str, Any],
    held: dict[str, Any],
    viewer: int | None,
    every: bool = True,
) -> str:
    said = {
        name: _field_words(views, slots[name].type, held[name], viewer)
        for name in slots
        if name[0] != "_"
    }
    return ", ".join(
        f"{spaced(name)} {one}" for name, one in said.items() if every or one not in _NOTHING
    )


def state_words(views: Views, scores: list[int]) -> str:
    program, record, viewer = views.program, views.state.table, _viewer(views)

    def line(who: str, slots: dict[str, Any], holder: Any, every: bool, **known: int) -> list[str]:
        said = _listed(
            views, slots, {name: getattr(holder, name) for name in slots} | known, viewer, every
        )
        return [f"{who}: {said}"] * bool(said)

    eliminates = ("elimination", "") in program.needed
    lines = line("Table", program.model.changing, record, True)
    for table in reversed(program.tables):
        for row in range(views.size_of(table) if table.changing else 0):
            holder = getattr(record, table.name)[row]
            who = words_for(views, Member(table), [row]) + " (out)" * (
                eliminates and table.is_seats and holder._has_lost
            )
            known = {"score": scores[row]} if table.is_seats and scores else {}
            lines += line(who, table.changing, holder, table.is_seats, **known)
    return "\n".join(lines)


@dataclass
class Narrator:
    """Hears what a step tells as it is played again in plain Python, for one seat or for all."""

    views: Views
    seat: int | None
    _events: list[tuple[Any, list[str]]] = field(default_factory=list)
    """Each with a key, by which the next joins it."""

    def __post_init__(self) -> None:
        self._found = [
            one
            for one in everything(self.views.program, self.views.state.table)
            if self._is_in_play(one)
        ]
        self._before = [
            one.value if isinstance(one.slot.type, Scalar) else None for one in self._found
        ]

    def _is_in_play(self, found: Found) -> bool:
        return not found.table or found.row < self.views.size_of(found.table)

    def _owner(self, table: Table | None, row: int) -> str:
        return words_for(self.views, Member(table), [row]) if table else "Table"

    def _path(self, found: Found) -> str:
        kind, said = (found.table or self.views.program.model).changing[str(found.path[0])].type, []
        for step in found.path[1:]:
            if isinstance(kind, Array):
                said.append(
                    words_for(self.views, kind.key, [step]) if kind.key else str(int(step) + 1)
                )
                kind = kind.element
            elif isinstance(kind, Struct):
                said.append(spaced(str(step)))
                kind = kind.slots[str(step)].type
        return " ".join([spaced(str(found.path[0])), *said])

    def _place(self, record: Any) -> str:
        if record is None:
            return "the box"
        own = (one for one in self._found if isinstance(one.slot.type, InMemory))
        found = next(one for one in own if ctypes.addressof(one.value) == ctypes.addressof(record))
        return (
            f"{self._owner(found.table, found.row)}'s {self._path(found)}"
            if found.table
            else f"the {self._path(found)}"
        )

    def _add(self, key: Any, words: list[str]) -> None:
        if key and self._events and self._events[-1][0] == key:
            self._events[-1][1].extend(words)
        elif words:
            self._events.append((key, words))

    def hear(self, told: Tell, parts: tuple[Any, ...]) -> None:
        rest = iter(parts)
        given = [(one.type, [next(rest) for _ in one.parts]) for one in told.values]
        held: list[Any] = [own[0] if own else None for _, own in given]
        if told.event in ("moved", "shown"):
            card, copies, *piles, knowers = held
            kind = next(kind for kind, _ in given if isinstance(kind, Struct))
            is_seen = self.seat is None or knowers >> self.seat & 1
            key = told.event, *map(self._place, piles)
            self._add(key, [_card_names(self.views, kind)[card] if is_seen else ""] * copies)
            return
        said = [
            words_for(self.views, *one)
            if not isinstance(one[0], Struct)
            else self._place(one[1][0])
            for one in given
        ]
        if told.event == "rolled":
            self._add(("rolled",), said)
        elif told.event == "revealed":
            self._add(None, [f"{capitalised(said[0])} is revealed: {said[1]}."])
        elif told.event == "scored" and held[2]:
            self._add(None, [f"{said[0]} scores {said[2]}: {said[1]}."])
        elif told.event == "said":
            pieces = said[0].split("{}")
            self._add(
                None,
                [
                    "".join(
                        a + b
                        for a, b in zip(pieces, [*said[1:], *[""] * len(pieces)], strict=False)
                    )
                ],
            )

    def lines(self) -> Iterator[str]:
        for key, words in self._events:
            seen, unseen = [one for one in words if one], words.count("")
            cards = ", ".join([_counted(seen)] * bool(seen) + [_so_many(unseen)] * bool(unseen))
            match key:
                case ("moved", source, to):
                    yield f"From {source} to {to}: {cards}."
                case ("shown", pile):
                    yield f"Shown from {pile}: {cards}."
                case ("rolled",):
                    yield f"Rolled: {', '.join(words)}."
                case _:
                    yield words[0]
        yield from self._changes()

    def _changes(self) -> Iterator[str]:
        changes: dict[str, list[str]] = {}
        for found, before in zip(self._found, self._before, strict=True):
            kind, is_private = found.slot.type, str(found.path[0]).startswith("_")
            if before is None or before == found.value or is_private or found.path == ("score",):
                continue
            now = words_for(self.views, kind, [found.value])
            said = f"{found.value - before:+} to {now}" if kind == NUMBER else f"now {now}"
            changes.setdefault(self._owner(found.table, found.row), []).append(
                f"{self._path(found)} {said}"
            )
        yield from (f"{who}: {', '.join(said)}." for who, said in changes.items())
