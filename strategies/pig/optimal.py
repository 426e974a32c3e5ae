"""Plays two-player Pig perfectly with a six-sided die, by value iteration.

An example of a bot that chooses for many games at once.
"""

from functools import cache

import numpy as np

ROLL, HOLD = 0, 1


@cache
def solve(goal):
    """The mover's chance of winning, and whether to hold, by own score, rival's and turn total."""
    wins, holds = np.zeros((goal, goal, goal + 6)), np.ones((goal, goal, goal), bool)
    for both in range(2 * goal - 2, -1, -1):  # Scores only rise, so work back from the end.
        own = np.arange(max(both - goal + 1, 0), min(both, goal - 1) + 1)
        rival, change = both - own, 1
        wins[own, rival] = np.arange(goal + 6) >= goal - own[:, None]
        while change > 1e-9:  # Turns that end on a 1 lead back to these same scores.
            before, bust = wins[own, rival, 0], 1 - wins[rival, own, 0]
            for total in range(goal - own[0] - 1, -1, -1):
                roll = (bust + wins[own, rival, total + 2 : total + 7].sum(axis=1)) / 6
                hold = 1 - wins[rival, np.minimum(own + total, goal - 1), 0] if total else 0
                done = own + total >= goal
                wins[own, rival, total] = np.where(done, 1, np.maximum(roll, hold))
                holds[own, rival, total] = done | (hold > roll)
            change = abs(wins[own, rival, 0] - before).max()
    return wins, holds


def choose_batch(decisions):
    seen = dict(zip(decisions.feature_names, decisions.features.T.astype(int), strict=True))
    actions, playing = np.full(len(decisions.features), HOLD), seen["to_go"] > 0
    if playing.any():
        own, rival, total, to_go = (
            seen[name][playing] for name in ("score", "rival", "at_stake", "to_go")
        )
        _, holds = solve(int(own[0] + total[0] + to_go[0]))
        actions[playing] = np.where(holds[own, rival, total], HOLD, ROLL)
    return actions
