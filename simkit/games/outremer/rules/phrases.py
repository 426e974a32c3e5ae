"""Pieces of the wording of cards and moves, in plain Python."""

from collections.abc import Iterable, Mapping

from .vocabulary import Deck, Deed, Gain, Good, Tally

DECKS = {
    **{Deck.FREE_BUILDINGS: "level-0 building", Deck.BUILDINGS: "level 1-2 building"},
    **{Deck.GREAT_BUILDINGS: "level-4 building", Deck.TACTICS: "level 1-2 tactic"},
    **{Deck.GREAT_TACTICS: "level-4 tactic", Deck.GOVERNORS: "governor"},
}
DEEDS = {
    **{one: f"completes a {one.word} order" for one in Deed},
    **{Deed.UPGRADE: "upgrades a city", Deed.CONSTRUCT: "constructs a building"},
    **{Deed.GAIN_BISHOP: "trains a bishop", Deed.BUY_TACTIC: "buys a tactic"},
    **{Deed.WIN_BATTLE: "wins a battle", Deed.ATTACK: "attacks"},
    **{Deed.DEFEND: "is attacked", Deed.RAIDED: "is raided"},
}


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"


def spaced(word: str) -> str:
    return word.replace("_", " ")


def by_word(reward: Iterable[tuple[Gain, int]]) -> dict[str, int]:
    return {gain.word: amount for gain, amount in reward}


def effects(reward: Iterable[tuple[Gain, int]]) -> str:
    return ", ".join(f"{spaced(gain.word)} {amount}" for gain, amount in reward) or "nothing"


def goods(amounts: Mapping[Good, int]) -> str:
    return ", ".join(f"{amounts[good]} {good.word}" for good in Good if amounts[good]) or "nothing"


def rate(influence: int, per: int, counts: Tally) -> str:
    return f"{influence} for {per} {spaced(counts.word)}"
