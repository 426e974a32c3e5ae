"""Audits of a game that is fair by construction, with one flaw planted at a time."""

import json
import subprocess
import sys

import pytest

import simkit
from simkit.studies.audit.flaws import KINDS
from simkit.studies.audit.items import ways_to_get
from simkit.studies.audit.plain_play import steady_lead
from simkit.studies.audit.record import Choice
from tests.studies.test_kinds import WITHOUT_THE_KERNEL
from tests.support import BAZAAR, LUCKY_ROLL, ROOT, UNRULY, same_rows

SMALL = {"players": 2, "games": 40_000, "training_games": 8000, "relearning_games": 2000}
UNFAIR = {"head_start.1": 3}


def results(run):
    return {(one["kind"], one["players"]): one["result"] for one in run.answer["checked"]}


def first(run):
    problem = run.answer["problems"][0]
    return problem["kind"], problem["subject"]


@pytest.fixture(scope="module")
def unfair(tmp_path_factory):
    return simkit.audit(BAZAAR, set=UNFAIR, out=tmp_path_factory.mktemp("audit") / "run", **SMALL)


def test_a_seat_s_bonus_is_found_and_mended(unfair, run):
    (problem,) = unfair.answer["problems"]
    assert (problem["kind"], problem["players"], problem["subject"]) == ("seat", 2, "seat 1")
    assert problem["statement"].startswith("Seat 1 has a large advantage. It wins ")
    assert problem["fix"] == {
        "set": {"head_start": [0, 0, 0]},
        "words": "Head start: 3/0/0 becomes 0/0/0.",
        "confirmed": True,
    }
    assert {kind for kind, _ in results(unfair)} == set(KINDS)
    assert results(unfair)["seat", 2] == "problem"
    assert results(unfair)["item", 2] == results(unfair)["stall", 2] == "fine"
    assert results(unfair)["difficulty", 2] == results(unfair)["start", 2] == "not applicable"
    options = {"bots": unfair.path / "trained.json", "games": 50, "players": 2}
    assert same_rows(run(BAZAAR, data=unfair.path / "fix.toml", **options), run(BAZAAR, **options))


def test_a_fix_that_seems_to_work_gets_the_games_that_are_left(ask):
    """Its own share of these is too few to show that both seats are within 3 points."""
    audited = ask("audit", BAZAAR, set=UNFAIR, **SMALL | {"games": 16_000})
    assert audited.answer["problems"][0]["fix"]["confirmed"]


def test_the_fix_file_alone_gives_the_game_that_was_confirmed(ask, run):
    changes = ["head_start.1=3", "rounds+=-1", "rounds+=-1"]
    audit = ask("audit", BAZAAR, set=changes, vary="head_start.1=0,1", **SMALL)
    options = {"bots": "random", "games": 50, "players": 2}
    mended = run(BAZAAR, data=audit.path / "fix.toml", **options)
    assert same_rows(mended, run(BAZAAR, set={"rounds": 6}, **options))


def test_its_study_file_repeats_it_with_other_cores(unfair, ask):
    again = ask("study", unfair.path / "study.toml", jobs=1)
    assert again.answer == unfair.answer and again.findings == unfair.findings


def test_it_reports_again_without_the_kernel(unfair):
    before = (unfair.path / "findings.json").read_text(encoding="utf-8")
    subprocess.run([sys.executable, "-c", WITHOUT_THE_KERNEL, unfair.path], check=True)
    assert (unfair.path / "findings.json").read_text(encoding="utf-8") == before


@pytest.mark.parametrize("decisions", [0, 3, 8])
def test_it_resumes_to_the_same_answer(unfair, tmp_path, monkeypatch, decisions):
    from simkit.studies.audit.variants import STUDY

    go_on, left = STUDY.rounds.go_on, iter(range(decisions, -1, -1))

    def interrupted(*arguments):
        manifest = go_on(*arguments)
        if not next(left):
            raise KeyboardInterrupt
        return manifest

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(STUDY.rounds, "go_on", interrupted)
        simkit.audit(BAZAAR, set=UNFAIR, out=tmp_path / "run", **SMALL)
    assert "unfinished" in simkit.open_run(tmp_path / "run").answer["summary"][0]
    assert simkit.resume(tmp_path / "run", no_report=True).answer == unfair.answer


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "problem", "fix"),
    [
        ({"wares.silk.cost": 3}, ("item", "silk"), {"wares.silk.cost": 5}),
        ({"wares.wine.cost": 7}, ("item", "wine"), {"wares.wine.cost": 4}),
        ({"wares.wine.cost": 90}, ("item", "wine"), {"wares.wine.cost": 4}),
        ({"wares.wine.points": 0}, ("item", "wine"), {"wares.wine.points": 4}),
        ({"farm_bonus": 5}, ("action", "farm"), {"farm_bonus": pytest.approx(0, abs=1)}),
        ({"interest": 40}, ("snowball", "score_track"), {"interest": pytest.approx(10, abs=10)}),
        ({"closing_roll": 2}, ("stall", "endless games"), {"closing_roll": 0}),
    ],
)
def test_a_planted_flaw_comes_first_and_is_mended(ask, change, problem, fix):
    run = ask("audit", BAZAAR, set=change, **SMALL | {"games": 80_000, "relearning_games": 4000})
    found = run.answer["problems"][0]
    assert first(run) == problem and found["fix"]["set"] == fix and found["fix"]["confirmed"]
    if problem[0] == "item":  # A coin for each point.
        assert found["fair_cost"] == change.get("wares.wine.points", *fix.values())


