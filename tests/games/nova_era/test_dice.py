"""Rolling, picking, the tracks, the Dark Age, unrest and Civil War."""

import pytest

from simkit.kernel import CHANCE
from tests.games.nova_era.table import A, B, C, Table, person, printed, tech


def picked(dice, unrest=0, changes=()):
    table = Table(changes=changes)
    table.players[A].unrest = unrest
    table.roll(dice)
    table.play("pick zone 1")
    return table


@pytest.mark.rules("NE-14", "NE-15", "NE-13", "NE-19")
def test_each_player_in_turn_takes_a_whole_zone_and_the_last_returns_to_the_bag():
    game = printed(3)
    game.board.first = B
    game.step()
    zones = list(game.moves())
    assert game.in_bag() == 3 and all(zone.count(",") == 2 for zone in zones)
    for seat, zone in ((B, zones[2]), (C, zones[0]), (A, zones[3])):
        assert game.mover == seat and zone in game.moves()
        game.rules.unrest.threshold = 18
        game.play(zone)
        assert zone.endswith(game.dice(seat))
        assert seat == A or zone not in game.moves()
    assert game.in_bag() == 6 and game.offered("repair with")


@pytest.mark.rules("NE-16", "NE-X2")
@pytest.mark.parametrize(("third", "unrest"), [(1, 0), (2, 0), (3, 1), (5, 3)])
def test_a_total_above_ten_brings_unrest(third, unrest):
    table = picked(f"red 4, blue 4, black {third}")
    assert table.unrest() == [unrest, 0] and table.dice() == f"red 4, blue 4, black {third}"


@pytest.mark.rules("NE-17", "NE-18", "NE-20", "NE-X3")
@pytest.mark.parametrize(("length", "yellow"), [(10, 10), (14, 11)])
def test_the_leftover_dice_move_their_tracks(length, yellow):
    table = Table(changes={"disasters.*.last_space": length})
    table.roll(leftover="black 4, yellow 5, yellow 6")
    table.pick_all()
    assert table.tracks() == {"yellow": yellow, "black": 4}
    assert table.offered("repair with") and len(table.players[A].dice) == 3


@pytest.mark.parametrize(
    ("picked_last", "leftover", "choices"),
    [
        ("red 2, red 1", "blue 6", 1),
        ("blue 6", "red 3", 1),
        ("red 2", "blue 6", 0),
        ("red 3", "red 6", 0),
        ("black 3", "blue 6", 0),
    ],
)
def test_a_last_pick_is_counted_when_it_decides_a_disaster(picked_last, leftover, choices):
    table = Table()
    table.set_tracks(red=7, black=7)
    table.roll("red 5", picked_last, leftover=leftover)
    table.pick_all()
    assert table.ledger.disaster_choices == choices


@pytest.mark.rules("NE-20", "NE-21", "NE-22", "NE-12")
def test_a_dark_age_takes_a_die_of_each_players_choice_and_drops_the_rest():
    table = Table()
    table.set_tracks(black=7)
    table.roll("red 5, blue 1, green 3", "red 2, red 2, blue 6", leftover="black 3")
    table.pick_all()
    assert table.mover == A and len(table.offered("give up")) == 3
    table.play("give up the green 3")
    assert table.mover == B and list(table.moves()) == ["give up the red 2", "give up the blue 6"]
    table.play("give up the red 2")
    assert (table.dice(A), table.dice(B)) == ("red 4, blue 1", "red 1, blue 5")


@pytest.mark.rules("NE-20")
def test_one_space_short_is_no_dark_age():
    table = Table()
    table.set_tracks(black=7)
    table.roll(leftover="black 2")
    table.pick_all()
    assert not table.offered("give up")


@pytest.mark.rules("NE-23", "NE-28")
@pytest.mark.parametrize(("resets", "recurs"), [("each_era", True), ("after_striking", False)])
def test_a_dark_age_recurs(resets, recurs):
    table = Table(changes={"dark_age.resets": resets})
    table.own("green_1")
    table.set_tracks(black=9)
    table.roll(leftover="black 1")
    table.pick_all()
    table.play_first("give up", "give up")
    table.play_out_dice()
    assert table.mover == CHANCE and table.places("green_1") == ["active"]
    table.roll()
    table.pick_all()
    assert bool(table.offered("give up")) == recurs


@pytest.mark.rules("NE-61", "NE-62", "NE-G2")
@pytest.mark.parametrize(
    ("before", "dice"), [(4, "red 6, blue 5, green 1"), (5, "red 5, blue 4, green 1")]
)
def test_entering_the_zone_drops_every_die(before, dice):
    table = picked("red 6, blue 5, green 1", before)
    assert table.dice() == dice and table.unrest()[A] == before + 2


