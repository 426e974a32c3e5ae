"""Findings against exact values, and against plain loops over the stored rows."""

from collections import defaultdict
from itertools import pairwise
from statistics import fmean

import polars as pl
import pytest
from scipy import stats

import simkit
from simkit.analysis.estimate import Estimate
from simkit.analysis.metrics import WIN_SHARE
from simkit.analysis.tally import Tally
from tests.support import HIGH_CARD, finding, is_near

PIG_FIRST_PLAYER = 0.534698


def test_a_symmetric_game_is_even_by_seat_and_by_faction(run):
    played = run(HIGH_CARD, players=3, games=60_000, record="summary")
    judged = [one for one in played.findings if one["verdict"]]
    even = {"win_share": 1 / 3, "matchup": 1 / 2}
    assert len(judged) == 3 + 4 + 4 * 3
    assert all(is_near(one, even[one["metric"]]) and one["verdict"] == "within" for one in judged)


def test_a_planted_edge_is_put_down_to_the_faction_and_not_the_seat(run):
    played = run(HIGH_CARD, players=2, games=60_000, set="factions.ants.bonus=1", record="summary")
    edge = 5 / 30 / 2  # Five of the 30 pairs of cards turn from a loss into a shared win.
    ants = finding(played, "win_share", faction="ants")
    assert is_near(ants, 0.5 + edge) and ants["verdict"] == "beyond"
    assert is_near(finding(played, "win_share", faction="bees"), 0.5 - edge / 3)
    assert is_near(finding(played, "win_share", seat=1), 0.5)
    assert is_near(finding(played, "shared_win"), 5 / 30 / 2)


def test_a_fixed_trait_moves_the_edge_to_its_seat(run):
    changes = ["factions.ants.bonus=1", "traits.faction=[bees,ants]"]
    played = run(HIGH_CARD, players=2, games=30_000, set=changes)
    assert is_near(finding(played, "win_share", seat=2), 0.5 + 5 / 60)
    assert is_near(finding(played, "zone_share", track="held", zone="high", round=1), 0.5)
    assert is_near(finding(played, "item_rate", event="chose", item="swap"), 4 / 3)


