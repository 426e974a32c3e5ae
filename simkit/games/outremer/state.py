"""The state of a game of Outremer. Sets of cards, cities and bishops are bits.

Whatever is revealed in this game is revealed to all, so a holding has a public and a secret part.
"""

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
    Secret,
    Words,
    interrupt,
    rule,
)

from .components import CITIES, MOST_BISHOPS, MOST_MANOEUVRES, SEATS, STARTING_TACTICS, ByGood
from .vocabulary import DECKS, Aspect, Boost, Deck, Order, Phase, Stage

NONE = -1
"""No card, city, colour or seat."""
SARACENS = SEATS.capacity
"""In place of a seat, as the owner of a city or a side."""
ATTACKER, DEFENDER = 0, 1
SETS_IN_A_WORD = 16

_COMMANDER = Secret(shown_to="shown_to")


class Source(Words):
    """Of chance. Each deck and each aspect of a start has one too, numbered after these."""

    STATES = auto()
    EVENTS = auto()
    RAID_TOKENS = auto()
    SARACEN_TACTICS = auto()
    COVERS = auto()
    FORCED_DISCARDS = auto()
    BISHOPS = auto()


DECK_DRAWS = len(Source)
ASPECT_DEALS = DECK_DRAWS + DECKS


class Pending(Queue):
    waiting: Annotated[list[Effect], 64]


class Pile(Record):
    unseen: Int64
    """In the face-down deck or in somebody's secret hand, which is all that everyone knows."""
    returned: Int64
    """Face up under the deck, or in its discard pile."""
    market: Int64
    held_over: Int64
    """The unseen cards that were in hands when the deck was last made anew."""


class City(Record):
    units: Int16
    """During a fight here, the defenders."""
    owner: Int8
    good: Int8
    level: Int8
    wall: Int8
    governor: Int8


class Bishops(Record):
    """Pieces are numbered as they reach the map, so that a number says nothing of a level."""

    cities: Int64
    placed: Int32
    revealed: Int32
    known_seniors: Int32
    """The revealed pieces of level 2."""
    secret_seniors: Annotated[Int32, OWNER]
    at: Annotated[list[Int8], MOST_BISHOPS]


class StarterSets(Record):
    """A bit for each set of starting tactics."""

    words: Annotated[list[Int32], (1 << STARTING_TACTICS.capacity) // SETS_IN_A_WORD]


class Player(Record):
    secret: Annotated[list[Int64], Deck, OWNER]
    """The cards of each deck that no rival has seen in this hand."""
    shown_tactics: Int64
    """In the hand, and seen there by all: bought from the market, or played."""
    possible_starters: StarterSets
    """What rivals could tell of the hand at the last face-down change to it."""
    buildings: Int64
    spent_buildings: Int64
    extra_governors: Int64
    extra_bulls: Int64
    """These two hold the copies given by `grant`."""
    bishops: Bishops
    coins: Int16
    influence: Int16
    secret_count: Annotated[list[Int8], Deck]
    held_over: Annotated[list[Int8], Deck]
    """How many of those date from before the deck was last made anew."""
    bull: Annotated[Int8, OWNER]
    has_bull: Flag
    realm: Int8
    """The row of the player's state."""
    start: Annotated[list[Int8], Aspect]
    """The state from whose board each part of the start is taken."""
    capital: Int8
    space: Int8
    reserve: Int8
    goods: ByGood
    spent: ByGood
    spy_on: Annotated[list[Int8], SEATS]
    spent_spies: Int8
    """By their targets."""
    tokens_in: Int8
    """The orders whose token lies in a stack."""
    tokens_out: Int8
    enhanced: Int8
    """Of those in a stack."""
    holy_lands: Int8
    """At the last check."""


class Stack(Record):
    height: Int8
    seats: Annotated[list[Int8], SEATS.capacity]
    """From the bottom."""
    outer: Int8


class Progress(Record):
    """How far the order in hand has come."""

    kind: Int8
    enhanced: Flag
    begun: Flag
    discount: Int8
    may_raise: Flag
    """A city's level in a build order, or troops in a muster."""
    purchases: Int8
    """The basic ones left."""
    extra_purchase: Flag
    discountable: Flag
    """Whether the discount applies to what is being paid for."""
    target: Int8
    owed: ByGood


class Side(Record):
    played: Int64
    forfeited: Int64
    """Played, and then drawn for a forced discard."""
    saracen_hand: Annotated[Int64, _COMMANDER]
    covers: Annotated[Int64, _COMMANDER]
    shown_to: Int8
    cover_count: Int8
    owner: Int8
    commander: Int8
    """The seat that chooses for this side."""


class Manoeuvre(Record):
    card: Int8
    half: Int8
    """The one left uncovered."""


class Fight(Record):
    """The raid or battle in progress."""

    sides: Annotated[list[Side], 2]
    attackers: Int16
    card_strength: Int16
    """The attacker's, less the defender's."""
    stage: Annotated[Int8, Stage]
    city: Int8
    attack_bonus: Int8
    winner: Int8
    count: Int8
    """The manoeuvres resolved. The defender makes those numbered 0 and 2."""
    manoeuvres: Annotated[list[Manoeuvre], MOST_MANOEUVRES]


class State(GameState):
    draws: Annotated[list[Int32], ASPECT_DEALS + len(Aspect)]
    phase: Annotated[Int8, Phase]
    round: Int8
    """From 1."""
    event: Int8
    boosts: Annotated[list[Int8], Boost]
    raid_colour: Int8
    raid_tokens: ByGood
    """Those not yet seen."""
    tokens_turned: Int8
    tokens_discarded: Int8
    turn_order: Annotated[list[Int8], SEATS.capacity]
    stacks: Annotated[list[Stack], Order]
    order: Progress
    free_realms: Int16
    events_left: Int64
    to_raid: Int64
    held: Annotated[list[Int64], SARACENS + 1]
    """Each seat's cities, and last those of the Saracens."""
    piles: Annotated[list[Pile], Deck]
    fight: Fight
    cities: Annotated[list[City], CITIES]
    players: Annotated[list[Player], SEATS]
    pending: Pending


@rule
def push(state: State, kind: int, seat: int, amount: int = 0, detail: int = 0) -> None:
    """Put a step before all that wait. So a sequence is pushed from its last step to its first."""
    interrupt(state.pending, kind, seat, amount, detail)
