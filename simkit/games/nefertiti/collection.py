"""A player's gift cards, and how they come and go."""

from simkit.kernel import note, rule

from .ledger import Ledger
from .state import EMPTY, UPPER, Market, Rules, State


@rule
def gain_card(state: State, rules: Rules, seat: int, card: int) -> None:
    player, gift = state.players[seat], rules.cards[card].gift
    state.holders[gift] += player.gifts[gift] == 0
    player.cards[card] += 1
    player.gifts[gift] += rules.cards[card].counts_as


@rule
def give_up_card(state: State, rules: Rules, seat: int, card: int) -> None:
    player, gift = state.players[seat], rules.cards[card].gift
    player.cards[card] -= 1
    player.gifts[gift] -= rules.cards[card].counts_as
    state.holders[gift] -= player.gifts[gift] == 0


@rule
def discard(state: State, rules: Rules, seat: int, card: int) -> None:
    give_up_card(state, rules, seat, card)
    state.discards[card] += 1


@rule
def take_from_market(
    state: State, rules: Rules, ledger: Ledger, seat: int, market: Market, slot: int, paid: int
) -> None:
    """The upper gift brings its seal."""
    card = market.slots[slot]
    market.slots[slot] = EMPTY
    gain_card(state, rules, seat, card)
    ledger.players[seat].cards_gained += 1
    note(ledger.card_taken, seat, card, paid)
    if slot == UPPER and market.has_seal:
        market.has_seal = False
        state.players[seat].seals += 1
        ledger.players[seat].seals_won += 1
