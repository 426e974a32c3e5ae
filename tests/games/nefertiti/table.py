"""A game of Nefertiti arranged so that a test reads like an example in a rulebook."""

import re
from importlib import import_module
from random import Random

from simkit.kernel import CHANCE, fresh
from simkit.verify.position import Position
from tests.support import shipped

A, B, C, D = range(4)
GIZEH, ABOU_SIMBEL, AKHET_ATON, LOUQSOR = range(4)
EMPTY = -1


def code(module):
    """A module of the game under test, which may be a deliberately broken copy."""
    package = shipped("nefertiti").game.mover.__module__.partition(".")[0]
    return import_module(f"{package}.{module}")


class Table(Position):
    """A game as dealt. Its arrangements move pieces, so that cards and seals keep their counts."""

    def __init__(self, players=4, changes=(), seed=0, dataset=None):
        super().__init__(shipped("nefertiti"), players, changes, seed, dataset)
        self.seats = range(players)

    def deal_again(self, seed):
        self.state, self.ledger = fresh(self.game.state_type), fresh(self.game.ledger_type)
        self.state.seed = seed
        self.game.set_up(self.state, self.rules, self.ledger)

    def player(self, seat):
        return self.state.players[seat]

    def market(self, market):
        return self.state.markets[market]

    def each(self, field):
        return [getattr(self.player(seat), field) for seat in self.seats]

    def cards(self, seat):
        return self._counted("cards", self.player(seat).cards)

    def discards(self):
        return self._counted("cards", self.state.discards)

    def characters(self):
        return self._counted("characters", self.state.characters)

    def _counted(self, table, counts):
        pairs = zip(self.data.ids(table), counts, strict=False)
        return {key: count for key, count in pairs if count}

    def gifts(self, market):
        """The upper gift, then the lower row."""
        ids = self.data.ids("cards")
        return [None if card == EMPTY else ids[card] for card in self.market(market).slots]

    def stall(self, market):
        return self.data.ids("stalls")[self.market(market).stall]

    def open_markets(self):
        return [market for market in range(4) if self.market(market).is_open]

    def is_closing(self, market):
        return self.state.closing.market == market

    def offers(self, words=""):
        return {move for move in self.moves() if words in move}

    def _draw(self, key):
        card = self.row("cards", key)
        self.state.pile[card] -= 1
        self.state.pile_size -= 1
        return card

    def stock(self, market, *cards):
        slots = self.market(market).slots
        for slot, key in enumerate(cards):
            if slots[slot] != EMPTY:
                self.state.pile[slots[slot]] += 1
                self.state.pile_size += 1
            slots[slot] = self._draw(key) if key else EMPTY

    def give(self, seat, *cards):
        for key in cards:
            code("collection").gain_card(self.state, self.rules, seat, self._draw(key))

    def give_seals(self, seat, seals):
        self.player(seat).seals += seals
        self.state.seal_supply -= seals

    def set_purses(self, *purses):
        for seat, deben in enumerate(purses):
            self.player(seat).deben = deben

    def leave_in_pile(self, **copies):
        for card, key in enumerate(self.data.ids("cards")):
            self.state.discards[card] += self.state.pile[card] - copies.get(key, 0)
            self.state.pile[card] = copies.get(key, 0)
        self.state.pile_size = sum(copies.values())

    def turn_of(self, seat):
        """Skip to the start of a seat's turn."""
        self.state.turns += (seat - self.state.seat) % len(self.seats)
        self.state.seat, self.state.pending.count = seat, 0
        code("turn").begin_turn(self.state)

    def bid(self, bid, market):
        """The mover places a servant, whatever symbols its square has."""
        words = re.compile(rf"bid {bid}( \(.*\))? in {self.data.name('markets', market)}")
        (move,) = filter(words.fullmatch, self.moves())
        self.play(move)

    def place(self, market, *bids):
        """Each seat and bid takes a turn of its own."""
        for seat, bid in bids:
            self.turn_of(seat)
            if "recruit nobody" in self.moves():
                self.play("recruit nobody")
            self.bid(bid, market)

    def settle(self):
        """Finish a closing with the first move on offer: the upper gift, then money."""
        while self.state.closing.market != EMPTY:
            self.play(next(iter(self.moves())))

    def steps(self, seed):
        """Play to the end at random. Gives the state before each step, once that step is made."""
        random = Random(seed)
        while self.mover >= CHANCE:
            before = type(self.state).from_buffer_copy(self.state)
            if self.mover == CHANCE:
                self.game.resolve_chance(self.state, self.rules, self.ledger)
            else:
                self.play(random.choice(list(self.moves())), resolve_chance=False)
            yield before


def known_table(players=4, changes=None):
    """Gizeh closes on 3 consecutive squares, Abou Simbel on 17 and Akhet-Aton on 4 servants."""
    table = Table(players, {"traits.layout": "llrl", **(changes or {})})
    for market in table.open_markets():
        table.stock(market, None, None, None, None)
    for market in table.open_markets():
        upper = ("necklace", "gold", "statuette", "necklace")[market]
        table.stock(market, upper, "chair", "harp", "mirror")
    return table


def auction(*bids, purses=(9, 9, 9, 9), reserve=0, changes=None, arrange=lambda _table: None):
    """Abou Simbel, with gold work over a chair, a harp and a mirror, just closed by the last bid.

    Its 1 and 2 are coin squares, 4 is a Single Card and 9 an Extra Card.
    """
    target = {"stalls.abou_simbel_left.target": sum(bid for _, bid in bids)}
    table = known_table(changes=target | (changes or {}))
    table.place(ABOU_SIMBEL, *bids[:-1])
    table.set_purses(*purses)
    table.market(ABOU_SIMBEL).reserve = reserve
    arrange(table)
    table.place(ABOU_SIMBEL, bids[-1])
    return table


def after_akhenaton():
    """Only Gizeh and Akhet-Aton are open, and D is to move. A has won gold work and a seal."""
    table = auction(
        (A, 7),
        (C, 5),
        changes={"bottom_packet": 0},
        arrange=lambda table: table.leave_in_pile(harp=2),
    )
    table.settle()
    return table
