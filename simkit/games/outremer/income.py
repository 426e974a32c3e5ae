"""The income phase, and the end of a round or of the game (OU-111 to OU-122, OU-G26, OU-G27)."""

from simkit.kernel import NO_SEAT, bit_count, has, note, pop_lowest, rule, sample

from .bishops import check_holy_lands
from .components import Rules
from .gains import add_influence
from .ledger import Ledger
from .piles import refill
from .pray import turn_position
from .scoring import (
    bull_halves,
    bull_points,
    governor_pays,
    governors_of,
    has_sanctity,
    has_supremacy,
    score,
)
from .state import NONE, SARACENS, State, push
from .vocabulary import GOODS, MARKETS, Boost, Ending, Origin, Phase, Step


@rule
def taxes(state: State, rules: Rules, seat: int) -> int:
    cities, capital = state.held[seat], state.players[seat].capital
    coins = rules.capital_coins if capital != NONE and has(cities, capital) else 0
    while cities:
        city, cities = pop_lowest(cities)
        coins += rules.dials.coins[state.cities[city].level - 1]
    return coins


@rule
def income(state: State, rules: Rules, ledger: Ledger) -> None:
    """A step of chance, since it turns up bishops and refills the markets."""
    check_holy_lands(state, rules)
    for seat in range(rules.players):
        player = state.players[seat]
        player.coins += taxes(state, rules, seat) + state.boosts[Boost.TAXES]
        _refresh(state, ledger, seat)
        _pay_governors(state, rules, ledger, seat, governors_of(state, seat))
        _pay_governors(state, rules, ledger, seat, player.extra_governors)
        holy = player.holy_lands * rules.holy_land_influence
        add_influence(state, ledger, seat, holy, Origin.HOLY_LANDS)
    if ledger.kept:
        _record_round(state, rules, ledger)
    ending = _ending(state, rules)
    if ending == NONE:
        _next_round(state, rules, ledger)
        return
    state.phase = Phase.OVER
    if ledger.kept:
        _record_end(state, rules, ledger, ending)


@rule
def _refresh(state: State, ledger: Ledger, seat: int) -> None:
    player = state.players[seat]
    for good in range(GOODS):
        ledger.players[seat].goods_idle[good] += player.goods[good] - player.spent[good]
        player.spent[good] = 0
    player.spent_buildings, player.spent_spies = 0, 0


@rule
def _pay_governors(state: State, rules: Rules, ledger: Ledger, seat: int, governors: int) -> None:
    while governors:
        card, governors = pop_lowest(governors)
        influence = governor_pays(state, rules, seat, card, state.players[seat].holy_lands)
        add_influence(state, ledger, seat, influence, Origin.GOVERNORS)
        note(ledger.governor_paid, seat, card, influence)


@rule
def _ending(state: State, rules: Rules) -> int:
    supremacy, sanctity, cityless = False, False, False
    for seat in range(rules.players):
        supremacy |= has_supremacy(state, rules, seat)
        sanctity |= has_sanctity(state, rules, seat)
        cityless |= state.held[seat] == 0
    if supremacy:
        return Ending.SUPREMACY_AND_SANCTITY if sanctity else Ending.SUPREMACY
    if sanctity:
        return Ending.SANCTITY
    if cityless:
        return Ending.PLAYER_WITHOUT_A_CITY
    return Ending.ROUND_LIMIT if state.round == rules.rounds else NONE


@rule
def _next_round(state: State, rules: Rules, ledger: Ledger) -> None:
    for deck in range(MARKETS):
        refill(state, rules, ledger, deck)
    for boost in range(len(state.boosts)):
        state.boosts[boost] = 0
    state.round += 1
    state.phase, state.event = Phase.EVENT, NONE
    push(state, Step.EVENT, 0)


@rule
def _record_round(state: State, rules: Rules, ledger: Ledger) -> None:
    for seat in range(rules.players):
        player, position = state.players[seat], 1 + turn_position(state, rules, seat)
        sample(ledger.score, seat, state.round, score(state, rules, seat))
        sample(ledger.influence, seat, state.round, player.influence)
        sample(ledger.cities, seat, state.round, bit_count(state.held[seat]))
        sample(ledger.holy_lands, seat, state.round, player.holy_lands)
        sample(ledger.sainthood, seat, state.round, player.space, position)


@rule
def _record_end(state: State, rules: Rules, ledger: Ledger, ending: int) -> None:
    ledger.ending, ledger.rounds = ending, state.round
    for city in range(rules.cities_count):
        place = state.cities[city]
        note(
            ledger.city_held, NO_SEAT if place.owner == SARACENS else place.owner, city, place.level
        )
    for seat in range(rules.players):
        _record_final_score(state, rules, ledger, seat)
        record, player = ledger.players[seat], state.players[seat]
        record.final_cities, record.final_holy_lands = (
            bit_count(state.held[seat]),
            player.holy_lands,
        )
        record.coins_left, record.enhanced_unresolved = player.coins, bit_count(player.enhanced)


@rule
def _record_final_score(state: State, rules: Rules, ledger: Ledger, seat: int) -> None:
    record, player = ledger.players[seat], state.players[seat]
    supremacy, sanctity = has_supremacy(state, rules, seat), has_sanctity(state, rules, seat)
    record.conditions = supremacy + 2 * sanctity
    record.points[Origin.SUPREMACY] = supremacy * rules.supremacy.points
    record.points[Origin.SANCTITY] = sanctity * rules.sanctity.points
    record.points[Origin.COINS] = player.coins // rules.coins_per_point
    record.points[Origin.BULL] = bull_points(state, rules, seat, player.holy_lands)
    upper, lower = bull_halves(state, rules, seat, player.bull, player.holy_lands)
    if upper >= lower:
        note(ledger.upper_half_scored, seat, player.bull, upper)
    else:
        note(ledger.lower_half_scored, seat, player.bull, lower)
