"""Dice-off by counting every way that the dice can fall."""

from fractions import Fraction
from itertools import product

from tests.support import ROOT, edited_copy

DICE_OFF = ROOT / "tests" / "dice_off"
TEAMS = {2: [(1,), (2,)], 3: [(2, 3), (1,)], 4: [(1, 2), (3, 4)]}
HARD = "traits.difficulty=hard"
"""Only a 6 does not lose."""


def with_contest(folder, **fields):
    text = (DICE_OFF / "__init__.py").read_text(encoding="utf-8")
    (line,) = (one for one in text.splitlines() if one.startswith("CONTEST = "))
    return edited_copy(folder, DICE_OFF, "__init__.py", line, f"CONTEST = {fields!r}")


def chances(sides, target=0, bonus=()):
    """Each side's share of the games that are won, and the chance that nobody wins."""
    players = sum(map(len, sides))
    wins, nobody = [Fraction()] * len(sides), 0
    for dice in product(range(1, 7), repeat=players):
        scores = [die + extra for die, extra in zip(dice, [*bonus, 0, 0, 0, 0], strict=False)]
        own = [[scores[seat - 1] for seat in side] for side in sides]
        totals = {side: sum(one) for side, one in enumerate(own) if max(one) >= target}
        winners = [side for side, total in totals.items() if total == max(totals.values())]
        nobody += not winners
        for side in winners:
            wins[side] += Fraction(1, len(winners))
    return [float(one / sum(wins)) for one in wins], nobody / 6**players
