"""The spend step and its seven actions."""

import pytest

from simkit.kernel import Moves, fresh
from tests.games.nova_era.table import A, B, C, D, Table, ids, person, printed, tech


def with_philosophy(dice, knowledge):
    cells = printed().data["cards"]["philosophy"]
    table = Table(philosophy=tech(cells["colour"], cells["cost"]))
    table.show("philosophy")
    table.give(knowledge=knowledge, military=9)
    table.spend(dice)
    return table


@pytest.mark.rules("NE-24", "NE-26", "NE-27")
@pytest.mark.parametrize(("reverse", "order"), [(True, [A, D, C, B]), (False, [B, C, D, A])])
def test_turns_circle_against_the_order_of_picking(reverse, order):
    table, movers = Table(4, {"order.spend_reversed": reverse}), []
    table.board.first = B
    table.roll()
    table.pick_all()
    while table.board.to_act:
        movers.append(table.mover)
        in_bag = table.in_bag()
        table.idle()
        assert table.in_bag() == in_bag + 1
    assert movers == order * 3


@pytest.mark.rules("NE-25")
def test_there_are_seven_actions():
    table = Table()
    table.show("red_1", "person_1")
    table.hold("purple_1")
    table.spend("red 3, black 1")
    verbs = {words.split()[0] for words in table.moves()}
    assert verbs == {"develop", "expand", "research", "enlist", "reduce", "gain", "repair"}


@pytest.mark.rules("NE-G5", "NE-60", "NE-27")
def test_a_die_can_always_be_spent_and_a_player_without_is_skipped():
    table = Table()
    table.spend("black 1", seat=B)
    table.spend("black 6, black 5, black 4")
    table.play("reduce unrest with the black 6", "repair with the black 1")
    table.play("repair with the black 5")
    assert table.unrest() == [0, 0]
    assert table.mover == A
    assert list(table.moves()) == [
        "reduce unrest with the black 4",
        "repair with the black 4 (nothing is damaged)",
    ]


@pytest.mark.rules("NE-38", "NE-39", "NE-40", "NE-46")
def test_only_the_lowest_card_of_a_column_is_available_and_none_is_replaced():
    table = Table()
    table.show("red_1", "red_2", "person_1", "person_2")
    table.show("red_3", column=1)
    table.spend("red 3, red 3, black 3")
    assert table.offered("develop") == [f"develop red_{n} with the red 3" for n in (2, 3)]
    table.play("develop red_2")
    assert table.places("red_2") == ["active"] and table.active() == [0, 1, 0, 0, 0]
    table.idle()
    assert table.offered("develop") == [f"develop red_{n} with the red 3" for n in (1, 3)]
    table.play("enlist person_1 with the black 3")
    table.end_round()
    table.step()
    assert table.columns() == [["red_1"], ["red_3"], [], []]
    assert table.offer() == ["person_2"]


@pytest.mark.rules("NE-40", "NE-9")
def test_a_starting_card_is_developed_from_its_owners_hand():
    table = Table(changes={"traits.first_card": ["start_1", "start_2"], "cards.*.cost": 0})
    table.spend("red 1")
    assert table.offered("develop start_1 ") and not table.offered("develop start_2 ")
    table.play("develop start_1 ")
    assert len(table.hand()) == 1 and table.places("start_1") == ["active"]


@pytest.mark.rules("NE-41", "NE-42", "NE-43", "NE-G6", "NE-X4", "NE-X5")
@pytest.mark.parametrize(
    ("die", "had", "left"),
    [("blue 4", 1, 0), ("blue 4", 3, 2), ("blue 6", 1, 1), ("red 6", 5, 0), ("black 1", 6, 1)],
)
def test_paying_for_philosophy(die, had, left):
    table = with_philosophy(die, had)
    table.play(f"develop philosophy with the {die}")
    assert table.players[A].resources.values() == [0, 9, 0, left]
    assert table.active() == [0, 0, 0, 1, 0]


@pytest.mark.rules("NE-26", "NE-40", "NE-43", "NE-X6")
@pytest.mark.parametrize(("dice", "had"), [("blue 3, blue 2", 0), ("blue 3", 1), ("red 6", 4)])
def test_philosophy_out_of_reach(dice, had):
    assert not with_philosophy(dice, had).offered("develop")


@pytest.mark.rules("NE-44", "NE-45", "NE-G6", "NE-G14", "NE-X7")
@pytest.mark.parametrize(("colour", "counts"), [("green", [1, 0, 0, 0]), ("blue", [0, 0, 0, 1])])
def test_a_two_colour_card_keeps_the_colour_paid(colour, counts):
    table = Table(dual=tech("green", 4, or_colour="blue"))
    table.show("dual")
    table.give(knowledge=3)
    table.spend("green 2, red 1")
    assert not table.offered("develop")
    table.give(welfare=2, knowledge=4)
    table.play(f"develop dual as {colour} with the green 2")
    assert table.resources() == ({"knowledge": 4} if colour == "green" else {"welfare": 2})
    table.set_tracks(**{colour: 10})
    table.end_round()
    assert table.places("dual") == ["damaged"]
    table.spend("red 1")
    table.play("repair with", "turn dual face up")
    assert table.active()[:4] == counts


@pytest.mark.rules("NE-47", "NE-48", "NE-49", "NE-50", "NE-X9")
@pytest.mark.parametrize("source", ["show", "hold"])
def test_a_territory_needs_active_technologies_and_keeps_them(source):
    table = Table(hills=tech("purple", needs={"red": 2, "yellow": 1}))
    getattr(table, source)("hills")
    table.own("red_1", "yellow_1", "yellow_2", "blue_1")
    table.own("red_2", damaged=True)
    table.spend("black 1, green 2")
    assert not table.offered("expand")
    table.own("red_3")
    assert len(table.offered("expand into hills")) == 2 and not table.offered("develop hills")
    table.play("expand into hills with the black 1")
    assert table.active() == [0, 2, 2, 1, 1]


