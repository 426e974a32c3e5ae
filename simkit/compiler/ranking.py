"""From the seats' standings to the ranks of their sides, and shared wins."""

from typing import Annotated

from simkit.kernel.game import Game, contest_of
from simkit.kernel.primitives import fresh, rule
from simkit.kernel.records import MAX_PLAYERS, Flag, Int32, Int64, Record
from simkit.kernel.state import Standing

_WIDEST = 2**31 - 1
_ALIVE, _PLACING, _SCORE, _TIE_BREAKS, _KEYS = 0, 1, 2, 3, 8
"""The keys by which sides are compared, in order."""


class Rivalry(Record):
    """A game's `Sides` at one player count, for compiled code."""

    players: Int64
    sides: Int64
    side_of: Annotated[list[Int64], MAX_PLAYERS]
    direction: Int64
    can_be_lost: Flag


class Ranking(Record):
    """A seat has its side's rank. Level sides share the better one, and at rank 1, the win."""

    standings: Annotated[list[Standing], MAX_PLAYERS]
    ranks: Annotated[list[Int32], MAX_PLAYERS]
    leads: Annotated[list[Int32], MAX_PLAYERS]
    """The points by which each seat's side is better than its best rival, or else than 0.

    Bots learn from it, so with rivals it is never below 0 for a winner or above 0 for a loser.
    """
    winners: Int32
    """How many sides share the win."""
    margin: Int32
    """The winner's lead over a rival."""
    tie_break: Flag
    """Whether a side that was otherwise level with the winner lost on a tie-break."""


class _Side(Record):
    keys: Annotated[list[Int64], _KEYS]
    """Higher is better in each."""
    members: Int32
    rank: Int32


class _Sides(Record):
    each: Annotated[list[_Side], MAX_PLAYERS]


def fill_rivalry(rivalry: Rivalry, game: Game, players: int) -> None:
    sides = contest_of(game).at(players)
    rivalry.players, rivalry.sides, rivalry.side_of[:players] = players, sides.count, sides.of_seats
    rivalry.direction, rivalry.can_be_lost = sides.direction, sides.can_be_lost


@rule
def rank_seats(ranking: Ranking, rivalry: Rivalry) -> None:
    """Complete a ranking of which only the standings are filled."""
    sides = fresh(_Sides).each
    for seat in range(rivalry.players):
        _join(sides[rivalry.side_of[seat]], ranking.standings[seat], rivalry.direction)
    first = 0
    for side in range(rivalry.sides):
        sides[side].rank = 1
        for rival in range(rivalry.sides):
            sides[side].rank += _is_ahead(sides[rival], sides[side], _KEYS)
        if sides[side].rank == 1:
            first = side
    is_won, best, second = sides[first].keys[_ALIVE], sides[first].keys[_SCORE], -1
    for side in range(rivalry.sides):
        if sides[side].rank == 1:
            ranking.winners += is_won
        elif is_won and not _is_ahead(sides[first], sides[side], _TIE_BREAKS):
            ranking.tie_break = True
        if side != first and (second < 0 or sides[side].rank < sides[second].rank):
            second = side
    if is_won and second >= 0:
        ranking.margin = min(max(best - sides[second].keys[_SCORE], 0), _WIDEST)
    for seat in range(rivalry.players):
        own = sides[rivalry.side_of[seat]]
        ranking.ranks[seat] = own.rank + 1 - is_won
        lead = ranking.margin if own.rank == 1 else min(own.keys[_SCORE] - best, 0)
        ranking.leads[seat] = min(max(lead if second >= 0 else best, -_WIDEST), _WIDEST)


@rule
def _join(side: _Side, standing: Standing, direction: int) -> None:
    if not standing.lost:
        side.keys[_ALIVE] = 1
    if not side.members or standing.placing > side.keys[_PLACING]:
        side.keys[_PLACING] = standing.placing
    side.keys[_SCORE] += direction * standing.score
    for key in range(_KEYS - _TIE_BREAKS):
        side.keys[_TIE_BREAKS + key] += standing.tie_breaks[key]
    side.members += 1


@rule
def _is_ahead(one: _Side, other: _Side, keys: int) -> bool:
    """Going by the first so many keys."""
    for key in range(keys):
        if one.keys[key] != other.keys[key]:
            return one.keys[key] > other.keys[key]
    return False
