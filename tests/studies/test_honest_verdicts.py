"""Whole studies in which a careless verdict would be false."""

import pytest

import simkit
from tests.exact import exact_pig
from tests.support import finding, is_near, shipped

HOLD = {"bots": "hold:at=20"}
RANDOM = {"bots": "random", "players": 4}


def summary(run):
    return " ".join(run.answer["summary"])


def test_a_rare_metric_is_as_wide_as_its_condition_and_keeps_no_limit(run):
    metrics = {"number": "if(turns > 60, 1, 0)", "share": "turns > 60"}
    played = run("pig", games=20, metrics=metrics, limits="number=..0.001", **HOLD)
    number, share = finding(played, "number"), finding(played, "share")
    assert number["low"] == 0 and share["high"] <= number["high"] < 1.2 * share["high"]
    assert "Cannot tell whether a limit is kept" in summary(played)
    assert "must be at most 0.001" in summary(played)
    waited = run("pig", until="number=0.002", metrics=metrics, **HOLD)
    assert waited.answer["games"] > 900  # No fewer can rule out 1 game in 250.


def test_constant_and_very_large_metrics_are_exact_however_the_games_are_split(ask):
    metrics = {"same": "1000 / 7", "game": "1e12 + turns", "huge": "pow(10, 40) * turns"}
    options = {"set": "goal=90", "games": 500, "metrics": metrics, **HOLD}
    played, again = (ask("compare", "pig", jobs=jobs, **options) for jobs in (1, 3))
    assert played.findings == again.findings
    same, shifted, huge, turns = (finding(played, name, "base") for name in (*metrics, "turns"))
    assert same["low"] == same["estimate"] == same["high"] == 1000 / 7
    assert finding(played, "same", against="base")["verdict"] == "within"
    assert shifted["high"] - shifted["low"] == pytest.approx(turns["high"] - turns["low"], rel=0.05)
    assert huge["estimate"] == pytest.approx(1e40 * turns["estimate"])
    with pytest.raises(simkit.BadInput, match="too large to average"):
        ask("run", "pig", games=10, metrics="x=exp(turns + 300)")


def test_capping_the_games_does_not_meet_a_goal(ask):
    options = {"vary": "turn_cap=55,400", "goal": "turns=..55", "games": 400, "search_games": 200}
    played = ask("balance", "nefertiti", no_report=False, **options, **RANDOM)
    assert played.answer["balance"]["verdict"] == "beyond"
    assert played.answer["balance"]["finalists"] == {
        "turn_cap=400": "beyond",
        "turn_cap=55": "unclear",
    }
    assert "in turn_cap=55 on fresh deals were stopped at the cap" in played.answer["summary"][0]


def test_a_wholly_capped_variant_leaves_the_others_their_effects(ask):
    options = {"vary": "turn_cap=1,70,400", "games": 300, "no_report": False}
    played = ask("sweep", "nefertiti", **options, **RANDOM)
    short, long = (finding(played, "turns", f"turn_cap={cap}")["estimate"] for cap in (70, 400))
    effect = finding(played, "turns", varied="turn_cap", **{"from": "70", "to": "400"})
    assert (effect["estimate"], effect["verdict"]) == (pytest.approx(long - short), "beyond")
    assert "not end. 300 of 300 games in turn_cap=1 and " in played.answer["summary"][0]


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("run", {"set": "turn_cap=55", "limits": "turns=..60", "watch": "turns", **RANDOM}),
        ("compare", {"set": "turn_cap=55", **RANDOM}),
        ("compare", {"set": "turn_cap=1", **RANDOM}),
        ("cards", {"set": "turn_cap=55", "items": "gold,thief", **RANDOM}),
        ("tournament", {"set": "turn_cap=45", "bots": "random,random:forbid=thief", "players": 3}),
    ],
)
def test_no_command_gives_a_verdict_from_mostly_capped_games(ask, command, options):
    played = ask(command, "nefertiti", games=300, tolerance=60, **options)
    judged = [*played.findings, *played.answer.get("limits", ())]
    judged = [one for one in judged if one["variant"] != "base" or command != "compare"]
    assert {one["verdict"] for one in judged if one["metric"] != "capped"} <= {None, "unclear"}
    assert "Where most games were capped, no verdict is given." in played.answer["summary"][0]


def test_training_claims_no_strength_from_capped_games(ask):
    trained = ask("train", "nefertiti", players=3, set="turn_cap=2", games=24)
    assert "most games did not finish" in trained.summary[0]


def test_unequal_bots_hide_the_seats_and_the_verdict_says_so(ask):
    assert exact_pig(100, (20, 20))[0] > 0.53
    played = ask("run", "pig", bots="hold:at=20,random", games=20_000)
    first = finding(played, "win_share", seat=1)
    assert first["high"] < 0.52 and (first["verdict"], first["doubt"]) == ("unclear", "skill")
    assert "skill may hide it" in summary(played)
    alike = ask("run", "pig", bots="hold:at=20,hold:at=21", games=2000, tolerance=10)
    assert finding(alike, "win_share", seat=1)["verdict"] == "within"


@pytest.mark.parametrize("fixed_seats", [False, True])
def test_a_changed_bot_is_set_against_the_one_that_it_replaces(ask, fixed_seats):
    options = {"changed_bots": "hold:at=8,hold:at=20", "fixed_seats": fixed_seats, **HOLD}
    played = ask("compare", "pig", games=20_000, record="summary", **options)
    first, second = exact_pig(100, (8, 20))[0], 1 - exact_pig(100, (20, 8))[0]
    exact = first - exact_pig(100, (20, 20))[0] if fixed_seats else (first + second) / 2 - 0.5
    assert is_near(finding(played, "win_share", against="base", bot="hold:at=8"), exact)
    assert "Playing as hold (at 8) in place of hold (at 20) lowers" in played.answer["summary"][0]
    assert "nothing to subtract" not in summary(played)


def test_the_present_rules_are_measured_once(ask):
    options = {"vary": "goal=90..110:10", "goal": "turns=19..21", "games": 1000, **HOLD}
    played = ask("balance", "pig", search_games=200, **options)
    assert played.answer["balance"]["best"] == "goal=100"
    assert "goal=100 on fresh deals" not in {one["variant"] for one in played.findings}
    assert played.answer["summary"][0].startswith("The present rules meet the goals already")


def test_a_variant_has_only_the_items_of_its_own_data(ask):
    options = {"sets": 1, "games": 10, "record": "full", **RANDOM}
    placed = [
        one
        for one in ask("run", "nefertiti", **options).findings
        if (one["metric"], one["by"].get("event")) == ("item_rate", "placed")
    ]
    listed = {one["by"]["item"] for one in placed if one["variant"] == "base"}
    assert listed == set(shipped("nefertiti").dataset.data["squares"])
    assert listed < {one["by"]["item"] for one in placed}


def test_items_that_share_a_name_are_told_apart(ask):
    options = {"set": "squares.gizeh_right_4.bid=2", "games": 20, **RANDOM}
    watched = [f"item_rate[event=placed,item=gizeh_right_{number}]" for number in (3, 4)]
    said = summary(ask("run", "nefertiti", watch=watched, **options))
    assert "2 (gizeh_right_3)" in said and "2 (gizeh_right_4)" in said
