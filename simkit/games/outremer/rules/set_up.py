"""Setting up (OU-1 to OU-20, OU-G1, OU-G34, OU-G36)."""

import simkit.flow as f
import simkit.kernel as k

from . import decks
from .bishops import ordain
from .cities import appoint, change_hands
from .components import Player, State
from .game import Outremer
from .pray import set_turn_order
from .printed import Bull
from .recording import record_start
from .sets import among, bit, number
from .starters import deal_starters
from .taking import takings
from .vocabulary import MARKETS, SHARED_DECKS, Aspect, Deck, Group, Luck

EXPERT_DRAW = 2


def set_up(game: Outremer) -> None:
    """Every city starts Saracen, and a capital is then cleared for its player."""
    for city in game.cities:
        city.units, city.colour, city.walls = city.saracens, city.good, city.wall
        game.saracen_cities |= bit(city)
    for good, tokens in game.saracens.tokens.items():
        game.raid_tokens[good] = tokens
    for deck in SHARED_DECKS:
        game.decks[deck].unseen = game.whole_decks[deck]
    deal_states(game)
    for state in among(game.states, game.free_states * game.expert.governors):
        game.decks[Deck.GOVERNORS].unseen |= bit(state.governor)
    for player in reversed(game.players):
        player.reserve = game.units
        deal_cards(game, player)
    for deck in MARKETS:
        decks.refill(game, deck)
    set_turn_order(game)
    for player in game.players:
        if player.state:
            found(game, player, player.state)


def deal_states(game: Outremer) -> None:
    """And those parts of a start that are dealt or fixed apart from the state."""
    traits, players = game.traits, len(game.players)
    game.free_states = sum(bit(state) for state in game.states if state.plays_from <= players)
    if traits.state.mode == k.Settled.FIXED:
        game.free_states = sum(bit(traits.state.fixed[seat]) for seat in range(players))
    for seat, state in enumerate(_settled(game, traits.state, Luck.STATES)):
        game.players[seat].state = state
    _deal_aspect(game, Aspect.CAPITAL, traits.capital)
    _deal_aspect(game, Aspect.GOOD, traits.good)
    _deal_aspect(game, Aspect.UNITS, traits.starting_units)
    _deal_aspect(game, Aspect.COINS, traits.starting_coins)
    _deal_aspect(game, Aspect.SAINTHOOD, traits.sainthood_start)


def _deal_aspect(game: Outremer, aspect: Aspect, plan: k.TraitPlan) -> None:
    for seat, state in enumerate(_settled(game, plan, Luck.ASPECTS + aspect)):
        game.players[seat].start[aspect] = state


def _settled(game: Outremer, plan: k.TraitPlan, stream: int) -> list[State]:
    """A state for each seat, or none where the rules decide. Only those in play are dealt."""
    states: list[State] = []
    for player in game.players:
        if plan.mode == k.Settled.DEALT:
            left = game.free_states - sum(map(bit, states))
            states.append(game.states[k.roll_member(game.dice, stream, left)])
        elif plan.mode == k.Settled.FIXED:
            states.append(game.states[plan.fixed[player.seat]])
    return states


def deal_cards(game: Outremer, player: Player) -> None:
    deal_starters(game, player.hand)
    if game.traits.bull.mode == k.Settled.FIXED:
        bull = game.bulls[game.traits.bull.fixed[player.seat]]
        decks.hide(player, Deck.BULLS, number(bull))
        f.note(player, "Drawn", bull)
    else:
        bull = _draw_bull(game, player)
    game.ledger.players[player.seat].bull = number(bull)
    # A seat whose bull is fixed draws none, even under the expert option.
    if game.expert.bulls and game.traits.bull.mode != k.Settled.FIXED:
        _draw_bull(game, player)
    else:
        keep_bull(player, bull)
    for _ in range(EXPERT_DRAW * game.expert.governors):
        governor = decks.draw(game, player, game.governors, Deck.GOVERNORS)
        assert governor
        f.note(player, "Turned up", governor)


def _draw_bull(game: Outremer, player: Player) -> Bull:
    bull = decks.draw(game, player, game.bulls, Deck.BULLS)
    assert bull
    f.note(player, "Drawn", bull)
    return bull


def keep_bull(player: Player, bull: Bull) -> None:
    """A second bull leaves the game unseen, so it stays among what only this player knows."""
    player.bull, player.has_bull = bull, True
    f.note(player, "Kept", bull)


def found(game: Outremer, player: Player, state: State) -> None:
    """Each part of the start is the state's own, unless it was dealt or fixed apart."""
    player.state, start = state, player.start
    game.free_states ^= bit(state)
    for aspect in Aspect:
        start[aspect] = start[aspect] or state
    player.capital = capital = start[Aspect.CAPITAL].capital
    player.coins += start[Aspect.COINS].coins
    player.sainthood = start[Aspect.SAINTHOOD].sainthood
    player.reserve -= start[Aspect.UNITS].units
    capital.colour, capital.walls = start[Aspect.GOOD].capital.good, game.capital_wall
    change_hands(game, capital, player, start[Aspect.UNITS].units)
    if not game.expert.governors:
        capital.governor = state.governor
    ordain(player.bishops, capital, 1)
    player.bishops.revealed = player.bishops.placed
    set_turn_order(game)
    record_start(game, player)


def choose_starts(game: Outremer) -> None:
    """States that are not dealt, and then what experts keep of the cards that they drew."""
    for player in game.players:
        if not player.state:
            move = f.choose(player, "{}", takings(game, Group.STATES, game.free_states))
            found(game, player, game.states[move.card])
    for player in game.players:
        if game.expert.governors:
            keep_governor(game, player)
        if not player.has_bull:
            move = f.choose(player, "{}", takings(game, Group.BULLS, player.hand.bulls))
            keep_bull(player, game.bulls[move.card])


@f.trusted
def keep_governor(game: Outremer, player: Player) -> None:
    """Both are shown, since the other goes face up under the deck."""
    drawn = player.hand.secret
    move = f.choose(player, "{}", takings(game, Group.GOVERNORS, drawn[Deck.GOVERNORS]))
    for governor in among(game.governors, drawn[Deck.GOVERNORS]):
        decks.reveal(game, player, governor)
        if number(governor) != move.card:
            decks.put_under(game, governor)
    assert player.capital
    appoint(game, player.capital, game.governors[move.card])
