import pytest

from simkit.kernel import CHANCE
from tests.games.nova_era.table import A, B, C, Table, tech


@pytest.mark.rules("NE-28", "NE-29", "NE-30", "NE-32", "NE-X12")
def test_red_strikes_and_then_the_next():
    table = Table()
    table.own("red_1", "blue_1", "blue_2")
    table.own("green_1", "purple_1", "person_1", seat=B)
    table.own("red_2", "yellow_1", seat=B, damaged=True)
    table.set_tracks(red=10, blue=10, green=9)
    table.end_spending()
    assert table.mover == A and list(table.moves()) == ["damage red_1 (disaster)"]
    table.play("red_1")
    assert table.mover == B and len(table.moves()) == len(table.offered("to the past")) == 2
    table.play("send purple_1")
    assert table.places("red_1", "purple_1") == ["damaged", "past"]
    assert "red" not in table.tracks() and len(table.offered("damage blue")) == 2
    table.play_first("damage blue_2", "send green_1")
    assert table.mover == CHANCE and table.tracks() == {"green": 9}


@pytest.mark.rules("NE-28", "NE-12")
def test_a_disaster_waits_for_the_spend_step_and_comes_before_production():
    table = Table(mill=tech("red", 1, production={"vp": 1}))
    table.show("mill")
    table.roll("red 1, red 1, red 1", leftover="red 6, red 6")
    table.pick_all()
    table.idle()
    table.play("develop mill")
    table.play_out_dice()
    table.play_first("damage mill")
    assert table.mover == CHANCE and table.vp() == [0, 0]


@pytest.mark.rules("NE-28", "NE-33", "NE-G3", "NE-G2")
def test_the_disasters_from_left_to_right():
    table = Table()
    table.own("blue_1", "yellow_1", "red_1", "green_1")
    table.set_tracks(green=10, red=10, yellow=10, blue=10)
    table.end_spending()
    table.play_first("damage green_1", "damage red_1", "damage yellow_1", "damage blue_1")
    names = list(table.data.names("disasters").values())
    assert names == ["Riots", "Invasion", "Decline", "Regression"]
    assert table.ledger.disasters[:] == [1, 1, 1, 1]


@pytest.mark.rules("NE-13")
def test_players_suffer_clockwise_from_the_first():
    table, movers = Table(3), []
    for seat in (A, B, C):
        table.own(f"red_{seat + 1}", seat=seat)
    table.board.first = C
    table.set_tracks(red=10)
    table.end_spending()
    while table.mover != CHANCE:
        movers.append(table.mover)
        table.play_first()
    assert movers == [C, A, B]


@pytest.mark.rules("NE-31", "NE-G13")
def test_nothing_to_lose():
    table = Table()
    table.own("person_1")
    table.own("red_1", seat=B, damaged=True)
    table.set_tracks(red=10)
    table.end_spending()
    assert table.mover == CHANCE and table.places("person_1", "red_1") == ["active", "damaged"]


@pytest.mark.rules("NE-30")
def test_the_fallback_can_be_switched_off():
    table = Table(changes={"disasters_retire": False})
    table.own("blue_1")
    table.set_tracks(red=10)
    table.end_spending()
    assert table.mover == CHANCE and table.places("blue_1") == ["active"]


@pytest.mark.rules("NE-33", "NE-72", "NE-G13")
@pytest.mark.parametrize("colour", ["red", "blue"])
def test_immunity_covers_its_owner_against_one_disaster(colour):
    table = Table(walls=tech(colour, ignores="invasion"))
    table.own("walls")
    table.own("red_1", seat=B)
    table.set_tracks(red=10, yellow=10)
    table.end_spending()
    assert table.mover == B
    table.play("damage red_1")
    assert "red" not in table.tracks()
    assert list(table.moves()) == ["send walls to the past (disaster)"]


@pytest.mark.rules("NE-G13", "NE-68")
def test_immunity_is_lost_with_its_card():
    table = Table(walls=tech("green", ignores="invasion"))
    table.own("walls", "red_1")
    table.set_tracks(green=10, red=10)
    table.end_spending()
    table.play("damage walls")
    assert table.offered("damage red_1")
