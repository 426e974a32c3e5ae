"""What things are roughly worth, in tenths of a VP. Only the features read these."""

from ..rules.vocabulary import Gain, Reward

VP = 10
CINDERS, MATERIAL, GOLD, SILVER, FOOD, BANNER = 4, 7, 11, 3, 5, 4
BLESSING, WORKER, ELDER, ALTAR_STEP = 14, 16, 12, 15
WALL, GATE, SCRIBE, LEVITE = 42, 5, 16, 25
"""What each brings beside its printed points and rewards."""
GOLD_SCROLL, ABILITY = 20, 1
"""An ability's worth is for each turn left."""

_WORTH = {
    Gain.CINDERS: CINDERS,
    Gain.GOLD: GOLD,
    Gain.SILVER: SILVER,
    Gain.FOOD: FOOD,
    Gain.LOSE_FOOD: -FOOD,
    Gain.VP: VP,
    Gain.LOSE_VP: -VP,
    Gain.WORKER: WORKER,
    Gain.ALTAR: ALTAR_STEP,
    Gain.TENT: BLESSING,
    Gain.RETRIEVE: VP,
    Gain.FREE_FLIP: 3 * VP,
    **dict.fromkeys((Gain.WOOD, Gain.STONE, Gain.BASIC), MATERIAL),
    **dict.fromkeys((Gain.ORANGE_BLESSING, Gain.RED_BLESSING, Gain.PURPLE_BLESSING), BLESSING),
    Gain.WILD_BLESSING: BLESSING + 2,
}


def worth_of(reward: Reward) -> int:
    return sum(_WORTH.get(kind, BANNER) * amount for kind, amount in reward)
