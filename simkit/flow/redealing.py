"""A seat's guess at the secrets, and the conservation of cards."""

from typing import Any

from .classes import Cards, R, Seat
from .handling import see_leave
from .moving import require_alike
from .piles import Pile
from .primitives import (
    clear,
    every,
    fail,
    like,
    needs,
    progress,
    refuse,
    scratch_counts,
    stock,
    trusted,
)
from .secrets import Secret
from .streams import drawn, drawn_from

_SOURCE = 0
_FAR_ALONG = 1 << 30


@trusted
def forget_the_future() -> None:
    progress().is_imagined, progress().told = True, 0
    clear(progress().draws)
    for player in every(Seat):
        player._is_unblanked = True


@trusted
def leave_first_draws(are_left: bool) -> None:
    """A game's own redeal has the start of the stream, whatever simkit's drew before it."""
    progress().draws[_SOURCE] = _FAR_ALONG * are_left


def imagine(source: Pile[R], to: Pile[R], cards: int | None = None) -> None:
    """In a game's own `redeal`: some cards at random, or all, go between two hidden piles."""
    require_alike(source, to)
    if not (source._is_secret and to._is_secret and source._has_bag and to._has_bag):
        refuse("Cards cannot be imagined from {} to {}.", "Name hands or decks.", source, to)
    needs("imagining")
    _imagine(source, to, cards)


@trusted
def _imagine(source: Pile[Any], to: Pile[Any], cards: int | None) -> None:
    if not progress().is_imagined:
        fail("only a game's redeal can imagine where cards are: use draw or move_all")
    size = sum(source._counts)
    for place in range(size if cards is None else min(cards, size)):
        if cards is None:
            card = next(one for one in range(len(source._counts)) if source._counts[one])
            source._counts[card] -= 1
        else:
            card = drawn_from(_SOURCE, source._counts, size - place)
        if source._pool != to._pool:
            fail("no card has passed unseen between these piles, so none can be imagined to")
        to._counts[card] += 1
        source._size -= 1
        to._size += 1
        see_leave(source, card, 0)


@trusted
def guess_values(seat: int) -> None:
    for secret in every(Secret):
        if not secret._viewers >> seat & 1:
            options = secret._option_count
            guess = secret._options[drawn(_SOURCE, options)] if options else 0
            secret._value = like(secret._value, guess)


@trusted
def redeal(table: Any, seat: int) -> None:
    """Each pool, less the cards whose place the seat knows, is dealt out again."""
    bag = scratch_counts(table)
    for pile in every(Cards, table):
        if pile._is_secret:
            _keep_what_is_known(pile, seat)
    for pool in range(len(stock(table).owners)):
        size = _gather(table, pool, bag)
        if size:
            for is_hand in range(1, -1, -1):  # The last deck takes what is left, with no draw.
                for pile in every(Cards, table):
                    if pile._is_secret and pile._pool == pool and pile._is_hand == is_hand:
                        size -= _fill(pile, bag, size)


@trusted
def _keep_what_is_known(pile: Pile[Any], seat: int) -> None:
    """An unknown card that is laid in order becomes -1."""
    if pile._remembers or pile._has_order:
        for other in range(len(pile._seats)):
            for card in range(len(pile._counts)) if pile._remembers else ():
                pile._seats[other].known[card] *= other == seat
            for place in range(len(pile._order)) if pile._has_order else ():
                pile._seats[other].noted[place] *= other == seat
    if pile._viewers >> seat & 1:
        return
    for card in range(len(pile._counts)) if pile._has_bag else ():
        known = pile._shown[card] if pile._is_hand else 0
        pile._counts[card] = max(known, pile._seats[seat].known[card] if pile._remembers else 0)
    for place in range(len(pile._order)) if pile._has_order else ():
        pile._order[place] = pile._seats[seat].noted[place] - 1 if place < pile._laid else 0


@trusted
def _gather(table: Any, pool: int, bag: list[int]) -> int:
    """Put a pool's cards in the bag, but for those that are in its piles already."""
    is_used = False
    for pile in every(Cards, table):
        is_used |= pile._is_secret and pile._pool == pool
    if not is_used:
        return 0
    for card in range(len(bag)):
        bag[card] = 0
    for pile in every(Cards, table):
        if pile._is_secret and pile._pool == pool:
            for card in range(len(bag)):
                bag[card] += pile._tally[card]
            _count_out(pile, bag)
    return sum(bag)


@trusted
def _count_out(pile: Pile[Any], bag: list[int]) -> int:
    """Take a pile's cards from the bag, and say how many they were."""
    size = 0
    for card in range(len(bag)) if pile._has_bag else ():
        bag[card] -= pile._counts[card]
        size += pile._counts[card]
    for place in range(pile._laid) if pile._has_order else ():
        if pile._order[place] >= 0:
            bag[pile._order[place]] -= 1
            size += 1
    return size


@trusted
def _fill(pile: Pile[Any], bag: list[int], size: int) -> int:
    dealt = 0
    for place in range(pile._laid) if pile._has_order else ():
        if pile._order[place] < 0:
            pile._order[place] = drawn_from(_SOURCE, bag, size - dealt)
            dealt += 1
    if not pile._has_bag:
        return dealt
    missing = pile._size - sum(pile._counts) - (pile._laid if pile._has_order else 0)
    if missing == size - dealt:
        for card in range(len(bag)):
            pile._counts[card] += bag[card]
            bag[card] = 0
    else:
        for place in range(missing):
            pile._counts[drawn_from(_SOURCE, bag, size - dealt - place)] += 1
    return dealt + missing


@trusted
def check_conservation(table: Any) -> None:
    """Only the rows in use are looked at, as plain Python does this at every step."""
    for pile in every(Cards, table):
        held = sum(pile._counts[card] for card in range(len(table))) if pile._has_bag else 0
        held += pile._laid if pile._has_order else 0
        assert held == pile._size, "a pile has as many cards as everyone knows"
    for card, row in enumerate(table):
        unseen, found = scratch_counts(stock(table).owners), 0
        for pile in every(Cards, table):
            found += (copies := pile.count(row) if pile._size else 0)
            if pile._is_secret:
                unseen[pile._pool] += pile._tally[card] - copies
        assert found == stock(table).made[card], "cards are neither made nor lost"
        assert not any(unseen), "unseen cards add up to what was seen to go in"
