"""The words that Ezra and Nehemiah's rules, data files and reports share."""

from enum import auto

from simkit.kernel import Words


class Good(Words):
    """The three basic resources, the fourth resource, then the two goods that need no storage."""

    CINDERS = auto()
    WOOD = auto()
    STONE = auto()
    GOLD = auto()
    SILVER = auto()
    FOOD = auto()


BASICS = Good.STONE + 1
RESOURCES = Good.GOLD + 1
GOODS = len(Good)


class Colour(Words):
    RED = auto()
    GREY = auto()
    BLUE = auto()


COLOURS = len(Colour)
ANY_COLOUR = COLOURS


class Blessing(Words):
    ORANGE = auto()
    RED = auto()
    PURPLE = auto()


BLESSINGS = len(Blessing)


class Gain(Words):
    """Every effect that a reward can have. Goods, banners and blessings keep their own order.

    Those up to `WORKER` happen at once. The rest wait in the queue, and from `LOSE_FOOD` may
    need a choice.
    """

    CINDERS = auto()
    WOOD = auto()
    STONE = auto()
    GOLD = auto()
    SILVER = auto()
    FOOD = auto()
    VP = auto()
    LOSE_VP = auto()
    RED_BANNER = auto()
    GREY_BANNER = auto()
    BLUE_BANNER = auto()
    ANY_BANNER = auto()
    WORKER = auto()
    ORANGE_BLESSING = auto()
    RED_BLESSING = auto()
    PURPLE_BLESSING = auto()
    ALTAR = auto()
    TENT = auto()
    LOSE_FOOD = auto()
    BASIC = auto()
    WILD_BLESSING = auto()
    RETRIEVE = auto()
    FREE_FLIP = auto()
    AUXILIARY = auto()


class Step(Words):
    """What else waits in the queue: choices, chance from `DRAW`, then what runs by itself."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return len(Gain) + count

    CORNER = auto()
    LAY_WALL = auto()
    RETURN_WALLS = auto()
    NEIGHBOUR = auto()
    SELL_MORE = auto()
    AFTER_TRADE = auto()
    REPEAT_TRADER = auto()
    STORE = auto()
    TUCK = auto()
    DRAW = auto()
    DRAW_WALLS = auto()
    SECTOR = auto()
    CONNECT = auto()
    FIRST_TURN = auto()
    NEXT_TURN = auto()
    SCORE_TUCKS = auto()
    NEXT_ROUND = auto()


class Phase(Words):
    """In `TURN` and `PREP` one seat chooses whenever the queue is empty."""

    SET_UP = auto()
    TURN = auto()
    AFTER_TURN = auto()
    PREP = auto()
    SABBATH = auto()
    OVER = auto()


class Act(Words):
    """Grouped by the module that applies them, which `flow.apply` relies on."""

    PLAY = auto()
    RED = auto()
    GREY = auto()
    BLUE = auto()
    END_TURN = auto()

    LEVITE = auto()
    TEMPLE = auto()
    ALTAR = auto()

    SITE = auto()
    CLEAR = auto()
    WALL = auto()
    GATE = auto()
    CORNER = auto()
    WALL_CARD = auto()
    """The card to lay, the card to leave on top, or the neighbour whose benefit to take."""

    SCRIBE = auto()
    TENT = auto()

    TRADE = auto()
    SELL = auto()
    FLIP = auto()
    TRADER = auto()
    ELDER = auto()
    DECLINE = auto()

    FARMER = auto()
    LABOURER = auto()
    JUDGMENT = auto()
    PREP_BONUS = auto()
    TUCK = auto()

    BASIC = auto()
    BLESSING = auto()
    RETRIEVE = auto()
    PAY_FOOD = auto()
    DISCARD = auto()


class Job(Words):
    """Where a worker is. Those from `GATEKEEPER` eat, and those from `TRADER` return each round."""

    RESERVE = auto()
    FREE = auto()
    LEVITE = auto()
    GATEKEEPER = auto()
    SCRIBE = auto()
    TRADER = auto()
    ELDER = auto()
    FARMER = auto()
    LABOURER = auto()


JOBS = len(Job)


class TileType(Words):
    GUARDS = auto()
    FARMERS = auto()
    LABOURERS = auto()
    TRADERS = auto()
    ELDERS = auto()


TILE_TYPES = len(TileType)


class Back(Words):
    STONE = auto()
    WOOD = auto()
    GOLD = auto()


class Trigger(Words):
    """When a scroll gives its reward."""

    NEVER = auto()
    PREP = auto()
    SCRIBE = auto()
    GATEKEEPER = auto()
    ELDER = auto()
    FLIP = auto()
    GOLDEN_SPACE = auto()
    END = auto()


class Power(Words):
    """A rule that a scroll bends, by the scroll's `amount`."""

    NONE = auto()
    SILVER_RATE = auto()
    HAND_SCORES = auto()
    TENT_FURTHER = auto()
    LEVITE_DISCOUNT = auto()
    ANY_TRADE = auto()
    OFFER_DISCOUNT = auto()
    AFTER_TRADE = auto()
    STONE_DISCOUNT = auto()
    NEIGHBOUR_WALL = auto()
    REPEAT_TRADER = auto()
    LARGER_HAND = auto()


class Tally(Words):
    """What a tucked character or a scroll counts."""

    ONCE = auto()
    WALLS = auto()
    LEVITES = auto()
    ORANGE_BLESSINGS = auto()
    RED_BLESSINGS = auto()
    PURPLE_BLESSINGS = auto()
    GOLDEN_SPACES = auto()
    DEVELOPED_TILES = auto()
    SCRIBES = auto()
    GATEKEEPERS = auto()
    TWO_HIGHEST_SCRIBES = auto()
    BLESSING_SETS = auto()
    BOARD_WORKERS = auto()
    BUILDINGS = auto()
    FULL_TEMPLE_ROWS = auto()
    LOWER_SCRIBES = auto()
    TOP_SCRIBES = auto()


class Column(Words):
    """Of the altar card, by where a marker stands among the two prophets."""

    BEHIND = auto()
    BETWEEN = auto()
    BEYOND = auto()


class OnProphet(Words):
    """How a marker on a prophet's own space is judged (EZ-R1)."""

    BETWEEN = auto()
    PASSED = auto()
    NOT_PASSED = auto()


class Origin(Words):
    """Where a gain came from. The altar's three come first."""

    ALTAR_BONUSES = auto()
    JUDGMENTS = auto()
    ALTAR_LEAD = auto()
    START = auto()
    TEMPLE = auto()
    SECTORS = auto()
    LEVITES = auto()
    TENT = auto()
    BLESSING_SETS = auto()
    WALL_BENEFITS = auto()
    WALLS = auto()
    GATES = auto()
    CONNECTIONS = auto()
    SCRIBES = auto()
    SCROLLS = auto()
    GOLD_SCROLLS = auto()
    TILES = auto()
    TRADES = auto()
    HUNGER = auto()
    SILVER = auto()


class Group(Words):
    SCROLLS = auto()
    CHARACTERS = auto()
    TILES = auto()
