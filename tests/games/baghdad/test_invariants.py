"""That the invariants notice faults."""

import pytest

from simkit.games.baghdad.rules.components import RIVER_ROWS, SPACES
from simkit.games.baghdad.rules.vocabulary import Icon, Line, Scored, Step
from tests.games.baghdad.table import A, Table, printed
from tests.support import set_field, shipped

CLOSED_SITE = shipped("baghdad").dataset.data.ids("locations").index("site_1a")


@pytest.mark.rules("BG-I1", "BG-I2", "BG-I3", "BG-I4", "BG-I5", "BG-I6", "BG-I7", "BG-I8", "BG-I9")
@pytest.mark.parametrize(
    ("words", "faults"),
    [
        ("BG-I1: a card is lost", {"cards.3.in_play": 0}),
        ("BG-I1: a card is lost", {"cards.63.in_play": 0}),
        ("BG-I1: a deck is miscounted", {"night_deck.copies.3": 0}),
        ("BG-I2: a hand is short", {"players.1.hand.size": 2}),
        ("BG-I2: a hand is too large", {"players.1.hand.size": 4}),
        ("BG-I2: the row has", {"players.0.played": 2}),
        ("BG-I2: icons are miscounted", {f"players.0.icons.{Icon.BRICK:d}": 7}),
        ("BG-I2: the cards to draw", {"undrawn": 3}),
        ("BG-I2: the display was not", {"display.0": -1, "undrawn": 58}),
        ("BG-I2: the game ended early", {"step": Step.OVER}),
        ("BG-I3: a location's action", {f"offering.{Line.BOOKS:d}": 0}),
        ("BG-I3: a slot was not refilled", {"locations.3.tile": -1}),
        ("BG-I3: a stray tile", {f"offering.{Line.BOOKS:d}": (1 << 44) - 1}),
        ("BG-I4: too many boats", {"players.2.boats.size": 6}),
        ("BG-I4: a boat has no slot", {"players.2.boats.items.0": RIVER_ROWS}),
        ("BG-I4: boats in port", {f"players.2.counts.{Scored.PORT_BOATS:d}": 1}),
        ("BG-I4: a line is miscounted", {f"players.2.counts.{Scored.BOOKS:d}": 1}),
        ("BG-I4: a skill tile", {"skill_tiles.3.is_taken": True}),
        ("BG-I4: a library token is astray", {"library.0.covered": 1}),
        ("BG-I4: a library token came too soon", {"players.0.library_tokens": 1}),
        ("BG-I5: a space is covered twice", {"library.0.covered": 2}),
        ("BG-I5: no such space", {"players.0.used": 1 << 9}),
        ("BG-I5: a tile is on no space", {"players.0.used": 1}),
        ("BG-I5: two viziers", {"players.1.vizier": 0}),
        ("BG-I5: a vizier stands on a closed", {"players.1.vizier": CLOSED_SITE}),
        ("BG-I5: a building was made or lost", {"stacks.2.face_down": 0}),
        ("BG-I5: levels skip", {"players.0.buildings.1": 5}),
        ("BG-I6: a piece and its architect", {"unbuilt": 1}),
        ("BG-I6: architects are miscounted", {"pieces.0.architect": A}),
        ("BG-I6: a piece has no space", {"palace_spaces.0.is_filled": True}),
        ("BG-I7: a port has a gap", {"ports.1.docked": 1}),
        ("BG-I8: a player owes", {"players.3.coins": -1}),
        ("BG-I8: favour is off", {"players.3.favour": 5}),
        ("BG-I8: a student was flipped", {"players.3.student_icons.0": -1}),
        ("BG-I9: a scoring tile lies in two", {"scoring_tiles.0": 0, "scoring_tiles.1": 0}),
        ("BG-I9: a multiplier", {"players.0.multipliers.2": 1}),
        ("BG-I9: the buildings' points", {"players.0.points_each.2": 1}),
        ("BG-I9: types are miscounted", {f"players.0.counts.{Scored.ARTIFACT_TYPES:d}": 1}),
        ("BG-I9: the points scored in play", {"players.0.night_points": 4}),
        ("BG-I9: the points scored in play", {"players.0.face_up": 1}),
        ("BG-I9: the points scored in play", {"players.0.score": 4}),
        ("BG-I9: a discard is astray", {f"players.0.counts.{Scored.NIGHT_CARDS:d}": 1}),
        ("BG-I9: a discard is astray", {"players.0.night_points": 4, "players.0.score": 4}),
    ],
)
def test_a_fault_is_noticed(words, faults):
    table = printed(changes={"locations.site_1a.players": 5})
    table.pass_turns()
    table.check_invariants()
    for path, value in faults.items():
        set_field(table.state.table, path, value)
    is_refused(table, words)


def is_refused(table, words):
    with pytest.raises(AssertionError, match=words):
        table.check_invariants()


@pytest.mark.rules("BG-I3")
@pytest.mark.parametrize("pile", ["bag", "second_set"])
def test_a_tile_that_is_lost_is_noticed(pile):
    table = printed()
    lost, book = getattr(table.state.table, pile), table.row("tiles", "book")
    lost._counts[book] -= 1
    lost._size -= 1
    is_refused(table, "neither made nor lost")


@pytest.mark.rules("BG-I9")
def test_an_only_artifact_that_lies_face_down_is_noticed():
    table = Table()
    table.grant("tiles", "vase")
    table.check_invariants()
    table.players[A].face_up = table.players[A].score = 0
    is_refused(table, "BG-I9: one of each lies face up")


@pytest.mark.rules("BG-I5")
def test_a_building_without_a_site_is_noticed():
    table = Table(changes={"starting_cards.a1.icons": {"brick": 1}, "start.coins.*": 3})
    table.visit("site_1a")
    table.play_first("build")
    table.check_invariants()
    table.table.locations["site_1a"].building = "mint"
    is_refused(table, "BG-I5: a building has no site")


@pytest.mark.rules("BG-I6")
@pytest.mark.parametrize(
    ("words", "piece"), [("the base came too soon", "base"), ("the dome came too soon", "dome")]
)
def test_a_piece_that_comes_too_soon_is_noticed(words, piece):
    table = Table(changes={f"pieces.{piece}": {"spots": [0, 0], "points": 0}})
    table.table.unbuilt ^= 1 << table.row("pieces", piece)
    table.table.pieces[piece].architect = A
    table.have(architects=1)
    table.players[A].used = 1 << Line.ARCHITECTS * SPACES
    is_refused(table, f"BG-I6: {words}")


@pytest.mark.rules("BG-I6")
def test_a_missing_neutral_is_noticed():
    table = Table(2)
    for number in (1, 2, 3):
        table.table.unbuilt ^= 1 << table.row("pieces", f"wall_{number}")
        table.table.palace_spaces[f"wall_space_{number}"].is_filled = True
    is_refused(table, "BG-I6: no neutral came")


@pytest.mark.rules("BG-I3")
def test_a_tile_on_no_slot_is_noticed():
    table = printed()
    table.table.city += ["book"]
    is_refused(table, "BG-I3: the city's tiles")


@pytest.mark.rules("BG-I9")
def test_the_bots_quick_score_is_the_sum_of_the_score_sheet():
    table = Table()
    table.own("hospital", quadrant=1)
    table.build_piece("tower_1")
    table.have(patients=2)
    table.give(favour=-4)
    table.players[A].shame_tokens = 1
    assert table.call("score", table.table, A) == table.scores()[A] == 3 * 2 + 3 * 2 - 8 - 3
