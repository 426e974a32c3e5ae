"""Compiled games: every card occurs, and the method finds what is true of start positions."""

import pytest

from simkit.data.changes import apply_changes
from simkit.schema.changes import parse_changes
from simkit.verify.secrecy import secrets_stay_secret
from simkit.verify.soundness import play_checked
from simkit.verify.subject import Subject
from tests.games.outremer.table import STATES
from tests.support import finding, is_near, shipped

TRAITS = ("state", "capital", "good", "starting_units", "starting_coins", "sainthood_start")
ALL_DEALT = {f"traits.{trait}": "dealt" for trait in TRAITS}
SECTORS = (
    ("jerusalem", "acre", "ascalon", "bosra"),
    ("tripoli", "tortosa", "beirut", "damascus"),
    ("antioch", "marash", "latakia", "homs"),
    ("edessa", "mardin", "raqqa", "aleppo"),
)


def symmetric_map():
    """Four like sectors in a ring: a capital, a city on each flank, and one towards the middle."""
    cities = {}
    for sector, following in zip(SECTORS, SECTORS[1:] + SECTORS[:1], strict=True):
        roads = (sector[1:], sector[3:], following[1:2], following[3:])
        goods = ("horse", "wood", "steel", "candle")
        for key, ends, good in zip(sector, roads, goods, strict=True):
            alike = {"wall": 2, "saracens": 1, "central": False, "second_good": True}
            cities[f"cities.{key}"] = {"roads": list(ends), "good": good, **alike}
    return cities


def wins(played, trait):
    return {state: finding(played, "win_share", **{trait: state}) for state in STATES}


def test_on_a_symmetric_map_with_everything_dealt_the_states_are_even(run):
    changes = symmetric_map() | ALL_DEALT
    played = run("outremer", bots="random", games=16_000, record="summary", set=changes)
    # The sainthood starts differ even here, so they are left out.
    for trait in TRAITS[:-1]:
        for found in wins(played, trait).values():
            assert is_near(found, 1 / 4) and found["verdict"] == "within", found


@pytest.mark.slow
@pytest.mark.parametrize(
    ("cause", "advantage"),
    {
        "capital": {"cities.*.wall": 5} | {f"cities.{key}.wall": 0 for key in SECTORS[1]},
        "good": {"cities.tripoli.good": "wood", "governors.*": {"counts": "wood", "per": 1}},
        "starting_units": {"states.tripoli.units": 12},
        "starting_coins": {"states.tripoli.coins": 30},
    }.items(),
)
def test_a_planted_advantage_is_put_down_to_its_cause(run, cause, advantage):
    changes = symmetric_map() | ALL_DEALT | advantage
    played = run("outremer", bots="greedy", games=1200, record="summary", set=changes)
    found = wins(played, cause)["tripoli"]
    assert found["verdict"] == "beyond" and found["estimate"] > 1 / 4
    for trait in set(TRAITS[:-1]) - {cause}:
        for found in wins(played, trait).values():
            assert is_near(found, 1 / 4) and found["verdict"] != "beyond", found


def test_by_the_rules_the_same_advantage_shows_in_the_state(run):
    changes = symmetric_map() | {"states.tripoli.coins": 30}
    played = run("outremer", bots="random", games=1000, record="summary", set=changes)
    assert wins(played, "state")["tripoli"]["low"] > 0.3


def test_every_card_takes_effect():
    subject = Subject(shipped("outremer"), 4)
    seen, data = play_checked(subject, 2000), subject.dataset.data
    for event, table in {
        **{"building_used": "buildings", "tactic_played": "tactics", "spy_paid": "spies"},
        **{"rescript_played": "rescripts", "rescript_spent": "rescripts"},
        **{"saracen_tactic_played": "saracen_tactics", "event_revealed": "events"},
        **{"governor_paid": "governors", "city_conquered": "cities", "city_raided": "cities"},
    }.items():
        assert [key for key in data[table] if not seen[f"{event}.{key}"]] == [], event


@pytest.mark.parametrize("players", [2, 4])
def test_every_switch_together_plays_soundly_and_keeps_secrets(players):
    switches = {
        **dict.fromkeys(("expert.governors", "expert.bulls", "battle.walls_fall"), True),
        **dict.fromkeys(("sainthood.jumps_are_free", "sainthood.jumped_spaces_pay"), False),
        **dict.fromkeys(("planning.top_first", "battle.conquest_gives_governor"), False),
        **{**ALL_DEALT, "traits.state": "rules", "saracens.symbols_count_early": True},
        "planning.idle_orders_count": True,
    }
    dataset = apply_changes(shipped("outremer").dataset, parse_changes(switches))
    subject = Subject(shipped("outremer"), players, dataset)
    assert play_checked(subject, 400)
    secrets_stay_secret(subject)
