"""Deben move only between purses and Reserves."""

from simkit.kernel import rule

from .ledger import Ledger
from .state import Market, Rules, State

PERCENT = 100


@rule
def pay(state: State, ledger: Ledger, seat: int, market: Market, deben: int) -> None:
    player, record = state.players[seat], ledger.players[seat]
    player.deben -= deben
    market.reserve += deben
    record.deben_paid += deben
    record.deben_lowest = min(record.deben_lowest, player.deben)


@rule
def withdraw(state: State, seat: int, market: Market, deben: int) -> int:
    """Take from a Reserve as far as it has money, and say how much that was."""
    taken = min(deben, market.reserve)
    market.reserve -= taken
    state.players[seat].deben += taken
    return taken


@rule
def share(deben: int, percent: int, round_up: bool) -> int:
    return (deben * percent + (PERCENT - 1) * round_up) // PERCENT


@rule
def lesser_share(rules: Rules, reserve: int) -> int:
    """What a lesser bidder may take in place of a gift (NF-37)."""
    return share(reserve, rules.reserve_share, rules.round_share_up)
