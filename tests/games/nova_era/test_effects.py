"""Instant, production and ongoing effects, and Cleopatra."""

import pytest

from simkit.kernel import CHANCE
from tests.games.nova_era.table import A, B, C, D, Table, person, printed, tech


def playing(instant, players=2, **cells):
    return Table(players, card=tech(instant=instant, **cells))


def with_cleopatra(players=2, **cards):
    return Table(
        players, cleopatra=person(instant=printed().data["cards"]["cleopatra"]["instant"]), **cards
    )


@pytest.mark.rules("NE-70", "NE-74", "NE-X8", "NE-G24")
def test_an_instant_effect_happens_at_once_and_only_once():
    table = playing({"knowledge": 2, "vp": 1, "welfare": 1, "military": 3, "economy": 4})
    table.put_into_play("card")
    gained = {"welfare": 1, "military": 3, "economy": 4, "knowledge": 2}
    assert table.mover == B and table.resources() == gained and table.vp() == [1, 0]
    table.end_round()
    assert table.resources() == gained and table.vp() == [1, 0]


@pytest.mark.rules("NE-75", "NE-76", "NE-X8", "NE-G12")
def test_opponents_return_what_they_choose_clockwise_from_the_first_player():
    table = playing({"rivals_return": 2}, 4)
    table.board.first = D
    table.give(A, welfare=2, economy=1)
    table.give(B, welfare=5)
    table.give(C, military=3)
    table.give(D, knowledge=3)
    table.put_into_play("card", seat=B)
    assert table.mover == D
    table.play("return 1 knowledge", "return 1 knowledge")
    assert table.mover == A and list(table.moves()) == ["return 1 welfare", "return 1 economy"]
    table.play("return 1 economy", "return 1 welfare")
    assert table.mover == C
    table.play("return 1 military", "return 1 military")
    left = [table.resources(seat) for seat in range(4)]
    assert left == [{"welfare": 1}, {"welfare": 5}, {"military": 1}, {"knowledge": 1}]


@pytest.mark.rules("NE-75", "NE-X8")
def test_a_player_with_too_few_resources_loses_them_all():
    table = playing({"rivals_return": 2})
    table.give(B, military=1)
    table.put_into_play("card")
    assert table.resources(B) == {} and table.offered("repair with")


@pytest.mark.rules("NE-75")
def test_any_resource_allows_a_mix():
    table = playing({"any": 3})
    table.put_into_play("card")
    assert len(table.moves()) == 4
    table.play("take 1 economy", "take 1 welfare", "take 1 economy")
    assert table.mover == B and table.resources() == {"welfare": 1, "economy": 2}


@pytest.mark.rules("NE-G24", "NE-78", "NE-G12")
def test_effects_that_harm_cards_run_in_the_order_written():
    table = playing({"damage": 1, "retire": 1, "rivals_damage": 2, "repair": 1})
    table.own("blue_1", "person_1")
    table.own("green_1", seat=B)
    table.put_into_play("card")
    assert list(table.moves()) == ["damage blue_1", "damage person_1", "damage card"]
    table.play("damage card")
    assert list(table.moves()) == ["send blue_1 to the past"]
    table.play("blue_1")
    assert table.mover == B
    table.play("damage green_1")
    assert list(table.moves()) == ["turn card face up", "repair no more"]
    table.play("turn card")
    assert table.places("blue_1", "green_1") == ["past", "damaged"]
    assert table.active() == [0, 1, 0, 0, 0]


@pytest.mark.rules("NE-G24", "NE-62")
@pytest.mark.parametrize(("effect", "after"), [("less_unrest", 3), ("more_unrest", 7)])
def test_effects_on_unrest(effect, after):
    table = playing({effect: 2})
    table.players[A].unrest = 5
    table.hold("card")
    table.spend("black 1, blue 5")
    table.play("develop card with the black 1")
    assert table.unrest() == [after, 0] and table.dice() == f"blue {4 if after == 7 else 5}"


