"""A test game that breaks whichever rule of the kernel its data names, so that it compiles once.

Each of two players takes 0 or 1 point, twice.
"""

from enum import auto
from typing import Annotated

import simkit.kernel as k
from simkit.kernel import Int8, Int16, Int32, Int64, rule

TURNS = 4


class Fault(k.Words):
    NONE = auto()
    MOVER = auto()
    MOVER_AHEAD = auto()
    COUNT = auto()
    OFFER = auto()
    GROUP = auto()
    SEAT = auto()
    ITEM = auto()
    TRAIT = auto()
    CHANNEL = auto()
    DIVISION = auto()
    UNSET = auto()
    RECURSION = auto()
    EACH_OTHER = auto()
    LARGE = auto()
    LOOP = auto()
    NESTED = auto()
    FORKING = auto()


class Act(k.Words):
    TAKE = auto()


class Rules(k.GameRules):
    fault: Annotated[Int8, Fault]
    amount: Int32


class Player(k.Record):
    score: Int32


class State(k.GameState):
    players: Annotated[list[Player], k.Seats(2)]


class Large(k.Record):
    numbers: Annotated[list[Int64], 1_500_000]


class Features(k.Record):
    score: Int16


class Ledger(k.GameLedger):
    ending: Annotated[Int8, k.Trait("Ending", Act)]
    took: Annotated[k.Channel, k.Events("Taken", Act)]


@rule
def nothing(state: State, rules: Rules, ledger: Ledger) -> None:
    pass


@rule
def mover(state: State, rules: Rules) -> int:
    if rules.fault == Fault.MOVER or (rules.fault == Fault.MOVER_AHEAD and state.turns):
        return rules.amount
    return k.NOBODY if state.turns == TURNS else state.turns % 2


@rule
def legal(state: State, rules: Rules, moves: k.Moves) -> None:
    k.offer(moves, Act.TAKE, 0)
    k.offer(moves, Act.TAKE, 1)
    if rules.fault == Fault.OFFER:
        k.offer(moves, rules.amount)
    if rules.fault == Fault.COUNT:
        moves.count = rules.amount


@rule
def thirds(number):
    """Never ends for a negative number."""
    return 0 if number == 0 else (3 * thirds(number - 1) + 1) % 1001


@rule
def is_even(number):
    if number == 0:
        return 1
    return 1 - is_odd(number) % 2


@rule
def is_odd(number):
    return is_even(number - 1)


@rule
def forks(number):
    return 1 if number == 0 else forks(number - 1) * 3 ^ forks(number - 1)


@rule
def from_large(place):
    large = k.fresh(Large)
    large.numbers[place] = 7
    return large.numbers[1_499_999]


@rule
def rolls(state, depth):
    for _ in range(200):
        for _ in range(200):
            for _ in range(depth):
                state.players[0].score ^= k.roll(state, 0, 2)


@rule
def worked_out(state, fault, amount):
    if fault == Fault.DIVISION:
        return 1 // amount
    if fault == Fault.RECURSION:
        return thirds(amount)
    if fault == Fault.EACH_OTHER:
        return is_even(amount)
    if fault == Fault.FORKING:
        return forks(amount)
    if fault == Fault.LARGE:
        return from_large(amount)
    if fault == Fault.UNSET:
        for seat in range(amount):
            found = state.players[seat]
        return found.score
    return 0


@rule
def waste_time(state, fault):
    for _ in range(10**15 if fault == Fault.LOOP else 0):
        state.players[0].score ^= k.roll(state, 0, 2)
    for _ in range(200 if fault == Fault.NESTED else 0):
        for _ in range(200):
            for _ in range(200):
                rolls(state, 200)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    seat, fault, amount = state.turns % 2, rules.fault, rules.amount
    state.players[seat].score += k.unpack(action)[1]
    if state.turns == 0:
        state.players[1].score += 10 * worked_out(state, fault, amount)
    if state.seed % 1000 < amount:  # In that many deals of a thousand.
        waste_time(state, fault)
    if fault == Fault.CHANNEL:
        ledger.took.log = amount
    ledger.ending = amount * (fault == Fault.TRAIT)
    k.note(ledger.took, amount if fault == Fault.SEAT else seat, amount * (fault == Fault.ITEM))
    state.turns += 1


@rule
def action_info(state: State, rules: Rules, action: int, info: k.ActionInfo) -> None:
    if rules.fault == Fault.GROUP:
        k.involve(info, rules.amount, 0)


@rule
def features(state: State, rules: Rules, seat: int, seen: Features) -> None:
    seen.score = state.players[seat].score


@rule
def standing(state: State, rules: Rules, seat: int, result: k.Standing) -> None:
    result.score = state.players[seat].score


@rule
def invariants(state: State, rules: Rules) -> None:
    pass


GAME = k.Game(
    id="unruly", title="Unruly", version=1, players=range(2, 3), about="A game for tests.",
    state_type=State, rules_type=Rules, ledger_type=Ledger, features_type=Features,
    actions={Act.TAKE: (2,)}, set_up=nothing, mover=mover, legal=legal, apply=apply,
    action_info=action_info, features=features, standing=standing, invariants=invariants,
    wording=k.Wording(lambda *told: f"take {told[-1] >> 8}", lambda *_: "A table."),
)  # fmt: skip