@pytest.mark.rules("NE-51")
def test_research_takes_an_available_card_for_later():
    table = Table(prize=tech("red", 3, instant={"vp": 1}))
    table.show("blue_1", "prize", "person_1")
    table.show("purple_1", column=1)
    table.hold("green_1")
    table.spend("black 1")
    assert [words.split()[1] for words in table.offered("research")] == ["prize", "purple_1"]
    table.play("research prize")
    assert table.hand()[-1] == "prize" and table.vp() == [0, 0]
    table.spend("red 3", seat=B)
    assert not table.offered("prize")
    table.spend("red 2, red 3")
    assert table.offered("prize") == ["develop prize with the red 3 (instant: +1 VP)"]
    table.play("develop prize")
    assert "prize" not in table.hand() and table.vp() == [1, 0]


@pytest.mark.rules("NE-53", "NE-54", "NE-55", "NE-60", "NE-X10")
@pytest.mark.parametrize(
    ("die", "before", "after"),
    [("black 5", 3, 1), ("black 5", 1, 0), ("black 3", 2, 2), ("black 1", 2, 4), ("red 6", 2, 5)],
)
def test_enlisting_moves_unrest(die, before, after):
    table = Table()
    table.show("person_1")
    table.players[A].unrest = before
    table.spend(die)
    table.play("enlist person_1")
    assert table.unrest() == [after, 0]


@pytest.mark.rules("NE-52")
def test_any_personality_of_the_offer_and_several():
    table = Table()
    table.show("person_1", "person_2")
    for card in ("person_1", "person_2"):
        table.spend("black 3")
        table.play(f"enlist {card}")
    assert ids(table.players[A].tableau) == ["person_1", "person_2"]


@pytest.mark.rules("NE-56", "NE-G8")
def test_enlisting_may_reach_the_last_space_but_not_pass_it():
    table = Table()
    table.show("person_1")
    table.players[A].unrest = 8
    table.spend("red 6, black 1")
    assert table.offered("enlist") == ["enlist person_1 with the black 1"]
    table.play("enlist")
    assert table.unrest()[A] == 0 and table.ledger.players[A].civil_wars == 1


@pytest.mark.rules("NE-G11")
def test_an_action_pays_then_places_then_makes_obsolete_then_has_its_effect():
    counting = {"instant": {"vp": 2}, "instant_condition": "per_red"}
    table = Table(
        general=person(6, **counting), new=tech(era=2, makes_obsolete=["red_3"], **counting)
    )
    table.own("red_1", "red_2", "red_3")
    table.show("general")
    table.players[A].unrest = 6
    table.spend("black 2, blue 4")
    table.play("enlist general with the black 2", "damage red_1")
    assert table.dice() == "blue 3" and table.points("card_effects")[A] == 4
    table.put_into_play("new")
    assert table.points("card_effects")[A] == 4 + 4


@pytest.mark.rules("NE-57")
def test_reducing_unrest_takes_a_black_die_and_sheds_one():
    table = Table()
    table.players[A].unrest = 5
    table.spend("black 6, red 6")
    assert table.offered("reduce") == ["reduce unrest with the black 6"]
    table.play("reduce")
    assert table.unrest() == [4, 0]


@pytest.mark.rules("NE-58", "NE-G3", "NE-G4")
@pytest.mark.parametrize(
    ("colour", "resource"),
    [("green", "welfare"), ("red", "military"), ("yellow", "economy"), ("blue", "knowledge")],
)
def test_gaining_resources(colour, resource):
    table = Table()
    table.give(**{resource: 500})
    table.spend(f"black 6, {colour} 4")
    assert len(table.offered("gain resources")) == 1
    table.play("gain resources")
    assert table.resources() == {resource: 504}


@pytest.mark.rules("NE-59", "NE-69")
def test_a_repair_turns_up_to_two_cards_of_the_players_choice():
    table = Table()
    table.own("red_1", "blue_1", "purple_1", "green_1", damaged=True)
    table.own("red_2", seat=B, damaged=True)
    assert "Blue, damaged: blue_1" in str(table)
    table.spend("black 1")
    table.play("repair with")
    assert len(table.offered("face up")) == 4
    table.play("turn purple_1", "turn red_1")
    assert table.mover == B and table.active() == [0, 1, 0, 0, 1]
    table.spend("red 6")
    table.play("repair with", "repair no more")
    assert table.mover == B and table.players[A].damaged == 2


@pytest.mark.rules("NE-G11")
def test_a_civil_war_from_enlisting_comes_before_obsolescence():
    table = Table(reformer=person(2, era=2, makes_obsolete=["red_1"]))
    table.own("red_1")
    table.players[A].unrest = 9
    table.put_into_play("reformer")
    table.play("damage red_1")
    assert table.places("red_1") == ["past"] and table.vp() == [0, 0]


@pytest.mark.rules("NE-25", "NE-G20")
def test_each_action_is_one_turn_and_a_flip_is_none():
    table = Table(wheel=tech(flips="any"))
    table.own("wheel")
    table.spend("red 1, red 2")
    table.play("flip the red 1")
    assert table.board.turns == 0
    table.play("gain resources with the red 6")
    assert table.board.turns == 1


def test_dice_that_are_alike_are_offered_once():
    table, moves = Table(), fresh(Moves)
    table.spend("red 3, red 3")
    table.game.legal(table.state, table.rules, moves)
    assert moves.count == len(table.moves()) == 2
