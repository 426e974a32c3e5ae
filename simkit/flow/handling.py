"""Taking and putting single cards, and keeping account of who knows what.

Cards are plain numbers here, and `knowers` is a set of seats.
"""

from typing import Any

from .classes import MIXED, Cards
from .piles import End, Pile
from .primitives import (
    EVERYONE,
    every,
    fail,
    progress,
    record_peak,
    stock,
    tell,
    the_game,
    trusted,
    unsettle,
)
from .streams import drawn_from

SHUFFLED_IN = -1
"""In place of an `End`."""


@trusted
def put(pile: Pile[Any], card: int, copies: int, knowers: int, at: int) -> None:
    """For a card that everyone sees, the caller keeps the tally."""
    pile._size += copies
    record_peak(pile)
    if pile._has_order and (not pile._has_bag or at != SHUFFLED_IN):
        for _ in range(copies):
            _lay(pile, 0 if at == End.BOTTOM else pile._laid, card, knowers)
            pile._under += at == End.BOTTOM
    elif pile._has_bag:
        pile._counts[card] += copies
        if pile._is_hand and knowers == EVERYONE:
            pile._shown[card] += copies
            pile._is_shown = True
        if pile._remembers:
            for seat in seats_in(knowers):
                pile._seats[seat].known[card] += copies


@trusted
def put_openly(pile: Pile[Any], card: int, copies: int, at: int) -> None:
    if pile._is_secret:
        pile._tally[card] += copies
    put(pile, card, copies, EVERYONE, at)


def seats_in(knowers: int) -> Any:
    for seat in range(len(the_game().players)):
        if knowers >> seat & 1:
            yield seat


@trusted
def _lay(pile: Pile[Any], place: int, card: int, knowers: int) -> None:
    if pile._laid == len(pile._order):
        fail("this pile keeps {} cards in order: mark it Ordered with more room", pile._laid)
    for above in range(pile._laid, place, -1):
        _shift(pile, above - 1, above)
    pile._order[place] = card
    if pile._is_secret:
        for seat in range(len(pile._seats)):
            pile._seats[seat].noted[place] = card + 1 if knowers >> seat & 1 else 0
    pile._laid += 1


@trusted
def _lift(pile: Pile[Any], place: int) -> tuple[int, int]:
    card, knowers = pile._order[place], _knowers_at(pile, place)
    for above in range(place + 1, pile._laid):
        _shift(pile, above, above - 1)
    pile._laid -= 1
    pile._under -= place < pile._under
    pile._order[pile._laid] = 0
    if pile._is_secret:
        for seat in range(len(pile._seats)):
            pile._seats[seat].noted[pile._laid] = 0
    return card, knowers


def _knowers_at(pile: Pile[Any], place: int) -> int:
    knowers = 0
    if pile._is_secret:
        for seat in range(len(pile._seats)):
            knowers |= (pile._seats[seat].noted[place] != 0) << seat
    return knowers


def _shift(pile: Pile[Any], place: int, to: int) -> None:
    pile._order[to] = pile._order[place]
    if pile._is_secret:
        for seat in range(len(pile._seats)):
            pile._seats[seat].noted[to] = pile._seats[seat].noted[place]


@trusted
def take(pile: Pile[Any], card: int, knowers: int) -> None:
    """A card that is named, while those seats watch."""
    if pile._has_bag and pile._counts[card] > 0:
        pile._counts[card] -= 1
    elif not (pile._has_order and _lift_named(pile, card)):
        # In a bot's guess at the secrets, what was said of a pile need not be so.
        if not (pile._is_secret and progress().is_imagined and pile._size):
            fail("that card is not in the pile that it is taken from")
        take_blind(pile, End.TOP, knowers)
        return
    pile._size -= 1
    see_leave(pile, card, knowers)


def _lift_named(pile: Pile[Any], card: int) -> bool:
    for place in range(pile._laid - 1, -1, -1):
        if pile._order[place] == card:
            _lift(pile, place)
            return True
    return False


@trusted
def take_blind(pile: Pile[Any], at: int, knowers: int) -> tuple[int, int]:
    """The card at one end, which those seats will see, and all who then know it."""
    if pile._is_hand:
        knowers |= pile._viewers
    in_bag = pile._size - pile._laid if pile._has_order else pile._size
    pile._size -= 1
    if pile._has_order:
        is_laid = pile._under > 0 if at == End.BOTTOM else pile._laid > pile._under
        if is_laid or not in_bag or not pile._has_bag:
            card, knew = _lift(pile, 0 if at == End.BOTTOM else pile._laid - 1)
            return card, knowers | knew
    if pile._has_bag:
        card = drawn_from(pile._source, pile._counts, in_bag)
        see_leave(pile, card, knowers)
        return card, knowers
    fail("this pile has lost its order")


def see_leave(pile: Pile[Any], card: int, knowers: int) -> None:
    """Whoever did not see which card left a hand must allow for it being any."""
    if pile._is_hand and pile._has_bag:
        if pile._is_shown:
            _lower(pile._shown, card, knowers == EVERYONE)
            pile._is_shown = pile._size > 0
        if pile._remembers:
            for seat in range(len(the_game().players)):
                _lower(pile._seats[seat].known, card, knowers >> seat & 1 == 1)


