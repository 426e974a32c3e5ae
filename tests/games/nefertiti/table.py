"""A game of Nefertiti arranged so that a test reads like an example in a rulebook."""

import re
from collections import Counter
from importlib import import_module
from random import Random

from simkit.compiler.hooks import GAME_MODULES
from simkit.kernel import CHANCE, fresh
from simkit.verify.position import Position
from tests.support import shipped

A, B, C, D = range(4)
GIZEH, ABOU_SIMBEL, AKHET_ATON, LOUQSOR = range(4)


def code(module):
    """A module of the game under test, which may be a deliberately broken copy."""
    assert shipped("nefertiti").game
    package = GAME_MODULES + shipped("nefertiti").package.hash
    return import_module(f"{package}.{module}")


def counted(pile):
    return dict(Counter(card.id for card in pile))


class Table(Position):
    """A game as dealt. Its arrangements move pieces, so that cards and seals keep their counts."""

    def __init__(self, players=4, changes=(), seed=0, dataset=None):
        super().__init__(shipped("nefertiti"), players, changes, seed, dataset)
        self.seats = range(players)

    def deal_again(self, seed):
        self.state, self.ledger = fresh(self.game.state_type), fresh(self.game.ledger_type)
        self.state.seed = seed
        self.game.set_up(self.state, self.rules, self.ledger)
        self.resolve_chance()

    def player(self, seat):
        return self.table.players[seat]

    def market(self, market):
        return self.table.markets[market]

    def each(self, field):
        return [getattr(self.player(seat), field) for seat in self.seats]

    def cards(self, seat):
        return counted(self.player(seat).cards)

    def characters(self):
        return counted(self.table.display)

    def gifts(self, market):
        """The upper gift, then the lower row."""
        return [card and card.id for card in self.market(market).slots]

    def stall(self, market):
        return self.market(market).stall.id

    def open_markets(self):
        return [market for market in range(4) if self.market(market).is_open]

    def is_closing(self, market):
        return self.table.is_closing and self.table.bid_in == market

    def offers(self, words=""):
        return {move for move in self.moves() if words in move}

    def told(self, move):
        action = self.moves()[move]
        return self.game.translation.tell_step(self.state, self.rules, action, None).splitlines()

    def _draw(self, *keys):
        self.table.pile = [*(Counter(counted(self.table.pile)) - Counter(keys)).elements()]

    def stock(self, market, *cards):
        before = self.gifts(market)
        self.table.pile += filter(None, before[: len(cards)])
        self._draw(*filter(None, cards))
        self.market(market).slots = slots = [*cards, *before[len(cards) :]]
        self.market(market).gifts = [*filter(None, slots)]

    def give(self, seat, *cards):
        self._draw(*cards)
        for key in cards:
            self.call("grant_card", self.table, seat, key)

    def give_seals(self, seat, seals):
        self.player(seat).seals += seals
        self.table.seal_supply -= seals

    def set_purses(self, *purses):
        for seat, deben in enumerate(purses):
            self.player(seat).deben = deben

    def leave_in_pile(self, **copies):
        self.table.pile = [*Counter(copies).elements()]

    def turn_of(self, seat):
        """Skip to the start of a seat's turn."""
        self.player(self.state.turns % len(self.seats)).placements = 0
        self.state.turns += (seat - self.state.turns) % len(self.seats)
        self.call("play", self.table)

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
        while self.table.is_closing:
            self.play(next(iter(self.moves())))

    def steps(self, seed):
        """Play to the end at random. Gives the table before each step, once that step is made."""
        random = Random(seed)
        while self.mover >= CHANCE:
            state = type(self.state).from_buffer_copy(self.state)
            before = self.game.translation.table(state, self.rules)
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
