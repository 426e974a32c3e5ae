"""What must hold after every step (OU-I1 to OU-I14)."""

import simkit.flow as f
import simkit.kernel as k

from .battle import forfeit
from .cards import limit_rescripts
from .components import Player
from .game import Outremer
from .march import free_movement, march_to
from .muster import free_recruits
from .numbers import TOP_LEVEL
from .paying import pay
from .printed import FIRST_STARTER
from .sets import bit, members
from .shopping import buy_tactic, construct
from .starters import is_possible
from .vocabulary import BUILDING_DECKS, SHARED_DECKS, TACTIC_DECKS, Deck, Gain, Phase, Side, Stage


def invariants(game: Outremer) -> None:
    _check_cities(game)
    for player in game.players:
        _check_units_and_goods(game, player)
        _check_bishops(game, player)
        _check_hand(game, player)
    for deck in SHARED_DECKS:
        _check_deck(game, deck)
    _check_spies(game)
    _check_tokens(game)
    _check_tracks(game)
    _check_order(game)
    if game.fight.stage in (Stage.MANOEUVRES, Stage.DECIDED):
        _check_battle(game)


def _check_cities(game: Outremer) -> None:
    held = k.bit_count(game.saracen_cities) + sum(k.bit_count(one.cities) for one in game.players)
    assert held == len(game.cities), "a city has two owners, or none"
    for city in game.cities:
        is_fought_over = game.fight.stage != Stage.PEACE and game.fight.city is city
        assert game.held_by(city.owner) & bit(city), "a city's dial is not with its owner"
        assert city.units >= (0 if is_fought_over else 1), "a city stands empty"
        assert 1 <= city.level <= TOP_LEVEL, "a city's level is off its dial"
        assert city.owner or (city.level == 1 and not city.governor), "a Saracen city is developed"


def _check_units_and_goods(game: Outremer, player: Player) -> None:
    units = player.reserve + sum(city.units for city in game.cities_of(player))
    units += game.fight.attackers * (game.fight.armies[Side.ATTACKER].owner is player)
    assert player.reserve >= 0 and units == game.units, "units were made or lost"
    for good, held in player.goods.items():
        shown = sum(city.goods_shown for city in game.cities_of(player) if city.colour == good)
        assert held == shown, "a player's goods are not those of their dials"
        assert 0 <= player.spent[good] <= held, "more goods are spent than owned"
    assert player.coins >= 0 and player.score >= 0, "coins or influence are negative"


def _check_bishops(game: Outremer, player: Player) -> None:
    bishops, seniors, cities = player.bishops, k.bit_count(player.bishops.seniors), 0
    juniors = k.bit_count(bishops.placed) - seniors
    assert seniors <= game.bishops[1], "too many bishops are of level 2"
    assert juniors <= game.bishops[0], "too many bishops are of level 1"
    assert not (bishops.revealed | bishops.seniors) & ~bishops.placed, "one in reserve is marked"
    assert not bishops.known_seniors & ~bishops.revealed, "an unrevealed level is known"
    assert not bishops.secret_seniors & bishops.revealed, "a revealed level is secret"
    for piece in members(bishops.placed):
        cities |= bit(bishops.at[piece])
    assert cities == bishops.cities, "the cities with bishops are miscounted"


def _check_hand(game: Outremer, player: Player) -> None:
    """A card that has just been gained may be one too many."""
    hand, is_buyer = player.hand, game.order.player is player
    for deck, cards in hand.secret.items():
        assert k.bit_count(cards) == hand.sizes[deck], "a hand is miscounted"
    size = len(game.starting_tactics) + (is_buyer and f.is_under_way(buy_tactic))
    size -= player.is_to_move and f.is_under_way(forfeit)
    size += sum(one is player and deck in TACTIC_DECKS for one, deck, _ in game.grants)
    assert k.bit_count(hand.tactics) == size, "a hand of tactics has the wrong size"
    assert is_possible(hand, hand.tactics >> FIRST_STARTER), "rivals rule out the true hand"
    most = game.build.limit + (is_buyer and f.is_under_way(construct)) + len(game.grants)
    assert k.bit_count(player.buildings) <= most, "a player holds too many buildings"
    assert not player.spent_buildings & ~player.buildings, "a spent mark lies on no building"
    if not (game.grants or f.is_under_way(limit_rescripts)):
        assert hand.rescript_count <= game.pray.rescript_limit, "too many rescripts are held"
    assert not player.spies_on[player], "a player spies on themselves"
    assert not player.has_bull or hand.bulls & bit(player.bull), "a bull is astray"


def _in_play(game: Outremer, player: Player, deck: Deck) -> int:
    """A player's cards of a deck that everyone can see."""
    if deck in BUILDING_DECKS:
        return player.buildings & game.whole_decks[deck]
    if deck == Deck.GOVERNORS:
        return sum(bit(city.governor) for city in game.cities_of(player) if city.governor)
    if deck == Deck.SPIES:
        return sum(bit(spy) for spy in player.spies_on.values() if spy)
    return player.hand.shown_tactics & game.whole_decks[deck] if deck in TACTIC_DECKS else 0


