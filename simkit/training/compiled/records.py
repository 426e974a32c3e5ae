"""What the compiled learner is told for a round, what it keeps of a game, and what it finds."""

from typing import Annotated

from simkit.bots.neural.records import MAX_CHANGES, MOST_ROWS_A_MOVE, Node
from simkit.bots.neural.seeing import CHANGE_SIZE
from simkit.compiler.declarations import MAX_KINDS
from simkit.compiler.vectors import Real
from simkit.kernel import MAX_MOVES, ActionInfo, Flag, Int16, Int32, Int64, Moves, Record
from simkit.kernel.actions import Item
from simkit.kernel.records import MAX_PLAYERS, Address, shape_of
from simkit.schema.networks import MAX_WIDTH, NARROW, WIDE

CHOICES, ODDS, ODDS_A_LOGIT = 256, 1024, 32
MAX_STEPS, MAX_OPTIONS = 4096, 1 << 16
STRIDE = MAX_CHANGES * CHANGE_SIZE + 320
"""Between the changes of two results. The odd part keeps them off each other's cache lines."""
TAPE_BYTES = 4 << 20
CHANGES_BYTES = TAPE_BYTES + (MAX_WIDTH + 1) * STRIDE
FIRST_PARTS, UPPER_PARTS, TALLY_PARTS = 2**14, 2**12, 2**16
"""Gradients and tallies are whole numbers of these, so no order of adding can change them."""
VIEWS_A_GAME, OFFERS_A_GAME = 12, 256


class Leaning(Record):
    """A seat favours the moves that have this row among their heads, until it has made some."""

    row: Int32
    size: Int32
    left: Int32


class Lesson(Record):
    """Shares are of a million."""

    begin: Address
    advance: Address
    decide: Address
    """The driver's entries."""
    bot: Address
    """The learner, as it would play."""
    second: Address
    heads: Address
    """The upper weights as fractions, the second layer's with a row for each of its units."""
    step_cap: Int64
    teacher: Address
    following: Int64
    """The share of the teacher's moves that are played."""
    longest_opening: Int64
    """Of the random moves with which a game may begin. Nothing is learned from them."""
    list_temperature: Int64
    decay: Real
    sharpness: Real
    """One over the spread of advantages."""
    entropy: Real
    barrier: Real
    """A pull towards even chances. Unlike entropy's, it does not fade as a chance nears 0."""
    value_weight: Real
    prior_weight: Real
    activity: Real
    rivals_activity: Real
    """A reward for each choice that a seat gets to make, and what each of another's costs it."""
    bounties: Address
    """One for each row of the heads, which dwindles as a seat repeats its kind of move."""
    examined: Int64
    """The share of close choices that a search is asked about."""
    leaning_share: Int64
    leanings: Annotated[list[Leaning], CHOICES]
    grant_share: Int64
    grants: Annotated[list[Item], CHOICES]
    views: Address
    """In a survey: room for some views and offers of each game. Nothing is then learned."""
    view_size: Int64
    offers: Address
    first_game: Int64
    odds: Annotated[list[Real], ODDS]


class Offer(Record):
    action: Int32
    is_made: Flag
    info: ActionInfo


class Option(Record):
    """A move that was on offer. Its rows end where the next one's start."""

    share: Real
    """Its share in the advantage: 1 if it was played, less its chance."""
    pull: Real
    """The part of its gradient that was known at once."""
    end: Int32


class Step(Record):
    """One decision."""

    now: Node
    played: Node
    other: Node
    """Where results were judged: that of the move, and of another that was drawn by its chance."""
    seat: Int64
    options_end: Int64
    baseline: Real
    expected: Real
    """The value before the move, and with it."""
    rest: Real
    """The chance of the other moves, where results were judged."""
    pull: Real
    reward: Real


class Tally(Record):
    steps: Int64
    surprises: Int64
    """The squares of the advantages."""
    moves: Int64
    """The driver's steps, in the games that ended."""


class Firings(Record):
    """For each unit, the decisions in which it was above 0."""

    counts: Annotated[list[Int32], WIDE + NARROW]


class Kinds(Record):
    counts: Annotated[list[Int16], MAX_KINDS]


class Desk(Record):
    """One thread's own."""

    first: Address
    second: Address
    heads: Address
    """The gradients."""
    uses: Address
    """For each head, how often it was on offer, and how often it was played."""
    changes: Address
    changes_end: Address
    tally: Tally
    firings: Firings
    opening: Int64
    """The random moves of this game."""
    step_count: Int64
    option_count: Int64
    views_seen: Int64
    offers_seen: Int64
    leanings: Annotated[list[Leaning], MAX_PLAYERS]
    kinds_played: Annotated[list[Kinds], MAX_PLAYERS]
    moves: Moves
    logits: Annotated[list[Int64], MAX_MOVES]
    chances: Annotated[list[Real], MAX_MOVES]
    priors: Annotated[list[Real], MAX_MOVES]
    steps: Annotated[list[Step], MAX_STEPS]
    options: Annotated[list[Option], MAX_OPTIONS + 2 * MAX_MOVES]
    rows: Annotated[list[Int32], (MAX_OPTIONS + 2 * MAX_MOVES) * MOST_ROWS_A_MOVE]


class Use(Record):
    offered: Int32
    played: Int32
    stamp: Int32
    pull: Real
    """Working space, which is 0 between steps."""


USE_SIZE = shape_of(Use).size
