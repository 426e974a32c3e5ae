"""What a game is written against."""

from simkit.schema.ledger import Landmark

from .actions import MAX_MOVES, ActionInfo, Grant, Moves, involve, offer, offer_if, unpack
from .amounts import Amounts, queue_all
from .chance import draw_from, roll, roll_die, total
from .data import Data, Problem
from .effects import Effect, Queue, interrupt, queue, take_next, upcoming
from .game import Game, Option, Policy, PolicyOptions, Wording
from .ledger import (
    NO_SEAT,
    Channel,
    Counter,
    Events,
    GameLedger,
    Score,
    Track,
    Trait,
    is_recorded,
    note,
    sample,
)
from .primitives import bit_count, fresh, rule
from .records import (
    DERIVED,
    NO_ROW,
    Flag,
    Int8,
    Int16,
    Int32,
    Int64,
    Record,
    RowOf,
    Rows,
    Seats,
)
from .secrets import HIDDEN, OWNER, Secret
from .standing import Standing
from .state import CHANCE, NOBODY, STALLED, GameRules, GameState
from .traits import Settled, TraitPlan, game_trait, seat_traits
from .words import Words

__all__ = [
    "CHANCE",
    "DERIVED",
    "HIDDEN",
    "MAX_MOVES",
    "NOBODY",
    "NO_ROW",
    "NO_SEAT",
    "OWNER",
    "STALLED",
    "ActionInfo",
    "Amounts",
    "Channel",
    "Counter",
    "Data",
    "Effect",
    "Events",
    "Flag",
    "Game",
    "GameLedger",
    "GameRules",
    "GameState",
    "Grant",
    "Int8",
    "Int16",
    "Int32",
    "Int64",
    "Landmark",
    "Moves",
    "Option",
    "Policy",
    "PolicyOptions",
    "Problem",
    "Queue",
    "Record",
    "RowOf",
    "Rows",
    "Score",
    "Seats",
    "Secret",
    "Settled",
    "Standing",
    "Track",
    "Trait",
    "TraitPlan",
    "Wording",
    "Words",
    "bit_count",
    "draw_from",
    "fresh",
    "game_trait",
    "interrupt",
    "involve",
    "is_recorded",
    "note",
    "offer",
    "offer_if",
    "queue",
    "queue_all",
    "roll",
    "roll_die",
    "rule",
    "sample",
    "seat_traits",
    "take_next",
    "total",
    "unpack",
    "upcoming",
]
