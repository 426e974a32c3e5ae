"""Rough worths of rewards, in tenths of a VP, and other guesses that follow from the data."""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..rules.vocabulary import Gain

TENTHS = 10
GOOD_BITS = 8
LONGEST_WAIT, MOST_EFFORT = 6, 80
Chances = Annotated[list[k.Int8], MOST_EFFORT + 1]
EFFORTS = (13, 12, 12, 12, 14, 18, 24, 25, 13, 13, 13, 13, 12, 12, 10, 12, 6, 9)
"""Tenths of a turn that one more of each `Tally` takes."""
PACES = (17, 17, 16, 16, 18, 16, 16, 30)
"""How much each scoring tile's count grows in a turn, in hundredths, for one who wants it to."""
_WORTHS = (14, 14, 14, 14, 14, 10, 24, 10, 12, 10, 18, 60, 14, 12, 55, 70, 45, 55)
"""Of one of each `Gain`."""


def worth_of(reward: f.Amounts[Gain]) -> int:
    return sum(_WORTHS[gain] * amount for gain, amount in reward)


def chance_of(turns: int, effort: int) -> int:
    """The percentage of requirements that get met, with an effort in tenths of a turn."""
    if not (turns and effort):
        return 0 if effort else 100
    return max(90 - 9 * effort // (2 * turns), 0) * (100 - effort) // 100
