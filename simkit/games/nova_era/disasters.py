"""The disaster check (NE-28 to NE-33)."""

from simkit.kernel import NO_SEAT, has, note, queue, rule

from .components import DISASTERS, Rules
from .ledger import Ledger
from .state import State, in_order
from .vocabulary import Ability, Step

_DISASTERS = DISASTERS.capacity


@rule
def strike_next(state: State, rules: Rules, ledger: Ledger) -> bool:
    """Resolve the leftmost disaster that is due, and say whether there was one."""
    for row in range(_DISASTERS):
        disaster = rules.disasters[row]
        if state.tracks[disaster.colour] == disaster.last_space:
            for place in range(rules.players):
                _strike(state, rules, ledger, in_order(state, rules, place), disaster.colour)
            state.tracks[disaster.colour] = 0
            ledger.disasters[row] += 1
            note(ledger.disaster, NO_SEAT, row * rules.eras * rules.rounds_per_era + state.round)
            return True
    return False


@rule
def _strike(state: State, rules: Rules, ledger: Ledger, seat: int, colour: int) -> None:
    player = state.players[seat]
    if has(player.immunities, colour):
        note(ledger.ability, seat, Ability.IGNORE_DISASTER)
    elif player.counts[colour]:
        queue(state.pending, Step.STRIKE, seat, 1, colour)
    elif rules.disasters_retire:
        queue(state.pending, Step.RUIN, seat, 1)
