"""Exact answers, worked out without the engines."""

from collections import Counter
from functools import cache


@cache
def turn_outcomes(hold_at):
    """The chance of a 1, and of holding each total, for a turn that stops at `hold_at`."""
    reached = Counter({0: 1.0})
    for total in range(hold_at):
        for face in range(2, 7):
            reached[total + face] += reached[total] / 6
    held = {total: chance for total, chance in reached.items() if total >= hold_at}
    return 1 - sum(held.values()), held


@cache
def exact_pig(goal, thresholds):
    """Seat 1's chance of winning, and the mean number of turns.

    At given scores a 1 only passes the die, so each pair of scores is two linear equations.
    """

    def expectation(for_each_turn, if_won_by):
        @cache
        def values(scores):
            known, busts = [], []
            for seat, score in enumerate(scores):
                bust, held = turn_outcomes(min(thresholds[seat], goal - score))
                value = for_each_turn
                for total, chance in held.items():
                    after = (scores[0] + total * (1 - seat), scores[1] + total * seat)
                    won = score + total >= goal
                    value += chance * (if_won_by[seat] if won else values(after)[1 - seat])
                known.append(value)
                busts.append(bust)
            first = (known[0] + busts[0] * known[1]) / (1 - busts[0] * busts[1])
            return first, known[1] + busts[1] * first

        return values((0, 0))[0]

    return expectation(0, (1, 0)), expectation(1, (0, 0))


@cache
def pig_lengths(goal=100, hold_at=20, longest=160):
    """The chance of each number of turns. Neither player's turns depend on the other's score."""
    scores, still_short = Counter({0: 1.0}), [1.0]
    for _ in range(longest // 2 + 1):
        after = Counter()
        for score, chance in scores.items():
            bust, held = turn_outcomes(min(hold_at, goal - score))
            for total, odds in {0: bust, **held}.items():
                if score + total < goal:
                    after[score + total] += chance * odds
        scores = after
        still_short.append(sum(scores.values()))
    longer = [still_short[(turns + 1) // 2] * still_short[turns // 2] for turns in range(longest)]
    return {turns: max(longer[turns - 1] - longer[turns], 0) for turns in range(1, longest)}


def lucky_share(lead, sides=20):
    """In Lucky Roll, the win share of a player who is so far ahead of their one rival."""
    margins = [lead + own - other for own in range(sides) for other in range(sides)]
    return sum((margin > 0) + (margin == 0) / 2 for margin in margins) / sides**2


def best_pig(goal):
    """The first player's chance when both play perfectly, by plain sweeps over every position."""
    scores = range(goal)
    wins = {(own, rival, at): 0.5 for own in scores for rival in scores for at in range(goal - own)}
    change = 1
    while change > 1e-9:
        change = 0
        for (own, rival, at), before in reversed(wins.items()):
            rolled = sum(wins.get((own, rival, at + pips), 1) for pips in range(2, 7))
            roll = (1 - wins[rival, own, 0] + rolled) / 6
            wins[own, rival, at] = max(roll, 1 - wins[rival, own + at, 0])
            change = max(change, abs(wins[own, rival, at] - before))
    return wins[0, 0, 0]
