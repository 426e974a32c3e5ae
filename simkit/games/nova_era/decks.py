"""The nine decks, the display, the offer and the hands: where cards are before they are played."""

from typing import Annotated

from simkit.kernel import NO_SEAT, Int16, Record, has, note, pop_lowest, roll, rule

from .components import ERAS, MOST_COLUMNS, Rules
from .ledger import From, Ledger
from .piles import PILE_CAPACITY, Pile, add, remove
from .state import DECK_SOURCES, NONE, Column, Player, State
from .vocabulary import Back, Place

START_DECK = Back.START * ERAS


class Reach(Record):
    """The cards that a seat may develop or expand: the available ones first, then its hand."""

    size: Int16
    available: Int16
    cards: Annotated[list[Int16], MOST_COLUMNS + PILE_CAPACITY]


@rule
def deck_number(back: int, era: int) -> int:
    return back * ERAS + era


@rule
def unseen_in(state: State, deck: Pile) -> int:
    """As bits, by their place in the deck."""
    unseen = 0
    for number in range(deck.size):
        if state.spots[deck.cards[number]].place == Place.UNSEEN:
            unseen |= 1 << number
    return unseen


@rule
def draw_number(state: State, rules: Rules, deck: int, left: int) -> int:
    """One of the cards left, each with equal chance.

    A card that has gone is drawn again, so a deck that lacks one card deals the others in the same
    order. That keeps a game with a grant close to the same game without.
    """
    assert left, "the deck is empty"
    while True:
        number = roll(state, DECK_SOURCES + deck, rules.decks[deck].size)
        if has(left, number):
            return number


@rule
def turn_up(state: State, rules: Rules, deck: int, place: int) -> int:
    """Deal a card face up, or give `NONE` if the deck has run out."""
    left = unseen_in(state, rules.decks[deck])
    if not left:
        return NONE
    card = rules.decks[deck].cards[draw_number(state, rules, deck, left)]
    state.spots[card].place = place
    return card


@rule
def deal_era(state: State, rules: Rules) -> None:
    """The display row by row, then the offer (NE-4, NE-5, NE-91)."""
    for _ in range(rules.layout.column_height):
        for index in range(rules.table.columns):
            card = turn_up(state, rules, deck_number(Back.TECHNOLOGIES, state.era), Place.DISPLAY)
            if card != NONE:
                column = state.display[index]
                column.cards[column.height] = card
                column.height += 1
    for _ in range(rules.table.personalities):
        card = turn_up(state, rules, deck_number(Back.PERSONALITIES, state.era), Place.OFFER)
        if card != NONE:
            add(state.offer, card)


@rule
def clear_table(state: State, rules: Rules) -> None:
    for index in range(rules.table.columns):
        column = state.display[index]
        while column.height:
            state.spots[take_lowest(column)].place = Place.BOX
    while state.offer.size:
        state.spots[state.offer.cards[0]].place = Place.BOX
        remove(state.offer, state.offer.cards[0])


@rule
def take_lowest(column: Column) -> int:
    column.height -= 1
    card = column.cards[column.height]
    column.cards[column.height] = 0
    return card


@rule
def gather(state: State, rules: Rules, player: Player, reach: Reach) -> None:
    size = 0
    for index in range(rules.table.columns):
        column = state.display[index]
        if column.height:
            reach.cards[size] = column.cards[column.height - 1]
            size += 1
    reach.available = size
    for index in range(player.hand.size):
        reach.cards[size] = player.hand.cards[index]
        size += 1
    secret = player.start_cards
    while secret:
        number, secret = pop_lowest(secret)
        reach.cards[size] = rules.decks[START_DECK].cards[number]
        size += 1
    reach.size = size


@rule
def lift(state: State, rules: Rules, seat: int, card: int) -> int:
    """Take a card from the table or the seat's hand, and say where it came from."""
    place, player = state.spots[card].place, state.players[seat]
    if place == Place.OFFER:
        remove(state.offer, card)
        return From.OFFER
    if place == Place.HAND:
        remove(player.hand, card)
        return From.EVOLUTION if rules.cards[card].deck == Back.EVOLUTIONS else From.RESEARCH
    if place == Place.UNSEEN:
        drop_start_card(player, rules.cards[card].number)
        return From.STARTING_HAND
    for index in range(rules.table.columns):
        column = state.display[index]
        if column.height and column.cards[column.height - 1] == card:
            take_lowest(column)
            break
    return From.DISPLAY


@rule
def put_in_hand(state: State, seat: int, card: int) -> None:
    state.spots[card].place, state.spots[card].seat = Place.HAND, seat
    add(state.players[seat].hand, card)


@rule
def drop_start_card(player: Player, number: int) -> None:
    player.start_cards ^= 1 << number
    player.start_size -= 1


@rule
def start_card_holder(state: State, rules: Rules, card: int) -> int:
    """The seat whose secret hand holds a card, if any."""
    if rules.cards[card].deck == Back.START:
        for seat in range(rules.players):
            if has(state.players[seat].start_cards, rules.cards[card].number):
                return seat
    return NONE


@rule
def note_offers(state: State, rules: Rules, ledger: Ledger) -> None:
    """Called as an era's play begins, so that a card withdrawn for a grant is not counted."""
    for index in range(rules.table.columns):
        for level in range(state.display[index].height):
            note(ledger.card_offered, NO_SEAT, state.display[index].cards[level])
    for index in range(state.offer.size):
        note(ledger.card_offered, NO_SEAT, state.offer.cards[index])
    for seat in range(rules.players if state.era == 0 else 0):
        secret = state.players[seat].start_cards
        while secret:
            number, secret = pop_lowest(secret)
            note(ledger.card_offered, seat, rules.decks[START_DECK].cards[number])
