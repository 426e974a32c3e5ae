"""What rivals know of a player's starting tactics, which come and go face down (OU-77, OU-105).

A set of them is numbered by its bits. A set is possible if some run of face-down changes leads to
it, and it has every card that has been played since.
"""

from simkit.kernel import bit_count, fresh, has, roll, rule

from .components import FIRST_STARTER, Rules
from .state import DECK_DRAWS, SETS_IN_A_WORD, Player, StarterSets, State
from .vocabulary import Deck


@rule
def _add(sets: StarterSets, cards: int) -> None:
    sets.words[cards // SETS_IN_A_WORD] |= 1 << cards % SETS_IN_A_WORD


@rule
def is_possible(player: Player, cards: int) -> bool:
    shown = player.shown_tactics >> FIRST_STARTER
    word = player.possible_starters.words[cards // SETS_IN_A_WORD]
    return cards & shown == shown and has(word, cards % SETS_IN_A_WORD)


@rule
def _change_face_down(rules: Rules, player: Player, is_discard: bool) -> None:
    after = fresh(StarterSets)
    for cards in range(1 << rules.starting_tactics_count):
        if is_possible(player, cards):
            for card in range(rules.starting_tactics_count):
                if has(cards, card) == is_discard:
                    _add(after, cards ^ 1 << card)
    player.possible_starters = after


@rule
def deal_starters(rules: Rules, player: Player) -> None:
    player.shown_tactics = rules.decks[Deck.STARTING_TACTICS]
    _add(player.possible_starters, player.shown_tactics >> FIRST_STARTER)


@rule
def discard_starter(rules: Rules, player: Player, card: int) -> None:
    """Any of those that rivals had seen may be the one that went."""
    _change_face_down(rules, player, True)
    deck = Deck.STARTING_TACTICS
    shown = player.shown_tactics & rules.decks[deck]
    player.shown_tactics ^= shown
    player.secret[deck] = (player.secret[deck] | shown) ^ 1 << card
    player.secret_count[deck] += bit_count(shown) - 1


@rule
def recover_starter(rules: Rules, player: Player, card: int) -> None:
    _change_face_down(rules, player, False)
    player.secret[Deck.STARTING_TACTICS] |= 1 << card
    player.secret_count[Deck.STARTING_TACTICS] += 1


@rule
def redeal_starters(state: State, rules: Rules, player: Player) -> None:
    chosen, found = 0, 0
    if player.secret_count[Deck.STARTING_TACTICS]:
        for cards in range(1 << rules.starting_tactics_count):
            if is_possible(player, cards):
                found += 1
                if roll(state, DECK_DRAWS + Deck.STARTING_TACTICS, found) == 0:
                    chosen = cards
    player.secret[Deck.STARTING_TACTICS] = chosen << FIRST_STARTER & ~player.shown_tactics