def test_the_fair_game_has_no_problem_and_minutes_become_games(cli, tmp_path):
    done = cli("audit", BAZAAR, "--players", 2, "--minutes", 0.1, "--json", "--out", "run")
    answer, study = json.loads(done.out), (tmp_path / "run" / "study.toml").read_text()
    assert done.code == 0 and not {one["kind"] for one in answer["problems"]} & {"seat", "item"}
    assert "minutes" not in study
    assert all(f"\n{key} = " in study for key in ("games", "training_games", "relearning_games"))
    assert not (tmp_path / "run" / "fix.toml").exists()


def test_a_bot_that_cannot_relearn_confirms_nothing(ask):
    options = {"bots": "random", "players": 2, "games": 60_000, "set": UNFAIR}
    run = ask("audit", BAZAAR, vary="head_start.2=1..4", **options)
    fix = run.answer["problems"][0]["fix"]
    assert (fix["set"], fix["confirmed"]) == ({"head_start": [3, 3, 0]}, False)
    assert not (run.path / "fix.toml").exists()
    for more in ({"vary": "rounds=7,9"}, {"no_fix": True}):
        assert ask("audit", BAZAAR, **options | more).answer["problems"][0]["fix"] is None


def test_a_stall_that_hides_all_else_is_mended_though_another_problem_then_shows(ask):
    options = SMALL | {"games": 4000, "vary": "closing_roll"}
    run = ask("audit", BAZAAR, set={"closing_roll": 19, "head_start.1": 9}, **options)
    assert first(run) == ("stall", "endless games")
    assert run.answer["problems"][0]["fix"]["confirmed"]


def test_a_card_that_does_harm_is_not_mended_by_giving_it_away(ask):
    run = ask("audit", BAZAAR, set={"wares.wine.points": -4}, vary="wares.wine.cost=0", **SMALL)
    assert first(run) == ("item", "wine") and run.answer["problems"][0]["fix"] is None


def test_both_ends_of_an_unfair_table_are_named(ask):
    options = {"bots": "random", "players": 3, "games": 5000, "no_fix": True}
    run = ask("audit", BAZAAR, set={"head_start": [4, 2, 0]}, **options)
    said = run.answer["problems"][0]["statement"].lower()
    assert "seat 1" in said and "seat 3" in said


def test_a_faction_that_goes_with_the_seat_is_no_second_problem(ask):
    changes = {"factions.ants.bonus": 4, "traits.faction": ["ants", "bees", "cats"]}
    options = {"bots": "random", "players": 2, "games": 3000, "no_fix": True}
    run = ask("audit", LUCKY_ROLL, set=changes, **options)
    assert (results(run)["seat", 2], results(run)["start", 2]) == ("problem", "not applicable")


def test_an_item_is_not_judged_by_an_action_that_only_aims_at_it():
    stolen = [Choice("steal", "cards.harp", 900, 0, 900, ())]
    bought = [Choice("buy", "cards.harp", 500, 300, 500, ())]
    assert ways_to_get(stolen + bought, ()) == bought
    assert ways_to_get(stolen + bought, ("steal",)) == stolen


def test_levels_out_of_order_are_found(ask):
    swapped = {"levels.easy.sparks": 2, "levels.hard.sparks": 1}
    options = {"bots": "greedy", "players": 2, "games": 3000, "no_fix": True}
    run = ask("audit", ROOT / "examples" / "wildfire", set=swapped, **options)
    assert first(run) == ("difficulty", "normal")
    assert results(run)["seat", 2] == results(run)["item", 2] == "not applicable"
    assert results(run)["length", 2] != "problem"


def test_a_change_that_crashes_the_game_is_only_left_out(ask):
    options = {"bots": "random", "players": 2, "games": 20_000, "set": UNFAIR}
    run = ask("audit", BAZAAR, vary=["wares.salt.cost=-2000000000", "head_start.1"], **options)
    assert run.answer["problems"][0]["fix"]["set"] == {"head_start": [0, 0, 0]}
    dropped = json.loads((run.path / "run.json").read_text(encoding="utf-8"))["own"]["dropped"]
    assert {"crashed" in one["cause"] for one in dropped} == {True}


def test_a_crash_in_plain_play_stops_it(ask):
    with pytest.raises(simkit.WorkFailed, match="crashed"):
        ask("audit", UNRULY, bots="random", games=500, set={"fault": "division", "amount": 0})


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"bots": "random,random:mistakes=1"}, "one bot"),
        ({"bots": "trained"}, "no trained bot"),
        ({"vary": "round"}, "rounds"),
        ({"vary": "rounds", "no_fix": True}, "cannot go with --no-fix"),
        ({"vary": "wares.salt=remove"}, "does not add or remove rows"),
        ({"retrain": True}, "Unknown option"),
    ],
)
def test_bad_options_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(simkit.BadInput, match=message):
        simkit.audit(BAZAAR, out=tmp_path / "run", **options)
    assert not (tmp_path / "run").exists()


def test_a_steady_lead_wins_three_games_in_four_between_two():
    """1/2 + arcsin(sqrt(1/2)) / pi."""
    assert steady_lead(2) == 0.75
