"""Handing out what a card gives, and announcing the deeds that set off buildings and spies."""

from simkit.kernel import Amounts, rule

from .ledger import Ledger
from .state import State, push
from .vocabulary import Step


@rule
def give(state: State, seat: int, reward: Amounts, origin: int) -> None:
    """Its parts come next, in the order written."""
    for index in range(reward.count - 1, -1, -1):
        push(state, reward.parts[index].kind, seat, reward.parts[index].amount, origin)


@rule
def announce(state: State, seat: int, deed: int, origin: int) -> None:
    push(state, Step.DEED, seat, deed, origin)


@rule
def add_influence(state: State, ledger: Ledger, seat: int, amount: int, origin: int) -> None:
    state.players[seat].influence += amount
    ledger.players[seat].points[origin] += amount
