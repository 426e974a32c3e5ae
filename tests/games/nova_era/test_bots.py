"""The shipped bots play with sense, each style follows its plan, and features know no card."""

import ctypes
from functools import cache

import numpy as np
import pytest

from simkit.bots.building import feature_positions
from simkit.bots.catalog import bot_catalog
from simkit.engine.pool import win_shares
from simkit.kernel import fresh
from simkit.verify.subject import Subject, play
from tests.games.nova_era.logs import columns, logged
from tests.games.nova_era.table import A, B, Table, person, tech, with_cards
from tests.support import shipped

PLAYERS = 4


def games(bots, count, dataset=None):
    subject = Subject(shipped("nova-era"), PLAYERS, dataset)
    catalog = bot_catalog(subject.loaded, subject.dataset)
    match = subject.match([catalog.define(name) for name in bots])
    return match, play(match, range(count))


@cache
def first_seat(bot, rivals="greedy"):
    """Its share of the wins, and the mean of each of its ledger's columns."""
    match, played = games([bot, *[rivals] * (PLAYERS - 1)], 150)
    means = {name: values[:, 0].mean() for name, values in columns(match, played).items()}
    return means | {"wins": win_shares(played.outcomes, PLAYERS)[:, 0].mean()}


def test_greedy_beats_three_random_players():
    assert first_seat("greedy", "random")["wins"] >= 0.8


def test_greedy_builds_repairs_and_keeps_the_peace():
    greedy, random = first_seat("greedy"), first_seat("random")
    assert greedy["actions_develop"] > 8 and greedy["repaired"] > 2
    assert greedy["civil_wars"] < random["civil_wars"] / 2


@pytest.mark.parametrize(
    ("style", "column"),
    [
        ("breadth", "points_variety"),
        ("majorities", "points_majority"),
        ("territories", "actions_expand"),
        ("hoarder", "points_resources"),
    ],
)
def test_a_style_gets_more_of_what_it_wants(style, column):
    assert first_seat(style)[column] > first_seat("greedy")[column] + 0.3


@pytest.mark.parametrize("style", ["highest-zone", "safest-zone"])
def test_the_zone_styles_never_waver(style):
    match, played = games([style], 10)
    zones = logged(match, played, "die_rolled")["amount"].reshape(-1, PLAYERS + 1, 3).sum(axis=2)
    picks = logged(match, played, "pick_total")["amount"].reshape(-1, PLAYERS)
    if style == "highest-zone":
        assert (picks == -np.sort(-zones)[:, :PLAYERS]).all()
    else:
        assert (np.maximum(picks, 10) == np.maximum(np.sort(zones)[:, :PLAYERS], 10)).all()


