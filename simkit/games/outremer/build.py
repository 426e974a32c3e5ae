"""The build order (OU-54 to OU-61). Buying a building is in `shopping.py`."""

from simkit.kernel import Moves, offer, pop_lowest, rule, take_one, upcoming

from .cities import below_top_level, raise_level
from .components import Rules
from .ledger import Ledger
from .paying import charge_in, most_payable
from .shopping import offer_purchases
from .state import State
from .vocabulary import BY_ORDER, Act, Deck, Gain, Good


@rule
def upgrade_cost(state: State, rules: Rules, city: int) -> int:
    return rules.dials.cost[state.cities[city].level - 1]


@rule
def offer_building(state: State, rules: Rules, seat: int, moves: Moves) -> None:
    cities = below_top_level(state, seat) if state.order.may_raise else 0
    while cities:
        city, cities = pop_lowest(cities)
        if upgrade_cost(state, rules, city) <= most_payable(state, rules, seat, Good.WOOD):
            offer(moves, Act.UPGRADE, city)
    for deck in range(Deck.FREE_BUILDINGS, Deck.GREAT_BUILDINGS + 1):
        offer_purchases(state, rules, seat, deck, moves)
    offer(moves, Act.PASS)


@rule
def upgrade(state: State, rules: Rules, ledger: Ledger, city: int) -> None:
    """In a build order for wood, or free as the gift of a card."""
    if upcoming(state.pending).kind == Gain.UPGRADE:
        _, _, origin = take_one(state.pending)
        raise_level(state, rules, ledger, city, origin)
        return
    cost, state.order.may_raise = upgrade_cost(state, rules, city), False
    raise_level(state, rules, ledger, city, BY_ORDER)
    charge_in(state, state.cities[city].owner, Good.WOOD, cost)
