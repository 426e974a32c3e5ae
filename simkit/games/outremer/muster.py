"""The muster order (OU-73, OU-74, OU-78, OU-G18, OU-G28). Buying a tactic is in `shopping.py`."""

from simkit.kernel import Moves, offer, rule

from .components import Rules
from .ledger import Ledger
from .paying import charge_in, most_payable
from .shopping import offer_purchases
from .state import State, push
from .vocabulary import BY_ORDER, Act, Boost, Deck, Gain, Good


@rule
def free_recruits(state: State, rules: Rules) -> int:
    return rules.muster.units + state.boosts[Boost.RECRUITS]


@rule
def offer_mustering(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    if state.order.may_raise and state.held[seat]:
        steel = min(rules.muster.most_steel, most_payable(state, rules, seat, Good.STEEL))
        for units in range(min(free_recruits(state, rules) + steel, state.players[seat].reserve)):
            offer(moves, Act.RECRUIT, units + 1)
    for deck in range(Deck.TACTICS, Deck.GREAT_TACTICS + 1):
        offer_purchases(state, rules, seat, deck, moves)
    offer(moves, Act.PASS)


@rule
def recruit(state: State, rules: Rules, seat: int, units: int) -> None:
    """Recruiting comes before the basic purchases or after them, never between."""
    state.order.may_raise = False
    if state.order.purchases < rules.muster.tactics:
        state.order.purchases = 0
    push(state, Gain.RECRUIT, seat, units, BY_ORDER)
    charge_in(state, seat, Good.STEEL, max(units - free_recruits(state, rules), 0))


@rule
def station(state: State, ledger: Ledger, seat: int, city: int, units: int) -> None:
    state.players[seat].reserve -= units
    state.cities[city].units += units
    ledger.players[seat].units_recruited += units
