import json

import pytest

from simkit.studies.varying import parse_vary
from tests.exact import lucky_share
from tests.support import LUCKY_ROLL, finding, is_near, snapshot

LUCKY = {"players": 2, "bots": "random"}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("a=2..5", [2, 3, 4, 5]),
        ("a = 0 .. 10 : 4", [0, 4, 8]),
        ("a+=-1..1", [-1, 0, 1]),
        ("a=1,5..6,9", [1, 5, 6, 9]),
        ("a=true,false", [True, False]),
        ("a=[8,9],[9,9]", [[8, 9], [9, 9]]),
        ('a={vp=1,food=2},dealt,"x,y"', [{"vp": 1, "food": 2}, "dealt", "x,y"]),
    ],
)
def test_ways_to_write_values(text, values):
    assert list(parse_vary(text).values) == values


def test_a_curve_follows_the_exact_answer(ask):
    played = ask("sweep", LUCKY_ROLL, vary="head_start.1=0..6:2", no_report=False, **LUCKY)
    for lead in (0, 2, 4, 6):
        level = finding(played, "win_share", f"head_start.1={lead}", seat=1)
        assert is_near(level, lucky_share(lead))
    step = finding(played, "win_share", "head_start.1=6", "head_start.1=0", seat=1)
    assert is_near(step, lucky_share(6) - 0.5)
    assert "seat 1" in (played.path / "figures" / "01.svg").read_text()


def test_a_whole_column_and_a_grid(ask):
    vary = {"factions.*.bonus+": range(3), "traits.faction": ["rules", "dealt"]}
    played = ask("sweep", LUCKY_ROLL, vary=vary, games=300, no_report=False, **LUCKY)
    assert "factions.*.bonus+=2,traits.faction=rules" in set(played.games.collect()["variant"])
    effect = finding(played, "score", "all", varied="factions.*.bonus+", **{"from": "0", "to": "2"})
    assert effect["estimate"] == pytest.approx(2)


def test_samples_rank_the_values_by_influence(ask):
    vary = ["decoration=0..999", "head_start.1=0..8", "head_start.2=0..2", "pair_bonus=0..50"]
    played = ask("sweep", LUCKY_ROLL, vary=vary, samples=30, games=400, no_report=False, **LUCKY)
    assert played.games.collect()["variant"].n_unique() == 30
    assert "seat 1”; “Points that each seat starts with, seat 2”" in " ".join(
        played.answer["summary"]
    )
    effects = [
        one for one in played.findings if one["metric"] == "score" and one["variant"] == "all"
    ]
    assert (
        max(abs(one["estimate"]) for one in effects if one["by"]["varied"] == "decoration") < 1e-9
    )


def test_a_dry_run_states_the_study_and_writes_nothing(cli, tmp_path):
    done = cli("sweep", "pig", "--vary", "goal=10..50:10", "--games", "1e6", "--dry-run", "--json")
    stated = json.loads(done.out)
    assert (stated["variants"], stated["games"]) == (5, 5_000_000) and stated["seconds"] > 0
    assert "5 variants, 5,000,000 games: about" in done.err
    assert snapshot(tmp_path) == {}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("sweep pig", "needs --vary"),
        ("sweep pig --vary gaol=1..3", "Did you mean 'goal'"),
        ("sweep pig --vary goal=9..3", "runs upwards"),
        ("sweep pig --vary goal=1..9:0", "steps of 1 or more"),
        ("sweep pig --vary goal=", "write KEY=A..B"),
        ("sweep pig --vary goal=1.5..3", "whole numbers"),
        ("sweep pig --vary goal=5,5", "twice"),
        ("sweep pig --vary goal=5,6 --vary goal=7", "one key twice"),
        ("sweep pig --vary goal=20,99999", "In the variant goal=99999: goal must be"),
        ("sweep pig --vary goal=1..999999999999", "--samples"),
        ("sweep pig --vary goal=5,6 --watch turn", "Did you mean 'turns'"),
        ("sweep pig --vary goal=5,6 --watch win_share[seat=3]", "Unknown seat '3'"),
        ("sweep pig --vary goal=5,6 --watch turns[seat]", "this study has turns"),
        ("sweep pig --vary goal=5,6 --until 0", "--until must be"),
        ("sweep pig --vary goal=5,6 --bots hold --retrain", "needs a trained bot"),
        ("balance pig --vary goal=5,6 --goal fair-seat", "Did you mean 'fair-seats'"),
        ("balance pig --vary goal=5,6 --goal fair:faction", "this study has win_share[seat]"),
        ("balance pig --vary goal=5,6 --goal turns=9..3", "is empty"),
        ("balance pig --vary goal=5,6 --goal shared_win=10..20", "like 30%"),
        ("compare pig", "Say what to change"),
        ("compare pig --bots greedy --changed-bots trained --ladder", "replaces the bots"),
        ("cards pig", "no cards"),
        ("cards nefertiti --items tief", "Did you mean 'thief'"),
        ("cards nefertiti --bots greedy,random", "one bot"),
        ("robust pig", "no stand-in"),
    ],
)
def test_a_bad_study_is_refused_before_anything_is_played(cli, tmp_path, arguments, message):
    refused = cli(*arguments.split())
    assert refused.code == 2 and message in refused.err
    assert snapshot(tmp_path) == {}


def test_a_goal_names_the_best_value(ask):
    """The mean score is half of one more than the sides."""
    played = ask(
        "sweep", LUCKY_ROLL, vary="sides=20..60:5", goal="score=16..25", games=1000, **LUCKY
    )
    assert played.answer["sweep"] == {"best": "sides=35", "set": ["sides=35"], "verdict": "within"}
    assert played.answer["summary"][0].startswith("The best value is 35 for ")