def seen(table, seat=A):
    features = fresh(table.game.features_type)
    table.game.features(table.state, table.rules, seat, features)
    table.game.detail(table.state, table.rules, seat, features.detail)
    values = (ctypes.c_int16 * (ctypes.sizeof(features) // 2)).from_buffer(features)
    return {name: values[at] for name, at in feature_positions(table.game, table.data).items()}


def holding(card, where, **others):
    table = Table(**others, **{"card" if not others else "twin": card})
    getattr(table, where)("twin" if others else "card")
    table.spend("red 4, black 3")
    return seen(table)


ABILITIES = [
    tech(production={"economy": 1}),
    tech(production={"vp": 1}, production_condition="most_red"),
    tech(production={"repair": 1}),
    tech(production={"rivals_return": 1}),
    tech(flips="red"),
    tech(ignores="riots"),
    tech(discount={"blue": 1}),
    person(objective_vp=2),
]


@pytest.mark.parametrize("where", ["own", "show"])
@pytest.mark.parametrize("card", ABILITIES)
def test_features_follow_what_a_card_does_and_not_its_row(card, where):
    plain = person() if "deck" in card else tech()
    assert holding(card, where) == holding(card, where, filler=tech("blue"), other=person(2))
    assert holding(card, where) != holding(plain, where)


def test_features_count_a_disaster_that_is_due():
    table = Table()
    table.own("red_1", "blue_1")
    table.own("green_1", seat=B)
    table.spend()
    assert seen(table)["now.variety"] == 2
    table.set_tracks(red=10)
    assert (seen(table)["now.variety"], seen(table, B)["now.variety"]) == (1, 0)


@pytest.mark.parametrize(
    "instant",
    [
        {"retire": 1, "vp": 3},
        {"pay": 2, "vp": 1, "less_unrest": 2},
        {"any": 1, "economy": 2, "rivals_damage": 1, "rivals_return": 3},
        {"rivals_damage": 1, "more_unrest": 6},
    ],
)
def test_features_count_effects_that_wait_behind_a_choice(instant):
    table = Table(card=tech(instant=instant))
    table.own("red_1")
    table.own("blue_1", seat=B)
    table.give(welfare=3)
    table.give(B, economy=11)
    table.players[A].unrest = 5
    table.put_into_play("card")
    assert table.board.answering and table.board.effects_due
    waiting = seen(table)
    while table.board.answering:
        table.play_first()
    done = seen(table)
    for name in ("points", "margin", "stock.total", "unrest.space", "tableau.card_eras"):
        assert waiting[name] == done[name], name


def moved_cards():
    """Each has another row. A deck keeps its own order, so the deals are the same."""
    cards = shipped("nova-era").dataset.data["cards"]
    return dict(sorted(cards.items(), key=lambda row: (-row[1]["era"], row[1]["deck"])))


def renamed_cards():
    rows = {
        f"new_{key}": card
        | {"name": f"New {card['name']}"}
        | {
            links: [f"new_{one}" for one in card[links]]
            for links in ("evolves_into", "makes_obsolete")
        }
        | {"objective_card": f"new_{card['objective_card']}".replace("new_none", "none")}
        for key, card in moved_cards().items()
    }
    return with_cards(rows)


def test_the_features_alone_play_the_same_games_with_renamed_cards():
    usual, renamed = (games(["trained-v1"], 10, data)[1] for data in (None, renamed_cards()))
    assert usual.outcomes.tobytes() == renamed.outcomes.tobytes()


def test_a_network_plays_the_same_games_when_the_cards_change_rows():
    usual, moved = (games(["trained-2"], 10, data)[1] for data in (None, with_cards(moved_cards())))
    assert usual.outcomes.tobytes() == moved.outcomes.tobytes()


@pytest.mark.parametrize("bot", ["trained", "trained-2", "trained-3"])
def test_a_network_knows_renamed_cards_by_their_data(bot):
    _, played = games([bot, *["greedy"] * 3], 100, renamed_cards())
    assert win_shares(played.outcomes, PLAYERS)[:, 0].mean() >= 0.45


@pytest.mark.parametrize("bot", ["trained-v1", "trained", "trained-3"])
def test_trained_values_cards_that_it_has_never_seen(bot):
    rows = {
        "boon": tech("green", 4, production={"vp": 1, "any": 1}, ignores="decline"),
        "blank": tech("green", 4),
        "bane": tech("green", 4, instant={"retire": 2, "more_unrest": 4, "pay": 3}),
    }
    dataset = with_cards(rows, keep=True)
    match, played = games([bot], 200, dataset)
    offered, plays = (
        logged(match, played, name)["subject"] for name in ("card_offered", "card_played")
    )
    boon, blank, bane = (
        (plays == row).sum() / (offered == row).sum()
        for row in map(dataset.data.ids("cards").index, rows)
    )
    assert boon > blank + 0.1 and blank > bane + 0.1


def test_features_count_the_evolutions_that_this_era_will_bring():
    later = {f"era_{era}": tech(deck="evolutions", era=era) for era in (2, 3)}
    table = Table(early=tech(evolves_into=["era_2"]), late=tech(evolves_into=["era_3"]), **later)
    table.own("early")
    table.own("late", seat=B)
    assert [seen(table, seat)["tableau.evolutions"] for seat in (A, B)] == [1, 0]


def test_features_give_the_place_in_the_order_of_picking():
    table = Table(3)
    table.board.first = B
    assert [seen(table, seat)["detail.pick_place"] for seat in range(3)] == [2, 0, 1]


def test_features_count_an_instant_effect_that_waits_behind_a_civil_war():
    table = Table(general=person(2, instant={"vp": 3}))
    table.own("red_1")
    table.players[A].unrest = 9
    table.put_into_play("general")
    assert table.vp() == [0, 0] and seen(table)["points"] == 3
    table.play("damage red_1")
    table.spend("red 1")
    table.play("repair with")
    assert table.vp() == [3, 0] and seen(table)["points"] == 3
