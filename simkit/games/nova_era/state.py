"""The state of a game of Nova Era. A card is its row in the data."""

from enum import auto
from typing import Annotated

from simkit.kernel import (
    OWNER,
    Effect,
    Flag,
    GameState,
    Int8,
    Int16,
    Int32,
    Int64,
    Queue,
    Record,
    Words,
    rule,
)

from .components import CARDS, DECKS, MOST_COLUMNS, MOST_DICE, SEATS, TALLEST_COLUMN, Rules
from .piles import Pile
from .vocabulary import Colour, DieColour, Phase, Place, Resource

NONE = -1
"""No card or seat."""

PRODUCED = 1
FLIPPED = 2
"""The bits that mark a card's abilities as used in this round."""


class Source(Words):
    """Of chance. Each deck has one too, numbered after these."""

    BAG = auto()
    FACES = auto()


DECK_SOURCES = len(Source)


class Pending(Queue):
    waiting: Annotated[list[Effect], 20]


class Die(Record):
    colour: Annotated[Int8, DieColour]
    value: Int8


class Tray(Record):
    """The dice of a zone or a player."""

    size: Int8
    dice: Annotated[list[Die], MOST_DICE]


class Spot(Record):
    """Where a card is. The seat and colour hold once it has them."""

    place: Annotated[Int8, Place]
    seat: Int8
    colour: Int8
    used: Int8


class Column(Record):
    """Of the display, from the top down, so that the last card is the available one."""

    height: Int16
    cards: Annotated[list[Int16], TALLEST_COLUMN]


class Token(Record):
    """Cleopatra's: the card that placed it, and the personality that it lies on."""

    holder: Int16
    target: Int16
    used: Int8


class Player(Record):
    start_cards: Annotated[Int64, OWNER]
    """The starting cards still in hand, as bits by their place in that deck."""
    start_boxed: Annotated[Int64, OWNER]
    """Those that were dealt and not kept."""
    vp: Int32
    resources: Annotated[list[Int32], Resource]
    last_score: Int32
    """The score had the game ended with the last round. Only the ledger reads this."""
    start_size: Int8
    unrest: Int8
    dropped: Flag
    picked: Int8
    """The total picked in this round."""
    actions: Int8
    civil_wars: Int16
    dice: Tray
    token: Token
    hand: Pile
    """Researched cards and evolutions, which everyone saw taken (NE-G22)."""
    tableau: Pile

    # `tableau.recount` works the rest out from the tableau.
    working: Pile
    """The cards whose abilities the player has now, a copied one too."""
    counts: Annotated[list[Int8], Colour]
    personalities: Int8
    damaged: Int8
    immunities: Int8
    """As bits, by the disaster's colour."""
    evolutions: Int8
    discounts: Annotated[list[Int16], Resource]


class State(GameState):
    """`turns` counts actions."""

    draws: Annotated[list[Int32], DECK_SOURCES + DECKS]
    phase: Annotated[Int8, Phase]
    seat: Int8
    first: Int8
    era: Int8
    round: Int8
    """Both from 0. Rounds are counted through the whole game."""
    scorings: Int8
    dark_ages: Int8
    promises: Int16
    tracks: Annotated[list[Int8], DieColour]
    bag: Annotated[list[Int8], DieColour]
    zones: Annotated[list[Tray], SEATS.capacity + 1]
    display: Annotated[list[Column], MOST_COLUMNS]
    offer: Pile
    pending: Pending
    players: Annotated[list[Player], SEATS]
    spots: Annotated[list[Spot], CARDS]


@rule
def in_order(state: State, rules: Rules, place: int) -> int:
    """The seat that is so many places clockwise from the first player (NE-13)."""
    seat = state.first + place
    return seat - rules.players if seat >= rules.players else seat


@rule
def pick_place(state: State, rules: Rules, seat: int) -> int:
    return seat - state.first + (rules.players if seat < state.first else 0)


@rule
def acting_place(state: State, rules: Rules, seat: int) -> int:
    place = pick_place(state, rules, seat)
    return rules.players - 1 - place if rules.order.spend_reversed else place


@rule
def round_in_era(state: State, rules: Rules) -> int:
    """From 0."""
    return state.round - state.era * rules.rounds_per_era
