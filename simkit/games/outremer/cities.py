"""Cities: their dials, goods and governors, and changing hands (OU-23, OU-G7, OU-G20, OU-G25)."""

from simkit.kernel import Moves, note, offer, pop_lowest, rule

from .components import TOP_LEVEL, Rules
from .gains import announce
from .ledger import Ledger
from .piles import put_under
from .state import NONE, SARACENS, Player, State, push
from .vocabulary import Act, Deck, Deed, Group, Step


@rule
def goods_shown(state: State, rules: Rules, city: int) -> int:
    return 1 + (state.cities[city].level == TOP_LEVEL and rules.cities[city].second_good)


@rule
def adjacent(state: State, rules: Rules, owner: int, city: int) -> int:
    """The neighbours of a city that a seat, or the Saracens, control."""
    return state.held[owner] & rules.neighbours[city]


@rule
def spare_units(state: State, cities: int) -> int:
    """Those that could leave, which is never a city's last (OU-24)."""
    spare = 0
    while cities:
        city, cities = pop_lowest(cities)
        spare += state.cities[city].units - 1
    return spare


@rule
def frontier(state: State, rules: Rules, seat: int) -> int:
    """Every city that is adjacent to one of the seat's, its own included."""
    reached, cities = 0, state.held[seat]
    while cities:
        city, cities = pop_lowest(cities)
        reached |= rules.neighbours[city]
    return reached


@rule
def below_top_level(state: State, seat: int) -> int:
    found, cities = 0, state.held[seat]
    while cities:
        city, cities = pop_lowest(cities)
        if state.cities[city].level < TOP_LEVEL:
            found |= 1 << city
    return found


@rule
def raise_level(state: State, rules: Rules, ledger: Ledger, city: int, origin: int) -> None:
    """A second good turns ready only after any payment, so that it cannot pay for itself."""
    place = state.cities[city]
    place.level += 1
    ledger.players[place.owner].upgrades += 1
    note(ledger.city_upgraded, place.owner, city, place.level)
    announce(state, place.owner, Deed.UPGRADE, origin)
    if goods_shown(state, rules, city) > 1:
        state.players[place.owner].goods[place.good] += 1
        state.players[place.owner].spent[place.good] += 1
        push(state, Step.NEW_GOOD, place.owner, place.good)


@rule
def lower_level(state: State, rules: Rules, city: int, levels: int) -> None:
    place, before = state.cities[city], goods_shown(state, rules, city)
    place.level = max(place.level - levels, 1)
    if goods_shown(state, rules, city) < before:
        _lose_goods(state.players[place.owner], place.good, 1)


@rule
def _lose_goods(player: Player, good: int, amount: int) -> None:
    player.goods[good] -= amount
    player.spent[good] = max(player.spent[good] - amount, 0)


@rule
def change_hands(state: State, rules: Rules, city: int, owner: int, units: int) -> None:
    """The goods follow the dial. In Saracen hands the dial and the governor go back."""
    place, goods = state.cities[city], goods_shown(state, rules, city)
    if place.owner != SARACENS:
        _lose_goods(state.players[place.owner], place.good, goods)
    state.held[place.owner] ^= 1 << city
    state.held[owner] |= 1 << city
    place.owner, place.units = owner, units
    if owner == SARACENS:
        place.level = 1
        _dismiss_governor(state, city)
    else:
        state.players[owner].goods[place.good] += goods


@rule
def _dismiss_governor(state: State, city: int) -> None:
    if state.cities[city].governor != NONE:
        put_under(state, Deck.GOVERNORS, state.cities[city].governor)
    state.cities[city].governor = NONE


@rule
def appoint(state: State, ledger: Ledger, city: int, governor: int) -> None:
    _dismiss_governor(state, city)
    state.piles[Deck.GOVERNORS].market &= ~(1 << governor)
    state.cities[city].governor = governor
    note(ledger.governor_taken, state.cities[city].owner, governor)


@rule
def governed(state: State, seat: int) -> int:
    found, cities = 0, state.held[seat]
    while cities:
        city, cities = pop_lowest(cities)
        if state.cities[city].governor != NONE:
            found |= 1 << city
    return found


@rule
def offer_governors(state: State, cities: int, moves: Moves) -> None:
    """Any of the market, for any of these cities. Only an empty post must be filled."""
    is_vacant = False
    while cities:
        city, cities = pop_lowest(cities)
        is_vacant = state.cities[city].governor == NONE
        market = state.piles[Deck.GOVERNORS].market
        while market:
            governor, market = pop_lowest(market)
            offer(moves, Act.TAKE, Group.GOVERNORS, governor, city)
    if not is_vacant:
        offer(moves, Act.PASS)
