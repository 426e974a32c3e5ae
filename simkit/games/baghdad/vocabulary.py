"""The words that Baghdad's rules, data files and reports share."""

from enum import auto

from simkit.kernel import Words


class Good(Words):
    """Only leather is a known name. The data says how many of these are in the game."""

    LEATHER = auto()
    PAPER = auto()
    SILK = auto()
    SPICE = auto()
    GLASS = auto()


GOODS = len(Good)


class Gain(Words):
    """Every effect that a reward can have. The goods keep their own order.

    A player holds a stock of those up to `FAVOUR`. Those from `GOOD` wait in the queue for a
    choice, as does favour that the track has no room for.
    """

    LEATHER = auto()
    PAPER = auto()
    SILK = auto()
    SPICE = auto()
    GLASS = auto()
    COINS = auto()
    WILDS = auto()
    STEPS = auto()
    FAVOUR = auto()
    VP = auto()
    GOOD = auto()
    SKILL_TILE = auto()
    BOAT_MOVES = auto()
    TRADE = auto()
    TILE = auto()
    CHEAP_TILE = auto()
    BUILDING = auto()
    CHEAP_BUILDING = auto()


STOCKS = Gain.FAVOUR + 1


class Step(Words):
    """A turn's steps in order, then what else can wait in the queue.

    From `REFILL` that is chance, and from `TILE_GIFT` a reward that needs no choice to begin.
    """

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return len(Gain) + count

    CHECK = auto()
    DISCARD = auto()
    PLAY = auto()
    VIZIER = auto()
    VISIT = auto()
    SHAME = auto()
    TUITION = auto()
    DRAW = auto()
    NEXT_TURN = auto()
    OVER = auto()

    BOATS = auto()
    """Step 3. It differs from a reward's boat moves in that students may add to it."""
    EXTRA_ACTION = auto()
    ORDER = auto()
    LIBRARY = auto()
    PALACE_SPACE = auto()
    REFILL = auto()
    REVEAL = auto()
    TILE_GIFT = auto()
    BOARD_REWARD = auto()


class Icon(Words):
    """The five skills, in the order of the lines that need them, and the boat."""

    ANVIL = auto()
    MEDICAL = auto()
    ABACUS = auto()
    QUILL = auto()
    BRICK = auto()
    BOAT = auto()


ICONS = len(Icon)


class Kind(Words):
    """Of city tile."""

    ARTIFACT = auto()
    PATIENT = auto()
    STUDENT = auto()
    BOOK = auto()


KINDS = len(Kind)


class Line(Words):
    """The spaces of a player board that need icons: for each kind of tile, and under the pieces."""

    ARTIFACTS = auto()
    PATIENTS = auto()
    STUDENTS = auto()
    BOOKS = auto()
    HOUSES = auto()
    ARCHITECTS = auto()


LINES = len(Line)


class Scored(Words):
    """The eight scoring tiles. The first six count what the lines hold or have placed."""

    ARTIFACT_TYPES = auto()
    PATIENTS = auto()
    STUDENTS = auto()
    BOOKS = auto()
    BUILDINGS = auto()
    ARCHITECTS = auto()
    PORT_BOATS = auto()
    NIGHT_CARDS = auto()


SCORING_TILES = len(Scored)


class Tally(Words):
    """What a card can ask for: the scoring tiles' counts, the icons, then holdings.

    Bonus actions can raise those from `RIVER_BOATS`.
    """

    ARTIFACT_TYPES = auto()
    PATIENTS = auto()
    STUDENTS = auto()
    BOOKS = auto()
    BUILDINGS = auto()
    ARCHITECTS = auto()
    PORT_BOATS = auto()
    NIGHT_CARDS = auto()
    ANVIL = auto()
    MEDICAL = auto()
    ABACUS = auto()
    QUILL = auto()
    BRICK = auto()
    BOAT = auto()
    FAVOUR = auto()
    RIVER_BOATS = auto()
    COINS = auto()
    GOODS = auto()


class Placing(Words):
    """Where a scoring tile may be dealt."""

    ANYWHERE = auto()
    RIVER = auto()
    PALACE = auto()
    PORT_1 = auto()
    PORT_2 = auto()
    PORT_3 = auto()
    PORT_4 = auto()
    COLUMN_1 = auto()
    COLUMN_2 = auto()
    COLUMN_3 = auto()
    COLUMN_4 = auto()


class Ground(Words):
    """What a location of the city is."""

    SLOT = auto()
    SITE = auto()
    PALACE = auto()


class Part(Words):
    """Of the palace. The first three go on spaces with rewards."""

    FOUNDATION = auto()
    WALL = auto()
    TOWER = auto()
    BASE = auto()
    DOME = auto()
    BASE_AND_DOME = auto()


class Act(Words):
    """Grouped by the module that applies them, which `flow.apply` relies on.

    The first six are the actions of the city, in the order of the lines that they use.
    """

    ARTIFACT = auto()
    PATIENT = auto()
    STUDENT = auto()
    BOOK = auto()
    BUILD = auto()
    PALACE = auto()
    VIZIER = auto()
    TARGET = auto()
    """The location of an extra action."""
    USE_BUILDING = auto()
    PALACE_SPACE = auto()

    ORDER = auto()
    LIBRARY = auto()
    SKILL_TILE = auto()

    SAIL = auto()
    SELL = auto()
    BUY = auto()

    GOOD = auto()
    BUY_BOAT = auto()
    FAVOUR_FOR_COIN = auto()
    FAVOUR_FOR_GOOD = auto()
    FAVOUR_FOR_WILD = auto()

    PLAY = auto()
    DRAW = auto()

    GO_ON = auto()


class Origin(Words):
    """Where coins came from."""

    START = auto()
    CARDS = auto()
    RIVER = auto()
    SALES = auto()
    BOARD = auto()
    LIBRARY = auto()
    BUILDINGS = auto()
    PALACE = auto()
    FAVOUR = auto()


class Use(Words):
    """What coins were paid for."""

    BOATS = auto()
    GOODS = auto()
    BUILDINGS = auto()
    TUITION = auto()


class Group(Words):
    DAY_CARDS = auto()
    NIGHT_CARDS = auto()
    BUILDINGS = auto()
    TILES = auto()
    LIBRARY = auto()
    SKILL_TILES = auto()
