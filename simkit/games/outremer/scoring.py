"""What governors and bulls count, the end conditions, and the final score (OU-113, OU-119 on)."""

from simkit.kernel import Standing, bit_count, pop_lowest, rule

from .components import Rules
from .piles import bought_tactics, rescript_count
from .state import NONE, State
from .vocabulary import GOODS, Tally


@rule
def tally(state: State, rules: Rules, seat: int, counts: int, holy_lands: int) -> int:
    """Holy lands are given, since nobody knows them for sure between checks."""
    player = state.players[seat]
    if counts < GOODS:
        return player.goods[counts]
    if counts <= Tally.CITY_LEVELS:
        return _tally_of_the_map(state, rules, seat, counts)
    if counts == Tally.BISHOPS:
        return bit_count(player.bishops.placed)
    if counts == Tally.HOLY_LANDS:
        return holy_lands
    if counts == Tally.BUILDINGS:
        return bit_count(player.buildings)
    if counts == Tally.BOUGHT_TACTICS:
        return bought_tactics(rules, player)
    if counts == Tally.RESCRIPTS:
        return rescript_count(player)
    if counts == Tally.ACTIVE_SPIES:
        active = 0
        for target in range(rules.players):
            active += player.spy_on[target] != NONE
        return active
    return player.coins if counts == Tally.COINS else player.space


@rule
def _tally_of_the_map(state: State, rules: Rules, seat: int, counts: int) -> int:
    player, cities, found = state.players[seat], state.held[seat], 0
    if counts == Tally.UNITS:
        return rules.units - player.reserve
    if counts == Tally.CITIES:
        return bit_count(cities)
    if counts == Tally.CENTRAL_CITIES:
        return bit_count(cities & rules.central)
    if counts == Tally.KINDS_OF_GOODS:
        for good in range(GOODS):
            found += player.goods[good] > 0
        return found
    while cities:
        city, cities = pop_lowest(cities)
        found += state.cities[city].level
    return found


@rule
def governors_of(state: State, seat: int) -> int:
    found, cities = 0, state.held[seat]
    while cities:
        city, cities = pop_lowest(cities)
        if state.cities[city].governor != NONE:
            found |= 1 << state.cities[city].governor
    return found


@rule
def governor_pays(state: State, rules: Rules, seat: int, card: int, holy_lands: int) -> int:
    governor = rules.governors[card]
    return (
        tally(state, rules, seat, governor.counts, holy_lands) // governor.per * governor.influence
    )


@rule
def bull_halves(state: State, rules: Rules, seat: int, card: int, holy: int) -> tuple[int, int]:
    bull = rules.bulls[card]
    upper = tally(state, rules, seat, bull.upper_counts, holy) // bull.upper_per
    lower = tally(state, rules, seat, bull.lower_counts, holy) // bull.lower_per
    return min(upper * bull.upper_influence, bull.most), min(
        lower * bull.lower_influence, bull.most
    )


@rule
def bull_points(state: State, rules: Rules, seat: int, holy_lands: int) -> int:
    """The better half (OU-G27), and the same of any bull that was granted."""
    player, points = state.players[seat], 0
    if player.has_bull:
        upper, lower = bull_halves(state, rules, seat, player.bull, holy_lands)
        points = max(upper, lower)
    granted = player.extra_bulls
    while granted:
        card, granted = pop_lowest(granted)
        upper, lower = bull_halves(state, rules, seat, card, holy_lands)
        points += max(upper, lower)
    return points


@rule
def has_supremacy(state: State, rules: Rules, seat: int) -> bool:
    return bit_count(state.held[seat]) >= rules.supremacy.needs


@rule
def has_sanctity(state: State, rules: Rules, seat: int) -> bool:
    return state.players[seat].holy_lands >= rules.sanctity.needs


@rule
def score(state: State, rules: Rules, seat: int) -> int:
    """If the game ended now, with the holy lands of the last check."""
    player = state.players[seat]
    points = player.influence + bull_points(state, rules, seat, player.holy_lands)
    points += has_supremacy(state, rules, seat) * rules.supremacy.points
    points += has_sanctity(state, rules, seat) * rules.sanctity.points
    return points + player.coins // rules.coins_per_point


@rule
def standing(state: State, rules: Rules, seat: int, result: Standing) -> None:
    result.score = score(state, rules, seat)
    result.tie_breaks[0] = int(has_supremacy(state, rules, seat)) + has_sanctity(state, rules, seat)
    result.tie_breaks[1] = state.players[seat].space
