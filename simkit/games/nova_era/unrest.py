"""The unrest track, dropped dice and Civil War (NE-60 to NE-67)."""

from simkit.kernel import interrupt, rule

from .components import Rules
from .ledger import Ledger
from .state import State, Tray
from .vocabulary import COLOURS, Step


@rule
def is_in_unrest(rules: Rules, space: int) -> bool:
    return space >= rules.unrest.zone_start


@rule
def raise_unrest(state: State, rules: Rules, ledger: Ledger, seat: int, amount: int) -> None:
    """A pick calls this even for 0, so that a player who is already in unrest takes the drop."""
    player, record = state.players[seat], ledger.players[seat]
    amount = min(amount, rules.unrest.last_space - player.unrest)
    player.unrest += amount
    record.unrest_gained += amount
    if is_in_unrest(rules, player.unrest) and player.dice.size and not player.dropped:
        player.dropped = True
        drop_dice(player.dice, rules.unrest.drop)
        record.drops += 1
    if player.unrest == rules.unrest.last_space:
        _civil_war(state, rules, seat)


@rule
def _civil_war(state: State, rules: Rules, seat: int) -> None:
    player = state.players[seat]
    for colour in range(COLOURS - 1, -1, -1):
        if player.counts[colour] and rules.unrest.civil_war_damage:
            interrupt(state.pending, Step.CIVIL_WAR, seat, rules.unrest.civil_war_damage, colour)
    player.unrest = 0
    player.civil_wars += 1


@rule
def lower_unrest(state: State, ledger: Ledger, seat: int, amount: int) -> None:
    player = state.players[seat]
    amount = min(amount, player.unrest)
    player.unrest -= amount
    ledger.players[seat].unrest_shed += amount


@rule
def drop_dice(tray: Tray, pips: int) -> None:
    for slot in range(tray.size):
        tray.dice[slot].value = max(tray.dice[slot].value - pips, 1)