@pytest.mark.rules("NE-34", "NE-35", "NE-71", "NE-G15")
def test_production_is_optional_in_any_order_and_once_a_round():
    table = Table(
        3,
        farm=tech(production={"welfare": 1}),
        mine=tech(production={"economy": 2}),
        shrine=tech(production={"vp": 1}),
        broken=tech(production={"vp": 5}),
    )
    table.board.first = C
    table.own("farm")
    table.own("broken", damaged=True)
    table.own("shrine", seat=C)
    table.put_into_play("mine")
    table.spend()
    assert table.resources() == {} and not table.offered("produce")
    table.play_out_dice()
    assert table.mover == C
    table.play("end production")
    farm = "produce with farm (production: +1 welfare)"
    mine = "produce with mine (production: +2 economy)"
    assert list(table.moves()) == [farm, mine, "end production"]
    table.play("produce with mine")
    assert list(table.moves()) == [farm, "end production"]
    table.play_first("produce with farm")
    assert table.mover == CHANCE and table.resources() == {"welfare": 1, "economy": 2}
    table.end_spending()
    assert table.vp() == [0, 0, 0] and len(table.offered("produce with")) == 2


@pytest.mark.rules("NE-X13", "NE-G15", "NE-35")
def test_a_swap_needs_its_whole_input():
    table = Table(swap=tech(production={"pay": 2, "any": 3}), mine=tech(production={"economy": 2}))
    table.own("swap", "mine")
    table.give(welfare=1)
    table.end_spending()
    assert not table.offered("swap")
    table.play("mine", "swap", "return 1 welfare", "return 1 economy")
    table.play("take 1 knowledge", "take 1 knowledge", "take 1 military")
    assert table.resources() == {"military": 1, "economy": 1, "knowledge": 2}


@pytest.mark.rules("NE-G15")
@pytest.mark.parametrize(
    ("price", "possible"),
    [({"retire": 1}, True), ({"retire": 2}, False), ({"damage": 2}, True), ({"damage": 3}, False)],
)
def test_production_that_costs_cards_needs_them(price, possible):
    table = Table(altar=tech(production={**price, "vp": 3}))
    table.own("altar", "person_1")
    table.end_spending()
    assert (table.mover == A) == possible


@pytest.mark.rules("NE-77", "NE-X13", "NE-G15")
@pytest.mark.parametrize(("rivals", "produces"), [(["red_2"], True), (["red_2", "red_3"], False)])
def test_most_means_more_than_every_rival(rivals, produces):
    table = Table(3, camp=tech(production={"any": 1}, production_condition="most_red"))
    table.own("camp", "red_1")
    table.own(*rivals, seat=C)
    table.end_spending()
    assert (table.mover == A) == produces


@pytest.mark.rules("NE-G24", "NE-68")
def test_per_counts_active_cards_of_the_colour():
    table = playing({"vp": 2, "economy": 1}, instant_condition="per_blue")
    table.own("blue_1", "blue_2", "green_1")
    table.own("blue_3", damaged=True)
    table.put_into_play("card")
    assert table.vp() == [4, 0] and table.resources() == {"economy": 2}


@pytest.mark.rules("NE-79", "NE-G3", "NE-G20", "NE-72")
def test_caesar_flips_a_red_die_once_a_round_before_the_action():
    table = Table(caesar=person(flips=printed().data["cards"]["julius_caesar"]["flips"]))
    table.own("caesar")
    table.roll("red 2, red 6, blue 2")
    table.pick_all()
    assert not table.offered("flip")
    table.idle()
    assert table.offered("flip") == [f"flip the red {n} with caesar (to {7 - n})" for n in (2, 6)]
    table.play("flip the red 2")
    assert table.mover == A and table.dice() == "red 5, red 6, blue 2" and table.unrest()[A] == 0
    assert not table.offered("flip")
    table.end_round()
    table.spend("red 3")
    assert table.offered("flip")


@pytest.mark.rules("NE-G14", "NE-68")
def test_repair_repeats_nothing():
    table = Table(
        new=tech(era=2, instant={"vp": 1}, flips="any", makes_obsolete=["blue_1"]),
        raid=tech(instant={"rivals_damage": 1}),
    )
    table.put_into_play("new")
    table.spend("black 2")
    table.play("flip the black 2")
    table.put_into_play("raid", seat=B)
    table.play("damage new")
    table.own("blue_1")
    table.spend("green 1, green 2")
    table.play("repair with the green 1", "turn new face up")
    table.idle()
    assert table.mover == A and not table.offered("flip")
    assert table.vp() == [1, 0] and table.places("blue_1") == ["active"]


