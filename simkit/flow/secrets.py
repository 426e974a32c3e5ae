"""Secret values, and letting players see what is secret."""

from collections.abc import Iterable
from typing import Any, Generic, TypeVar, overload

from .classes import Seat, T
from .handling import show
from .piles import Pile
from .primitives import (
    EVERYONE,
    disclose,
    fail,
    like,
    needs,
    number_of,
    progress,
    refuse,
    spelling,
    tell,
    trusted,
    unsettle,
    wait_for_chance,
)

Looked = TypeVar("Looked", bound="Pile[Any] | Secret[Any]")


class Secret(Generic[T]):
    """A bid, a die or an order that its owner sees. On the table, nobody sees it."""

    _value: T
    _viewers: int
    _owners: int
    _source: int
    _options: list[int]
    """An even sample of what it could be, from which a bot guesses."""
    _option_count: int

    @property
    def value(self) -> T:
        """For its owner's choices."""
        if not self._option_count:
            fail("this secret has no value yet")
        return self._value


def seal(secret: Secret[Any], options: Iterable[Any]) -> None:
    """Before it is given a value."""
    options_count, place, room = sum(1 for _ in options), 0, len(secret._options)
    secret._option_count, secret._viewers = min(options_count, room), secret._owners
    for option in options:
        secret._options[place * secret._option_count // options_count] = number_of(option)
        place += 1  # noqa: SIM113


@trusted
def hide(secret: Secret[T], value: T, knowers: int) -> None:
    secret._value = value
    secret._viewers |= knowers
    unsettle()


@overload
def reveal(secret: Secret[T]) -> T: ...
@overload
def reveal(secret: T) -> T: ...
def reveal(secret: Any) -> Any:
    """Show everyone a `Secret`'s value, a whole pile, or any one fact about secrets."""
    if isinstance(secret, Pile):
        if secret._is_secret:
            wait_for_chance()
            _show_all(secret)
        disclose(secret, None)
        return secret
    if isinstance(secret, Secret):
        wait_for_chance()
        disclose(secret, None)
        return _unseal(secret)
    _keep(number_of(secret))
    wait_for_chance()
    told = like(secret, _told())
    tell("said", "Everyone learns `{}`: {}.", spelling(), told)
    return told


@trusted
def _show_all(pile: Pile[Any]) -> None:
    if pile._is_hand:
        show(pile, EVERYONE, pile._size)


@trusted
def _unseal(secret: Secret[T]) -> T:
    if secret._viewers != EVERYONE:
        secret._viewers = EVERYONE
        tell("revealed", secret, secret.value, EVERYONE)
    return secret.value


def _keep(number: int) -> None:
    progress().told = number


@trusted
def _told() -> int:
    told: int = progress().told
    progress().told = 0
    return told


def peek(player: Seat, secret: Looked, cards: int = 1) -> Looked:
    """Let one player see a hand, a `Secret`, or the top cards of a deck."""
    if isinstance(secret, Secret):
        wait_for_chance()
        secret._viewers |= 1 << player.seat
    elif not isinstance(secret, Pile) or not secret._is_secret:
        refuse("{} has no secret to peek at.", "Name a Hand, a Deck or a Secret.", secret)
    elif secret._is_hand:
        needs("memory", secret._table)
        wait_for_chance()
        show(secret, 1 << player.seat, secret._size)
    else:
        needs("order", secret._table)
        wait_for_chance()
        show(secret, 1 << player.seat, cards)
        return secret  # The rest of it is still unknown.
    disclose(secret, player)
    return secret
