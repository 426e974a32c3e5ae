"""Pig's records."""

from enum import auto
from typing import Annotated

from simkit.kernel import (
    Channel,
    Counter,
    Flag,
    GameLedger,
    GameRules,
    GameState,
    Int8,
    Int16,
    Int32,
    Record,
    Score,
    Seats,
    Track,
    Trait,
    Words,
)

SEATS = Seats(2)
DIE = 0


class Act(Words):
    ROLL = auto()
    HOLD = auto()


class Ending(Words):
    GOAL_REACHED = auto()


class Rules(GameRules):
    goal: Int16
    die_sides: Int16


class State(GameState):
    seat: Int8
    rolling: Flag
    over: Flag
    last_roll: Int8
    turn_total: Int32
    scores: Annotated[list[Int32], SEATS]


class PlayerLedger(Record):
    banked: Annotated[Int32, Score("Points held")]
    busts: Annotated[Int32, Counter("Turns lost to a 1")]


class Ledger(GameLedger):
    ending: Annotated[Int8, Trait("What ended the game", Ending, outcome=True)]
    score: Annotated[Channel, Track("Score", shows_lead=True)]
    players: Annotated[list[PlayerLedger], SEATS]
