"""A quiet game of Outremer to test one rule in: blank events and cards, no raids, no bonuses.

Seats A to D are Jerusalem, Antioch, Tripoli and Edessa, which is also their turn order. The game
waits at the start of planning, and a test puts an order, an effect or a raid in front of that.
"""

from importlib import import_module

from simkit.games.outremer import bishops, cities, pray
from simkit.games.outremer.components import FIRST_STARTER
from simkit.games.outremer.piles import hide, rescripts_of, tactics_of
from simkit.games.outremer.state import NONE, SARACENS, push
from simkit.games.outremer.vocabulary import Deck, Gain, Good, Group, Order, Origin, Step
from simkit.kernel import CHANCE, Grant, fresh, members, take_next, upcoming
from simkit.verify.position import Position
from tests.support import shipped

A, B, C, D = range(4)
STATES = ["jerusalem", "antioch", "tripoli", "edessa"]
_HALVES = ("upper", "upper_hourglass", "lower", "lower_hourglass")

QUIET = {
    "traits.state": STATES,
    **{f"events.*.{part}": {} for part in ("at_once", "all_round", "narrow", "wide")},
    **{f"{deck}_tactics.*.{half}": {} for deck in ("starting", "saracen") for half in _HALVES},
    "planning.spies": 0,
    "sainthood.bishop_spaces": [],
    "sainthood.rescript_spaces": [],
    "saracens.track": [],
    "governors.*.influence": 0,
    "bulls.*.most": 0,
}


def printed(players=4, changes=(), seed=0):
    """The game with its shipped values, before the first event."""
    return Table(players, changes, seed, quiet=False)


