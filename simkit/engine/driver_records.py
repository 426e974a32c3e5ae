"""The records that the driver shares with Python."""

from enum import auto
from typing import Annotated

from simkit.bots.bot import MAX_GROUPS, MAX_ROWS, Surprises
from simkit.compiler.declarations import MAX_KINDS
from simkit.compiler.ranking import Ranking
from simkit.compiler.routine import Routine
from simkit.kernel import Flag, Grant, Int8, Int32, Int64, Record, Words
from simkit.kernel.records import MAX_PLAYERS, Address, shape_of

MAX_SEATINGS = 720
MAX_GRANTS = 2
MAX_TRAININGS = 64


class Status(Words):
    FINISHED = auto()
    WAITING = auto()
    """A seat played from Python must move."""
    PAUSED = auto()
    """The work allowed is done, or the log or trajectory is full. Call again to go on."""


class Purpose(Words):
    """Each has deals of its own, so that no seed plays the games that a bot learned from."""

    RUN = auto()
    LEARNING = auto()
    CHECKPOINT = auto()
    FRESH = auto()
    """The winner of a search is measured again on these."""
    CHECK = auto()


class Outcome(Record):
    turns: Int32
    decisions: Int32
    capped: Flag
    gave_way: Annotated[list[Int32], MAX_PLAYERS]
    ranking: Ranking


class TrajectoryRow(Record):
    """Each seat's features follow, then those of the alternative, padded to eight bytes."""

    game: Int64
    erred: Int64
    """Whether a random move, or one that its bot did not think the best, led here."""
    chooser: Int64
    """The seat that had an alternative, or `NOBODY`."""
    points: Int64
    """Where there is no rival, those of the side so far."""


class Use(Record):
    """How often a kind of move, or an item with that kind, could be chosen, and was."""

    offered: Int32
    taken: Int32
    moves: Int32
    """All the moves that had it, of which one decision may have several."""
    decision: Int32
    """The last that offered it."""


class KindCounts(Record):
    own: Use
    beside: Annotated[list[Int32], MAX_KINDS]
    """The decisions that offered each other kind too."""
    items: Annotated[list[Annotated[list[Use], MAX_ROWS]], MAX_GROUPS]


class ChoiceCounts(Record):
    """A `KindCounts` follows for each kind, up to the game's highest."""

    decisions: Int64
    kinds: Int64


class Lineup(Record):
    """What all the games of one variant share."""

    engine: Address
    seed: Int64
    purpose: Annotated[Int64, Purpose]
    blank_ledger: Address
    checked: Flag
    """Check the game's invariants after every step."""
    grant_count: Int8
    grants: Annotated[list[Grant], MAX_GRANTS]
    """Each goes to the bot that is listed in its seat, wherever a seating puts that bot."""
    trajectory: Address
    """Where the next `TrajectoryRow` goes, if positions are kept to learn from."""
    trajectory_end: Address
    choices: Address
    """The `ChoiceCounts` of the first bot, if they are kept."""
    training_count: Int64
    bots: Annotated[list[Annotated[list[Address], MAX_PLAYERS]], MAX_TRAININGS]
    """The table as each training left it."""
    seating_count: Int64
    seatings: Annotated[list[Annotated[list[Int8], MAX_PLAYERS]], MAX_SEATINGS]


class GameSlot(Routine):
    """One game in progress."""

    lineup: Address
    state: Address
    ledger: Address
    outcome: Address
    game: Int64
    playing: Flag
    erred: Flag
    waiting: Flag
    world: Address
    """While it waits: the mover's redealt copy, with its features and 64 bits of its stream."""
    features: Address
    luck: Int64
    bots: Annotated[list[Address], MAX_PLAYERS]
    surprises: Annotated[list[Surprises], MAX_PLAYERS]


class Series(Record):
    """Games to play in an array of slots, and the arrays that receive a row for each."""

    first: Int64
    count: Int64
    begun: Int64
    slots: Address
    slot_count: Int64
    current: Int64
    """The slot being played, so that a crash can be put down to its game."""
    ledgers: Address
    outcomes: Address
    log: Address


OUTCOME_SIZE = shape_of(Outcome).size
CHOICE_COUNTS_SIZE, KIND_COUNTS_SIZE = shape_of(ChoiceCounts).size, shape_of(KindCounts).size
SLOT_SIZE = shape_of(GameSlot).size
TRAJECTORY_ROW_SIZE = shape_of(TrajectoryRow).size
