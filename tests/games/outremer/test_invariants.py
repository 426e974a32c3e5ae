"""Each check refuses a state that breaks it."""

import pytest

from simkit.games.outremer.rules.vocabulary import Deck, Gain, Order, Side
from tests.games.outremer.table import SARACENS, A, B, Table


def setting(read, name, value):
    return lambda table: setattr(read(table), name, value)


def of_a(name, value):
    return setting(lambda table: table.players[A], name, value)


def case(claim, damage, message):
    return pytest.param(damage, message, marks=claim, id=message)


def stray_card(table):
    table.table.decks[Deck.SPIES].returned = 1


CASES = [
    case(pytest.mark.rules("OU-I1"), of_a("reserve", 3), "units were made or lost"),
    case(
        pytest.mark.rules("OU-I1"),
        lambda table: table.ordain(A, homs=[2] * 4),
        "too many bishops are of level 2",
    ),
    case(
        pytest.mark.rules("OU-I2"), lambda table: table.own(SARACENS, homs=0), "a city stands empty"
    ),
    case(
        pytest.mark.rules("OU-I3"),
        setting(lambda table: table.city("homs"), "level", 2),
        "is developed",
    ),
    case(
        pytest.mark.rules("OU-I3"),
        setting(lambda table: table.city("jerusalem"), "level", 3),
        "of their dials",
    ),
    case(pytest.mark.rules("OU-I4"), stray_card, "a card lies in two places"),
    case(
        pytest.mark.rules("OU-I4"),
        setting(lambda table: table.table.decks[Deck.TACTICS], "market", 0),
        "is lost",
    ),
    case(
        pytest.mark.rules("OU-I5"),
        setting(lambda table: table.players[A].hand, "shown_tactics", 0),
        "wrong size",
    ),
    case(pytest.mark.rules("OU-I6"), of_a("buildings", 0b11111), "too many buildings"),
    case(pytest.mark.rules("OU-I6"), of_a("spent_buildings", 1), "lies on no building"),
    case(pytest.mark.rules("OU-I6"), of_a("watchers", 1), "spies are miscounted"),
    case(
        pytest.mark.rules("OU-I6"),
        setting(lambda table: table.table, "spent_spies", 1),
        "a spent spy is not active",
    ),
    case(
        pytest.mark.rules("OU-I7"),
        lambda table: table.stock(Deck.FREE_BUILDINGS, "well", "granary"),
        "is too large",
    ),
    case(
        pytest.mark.rules("OU-I8"),
        setting(lambda table: table.table.quadrants[Order.PRAY], "stack", [B, B]),
        "is astray",
    ),
    case(pytest.mark.rules("OU-I9"), of_a("coins", -1), "are negative"),
    case(pytest.mark.rules("OU-I10"), of_a("sainthood", 3), "turn order is not"),
    case(
        pytest.mark.rules("OU-I11"),
        lambda table: table.rule("earn", A, Gain.RECRUIT, 7, None),
        "recruits too many",
    ),
    case(
        pytest.mark.rules("OU-I12"),
        setting(lambda table: table.fight.armies[Side.DEFENDER], "cover_count", 1),
        "went uncovered",
    ),
    case(
        pytest.mark.rules("OU-I13"),
        setting(lambda table: table.table, "round", 2),
        "skipped or repeated",
    ),
    case(pytest.mark.rules("OU-I14"), of_a("holy_lands", 17), "holy to two players"),
]


@pytest.mark.parametrize(("damage", "message"), CASES)
def test_a_broken_state_is_refused(damage, message):
    table = Table()
    table.attack("acre", 2)
    table.check_invariants()
    damage(table)
    with pytest.raises(AssertionError, match=message):
        table.check_invariants()


@pytest.mark.rules("OU-I4")
@pytest.mark.parametrize(
    ("group", "items"),
    {
        **{"buildings": ("well", "granary"), "tactics": ("ram", "trebuchet")},
        **{"governors": ("abbot", "lord_of_jerusalem"), "spies": ("mason", "scout")},
        **{"rescripts": ("tithe", "synod"), "bulls": ("walls", "trade")},
    }.items(),
)
def test_two_grants_both_take_effect(group, items):
    table = Table()
    table.grant(A, group, *items)
    table.check_invariants()
    player = table.players[A]
    held = {
        **{"buildings": table.buildings(), "tactics": table.hand(), "rescripts": table.rescripts()},
        "governors": table.ids("governors", player.granted_governors),
        "spies": table.ids("spies", player.hand.secret[Deck.SPIES]),
        "bulls": table.ids("bulls", player.granted_bulls),
    }
    assert held[group] >= set(items)


def test_granted_copies_score():
    changes = {"governors.abbot": {"per": 1, "influence": 3}, "bulls.walls.most": 9, "rounds": 1}
    table = Table(changes=changes | {"traits.bull": ["trade", "hosts", "orders", "tithes"]})
    table.grant(A, "governors", "abbot")
    table.grant(B, "bulls", "walls")
    table.income()
    assert table.scores() == [2 + 3, 2 + 1, 2, 2]
