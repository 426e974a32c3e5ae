"""Asking a player. Play stops at the question, and goes on from there with the answer."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any

from .classes import Room, Seat, T
from .handling import know, put_unseen, take
from .moving import place_in, require_alike
from .piles import End, Pile
from .primitives import EVERYONE, ask, lazy, refuse, trusted
from .secrets import Secret, hide, seal

PASS = "pass"
_MOST_AT_ONCE = 16


@lazy("options")
def choose(
    player: Seat, words: str, options: Iterable[T], where: Callable[[T], object] | None = None
) -> T:
    """One of the options that `where` allows. There must be one, and everyone hears which."""
    chosen: T = ask(player, words, options, where, False, False)
    if isinstance(options, Pile):
        _name_aloud(options, chosen, 1)
    return chosen


@lazy("options")
def may_choose(
    player: Seat,
    words: str,
    options: Iterable[T],
    where: Callable[[T], object] | None = None,
    passing: str = PASS,
) -> T | None:
    """Or pass. It is asked even with nothing to choose, so being asked gives nothing away."""
    chosen: T | None = ask(player, words, options, where, True, False, passing)
    if isinstance(options, Pile) and chosen is not None:
        _name_aloud(options, chosen, 1)
    return chosen


def may(player: Seat, words: str) -> bool:
    """Whether they do it, or pass."""
    return choose(player, "{}", (words, PASS)) == words


@lazy("options")
def choose_many(
    player: Seat,
    words: str,
    options: Iterable[T],
    least: int,
    most: int | None = None,
    where: Callable[[T], object] | None = None,
) -> list[T]:
    """From `least` to `most`, or just `least`. Each can be taken as often as it is offered."""
    chosen: Annotated[list[T], Room(_MOST_AT_ONCE)] = []

    def is_left(option: T) -> bool:
        is_allowed = where is None or bool(where(option))
        return is_allowed and _copies(options, option) > chosen.count(option)

    while len(chosen) < (least if most is None else most):
        is_optional = most is not None and len(chosen) >= least
        one = ask(player, words, options, is_left, is_optional, False)
        if one is None:
            break
        chosen.append(one)
        if isinstance(options, Pile):
            _name_aloud(options, one, chosen.count(one))
    return chosen


def _copies(options: Iterable[Any], option: Any) -> int:
    if isinstance(options, Pile):
        return options.count(option)
    return sum(one == option for one in options)


def _name_aloud(pile: Pile[Any], card: Any, copies: int) -> None:
    if pile._is_hand:
        know(pile, pile._table.index(card), copies, EVERYONE)


@lazy("options")
def choose_secretly(
    player: Seat,
    words: str,
    options: Iterable[T],
    to: Secret[T] | Pile[Any],
    where: Callable[[T], object] | None = None,
    at: End | None = None,
) -> None:
    """A value into a `Secret`, or a card from a hand to a hidden pile. No variable holds it."""
    if isinstance(to, Secret):
        chosen = ask(player, words, options, where, False, True)
        seal(to, (one for one in options if where is None or where(one)))
        hide(to, chosen, 1 << player.seat)
    elif not isinstance(to, Pile) or not to._is_secret:
        refuse(
            "A secret choice cannot go to {}, which everyone sees.",
            "Give to= a Hand, a Deck or a Secret.",
            to,
        )
    elif not isinstance(options, Pile) or not options._is_secret:
        refuse(
            "A card cannot be taken secretly from {}.",
            "Choose among the cards of a Hand, and narrow them with where=.",
            options,
        )
    else:
        require_alike(options, to)
        card = to._table.index(ask(player, words, options, where, False, True))
        _slip(card, options, to, 1 << player.seat, place_in(to, at))


@trusted
def _slip(card: int, source: Pile[Any], to: Pile[Any], chooser: int, at: int) -> None:
    knowers = chooser | source._viewers | to._viewers
    take(source, card, knowers)
    put_unseen(source, to, card, knowers, at)
