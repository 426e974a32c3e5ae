"""Mirror matches, matchups, measures and peaks."""

from typing import Annotated

import openpyxl
import pytest

import simkit
from simkit import kernel as k
from simkit.data.ledger_layout import ledger_layout
from tests.results.exact import DICE_OFF
from tests.support import LUCKY_ROLL, finding, is_near


def hands(played):
    return played.players.collect()["hand"].to_numpy().reshape(-1, 2)


def test_mirrored_seats_draw_independently_and_dealt_ones_differ(run):
    for mode, same in (("mirrored", 1 / 3), ("dealt", 0), ('["paper","paper"]', 1)):
        drawn = hands(run(DICE_OFF, players=2, games=9000, set=f"traits.hand={mode}"))
        assert (drawn[:, 0] == drawn[:, 1]).mean() == pytest.approx(same, abs=0.02)


@pytest.mark.parametrize("value", ["mirrored", '["ants","ants"]'])
def test_without_the_mark_mirrors_are_refused(value):
    with pytest.raises(simkit.BadInput, match="mirrors=True"):
        simkit.Position(LUCKY_ROLL, 2, f"traits.faction={value}")


def test_rock_paper_scissors_is_even_overall_and_no_matchup_is(run):
    played = run(DICE_OFF, players=2, bots="random", games=20_000, set="duel=true", no_report=False)
    for winner, loser in (("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")):
        assert finding(played, "win_share", hand=winner)["verdict"] == "within"
        found = finding(played, "matchup", hand=winner, versus=loser)
        assert (found["estimate"], found["verdict"], found["judged_together"]) == (1, "beyond", 3)
        assert finding(played, "matchup", hand=loser, versus=winner)["estimate"] == 0
    assert "Some matchups by hand are uneven. Paper finishes" in " ".join(played.answer["summary"])
    assert "finishes ahead of a column" in (played.path / "report.md").read_text(encoding="utf-8")


def test_a_level_finish_counts_half(run):
    changes = ["sides=4", "factions.ants.bonus=1"]
    played = run(LUCKY_ROLL, players=3, bots="random", games=8000, set=changes)
    # Of 16 pairs of rolls, a point ahead wins 10 and is level in 3.
    assert is_near(finding(played, "matchup", faction="ants", versus="bees"), 11.5 / 16)
    assert is_near(finding(played, "matchup", faction="bees", versus="cats"), 0.5)


def test_teammates_are_not_rivals_and_one_game_is_one_sample(run):
    fixed = 'traits.hand=["rock","paper","scissors","scissors"]'
    played = run(DICE_OFF, players=4, bots="random", games=2000, set=fixed)
    met = {(*one["by"].values(),)[1:] for one in played.findings if one["metric"] == "matchup"}
    assert met == {
        pair for one in ("rock", "paper") for pair in [(one, "scissors"), ("scissors", one)]
    }
    # Rock meets two of them in each game, which says no more than its team's result does.
    matchup = finding(played, "matchup", hand="rock", versus="scissors")
    team = finding(played, "win_share", team=1)
    assert [matchup[key] for key in ("low", "high")] == pytest.approx([team["low"], team["high"]])


def test_a_measure_may_be_negative_and_a_peak_says_what_is_enough(run):
    played = run(DICE_OFF, players=4, bots="random", games=30_000, no_report=False)
    assert is_near(finding(played, "luck"), -0.5) and is_near(finding(played, "pips"), 14)
    # Of 1,296 throws of four dice, 5 pass 22 (0.4%) and 15 pass 21 (1.2%).
    page = (played.path / "report.md").read_text(encoding="utf-8")
    (row,) = (line for line in page.splitlines() if "| Pips on the table" in line)
    assert "enough for 99% of games.** Pips on the table: 22" in page
    assert [cell.strip() for cell in row.split("|")][-3:-1] == ["22", "24"]


def test_a_peak_of_one_player_is_refused():
    class Player(k.Record):
        cubes: Annotated[k.Int8, k.Peak("Cubes")]

    class Ledger(k.GameLedger):
        players: Annotated[list[Player], k.Seats(2)]

    with pytest.raises(TypeError, match="a Peak is of the whole game"):
        ledger_layout(Ledger, simkit.Position(DICE_OFF, 2).data)


def test_sheets_offer_mirrored_where_it_is_allowed(tmp_path):
    simkit.export(DICE_OFF, tmp_path / "all.xlsx")
    book = openpyxl.load_workbook(tmp_path / "all.xlsx")
    lists = {one.formula1 for sheet in book for one in sheet.data_validations.dataValidation}
    assert {'"rules,dealt,mirrored"', '"rules,dealt,easy,fair,hard"'} <= lists
    text = str([list(sheet.values) for sheet in book])
    assert "rules, dealt, mirrored, or a list" in text and "seats may get the same" in text
