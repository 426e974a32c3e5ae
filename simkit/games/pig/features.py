"""What a player of Pig looks at."""

from simkit.kernel import Int16, Record, rule

from .state import Rules, State

_LARGEST = 30_000


class Features(Record):
    score: Int16
    best_rival: Int16
    at_stake: Int16
    """The turn total, while it still rides on the die."""
    rolling: Int16
    to_go: Int16
    """Points short of the goal, counting those at stake."""


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    seen.score = min(state.scores[seat], _LARGEST)
    for rival in range(rules.players):
        if rival != seat:
            seen.best_rival = max(seen.best_rival, min(state.scores[rival], _LARGEST))
    if seat == state.seat:
        seen.at_stake, seen.rolling = min(state.turn_total, _LARGEST), state.rolling
    seen.to_go = max(rules.goal - seen.score - seen.at_stake, 0)
