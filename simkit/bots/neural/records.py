"""A network as compiled code sees it, and the working space that it thinks in."""

from enum import auto
from typing import Annotated

from simkit.compiler.declarations import MAX_FEATURES, MAX_KINDS
from simkit.compiler.vectors import Lanes
from simkit.kernel import MAX_MOVES, Flag, Int8, Int16, Int32, Int64, Moves, Record, Words
from simkit.kernel.records import MAX_PLAYERS, Address
from simkit.schema.networks import MAX_WIDTH, NARROW, WIDE

from ..bot import MAX_GROUPS

FIRST, SECOND = Lanes("int16", WIDE), Lanes("int16", NARROW)
FIRST_BYTES, SECOND_BYTES = FIRST.size, SECOND.size
SECOND_SHIFT = 11
"""The second layer's weights count in parts of 2 ** this."""
BLOCK = 64
MAX_EXTRAS = 2 * MAX_FEATURES + 4096
MAX_CHANGES = 1 << 16
MOST_ROWS_A_MOVE = 14
LOTS = 1024
PARTS = 256
"""Factors and temperatures count in these."""
WORTH_ROW, APPEAL_ROW = 1, 2
"""Of the heads. A result's appeal is what its move has proved to be worth beyond its value."""


class Form(Words):
    NUMBER = auto()
    """A row for each value."""
    SET = auto()
    """A row for each bit."""
    LINE = auto()
    """One row, in proportion to the number."""
    ENTRY = auto()
    """A row for each value of one entry of a list."""
    ENTRIES = auto()
    """The same, for all of them."""


class Cell(Record):
    """How one number, or one list, selects rows of the first layer."""

    at: Int32
    low: Int32
    count: Int32
    rows: Int32
    """Where its rows start in the lookup."""
    length_at: Int32
    end: Int32
    """In the last of the cells that share their bytes: where those end. Otherwise 0."""
    stride: Int16
    place: Int16
    """Of an `ENTRY`, from the end if it is negative."""
    room: Int16
    form: Annotated[Int8, Form]
    size: Int8
    length_size: Int8
    shift: Int8


class Number(Record):
    """A cell that has its bytes to itself, in a form that is quicker to read."""

    rows: Int32
    low: Int32
    count: Int32
    left: Int8
    right: Int8
    """The shifts that take it out of its word."""
    scale: Int8


class Block(Record):
    at: Int64
    watched: Int64
    """A bit for each byte that some cell reads."""
    leading: Int64
    """Those of them that are not their cell's last."""


class Blocks(Record):
    first: Address
    count: Int64


class Sight(Record):
    """What one seat sees of a view."""

    cells: Address
    cell_count: Int64
    cell_of: Address
    """For each byte, the first cell that reads it."""
    number_of: Address
    """For each byte, the `Number` that ends there."""
    numbers: Blocks
    lines: Blocks
    others: Blocks
    """The forms are watched apart, so that no branch has to tell them apart."""
    secrets: Address
    """Those that it sees only once they are shown to it. No cell reads any other."""


class Extras(Record):
    """A view is a state followed by these, by what `Network` places after them, and by features."""

    seat: Int16
    players: Int16
    lead: Int16
    over_most: Int16
    """The lead over the best rival, and over the rivals' mean."""
    scores: Annotated[list[Int16], MAX_PLAYERS]


class Place(Record):
    """A `Frame`, by its places in a view."""

    flag_at: Int32
    caller: Int32
    caller_at: Int32
    first: Int32
    count: Int32
    """Of its variables, among the copies."""
    is_recursive: Flag


class Copy(Record):
    source: Int32
    target: Int32
    count: Int32


class MoveRows(Record):
    """For one kind of action, where the rows of each of its parts start in the lookup."""

    own: Int32
    arguments: Annotated[list[Int32], 3]
    pairs: Int32
    second_size: Int32
    is_described: Flag
    """Whether the game is to be asked what such a move involves."""
    purposes: Int32
    items: Annotated[list[Int32], MAX_GROUPS]


class Network(Record):
    edition: Int64
    """Differs between any two sets of weights, and is never 0."""
    first: Address
    second: Address
    """For each two inputs, both weights of each unit."""
    heads: Address
    lookup: Address
    sights: Annotated[list[Sight], MAX_PLAYERS]
    extras_at: Int64
    extras_size: Int64
    features_at: Int64
    site_at: Int64
    places: Address
    place_count: Int64
    copies: Address
    sums: Address
    sum_count: Int64
    needs_redeal: Flag
    """Whether a secret could show in the extras, or in what a move leads to."""
    win: Int64
    point: Int64
    turn: Int64
    """What each is worth."""
    width: Int64
    gap: Int64
    """It judges up to `width` moves, none further than this behind the policy's favourite."""
    trust: Int64
    """What a result's value counts for, beside its appeal."""
    mixing: Int64
    lots: Annotated[list[Int32], LOTS]
    kinds: Annotated[list[MoveRows], MAX_KINDS]


class Change(Record):
    """A row that comes or goes; or for a `LINE`, minus its row, with the new and the old number."""

    row: Int32
    amount: Int16
    before: Int16


class Node(Record):
    """One position, as the network has worked it out."""

    sums: Annotated[list[Int16], WIDE]
    units: Annotated[list[Int16], NARROW]
    changes: Address
    changes_end: Address
    """From the position that its seat last chose in."""
    worth: Int64
    is_over: Flag


class Recall(Record):
    """The view that a seat last chose in, which the next ones mostly repeat."""

    sums: Annotated[list[Int16], WIDE]
    edition: Int64
    seen: Address


class Thought(Record):
    """About one decision."""

    now: Node
    priors: Annotated[list[Int64], MAX_MOVES]
    count: Int64
    listed: Annotated[list[Int64], MAX_WIDTH + 1]
    """The places of the moves whose results it judges."""
    logits: Annotated[list[Int64], MAX_WIDTH + 1]
    results: Annotated[list[Node], MAX_WIDTH]
    ends: Annotated[list[Int32], MAX_MOVES + 1]
    rows: Annotated[list[Int32], MAX_MOVES * MOST_ROWS_A_MOVE]
    """Those of each move's heads, between two of `ends`."""
    moves: Moves


class Level(Record):
    """Real play has one of these, and the play that a search imagines another."""

    recalls: Annotated[list[Recall], MAX_PLAYERS]
    thought: Thought
    changes: Address
    stride: Int64
    """Between the changes of one node and the next. With 0 they are not kept."""


class Mind(Record):
    real: Level
    imagined: Level
    aside: Thought
    """For the decisions that finish a move."""
    spare: Address
    """Room for a view."""
    decisions: Int64
    """Imagined so far."""
