import polars as pl
import pytest

import simkit
from simkit.schema.manifest import FRESH
from simkit.studies.balance.successive_halving import schedule
from tests.support import LUCKY_ROLL, finding, same_rows

LUCKY = {"players": 2, "bots": "random"}


def test_a_faction_and_a_seat_are_evened_together_at_two_counts(ask):
    played = ask(
        *("balance", LUCKY_ROLL),
        set=["factions.ants.bonus=3", "factions.cats.bonus=3", "head_start=[2,0,2]"],
        vary=["factions.bees.bonus=0..7", "head_start.2=0..7"],
        goal=["fair-seats", "fair:faction"],
        players="2-3",
        bots="random",
        games=20_000,
        search_games=4000,
        no_report=False,
    )
    answer = played.answer["balance"]
    assert answer["best"] == "factions.bees.bonus=3,head_start.2=2"
    assert (answer["verdict"], answer["present"], answer["as_good"]) == ("within", "beyond", [])
    assert answer["search_games"] < 64 * 2 * 4000 / 2


def test_the_smallest_change_is_preferred_and_its_equals_are_named(ask):
    options = {"vary": "sides=20..60:5", "goal": "score=16..25", "games": 1000, **LUCKY}
    played, again = (ask("balance", LUCKY_ROLL, jobs=jobs, **options) for jobs in (1, 3))
    answer = played.answer["balance"]  # The mean score is half of one more than the sides.
    assert (answer["best"], answer["as_good"]) == ("sides=35", ["sides=40", "sides=45"])
    assert same_rows(played, again)


def test_the_winner_is_measured_on_deals_that_the_search_never_saw(ask):
    played = ask("balance", LUCKY_ROLL, vary="head_start.1=1..2", games=300, **LUCKY)
    scores = played.players.group_by("variant").agg("score").collect()
    searched, fresh = (
        scores.filter(pl.col("variant") == name)["score"].item()
        for name in ("head_start.1=1", "head_start.1=1 on fresh deals")
    )
    assert len(searched) == len(fresh) and (searched == fresh).mean() < 0.15


def test_it_says_when_nothing_meets_the_goals(ask):
    played = ask(
        "balance", LUCKY_ROLL, set="head_start.1=9", vary="head_start.2=0..4", games=2000, **LUCKY
    )
    assert played.answer["balance"]["verdict"] == "beyond"
    assert "Nothing tried meets" in played.answer["summary"][0]
    assert "9/0/0 becomes 9/4/0" in played.answer["summary"][0]


def test_values_that_cannot_go_together_are_left_out_but_one_that_never_can_is_refused(ask):
    """No two states start on one space, and Edessa and Tripoli keep 1 and 2."""
    vary = ["states.jerusalem.sainthood=3..5", "states.antioch.sainthood=3..5"]
    planned = ask("balance", "outremer", vary=vary, bots="random", games=10, dry_run=True)
    assert len(planned.answer["names"]) == 1 + 3 * 2
    with pytest.raises(simkit.BadInput, match="has the same"):
        ask("balance", "outremer", vary="states.antioch.sainthood=2..3", dry_run=True)


def test_a_goal_can_be_one_sided_and_about_an_own_metric(ask):
    played = ask(
        *("balance", LUCKY_ROLL),
        vary="sides=2..20:2",
        metrics={"close": "margin <= 1"},
        goal="close=30%..",
        games=4000,
        **LUCKY,
    )
    # Two dice of n sides are at most one apart in (3n - 2) / n^2 of rolls: 34% at 8, 28% at 10.
    assert played.answer["balance"]["best"] == "sides=8"
    assert finding(played, "close", "sides=8 on fresh deals")["verdict"] == "within"


def test_a_search_of_200_takes_a_fifth_of_a_grid_at_most():
    rounds = schedule(200, 10_000)
    had = [0, *(games for _, games in rounds)]
    searched = sum(field * (games - old) for (field, games), old in zip(rounds, had, strict=False))
    assert searched + 6 * 10_000 <= 200 * 10_000 / 5


PIG = {"vary": "goal=30,40", "goal": "turns=3..12", "games": 600}


def test_a_winner_is_confirmed_by_bots_that_relearn_it(ask):
    played = ask("balance", "pig", **PIG)
    assert played.answer["confirmed"] and played.answer["balance"]["verdict"] == "within"
    assert played.answer["summary"][0].startswith("A change meets the goals. ")
    name = played.answer["balance"]["best"]
    before, after = (finding(played, "turns", name + one) for one in (FRESH, " after relearning"))
    assert before["estimate"] != after["estimate"] and after["verdict"] == "within"


@pytest.mark.parametrize("options", [{"no_retrain": True}, {"bots": "hold"}])
def test_otherwise_it_is_said_to_be_unconfirmed(ask, options):
    answer = ask("balance", "pig", **PIG | options).answer
    assert not answer["confirmed"] and "is unconfirmed" in answer["summary"][0]


@pytest.mark.parametrize(("line", "is_confirmed"), [("format = 1", False), ("format = 2", True)])
def test_a_study_file_of_version_1_confirms_nothing(ask, tmp_path, line, is_confirmed):
    asked = "".join(f'{key} = "{value}"\n' for key, value in PIG.items())
    (tmp_path / "study.toml").write_text(f'{line}\nkind = "balance"\ngame = "pig"\n{asked}')
    played = ask("study", tmp_path / "study.toml")
    assert played.answer["confirmed"] == is_confirmed
    assert ("no_retrain" in (played.path / "study.toml").read_text()) != is_confirmed


def test_finalists_are_repeated_on_other_stand_ins(ask):
    options = {"set": "head_start.1=3", "vary": "head_start.2=2..4", "games": 12_000, **LUCKY}
    played = ask("balance", LUCKY_ROLL, sets=2, **options)
    assert "across 3 stand-in sets" in played.answer["summary"][0]
    scores = {
        round(finding(played, "score", f"head_start.2=3{FRESH}{one}")["estimate"])
        for one in ("", " (stand-in set 1)", " (stand-in set 2)")
    }
    assert len(scores) > 1