@pytest.mark.rules("NE-G6", "NE-72", "NE-G24")
def test_discounts_add_up_in_their_colour_and_stop_at_nothing():
    table = Table(forge=tech(discount={"red": 2}), mint=tech(discount={"red": 2, "blue": 1}))
    table.own("forge", "mint")
    table.hold("red_1", "blue_1", "green_1")
    table.give(knowledge=2, welfare=2)
    table.spend("black 1, black 1")
    assert [words.split()[1] for words in table.offered("develop")] == ["red_1", "blue_1"]
    table.play("develop red_1")
    table.idle()
    table.play("develop blue_1")
    assert table.resources() == {"welfare": 2}


@pytest.mark.rules("NE-80", "NE-73", "NE-G18")
def test_cleopatra_has_an_opponents_abilities_but_not_the_instant():
    abilities = {"instant": {"vp": 9}, "production": {"economy": 1}, "flips": "red"}
    objective = {"objective_vp": 3, "objective_needs": {"blue": 1}}
    table = with_cleopatra(3, king=person(ignores="riots", **abilities, **objective))
    table.own("person_1", "blue_1")
    table.own("king", seat=B)
    table.own("person_2", "red_1", seat=C)
    table.put_into_play("cleopatra")
    assert list(table.moves()) == ["copy king", "copy person_2"]
    table.play("copy king")
    for seat in (A, B):
        table.spend("red 1", seat=seat)
        table.play("flip the red 1 with king")
        assert not table.offered("flip")
    table.set_tracks(green=10)
    table.board.round = 3
    table.end_spending()
    assert table.mover == C
    table.play("send red_1", "produce with king", "produce with king")
    assert table.resources(A) == table.resources(B) == {"economy": 1}
    assert table.points("objectives") == [3, 0, 0] and table.points("card_effects") == [0, 0, 0]
    credited = [(A, table.keys.index("cleopatra")), (B, table.keys.index("king"))]
    assert [entry[:2] for entry in table.logged("card_produced")] == credited
    assert table.logged("card_scored") == [(*credited[0], 3)]
    table.spend("red 1")
    assert not table.offered("flip")


@pytest.mark.rules("NE-G18")
@pytest.mark.parametrize(("victim", "card"), [(A, "cleopatra"), (B, "king")])
def test_the_copy_lapses_while_either_card_is_damaged(victim, card):
    table = with_cleopatra(king=person(flips="any"), raid=tech(instant={"rivals_damage": 1}))
    table.own("king", seat=B)
    table.put_into_play("cleopatra")
    table.play("copy king")
    table.put_into_play("raid", seat=1 - victim)
    table.play(f"damage {card}")
    table.spend()
    assert not table.offered("flip")
    table.spend(seat=victim)
    table.play("repair with", "face up")
    table.spend()
    assert table.offered("flip")


@pytest.mark.rules("NE-G18")
def test_cleopatra_without_a_target():
    table = with_cleopatra()
    table.own("person_1")
    table.own("person_2", seat=B, damaged=True)
    table.put_into_play("cleopatra")
    assert table.mover == B and table.places("cleopatra") == ["active"]


@pytest.mark.rules("NE-G27")
@pytest.mark.parametrize("allowed", [True, False])
def test_whether_an_effect_may_damage_a_personality(allowed):
    table = Table(
        3, {"effects_damage_personalities": allowed}, raid=tech(instant={"rivals_damage": 1})
    )
    table.own("person_1", "red_1", seat=B)
    table.own("person_2", seat=C)
    table.put_into_play("raid")
    assert bool(table.offered("damage person_1")) == allowed
    table.play("damage red_1")
    assert bool(table.offered("damage person_2")) == allowed


@pytest.mark.rules("NE-73")
def test_each_timing_has_its_own_condition():
    conditions = {"instant_condition": "per_blue", "production_condition": "most_red"}
    table = playing({"vp": 1}, production={"economy": 1}, **conditions)
    table.own("blue_1", "blue_2")
    table.put_into_play("card")
    table.end_spending()
    table.play("produce with card")
    assert table.vp() == [2, 0] and table.resources() == {"economy": 1}


@pytest.mark.rules("NE-75")
def test_a_player_with_just_enough_resources_is_not_asked():
    table = playing({"rivals_return": 2})
    table.give(B, military=1, economy=1)
    table.put_into_play("card")
    assert table.resources(B) == {} and not table.offered("return 1")


@pytest.mark.rules("NE-71")
def test_an_ongoing_effect_is_no_production():
    table = Table(wheel=tech(flips="any"))
    table.own("wheel")
    table.end_spending()
    assert table.mover == CHANCE
