"""The shipped bots play with sense, and each style follows its plan."""

from functools import cache

import pytest

from simkit.bots.catalog import bot_catalog
from simkit.games.baghdad.rules.vocabulary import Gain, Tally
from simkit.kernel import ActionInfo, fresh
from simkit.ledger.events import Event
from simkit.verify.subject import Subject, play
from tests.games.baghdad.table import A, Table, code, rewarding
from tests.support import channel_number, shipped

PLAYERS = 4
GAMES = 100


@cache
def second_seat(bot, rivals="greedy"):
    """Its share of the wins, and the mean of each of its ledger's columns."""
    subject = Subject(shipped("baghdad"), PLAYERS)
    catalog = bot_catalog(subject.loaded, subject.dataset)
    match = subject.match([catalog.define(name) for name in (rivals, bot, rivals, rivals)])
    played = play(match, range(GAMES))
    means = {
        place.column.name: place.read(played.ledgers, PLAYERS)[:, 1].mean()
        for place in match.setting.ledger.places
        if place.column.scope == "player"
    }
    return means | {"wins": (played.outcomes["ranking"]["ranks"][:, 1] == 1).mean()}


def test_greedy_beats_three_random_players():
    assert second_seat("greedy", "random")["wins"] >= 0.8


def test_greedy_acts_meets_its_cards_docks_its_boats_and_avoids_shame():
    means = second_seat("greedy")
    assert means["idle_turns"] < 1.8 and means["shame"] < 1 and means["count_port_boats"] > 2
    for cards in ("day_cards", "night_cards"):
        assert means[f"{cards}_met"] > means[f"{cards}_missed"]


@pytest.mark.parametrize(
    ("style", "more", "less"),
    [
        ("river", "boat_moves", "count_architects"),
        ("palace", "count_architects", "count_port_boats"),
        ("scholar", "count_books", "count_buildings"),
        ("builder", "count_buildings", "count_night_cards"),
    ],
)
def test_a_style_follows_its_plan(style, more, less):
    own, usual = second_seat(style), second_seat("greedy")
    assert own[more] > usual[more] + 0.5 and own[less] < usual[less]


def test_a_forbidden_action_is_not_walked_to():
    means = second_seat("greedy:forbid=palace+book")
    assert means["count_architects"] == means["count_books"] == 0 and means["idle_turns"] < 3


@pytest.mark.parametrize(
    ("items", "column"),
    [
        ("sail", "boat_moves"),
        ("leather_patient+paper_patient+silk_patient+spice_patient", "count_patients"),
        ("stables+well+stall+tannery+jetty", "count_buildings"),
    ],
)
def test_kinds_and_items_can_be_forbidden(items, column):
    assert second_seat(f"greedy:forbid={items}")[column] == 0 < second_seat("greedy")[column]


def items_of(table, order):
    info, (words,) = fresh(ActionInfo), table.offered(order)
    table.game.action_info(table.state, table.rules, table.moves()[words], info)
    groups = {int(group): group.word for group in table.game.items}
    return [table.data.ids(groups[one.group])[one.row] for one in info.items[: info.item_count]]


def test_drafts_and_library_rewards_name_their_items():
    table = rewarding({"skill_tile": 1})
    table.take_reward()
    assert items_of(table, "abacus") == ["skill_3"]
    table.go_on()
    table.have(books=1)
    table.place("book", 1)
    assert items_of(table, "2 boat moves") == ["two_boats"]
    table.go_to("draw")
    table.table.display = ["day_9", "night_4"]
    assert items_of(table, "slot 1") + items_of(table, "slot 2") == ["day_9", "night_4"]


@pytest.mark.parametrize("players", [2, 4])
def test_every_card_building_and_reward_takes_effect_in_checked_games(players):
    subject = Subject(shipped("baghdad"), players)
    catalog = bot_catalog(subject.loaded, subject.dataset)
    bots = [catalog.define(f"{style}:mistakes=0.03") for style in ("scholar", "builder")]
    match = subject.match(bots, checked=True)
    log = play(match, range(500)).log
    events = {event.name: event for event in match.setting.ledger.declarations.all(Event)}
    data = subject.dataset.data

    def happened(name):
        own = log[log["channel"] == channel_number(match, name)]
        rows = own["subject"][(own["amount"] > 0) | (events[name].amount is None)]
        return {list(events[name].items)[row] for row in set(rows.tolist())}

    for cards in ("day", "night"):
        used = {key for key, card in data[f"{cards}_cards"].items() if card["players"] <= players}
        assert happened(f"{cards}_checked") == used
    assert happened("building_used") | happened("building_scored") == set(data["buildings"])
    for name in ("starting_resolved", "board_rewarded", "library_taken", "skill_taken"):
        assert happened(name) == set(events[name].items)
    assert happened("space_filled") == set(data["palace_spaces"])


def test_the_outlook_after_a_move_is_what_the_turn_then_gives():
    table = Table(changes={"locations.slot_1a.connected": ["slot_1b", "slot_1c"]})
    table.put_tile("slot_1b", "boat_student")
    table.put_tile("slot_1c", "paper_patient")
    table.own("stables", quadrant=1)
    table.give(favour=2, coins=1)
    table.visit("slot_1a", "silk_patient")
    outlook = fresh(code("bot.outlook").Outlook)
    table.call("foresee", table.table, A, outlook)
    table.play("on a wild token", "space 1", "use the Stables")
    table.go_to("draw")
    assert table.stock() == {"silk": 1, "steps": 1, "favour": -2}
    assert {gain.word: outlook.stock[gain] for gain in Gain if outlook.stock[gain]} == table.stock()
    assert outlook.counts[Tally.PATIENTS] == 1


def test_the_features_follow_a_night_card_as_it_is_met():
    table = Table(changes={"night_cards.night_2": {"needs": {"books": 2}, "points": 6}})
    table.play_card("night_2")
    worths = []
    for books in range(3):
        table.have(books=books)
        seen = fresh(table.game.features_type)
        table.game.features(table.state, table.rules, A, seen)
        worths.append(seen.night.in_row)
    assert 0 < worths[0] < worths[1] < worths[2] == seen.night.secure == 60
