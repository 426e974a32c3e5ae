"""Ending a game. One whose main function returns is ranked by score."""

from collections.abc import Iterable
from typing import NoReturn

from simkit.kernel import NOBODY, STALLED

from .classes import Seat
from .primitives import halt, hook, needs, progress, record, tell, the_game, trusted

_WON, _PLAYED_OUT = 1, "Played to the end"


def end(how: str = _PLAYED_OUT) -> NoReturn:
    """End at once, and rank by score. `how` is for the report on what ends games."""
    needs("ending")
    _close(how)


def win(winners: Seat | Iterable[Seat], how: str = "Won outright") -> NoReturn:
    """End at once. The winners' teams win with them."""
    needs("winning")
    if isinstance(winners, Seat):
        winners._placing = _WON
    else:
        for winner in winners:
            winner._placing = _WON
    _close(how)


def lose(how: str = "Lost") -> NoReturn:
    """End at once, and nobody wins."""
    needs("losing")
    for player in the_game().players:
        player._has_lost = True
    _close(how)


def eliminate(player: Seat) -> None:
    """They take no more turns, and rank behind all who stay. The last side left wins."""
    needs("elimination")
    if not player._has_lost:
        player._placing = -sum(not one._has_lost for one in the_game().players)
        player._has_lost = True
        tell("said", "{} is out.", player)
    if _is_decided():
        _close("Elimination")


@trusted
def _is_decided() -> bool:
    players = the_game().players
    if _are_one_side():
        return all(one._has_lost for one in players)
    return not any(not one._has_lost and any(True for _ in one.rivals) for one in players)


def _are_one_side() -> bool:
    players = the_game().players
    return all(one._team == players[0]._team for one in players)


def stall() -> NoReturn:
    """Stop without a result, as at a cap on turns."""
    _finish()
    halt(STALLED)


def lose_unless_won() -> None:
    """For a game with a goal: players with no rival who have not reached it have lost."""
    players = the_game().players
    if _are_one_side() and not any(one._placing == _WON for one in players):
        for player in players:
            player._has_lost = True


def _close(how: str) -> NoReturn:
    record("ending", how, None, 0)
    if how != _PLAYED_OUT:
        tell("said", "The game ends: {}.", how)
    _finish()
    halt(NOBODY)


@trusted
def _finish() -> None:
    the_game().turns += progress().is_in_turn
    progress().is_in_turn = False
    hook("finish")()
