"""Moving along the altar, the map and the blessing tracks (EZ-40 to EZ-46, EZ-72)."""

import simkit.flow as f

from .components import Ezra, Player
from .gains import gain, gain_some, trigger_scrolls
from .vocabulary import Blessing, Due, Gain, Origin, Power, Trigger

STEPS_FOR_A_PUSH = 2


def put_marker(game: Ezra, player: Player, space: int) -> None:
    """On top of any that are there (EZ-41)."""
    game.altar_moves += 1
    player.altar_space, player.altar_arrival = space, game.altar_moves


def advance_altar(game: Ezra, player: Player, steps: int) -> None:
    """Collect each bonus entered or passed. Steps beyond the last space pay silver."""
    altar, start = game.altar, player.altar_space
    end = min(start + steps, altar.length)
    if end > start:
        put_marker(game, player, end)
    for space in range(start + 1, end + 1):
        if space <= len(altar.bonuses) and altar.bonuses[space - 1]:
            f.say("{} takes the bonus of altar space {}.", player, space)
            gain(game, player, altar.bonuses[space - 1], Origin.ALTAR_BONUSES)
        if game.golden_reached[space] > game.golden_reached[space - 1]:
            trigger_scrolls(game, player, Trigger.GOLDEN_SPACE)
    if beyond := start + steps - end:
        f.say("{} is at the end of the altar, and takes silver for the steps left.", player)
        gain_some(game, player, Gain.SILVER, beyond * altar.beyond_the_end, Origin.ALTAR_BONUSES)


def advance_tent(game: Ezra, player: Player, steps: int) -> None:
    """Collect each bonus crossed. A scroll may push the tent on, once in a turn or prep."""
    player.tent_steps += steps
    further = player.powers[Power.TENT_FURTHER]
    if further and player.tent_steps >= STEPS_FOR_A_PUSH and not player.tent_pushed:
        player.tent_pushed = True
        steps += further
    f.count(player, "Tent steps", steps)
    for _ in range(steps):
        crossed, player.tent_space = player.tent_space, game.tent.after(player.tent_space)
        f.say("{} takes the bonus that the tent crossed.", player)
        gain(game, player, game.tent.map[crossed], Origin.TENT)


def restart_tent_counts(game: Ezra) -> None:
    for player in game.players:
        player.tent_steps, player.tent_pushed = 0, False


def bless(game: Ezra, player: Player, colour: Blessing, count: int) -> None:
    """Each set completed gives its bonus. Each blessing that has no room is a tent step."""
    sets = player.blessing_sets
    fitting = min(count, len(game.blessing_sets) - player.blessing_track[colour])
    player.blessing_track[colour] += fitting
    for completed in range(sets, player.blessing_sets):
        f.say("{} completes set {} of blessings.", player, completed + 1)
        gain(game, player, game.blessing_sets[completed].bonus, Origin.BLESSING_SETS)
    game.owe(player, Due.TENT, count - fitting)
