"""A card's effects, summed up for the features. They guide the bots and decide no rule."""

import simkit.flow as f

from ..rules.vocabulary import Gain


class Yield(f.Words):
    RESOURCES, POINTS, CALM, REPAIRS, ATTACKS, LOSSES, WORTH = range(7)


_EFFECTS = {
    Gain.PAY: (Yield.RESOURCES, -1, -2),
    Gain.VP: (Yield.POINTS, 1, 10),
    Gain.LESS_UNREST: (Yield.CALM, 1, 2),
    Gain.MORE_UNREST: (Yield.CALM, -1, -2),
    Gain.REPAIR: (Yield.REPAIRS, 1, 4),
    Gain.RIVALS_RETURN: (Yield.ATTACKS, 1, 1),
    Gain.RIVALS_DAMAGE: (Yield.ATTACKS, 5, 5),
    Gain.DAMAGE: (Yield.LOSSES, 1, -5),
    Gain.RETIRE: (Yield.LOSSES, 2, -8),
    Gain.COPY: (Yield.POINTS, 0, 8),
}
"""For one of each: what it adds to, how much, and its worth in tenths of a VP."""
_A_RESOURCE = Yield.RESOURCES, 1, 2


def yields(effects: f.Amounts[Gain]) -> dict[Yield, int]:
    sums: dict[Yield, int] = {}
    for gain, amount in effects:
        part, size, worth = _EFFECTS.get(gain, _A_RESOURCE)
        sums[part] = sums.get(part, 0) + size * amount
        sums[Yield.WORTH] = sums.get(Yield.WORTH, 0) + worth * amount
    return sums
