"""A quiet game of Outremer to test one rule in: blank events and cards, no raids, no bonuses.

Seats A to D are Jerusalem, Antioch, Tripoli and Edessa, which is also their turn order. The game
waits at the start of planning, and a test puts an order, an effect or a raid in front of that.
"""

from simkit.games.outremer.rules.vocabulary import Deck, Gain, Good, Group, Order, Origin
from simkit.kernel import CHANCE, NOBODY, Grant, fresh, members
from simkit.verify.position import Position
from tests.support import shipped

A, B, C, D = range(4)
SARACENS = None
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
        self._interrupted = []
        if quiet:
            self.resolve_chance()

    @property
    def players(self):
        return self.table.players

    @property
    def fight(self):
        return self.table.fight

    def rule(self, name, *arguments):
        """Run one of the game's functions that asks nothing."""
        return self.call(name, self.table, *arguments)

    # Arranging

    def city(self, key):
        return self.table.cities[key]

    def own(self, seat, level=1, **garrisons):
        """Give cities, with so many units each, to a seat or the Saracens."""
        for key, units in garrisons.items():
            city = self.city(key)
            for owner, change in ((city.owner, city.units), (seat, -units)):
                if owner is not SARACENS:
                    self.players[owner].reserve += change
            governor, city.governor = city.governor, None
            self.rule("change_hands", city, SARACENS, units)
            city.level = level
            if seat is not SARACENS:
                self.rule("change_hands", city, seat, units)
                city.governor = governor

    def govern(self, city, governor):
        self.table.decks[Deck.GOVERNORS].unseen &= ~(1 << self.row("governors", governor))
        self.rule("appoint", city, governor)

    def ordain(self, seat, **levels):
        """Add bishops: for each city, a list of their levels."""
        for key, each in levels.items():
            for level in each:
                self.call("ordain", self.players[seat].bishops, key, level)

    def put_markers(self, *spaces):
        for player, space in zip(self.players, spaces, strict=True):
            player.sainthood = space
        self.rule("set_turn_order")

    def stock(self, deck, *cards):
        """Make these the market."""
        pile, table = self.table.decks[deck], _TABLES[deck]
        bits = sum(1 << self.row(table, card) for card in cards)
        pile.unseen, pile.market = (pile.unseen | pile.market) & ~bits, bits

    def hand_rescripts(self, seat, *cards):
        for card in cards:
            self.call("hide", seat, self.table.rescripts[card].deck, self.row("rescripts", card))

    def grant(self, seat, group, *items):
        for item in items:
            granted = fresh(Grant)
            granted.seat, granted.item.group = seat, Group[group.upper()]
            granted.item.row = self.row(group, item)
            self.game.grant(self.state, self.rules, self.ledger, granted)
        self.start("make_room_for_grants")

    def plant(self, seat, spy, target):
        self.table.decks[Deck.SPIES].unseen ^= 1 << self.row("spies", spy)
        self.players[seat].spies_on[target] = spy
        self.players[target].watchers |= 1 << self.row("spies", spy)

    # Making things happen

    def start(self, function, *arguments):
        """Play one of the game's functions, and then go on with whatever was waiting."""
        waiting = bytes(self.state.progress), dict(vars(self.state))
        self._interrupted.append(waiting)
        self.rule(function, *arguments)
        self.resolve_chance()

    def resolve_chance(self):
        super().resolve_chance()
        while self.mover == NOBODY and self._interrupted:
            progress, marks = self._interrupted.pop()
            self.state.progress = type(self.state.progress).from_buffer_copy(progress)
            vars(self.state).clear()
            vars(self.state).update(marks)
            super().resolve_chance()

    def order(self, kind, seat=A, enhanced=False):
        self.start("carry_out", seat, Order[kind.upper()], enhanced)

    def effect(self, word, amount=1, seat=A):
        self.rule("earn", seat, Gain[word.upper()], amount, Origin.EVENTS)
        self.start("collect")

    def raid(self, colour):
        self.table.raid_colour = Good[colour.upper()]
        self.start("raids", Good[colour.upper()])

    def income(self):
        """Drop whatever was waiting, and stop before the next round's event."""
        self._interrupted.clear()
        self.table.order.player = None
        self.rule("income_phase")
        self.resolve_chance()
        self.rule("end_round")
        self.rule("play")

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
            order = self.table.order
            if order.player and not order.is_begun:
                word = order.kind.word
                resolved.append((self.mover, word.upper() if order.is_enhanced else word))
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
        return self.mover > CHANCE and bool(self.offered("plan a"))

    @property
    def marker(self):
        return self.rule("marker")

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
        return [player.seat for player in self.table.in_turn_order()]

    def ids(self, table, bits):
        return {self.data.ids(table)[row] for row in members(bits)}

    def market(self, deck):
        return self.ids(_TABLES[deck], self.table.decks[deck].market)

    def returned(self, deck):
        return self.ids(_TABLES[deck], self.table.decks[deck].returned)

    def hand(self, seat=A):
        cards = (self.table.all_tactics[card] for card in members(self.players[seat].hand.tactics))
        return {(card.for_sale or card.starter).id for card in cards}

    def buildings(self, seat=A):
        return self.ids("buildings", self.players[seat].buildings)

    def rescripts(self, seat=A):
        return self.ids("rescripts", self.players[seat].hand.rescripts)

    def governor(self, city):
        governor = self.city(city).governor
        return governor and governor.id

    def bishops(self, seat=A):
        """Each one's city and level."""
        own = self.players[seat].bishops
        return sorted((own.at[one].id, 1 + (own.seniors >> one & 1)) for one in members(own.placed))


def _by_good(amounts):
    return {good.word: amount for good, amount in amounts.items() if amount}


_TABLES = {
    **dict.fromkeys((Deck.FREE_BUILDINGS, Deck.BUILDINGS, Deck.GREAT_BUILDINGS), "buildings"),
    **dict.fromkeys((Deck.TACTICS, Deck.GREAT_TACTICS), "tactics"),
    **dict.fromkeys((Deck.RESCRIPTS, Deck.GREAT_RESCRIPTS), "rescripts"),
    **{Deck.GOVERNORS: "governors", Deck.SPIES: "spies"},
}
