"""Teams, games that everyone can lose, and the lowest score."""

import polars as pl
import pytest

import simkit
from tests.results.exact import DICE_OFF, HARD, TEAMS, chances, with_contest
from tests.support import finding, is_near

BELL = "charms.bell.points=2"


def said(run):
    return " ".join(run.answer["summary"])


@pytest.mark.parametrize(("players", "key"), [(2, "seat"), (3, "team"), (4, "team")])
def test_sides_share_the_games_that_somebody_wins(run, players, key):
    played = run(DICE_OFF, players=players, bots="random", games=20_000, set=[HARD, "head_start=1"])
    shares, nobody = chances(TEAMS[players], 6, [1])
    for side, share in enumerate(shares, start=1):
        found = finding(played, "win_share", **{key: side})
        assert is_near(found, share) and found["reference"] == 0.5
    assert is_near(finding(played, "nobody_wins"), nobody)
    assert f"The {key}s are not even" in said(played) and "Nobody wins" in said(played)
    # The hands do nothing, so each is even, whatever the sizes of the teams.
    assert is_near(finding(played, "win_share", hand="rock"), 0.5)
    games = played.players.group_by("game").agg(pl.col("win").max(), pl.col("rank").min()).collect()
    assert ((games["win"] == 0) == (games["rank"] > 1)).all()


def test_level_seats_are_even_although_most_games_are_lost(run):
    played = run(DICE_OFF, players=2, bots="random", games=40_000, set=HARD)
    assert finding(played, "win_share", seat=1)["verdict"] == "within"
    assert is_near(finding(played, "shared_win"), 1 / 11)  # Two sixes, of 11 ways with any.


def test_a_team_has_the_sum_of_its_scores_and_all_of_the_win(run):
    played = run(DICE_OFF, players=3, bots="random", games=5000)
    assert is_near(finding(played, "score", team=1), 7)
    assert is_near(finding(played, "score", team=2), 3.5)
    assert finding(played, "halfway_leader_wins")["estimate"] > 0.95  # Short of 1 by the ties.
    wins = played.players.collect()["win"].to_numpy().reshape(-1, 3)
    assert (wins[:, 1] == wins[:, 2]).all() and (wins[:, 0] + wins[:, 1] == 1).all()


def test_bots_are_seated_by_team_unless_more_are_named(run):
    def seatings(bots, players):
        rows = run(DICE_OFF, players=players, bots=bots, games=1).players.collect()
        return {"".join(bot[0] for bot in own["bot"]) for own in rows.partition_by("game")}

    assert seatings("greedy,random", 4) == {"ggrr", "rrgg"}
    assert seatings("greedy,random", 3) == {"rgg", "grr"}
    assert seatings("greedy,random,random", 3) == {"grr", "rgr", "rrg"}


def test_a_tournament_sets_teams_against_each_other(ask):
    bots = "greedy,greedy:forbid=bell"
    played = ask("tournament", DICE_OFF, players=4, bots=bots, games=4000, set=BELL)
    found = finding(played, "outranks", bot="greedy", rival="greedy:forbid=bell")
    assert is_near(found, chances(TEAMS[4], 0, [2, 2])[0][0])


def test_balance_makes_teams_fair(ask):
    # A die and 3.5 would match two dice, so 3 and 4 are the nearest, each 6 points from even.
    options = {"players": 3, "bots": "random", "games": 8000, "tolerance": 9}
    played = ask("balance", DICE_OFF, vary="head_start=0..6", **options)
    assert played.answer["balance"]["best"] == "head_start=3"
    assert "even wins by team" in said(played)


def test_a_card_is_worth_what_it_gives_the_team(ask):
    played = ask("cards", DICE_OFF, players=3, bots="random", items="acorn", games=12_000)
    by = {"experiment": "grant", "group": "charms", "item": "acorn"}
    alone, paired = chances(TEAMS[3], 0, [1])[0][1], chances(TEAMS[3], 0, [0, 1])[0][0]
    assert is_near(finding(played, "worth", **by), (alone + paired) / 2 - 0.5)
    assert finding(played, "worth_points", **by)["estimate"] == pytest.approx(1)


def test_the_lowest_score_wins_and_leads(run, ask, lowest):
    played = run(lowest, players=2, bots="random", games=10_000, set="head_start=2")
    # Seat 1 needs to roll 3 or more lower (6 ways), or exactly 2 lower for a tie (4 ways).
    assert is_near(finding(played, "win_share", seat=1), 8 / 36)
    assert is_near(finding(played, "score", seat=1), 5.5)
    assert is_near(finding(played, "halfway_leader_wins"), 1 - 2 / 36)
    assert "below the runner-up" in said(played)
    cards = ask("cards", lowest, players=2, bots="random", items="acorn", games=400)
    points = finding(cards, "worth_points", experiment="grant", group="charms", item="acorn")
    assert points["estimate"] == pytest.approx(-1)


def test_losing_without_saying_that_the_game_can_be_lost_fails(run, lowest):
    with pytest.raises(simkit.WorkFailed, match="can_be_lost=True"):
        run(lowest, players=2, bots="random", games=100, set=HARD)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"teams": {4: [(1, 2), (2, 3)]}}, "each seat from 1 to 4 exactly once"),
        ({"teams": {4: [(0, 2), (1, 3)]}}, "each seat from 1 to 4 exactly once"),
        ({"teams": {3: [(1, 2), 3]}}, "with its comma"),
        ({"teams": [(1, 2), (3, 4)]}, "by player count"),
        ({"teams": {5: [(1, 2), (3, 4, 5)]}}, "5 players, which is not among"),
        ({"teams": {2: [(1, 2)]}, "cooperative": True}, "cannot have teams as well"),
        ({"lowest_wins": "yes"}, "lowest_wins must be True or False"),
    ],
)
def test_unsound_sides_are_refused_at_load(tmp_path, fields, message):
    with pytest.raises(simkit.BadInput, match=message):
        simkit.Position(with_contest(tmp_path, **fields), 2)


def test_a_position_and_a_replay_tell_who_won(run, cli):
    position = simkit.Position(DICE_OFF, 4, HARD)
    assert position.wins() == [0, 0, 0, 0] and 1 not in position.ranks()
    position.state.scores[3] = 6
    assert position.wins() == [0, 0, 1, 1]
    played = run(DICE_OFF, players=4, bots="random", games=60, set=HARD)
    wins = played.players.collect()["win"].to_numpy().reshape(-1, 4).tolist()
    for row, words in (([0] * 4, "Nobody wins."), ([0, 0, 1, 1], "Team 2 (seats 3 and 4) wins.")):
        assert words in cli("replay", played.path, "--game", wins.index(row)).out


def test_a_team_is_trained_and_tested_as_one(ask):
    trained = ask("train", DICE_OFF, players=3, games=8000, set=[HARD, BELL], seed=1)
    last = trained.checkpoints[3][-1]
    assert last.win_shares["greedy"][0] == pytest.approx(0.5, abs=0.05)  # Both take the bell.
    assert "a team of trained bots" in trained.summary[0]


def test_a_best_response_is_learned_where_the_first_seat_is_of_the_second_team(ask):
    trained = ask("train", DICE_OFF, players=3, games=4000, set=[HARD, BELL], against="random")
    assert trained.checkpoints[3][-1].win_shares["random"][1] > 0.5


@pytest.mark.slow
def test_verify_passes(cli):
    changes = ("--set", BELL, "--set", "traits.difficulty=dealt")
    assert cli("verify", DICE_OFF, "--players", "1,3", *changes).code == 0
