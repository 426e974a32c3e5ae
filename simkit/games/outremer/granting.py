"""Giving a seat an item straight after set-up, to measure what it is worth."""

from simkit.kernel import Grant, rule

from .components import Rules
from .flow import run_on
from .ledger import Ledger
from .piles import hide
from .shopping import gain_building
from .state import State, push
from .vocabulary import Deck, Group, Step


@rule
def grant(state: State, rules: Rules, ledger: Ledger, granted: Grant) -> None:
    """A governor or a bull is an extra copy. Any other card leaves its deck or market."""
    seat, group, card = granted.seat, granted.item.group, granted.item.row
    player = state.players[seat]
    if group == Group.BUILDINGS:
        _take_out(state, rules.buildings[card].deck, card)
        gain_building(state, rules, seat, card)
    elif group == Group.TACTICS:
        push(state, Step.DISCARD, seat, Group.TACTICS)
        _take_out(state, rules.cards[card].deck, card)
        player.shown_tactics |= 1 << card
    elif group == Group.SPIES:
        hide(player, Deck.SPIES, card)
    elif group == Group.RESCRIPTS:
        hide(player, Deck.RESCRIPTS + rules.rescripts[card].level - 1, card)
        push(state, Step.DISCARD, seat, Group.RESCRIPTS)
    elif group == Group.GOVERNORS:
        player.extra_governors |= 1 << card
    else:
        player.extra_bulls |= 1 << card
    run_on(state, rules, ledger)


@rule
def _take_out(state: State, deck: int, card: int) -> None:
    """A gap that this leaves in a market is filled before play begins."""
    state.piles[deck].unseen &= ~(1 << card)
    state.piles[deck].market &= ~(1 << card)
    push(state, Step.REFILL, 0, deck)
