"""What rivals know of a player's starting tactics, which come and go face down (OU-77, OU-105).

A set of them is numbered by its bits. A set is possible if some run of face-down changes leads to
it, and it has every card that has been played since.
"""

import simkit.flow as f
import simkit.kernel as k

from .components import SETS_IN_A_WORD, Hand, StarterSets
from .game import Outremer
from .printed import FIRST_STARTER, Tactic
from .sets import bit
from .vocabulary import Deck, Luck

STARTERS = Deck.STARTING_TACTICS


def _add(sets: StarterSets, cards: int) -> None:
    sets.words[cards // SETS_IN_A_WORD] |= 1 << cards % SETS_IN_A_WORD


@f.trusted
def is_possible(hand: Hand, cards: int) -> bool:
    shown = hand.shown_tactics >> FIRST_STARTER
    word = hand.possible_starters.words[cards // SETS_IN_A_WORD]
    return cards & shown == shown and k.has(word, cards % SETS_IN_A_WORD)


@f.trusted
def _change_face_down(game: Outremer, hand: Hand, is_discard: bool) -> None:
    after = k.fresh(StarterSets)
    for cards in range(1 << len(game.starting_tactics)):
        for card in range(len(game.starting_tactics) * is_possible(hand, cards)):
            if k.has(cards, card) == is_discard:
                _add(after, cards ^ 1 << card)
    hand.possible_starters = after


def deal_starters(game: Outremer, hand: Hand) -> None:
    hand.shown_tactics = game.whole_decks[STARTERS]
    _add(hand.possible_starters, hand.shown_tactics >> FIRST_STARTER)


@f.trusted
def discard_starter(game: Outremer, hand: Hand, tactic: Tactic) -> None:
    """Any of those that rivals had seen may be the one that went."""
    _change_face_down(game, hand, True)
    shown = hand.shown_tactics & game.whole_decks[STARTERS]
    hand.shown_tactics ^= shown
    hand.secret[STARTERS] = (hand.secret[STARTERS] | shown) ^ bit(tactic)
    hand.sizes[STARTERS] += k.bit_count(shown) - 1


@f.trusted
def recover_starter(game: Outremer, hand: Hand, tactic: Tactic) -> None:
    _change_face_down(game, hand, False)
    hand.secret[STARTERS] |= bit(tactic)
    hand.sizes[STARTERS] += 1


@f.trusted
def redeal_starters(game: Outremer, hand: Hand) -> None:
    chosen = found = 0
    for cards in range(1 << len(game.starting_tactics) if hand.sizes[STARTERS] else 0):
        if is_possible(hand, cards):
            found += 1
            if k.roll(game.dice, Luck.DECKS + STARTERS, found) == 0:
                chosen = cards
    hand.secret[STARTERS] = chosen << FIRST_STARTER & ~hand.shown_tactics
