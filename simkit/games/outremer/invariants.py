"""What must hold after every step (OU-I1 to OU-I14)."""

from typing import Annotated

from simkit.kernel import Int16, Record, bit_count, fresh, has, pop_lowest, rule

from .bishops import seniors
from .cities import goods_shown
from .components import FIRST_STARTER, TOP_LEVEL, Rules
from .march import free_movement
from .muster import free_recruits
from .piles import rescript_count, tactics_of
from .redealing import has_saracen_hand
from .scoring import governors_of
from .starters import is_possible
from .state import ATTACKER, NONE, SARACENS, State
from .vocabulary import (
    BY_ORDER,
    GOODS,
    MARKETS,
    ORDERS,
    Deck,
    Gain,
    Good,
    Group,
    Phase,
    Stage,
    Step,
)


class _Goods(Record):
    shown: Annotated[list[Int16], Good]


@rule
def invariants(state: State, rules: Rules) -> None:
    _check_cities(state, rules)
    for seat in range(rules.players):
        _check_units_and_goods(state, rules, seat)
        _check_bishops(state, rules, seat)
        _check_hand(state, rules, seat)
        _check_tokens(state, rules, seat)
    for deck in range(Deck.STARTING_TACTICS):
        _check_deck(state, rules, deck)
    _check_tracks(state, rules)
    _check_pending(state, rules)
    if state.fight.stage >= Stage.MANOEUVRES:
        _check_battle(state, rules)


@rule
def _waiting(state: State, kind: int, seat: int, amount: int) -> int:
    found = 0
    for index in range(state.pending.count):
        step = state.pending.waiting[index]
        found += step.kind == kind and step.seat == seat and step.amount == amount
    return found


@rule
def _check_cities(state: State, rules: Rules) -> None:
    held = 0
    for owner in range(len(state.held)):
        held += bit_count(state.held[owner])
    assert held == rules.cities_count, "a city has two owners, or none"
    for city in range(rules.cities_count):
        place = state.cities[city]
        is_fought_over = state.fight.stage != Stage.PEACE and state.fight.city == city
        assert has(state.held[place.owner], city), "a city's dial is not with its owner"
        assert place.units >= (0 if is_fought_over else 1), "a city stands empty"
        assert 1 <= place.level <= TOP_LEVEL, "a city's level is off its dial"
        if place.owner == SARACENS:
            assert place.level == 1 and place.governor == NONE, "a Saracen city is developed"


@rule
def _check_units_and_goods(state: State, rules: Rules, seat: int) -> None:
    player, cities, shown = state.players[seat], state.held[seat], fresh(_Goods).shown
    units = player.reserve
    if state.fight.sides[ATTACKER].owner == seat:
        units += state.fight.attackers
    while cities:
        city, cities = pop_lowest(cities)
        units += state.cities[city].units
        shown[state.cities[city].good] += goods_shown(state, rules, city)
    assert player.reserve >= 0 and units == rules.units, "units were made or lost"
    for good in range(GOODS):
        assert player.goods[good] == shown[good], "a player's goods are not those of their dials"
        assert 0 <= player.spent[good] <= player.goods[good], "more goods are spent than owned"
    assert player.coins >= 0 and player.influence >= 0, "coins or influence are negative"


@rule
def _check_bishops(state: State, rules: Rules, seat: int) -> None:
    bishops = state.players[seat].bishops
    senior, cities, pieces = bit_count(seniors(bishops)), 0, bishops.placed
    assert senior <= rules.bishops[1], "too many bishops are of level 2"
    assert bit_count(pieces) - senior <= rules.bishops[0], "too many bishops are of level 1"
    assert (bishops.revealed | seniors(bishops)) & ~pieces == 0, "a bishop in reserve is marked"
    assert bishops.known_seniors & ~bishops.revealed == 0, "an unrevealed level is known"
    assert bishops.secret_seniors & bishops.revealed == 0, "a revealed level is secret"
    while pieces:
        piece, pieces = pop_lowest(pieces)
        cities |= 1 << bishops.at[piece]
    assert cities == bishops.cities, "the cities with bishops are miscounted"


@rule
def _check_hand(state: State, rules: Rules, seat: int) -> None:
    player = state.players[seat]
    for deck in range(len(player.secret)):
        assert bit_count(player.secret[deck]) == player.secret_count[deck], "a hand is miscounted"
    size = rules.starting_tactics_count + _waiting(state, Step.DISCARD, seat, Group.TACTICS)
    size -= _waiting(state, Step.RECOVER, seat, 0)
    assert bit_count(tactics_of(player)) == size, "a hand of tactics has the wrong size"
    assert is_possible(player, tactics_of(player) >> FIRST_STARTER), "rivals rule out the true hand"
    most = rules.build.limit + _waiting(state, Step.DISCARD, seat, Group.BUILDINGS)
    assert bit_count(player.buildings) <= most, "a player holds too many buildings"
    assert player.spent_buildings & ~player.buildings == 0, "a spent mark lies on no building"
    if not _waiting(state, Step.DISCARD, seat, Group.RESCRIPTS):
        assert rescript_count(player) <= rules.pray.rescript_limit, "too many rescripts are held"
    assert player.spy_on[seat] == NONE, "a player spies on themselves"
    assert not player.has_bull or has(player.secret[Deck.BULLS], player.bull), "a bull is astray"


