"""The kernel's entries for any game of this kind, and what generated code shares.

Like `simkit.flow`, this is translated with each game. `entry_code.py` writes the rest.
"""

from collections.abc import Iterator
from typing import Any

from simkit import kernel as k
from simkit.flow import Pile, Seat, Secret, chance, end
from simkit.flow.classes import MIXED, Cards
from simkit.flow.primitives import (
    apart,
    every,
    fail,
    hook,
    like,
    number_of,
    primitive,
    progress,
    the_game,
    trusted,
)

from .actions import GIVE_UP

WITH_LEDGER = ("set_up", "apply", "resolve_chance", "grant")
RESUMING = ("set_up", "apply", "resolve_chance")
PARAMETERS: dict[str, tuple[Any, ...]] = {
    **dict.fromkeys(("set_up", "mover", "resolve_chance", "invariants"), ()),
    **dict.fromkeys(("apply", "settled", "features", "detail", "redeal"), (int,)),
    "legal": (k.Moves,),
    "action_info": (int, k.ActionInfo),
    "standing": (int, k.Standing),
    "grant": (k.Grant,),
}
"""After the roots, and but for the record that `features` and `detail` fill."""
_LARGEST_FEATURE = 30_000


@primitive
def start_table() -> None:
    """Copy the table as it is before set-up, which is worked out with the data."""


@primitive
def plan_of(trait: str) -> Any: ...


@primitive
def ledger(field: str, record: Any = None) -> Any: ...


@primitive
def set_ledger(field: str, number: int) -> None: ...


@primitive
def argument(kind: int, place: int, action: int) -> Any: ...


@primitive
def as_move(cls: Any, action: int) -> Any: ...


@primitive
def involve(info: Any, row_or_move: Any) -> None: ...


def main() -> None:
    """Grants are made at the step between the set-up and play."""
    if hook("set_up") is not None:
        progress().has_begun = True
        hook("set_up")(the_game())
    progress().has_begun = False
    chance()
    progress().has_begun = True
    hook("play")(the_game())
    end()


def mover() -> int:
    seat: int = progress().mover
    return seat


def resolve_chance() -> None:
    hook("resume")(0, True)


def features(seat: int, seen: Any) -> None:
    if progress().has_begun:
        hook("features")(the_game(), like(the_game().players, seat), seen)


def detail(seat: int, seen: Any) -> None:
    if hook("detail") is not None and progress().has_begun:
        hook("detail")(the_game(), like(the_game().players, seat), seen)


def settled(seat: int) -> bool:
    if hook("settled") is None:
        return True
    return bool(hook("settled")(the_game(), like(the_game().players, seat)))


def give_up(moves: k.Moves) -> None:
    if not progress().is_imagined:
        fail("there is nothing to choose: use may_choose, or test that there is an option")
    k.offer(moves, GIVE_UP)


def gives_up(action: int) -> bool:
    if action == GIVE_UP:
        progress().mover = k.STALLED
    return action == GIVE_UP


def points_of(player: Seat) -> Iterator[Any]:
    if hook("points") is not None:
        yield from hook("points")(the_game(), player)


@apart
def total_score(player: Seat) -> int:
    total = player.score
    for source in points_of(player):
        total += source[1]
    return total


def standing(seat: int, result: k.Standing) -> None:
    player = like(the_game().players, seat)
    result.score, result.placing = total_score(player), player._placing
    result.lost = player._has_lost
    for place, key in enumerate(hook("tie_breaks")):
        result.tie_breaks[place] = key(the_game(), player)


def small(number: int) -> int:
    return min(max(number, -_LARGEST_FEATURE), _LARGEST_FEATURE)


def relation(other: Seat | None, player: Seat) -> int:
    return 0 if other is None else 1 if other._team == player._team else -1


@trusted
def count_seen(counts: list[int], pile: Pile[Any], seat: int) -> None:
    """Add the cards that a seat knows to be in a pile."""
    sees = not pile._is_secret or pile._viewers >> seat & 1 == 1
    if pile._has_bag and sees:
        for card in range(len(counts)):
            counts[card] += pile._counts[card]
    elif pile._has_bag and pile._is_hand:
        for card in range(len(counts)):
            counts[card] += max(
                pile._shown[card], pile._seats[seat].known[card] if pile._remembers else 0
            )
    for place in range(pile._laid) if pile._has_order else ():
        card = _seen_at(pile, place, seat)
        if card >= 0:
            counts[card] += 1


def _seen_at(pile: Pile[Any], place: int, seat: int) -> int:
    if pile._is_secret and not pile._viewers >> seat & 1:
        noted: int = pile._seats[seat].noted[place]
        return noted - 1
    return pile._order[place]


@trusted
def mark_top(counts: list[int], pile: Pile[Any], seat: int) -> None:
    if pile._laid > (pile._under if pile._has_bag and pile._size > pile._laid else 0):
        card = _seen_at(pile, pile._laid - 1, seat)
        if card >= 0:
            counts[card] = 1


@trusted
def count_owned(counts: list[int], table: Any, player: Seat) -> None:
    for pile in every(Cards, table, player):
        if pile._is_secret and pile._pool_owner() != MIXED:
            for card in range(len(counts)):
                counts[card] += pile._tally[card]
        else:
            count_seen(counts, pile, player.seat)


@trusted
def seen_value(secret: Secret[Any], seat: int) -> int:
    """Its number plus 1, or 0 if the seat does not know it."""
    is_known = secret._option_count and secret._viewers >> seat & 1
    return small(number_of(secret._value) + 1) if is_known else 0
