"""Points and resources changing hands."""

from simkit.kernel import rule

from .ledger import Ledger
from .state import State


@rule
def add_points(state: State, ledger: Ledger, seat: int, points: int, origin: int) -> None:
    state.players[seat].vp += points
    record = ledger.players[seat]
    record.points[origin] += points
    if state.era == 0:
        record.era_1[origin] += points
    elif state.era == 1:
        record.era_2[origin] += points
    else:
        record.era_3[origin] += points


@rule
def receive(state: State, ledger: Ledger, seat: int, resource: int, amount: int) -> None:
    state.players[seat].resources[resource] += amount
    ledger.players[seat].resources_gained += amount


@rule
def pay(state: State, ledger: Ledger, seat: int, resource: int, amount: int) -> None:
    state.players[seat].resources[resource] -= amount
    ledger.players[seat].resources_spent += amount
