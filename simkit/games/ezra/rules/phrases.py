"""Rewards, costs and abilities in the rulebook's words. This is plain Python."""

from collections.abc import Iterable

import simkit.flow as f

from .vocabulary import GOOD_OF, Gain, Power, Reward, Trigger

POWERS = {
    Power.SILVER_RATE: "At the end, each {} silver scores 1 VP.",
    Power.HAND_SCORES: "At the end, the character left in hand scores {} times as much as tucked.",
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


def spaced(word: f.Words) -> str:
    return word.word.replace("_", " ")


def gains(reward: Reward) -> str:
    return " and ".join(_gain(kind, amount) for kind, amount in reward) or "nothing"


def _gain(kind: Gain, amount: int) -> str:
    word = spaced(kind).replace("vp", "VP")
    if kind in (Gain.ALTAR, Gain.TENT):
        return f"{word} {amount}"
    if kind in (Gain.LOSE_VP, Gain.LOSE_FOOD):
        return f"-{amount} {word.removeprefix('lose ')}"
    return f"{amount} {word}{'s' * (amount > 1 and kind not in (*GOOD_OF, Gain.VP))}"


def counts(pairs: Iterable[tuple[f.Words, int]], otherwise: str = "none") -> str:
    return ", ".join(f"{count} {word.word}" for word, count in pairs if count) or otherwise


def listed(things: Iterable[object]) -> str:
    return ", ".join(map(str, things)) or "none"