@pytest.mark.rules("NE-64", "NE-X11")
def test_a_player_in_unrest_counts_the_whole_total_and_then_drops():
    table = picked("red 5, blue 4, green 2", 7)
    assert table.unrest()[A] == 8 and table.dice() == "red 4, blue 3, green 1"
    assert picked("red 2, blue 2, green 2", 9).dice() == "red 1, blue 1, green 1"


@pytest.mark.rules("NE-63", "NE-65")
def test_the_drop_lasts_the_round_and_comes_only_once():
    table = picked("black 2, red 5, blue 3", 7)
    table.show("person_1")
    table.pick_all()
    table.idle()
    table.play("reduce unrest with the black 1")
    assert table.unrest()[A] == 6 and table.dice() == "red 4, blue 2"
    table.idle()
    table.play("enlist person_1 with the blue 2")
    assert table.unrest()[A] == 9 and table.dice() == "red 4"
    table.play_out_dice()
    table.roll("green 1, green 1, green 1", "red 3, red 3, red 3")
    table.pick_all()
    assert table.dice() == "red 2, red 2, red 2"


@pytest.mark.rules("NE-66", "NE-67", "NE-G12")
def test_civil_war_damages_one_card_of_each_colour_held():
    table = Table()
    table.own("green_1", "green_2", "blue_1", "purple_1", "person_1")
    table.own("red_1", damaged=True)
    table.own("green_3", seat=B)
    table.players[A].unrest = 9
    table.roll("red 6, red 4, red 1")
    table.play("pick zone 1")
    assert list(table.moves()) == ["damage green_1 (Civil War)", "damage green_2 (Civil War)"]
    table.play("green_2", "blue_1", "purple_1")
    assert table.mover == B and table.unrest() == [0, 0]
    assert table.places("green_1", "person_1", "green_3") == ["active"] * 3
    assert table.places("green_2", "blue_1", "purple_1", "red_1") == ["damaged"] * 4


@pytest.mark.rules("NE-66")
def test_a_harsher_civil_war():
    table = Table(changes={"unrest.civil_war_damage": 2, "unrest.last_space": 8})
    table.own("green_1", "green_2", "green_3", "blue_1")
    table.roll("red 6, red 6, red 6")
    table.play("pick zone 1", "green_1", "green_3", "blue_1")
    assert table.mover == B and table.players[A].damaged == 3


@pytest.mark.rules("NE-G8", "NE-G9")
@pytest.mark.parametrize("before", [4, 9])
def test_overshooting_is_one_civil_war_with_a_drop(before):
    table = picked("red 6, blue 6, green 6", before)
    assert table.unrest()[A] == 0 and table.ledger.players[A].civil_wars == 1
    assert table.dice() == "red 5, blue 5, green 5"


@pytest.mark.rules("NE-G8")
def test_an_effect_can_overshoot():
    table = Table(riot=tech(instant={"more_unrest": 9}))
    table.players[A].unrest = 5
    table.put_into_play("riot")
    assert list(table.moves()) == ["damage riot (Civil War)"] and table.unrest()[A] == 0


@pytest.mark.rules("NE-G10")
def test_the_two_drops_add_up_and_the_unrest_stays():
    table = Table()
    table.set_tracks(black=10)
    table.players[A].unrest = 5
    table.roll("red 6, blue 5, green 2")
    table.pick_all()
    table.play("give up the red 5")
    assert table.dice() == "blue 3, green 1" and table.unrest()[A] == 8


@pytest.mark.rules("NE-G10", "NE-64")
def test_entering_the_zone_with_no_dice_bites_at_the_next_pick():
    table = Table(costly=person(7))
    table.show("costly")
    table.spend("red 1")
    table.play("enlist costly")
    assert table.ledger.players[A].drops == 0
    table.play_out_dice()
    table.roll("green 1, green 1, green 1", "red 3, red 3, red 3")
    table.pick_all()
    assert table.dice() == "red 2, red 2, red 2" and table.ledger.players[A].drops == 1


@pytest.mark.rules("NE-G2")
def test_the_zone_and_civil_war_move_apart():
    early, late = {"unrest.zone_start": 3}, {"unrest.last_space": 13}
    assert picked("red 6, red 5, red 2", 0, early).dice() == "red 5, red 4, red 1"
    assert picked("red 6, red 5, red 2", 4, late).dice() == "red 5, red 4, red 1"
    assert picked("red 6, red 5, red 2", 9, late).unrest() == [12, 0]


@pytest.mark.rules("NE-66")
def test_a_civil_war_leaves_no_debt_in_a_colour_that_was_not_held():
    table = picked("red 6, blue 6, green 6", 9)
    table.pick_all()
    table.own("green_1", "red_1")
    table.set_tracks(red=10)
    table.end_round()
    assert table.places("green_1", "red_1") == ["active", "damaged"]
