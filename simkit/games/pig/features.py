"""What a player of Pig looks at."""

import math

from simkit.kernel import Int16, Record, rule

from .state import Rules, State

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
    rival: Int16
    to_move: Int16
    at_stake: Int16
    """The turn total, while it still rides on the die."""
    rival_at_stake: Int16
    rolling: Int16
    rival_rolling: Int16
    to_go: Int16
    """Points short of the goal, counting those at stake."""
    rival_to_go: Int16
    detail: Detail


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    seen.score, seen.rival = (
        min(state.scores[seat], _LARGEST),
        min(state.scores[1 - seat], _LARGEST),
    )
    seen.to_move = seat == state.seat
    if seen.to_move:
        seen.at_stake, seen.rolling = min(state.turn_total, _LARGEST), state.rolling
    else:
        seen.rival_at_stake, seen.rival_rolling = min(state.turn_total, _LARGEST), state.rolling
    seen.to_go = max(rules.goal - seen.score - seen.at_stake, 0)
    seen.rival_to_go = max(rules.goal - seen.rival - seen.rival_at_stake, 0)


@rule
def detail(state: State, rules: Rules, seat: int, seen: Detail) -> None:
    own, rival = rules.goal - state.scores[state.seat], rules.goal - state.scores[1 - state.seat]
    hold, roll = _after_turn(own - state.turn_total, rival), _after_turn(own, rival)
    for pips in range(2, rules.die_sides + 1):
        roll += _after_turn(own - state.turn_total - pips, rival)
    roll /= rules.die_sides
    if state.turn_total == 0:
        roll = -_after_turn(rival, own)
    chance = roll if state.rolling else max(roll, hold)
    seen.race = int(_CERTAIN * (chance if seat == state.seat else -chance))


@rule
def _after_turn(own_to_go: int, rival_to_go: int) -> float:
    """From -1 for a sure loss to 1 for a sure win, with the rival to roll."""
    if own_to_go <= 0 or rival_to_go <= 0:
        return 1.0 if own_to_go <= 0 else -1.0
    lead = rival_to_go - own_to_go - _TEMPO
    return lead / math.sqrt(lead * lead + _VARIANCE_A_POINT * (own_to_go + rival_to_go))
