"""Piles of cards or pieces, and what each seat knows of them.

A pile is a bag of counts, and perhaps a row of cards in order. Nothing is shuffled in advance: a
card is drawn from the bag when someone first sees it, so the state holds no future.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, Generic

from simkit.kernel import Words

from .classes import Cards, R, Rows
from .primitives import fail, like, listed, refuse, stock


class End(Words):
    TOP = auto()
    BOTTOM = auto()


class SeenBy(Enum):
    """Marks a `Hand` that is not its owner's alone to see."""

    OWNER, TEAM, OTHERS = auto(), auto(), auto()


@dataclass(frozen=True)
class Ordered:
    """Marks a pile that keeps its order, with room for so many cards."""

    room: int = 32


@dataclass(frozen=True)
class Stream:
    """Marks a pile with the stream of chance that it draws by. Later seats and rows count on."""

    number: int


class Pile(Cards, Generic[R]):
    """Cards that everyone sees."""

    # Known at load.
    _table: Rows[R]
    _is_secret: bool
    _is_hand: bool
    _has_bag: bool
    _has_order: bool
    _remembers: bool
    """Whether a seat can know more of it than everyone does."""

    _size: int
    _counts: list[int]
    _order: list[int]
    """From the bottom. The bag lies above the first `_under` of its `_laid` cards."""
    _laid: int
    _under: int
    _source: int
    _viewers: int
    _pool: int
    """Piles between which cards have passed unseen share one. Its cards are known to all."""
    _tally: list[int]
    """Cards seen to come in, less those seen to leave. A pool's tallies add up to its cards."""
    _shown: list[int]
    """What everyone knows that a hand holds at least."""
    _is_shown: bool
    _seats: list[Any]
    """For each, `known` is what it knows to be in the bag, and `noted` each laid card plus 1."""

    def __len__(self) -> int:
        return self._size

    def __contains__(self, card: R) -> bool:
        return self.count(card) > 0

    def count(self, card: R) -> int:
        number = self._table.index(card)
        copies = self._counts[number] if self._has_bag else 0
        if self._has_order:
            for place in range(self._laid):
                copies += self._order[place] == number
        return copies

    def __iter__(self) -> Iterator[R]:
        """From the top if it has an order, and otherwise in the data's."""
        if self._has_bag:
            for card in self._table:
                for _ in range(self.count(card)):
                    yield card
        else:
            size = self._size
            for place in range(size):
                if self._size != size:
                    fail("this pile changed while a loop went through it: loop over list(pile)")
                yield like(self._table, self._order[size - 1 - place])

    @property
    @listed
    def kinds(self) -> Iterator[R]:
        """One of each card that it has, in the data's order."""
        for card in self._table:
            if card in self:
                yield card

    def __getitem__(self, place: int) -> R:
        """Of an ordered pile, 0 is the top and -1 the bottom. A hand is in the data's order."""
        if self._has_bag and not self._is_hand:
            refuse(
                "{} has no order that could be looked at.",
                "Declare it as Annotated[Pile[...], Ordered()], or take a card with turn_up.",
                self,
            )
        if not -self._size <= place < self._size:
            fail("this pile has no card at position {}", place)
        if self._has_bag:
            return next(one for at, one in enumerate(self) if at == place % self._size)
        card: R = like(
            self._table, self._order[-1 - place if place < 0 else self._size - 1 - place]
        )
        return card

    def _pool_owner(self) -> int:
        owner: int = stock(self).owners[self._pool]
        return owner


class Hand(Pile[R]):
    """Cards that their owner sees. Everyone knows how many there are."""


class Deck(Pile[R]):
    """Shuffled cards that nobody sees. Everyone knows how many there are."""
