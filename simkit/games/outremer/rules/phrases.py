"""Pieces of the wording of cards and moves, in plain Python."""

from collections.abc import Iterable, Mapping

from .vocabulary import Boost, Deck, Deed, Gain, Good, Order, Tally

DECKS = {
    **{Deck.FREE_BUILDINGS: "level-0 building", Deck.BUILDINGS: "level 1-2 building"},
    **{Deck.GREAT_BUILDINGS: "level-4 building", Deck.TACTICS: "level 1-2 tactic"},
    **{Deck.GREAT_TACTICS: "level-4 tactic", Deck.GOVERNORS: "governor", Deck.SPIES: "spy"},
    **{Deck.RESCRIPTS: "level-1 rescript", Deck.GREAT_RESCRIPTS: "level-2 rescript"},
    **{Deck.BULLS: "papal bull", Deck.STARTING_TACTICS: "starting tactic"},
}
DEEDS = {
    **{Deed[order.name]: f"completes a {order.word} order" for order in Order},
    **{Deed.UPGRADE: "upgrades a city", Deed.CONSTRUCT: "constructs a building"},
    **{Deed.GAIN_BISHOP: "trains a bishop", Deed.BUY_TACTIC: "buys a tactic"},
    **{Deed.WIN_BATTLE: "wins a battle", Deed.ATTACK: "attacks"},
    **{Deed.DEFEND: "is attacked", Deed.RAIDED: "is raided"},
}
BOOSTS = {
    **{Boost.STEPS: "free steps in a pray order", Boost.RECRUITS: "free recruits in a muster"},
    **{Boost.MOVEMENT: "free units in a march", Boost.BUILD_DISCOUNT: "discount in a build order"},
    **{Boost.MUSTER_DISCOUNT: "discount in a muster", Boost.WALLS: "walls of players' cities"},
    **{Boost.ATTACK: "strength of an attacker", Boost.TAXES: "coins at income"},
}
_GAINS = {
    **{Gain[order.name]: f"{{}} basic {order.word} order{{s}}" for order in Order},
    **{Gain.COINS: "{} coin{s}", Gain.COINS_PER_HOLY_LAND: "{} coin{s} for each holy land"},
    **{Gain.INFLUENCE: "{} influence", Gain.STRENGTH: "{} strength"},
    Gain.INFLUENCE_PER_HOLY_LAND: "{} influence for each holy land",
    Gain.STRENGTH_PER_HOLY_LAND: "{} strength for each holy land",
    **{Gain.STEPS: "{} sainthood step{s}", Gain.BISHOP_ACTION: "{} bishop action{s}"},
    **{Gain.TRAIN_BISHOP: "train {} bishop{s}", Gain.MOVE_BISHOP: "{} bishop move{s}"},
    **{Gain.RESTORE: "restore {} good{s}", Gain.UPGRADE: "{} free upgrade{s}"},
    **{Gain.RECRUIT: "{} recruit{s}", Gain.REINFORCE: "recruit {} into the battle"},
    **{Gain.DESTROY: "destroy {}", Gain.ROUT: "rout {}", Gain.MOVE_IN: "move in {}"},
    **{Gain.RESCRIPT: "draw {} level-1 rescript{s}", Gain.SPY: "draw {} sp{y}"},
    Gain.DISCARD_SPY: "remove {} of the rivals' active spies",
    Gain.DISCARD_TACTIC: "the opponent discards {} played tactic{s}",
    **{Gain.LOSE_COINS: "lose {} coin{s}", Gain.LOSE_BISHOP: "lose {} bishop{s}"},
    **{Gain.LOSE_UNITS: "lose {} unit{s}", Gain.LOSE_LEVEL: "the city drops {} level{s}"},
}
_TALLIES = {
    **{Tally.WOOD: "wood", Tally.CANDLE: "candle{s}", Tally.STEEL: "steel"},
    **{Tally.HORSE: "horse{s}", Tally.KINDS_OF_GOODS: "kind{s} of goods", Tally.COINS: "coin{s}"},
    **{Tally.CITIES: "cit{y}", Tally.CENTRAL_CITIES: "central cit{y}"},
    **{Tally.CITY_LEVELS: "city level{s}", Tally.UNITS: "unit{s} on the map"},
    **{Tally.BISHOPS: "bishop{s} on the map", Tally.HOLY_LANDS: "holy land{s}"},
    **{Tally.BUILDINGS: "building{s}", Tally.BOUGHT_TACTICS: "bought tactic{s}"},
    **{Tally.RESCRIPTS: "rescript{s} in hand", Tally.ACTIVE_SPIES: "active sp{y}"},
    Tally.SAINTHOOD: "space{s} along the sainthood track",
}


def counted(count: int, words: str) -> str:
    """The words have `{}` for the count, and `{s}` or `{y}` for an ending that follows it."""
    return words.format(count, s="s" * (count != 1), y="y" if count == 1 else "ies")


def effects(reward: Iterable[tuple[Gain, int]]) -> str:
    return ", ".join(counted(amount, _GAINS[gain]) for gain, amount in reward) or "nothing"


def goods(amounts: Mapping[Good, int]) -> str:
    held = ((amount, _TALLIES[Tally[good.name]]) for good, amount in amounts.items() if amount > 0)
    return ", ".join(counted(amount, "{} " + words) for amount, words in held) or "nothing"


def rate(influence: int, per: int, counts: Tally) -> str:
    each = "each " if per == 1 else "every {} "
    return f"{influence} influence for {counted(per, each + _TALLIES[counts])}"