def _lower(known: list[int], card: int, is_seen: bool) -> None:
    if is_seen:
        known[card] = max(known[card] - 1, 0)
    else:
        for any_card in range(len(known)):
            known[any_card] = max(known[any_card] - 1, 0)


@trusted
def transfer(source: Pile[Any], to: Pile[Any], taken_at: int, at: int) -> None:
    """One card from an end of a pile."""
    if not (source._is_secret and to._is_secret):
        transfer_openly(source, to, taken_at, at)
    else:
        card, knowers = take_blind(source, taken_at, to._viewers)
        put_unseen(source, to, card, knowers, at)


@trusted
def transfer_openly(source: Pile[Any], to: Pile[Any], taken_at: int, at: int) -> int:
    card, _ = take_blind(source, taken_at, EVERYONE)
    if source._is_secret:
        source._tally[card] -= 1
    put_openly(to, card, 1, at)
    tell("moved", card, 1, source, to, EVERYONE)
    return card


def put_unseen(source: Pile[Any], to: Pile[Any], card: int, knowers: int, at: int) -> None:
    if source._pool != to._pool:
        join_pools(source, to._pool)
    unsettle()
    put(to, card, 1, knowers, at)
    tell("moved", card, 1, source, to, knowers)


@trusted
def join_pools(pile: Pile[Any], pool: int) -> None:
    old, owners = pile._pool, stock(pile).owners
    if owners[old] != owners[pool]:
        owners[pool] = MIXED
    for other in every(Cards, pile._table):
        if other._is_secret and other._pool == old:
            other._pool = pool


@trusted
def transfer_all(source: Pile[Any], to: Pile[Any], at: int) -> None:
    """Cards that lie in order keep it."""
    is_open = not (source._is_secret and to._is_secret)
    if is_open and source._has_bag and not source._has_order and not to._has_order:
        for card in range(len(source._counts)):
            if source._counts[card]:
                tell("moved", card, source._counts[card], source, to, EVERYONE)
        _pour(source, to)
    else:
        for _ in range(source._size):
            transfer(source, to, End.TOP if at == End.BOTTOM else End.BOTTOM, at)


def _pour(source: Pile[Any], to: Pile[Any]) -> None:
    """Without a branch, so that it becomes a few vector instructions."""
    size, source._size = source._size, 0
    to._size += size
    record_peak(to)
    for card in range(len(source._counts)):
        copies, source._counts[card] = source._counts[card], 0
        to._counts[card] += copies
        if source._is_secret:
            source._tally[card] -= copies
        if to._is_secret:
            to._tally[card] += copies
        if source._is_hand:
            source._shown[card] = 0
        if to._is_hand:
            to._shown[card] += copies
        for seat in range(len(the_game().players)) if source._remembers else ():
            source._seats[seat].known[card] = 0
        for seat in range(len(the_game().players)) if to._remembers else ():
            to._seats[seat].known[card] += copies
    if source._is_hand:
        source._is_shown = False
    if to._is_hand:
        to._is_shown = True


@trusted
def show(pile: Pile[Any], knowers: int, most: int) -> None:
    """The top cards of a deck, or the whole of any other pile."""
    if pile._has_order:
        while pile._has_bag and pile._laid - pile._under < most and pile._size > pile._laid:
            card = drawn_from(pile._source, pile._counts, pile._size - pile._laid)
            _lay(pile, pile._under, card, 0)
        for place in range(pile._laid - 1, max(pile._laid - most, 0) - 1, -1):
            tell("shown", pile._order[place], 1, pile, knowers)
            for seat in seats_in(knowers):
                pile._seats[seat].noted[place] = pile._order[place] + 1
    else:
        for card in range(len(pile._counts)):
            if pile._counts[card]:
                tell("shown", card, pile._counts[card], pile, knowers)
                know(pile, card, pile._counts[card], knowers)


@trusted
def remember(hand: Pile[Any]) -> None:
    """Whoever sees a hand goes on knowing it when it is no longer theirs."""
    if hand._has_bag:
        for card in range(len(hand._table)):
            know(hand, card, hand._counts[card], hand._viewers)
    else:
        for place in range(hand._laid):
            for seat in seats_in(hand._viewers):
                hand._seats[seat].noted[place] = hand._order[place] + 1


@trusted
def know(pile: Pile[Any], card: int, copies: int, knowers: int) -> None:
    """Those seats learn that a hand has at least so many."""
    if pile._is_hand and pile._has_bag:
        copies = min(copies, pile._counts[card])
        if knowers == EVERYONE:
            pile._shown[card] = max(pile._shown[card], copies)
            pile._is_shown = True
        if pile._remembers:
            for seat in seats_in(knowers):
                pile._seats[seat].known[card] = max(pile._seats[seat].known[card], copies)


@trusted
def mix_in(deck: Pile[Any]) -> None:
    for _ in range(deck._laid):
        deck._counts[_lift(deck, deck._laid - 1)[0]] += 1
