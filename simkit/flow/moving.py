"""Moving cards. Whatever shows anyone an unseen card is a step of chance."""

from collections.abc import Iterable
from typing import Any

from .classes import MIXED, R, Row
from .handling import (
    SHUFFLED_IN,
    mix_in,
    put_openly,
    remember,
    take,
    transfer,
    transfer_all,
    transfer_openly,
)
from .piles import Deck, End, Hand, Pile
from .primitives import (
    EVERYONE,
    exchange,
    fail,
    lazy,
    like,
    needs,
    number_of,
    refuse,
    stock,
    tell,
    trusted,
    unsettle,
    wait_for_chance,
)

_MOST_CARDS = 30_000


def add(
    card: R, to: Pile[R], copies: int = 1, at: End | None = None, source: str = "the box"
) -> None:
    _add(number := to._table.index(card), to, copies, place_in(to, at))
    tell("moved", number, copies, source, to, EVERYONE)


@trusted
def _add(card: int, to: Pile[Any], copies: int, at: int) -> None:
    if not 0 <= copies <= _MOST_CARDS - stock(to).size:
        fail("{} copies cannot be added: a table has from 0 to 30,000 cards in play", copies)
    stock(to).size += copies
    stock(to).made[card] += copies
    put_openly(to, card, copies, at)


def remove(card: R, source: Pile[R], to: str = "the box") -> None:
    """For all to see."""
    _remove(number := source._table.index(card), _named_in(source))
    tell("moved", number, 1, source, to, EVERYONE)


@trusted
def _remove(card: int, source: Pile[Any]) -> None:
    _take_openly(source, card)
    stock(source).size -= 1
    stock(source).made[card] -= 1


def move(cards: R | Iterable[R], source: Pile[R], to: Pile[R], at: End | None = None) -> None:
    """A card or several, for all to see."""
    require_alike(source, to)
    if isinstance(cards, Row) or cards is None:
        _move(source._table.index(cards), _named_in(source), to, place_in(to, at))
    else:
        for card in list(cards):
            _move(source._table.index(card), _named_in(source), to, place_in(to, at))


@trusted
def _move(card: int, source: Pile[Any], to: Pile[Any], at: int) -> None:
    _take_openly(source, card)
    put_openly(to, card, 1, at)
    tell("moved", card, 1, source, to, EVERYONE)


def _take_openly(source: Pile[Any], card: int) -> None:
    take(source, card, EVERYONE)
    if source._is_secret:
        source._tally[card] -= 1


def _named_in(source: Pile[R]) -> Pile[R]:
    if source._is_secret and not source._is_hand and source._has_order:
        wait_for_chance()  # Where the card lay is a secret.
    return source


def move_all(source: Pile[R], to: Pile[R], at: End | None = None) -> None:
    require_alike(source, to)
    if source._is_secret or (to._has_order and source._has_bag):
        wait_for_chance()
    if source._is_hand and to._is_secret:
        needs("memory", source._table)
    transfer_all(source, to, place_in(to, at))


def draw(
    source: Pile[R],
    to: Pile[R],
    cards: int = 1,
    refill: Pile[R] | None = None,
    at: End | None = None,
    taking: End = End.TOP,
) -> None:
    """As many as there are. An empty source is first refilled with all of `refill`."""
    require_alike(source, to)
    if refill is not None:
        require_alike(source, refill)
    if source._is_hand and to._is_secret:
        needs("memory", source._table)
    if cards > 0:
        wait_for_chance()
        _draw(source, to, cards, refill, number_of(taking), place_in(to, at))


@trusted
def _draw(
    source: Pile[Any], to: Pile[Any], cards: int, refill: Pile[Any] | None, taking: int, at: int
) -> None:
    for _ in range(cards):
        if not _has_a_card(source, refill):
            break
        transfer(source, to, taking, at)


@trusted
def _has_a_card(source: Pile[Any], refill: Pile[Any] | None) -> bool:
    if refill is not None and not source._size:
        transfer_all(refill, source, SHUFFLED_IN)
    return source._size > 0


def turn_up(
    source: Pile[R],
    to: Pile[R],
    refill: Pile[R] | None = None,
    at: End | None = None,
    taking: End = End.TOP,
) -> R:
    """One card, for all to see. There must be one."""
    require_alike(source, to)
    if refill is not None:
        require_alike(source, refill)
    wait_for_chance()
    if not _has_a_card(source, refill):
        fail("there is no card to turn up: give a refill, or test the pile first")
    card: R = like(source._table, transfer_openly(source, to, number_of(taking), place_in(to, at)))
    return card


def shuffle(deck: Deck[R]) -> None:
    """A deck is always shuffled, but for cards that were put at an end of it or looked at."""
    if deck._has_order:
        mix_in(deck)


@lazy("hands")
def pass_on(hands: Iterable[Hand[R]], remembered: bool = True) -> None:
    """All at once, each hand's cards go to the next, and the last's to the first."""
    wait_for_chance()
    is_first = True
    for hand in hands:
        if remembered:
            needs("memory", hand._table)
            remember(hand)
        stock(hand).owners[hand._pool] = MIXED
    for hand in hands:
        for first in hands:
            if not is_first:
                _swap(first, hand)
            break
        is_first = False
    for hand in hands:
        if remembered:
            remember(hand)
        tell("passed", hand)


@trusted
def _swap(one: Pile[Any], other: Pile[Any]) -> None:
    """Who sees a pile, and its stream of chance, stay where they are."""
    viewers, source = one._viewers, one._source
    one._viewers, one._source = other._viewers, other._source
    other._viewers, other._source = viewers, source
    exchange(one, other)
    unsettle()


def place_in(to: Pile[Any], at: End | None) -> int:
    if at is None:
        return SHUFFLED_IN
    if to._is_secret and not to._is_hand:
        needs("order", to._table)
    elif not to._has_order:
        refuse("{} has no top or bottom.", "Declare it as Annotated[Pile[...], Ordered()].", to)
    number: int = number_of(at)
    return number


def require_alike(source: Pile[Any], to: Pile[Any]) -> None:
    if source._table is not to._table:
        refuse("Cards cannot go between {} and {}.", "Name two piles of one table.", source, to)
