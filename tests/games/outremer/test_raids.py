"""Edessa (seat D) is the only steel capital. Aleppo, Raqqa, Marash and Mardin lie round it."""

import pytest

from simkit.games.outremer.rules.vocabulary import Boost, Deck, Good, Phase
from tests.games.outremer.table import SARACENS, A, B, C, D, Table

AROUND = ("aleppo", "raqqa", "marash", "mardin")
TRACK = {"saracens.track": ["nothing", "strength", "send_two", "send_three", "strength"]}
LOSE_BISHOP = {"events.*.narrow": {"lose_bishop": 1}, "events.*.wide": {"coins": 1}}


def margins(table):
    return [margin for _, _, margin in table.logged("city_raided")]


def raided(changes=(), units=4, level=1):
    table = Table(changes=changes)
    table.own(D, level, edessa=units)
    table.raid("steel")
    table.play("face the raid on Edessa")
    return table


@pytest.mark.rules("OU-21", "OU-28", "OU-29", "OU-G2")
def test_round_one_has_its_event_and_a_token_but_no_raid():
    table = Table(changes=TRACK | {"events.*.at_once": {"coins": 2}})
    assert table.coins() == [6] * 4 and table.table.phase == Phase.PLANNING
    assert table.table.raid_colour is not None and table.table.tokens_discarded == 0
    assert sum(table.units(*table.data["cities"])) == 16 + 12 + 5


@pytest.mark.rules("OU-21", "OU-28", "OU-41")
def test_a_later_round_has_its_event_then_the_raid_then_the_next_token():
    table = Table(
        changes=TRACK | {"events.*.at_once": {"recruit": 1}, "saracens.tokens": {"steel": 5}}
    )
    table.idle_round()
    assert margins(table) == [6 + 1 - 3]
    assert (table.table.tokens_turned, table.table.tokens_discarded) == (2, 1)


@pytest.mark.rules("OU-28")
def test_a_lasting_event_ends_with_its_round():
    table = Table(changes={"events.*.all_round": {"steps": 1, "taxes": 2}})
    table.order("pray")
    table.play("pray with 0 candles")
    table.income()
    assert (table.players[A].sainthood, table.players[A].coins) == (4 + 3, 4 + 3 + 2)
    assert not any(map(table.table.boost, Boost))


@pytest.mark.rules("OU-30", "OU-G3")
def test_only_saracen_cities_of_the_colour_are_reinforced():
    table = Table()
    table.raid("steel")
    assert table.units("mardin", "tortosa", "damascus", "edessa", "marash") == [2, 2, 3, 4, 1]


@pytest.mark.rules("OU-X2", "OU-24", "OU-32", "OU-34", "OU-35", "OU-36", "OU-37")
def test_a_narrow_raid_costs_a_bishop_and_the_raiders_return():
    table = raided(LOSE_BISHOP)
    assert margins(table) == [2] and table.mover == D
    table.play("lose the revealed level-1 bishop in Edessa")
    assert table.bishops(D) == [] and table.city("edessa").owner == D
    assert table.units("edessa", *AROUND) == [4, 2, 2, 1, 2]


@pytest.mark.rules("OU-36", "OU-38", "OU-G6")
@pytest.mark.parametrize(
    ("units", "owner", "coins"), [(2, SARACENS, 4), (3, D, 2), (5, D, 2), (6, D, 5)]
)
def test_the_margin_picks_the_outcome(units, owner, coins):
    table = raided({"events.*.narrow": {"lose_coins": 2}, "events.*.wide": {"coins": 1}}, units)
    assert (table.city("edessa").owner, table.players[D].coins) == (owner, coins)


@pytest.mark.rules("OU-38", "OU-39", "OU-40", "OU-X3", "OU-G7")
def test_a_captured_city_with_no_refuge():
    table = raided(units=2, level=3)
    assert table.units("edessa", *AROUND) == [3, 1, 1, 1, 1]
    assert table.players[D].reserve == 20 and table.goods(D) == {}
    assert (table.city("edessa").level, table.governor("edessa")) == (1, None)
    assert table.returned(Deck.GOVERNORS) == {"lord_of_edessa"}
    table.check_invariants()


@pytest.mark.rules("OU-39", "OU-G24", "OU-G7", "OU-X3")
def test_the_garrison_flees_to_one_adjacent_city_and_a_spent_good_is_lost_first():
    table = Table(changes={"capital_wall": 0})
    table.own(D, edessa=2, marash=1, mardin=9)
    table.own(SARACENS, aleppo=2, raqqa=2)
    table.players[D].spent[Good.STEEL] = 1
    table.raid("steel")
    table.play("face the raid on Edessa")
    assert table.offered() == ["withdraw 2 units to Marash", "withdraw 2 units to Mardin"]
    table.play("to Marash")
    assert table.units("marash") == [3]
    assert table.goods(D) == {"wood": 1, "steel": 1} and table.spent(D) == {}


