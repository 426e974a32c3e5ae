"""The words of Outremer, as its rules, data files and reports spell them."""

from enum import auto

from simkit.kernel import Words


class Good(Words):
    """Each is also the colour of the cities that give it."""

    WOOD = auto()
    CANDLE = auto()
    STEEL = auto()
    HORSE = auto()


class Order(Words):
    BUILD = auto()
    PRAY = auto()
    MUSTER = auto()
    MARCH = auto()


GOODS = len(Good)
ORDERS = len(Order)


class Phase(Words):
    SET_UP = auto()
    EVENT = auto()
    PLANNING = auto()
    ORDERS = auto()
    INCOME = auto()
    OVER = auto()


class Aspect(Words):
    """The parts of a start position that can be dealt apart from the state."""

    CAPITAL = auto()
    GOOD = auto()
    UNITS = auto()
    COINS = auto()
    SAINTHOOD = auto()


class Deck(Words):
    """Those up to the governors have a market. Each player has starting tactics of their own."""

    FREE_BUILDINGS = auto()
    BUILDINGS = auto()
    GREAT_BUILDINGS = auto()
    TACTICS = auto()
    GREAT_TACTICS = auto()
    GOVERNORS = auto()
    SPIES = auto()
    RESCRIPTS = auto()
    GREAT_RESCRIPTS = auto()
    BULLS = auto()
    STARTING_TACTICS = auto()


DECKS = len(Deck)
MARKETS = Deck.GOVERNORS + 1


class Group(Words):
    """The tables whose rows can be granted or forbidden."""

    BUILDINGS = auto()
    TACTICS = auto()
    GOVERNORS = auto()
    SPIES = auto()
    RESCRIPTS = auto()
    BULLS = auto()


STATE_BOARD = len(Group)
"""In place of a group, where what a player takes is their state."""


class Gain(Words):
    """What cards and spaces do. From `RESTORE` they need a choice, and from `RESCRIPT` chance."""

    COINS = auto()
    INFLUENCE = auto()
    STEPS = auto()
    LOSE_COINS = auto()
    LOSE_UNITS = auto()
    LOSE_LEVEL = auto()
    STRENGTH = auto()
    DESTROY = auto()
    ROUT = auto()
    BUILD = auto()
    PRAY = auto()
    MUSTER = auto()
    MARCH = auto()
    RESTORE = auto()
    RECRUIT = auto()
    UPGRADE = auto()
    DISCARD_SPY = auto()
    BISHOP_ACTION = auto()
    TRAIN_BISHOP = auto()
    MOVE_BISHOP = auto()
    LOSE_BISHOP = auto()
    MOVE_IN = auto()
    REINFORCE = auto()
    RESCRIPT = auto()
    SPY = auto()
    DISCARD_TACTIC = auto()
    COINS_PER_HOLY_LAND = auto()
    INFLUENCE_PER_HOLY_LAND = auto()
    STRENGTH_PER_HOLY_LAND = auto()


GAINS = len(Gain)


