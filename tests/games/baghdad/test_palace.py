import pytest

from tests.games.baghdad.table import A, B, Table, printed

RICH = dict.fromkeys(["leather", "paper", "silk", "spice"], 9)


def choosable(table):
    """The pieces that the next player could build with every good and brick."""
    table.pass_turns()
    table.give(table.mover, **RICH)
    table.have(table.mover, brick=3)
    table.visit(f"palace_{table.mover + 1}")
    return {words[6:].split(" (")[0] for words in table.offered("build")}


def architect(table, piece):
    """A seat, "neutral", or None if the piece is unbuilt."""
    seat = table.table.pieces[piece].architect
    is_unbuilt = table.table.unbuilt >> table.row("pieces", piece) & 1
    return "neutral" if seat is None and not is_unbuilt else seat


@pytest.mark.rules("BG-64", "BG-68", "BG-69", "BG-X7")
def test_building_the_leather_foundation():
    reward = printed().data["palace_spaces"]["foundation_space_1"]["reward"]
    table = Table(changes={"palace_spaces.foundation_space_1.reward": reward})
    table.give(leather=1)
    table.have(brick=1)
    table.visit("palace_2")
    (offer,) = table.offered("build")
    table.play(offer)
    assert table.stock() == {} and architect(table, "foundation_1") == A
    assert len(table.moves()) == len(table.offered("foundation space")) == 4
    table.play("foundation space 1")
    assert table.stock() == {"wilds": 1}
    assert table.players[A].multipliers.values() == [0, 1, 0, 0, 0, 0, 0, 0]


@pytest.mark.rules("BG-64", "BG-69", "BG-G18")
def test_a_piece_and_a_space_are_used_once_and_a_site_again():
    table = Table()
    table.build_piece("tower_2", space=3)
    table.build_piece("wall_1")
    assert "tower 2" not in choosable(table)
    table.play_first("tower 1")
    assert [words.split("space ")[1][0] for words in table.moves()] == ["1", "2", "4"]


@pytest.mark.rules("BG-67")
def test_any_architect_that_is_met_may_go():
    table = Table()
    table.give(leather=1)
    table.visit("palace_1")
    for bricks, needs in ((0, ""), (2, "12"), (3, "123")):
        table.have(brick=bricks)
        assert "".join(words.split("needs ")[1][0] for words in table.offered("build")) == needs
    table.play("(needs 3 bricks)")
    assert table.count("architects") == 1


@pytest.mark.rules("BG-65", "BG-66", "BG-70", "BG-97", "BG-109", "BG-G18")
def test_the_base_waits_for_the_foundations_and_the_dome_for_the_base():
    table = Table(
        changes={"pieces.*.spots": [0, 0], "pieces.base.points": 5, "pieces.dome.points": 9}
    )
    for number in (1, 2, 3):
        table.build_piece(f"foundation_{number}")
    assert choosable(table) & {"foundation 4", "tower 1", "base", "dome"} == {
        "foundation 4",
        "tower 1",
    }
    table.build_piece("foundation_4")
    assert choosable(table) & {"base", "dome"} == {"base"}
    table.play_first("build base")
    assert not table.offered("space") and table.count("architects", 2) == 1
    assert "dome" in choosable(table)
    table.play_first("build dome")
    assert table.scores() == [0, 0, 5, 9]


@pytest.mark.rules("BG-108", "BG-109", "BG-G18")
@pytest.mark.parametrize("part", ["foundation", "wall", "tower"])
def test_with_two_players_a_neutral_builds_each_fourth_piece(part):
    table = Table(2, {f"palace_spaces.{part}_space_1.reward": {"coins": 5}})
    for number, space in ((1, 2), (4, 3), (2, 4)):
        assert architect(table, f"{part}_3") is None
        table.build_piece(f"{part}_{number}", space)
    assert architect(table, f"{part}_3") == "neutral"
    assert sum(not space.is_filled for space in table.table.palace_spaces) == 8
    assert table.stock() == table.stock(B) == {} and table.scores()[B] == 0
    pieces = choosable(table)
    assert f"{part} 3" not in pieces and ("base and dome" in pieces) == (part == "foundation")


@pytest.mark.rules("BG-106")
def test_with_two_players_the_base_and_dome_are_built_and_scored_once():
    table = Table(2, {"pieces.*.spots": [0, 0], "pieces.base_and_dome.points": 8})
    for piece in ("foundation_1", "foundation_2", "foundation_3", "base_and_dome"):
        table.build_piece(piece)
    assert table.scores()[A] == 8 and table.count("architects") == 4
    assert not [piece for piece in choosable(table) if "base" in piece or "dome" in piece]
