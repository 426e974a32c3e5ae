"""Tells what a step does, by listening as it is played again in plain Python."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simkit.kernel.records import shape_of
from simkit.kernel.views import ctype_of, view_type

from .actions import spaced
from .ir import Tell
from .ledger import capitalised
from .program import Program
from .start import Found, everything
from .types import FLAG, NUMBER, Array, List, Member, Scalar, Struct, Word, text_in
from .views import Views, cards_in
from .wording import card_names, counted, so_many, words_for


class Layout:
    """What lies at each byte of a game's table."""

    def __init__(self, program: Program) -> None:
        self.found = list(everything(program, view_type(program.table_type)()))
        self.at = {one.offset: one for one in self.found}
        self.told = np.full(shape_of(program.table_type).size, -1)
        """For each byte whose changes are told, its place among `found`."""
        for place, one in enumerate(self.found):
            is_private = str(one.path[0]).startswith("_") or one.path == ("score",)
            if isinstance(one.slot.type, Scalar | List) and one.slot.is_told and not is_private:
                self.told[one.offset : one.offset + one.shape.size] = place


@dataclass
class Narrator:
    """For one seat, or for all."""

    views: Views
    layout: Layout
    seat: int | None
    _events: list[tuple[Any, list[str]]] = field(default_factory=list)
    """Each with a key, by which the next joins it."""

    def __post_init__(self) -> None:
        self._before = bytes(self.views.state.table)
        self._gains: dict[str, int] = defaultdict(int)
        """To the seat, until its turn is over."""
        self._is_own_turn = True

    def _gain(self, what: str, amount: int, seat: int | None) -> None:
        if self._is_own_turn and seat is not None and seat == self.seat:
            self._gains[what] += amount

    def _seat_of(self, found: Found) -> int | None:
        return found.row if found.table and found.table.is_seats else None

    def gains(self) -> str:
        self._note_changes()
        costs = [f"{what} {amount:+}" for what, amount in self._gains.items() if amount < 0]
        gains = [f"{what} {amount:+}" for what, amount in self._gains.items() if amount > 0]
        return ", ".join([*costs, *gains])

    def _owner(self, found: Found) -> str:
        return words_for(self.views, Member(found.table), [found.row]) if found.table else "Table"

    def _path(self, found: Found) -> str:
        kind, said = (found.table or self.views.program.model).changing[str(found.path[0])].type, []
        field = spaced(str(found.path[0]))
        for step in found.path[1:]:
            if isinstance(kind, Array) and isinstance(kind.key, Word):
                is_plain = field.removesuffix("s") == spaced(kind.key.words.__name__)
                field = words_for(self.views, kind.key, [step]) + f" {field}" * (not is_plain)
                kind = kind.element
            elif isinstance(kind, Array):
                key = kind.key
                field += f" {words_for(self.views, key, [step]) if key else int(step) + 1}"
                kind = kind.element
            elif isinstance(kind, Struct):
                said.append(field)
                field, kind = spaced(str(step)), kind.slots[str(step)].type
        return " ".join([*said, field])

    def _found_at(self, record: Any) -> Found:
        return self.layout.at[ctypes.addressof(record) - ctypes.addressof(self.views.state.table)]

    def _place(self, record: Any) -> str:
        if isinstance(record, str):
            return record
        found = self._found_at(record)
        return (
            f"{self._owner(found)}'s {self._path(found)}"
            if found.table
            else f"the {self._path(found)}"
        )

    def _add(self, key: Any, words: list[str]) -> None:
        if key and self._events and self._events[-1][0] == key:
            self._events[-1][1].extend(words)
        elif words:
            self._events.append((key, words))

    def _knows(self, knowers: int) -> bool:
        return self.seat is None or bool(knowers >> self.seat & 1)

    def hear(self, told: Tell, parts: tuple[Any, ...]) -> None:
        self._note_changes()
        rest = iter(parts)
        given = [(one.type, [next(rest) for _ in one.parts]) for one in told.values]
        held: list[Any] = [own[0] if own else text_in(kind) for kind, own in given]
        if told.event in ("moved", "shown", "passed"):
            kind = next(kind for kind, _ in given if isinstance(kind, Struct))
            self._hear_of_cards(told.event, card_names(self.views, kind), held)
            return
        said = [
            self._place(own[0]) if isinstance(kind, Struct) else words_for(self.views, kind, own)
            for kind, own in given
        ]
        if told.event == "rolled":
            self._add(("rolled",), said)
        elif told.event == "revealed":
            self._add(None, [f"{capitalised(said[0])} is revealed: {said[1]}."])
        elif told.event in ("scored", "tallied") and held[2]:
            source = said[1].replace("{}", said[3]).removeprefix("Points: ")
            if told.event == "tallied":
                self._add(("tallied", said[0]), [f"{said[2]} for {source}"])
            else:
                self._gain("points", held[2], held[0])
                self._add(None, [f"{said[0]} scores {said[2]}: {source}."])
        elif told.event == "turn":
            self._is_own_turn = False
            self._add(("turn",), said)
        elif told.event == "said" or (told.event == "whispered" and self._knows(1 << held[0])):
            said = said[told.event == "whispered" :]
            pieces = said[0].split("{}")
            pairs = zip(pieces, [*said[1:], *[""] * len(pieces)], strict=False)
            self._add(None, ["".join(piece + value for piece, value in pairs)])

    def _hear_of_cards(self, event: str, names: list[str], held: list[Any]) -> None:
        if event == "passed":
            (hand,) = held
            cards = [names[one] if self._knows(hand._viewers) else "" for one in cards_in(hand)]
            self._add((event, self._place(hand)), cards)
            return
        card, copies, *piles, knowers = held
        key: tuple[Any, ...] = event, *map(self._place, piles)
        if event == "shown":
            seats = [seat for seat in range(self.views.rules.players) if knowers >> seat & 1]
            key += (f" to Seat {seats[0] + 1}" * (len(seats) == 1),)
            knowers |= piles[0]._viewers
        self._add(key, [names[card] if self._knows(knowers) else ""] * copies)
        for pile, sign in zip(piles, (-1, 1), strict=True) if event == "moved" else ():
            if not isinstance(pile, str):
                self._gain(names[card], sign * copies, self._seat_of(self._found_at(pile)))

    def lines(self) -> Iterator[str]:
        self._note_changes()
        if self._events and self._events[-1][0] == ("turn",):
            self._events.pop()  # The next move says whose it is.
        for key, words in self._events:
            seen, unseen = [one for one in words if one], words.count("")
            cards = ", ".join([counted(seen)] * bool(seen) + [so_many(unseen)] * bool(unseen))
            match key:
                case ("moved", source, to):
                    yield f"From {source} to {to}: {cards}."
                case ("shown", pile, to_whom):
                    yield f"Shown{to_whom} from {pile}: {cards}."
                case ("passed", hand):
                    yield f"Passed to {hand}: {cards}."
                case ("rolled",):
                    yield f"Rolled: {', '.join(words)}."
                case ("tallied", who):
                    yield f"{who} scores at the end: {'; '.join(words)}."
                case ("turn",):
                    yield f"{words[-1]}'s turn begins."
                case ("changed", who):
                    yield f"{who}: {', '.join(words)}."
                case _:
                    yield words[0]

    def _note_changes(self) -> None:
        before, now = self._before, bytes(self.views.state.table)
        places = self.layout.told[np.frombuffer(before, np.int8) != np.frombuffer(now, np.int8)]
        for place in np.unique(places[places >= 0]):
            found = self.layout.found[place]
            self._add(("changed", self._owner(found)), [*self._change(found, before, now)])
        self._before = now

    def _change(self, found: Found, *tables: bytes) -> Iterator[str]:
        kind, name = found.slot.type, self._path(found)
        held = (ctype_of(found.shape).from_buffer_copy(one, found.offset) for one in tables)
        was, now = (getattr(one, "value", one) for one in held)
        said = words_for(self.views, kind, [now])
        if kind == NUMBER:
            self._gain(name, now - was, self._seat_of(found))
            yield f"{name} {now - was:+} to {now}"
        elif kind == FLAG:
            yield name if now else f"no longer {name.removeprefix('is ')}"
        elif said != words_for(self.views, kind, [was]):
            yield f"{name} now {said}"