class Step(Words):
    """What else waits in the queue: chance, choices from `STATE`, then from `DEED` the rest."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return GAINS + count

    GREAT_RESCRIPT = auto()
    UNSEEN_CARD = auto()
    REFILL = auto()
    EVENT = auto()
    RAID_TOKEN = auto()
    SARACEN_HAND = auto()
    COVER = auto()
    INCOME = auto()

    STATE = auto()
    KEEP = auto()
    NEXT_RAID = auto()
    PLACE = auto()
    WINDOW = auto()
    BUILDINGS = auto()
    ORDER = auto()
    PAY = auto()
    SEND = auto()
    OFFER_RESCRIPT = auto()
    DISCARD = auto()
    PLAY_TACTIC = auto()
    CANCEL = auto()
    WITHDRAW = auto()
    RECOVER = auto()
    GOVERNOR = auto()
    SWAP_GOVERNOR = auto()

    DEED = auto()
    SPY_PAYS = auto()
    NEW_GOOD = auto()
    RAIDS = auto()
    RAID_OUTCOME = auto()
    RAID_ENDS = auto()
    PLANNING = auto()
    ORDER_PHASE = auto()
    NEXT_ORDER = auto()
    ORDER_ENDS = auto()
    BEGIN_ORDER = auto()
    BATTLE = auto()
    MANOEUVRE = auto()
    RETREAT = auto()
    BATTLE_ENDS = auto()


class Deed(Words):
    """What sets off a building or a spy. The first four are orders that have been completed."""

    BUILD = auto()
    PRAY = auto()
    MUSTER = auto()
    MARCH = auto()
    UPGRADE = auto()
    CONSTRUCT = auto()
    GAIN_BISHOP = auto()
    BUY_TACTIC = auto()
    WIN_BATTLE = auto()
    ATTACK = auto()
    DEFEND = auto()
    RAIDED = auto()


class Moment(Words):
    """When a rescript can be played: before an own order, or as a battle or a raid opens."""

    ORDER = auto()
    BATTLE = auto()
    RAID = auto()


ORDER_PHASE_OPENS = len(Moment)
SPY_DRAWN = ORDER_PHASE_OPENS + 1
"""These two moments are for spies alone."""


class Boost(Words):
    """What an event adds, for every player, until the round ends."""

    STEPS = auto()
    RECRUITS = auto()
    MOVEMENT = auto()
    BUILD_DISCOUNT = auto()
    MUSTER_DISCOUNT = auto()
    WALLS = auto()
    ATTACK = auto()
    TAXES = auto()


class Tally(Words):
    """What a governor or a half of a bull counts. The first four are goods, ready or spent."""

    WOOD = auto()
    CANDLE = auto()
    STEEL = auto()
    HORSE = auto()
    KINDS_OF_GOODS = auto()
    UNITS = auto()
    CITIES = auto()
    CENTRAL_CITIES = auto()
    CITY_LEVELS = auto()
    BISHOPS = auto()
    HOLY_LANDS = auto()
    BUILDINGS = auto()
    BOUGHT_TACTICS = auto()
    RESCRIPTS = auto()
    ACTIVE_SPIES = auto()
    COINS = auto()
    SAINTHOOD = auto()


class Symbol(Words):
    """Under a token of the Saracen track."""

    NOTHING = auto()
    STRENGTH = auto()
    SEND_TWO = auto()
    SEND_THREE = auto()


class Stage(Words):
    """Of the fight in progress."""

    PEACE = auto()
    RAID = auto()
    GATHERING = auto()
    MANOEUVRES = auto()
    DECIDED = auto()


class Origin(Words):
    """Where an effect, and so influence, comes from."""

    GOVERNORS = auto()
    HOLY_LANDS = auto()
    BUILDINGS = auto()
    SPIES = auto()
    RESCRIPTS = auto()
    TACTICS = auto()
    EVENTS = auto()
    BULL = auto()
    SUPREMACY = auto()
    SANCTITY = auto()
    COINS = auto()


BY_ORDER = len(Origin)
"""The origin of what an order does itself, which is never influence."""


class Ending(Words):
    """The round limit and a player without a city count only where nothing above them holds."""

    SUPREMACY = auto()
    SANCTITY = auto()
    SUPREMACY_AND_SANCTITY = auto()
    PLAYER_WITHOUT_A_CITY = auto()
    ROUND_LIMIT = auto()


class Act(Words):
    """The first eight place an order token."""

    BUILD = auto()
    PRAY = auto()
    MUSTER = auto()
    MARCH = auto()
    ENHANCED_BUILD = auto()
    ENHANCED_PRAY = auto()
    ENHANCED_MUSTER = auto()
    ENHANCED_MARCH = auto()

    UPGRADE = auto()
    CONSTRUCT = auto()
    BUY_TACTIC = auto()
    BUY_UNSEEN = auto()
    ADVANCE = auto()
    RECRUIT = auto()
    ATTACK = auto()
    TRANSFER = auto()
    SEND = auto()

    PAY = auto()
    PAY_RESCRIPT = auto()
    DISCOUNT = auto()

    TRAIN_BISHOP = auto()
    MOVE_BISHOP = auto()
    LOSE_BISHOP = auto()

    PLAY_TACTIC = auto()
    CANCEL = auto()
    MOVE_IN = auto()
    REINFORCE = auto()
    WITHDRAW = auto()

    USE_BUILDING = auto()
    PLAY_RESCRIPT = auto()
    ACTIVATE_SPY = auto()

    FACE_RAID = auto()
    STATION = auto()
    RESTORE = auto()
    DRAW_RESCRIPT = auto()
    TAKE = auto()
    DISCARD = auto()
    PASS = auto()
