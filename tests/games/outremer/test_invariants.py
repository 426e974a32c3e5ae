"""Each check refuses a state that breaks it."""

import pytest

from simkit.games.outremer.rules.vocabulary import Deck, Gain, Good, Order, Phase
from tests.games.outremer.table import SARACENS, A, B, Table


@pytest.fixture
def table():
    """Seat A attacks Acre, and each side has made one manoeuvre."""
    table = Table()
    table.attack("acre", 2)
    table.manoeuvre()
    table.manoeuvre()
    table.check_invariants()
    return table


def is_refused(table, message):
    with pytest.raises(AssertionError, match=message):
        table.check_invariants()


def is_refused_with(table, message, holder, **fields):
    """The fields are put back afterwards."""
    before = bytes(table.state.table)
    for name, value in fields.items():
        setattr(holder, name, value)
    is_refused(table, message)
    memoryview(table.state.table).cast("B")[:] = before


@pytest.mark.rules("OU-I1")
def test_units_and_bishops_are_kept(table):
    bishops = table.players[A].bishops
    is_refused_with(table, "units were made or lost", table.players[A], reserve=3)
    is_refused_with(table, "one in reserve is marked", bishops, revealed=0b11)
    is_refused_with(table, "an unrevealed level is known", bishops, revealed=0, known_seniors=1)
    is_refused_with(table, "a revealed level is secret", bishops, secret_seniors=1)
    is_refused_with(table, "the cities with bishops are miscounted", bishops, cities=0)
    table.ordain(B, homs=[1] * 5)
    is_refused(table, "too many bishops are of level 1")
    table.ordain(A, homs=[2] * 4)
    is_refused(table, "too many bishops are of level 2")


@pytest.mark.rules("OU-I2")
def test_a_city_has_one_owner_and_a_unit(table):
    is_refused_with(table, "two owners, or none", table.table, saracen_cities=0)
    table.own(SARACENS, homs=0)
    is_refused(table, "a city stands empty")


@pytest.mark.rules("OU-I3")
def test_dials_and_goods_follow_the_cities(table):
    is_refused_with(table, "is not with its owner", table.city("homs"), owner=A)
    is_refused_with(table, "is developed", table.city("homs"), level=2)
    is_refused_with(table, "of their dials", table.city("jerusalem"), level=3)
    is_refused_with(table, "is off its dial", table.city("jerusalem"), level=0)
    is_refused_with(table, "more goods are spent", table.players[A], spent={Good.WOOD: 1})


@pytest.mark.rules("OU-I4")
def test_each_card_is_in_one_place(table):
    decks, player = table.table.decks, table.players[A]
    is_refused_with(table, "a card lies in two places", decks[Deck.SPIES], returned=1)
    is_refused_with(table, "a card is lost", decks[Deck.TACTICS], market=0)
    is_refused_with(table, "in the wrong deck", decks[Deck.SPIES], returned=1 << 39)
    is_refused_with(table, "a hand is miscounted", player.hand, sizes={Deck.SPIES: 1})
    is_refused_with(table, "held over a reshuffle", player.hand, held_over={Deck.SPIES: 1})
    is_refused_with(table, "a bull is astray", player, bull=table.players[B].bull)
    table.hand_rescripts(A, "tithe")
    table.hand_rescripts(B, "tithe")
    is_refused(table, "a secret card lies elsewhere")


@pytest.mark.rules("OU-I5")
def test_a_hand_has_five_tactics_that_rivals_think_possible(table):
    is_refused_with(table, "wrong size", table.players[A].hand, shown_tactics=0)
    table.players[A].hand.possible_starters.words[1] = 0
    is_refused(table, "rivals rule out the true hand")


@pytest.mark.rules("OU-I6")
def test_buildings_rescripts_and_spies_keep_to_their_limits(table):
    player = table.players[A]
    is_refused_with(table, "too many buildings", player, buildings=0b11111)
    is_refused_with(table, "lies on no building", player, spent_buildings=1)
    is_refused_with(table, "spies on themselves", player, spies_on={A: "mason"})
    is_refused_with(table, "spies are miscounted", player, watchers=1)
    is_refused_with(table, "a spent spy is not active", table.table, spent_spies=1)
    table.hand_rescripts(A, "tithe", "synod", "charter", "vigil")
    is_refused(table, "too many rescripts")


@pytest.mark.rules("OU-I7")
def test_a_market_keeps_to_its_size(table):
    table.stock(Deck.FREE_BUILDINGS, "well", "granary")
    is_refused(table, "is too large")


@pytest.mark.rules("OU-I8")
def test_each_token_is_in_one_place(table):
    quadrants = table.table.quadrants
    is_refused_with(table, "token is astray", quadrants[Order.PRAY], stack=[B, B])
    is_refused_with(table, "token is astray", quadrants[Order.PRAY], enhanced=B)
    quadrants[Order.PRAY].outer = B
    is_refused_with(table, "too many orders are enhanced", quadrants[Order.MARCH], outer=B)
    is_refused_with(table, "a token stayed out", table.table, phase=Phase.INCOME)


@pytest.mark.rules("OU-I9")
def test_nobody_is_in_debt(table):
    is_refused_with(table, "are negative", table.players[A], coins=-1)
    is_refused_with(table, "left unpaid", table.table.order, owed={Good.WOOD: 1})


@pytest.mark.rules("OU-I10")
def test_markers_share_no_space(table):
    is_refused_with(table, "turn order is not", table.players[A], sainthood=3)


@pytest.mark.rules("OU-I11")
def test_an_order_keeps_to_its_cap(table):
    is_refused_with(table, "moves too many", table.table.order, unsent=9)
    table.rule("earn", A, Gain.RECRUIT, 7, None)
    is_refused(table, "recruits too many")


@pytest.mark.rules("OU-I12")
def test_a_battle_keeps_to_its_cards(table):
    fight, own, saracens = table.fight, *table.fight.armies.values()
    outside = ~saracens.saracen_hand & saracens.saracen_hand + 1
    is_refused_with(table, "too many manoeuvres", fight, resolved=fight.resolved * 3)
    is_refused_with(table, "played too many cards", saracens, played=0b111)
    is_refused_with(table, "went uncovered", saracens, cover_count=2)
    is_refused_with(table, "covers are miscounted", saracens, covers=0)
    is_refused_with(table, "a cover was played", saracens, covers=saracens.played)
    is_refused_with(table, "one plays both sides", saracens, commander=A)
    is_refused_with(table, "a cover is astray", own, covers=1)
    is_refused_with(table, "a hand is short", saracens, saracen_hand=saracens.played)
    is_refused_with(table, "a card is astray", saracens, played=outside)
    table.players[A].reserve += 3
    is_refused_with(table, "fewer than no units", fight, attackers=-1)


@pytest.mark.rules("OU-I13")
def test_events_and_tokens_keep_step_with_the_rounds(table):
    is_refused_with(table, "skipped or repeated", table.table, round=2)
    is_refused_with(table, "outlasted its rounds", table.table, round=7)
    is_refused_with(table, "out of step", table.table, tokens_discarded=1)


@pytest.mark.rules("OU-I14")
def test_a_city_is_holy_to_one_player(table):
    is_refused_with(table, "holy to two players", table.players[A], holy_lands=17)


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
