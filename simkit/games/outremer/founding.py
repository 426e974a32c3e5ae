"""A player takes up their state (OU-9, OU-12 to OU-19), and keeps a bull or a first governor."""

from simkit.kernel import note, pop_lowest, rule

from .bishops import train
from .cities import appoint, change_hands
from .components import Rules
from .ledger import Ledger
from .piles import put_under, reveal
from .pray import set_turn_order
from .state import NONE, State
from .vocabulary import Aspect, Deck


@rule
def found(state: State, rules: Rules, ledger: Ledger, seat: int, realm: int) -> None:
    """Each part of the start is the state's own, unless it was dealt or fixed apart."""
    player, boards = state.players[seat], rules.states
    player.realm, start = realm, player.start
    state.free_realms ^= 1 << realm
    for aspect in range(len(start)):
        if start[aspect] == NONE:
            start[aspect] = realm
    player.capital = boards[start[Aspect.CAPITAL]].capital
    player.coins += boards[start[Aspect.COINS]].coins
    player.space = boards[start[Aspect.SAINTHOOD]].sainthood
    player.reserve -= boards[start[Aspect.UNITS]].units
    capital = state.cities[player.capital]
    capital.good = rules.cities[boards[start[Aspect.GOOD]].capital].good
    capital.wall = rules.capital_wall
    change_hands(state, rules, player.capital, seat, boards[start[Aspect.UNITS]].units)
    if not rules.expert.governors:
        capital.governor = boards[realm].governor
    train(player.bishops, player.capital, 1)
    player.bishops.revealed = player.bishops.placed
    set_turn_order(state, rules)
    _record_start(state, ledger, seat)


@rule
def _record_start(state: State, ledger: Ledger, seat: int) -> None:
    record, start = ledger.players[seat], state.players[seat].start
    record.state, record.capital = state.players[seat].realm, start[Aspect.CAPITAL]
    record.good, record.sainthood_start = start[Aspect.GOOD], start[Aspect.SAINTHOOD]
    record.starting_units, record.starting_coins = start[Aspect.UNITS], start[Aspect.COINS]


@rule
def keep_bull(state: State, ledger: Ledger, seat: int, card: int) -> None:
    """A second bull leaves the game unseen, so it stays among what only this seat knows."""
    state.players[seat].bull, state.players[seat].has_bull = card, True
    note(ledger.bull_kept, seat, card)


@rule
def keep_governor(state: State, ledger: Ledger, seat: int, kept: int) -> None:
    cards = state.players[seat].secret[Deck.GOVERNORS]
    while cards:
        card, cards = pop_lowest(cards)
        reveal(state, seat, Deck.GOVERNORS, card)
        if card != kept:
            put_under(state, Deck.GOVERNORS, card)
    appoint(state, ledger, state.players[seat].capital, kept)
