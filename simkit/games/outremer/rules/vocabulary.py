"""The words of Outremer, as its rules, data files and reports spell them."""

import simkit.flow as f


class Good(f.Words):
    """Each is also the colour of the cities that give it."""

    WOOD, CANDLE, STEEL, HORSE = range(4)


class Order(f.Words):
    BUILD, PRAY, MUSTER, MARCH = range(4)


class Phase(f.Words):
    SET_UP, EVENT, PLANNING, ORDERS, INCOME, OVER = range(6)


class Aspect(f.Words):
    """The parts of a start position that can be dealt apart from the state."""

    CAPITAL, GOOD, UNITS, COINS, SAINTHOOD = range(5)


class Deck(f.Words):
    """Each player has starting tactics of their own."""

    FREE_BUILDINGS, BUILDINGS, GREAT_BUILDINGS, TACTICS, GREAT_TACTICS, GOVERNORS = range(6)
    SPIES, RESCRIPTS, GREAT_RESCRIPTS, BULLS, STARTING_TACTICS = range(6, 11)


BUILDING_DECKS = Deck.FREE_BUILDINGS, Deck.BUILDINGS, Deck.GREAT_BUILDINGS
TACTIC_DECKS = Deck.TACTICS, Deck.GREAT_TACTICS
MARKETS = *BUILDING_DECKS, *TACTIC_DECKS, Deck.GOVERNORS
SHARED_DECKS: tuple[Deck, ...] = tuple(deck for deck in Deck if deck != Deck.STARTING_TACTICS)


class Luck(f.Words):
    """Streams of chance. Those of the decks, and of the aspects of a start, count on from one."""

    STATES, EVENTS, RAID_TOKENS, SARACEN_TACTICS, COVERS, FORCED_DISCARDS, BISHOPS, DECKS = range(8)
    ASPECTS = DECKS + len(Deck)


class Group(f.Words):
    """What a player can take, and but for a state, discard."""

    BUILDINGS, TACTICS, GOVERNORS, SPIES, RESCRIPTS, BULLS, STATES = range(7)


class Gain(f.Words):
    """What cards and spaces do. Each has a case of `take_effect`."""

    COINS, INFLUENCE, STEPS, LOSE_COINS, LOSE_UNITS, LOSE_LEVEL, STRENGTH, DESTROY, ROUT = range(9)
    BUILD, PRAY, MUSTER, MARCH, RESTORE, RECRUIT, UPGRADE, DISCARD_SPY = range(9, 17)
    BISHOP_ACTION, TRAIN_BISHOP, MOVE_BISHOP, LOSE_BISHOP, MOVE_IN, REINFORCE = range(17, 23)
    RESCRIPT, SPY, DISCARD_TACTIC = range(23, 26)
    COINS_PER_HOLY_LAND, INFLUENCE_PER_HOLY_LAND, STRENGTH_PER_HOLY_LAND = range(26, 29)


class Deed(f.Words):
    """What sets off a building or a spy. The first four are orders that have been completed."""

    BUILD, PRAY, MUSTER, MARCH, UPGRADE, CONSTRUCT, GAIN_BISHOP, BUY_TACTIC = range(8)
    WIN_BATTLE, ATTACK, DEFEND, RAIDED = range(8, 12)


class Moment(f.Words):
    """When a rescript can be played: before an own order, or as a battle or a raid opens."""

    ORDER, BATTLE, RAID = range(3)


class Boost(f.Words):
    """What an event adds, for every player, until the round ends."""

    STEPS, RECRUITS, MOVEMENT, BUILD_DISCOUNT, MUSTER_DISCOUNT, WALLS, ATTACK, TAXES = range(8)


class Tally(f.Words):
    """What a governor or a half of a bull counts. The first four are goods, ready or spent."""

    WOOD, CANDLE, STEEL, HORSE, KINDS_OF_GOODS, UNITS, CITIES, CENTRAL_CITIES = range(8)
    CITY_LEVELS, BISHOPS, HOLY_LANDS, BUILDINGS, BOUGHT_TACTICS, RESCRIPTS = range(8, 14)
    ACTIVE_SPIES, COINS, SAINTHOOD = range(14, 17)


class Symbol(f.Words):
    """Under a token of the Saracen track."""

    NOTHING, STRENGTH, SEND_TWO, SEND_THREE = range(4)


class Stage(f.Words):
    """Of the fight in progress."""

    PEACE, RAID, GATHERING, MANOEUVRES, DECIDED = range(5)


class Side(f.Words):
    ATTACKER, DEFENDER = range(2)

    @property
    def other(self) -> "Side":
        return Side.DEFENDER if self == Side.ATTACKER else Side.ATTACKER

    @property
    def sign(self) -> int:
        """Of its strength on the battle marker."""
        return 1 if self == Side.ATTACKER else -1


class Half(f.Words):
    UPPER, LOWER = range(2)


class Foe(f.Words):
    SARACENS, PLAYER = range(2)


class Origin(f.Words):
    """Where an effect, and so influence, comes from. What an order does itself has none."""

    GOVERNORS, HOLY_LANDS, BUILDINGS, SPIES, RESCRIPTS, TACTICS, EVENTS = range(7)
    BULL, SUPREMACY, SANCTITY, COINS = range(7, 11)


class Ending(f.Words):
    """The round limit and a player without a city count only where nothing above them holds."""

    SUPREMACY, SANCTITY, SUPREMACY_AND_SANCTITY, PLAYER_WITHOUT_A_CITY, ROUND_LIMIT = range(5)
