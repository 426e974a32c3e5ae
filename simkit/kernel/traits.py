"""Settling a trait: by the rules, dealt at random, or fixed by the designer."""

from enum import auto
from typing import Annotated

from .chance import roll
from .primitives import rule
from .records import MAX_PLAYERS, Int16, Record
from .state import GameState
from .words import Words

__all__ = ["Settled", "TraitPlan", "game_trait", "seat_traits"]


class Settled(Words):
    RULES = auto()
    DEALT = auto()
    FIXED = auto()
    MIRRORED = auto()


class TraitPlan(Record):
    """How to settle the ledger's trait of the same name. Keep these in the rules' `traits`."""

    mode: Annotated[Int16, Settled]
    choices: Int16
    fixed: Annotated[list[Int16], MAX_PLAYERS]


@rule
def game_trait(state: GameState, plan: TraitPlan, source: int, by_rules: int) -> int:
    if plan.mode == Settled.DEALT:
        return roll(state, source, plan.choices)
    return plan.fixed[0] if plan.mode == Settled.FIXED else by_rules


@rule
def seat_traits(
    state: GameState, plan: TraitPlan, source: int, players: int, values: list[int]
) -> None:
    """Overwrite `values` with one for each seat, unless the rules settle them."""
    if plan.mode == Settled.RULES:
        return
    assert plan.mode != Settled.DEALT or players <= plan.choices, "too few values to deal"
    for seat in range(players):
        if plan.mode == Settled.FIXED:
            values[seat] = plan.fixed[seat]
            continue
        values[seat] = roll(state, source, plan.choices)
        while plan.mode == Settled.DEALT and _repeats(values, seat):
            values[seat] = roll(state, source, plan.choices)


@rule
def _repeats(values: list[int], seat: int) -> bool:
    for earlier in range(seat):
        if values[earlier] == values[seat]:
            return True
    return False
