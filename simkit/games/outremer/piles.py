"""Decks, markets and hands (OU-27, OU-G14). No deck has an order: a card is rolled when drawn."""

from simkit.kernel import NO_SEAT, bit_count, has, note, roll_member, rule

from .components import Rules
from .ledger import Ledger
from .starters import discard_starter
from .state import DECK_DRAWS, NONE, Player, State
from .vocabulary import Deck


@rule
def deck_size(state: State, deck: int) -> int:
    """With the cards that lie face up beneath it."""
    size = bit_count(state.piles[deck].unseen | state.piles[deck].returned)
    for seat in range(len(state.players)):
        size -= state.players[seat].secret_count[deck]
    return size


@rule
def top_card(state: State, deck: int) -> int:
    """Roll the top card, or give `NONE`. It stays unseen until it is hidden in a hand or shown."""
    pile = state.piles[deck]
    cards = pile.unseen
    for seat in range(len(state.players)):
        cards &= ~state.players[seat].secret[deck]
    if cards == 0:
        cards, pile.returned, pile.held_over = pile.returned, 0, pile.unseen
        for seat in range(len(state.players)):
            state.players[seat].held_over[deck] = state.players[seat].secret_count[deck]
        pile.unseen |= cards
    return roll_member(state, DECK_DRAWS + deck, cards) if cards else NONE


@rule
def draw_secretly(state: State, seat: int, deck: int) -> int:
    card = top_card(state, deck)
    if card != NONE:
        hide(state.players[seat], deck, card)
    return card


@rule
def draw_openly(state: State, deck: int) -> int:
    card = top_card(state, deck)
    if card != NONE:
        state.piles[deck].unseen ^= 1 << card
    return card


@rule
def hide(player: Player, deck: int, card: int) -> None:
    player.secret[deck] |= 1 << card
    player.secret_count[deck] += 1


@rule
def reveal(state: State, seat: int, deck: int, card: int) -> None:
    """Take a card out of the secret part of a hand, in sight of all."""
    player = state.players[seat]
    player.secret[deck] ^= 1 << card
    player.secret_count[deck] -= 1
    player.held_over[deck] -= has(state.piles[deck].held_over, card)
    state.piles[deck].unseen &= ~(1 << card)
    state.piles[deck].held_over &= ~(1 << card)


@rule
def put_under(state: State, deck: int, card: int) -> None:
    state.piles[deck].returned |= 1 << card


@rule
def refill(state: State, rules: Rules, ledger: Ledger, deck: int) -> None:
    pile = state.piles[deck]
    for _ in range(min(rules.market_sizes[deck] - bit_count(pile.market), deck_size(state, deck))):
        card = draw_openly(state, deck)
        pile.market |= 1 << card
        if deck <= Deck.GREAT_BUILDINGS:
            note(ledger.building_offered, NO_SEAT, card)
        elif deck <= Deck.GREAT_TACTICS:
            note(ledger.tactic_offered, NO_SEAT, card)
        else:
            note(ledger.governor_offered, NO_SEAT, card)


@rule
def tactics_of(player: Player) -> int:
    bought = player.secret[Deck.TACTICS] | player.secret[Deck.GREAT_TACTICS]
    return player.shown_tactics | bought | player.secret[Deck.STARTING_TACTICS]


@rule
def bought_tactics(rules: Rules, player: Player) -> int:
    shown = bit_count(player.shown_tactics & ~rules.decks[Deck.STARTING_TACTICS])
    return shown + player.secret_count[Deck.TACTICS] + player.secret_count[Deck.GREAT_TACTICS]


@rule
def show_tactic(state: State, rules: Rules, seat: int, card: int) -> None:
    if not has(state.players[seat].shown_tactics, card):
        reveal(state, seat, rules.cards[card].deck, card)
        state.players[seat].shown_tactics |= 1 << card


@rule
def discard_tactic(state: State, rules: Rules, seat: int, card: int) -> None:
    deck = rules.cards[card].deck
    if deck == Deck.STARTING_TACTICS:
        discard_starter(rules, state.players[seat], card)
        return
    show_tactic(state, rules, seat, card)
    state.players[seat].shown_tactics ^= 1 << card
    put_under(state, deck, card)


@rule
def rescripts_of(player: Player) -> int:
    return player.secret[Deck.RESCRIPTS] | player.secret[Deck.GREAT_RESCRIPTS]


@rule
def rescript_count(player: Player) -> int:
    return player.secret_count[Deck.RESCRIPTS] + player.secret_count[Deck.GREAT_RESCRIPTS]


@rule
def discard_rescript(state: State, rules: Rules, seat: int, card: int) -> None:
    deck = Deck.RESCRIPTS + rules.rescripts[card].level - 1
    reveal(state, seat, deck, card)
    put_under(state, deck, card)
