import json
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest

import simkit
from simkit.schema.findings import Finding, Judgment
from simkit.schema.sides import Contest
from simkit.studies.tournament.answer import ratings
from simkit.studies.tournament.page import Standings
from tests.support import finding


@pytest.fixture
def tournament(tmp_path):
    return lambda game, **options: simkit.tournament(game, out=tmp_path / "tournament", **options)


def summary(run):
    return " ".join(json.loads((run.path / "findings.json").read_text())["summary"])


def test_every_mix_is_played_in_every_seating_and_the_ladder_comes_out_in_order(tournament, cli):
    bots = ["greedy", "random", "trained"]
    played = tournament("nefertiti", players=3, bots=bots, games=300)
    games = (
        played.players.group_by("variant", "game", maintain_order=True).agg("bot", "rank").collect()
    )
    assert len({tuple(seated) for seated in games["bot"]}) == 3**3 - 3
    pairs = [
        (a < b) + (a == b) / 2
        for seated, ranks in games.select("bot", "rank").iter_rows()
        for (one, a), (other, b) in permutations(zip(seated, ranks, strict=True), 2)
        if (one, other) == ("trained", "greedy")
    ]
    found = finding(played, "outranks", bot="trained", rival="greedy")
    assert found["estimate"] == pytest.approx(np.mean(pairs))
    random, greedy, trained = (
        finding(played, "rating", bot=bot) for bot in ("random", "greedy", "trained")
    )
    assert random["high"] < greedy["low"] and greedy["high"] < trained["low"]
    for words in ("trained dominates", "greedy wins", "against random", "against greedy"):
        assert words in summary(played)
    assert "Ratings" in (played.path / "report.html").read_text()
    assert json.loads(cli("report", played.path, "--json").out)["findings"] == played.findings
    assert cli("replay", played.path, "--game", 2, "--variant", "greedy,random,trained").code == 0


def test_twins_do_not_dominate(tournament):
    played = tournament("pig", bots="hold,hold:at=20", games=20_000, no_report=True)
    assert "No bot dominates, and there is no circle" in summary(played)
    assert finding(played, "rating", bot="hold")["estimate"] == pytest.approx(0)


def test_rating_intervals_cover_planted_strengths_when_deals_are_shared():
    random, true, covered = np.random.default_rng(0), np.array([-100, 0, 100]), 0
    expected = 1 / (1 + 10 ** ((true[None] - true[:, None]) / 400))
    for _ in range(200):
        # Four games of each pair on a deal all go the same way.
        wins = np.triu(4 * random.binomial(10, expected, (50, 3, 3)), 1)
        halves = 2.0 * (wins + np.tril(40 - wins.transpose(0, 2, 1), -1))
        covered += sum(
            abs(one - exact) <= half
            for (one, half), exact in zip(ratings(halves), true, strict=True)
        )
    assert 0.92 <= covered / 600 <= 0.98


def test_a_circle_is_named():
    def outranks(bot, rival, share):
        judgment = Judgment("beyond", 0.5, 0.02, share, share, 3, None, (0.48, 0.52))
        by = {"players": 2, "bot": bot, "rival": rival}
        return Finding("outranks", "all", by, share, share, share, 1000, judgment)

    ring = [("rock", "scissors"), ("scissors", "paper"), ("paper", "rock")]
    findings = [one for a, b in ring for one in (outranks(a, b, 0.7), outranks(b, a, 0.3))]
    results = SimpleNamespace(
        analysis=SimpleNamespace(findings=findings),
        manifest=SimpleNamespace(bots=dict(ring), parts=()),
        count_name=lambda players: "2 players",
        sides=Contest().at,
    )
    assert Standings(results, 2).circle() == ["rock", "scissors", "paper"]


@pytest.mark.parametrize(
    "bots", ["greedy", "greedy,random,greedy", ",".join(f"hold:at={n}" for n in range(1, 150))]
)
def test_bad_fields_are_refused(tournament, bots):
    with pytest.raises(simkit.BadInput, match=r"two or more bots|is the most"):
        tournament("pig", bots=bots)


def test_the_ladder_says_what_holds_and_what_depends_on_the_bot(tmp_path, cli):
    own = tmp_path / "strategies" / "pig"
    own.mkdir(parents=True)
    (own / "greedy.toml").write_text('based_on = "hold:at=2"')
    done = cli("run", "pig", "--ladder", "--games", 3000, "--tolerance", 10, "--out", "r", "--json")
    ladder = {(one["metric"], one["by"].get("seat")): one for one in json.loads(done.out)["ladder"]}
    assert ladder["turns", None]["estimates"].keys() == {"base", "greedy", "search"}
    assert ladder["turns", None]["agreement"] == "depends"
    assert ladder["win_share", 1]["agreement"] == "holds"
    page = (tmp_path / "r" / "report.md").read_text()
    assert "Main findings by bot" in page and "Each holds across 3 bots." in page