@rule
def _check_tokens(state: State, rules: Rules, seat: int) -> None:
    player = state.players[seat]
    for order in range(ORDERS):
        stack, stacked = state.stacks[order], 0
        for index in range(stack.height):
            stacked += stack.seats[index] == seat
        assert stacked == player.tokens_in >> order & 1, "an order token is astray"
        assert (stack.outer == seat) == has(player.tokens_out, order), "an outer token is astray"
    assert player.tokens_in & player.tokens_out == 0, "an order token is in two slots"
    assert player.enhanced & ~player.tokens_in == 0, "an enhanced token is in no stack"
    assert bit_count(player.tokens_out) <= rules.planning.enhanced_orders, "too many are enhanced"
    if state.phase != Phase.PLANNING and state.phase != Phase.ORDERS:
        assert player.tokens_out == 0 and player.tokens_in == player.enhanced, "a token stayed out"


@rule
def _in_play(state: State, rules: Rules, seat: int, deck: int) -> int:
    """A seat's cards of a deck that everyone can see."""
    player, cards = state.players[seat], 0
    if deck <= Deck.GREAT_BUILDINGS:
        return player.buildings & rules.decks[deck]
    if deck <= Deck.GREAT_TACTICS:
        return player.shown_tactics & rules.decks[deck]
    if deck == Deck.GOVERNORS:
        return governors_of(state, seat)
    for target in range(rules.players):
        if deck == Deck.SPIES and player.spy_on[target] != NONE:
            cards |= 1 << player.spy_on[target]
    return cards


@rule
def _check_deck(state: State, rules: Rules, deck: int) -> None:
    pile, hidden, whole = state.piles[deck], 0, rules.decks[deck]
    found = pile.unseen | pile.returned | pile.market
    count = bit_count(pile.unseen) + bit_count(pile.returned) + bit_count(pile.market)
    for seat in range(rules.players):
        player, seen = state.players[seat], _in_play(state, rules, seat, deck)
        assert player.secret[deck] & (hidden | ~pile.unseen) == 0, "a secret card lies elsewhere"
        older = bit_count(player.secret[deck] & pile.held_over)
        assert older == player.held_over[deck], "the cards held over a reshuffle are miscounted"
        hidden |= player.secret[deck]
        found |= seen
        count += bit_count(seen)
        if deck == Deck.GOVERNORS and player.realm != NONE:
            whole |= 1 << rules.states[player.realm].governor
    assert count == bit_count(found), "a card lies in two places"
    assert whole & ~found == 0, "a card is lost"
    assert found == whole or deck == Deck.GOVERNORS, "a card lies in the wrong deck"
    most = rules.market_sizes[deck] if deck < MARKETS else 0
    assert bit_count(pile.market) <= most, "a market is too large"


@rule
def _check_tracks(state: State, rules: Rules) -> None:
    assert 1 <= state.round <= rules.rounds, "the game outlasted its rounds"
    if state.phase == Phase.SET_UP:
        return
    ahead = rules.sainthood.length + 1
    for position in range(rules.players):
        space = state.players[state.turn_order[position]].space
        assert 1 <= space < ahead, "turn order is not that of the sainthood track"
        ahead = space
    if state.phase != Phase.EVENT:
        revealed = rules.events_count - bit_count(state.events_left)
        discarded = min(state.round - 1, rules.saracens.track_count)
        assert revealed == state.round, "an event was skipped or repeated"
        assert state.tokens_discarded == discarded, "the raid tokens are out of step"
        assert state.to_raid == 0, "a city was left unraided"
    holy_lands = 0
    for seat in range(rules.players):
        holy_lands += state.players[seat].holy_lands
    assert holy_lands <= rules.cities_count, "a city is holy to two players"


@rule
def _check_pending(state: State, rules: Rules) -> None:
    assert (state.pending.count == 0) == (state.phase == Phase.OVER), "play has stopped early"
    recruits = free_recruits(state, rules) + rules.muster.most_steel
    movement = free_movement(state, rules, state.order.enhanced) + rules.march.most_horses
    for index in range(state.pending.count):
        step = state.pending.waiting[index]
        if step.kind == Gain.RECRUIT and step.detail == BY_ORDER:
            assert step.amount <= recruits, "an order recruits too many"
        assert step.kind != Step.SEND or step.amount <= movement, "an order moves too many"
        assert (
            step.kind != Step.PAY
            or index == state.pending.count - 1
            or (state.pending.waiting[index + 1].kind == Step.SEND)
        ), "something came between a purchase and its payment"


@rule
def _check_battle(state: State, rules: Rules) -> None:
    fight = state.fight
    assert fight.attackers >= 0, "a side has fewer than no units"
    assert fight.count <= 2 * rules.battle.manoeuvres, "a battle has too many manoeuvres"
    for index in range(len(fight.sides)):
        side = fight.sides[index]
        assert bit_count(side.played) <= rules.battle.manoeuvres, "a side played too many cards"
        assert side.cover_count == (fight.count + index) // 2, "a half went uncovered"
        assert bit_count(side.covers) == side.cover_count, "the covers are miscounted"
        assert side.covers & side.played == 0, "a cover was played"
        assert side.commander != fight.sides[1 - index].commander, "one seat plays both sides"
        if side.owner != SARACENS:
            assert side.covers & ~tactics_of(state.players[side.owner]) == 0, "a cover is astray"
        elif has_saracen_hand(state):
            assert bit_count(side.saracen_hand) == rules.starting_tactics_count, "a hand is short"
            assert (side.covers | side.played) & ~side.saracen_hand == 0, "a card is astray"
