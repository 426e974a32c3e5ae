"""The words that Ezra and Nehemiah's rules, data files and reports share."""

import simkit.flow as f


class Good(f.Words):
    CINDERS, WOOD, STONE, GOLD, SILVER, FOOD = range(6)


BASICS = (Good.CINDERS, Good.WOOD, Good.STONE)
RESOURCES = (*BASICS, Good.GOLD)


class Colour(f.Words):
    RED, GREY, BLUE = range(3)


class Blessing(f.Words):
    ORANGE, RED, PURPLE = range(3)


class Gain(f.Words):
    """Every effect that a reward can have."""

    CINDERS, WOOD, STONE, GOLD, SILVER, FOOD, VP, LOSE_VP = range(8)
    RED_BANNER, GREY_BANNER, BLUE_BANNER, ANY_BANNER, WORKER = range(8, 13)
    ORANGE_BLESSING, RED_BLESSING, PURPLE_BLESSING, ALTAR, TENT, LOSE_FOOD = range(13, 19)
    BASIC, WILD_BLESSING, RETRIEVE, FREE_FLIP, AUXILIARY = range(19, 24)


Reward = f.Amounts[Gain]


class Due(f.Words):
    """What a player can be owed: a gain that may lead to more, or the sequel of a move."""

    ORANGE_BLESSING, RED_BLESSING, PURPLE_BLESSING, ALTAR, TENT, LOSE_FOOD = range(6)
    BASIC, WILD_BLESSING, RETRIEVE, FREE_FLIP, AUXILIARY = range(6, 11)
    DRAW, RETURN_WALLS, NEIGHBOUR, CONNECTIONS, AFTER_TRADE, REPEAT_TRADER = range(11, 17)


GOOD_OF = {Gain[good.name]: good for good in Good}
BANNER_OF = {Gain[f"{colour.name}_BANNER"]: colour for colour in Colour}
DUE_OF = {gain: Due[gain.name] for gain in Gain if gain.name in Due.__members__}
BLESSING_OF = {Due[f"{colour.name}_BLESSING"]: colour for colour in Blessing}
DUE_OF_BLESSING = {colour: due for due, colour in BLESSING_OF.items()}


class Job(f.Words):
    RESERVE, FREE, LEVITE, GATEKEEPER, SCRIBE, TRADER, ELDER, FARMER, LABOURER = range(9)


JOBS_FOR_A_ROUND = (Job.TRADER, Job.ELDER, Job.FARMER, Job.LABOURER)
JOBS_THAT_EAT = (Job.GATEKEEPER, Job.SCRIBE, *JOBS_FOR_A_ROUND)


class TileType(f.Words):
    GUARDS, FARMERS, LABOURERS, TRADERS, ELDERS = range(5)


class Back(f.Words):
    STONE, WOOD, GOLD = range(3)


ROW_BACKS = (Back.STONE, Back.WOOD, Back.WOOD, Back.GOLD)
ROW_WIDTHS = (3, 4, 5, 6)
"""Of the rows of scrolls, from the bottom."""


class Trigger(f.Words):
    """When a scroll gives its reward."""

    NEVER, PREP, SCRIBE, GATEKEEPER, ELDER, FLIP, GOLDEN_SPACE, END = range(8)


class Power(f.Words):
    """A rule that a scroll bends, by the scroll's `amount`."""

    NONE, SILVER_RATE, HAND_SCORES, TENT_FURTHER, LEVITE_DISCOUNT, ANY_TRADE = range(6)
    OFFER_DISCOUNT, AFTER_TRADE, STONE_DISCOUNT, NEIGHBOUR_WALL, REPEAT_TRADER = range(6, 11)
    LARGER_HAND = 11


class Tally(f.Words):
    """What a tucked character or a scroll counts."""

    ONCE, WALLS, LEVITES, ORANGE_BLESSINGS, RED_BLESSINGS, PURPLE_BLESSINGS = range(6)
    GOLDEN_SPACES, DEVELOPED_TILES, SCRIBES, GATEKEEPERS, TWO_HIGHEST_SCRIBES = range(6, 11)
    BLESSING_SETS, BOARD_WORKERS, BUILDINGS, FULL_TEMPLE_ROWS = range(11, 15)
    LOWER_SCRIBES, TOP_SCRIBES = range(15, 17)


class Column(f.Words):
    """Of the altar card, by where a marker stands among the two prophets."""

    BEHIND, BETWEEN, BEYOND = range(3)


class OnProphet(f.Words):
    """How a marker on a prophet's own space is judged (EZ-R1)."""

    BETWEEN, PASSED, NOT_PASSED = range(3)


class Origin(f.Words):
    """Where a gain came from."""

    ALTAR_BONUSES, JUDGMENTS, ALTAR_LEAD, START, TEMPLE, SECTORS, LEVITES, TENT = range(8)
    BLESSING_SETS, WALL_BENEFITS, WALLS, GATES, CONNECTIONS, SCRIBES, SCROLLS = range(8, 15)
    GOLD_SCROLLS, TILES, TRADES, HUNGER, SILVER = range(15, 20)


class Luck(f.Words):
    """The streams of chance. Each seat's two decks have one too, numbered after these."""

    ALTAR_SIDE, RUBBLE, SCROLLS, CORNERS, GUARDS, FARMERS, LABOURERS, TRADERS, ELDERS = range(9)