def test_intervals_cover_pigs_exact_answer_95_times_in_100(run):
    played = run("pig", bots="hold:at=20", games=400_000, record="summary")
    rows = played.players.filter(seat=1).select("deal", win=pl.col("win") * 60).collect()
    tally = Tally()
    tally.add_means(rows.with_columns(study=pl.col("deal") // 400), {WIN_SHARE: "win"}, ["study"])
    intervals = [Estimate(sums, WIN_SHARE.kind, 60).interval() for sums in tally.sums.values()]
    assert len(intervals) == 1000
    assert 930 <= sum(low <= PIG_FIRST_PLAYER <= high for low, high in intervals) <= 980


@pytest.fixture(scope="module")
def mixed(tmp_path_factory):
    """Rotated bots, with a cap low enough to stop some games."""
    played = simkit.run(
        "nefertiti",
        players=3,
        bots="greedy,random",
        games=600,
        set="turn_cap=40",
        out=tmp_path_factory.mktemp("mixed"),
        no_report=True,
    )
    finished = {row["game"] for row in played.games.collect().to_dicts() if not row["capped"]}
    rows = {
        name: [row for row in getattr(played, name).collect().to_dicts() if row["game"] in finished]
        for name in ("games", "players", "items", "tracks")
    }
    return played, rows, {(row["game"], row["seat"]): row["win"] for row in rows["players"]}


def test_capped_games_are_counted_and_have_no_result(mixed):
    played, rows, _ = mixed
    capped = 600 - len(rows["games"])
    assert 50 < capped < 550
    assert finding(played, "capped")["estimate"] == pytest.approx(capped / 600)
    assert finding(played, "win_share", seat=1)["games"] == 600 - capped
    assert played.players.collect()["win"].null_count() == 3 * capped
    assert f"{capped} of 600 games were stopped" in (played.path / "findings.json").read_text()


def test_means_and_shares_match_plain_loops(mixed):
    played, rows, wins = mixed
    games, players = rows["games"], rows["players"]
    events = defaultdict(list)
    for row in rows["items"]:
        events[row["event"], row["item"]].append(row)
    gold, on_gold = events["card_taken", "gold"], {"event": "card_taken", "item": "gold"}
    layout = {row["game"] for row in games if row["layout"] == "lrlr"}
    third = [row for row in rows["tracks"] if (row["track"], row["round"]) == ("deben", 3)]
    expected = [
        ("turns", {}, fmean(row["turns"] for row in games)),
        ("closings", {}, fmean(row["closings"] for row in games)),
        ("seal_points", {}, fmean(row["seal_points"] for row in players)),
        ("score", {"bot": "random"}, fmean(r["score"] for r in players if r["bot"] == "random")),
        ("win_share", {"layout": "lrlr", "seat": 2}, fmean(wins[game, 2] for game in layout)),
        ("trait_share", {"layout": "lrlr"}, len(layout) / len(games)),
        ("item_rate", on_gold, len(gold) / len(games)),
        ("item_rate", {"event": "card_taken", "item": "senet"}, 0),
        ("item_turn", on_gold, fmean(row["turn"] for row in gold)),
        ("item_amount", on_gold, fmean(row["amount"] for row in gold)),
        (
            "pick_rate",
            {"group": "cards", "item": "gold"},
            len(gold) / len(events["card_offered", "gold"]),
        ),
        ("wins_when_taken", on_gold, fmean(map(wins.get, {(r["game"], r["seat"]) for r in gold}))),
        ("track_mean", {"track": "deben", "round": 3}, fmean(row["value"] for row in third)),
    ]
    for metric, by, value in expected:
        assert finding(played, metric, **by)["estimate"] == pytest.approx(value), metric


def test_margins_and_leads_match_plain_loops(mixed):
    played, rows, wins = mixed
    scores = defaultdict(lambda: defaultdict(dict))
    for row in rows["tracks"]:
        if row["track"] == "score":
            scores[row["game"]][row["round"]][row["seat"]] = row["value"]
    changes, halfway, margins = [], [], []
    for game, rounds in scores.items():
        leaders = [[s for s in one if one[s] == max(one.values())] for one in rounds.values()]
        changes.append(sum(a != b for a, b in pairwise(one for one in leaders if len(one) == 1)))
        halfway.append(fmean(wins[game, seat] for seat in leaders[(len(leaders) + 1) // 2 - 1]))
        *_, second, first = sorted(rounds[len(rounds)].values())
        margins.append(first - second)
    assert finding(played, "lead_changes")["estimate"] == pytest.approx(fmean(changes))
    assert finding(played, "halfway_leader_wins")["estimate"] == pytest.approx(fmean(halfway))
    assert finding(played, "margin")["estimate"] == pytest.approx(fmean(margins))


def test_the_deal_is_the_unit_of_an_interval(run):
    played = run("nefertiti", bots="greedy,random", games=600, record="summary")
    deals = played.players.filter(bot="greedy").group_by("deal").agg(pl.col("score").mean())
    exact = stats.ttest_1samp(deals.collect()["score"].to_numpy(), 0).confidence_interval()
    found = finding(played, "score", bot="greedy")
    assert (found["low"], found["high"]) == pytest.approx(tuple(exact))


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"games": 1}, {"games": 2}, {"games": 9, "set": "turn_cap=1"}])
def test_tiny_and_resultless_runs_give_sane_findings_and_a_report(run, options):
    played = run("nefertiti", no_report=False, **options)
    assert played.findings
    assert all(one["low"] <= one["estimate"] <= one["high"] for one in played.findings)
    assert not any(one["verdict"] in ("within", "beyond") for one in played.findings)
    assert "nan" not in (played.path / "report.md").read_text().split()
