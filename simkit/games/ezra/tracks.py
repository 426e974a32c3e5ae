"""Moving along the altar, the map and the blessing tracks (EZ-40 to EZ-46, EZ-72)."""

from simkit.kernel import put_marker, queue, rule

from .components import Rules
from .gains import gain, gain_some, trigger_scrolls
from .holdings import blessing_sets
from .ledger import Ledger
from .state import State
from .vocabulary import Gain, Origin, Power, Trigger

STEPS_FOR_A_PUSH = 2


@rule
def advance_altar(state: State, rules: Rules, ledger: Ledger, seat: int, steps: int) -> None:
    """Collect each bonus entered or passed. Steps beyond the last space pay silver."""
    altar, start = rules.altar, state.altar.spaces[seat]
    end = min(start + steps, altar.length)
    if end > start:
        put_marker(state.altar, seat, end)
    for space in range(start + 1, end + 1):
        gain(state, ledger, seat, altar.bonuses[space - 1], Origin.ALTAR_BONUSES)
        if altar.golden_reached[space] > altar.golden_reached[space - 1]:
            trigger_scrolls(state, rules, ledger, seat, Trigger.GOLDEN_SPACE)
    silver = (start + steps - end) * altar.beyond_the_end
    gain_some(state, ledger, seat, Gain.SILVER, silver, Origin.ALTAR_BONUSES)


@rule
def advance_tent(state: State, rules: Rules, ledger: Ledger, seat: int, steps: int) -> None:
    """Collect each bonus crossed. A scroll may push the tent on, once in a turn or prep."""
    player = state.players[seat]
    player.tent_steps += steps
    further = player.powers[Power.TENT_FURTHER]
    if further and player.tent_steps >= STEPS_FOR_A_PUSH and not player.tent_pushed:
        player.tent_pushed = True
        steps += further
    ledger.players[seat].tent_steps += steps
    for _ in range(steps):
        gain(state, ledger, seat, rules.tent.map[player.tent], Origin.TENT)
        player.tent = player.tent + 1 if player.tent + 1 < rules.tent.map_count else 0


@rule
def restart_tent_counts(state: State) -> None:
    for player in state.players:
        player.tent_steps, player.tent_pushed = 0, False


@rule
def bless(state: State, rules: Rules, ledger: Ledger, seat: int, colour: int, count: int) -> None:
    """Each set completed gives its bonus. Each blessing that has no room is a tent step."""
    player = state.players[seat]
    sets, fitting = blessing_sets(player), rules.blessing_sets_count - player.blessings[colour]
    player.blessings[colour] += min(count, fitting)
    for completed in range(sets, blessing_sets(player)):
        gain(state, ledger, seat, rules.blessing_sets[completed].bonus, Origin.BLESSING_SETS)
    if count > fitting:
        queue(state.pending, Gain.TENT, seat, count - fitting, Origin.TENT)
