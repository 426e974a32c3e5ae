import polars as pl
import pytest

import simkit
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
    assert "Nothing that was found meets" in played.answer["summary"][0]
    assert "The nearest is head_start.2=4" in played.answer["summary"][0]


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
