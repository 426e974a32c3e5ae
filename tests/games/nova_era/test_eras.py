"""Cleanup, era scoring, evolution, obsolescence and the end."""

import pytest

from simkit.kernel import CHANCE, NOBODY
from tests.games.nova_era.table import A, B, C, Table, person, printed, tech


def evolution(era=2, **cells):
    return tech(deck="evolutions", era=era, **cells)


def objective_points(cards, rivals=(), damaged=(), **objective):
    table = Table(hero=person(objective_vp=2, **objective))
    table.own("hero", *cards)
    table.own(*damaged, damaged=True)
    table.own(*rivals, seat=B)
    table.end_era()
    return table.points("objectives")[A]


@pytest.mark.rules("NE-1", "NE-36", "NE-37", "NE-92", "NE-103", "NE-G21")
@pytest.mark.parametrize(("eras", "rounds"), [(3, 9), (2, 6)])
def test_the_calendar(eras, rounds):
    table, firsts, scores = Table(4, {"eras": eras}), [], []
    table.own("red_1")
    table.give(welfare=10)
    while table.mover != NOBODY:
        firsts.append(table.board.first)
        table.end_round()
        if len(firsts) % 3 == 0 and table.mover == CHANCE:
            assert table.board.first == firsts[-1]
            table.step()
        scores.append(table.vp()[A])
    assert firsts == [number % 4 for number in range(rounds)]
    assert scores == [2 * (n // 3) + (n == rounds) for n in range(1, rounds + 1)]


@pytest.mark.rules("NE-81", "NE-83", "NE-68", "NE-X14")
def test_variety():
    table = Table()
    table.own("red_1", "red_2", "blue_1", "purple_1", "person_1")
    table.own("green_1", damaged=True)
    table.own("green_2", "red_3", "yellow_1", "blue_2", "purple_2", "person_2", seat=B)
    table.end_era()
    assert table.points("variety") == [3, 5]


@pytest.mark.rules("NE-82", "NE-83", "NE-77", "NE-X15")
def test_majorities():
    table = Table()
    table.own("green_1", "green_2", "red_1", "blue_1", "person_1", "person_2")
    table.own("green_3", "red_2", "blue_2", "blue_3", seat=B)
    table.own("red_3", damaged=True)
    table.end_era()
    assert table.points("majority") == [1, 1] and table.vp() == [4, 4]


@pytest.mark.rules("NE-82")
def test_a_tie_below_the_leader_does_not_matter():
    table = Table(3, red_4=tech())
    for seat, cards in enumerate([["red_1"], ["red_2"], ["red_3", "red_4", "purple_1"]]):
        table.own(*cards, seat=seat)
    table.end_era()
    assert table.points("majority") == [0, 0, 2]


@pytest.mark.rules("NE-84", "NE-85", "NE-G19", "NE-X16")
def test_objectives_by_colour():
    pair, four = {"red": 1, "green": 1}, {"green": 2, "blue": 2}
    assert objective_points(["red_1", "green_1"], objective_needs=pair) == 2
    assert objective_points(["red_1", "red_2", "green_1", "green_2"], objective_needs=pair) == 2
    assert objective_points(["red_1"], damaged=["green_1"], objective_needs=pair) == 0
    assert objective_points(["green_1", "green_2", "blue_1"], objective_needs=four) == 0
    five = ["green_1", "green_2", "green_3", "blue_1", "blue_2"]
    assert objective_points(five, objective_needs=four) == 2
    assert objective_points(five, objective_condition="per_green") == 6


@pytest.mark.rules("NE-85", "NE-X16")
def test_an_objective_that_names_a_card():
    assert printed().data["cards"]["moses"]["objective_card"] == "religion"
    assert objective_points(["red_1"], objective_card="red_1") == 2
    assert objective_points(["red_2"], rivals=["red_1"], objective_card="red_1") == 0
    assert objective_points([], damaged=["red_1"], objective_card="red_1") == 0


@pytest.mark.rules("NE-85", "NE-77", "NE-G19")
def test_objectives_for_the_most():
    assert objective_points(["red_1"], objective_condition="most_red") == 2
    assert objective_points(["red_1"], ["red_2"], objective_condition="most_red") == 0
    assert objective_points(["red_1"], objective_condition="most_purple") == 0
    table = Table(hero=person(objective_vp=2, objective_condition="most_resources"))
    table.own("hero")
    table.give(welfare=2, economy=2)
    table.give(B, military=3)
    table.end_era()
    assert table.vp() == [2, 0]


@pytest.mark.rules("NE-73", "NE-84")
def test_an_objective_scores_only_at_the_eras_end_and_only_face_up():
    table = Table(hero=person(objective_vp=2), fallen=person(objective_vp=5))
    table.own("fallen", damaged=True)
    table.put_into_play("hero")
    table.end_round()
    assert table.vp() == [0, 0]
    table.end_era()
    assert table.vp() == [2, 0]


@pytest.mark.rules("NE-86", "NE-91", "NE-3")
def test_each_era_has_a_new_display_and_offer():
    game = printed(3)
    for era in (2, 3):
        old = game.shown() + game.offer()
        while game.board.era < era:
            if game.mover == CHANCE:
                game.step()
            else:
                game.play(list(game.moves())[-1], resolve_chance=False)
        new = game.shown() + game.offer()
        assert set(game.places(*old)) == {"box"}
        assert [len(column) for column in game.columns()] == [4] * 5 and len(set(new)) == 26
        assert {game.data["cards"][key]["era"] for key in new} == {era}


@pytest.mark.rules("NE-87", "NE-88", "NE-G17")
def test_active_cards_bring_their_evolutions():
    table = Table(
        twins=tech(evolves_into=["bows", "hills"]),
        broken=tech(evolves_into=["lost"]),
        unplayed=tech(evolves_into=["unclaimed"]),
        patient=tech(evolves_into=["late"]),
        bows=evolution(cost=4),
        hills=evolution(colour="purple"),
        lost=evolution(),
        unclaimed=evolution(),
        late=evolution(3),
    )
    table.own("twins", "patient")
    table.own("broken", damaged=True)
    table.hold("unplayed")
    table.end_era()
    assert table.hand()[2:] == ["unplayed", "bows", "hills"]
    assert table.places("twins", "lost", "unclaimed") == ["active", "box", "box"]
    table.spend("red 3, red 4")
    assert table.offered("develop bows") == ["develop bows with the red 4"]
    table.play("repair with the red 3", "turn broken")
    table.end_era()
    assert table.hand()[2:] == ["unplayed", "bows", "hills", "late"]


@pytest.mark.rules("NE-G17")
def test_a_contested_evolution_goes_clockwise_from_the_first_player():
    table = Table(3, one=tech(evolves_into=["x"]), two=tech(evolves_into=["x"]), x=evolution())
    table.own("one")
    table.own("two", seat=C)
    table.board.first = B
    table.end_era()
    assert "x" in table.hand(C) and "x" not in table.hand(A)


@pytest.mark.rules("NE-89", "NE-90", "NE-G4")
def test_what_a_new_era_clears_and_what_it_keeps():
    table = Table()
    table.own("person_1", "red_1", "purple_1")
    table.own("person_2", "blue_1", seat=B, damaged=True)
    table.hold("green_1")
    table.give(economy=7)
    table.players[A].unrest = 8
    table.set_tracks(black=6, red=9, blue=2)
    table.end_era()
    assert table.places("person_1", "person_2") == ["past", "past"]
    kept = table.places("red_1", "purple_1", "blue_1", "green_1")
    assert kept == ["active", "active", "damaged", "hand"]
    assert table.tracks() == {"red": 9, "blue": 2}
    assert table.resources() == {"economy": 7} and table.unrest() == [8, 0]


@pytest.mark.rules("NE-93", "NE-94", "NE-95", "NE-96", "NE-78", "NE-X17")
@pytest.mark.parametrize(
    ("pillage", "acropolis", "places", "bonus"),
    [
        ((A, "active"), (A, "active"), ["past", "past"], 2),
        ((A, "active"), (B, "active"), ["past", "past"], 1),
        ((A, "damaged"), (B, "damaged"), ["past", "past"], 0),
        ((A, "hand"), (B, "hand"), ["box", "box"], 0),
    ],
)
def test_feudalism(pillage, acropolis, places, bonus):
    named = printed().data["cards"]["feudalism"]["makes_obsolete"]
    table = Table(
        pillage=tech(), acropolis=tech("blue"), feudalism=tech(era=2, makes_obsolete=named)
    )
    for card, (seat, place) in (("pillage", pillage), ("acropolis", acropolis)):
        if place == "hand":
            table.hold(card, seat=seat)
        else:
            table.own(card, seat=seat, damaged=place == "damaged")
    table.put_into_play("feudalism")
    assert table.places("pillage", "acropolis") == places and table.vp() == [bonus, 0]
    assert [len(player.tableau) for player in table.players] == [1, 0]
    assert [len(player.hand) for player in table.players] == [0, 0]
    assert [sum(player.active.values()) + player.damaged for player in table.players] == [1, 0]


@pytest.mark.rules("NE-95", "NE-G16")
def test_a_territory_makes_a_secret_card_obsolete_and_spares_the_display():
    hills = tech("purple", era=2, makes_obsolete=["start_2", "red_1"])
    table = Table(changes={"traits.first_card": ["start_1", "start_2"]}, hills=hills)
    table.show("red_1")
    table.put_into_play("hills")
    assert len(table.hand(B)) == table.players[B].start_size == 1 and "start_2" not in table.hand(B)
    table.spend("red 3")
    table.play("develop red_1")
    assert table.places("red_1") == ["active"]


@pytest.mark.rules("NE-97")
def test_resources_score_in_full_tens_at_the_very_end():
    table = Table(3)
    table.give(A, welfare=5, military=5, economy=5, knowledge=5)
    table.give(B, welfare=19)
    table.give(C, economy=9)
    table.end_era()
    assert table.vp() == [0, 0, 0]
    table.end_game()
    assert table.scores() == table.points("resources") == [2, 1, 0]


@pytest.mark.rules("NE-98", "NE-99", "NE-100")
@pytest.mark.parametrize(
    ("vp", "unrest", "ranks"),
    [
        ([5, 6, 4], [0, 9, 0], [2, 1, 3]),
        ([6, 6, 4], [3, 2, 0], [2, 1, 3]),
        ([6, 6, 6], [2, 3, 2], [1, 3, 1]),
    ],
)
def test_the_winner(vp, unrest, ranks):
    table = Table(3)
    for player, points, space in zip(table.players, vp, unrest, strict=True):
        player.score, player.unrest = points, space
    table.end_game()
    assert table.ranks() == ranks


@pytest.mark.rules("NE-87", "NE-89")
def test_a_personality_brings_its_evolution_before_it_retires():
    table = Table(sage=person(evolves_into=["school"]), school=evolution())
    table.own("sage")
    table.end_era()
    assert table.places("sage", "school") == ["past", "hand"]
