"""Inventing what a seat does not know, from what it does: hands, bishops' levels and covers."""

from simkit.kernel import bit_count, pop_lowest, roll, roll_member, rule

from .battle import draw_cover, draw_saracen_hand
from .components import Rules
from .starters import redeal_starters
from .state import DECK_DRAWS, DEFENDER, SARACENS, Player, Source, State
from .vocabulary import Deck, Stage, Step


@rule
def redeal(state: State, rules: Rules, seat: int) -> None:
    for deck in range(Deck.STARTING_TACTICS):
        _redeal_deck(state, seat, deck)
    for rival in range(len(state.players)):
        if rival != seat:
            player = state.players[rival]
            player.bull = 0
            if player.has_bull:
                player.bull = roll_member(state, DECK_DRAWS + Deck.BULLS, player.secret[Deck.BULLS])
            redeal_starters(state, rules, player)
            _redeal_levels(state, rules, player)
    for side in range(len(state.fight.sides)):
        if not state.fight.sides[side].shown_to >> seat & 1:
            _redeal_side(state, rules, side)


@rule
def _redeal_deck(state: State, seat: int, deck: int) -> None:
    """A card that was held before a reshuffle is none of those that were shuffled."""
    pile = state.piles[deck]
    left = pile.unseen & ~state.players[seat].secret[deck]
    for rival in range(len(state.players)):
        if rival == seat:
            continue
        player = state.players[rival]
        player.secret[deck] = 0
        for drawn in range(player.secret_count[deck]):
            cards = pile.held_over if drawn < player.held_over[deck] else ~pile.held_over
            card = roll_member(state, DECK_DRAWS + deck, left & cards)
            player.secret[deck] |= 1 << card
            left ^= 1 << card


@rule
def _redeal_levels(state: State, rules: Rules, player: Player) -> None:
    """Each unrevealed bishop is any of the pieces that are not known to stand elsewhere."""
    bishops = player.bishops
    bishops.secret_seniors, pieces = 0, bishops.placed & ~bishops.revealed
    unknown = rules.bishops[0] + rules.bishops[1] - bit_count(bishops.revealed)
    seniors = rules.bishops[1] - bit_count(bishops.known_seniors)
    while pieces:
        piece, pieces = pop_lowest(pieces)
        if roll(state, Source.BISHOPS, unknown) < seniors:
            bishops.secret_seniors |= 1 << piece
            seniors -= 1
        unknown -= 1


@rule
def _redeal_side(state: State, rules: Rules, side: int) -> None:
    cards = state.fight.sides[side]
    cards.saracen_hand, cards.covers = 0, 0
    if side == DEFENDER and cards.owner == SARACENS and has_saracen_hand(state):
        draw_saracen_hand(state, rules)
    for _ in range(cards.cover_count):
        draw_cover(state, side)


@rule
def has_saracen_hand(state: State) -> bool:
    """In a battle against them: whether their cards have been drawn."""
    if state.fight.stage < Stage.MANOEUVRES:
        return False
    for index in range(state.pending.count):
        if state.pending.waiting[index].kind == Step.SARACEN_HAND:
            return False
    return True
