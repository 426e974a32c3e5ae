"""The shipped bots play with sense, and each style follows its plan."""

from functools import cache

import pytest

from simkit.bots.catalog import bot_catalog
from simkit.verify.subject import Subject, play
from tests.support import channel_number, shipped

PLAYERS = 4
GAMES = 100


@cache
def first_seat(bot, rivals):
    """Its share of the wins, and the mean of each of its ledger's columns."""
    subject = Subject(shipped("ezra"), PLAYERS)
    catalog = bot_catalog(subject.loaded, subject.dataset)
    match = subject.match([catalog.define(name) for name in [bot, *[rivals] * (PLAYERS - 1)]])
    played = play(match, range(GAMES))
    means = {
        place.column.name: place.read(played.ledgers, PLAYERS)[:, 0].mean()
        for place in match.setting.ledger.places
    }
    return means | {"wins": (played.outcomes["ranking"]["ranks"][:, 0] == 1).mean()}


def test_greedy_beats_three_random_players():
    assert first_seat("greedy", "random")["wins"] >= 0.8


def test_greedy_spends_its_banners_feeds_its_workers_and_uses_its_extras():
    means = first_seat("greedy", "greedy")
    spent, wasted = (
        sum(means[f"banners_{fate}_{colour}"] for colour in ("red", "grey", "blue"))
        for fate in ("spent", "wasted")
    )
    assert wasted < spent / 10 and means["unfed"] < 1
    assert min(means["flips"], means["trades"], means["traders_used"]) > 2
    assert means["elders_used"] > 0.5


@pytest.mark.parametrize("colour", ["red", "grey", "blue"])
def test_a_colours_style_takes_that_action_most(colour):
    taken = first_seat(colour, "greedy")[f"actions_{colour}"]
    assert taken > max(9, first_seat("greedy", "greedy")[f"actions_{colour}"] + 0.5)


def test_the_altar_styles():
    usual = first_seat("greedy", "greedy")
    assert first_seat("altar-first", "greedy")["altar_placements"] > usual["altar_placements"] + 0.5
    assert first_seat("no-altar", "greedy")["altar_placements"] == 0


@pytest.mark.parametrize("players", [2, 4])
def test_every_scroll_is_taken_and_works_in_checked_games(players):
    """Random and greedy play seldom reach the top row, so the generic checks miss these."""
    subject = Subject(shipped("ezra"), players)
    blue = bot_catalog(subject.loaded, subject.dataset).define("blue")
    match = subject.match([blue], checked=True)
    log = play(match, range(600)).log
    taken, paid = (
        set(log["subject"][log["channel"] == channel_number(match, name)].tolist())
        for name in ("scroll_taken", "scroll_paid")
    )
    scrolls = subject.dataset.data["scrolls"].values()
    assert taken == set(range(len(scrolls)))
    assert paid == {row for row, scroll in enumerate(scrolls) if scroll["trigger"] != "never"}
