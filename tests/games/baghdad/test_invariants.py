"""That the invariants notice faults."""

import pytest

from simkit.games.baghdad.vocabulary import Gain, Tally
from tests.games.baghdad.table import printed
from tests.support import set_field


@pytest.mark.rules("BG-I1", "BG-I2", "BG-I3", "BG-I4", "BG-I5", "BG-I6", "BG-I7", "BG-I8", "BG-I9")
@pytest.mark.parametrize(
    ("invariant", "path", "value"),
    [
        ("BG-I1", "discarded.3", 1),
        ("BG-I1", "missed.3", 1),
        ("BG-I2", "players.1.hand_size", 2),
        ("BG-I2", "players.0.played", 2),
        ("BG-I2", f"players.0.counts.{Tally.BRICK}", 7),
        ("BG-I2", "undrawn", 3),
        ("BG-I3", "bag.0", 5),
        ("BG-I3", "second_set_used", True),
        ("BG-I4", f"players.2.counts.{Tally.RIVER_BOATS}", 6),
        ("BG-I4", f"players.2.counts.{Tally.BOOKS}", 1),
        ("BG-I4", "skill_tiles", 0b111),
        ("BG-I4", "covered.0", 1),
        ("BG-I5", "players.1.vizier", 0),
        ("BG-I5", "levels.2.hidden", 0),
        ("BG-I5", "players.0.buildings.1", 5),
        ("BG-I6", "unbuilt", 1),
        ("BG-I6", "free_spaces", 1),
        ("BG-I7", "docked.1", 1),
        ("BG-I8", f"players.3.stock.{Gain.COINS}", -1),
        ("BG-I8", f"players.3.stock.{Gain.FAVOUR}", 5),
        ("BG-I9", "players.0.multipliers.2", 1),
        ("BG-I9", "players.0.night_points", 4),
        ("BG-I9", "players.0.artifact_points", 4),
    ],
)
def test_a_fault_is_noticed(invariant, path, value):
    table = printed()
    table.pass_turns()
    table.check_invariants()
    set_field(table.state, path, value)
    with pytest.raises(AssertionError, match=invariant):
        table.check_invariants()
