"""What a player of Pig looks at, and the classic way to play it."""

import math

import simkit.flow as f
from simkit.kernel import Int16, Record, rule

from ..rules import Hold, Pig, Player, Roll, roll_the_die

_LARGEST = 30_000
_CERTAIN = 500
# A turn gains about 8 points, so having the die is worth 4, and luck grows with the way to go.
_TEMPO = 4
_VARIANCE_A_POINT = 16


class Detail(Record):
    race: Int16
    """A rough chance of winning, in thousandths above even, looking one roll ahead."""


class Features(Record):
    score: Int16
    """Points held so far."""
    rival: Int16
    """The rival's."""
    to_move: Int16
    """1 in this seat's turn."""
    at_stake: Int16
    """The turn total, while it still rides on the die."""
    rival_at_stake: Int16
    """The rival's turn total."""
    rolling: Int16
    """1 when this seat is about to roll."""
    rival_rolling: Int16
    """1 when the rival is."""
    to_go: Int16
    """Points short of the goal, counting those at stake."""
    rival_to_go: Int16
    """The same for the rival."""
    detail: Detail


def hold_at(game: Pig, player: Player, at: int) -> Roll | Hold:
    return Hold() if player.turn_total >= min(at, game.goal - player.score) else Roll()


@f.trusted
def features(game: Pig, player: Player, seen: Features) -> None:
    rival, is_rolling = game.players[1 - player.seat], f.is_under_way(roll_the_die)
    seen.score, seen.rival = min(player.score, _LARGEST), min(rival.score, _LARGEST)
    seen.at_stake = min(player.turn_total, _LARGEST)
    seen.rival_at_stake = min(rival.turn_total, _LARGEST)
    seen.to_move = to_move = player.seat == game.turns & 1
    seen.rolling, seen.rival_rolling = is_rolling and to_move, is_rolling and not to_move
    seen.to_go = max(game.goal - seen.score - seen.at_stake, 0)
    seen.rival_to_go = max(game.goal - seen.rival - seen.rival_at_stake, 0)


@f.trusted
def detail(game: Pig, player: Player, seen: Detail) -> None:
    mover, rival = game.players[game.turns & 1], game.players[1 - (game.turns & 1)]
    to_go, is_rolling = (
        (game.goal - mover.score, game.goal - rival.score),
        f.is_under_way(roll_the_die),
    )
    race = _race(*to_go, mover.turn_total, game.die_sides, is_rolling)
    seen.race = race if player is mover else -race


@rule
def _race(own: int, rival: int, turn_total: int, sides: int, is_rolling: bool) -> int:
    if turn_total == 0:
        roll = -_after_turn(rival, own)
    else:
        roll = _after_turn(own, rival)
        for pips in range(2, sides + 1):
            roll += _after_turn(own - turn_total - pips, rival)
        roll /= sides
    return int(_CERTAIN * (roll if is_rolling else max(roll, _after_turn(own - turn_total, rival))))


@rule
def _after_turn(own_to_go: int, rival_to_go: int) -> float:
    """From -1 for a sure loss to 1 for a sure win, with the rival to roll."""
    if own_to_go <= 0 or rival_to_go <= 0:
        return 1.0 if own_to_go <= 0 else -1.0
    lead = rival_to_go - own_to_go - _TEMPO
    return lead / math.sqrt(lead * lead + _VARIANCE_A_POINT * (own_to_go + rival_to_go))
