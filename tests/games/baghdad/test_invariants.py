"""That the invariants notice faults."""

import pytest

from simkit.games.baghdad.rules.vocabulary import Icon, Line, Scored, Step
from tests.games.baghdad.table import printed
from tests.support import set_field


@pytest.mark.rules("BG-I1", "BG-I2", "BG-I3", "BG-I4", "BG-I5", "BG-I6", "BG-I7", "BG-I8", "BG-I9")
@pytest.mark.parametrize(
    ("invariant", "path", "value"),
    [
        ("BG-I1", "cards.3.in_play", 0),
        ("BG-I1", "cards.63.in_play", 0),
        ("BG-I1", "night_deck.copies.3", 0),
        ("BG-I2", "players.1.hand.size", 2),
        ("BG-I2", "players.0.played", 2),
        ("BG-I2", f"players.0.icons.{Icon.BRICK:d}", 7),
        ("BG-I2", "undrawn", 3),
        ("BG-I2", "step", Step.OVER),
        ("BG-I3", f"offering.{Line.BOOKS:d}", 0),
        ("BG-I3", "locations.3.tile", -1),
        ("BG-I4", "players.2.boats.size", 6),
        ("BG-I4", f"players.2.counts.{Scored.BOOKS:d}", 1),
        ("BG-I4", "skill_tiles.3.is_taken", True),
        ("BG-I4", "library.0.covered", 1),
        ("BG-I5", "players.1.vizier", 0),
        ("BG-I5", "stacks.2.face_down", 0),
        ("BG-I5", "players.0.buildings.1", 5),
        ("BG-I6", "unbuilt", 1),
        ("BG-I6", "palace_spaces.0.is_filled", True),
        ("BG-I7", "ports.1.docked", 1),
        ("BG-I8", "players.3.coins", -1),
        ("BG-I8", "players.3.favour", 5),
        ("BG-I9", "players.0.multipliers.2", 1),
        ("BG-I9", "players.0.points_each.2", 1),
        ("BG-I9", "players.0.night_points", 4),
        ("BG-I9", "night_cards.3.scored", 1),
        ("BG-I9", "players.0.face_up", 1),
        ("BG-I9", "players.0.score", 4),
    ],
)
def test_a_fault_is_noticed(invariant, path, value):
    table = printed()
    table.pass_turns()
    table.check_invariants()
    set_field(table.state.table, path, value)
    with pytest.raises(AssertionError, match=invariant):
        table.check_invariants()


@pytest.mark.rules("BG-I3")
@pytest.mark.parametrize("pile", ["bag", "second_set"])
def test_a_tile_that_is_lost_is_noticed(pile):
    table = printed()
    lost, book = getattr(table.state.table, pile), table.row("tiles", "book")
    lost._counts[book] -= 1
    lost._size -= 1
    with pytest.raises(AssertionError, match="neither made nor lost"):
        table.check_invariants()
