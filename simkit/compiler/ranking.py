"""From scores and tie-break keys to ranks and shared wins."""

from typing import Annotated

from simkit.kernel.primitives import rule
from simkit.kernel.records import MAX_PLAYERS, Flag, Int32, Record
from simkit.kernel.state import Standing

_WIDEST = 2**31 - 1


class Ranking(Record):
    """Seats that are level share the better rank, and those of rank 1 share the win."""

    standings: Annotated[list[Standing], MAX_PLAYERS]
    ranks: Annotated[list[Int32], MAX_PLAYERS]
    winners: Int32
    margin: Int32
    """The winner's score less the next best."""
    tie_break: Flag
    """Whether a seat with the winning score lost on a tie-break."""


@rule
def rank_seats(ranking: Ranking, players: int) -> None:
    """Complete a ranking of which only the standings are filled."""
    winner = 0
    for seat in range(players):
        rank = 1
        for rival in range(players):
            rank += _is_ahead(ranking.standings[rival], ranking.standings[seat])
        ranking.ranks[seat] = rank
        if rank == 1:
            winner = seat
            ranking.winners += 1
    ranking.margin = _WIDEST if players > 1 else 0
    for seat in range(players):
        if seat != winner:
            behind = ranking.standings[winner].score - ranking.standings[seat].score
            ranking.margin = min(ranking.margin, behind)
            ranking.tie_break |= behind == 0 and ranking.ranks[seat] > 1


@rule
def _is_ahead(one: Standing, other: Standing) -> bool:
    if one.score != other.score:
        return one.score > other.score
    for key in range(len(one.tie_breaks)):
        if one.tie_breaks[key] != other.tie_breaks[key]:
            return one.tie_breaks[key] > other.tie_breaks[key]
    return False