def _check_deck(game: Outremer, deck: Deck) -> None:
    stock, hidden, whole = game.decks[deck], 0, game.whole_decks[deck]
    found = stock.unseen | stock.returned | stock.market
    count = k.bit_count(stock.unseen) + k.bit_count(stock.returned) + k.bit_count(stock.market)
    for player in game.players:
        secret, seen = player.hand.secret[deck], _in_play(game, player, deck)
        assert not secret & (hidden | ~stock.unseen), "a secret card lies elsewhere"
        older = k.bit_count(secret & stock.held_over)
        assert older == player.hand.held_over[deck], "cards held over a reshuffle are miscounted"
        hidden, found, count = hidden | secret, found | seen, count + k.bit_count(seen)
        if deck == Deck.GOVERNORS and player.state:
            whole |= bit(player.state.governor)
    assert count == k.bit_count(found), "a card lies in two places"
    assert not whole & ~found, "a card is lost"
    assert found == whole or deck == Deck.GOVERNORS, "a card lies in the wrong deck"
    assert k.bit_count(stock.market) <= game.market_sizes[deck], "a market is too large"


def _check_spies(game: Outremer) -> None:
    for target in game.players:
        spies = (player.spies_on[target] for player in game.players)
        assert target.watchers == sum(bit(spy) for spy in spies if spy), "spies are miscounted"
    active = sum(player.watchers for player in game.players)
    assert not game.spent_spies & ~active, "a spent spy is not active"


def _check_tokens(game: Outremer) -> None:
    for player in game.players:
        enhanced = sum(quadrant.outer is player for quadrant in game.quadrants.values())
        assert enhanced <= game.planning.enhanced_orders, "too many orders are enhanced"
        for quadrant in game.quadrants.values():
            tokens = quadrant.stack.count(player) + (quadrant.outer is player)
            assert (quadrant.enhanced is player) <= tokens <= 1, "an order token is astray"
    if game.phase not in (Phase.PLANNING, Phase.ORDERS):
        for quadrant in game.quadrants.values():
            carried = quadrant.enhanced is not None
            assert not quadrant.outer and len(quadrant.stack) == carried, "a token stayed out"


def _check_tracks(game: Outremer) -> None:
    assert 1 <= game.round <= game.rounds, "the game outlasted its rounds"
    ahead = game.sainthood.length + 1
    for player in game.in_turn_order() if game.phase != Phase.SET_UP else ():
        assert 1 <= player.sainthood < ahead, "turn order is not that of the sainthood track"
        ahead = player.sainthood
    if game.phase not in (Phase.SET_UP, Phase.EVENT):
        discarded = min(game.round - 1, len(game.saracens.track))
        assert k.bit_count(game.past_events) == game.round, "an event was skipped or repeated"
        assert game.tokens_discarded == discarded, "the raid tokens are out of step"
    holy_lands = sum(player.holy_lands for player in game.players)
    assert holy_lands <= len(game.cities), "a city is holy to two players"


def _check_order(game: Outremer) -> None:
    order, recruits = game.order, free_recruits(game) + game.muster.most_steel
    for effect in game.effects_due():
        if effect.gain == Gain.RECRUIT and effect.origin is None:
            assert effect.amount <= recruits, "an order recruits too many"
    movement = free_movement(game, order.is_enhanced) + game.march.most_horses
    assert order.unsent <= movement, "an order moves too many"
    is_paying = f.is_under_way(pay) or f.is_under_way(march_to)
    assert is_paying or not any(order.owed.values()), "a purchase was left unpaid"


def _check_battle(game: Outremer) -> None:
    fight = game.fight
    assert fight.attackers >= 0, "a side has fewer than no units"
    assert len(fight.resolved) <= 2 * game.battle.manoeuvres, "a battle has too many manoeuvres"
    for side, army in fight.armies.items():
        manoeuvres = sum(one == side for one, _, _ in fight.resolved)
        assert k.bit_count(army.played) <= game.battle.manoeuvres, "a side played too many cards"
        assert army.cover_count == manoeuvres, "a half went uncovered"
        assert k.bit_count(army.covers) == army.cover_count, "the covers are miscounted"
        assert not army.covers & army.played, "a cover was played"
        assert army.commander is not fight.armies[side.other].commander, "one plays both sides"
        if army.owner:
            assert not army.covers & ~army.owner.hand.tactics, "a cover is astray"
        elif army.has_saracen_hand:
            assert k.bit_count(army.saracen_hand) == len(game.starting_tactics), "a hand is short"
            assert not (army.covers | army.played) & ~army.saracen_hand, "a card is astray"
