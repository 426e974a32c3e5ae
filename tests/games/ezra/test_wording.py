"""An owner of the game can check its rules from what a position, a move and a replay say."""

import re

import pytest

from simkit.engine.narration import narrate
from simkit.engine.stepping import SteppedGame
from simkit.verify.position import Position
from simkit.verify.subject import Subject
from tests.games.ezra.table import B, Table, printed, with_scroll
from tests.support import shipped

RAW_ID = re.compile(r"\b([a-z]+_\w+|[wgs]\d+)\b")


def terms(table, move):
    (words,) = (words for words in Position.moves(table) if move in words.partition(": ")[0])
    return words.partition(": ")[2]


def test_every_row_has_a_name_and_a_description_without_ids():
    table = printed()
    assert not RAW_ID.search(str(table))
    for name in shipped("ezra").dataset.tables:
        rows = getattr(table.table, name)
        assert len({str(row) for row in rows}) == len(rows), name
        for row in rows:
            assert row.describe(table.table).endswith("."), row
            assert not RAW_ID.search(f"{row} {row.describe(table.table)}"), row


def test_a_position_shows_scrolls_by_name_with_costs_and_banners():
    table = Table(changes={"scrolls.w22.place": 4})
    table.play_card("soldier")
    lines = str(table).splitlines()
    row = next(place for place, line in enumerate(lines) if line.startswith("Scrolls, row 2."))
    assert "A Scribe costs 5 blue, 3 silver, and scores 2 VP" in lines[row]
    assert lines[row + 1] == (
        "  W22 (taller piles and a larger hand). Taking it gives 1 VP. "
        "Piles have no height limit, and the hand holds 1 more."
    )
    assert "Seat 1's turn. Banners to spend: 0 red, 1 grey, 2 blue." in lines


def test_a_description_follows_the_data():
    game = Table(changes={"scrolls.g4.per": 2, "scrolls.g4.reward": {"vp": 3}}).table
    said = game.scrolls["g4"].describe(game)
    assert said.endswith("At the end: 3 VP for each 2 of the walls and gates that you built.")


@pytest.mark.parametrize(
    ("move", "said"),
    [
        ("add a Levite", "2 food for 1 cinders"),
        ("wood in temple row 3", "3 banners for 1 VP and 1 food"),
        ("burn cinders", "1 banner for altar 1"),
        ("flip the Farmers", "gives 1 food"),
    ],
)
def test_the_terms_of_a_red_turn(move, said):
    table = Table()
    table.give(cinders=5, wood=1, food=2)
    table.act("red", 3)
    assert terms(table, move) == said


def test_the_terms_of_a_site():
    table = Table(changes={"gates.dung.bonus": {"basic": 2}, "gates.dung.points": 4})
    table.heap("dung", cinders=1, gold=1)
    table.act("grey", 12)
    assert terms(table, "work on the Dung").startswith(
        "Clearing 1 cinders, 1 gold costs 4 grey. Building costs 3 grey, 1 wood, 2 stone."
    )
    table.heap("dung")
    table.play("work on the Dung")
    assert terms(table, "build") == "2 basics, 4 VP later"


def test_the_terms_of_a_prep_and_a_tuck():
    table = with_scroll("w8", {"judgments.a_1.behind": {"lose_food": 2}}, players=2)
    table.play_card("mason")
    table.go_to_prep()
    assert terms(table, "judgment") == "-2 food"
    assert terms(table, "use W8") == "1 silver for each of your Levites"
    table.go_to_tucking()
    assert terms(table, "Mason") == "a grey banner, and each Sabbath 1 VP for each of your walls."


@pytest.mark.rules("EZ-I12")
def test_a_replay_accounts_for_every_point():
    lines = list(narrate(SteppedGame(Subject(shipped("ezra"), 2).match(seed=2), 0)))
    told, seat = "\n".join(lines), f"Seat {B + 1}"
    in_play = 10 + sum(map(int, re.findall(rf"{seat} scores (-?\d+): \w", told)))
    (closing,) = re.findall(rf"{seat} scores at the end: (.*)", told)
    total = in_play + sum(map(int, re.findall(r"(\d+) for", closing)))
    assert f"{seat}: {in_play} VP ({total} with final scoring)" in told
    assert lines[-3].startswith("Total") and lines[-3].endswith(f" {total}")
    assert lines[-1].endswith(f", {total}.")
