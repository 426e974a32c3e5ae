"""Each example against something outside simkit, and the twins against the shipped games."""

import json
import statistics
from fractions import Fraction
from itertools import permutations
from random import Random

import numpy as np
import pytest

import simkit
from simkit.registry.games import load_game
from simkit.verify.subject import Subject
from simkit.verify.verdict import CHECKS
from tests.released import cases
from tests.support import ROOT, finding, is_near

from . import plain_twins

pytestmark = pytest.mark.slow
EXAMPLES = ROOT / "examples"
BOROUGH, BATTLE = EXAMPLES / "borough", ROOT / "tests" / "flow" / "battle"
MOST_LINES = {"borough": 150, "summits": 90, "kuhn": 35, "wildfire": 130, "guilds": 397 // 2}
SOUNDNESS = ("invariants_hold", "extreme_values_play", "grants_are_sound", "same_uncompiled")
SOUNDNESS += ("secrets_stay_secret", "order_of_play_keeps_secrets", "chance_is_a_step")


def agree(ours, theirs):
    """Two samples' means, within four standard errors."""
    error = sum(np.var(one) / len(one) for one in (ours, theirs)) ** 0.5
    return abs(np.mean(ours) - np.mean(theirs)) <= 4 * error


@pytest.mark.parametrize("name", MOST_LINES)
def test_an_example_is_short_and_sound(name):
    rules = (EXAMPLES / name / "__init__.py").read_text(encoding="utf-8")
    assert len(rules.splitlines()) <= MOST_LINES[name] and "fmt:" not in rules
    subject = Subject(load_game(EXAMPLES / name), 3 if name == "guilds" else 2)
    for check in SOUNDNESS:
        CHECKS[check](subject)


def test_kuhn_poker_is_worth_exactly_an_eighth_to_a_first_player_at_random():
    def value(deal, orders):
        position = simkit.Position(EXAMPLES / "kuhn", 2)
        position.resolve_chance()
        table = position.table
        table.players[0].hand, table.players[1].hand, table.deck = ([card] for card in deal)
        position.play(*orders)
        if position.mover < 0:
            return Fraction(position.scores()[0])
        return statistics.mean(value(deal, [*orders, move]) for move in position.moves())

    deals = permutations(["jack", "queen", "king"])
    assert statistics.mean(value(deal, []) for deal in deals) == Fraction(1, 8)


def test_the_rule_of_28_takes_about_its_published_turns(run):
    alone = run(EXAMPLES / "summits", players=1, bots="rule-of-28", games=10_000, record="summary")
    assert finding(alone, "turns")["estimate"] == pytest.approx(10.74, abs=0.25)
    assert "win_rate" not in {one["metric"] for one in alone.findings}


@pytest.mark.parametrize(("bot", "turns"), [("money", 17), ("forge", 15)])
def test_four_counties_take_the_known_turns(run, bot, turns):
    options = {"set": "cards.county.supply=4", "record": "summary"}
    alone = run(BOROUGH, players=1, bots=bot, games=4000, **options)
    assert finding(alone, "turns")["estimate"] == pytest.approx(turns, abs=0.4)


def test_one_forge_beats_money_as_known_and_the_shipped_list_beats_both(run):
    options = {"players": 2, "games": 4000, "record": "summary"}
    assert is_near(
        finding(run(BOROUGH, bots="forge,money", **options), "win_share", bot="forge"), 0.74
    )
    assert (
        finding(run(BOROUGH, bots="best,forge", **options), "win_share", bot="best")["low"] > 0.75
    )


@pytest.mark.parametrize("bots", ["random,random,random", "forge,money"])
def test_the_deck_builder_agrees_with_its_plain_twin(run, bots):
    buyers = {
        "random": None,
        "money": plain_twins.buyer("county", "crown", "shilling"),
        "forge": plain_twins.buyer("county", "crown", "forge", "shilling"),
    }
    names, random = bots.split(","), Random(0)
    ours = run(
        BOROUGH, players=len(names), bots=bots, fixed_seats=True, games=4000, record="summary"
    )
    turns, points = zip(
        *(plain_twins.borough(random, map(buyers.get, names)) for _ in range(500)), strict=True
    )
    assert agree(ours.games.collect()["turns"].to_numpy(), turns)
    assert agree(
        ours.players.filter(seat=1).collect()["score"].to_numpy(), [one[0] for one in points]
    )


def test_the_co_operative_game_agrees_with_its_plain_twin(run):
    ours, random = run(EXAMPLES / "wildfire", players=3, bots="random", games=30_000), Random(0)
    games = ours.games.collect()
    wins = ours.players.filter(seat=1).collect()["win"].to_numpy()
    for level, numbers in {"easy": (2, 1), "normal": (7, 1), "hard": (2, 2)}.items():
        won, turns = zip(
            *(plain_twins.wildfire(random, 3, *numbers) for _ in range(1500)), strict=True
        )
        here = (games["difficulty"] == level).to_numpy()
        assert agree(wins[here], won) and agree(games["turns"].to_numpy()[here], turns)
        assert finding(ours, "win_rate", difficulty=level)["estimate"] == pytest.approx(
            wins[here].mean()
        )


def test_guilds_plays_the_games_that_it_did_for_the_kernel(tmp_path):
    released = json.loads((cases.RELEASE / "rows.json").read_text(encoding="utf-8"))
    assert cases.rows(str(EXAMPLES / "guilds"), tmp_path) == released["./games/guilds"]


def test_a_battle_goes_as_outremer_s_rules_say():
    position = simkit.Position(BATTLE, 2)
    position.resolve_chance()
    table = position.table
    table.players[1].hand = ["ambush"] * 5
    table.players[0].hand = ["relief"] * 5
    assert (position.mover, table.marker.space) == (1, 4 - 3 - 1)
    position.play("play Ambush", "cancel the lower half", "withdraw to Safed")
    assert (table.marker.space, table.cities["safed"].units, len(table.players[1].hand)) == (
        -2,
        3,
        3,
    )
    position.play("play Relief", "cancel the lower half", "move in from Acre", "pass")
    position.play("play Ambush", "cancel the upper half", "play Relief", "cancel the upper half")
    # The Saracens are 2 ahead, so the attacker loses a unit and withdraws the other two.
    position.play("withdraw to Acre")
    assert (position.wins(), table.cities["acre"].units) == ([0, 1], 3 - 1 + 2)
