"""Rewards, costs and abilities in the rulebook's words. This is plain Python."""

from collections.abc import Iterable

import simkit.flow as f

from .vocabulary import GOOD_OF, Gain, Power, Reward, Tally, Trigger

POWERS = {
    Power.SILVER_RATE: "At the end, each {} silver scores 1 VP.",
    Power.HAND_SCORES: "At the end, the character left in hand scores as if tucked (x{}).",
    Power.TENT_FURTHER: "A tent that moves 2 or more spaces in a turn or prep goes {} further.",
    Power.LEVITE_DISCOUNT: "Levites cost {} food less.",
    Power.ANY_TRADE: "Any card on top of your piles may be traded with.",
    Power.OFFER_DISCOUNT: "A card's dearer offer costs {} silver less.",
    Power.AFTER_TRADE: "A trade is followed by {} silver or a paid flip.",
    Power.STONE_DISCOUNT: "Walls and gates need {} stone less.",
    Power.NEIGHBOUR_WALL: "A new wall also yields the benefit of one neighbouring wall.",
    Power.REPEAT_TRADER: "{} silver repeats the Trader just placed.",
    Power.LARGER_HAND: "Piles have no height limit, and the hand holds {} more.",
}
TRIGGERS = {
    Trigger.PREP: "In each prep",
    Trigger.SCRIBE: "For each later Scribe",
    Trigger.GATEKEEPER: "For each later Gatekeeper",
    Trigger.ELDER: "For each Elder used",
    Trigger.FLIP: "After each flip",
    Trigger.GOLDEN_SPACE: "For each golden altar space entered",
    Trigger.END: "At the end",
}
_COUNTED = {
    Tally.LEVITES: "your Levites",
    Tally.SCRIBES: "your Scribes",
    Tally.GATEKEEPERS: "your Gatekeepers",
    Tally.GOLDEN_SPACES: "the golden altar spaces that you have reached",
    Tally.TWO_HIGHEST_SCRIBES: "the VP that your two highest Scribes' rows show",
    Tally.BOARD_WORKERS: "your Levites, Gatekeepers and Scribes",
    Tally.BUILDINGS: "the walls and gates that you built",
    Tally.FULL_TEMPLE_ROWS: "the full temple rows",
    Tally.LOWER_SCRIBES: "your Scribes in rows 1 to 3",
    Tally.TOP_SCRIBES: "your Scribes in row 4",
}
_GAINS = {
    Gain.VP: "{} VP",
    Gain.LOSE_VP: "-{} VP",
    Gain.LOSE_FOOD: "-{} food",
    Gain.ALTAR: "altar {}",
    Gain.TENT: "tent {}",
    Gain.ANY_BANNER: "{} banner{s} of any colour",
    Gain.RETRIEVE: "{} Trader{s} or Elder{s} back",
    Gain.AUXILIARY: "{} auxiliary action{s}",
    **{gain: f"{{}} {good.word}" for gain, good in GOOD_OF.items()},
}


def for_each(counted: Tally, per: int = 1) -> str:
    things = _COUNTED.get(counted, f"your {counted.word.replace('_', ' ')}")
    return f" for each{f' {per}' * (per > 1)} of {things}" * (counted != Tally.ONCE)


def gains(reward: Reward) -> str:
    return " and ".join(_gain(kind, amount) for kind, amount in reward) or "nothing"


def _gain(kind: Gain, amount: int) -> str:
    words = _GAINS.get(kind, "{} " + kind.word.replace("_", " ") + "{s}")
    return words.format(amount, s="s" * (amount > 1))


def so_many_banners(count: int) -> str:
    return f"{count} banner{'s' * (count != 1)}"


def counts(pairs: Iterable[tuple[f.Words, int]], otherwise: str = "none") -> str:
    return ", ".join(f"{count} {word.word}" for word, count in pairs if count) or otherwise


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things)) or "none"