@pytest.mark.rules("OU-31", "OU-G4")
def test_players_are_raided_in_turn_order_and_pick_among_their_own_cities():
    table = Table()
    table.own(C, tortosa=5, damascus=5)
    table.put_markers(4, 3, 2, 9)
    table.raid("steel")
    table.play("face the raid on Edessa")
    assert table.mover == C and len(table.moves()) == 2
    table.play("face the raid on Tortosa", "face the raid on Damascus")
    assert margins(table) == [2, 5 + 2 - 1, 5 + 2 - 2] and table.is_idle


@pytest.mark.rules("OU-G4")
def test_a_captured_city_sends_raiders_on():
    table = Table()
    table.own(D, edessa=1, mardin=3)
    table.raid("steel")
    table.play("face the raid on Edessa", "to Mardin", "face the raid on Mardin")
    assert margins(table) == [0, 4 + 2 - 1]


@pytest.mark.rules("OU-G4")
def test_without_raiders_there_is_no_raid():
    table = Table(changes={"saracens.track": ["strength"] * 5, "saracens.reinforcement": 0})
    table.own(SARACENS, aleppo=1, raqqa=1)
    table.own(D, edessa=1)
    table.table.tokens_discarded = 5
    table.raid("steel")
    table.play("face the raid on Edessa")
    assert margins(table) == [] and table.city("edessa").owner == D


@pytest.mark.rules("OU-33", "OU-34", "OU-G5")
@pytest.mark.parametrize(
    ("discarded", "early", "strength"),
    [(1, False, 3), (2, False, 4), (3, False, 6), (4, False, 7), (5, False, 8), (1, True, 4)],
)
def test_the_track_strengthens_the_saracens(discarded, early, strength):
    table = Table(changes=TRACK | {"saracens.symbols_count_early": early})
    table.own(SARACENS, aleppo=9, raqqa=3)
    table.own(D, edessa=12)
    table.table.tokens_discarded, table.table.tokens_turned = discarded, min(discarded + 1, 5)
    table.raid("steel")
    table.play("face the raid on Edessa")
    assert margins(table) == [13 - strength]


@pytest.mark.rules("OU-G5", "OU-41")
@pytest.mark.parametrize("colour", ["wood", "steel"])
@pytest.mark.parametrize("spaces", [0, 2])
def test_with_no_token_left_there_is_no_further_raid(spaces, colour):
    """The track runs out, though the box has more tokens. A raid reinforces the watched city."""
    changes = {"saracens.track": ["nothing"] * spaces, "saracens.tokens": {colour: 5}}
    table = Table(2, changes | {"capital_wall": 10})
    watched = {"wood": "marash", "steel": "mardin"}[colour]
    announced, garrisons = [], []
    for _ in range(5):
        announced.append(table.table.raid_colour)
        garrisons += table.units(watched)
        table.idle_round()
    assert announced == [Good[colour.upper()]] * spaces + [None] * (5 - spaces)
    assert garrisons == [1 + min(raids, spaces) for raids in range(5)]
    assert table.table.tokens_turned == table.table.tokens_discarded == spaces


@pytest.mark.rules("OU-G6")
def test_the_lost_bishop_comes_from_the_raided_city_if_it_can():
    table = Table(changes=LOSE_BISHOP)
    table.ordain(D, homs=[2], edessa=[2])
    table.raid("steel")
    table.play("face the raid")
    assert len(table.offered("in Edessa")) == len(table.moves()) == 2
    table.play("level-2")
    table.raid("steel")
    table.play("face the raid", "lose")
    table.raid("steel")
    table.play("face the raid")
    assert table.offered() == ["lose the level-2 bishop in Homs"]


@pytest.mark.rules("OU-G6")
def test_an_outcome_takes_what_it_can_and_never_the_last_unit():
    losses = {"lose_units": 6, "lose_coins": 6, "lose_level": 1}
    table = raided({"events.*.narrow": losses}, level=3)
    assert (table.city("edessa").units, table.city("edessa").level) == (1, 2)
    assert table.players[D].coins == 0 and table.goods(D) == {"steel": 1}
    table.check_invariants()


@pytest.mark.rules("OU-G32", "OU-69")
def test_cards_can_save_a_raided_city():
    table = Table()
    table.own(D, edessa=1)
    table.grant(D, "buildings", "watchtower")
    table.hand_rescripts(D, "truce_of_god", "tithe")
    table.hand_rescripts(B, "vigil")
    table.raid("steel")
    table.play("face the raid", "use Watchtower")
    assert len(table.moves()) == 2
    table.play("play Truce of God", "play no card")
    assert margins(table) == [-1 + 1 + 2] and table.is_idle


@pytest.mark.rules("OU-36")
def test_an_outcome_takes_just_so_many_units():
    assert raided({"events.*.narrow": {"lose_units": 1}}).units("edessa") == [3]
