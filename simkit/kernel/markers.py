"""A marker for each seat on one track. Of markers that share a space, the first there is ahead."""

from typing import Annotated

from .primitives import rule
from .records import MAX_PLAYERS, Int16, Record

__all__ = ["Markers", "leader", "marker_rank", "progress", "put_marker"]

_ARRIVAL_BITS = 15


class Markers(Record):
    spaces: Annotated[list[Int16], MAX_PLAYERS]
    arrivals: Annotated[list[Int16], MAX_PLAYERS]
    moves: Int16


@rule
def put_marker(markers: Markers, seat: int, space: int) -> None:
    """Put a marker on top of any that are on the space. Start each seat's this way too."""
    markers.moves += 1
    markers.spaces[seat], markers.arrivals[seat] = space, markers.moves


@rule
def progress(markers: Markers, seat: int) -> int:
    """A number that is higher for a marker further ahead, and never equal. It fits a tie-break."""
    return (markers.spaces[seat] << _ARRIVAL_BITS) - markers.arrivals[seat]


@rule
def marker_rank(markers: Markers, players: int, seat: int) -> int:
    """From 1, for the marker furthest ahead."""
    rank = 1
    for rival in range(players):
        rank += progress(markers, rival) > progress(markers, seat)
    return rank


@rule
def leader(markers: Markers, players: int) -> int:
    ahead = 0
    for seat in range(1, players):
        if progress(markers, seat) > progress(markers, ahead):
            ahead = seat
    return ahead