class Table(Position):
    def __init__(self, players=4, changes=(), seed=0, quiet=True):
        quieting = {key: value for key, value in QUIET.items() if quiet and key not in changes}
        super().__init__(shipped("outremer"), players, quieting | dict(changes), seed)
        self.players = self.state.players[:players]
        if quiet:
            self.resolve_chance()

    # Arranging

    def city(self, key):
        return self.state.cities[self.row("cities", key)]

    def own(self, seat, level=1, **garrisons):
        """Give cities, with so many units each, to a seat or the Saracens."""
        for key, units in garrisons.items():
            row, city = self.row("cities", key), self.city(key)
            for owner, change in ((city.owner, city.units), (seat, -units)):
                if owner != SARACENS:
                    self.players[owner].reserve += change
            governor, city.governor = city.governor, NONE
            cities.change_hands(self.state, self.rules, row, SARACENS, units)
            city.level = level
            if seat != SARACENS:
                cities.change_hands(self.state, self.rules, row, seat, units)
                city.governor = governor

    def govern(self, city, governor):
        row, pile = self.row("governors", governor), self.state.piles[Deck.GOVERNORS]
        pile.unseen &= ~(1 << row)
        cities.appoint(self.state, self.ledger, self.row("cities", city), row)

    def ordain(self, seat, **levels):
        """Add bishops: for each city, a list of their levels."""
        for key, each in levels.items():
            for level in each:
                bishops.train(self.players[seat].bishops, self.row("cities", key), level)

    def put_markers(self, *spaces):
        for player, space in zip(self.players, spaces, strict=True):
            player.space = space
        pray.set_turn_order(self.state, self.rules)

    def stock(self, deck, *cards):
        """Make these the market."""
        pile, table = self.state.piles[deck], _TABLES[deck]
        bits = sum(1 << self.row(table, card) for card in cards)
        pile.unseen, pile.market = (pile.unseen | pile.market) & ~bits, bits

    def hand_rescripts(self, seat, *cards):
        for card in cards:
            deck = Deck.RESCRIPTS + self.data["rescripts"][card]["level"] - 1
            hide(self.players[seat], deck, self.row("rescripts", card))

    def grant(self, seat, group, *items):
        for item in items:
            granted = fresh(Grant)
            granted.seat, granted.item.group = seat, Group[group.upper()]
            granted.item.row = self.row(group, item)
            self.game.grant(self.state, self.rules, self.ledger, granted)
        self.resolve_chance()

    def plant(self, seat, spy, target):
        self.state.piles[Deck.SPIES].unseen ^= 1 << self.row("spies", spy)
        self.players[seat].spy_on[target] = self.row("spies", spy)

    # Making things happen

    def start(self, kind, seat=A, amount=0, detail=0):
        """Put a step first in the queue. An idle draw before it makes the game run on."""
        push(self.state, kind, seat, amount, detail)
        push(self.state, Step.REFILL, seat, Deck.SPIES)
        self.resolve_chance()

    def order(self, kind, seat=A, enhanced=False):
        self.start(Step.BEGIN_ORDER, seat, Order[kind.upper()], int(enhanced))

    def effect(self, word, amount=1, seat=A):
        self.start(Gain[word.upper()], seat, amount, Origin.EVENTS)

    def raid(self, colour):
        self.state.raid_colour = Good[colour.upper()]
        self.start(Step.RAIDS)

    def income(self):
        """Stop before the next round's event."""
        while self.state.pending.count:
            take_next(self.state.pending)
        push(self.state, Step.INCOME, A)
        self.game.resolve_chance(self.state, self.rules, self.ledger)

    def attack(self, city, units, seat=A, enhanced=False):
        self.order("march", seat, enhanced)
        self.play(f"attack {city.title()} with {units} unit{'s' * (units != 1)}")

    def manoeuvre(self, keeping="upper", card="play "):
        self.play_first(card)
        self.play(f"cancel the {'lower' if keeping == 'upper' else 'upper'} half")

    def fight_on(self):
        """Upper halves, and the first of every other choice, until the order is over."""
        while not self.is_idle:
            self.play_first("cancel the lower" if self.offered("cancel") else "")

    def plan(self, *orders):
        """Place tokens in turn. A name in capitals is enhanced."""
        for order in orders:
            self.play(f"plan {'an enhanced' if order.isupper() else 'a basic'} {order.lower()}")

    def idle_through_orders(self):
        """Carry out as little as possible, to the next planning. Gives the orders in sequence."""
        resolved = []
        while self.mover >= 0 and not self.is_idle:
            if upcoming(self.state.pending).kind == Step.ORDER:
                word = Order(self.state.order.kind).word
                resolved.append((self.mover, word.upper() if self.state.order.enhanced else word))
            self.play_first("finish the order" if self.offered("finish the order") else "")
        return resolved

    def idle_round(self):
        while self.is_idle:
            self.play_first("plan a basic" if self.offered("plan a basic") else "")
        return self.idle_through_orders()

    def play_first(self, *parts):
        for part in parts or [""]:
            self.play(self.offered(part)[0])

    # Looking

    @property
    def is_idle(self):
        return self.mover > CHANCE and upcoming(self.state.pending).kind == Step.PLACE

    @property
    def marker(self):
        """From the game's own copy of the code, which may have been broken on purpose."""
        fights = import_module("..fights", self.game.apply.__module__)
        return fights.marker(self.state, self.rules)

    def offered(self, *parts):
        return [words for words in self.moves() if all(part in words for part in parts)]

    def units(self, *keys):
        return [self.city(key).units for key in keys]

    def coins(self):
        return [player.coins for player in self.players]

    def goods(self, seat=A):
        return _by_good(self.players[seat].goods)

    def spent(self, seat=A):
        return _by_good(self.players[seat].spent)

    def turn_order(self):
        return self.state.turn_order[: len(self.players)]

    def ids(self, table, bits):
        return {self.data.ids(table)[row] for row in members(bits)}

    def market(self, deck):
        return self.ids(_TABLES[deck], self.state.piles[deck].market)

    def returned(self, deck):
        return self.ids(_TABLES[deck], self.state.piles[deck].returned)

    def hand(self, seat=A):
        cards = tactics_of(self.players[seat])
        bought = self.ids("tactics", cards & (1 << FIRST_STARTER) - 1)
        return bought | self.ids("starting_tactics", cards >> FIRST_STARTER)

    def buildings(self, seat=A):
        return self.ids("buildings", self.players[seat].buildings)

    def rescripts(self, seat=A):
        return self.ids("rescripts", rescripts_of(self.players[seat]))

    def governor(self, city):
        row = self.city(city).governor
        return None if row == NONE else self.data.ids("governors")[row]

    def bishops(self, seat=A):
        """Each one's city and level."""
        own, ids = self.players[seat].bishops, self.data.ids("cities")
        level = {piece: 1 + (bishops.seniors(own) >> piece & 1) for piece in members(own.placed)}
        return sorted((ids[own.at[piece]], level[piece]) for piece in level)


def _by_good(amounts):
    return {word: amount for word, amount in zip(Good.words(), amounts, strict=True) if amount}


_TABLES = {
    **dict.fromkeys((Deck.FREE_BUILDINGS, Deck.BUILDINGS, Deck.GREAT_BUILDINGS), "buildings"),
    **dict.fromkeys((Deck.TACTICS, Deck.GREAT_TACTICS), "tactics"),
    **dict.fromkeys((Deck.RESCRIPTS, Deck.GREAT_RESCRIPTS), "rescripts"),
    **{Deck.GOVERNORS: "governors", Deck.SPIES: "spies"},
}
