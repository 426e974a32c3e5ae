"""Pig in words."""

from simkit.kernel import Data, Wording

from .rules import LOSING_ROLL
from .state import Act, Rules, State


def action(state: State, rules: Rules, data: Data, action: int) -> str:
    return "roll" if action == Act.ROLL else f"hold {state.turn_total}"


def outcome(before: State, after: State, rules: Rules, data: Data) -> str:
    if not before.rolling:
        return "" if after.rolling else f"The score is now {after.scores[before.seat]}."
    if after.last_roll == LOSING_ROLL:
        return f"The die shows 1: the turn total of {before.turn_total} is lost."
    return f"The die shows {after.last_roll}: the turn total is {after.turn_total}."


def state(state: State, rules: Rules, data: Data) -> str:
    scores = ", ".join(map(str, state.scores[: rules.players]))
    return f"Playing to {rules.goal}. Scores: {scores}. Turn total: {state.turn_total}."


WORDING = Wording(action, state, outcome)
