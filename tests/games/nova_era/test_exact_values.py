"""Random players pick blind, so compiled games must show the values that follow from the dice.

Each estimate is a mean over games, which are independent, and must be within four standard errors.
"""

from functools import cache
from itertools import product

import numpy as np
import pytest

from simkit.data.changes import apply_changes
from simkit.schema.changes import parse_changes
from simkit.verify.subject import Subject, play
from tests.games.nova_era.logs import columns, logged
from tests.games.nova_era.table import A, Table
from tests.support import shipped

GAMES, ROUNDS = 3000, 9
TOTALS = [1, 3, 6, 10, 15, 21, 25, 27, 27, 25, 21, 15, 10, 6, 3, 1]
EXCESSES = [108, 27, 25, 21, 15, 10, 6, 3, 1]


@cache
def blind(players, *changes):
    subject = Subject(shipped("nova-era"), players)
    match = subject.with_data(apply_changes(subject.dataset, parse_changes(changes))).match(seed=7)
    played = play(match, range(GAMES))
    channels = ("die_rolled", "die_picked", "pick_unrest", "dark_age")
    return {name: logged(match, played, name) for name in channels} | columns(match, played)


def zones(players, field):
    """By game, round, zone and die."""
    return blind(players)["die_rolled"][field].reshape(GAMES, ROUNDS, players + 1, 3)


def assert_mean(values, exact):
    each_game = np.asarray(values, float).reshape(GAMES, -1).mean(axis=1)
    assert abs(each_game.mean() - exact) <= 4 * each_game.std() / GAMES**0.5


def per_game(events, weights=None):
    return np.bincount(events["game"], weights, GAMES)


@pytest.mark.rules("NE-C1", "NE-G3")
def test_zone_totals():
    totals = zones(4, "amount").sum(axis=3)
    for total, weight in enumerate(TOTALS, start=3):
        assert_mean(totals == total, weight / 216)
    assert_mean(totals, 10.5)
    assert_mean((totals - 10.5) ** 2, 8.75)
    assert_mean(totals > 10, 1 / 2)


@pytest.mark.rules("NE-C2")
def test_unrest_from_a_blind_pick():
    events, picks = blind(4)["pick_unrest"], 4 * ROUNDS
    assert_mean(1 - per_game(events) / picks, EXCESSES[0] / 216)
    for unrest, weight in enumerate(EXCESSES[1:], start=1):
        assert_mean(per_game(events, events["amount"] == unrest) / picks, weight / 216)
    assert_mean(per_game(events, events["amount"]) / 4, 13.125)
    assert_mean(per_game(events, events["amount"] ** 2) / picks, 2063 / 576 + (35 / 24) ** 2)


@pytest.mark.rules("NE-C2")
@pytest.mark.parametrize(("threshold", "mean"), [(9, 25 / 12), (11, 23 / 24), (12, 7 / 12)])
def test_unrest_with_other_thresholds(threshold, mean):
    """Read from the unrest track itself, made so long that nothing is lost at its end."""
    quiet = ("layout.two.personalities=0", "cards.*.instant={}", "unrest.last_space=40")
    played = blind(2, f"unrest.threshold={threshold}", "eras=1", *quiet)
    assert_mean(played["unrest_gained"] / 3, mean)


@pytest.mark.rules("NE-C3")
@pytest.mark.parametrize(
    ("players", "lowest", "highest"),
    [(2, 0.2003, 13.0145), (3, 0.0876, 13.5509), (4, 0.0400, 13.9365)],
)
def test_the_lowest_and_highest_zones(players, lowest, highest):
    totals = zones(players, "amount").sum(axis=3)
    assert_mean(totals.min(axis=2) > 10, 2 ** -(players + 1))
    assert_mean(np.maximum(totals.min(axis=2) - 10, 0), lowest)
    assert_mean(totals.max(axis=2), highest)


@pytest.mark.rules("NE-C4", "NE-14")
@pytest.mark.parametrize("players", [2, 4])
def test_the_colours_of_a_zone(players):
    counts = np.stack([(zones(players, "subject") == colour).sum(axis=3) for colour in range(5)])
    for colour, (count, weight) in product(range(5), enumerate([220, 198, 36, 1])):
        assert_mean(counts[colour] == count, weight / 455)
    for different, weight in ((3, 270), (2, 180), (1, 5)):
        assert_mean((counts > 0).sum(axis=0) == different, weight / 455)
    assert (counts.sum(axis=3) == 3).all() == (players == 4)


@pytest.mark.rules("NE-C5")
def test_each_track_is_pushed_about_two_spaces_a_round():
    for colour in range(5):
        rolled, picked = (
            per_game(dice, dice["amount"] * (dice["subject"] == colour))
            for dice in (blind(3)["die_rolled"], blind(3)["die_picked"])
        )
        assert_mean((rolled - picked) / ROUNDS, 2.1)


@pytest.mark.rules("NE-C5", "NE-G2")
@pytest.mark.parametrize(
    ("length", "disasters", "dark_eras", "dark_rounds"),
    [(8, 1.6027, 0.3578, 1.7135), (10, 1.2738, 0.2320, 1.0288), (12, 1.0184, 0.1317, 0.5257)],
)
def test_disasters_and_dark_ages(length, disasters, dark_eras, dark_rounds):
    changes = (f"disasters.*.last_space={length}", f"dark_age.last_space={length}")
    played = blind(4) if length == 10 else blind(2, *changes)
    struck = [played[f"disasters_{key}"] for key in ("riots", "invasion", "decline", "regression")]
    for counts in (*struck, sum(struck) / 4):
        assert_mean(counts, disasters)
    dark = played["dark_age"]
    assert_mean(per_game(dark, dark["subject"] % 3 == 2) / 3, dark_eras)
    assert_mean(played["dark_age_rounds"], dark_rounds)


@pytest.mark.rules("NE-C6")
@pytest.mark.parametrize(("unrest", "black", "mean"), [(7, 0, 8 / 3), (0, 10, 8 / 3), (7, 10, 2)])
def test_a_dropped_die(unrest, black, mean):
    """Every face in turn, so the mean is exact."""
    values = []
    for face in range(1, 7):
        table = Table()
        table.players[A].unrest = unrest
        table.set_tracks(black=black)
        table.roll(f"red {face}, green 1, green 1")
        table.pick_all()
        if black:
            table.play("give up the green 1")
        values.append(table.players[A].dice[0][1])
    assert sum(values) / 6 == mean
