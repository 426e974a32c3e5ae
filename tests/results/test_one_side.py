"""Solo and co-operative games."""

import shutil

import numpy as np
import pytest

import simkit
from tests.results.exact import DICE_OFF, HARD
from tests.support import finding, is_near

BELL = "charms.bell.points=2"
OF_RIVALS = {"win_share", "rank", "margin", "tie_break", "shared_win", "lead_changes", "matchup"}


def test_a_solo_player_who_mostly_loses_is_said_to(run):
    played = run(DICE_OFF, players=1, bots="random", games=10_000, set=HARD)
    assert is_near(finding(played, "win_rate"), 1 / 6)
    assert played.answer["summary"][0].startswith("The player wins 1")
    assert "--set traits.difficulty=dealt" in " ".join(played.answer["summary"])


def test_the_win_rate_by_difficulty_reports_without_the_game(run, cli, together, tmp_path):
    game = shutil.copytree(together, tmp_path / "game")
    played = run(game, players=2, bots="random", games=15_000, set="traits.difficulty=dealt")
    shutil.rmtree(game)
    assert cli("report", played.path).code == 0
    reported = simkit.open_run(played.path)
    rates = {"easy": 1, "fair": 1 - (3 / 6) ** 2, "hard": 1 - (5 / 6) ** 2}
    for level, rate in rates.items():
        assert is_near(finding(reported, "win_rate", difficulty=level), rate)
    assert is_near(finding(reported, "win_rate"), sum(rates.values()) / 3)
    assert finding(reported, "turns", result="won")["estimate"] == 2
    assert not OF_RIVALS & {one["metric"] for one in reported.findings}
    page = (played.path / "report.md").read_text(encoding="utf-8").partition("## Method")[0]
    assert "Win rate by difficulty" in page
    assert not any(word in page.lower() for word in ("margin", "win share", "even", "winner"))


def test_a_game_that_cannot_be_lost_has_no_wins(run, lowest):
    played = run(lowest, players=1, bots="random", games=2000, no_report=False)
    assert is_near(finding(played, "score"), 3.5)
    assert not [one for one in played.findings if "win" in one["metric"] or "result" in one["by"]]
    page = (played.path / "report.md").read_text(encoding="utf-8").partition("## Method")[0]
    assert " win" not in page.lower() and "A lower score is better." in page


def test_balance_finds_a_win_rate(ask, together):
    options = {"players": 2, "bots": "random", "set": HARD, "games": 4000}
    vary = "levels.hard.target=2..7"
    played = ask("balance", together, vary=vary, goal="win_rate=45%..65%", **options)
    assert played.answer["balance"]["best"] == "levels.hard.target=5"  # 1 - (4/6)^2 is 56%.
    with pytest.raises(simkit.BadInput, match=r"a goal such as win_rate=40%\.\.60%"):
        ask("balance", together, vary=vary, **options)


def test_until_waits_for_the_win_rate(run, together, lowest):
    found = finding(run(together, players=2, bots="random", set=HARD, until=3), "win_rate")
    assert 0.04 < found["high"] - found["low"] <= 0.06
    with pytest.raises(simkit.BadInput, match="no wins to count"):
        run(lowest, players=1, until=3)


def test_a_change_moves_the_win_rate(ask, together):
    options = {"players": 2, "bots": "random", "games": 4000, "base_set": HARD}
    played = ask("compare", together, set="head_start=1", **options)
    moved = finding(played, "win_rate", against="base")
    assert is_near(moved, (5 / 6) * (1 / 6)) and moved["verdict"] == "beyond"


def test_a_card_is_worth_wins_or_else_points(ask, together, lowest):
    by = {"experiment": "grant", "group": "charms"}
    played = ask("cards", together, players=2, bots="random", items="acorn", games=4000, set=HARD)
    assert is_near(finding(played, "worth", item="acorn", **by), (5 / 6) * (1 / 6))
    assert finding(played, "worth_points", item="acorn", **by)["estimate"] == pytest.approx(1)
    played = ask("cards", lowest, players=1, bots="random", games=1000, set=BELL, no_report=False)
    bell = finding(played, "worth_points", item="bell", **by)
    assert (bell["estimate"], bell["verdict"]) == (pytest.approx(-3), "beyond")
    assert "worth" not in {one["metric"] for one in played.findings}


def test_in_a_tournament_each_bot_plays_by_itself(ask):
    played = ask("tournament", DICE_OFF, players=1, games=4000, set=[HARD, BELL], no_report=False)
    lead = finding(played, "win_rate", "greedy", against="random")
    assert is_near(lead, 3 / 6 - (1 / 6 + 1 / 6 + 3 / 6) / 3)
    assert "greedy clearly does best" in " ".join(played.answer["summary"])


def test_training_learns_to_win_together_and_to_score_low(ask, run, together, lowest):
    trained = ask("train", together, players=2, games=5000, set=[HARD, BELL], no_report=False)
    played = run(together, players=2, bots=str(trained.bot), games=4000, set=[HARD, BELL])
    assert is_near(finding(played, "win_rate"), 1 - (3 / 6) ** 2)
    assert "By comparison, greedy wins" in trained.summary[0]
    far = [BELL, "head_start=20"]
    trained = ask("train", lowest, players=1, games=5000, set=far, no_report=False)
    played = run(lowest, players=1, bots=str(trained.bot), games=4000, set=far)
    assert is_near(finding(played, "score"), 23.5)


def test_a_batch_rewards_the_win_or_else_the_score(together, lowest):
    def played(game, players, changes=()):
        batch = simkit.Batch(game, 200, players=players, set=changes)
        while not batch.done.all():
            batch.step(batch.legal_mask().argmax(axis=1))
        return batch

    batch = played(together, 2, HARD)
    won = np.tile(batch.scores().max(axis=1, keepdims=True) == 6, 2)
    assert (batch.wins() == won).all() and (batch.rewards() == won).all()
    batch = played(lowest, 1)
    assert (batch.rewards() == -batch.scores()).all()
