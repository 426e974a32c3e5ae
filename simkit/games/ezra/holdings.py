"""What a player has: questions that change nothing."""

from typing import Annotated

from simkit.kernel import Int16, Record, bit_count, has, rule, total

from .components import ROUNDS, ROWS, TOP_ROW, Judgment, Rules, Side
from .state import Player, State
from .vocabulary import (
    ANY_COLOUR,
    JOBS,
    RESOURCES,
    Blessing,
    Column,
    Good,
    Job,
    Power,
    Tally,
    TileType,
)


class Tallies(Record):
    of: Annotated[list[Int16], Tally]


@rule
def tally_up(state: State, rules: Rules, seat: int, tallies: Tallies) -> None:
    """Count everything that a character or a scroll can ask about."""
    player, of = state.players[seat], tallies.of
    of[Tally.ONCE] = 1
    of[Tally.WALLS] = player.walls
    of[Tally.LEVITES] = player.workers[Job.LEVITE]
    of[Tally.ORANGE_BLESSINGS] = player.blessings[Blessing.ORANGE]
    of[Tally.RED_BLESSINGS] = player.blessings[Blessing.RED]
    of[Tally.PURPLE_BLESSINGS] = player.blessings[Blessing.PURPLE]
    of[Tally.GOLDEN_SPACES] = rules.altar.golden_reached[state.altar.spaces[seat]]
    of[Tally.DEVELOPED_TILES] = bit_count(player.developed)
    of[Tally.SCRIBES] = player.workers[Job.SCRIBE]
    of[Tally.GATEKEEPERS] = player.workers[Job.GATEKEEPER]
    of[Tally.TWO_HIGHEST_SCRIBES] = _two_highest_scribes(rules, player)
    of[Tally.BLESSING_SETS] = blessing_sets(player)
    of[Tally.BOARD_WORKERS] = of[Tally.LEVITES] + of[Tally.SCRIBES] + of[Tally.GATEKEEPERS]
    of[Tally.BUILDINGS] = player.walls + player.gates
    of[Tally.FULL_TEMPLE_ROWS] = state.full_temple_rows
    of[Tally.LOWER_SCRIBES] = of[Tally.SCRIBES] - player.scribes[TOP_ROW]
    of[Tally.TOP_SCRIBES] = player.scribes[TOP_ROW]


@rule
def _two_highest_scribes(rules: Rules, player: Player) -> int:
    points, wanted = 0, 2
    for below in range(ROWS):
        counted = min(player.scribes[TOP_ROW - below], wanted)
        points += counted * rules.scribe_rows[TOP_ROW - below].points
        wanted -= counted
    return points


@rule
def blessing_sets(player: Player) -> int:
    held = player.blessings
    return min(held[Blessing.ORANGE], held[Blessing.RED], held[Blessing.PURPLE])


@rule
def has_room_for_a_blessing(rules: Rules, player: Player) -> bool:
    return total(player.blessings) < len(player.blessings) * rules.blessing_sets_count


@rule
def side_up(rules: Rules, player: Player, tile_type: int) -> Side:
    return rules.tiles[player.tiles[tile_type]].sides[player.developed >> tile_type & 1]


@rule
def resources(player: Player) -> int:
    held = 0
    for resource in range(RESOURCES):
        held += player.goods[resource]
    return held


@rule
def excess(rules: Rules, player: Player) -> int:
    """Resources beyond the spaces of the Guards tile, whose developed side has no limit."""
    if has(player.developed, TileType.GUARDS):
        return 0
    return max(resources(player) - rules.tiles[player.tiles[TileType.GUARDS]].storage, 0)


@rule
def mouths(player: Player) -> int:
    """The food owed at a Sabbath for the workers where they now stand."""
    owed = 0
    for job in range(Job.GATEKEEPER, JOBS):
        owed += 0 if has(player.exempt_jobs, job) else player.workers[job]
    return owed


@rule
def silver_for_food(rules: Rules, player: Player) -> int:
    return rules.tiles[player.tiles[TileType.FARMERS]].silver_for_food


@rule
def food_from_silver(rules: Rules, player: Player) -> int:
    """How much food the player's silver could stand for (EZ-R19)."""
    rate = silver_for_food(rules, player)
    return player.goods[Good.SILVER] // rate if rate else 0


@rule
def hand_limit(rules: Rules, player: Player) -> int:
    return rules.hand_size + player.powers[Power.LARGER_HAND]


@rule
def banners_for(state: State, colour: int) -> int:
    """The banners that the turn has left for an action of one colour."""
    return state.turn.banners[colour] + state.turn.banners[ANY_COLOUR]


@rule
def judgment_row(state: State, round_index: int) -> int:
    return ROUNDS * state.altar_side + round_index


@rule
def column_at(judgment: Judgment, space: int) -> int:
    if space < judgment.middle_from:
        return Column.BEHIND
    return Column.BETWEEN if space < judgment.right_from else Column.BEYOND


@rule
def in_turn_order(rules: Rules, first: int, later: int) -> int:
    """The seat that comes so many places clockwise of another."""
    return (first + later) % rules.players
