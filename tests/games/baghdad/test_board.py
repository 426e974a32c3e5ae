from itertools import pairwise

import pytest

from simkit.games.baghdad.rules.vocabulary import Line
from tests.games.baghdad.table import A, B, Table, ids, rewarding


def needs_offered(table):
    return [int(words.split("needs ")[1][0]) for words in table.offered("needs")]


@pytest.mark.rules("BG-46", "BG-47", "BG-X5")
def test_the_anvil_of_one_card_opens_two_spaces():
    table = Table(changes={"starting_cards.a1.icons": {"anvil": 1}})
    table.visit("slot_1a", "vase")
    assert needs_offered(table) == [1, 1]
    table.play("space 2")
    assert table.holds("slot_1a") is None and ids(table.players[A].tiles) == ["vase"]
    assert table.players[A].used == 1 << 1


@pytest.mark.rules("BG-48")
@pytest.mark.parametrize(
    ("tile", "skill"),
    [("lamp", "anvil"), ("silk_patient", "medical"), ("boat_student", "abacus"), ("book", "quill")],
)
def test_each_kind_of_tile_needs_its_own_skill(tile, skill):
    table = Table()
    table.have(**dict.fromkeys(["anvil", "medical", "abacus", "quill", "brick"], 4) | {skill: 2})
    table.visit("slot_1a", tile)
    assert needs_offered(table) == [1, 1, 2]


@pytest.mark.rules("BG-49", "BG-94", "BG-100")
def test_a_second_artifact_of_a_type_lies_face_down():
    table = Table(changes={"boards.a.artifact_points": [1, 2, 4, 8, 16]})
    for tile, space in (("vase", 3), ("vase", 5), ("lamp", 1), ("vase", 2)):
        table.place(tile, space)
    assert table.count("artifact_types") == 2 and table.scores()[A] == 4 + 1


@pytest.mark.rules("BG-50", "BG-51", "BG-89", "BG-G14")
def test_a_patient_gives_its_good_and_a_student_one_icon_later():
    table = Table()
    table.place("spice_patient", 1)
    table.place("quill_student", 1)
    assert table.stock() == {"spice": 1}
    for offered in ([1, 1], []):
        table.have(quill=0)
        table.start_step_4_again()
        table.visit("slot_2a", "book")
        assert needs_offered(table) == offered
        if offered:
            table.play("space 1 (needs 1 quill), spending 1 student")
    assert (table.count("patients"), table.count("students")) == (1, 1)


@pytest.mark.rules("BG-86", "BG-X10")
def test_a_wild_token_is_one_icon_for_one_action():
    table = Table()
    table.have(abacus=2)
    table.give(wilds=1)
    table.visit("slot_1a", "anvil_student")
    assert needs_offered(table) == [1, 1, 2, 3]
    table.play("(needs 3 abacuses)")
    assert table.stock() == {} and (table.count("students"), table.count("abacus")) == (1, 2)


@pytest.mark.rules("BG-47", "BG-86", "BG-87")
def test_the_player_chooses_between_wild_tokens_and_matching_students():
    table = Table()
    table.give(wilds=2)
    table.enrol(anvil=1, quill=3)
    table.visit("slot_1a", "vase")
    ways = [words.split("spending ")[1] for words in table.offered("needs 2")]
    assert ways == ["2 wild tokens", "1 student and 1 wild token"] and not table.offered("needs 4")
    table.play("(needs 2 anvils), spending 1 student")
    assert table.stock() == {"wilds": 1} and table.students() == {"quill": 3}


@pytest.mark.rules("BG-G14")
def test_a_student_cannot_pay_for_itself_and_a_full_kind_is_not_taken():
    table = Table()
    table.visit("slot_1a", "abacus_student")
    assert not table.offered("put the")
    for space in range(1, 6):
        table.place("vase", space)
    table.start_step_4_again()
    table.visit("slot_1a", "lamp")
    assert not table.offered("put the")


def between(number, above, below, reward):
    ends = {"above": above[0], "above_space": above[1], "below": below[0], "below_space": below[1]}
    return {f"board_rewards.a_{number}": ends | {"reward": reward}}


APART = {
    **{"board_rewards.*.above": "student", "board_rewards.*.above_space": 4},
    **{"board_rewards.*.below": "student", "board_rewards.*.below_space": 5},
}
"""Moves the shipped rewards to where these tests put no tile."""


@pytest.mark.rules("BG-58", "BG-G14")
def test_a_reward_between_two_tiles_pays_once_even_for_a_face_down_one():
    table = Table(changes=APART | between(1, ("artifact", 2), ("student", 2), {"coins": 2}))
    for tile, space, coins in (
        ("vase", 1, 0),
        ("boat_student", 2, 0),
        ("vase", 2, 2),
        ("lamp", 3, 2),
    ):
        table.place(tile, space)
        assert table.stock().get("coins", 0) == coins


@pytest.mark.rules("BG-59")
@pytest.mark.parametrize("order", [["A 1", "library"], ["library", "A 2"], ["A 2", "A 1"]])
def test_the_player_orders_the_effects_of_one_placement(order):
    rewards = between(1, ("artifact", 1), ("book", 2), {"coins": 2})
    table = Table(changes=APART | rewards | between(2, ("book", 2), ("student", 1), {"steps": 1}))
    for tile, space in (("vase", 1), ("boat_student", 1), ("book", 1), ("book", 2)):
        table.place(tile, space)
    gives = {"A 1": {"coins": 2}, "A 2": {"steps": 1}, "library": {"wilds": 1}}
    assert len(table.offered("resolve")) == 3 and table.stock() == {}
    table.play(order[0], *["1 wild token"] * (order[0] == "library"))
    assert table.stock() == gives[order[0]] and len(table.offered("resolve")) == 2
    table.play(order[1])
    if "library" in table.kinds():
        table.play("1 wild token")
    assert table.stock() == {"coins": 2, "steps": 1, "wilds": 1}


def reading(books, changes=()):
    """Seat A has just placed this book."""
    table = Table(changes=APART | dict(changes))
    table.have(books=books - 1)
    table.place("book", 1)
    return table


@pytest.mark.rules("BG-52", "BG-53", "BG-G12")
@pytest.mark.parametrize("books", [1, 2, 3, 4, 5])
def test_each_book_after_the_first_earns_a_reward_of_its_area(books):
    table = reading(books)
    offers = table.offered("cover")
    assert bool(offers) == (books > 1) and offers == table.offered(f"for {books} books")
    if books == 2:
        table.play("2 favour")
        assert table.stock() == {"favour": 2} and table.players[A].library_tokens == 1


@pytest.mark.rules("BG-52", "BG-G12")
def test_a_covered_space_is_closed_to_everyone():
    table = reading(2, {"library.*.spaces": 0, "library.two_wild.spaces": 2})
    for seat in (1, 2):
        table.play("for 2 books: 1 wild token")
        table.pass_turns()
        table.have(seat, books=1)
        table.place("book", 1)
    assert table.step == "draw" and table.stock(2) == {} and table.stock(B) == {"wilds": 1}


@pytest.mark.rules("BG-54", "BG-47", "BG-G12")
def test_a_skill_tile_is_a_lasting_icon_for_one_player():
    table = reading(3)
    table.have(medical=0)
    table.play("skill tile", "medical skill tile")
    table.pass_turns()
    table.have(B, books=2)
    table.place("book", 1)
    table.play("skill tile")
    assert len(table.moves()) == 3 and not table.offered("medical")
    table.pass_turns(3 + 4 * 3)
    table.visit("slot_3f", "silk_patient")
    assert needs_offered(table) == [1, 1]
    twice = rewarding({"skill_tile": 2})
    twice.take_reward()
    twice.play("quill")
    assert twice.step == "visit"


@pytest.mark.rules("BG-55", "BG-57", "BG-G13")
@pytest.mark.parametrize(("books", "needs"), [(4, [1, 1]), (5, [1, 1, 2])])
def test_an_extra_tile_comes_from_anywhere_but_is_no_book(books, needs):
    table = reading(books, {"locations.slot_3c.connected": ["slot_3d"]})
    for slot, tile in {"3a": "book", "3b": "vase", "3c": "lamp", "3d": "silk_patient"}.items():
        table.put_tile(f"slot_{slot}", tile)
    table.stand("slot_3b", B)
    table.have(anvil=1)
    table.play("extra tile")
    assert table.destinations() & {f"slot_3{letter}" for letter in "abcd"} == {"slot_3c", "slot_3d"}
    table.play("at slot 3c")
    assert needs_offered(table) == needs
    table.play("space 1")
    assert table.count("artifact_types") == 1 and table.stock() == {}
    assert table.players[A].vizier.id == "slot_1a"


@pytest.mark.rules("BG-56", "BG-57", "BG-G13")
@pytest.mark.parametrize(("books", "bricks"), [(4, 1), (5, 0)])
def test_an_extra_building_goes_on_any_open_site_at_its_price(books, bricks):
    table = reading(books, {"locations.site_4d.players": 5})
    table.show(1, "stables", "stall")
    table.stand("site_2a", B)
    table.give(coins=1)
    table.have(brick=bricks)
    table.play("extra building")
    sites = {key for key in table.data["locations"] if key.startswith("site")}
    assert table.destinations() == sites - {"site_2a", "site_4d"}
    table.play("at site 3a")
    assert needs_offered(table) == [1]
    table.play("build the Stables")
    assert table.stock() == {} and table.holds("site_3a") == "stables"
    assert table.step == "draw"


@pytest.mark.rules("BG-G12", "BG-G13")
def test_an_extra_action_needs_its_own_tokens_and_may_lapse():
    table = rewarding({"tile": 2})
    table.give(wilds=1)
    table.put_tile("slot_2a", "vase")
    table.put_tile("slot_2b", "lamp")
    table.take_reward()
    table.play("at slot 2a", "space 1", "at slot 2b")
    assert list(table.moves()) == ["forgo the extra action"]


@pytest.mark.rules("BG-58", "BG-G13")
def test_extra_actions_lead_to_one_another_six_deep():
    spaces = [(kind, space) for kind in ("artifact", "student") for space in (1, 2, 3, 4)][:7]
    changes = dict(APART)
    for number, ends in enumerate(pairwise(spaces), start=1):
        changes |= between(number, *ends, {"tile": 1, "favour": 1})
    table = Table(changes=changes)
    slots = [f"slot_2{letter}" for letter in "abcde"]
    for slot, (kind, _) in zip(slots, spaces[2:], strict=True):
        table.put_tile(slot, "vase" if kind == "artifact" else "boat_student")
    table.place("vase", 1)
    table.place("vase", 2)
    for slot, (_, space) in zip(slots, spaces[2:], strict=True):
        table.play(f"at {slot.replace('_', ' ')}", f"on space {space} ")
    assert "target" in table.kinds() and table.stock() == {}
    table.go_to("draw")
    assert table.stock() == {"favour": 4} and table.ledger.players[A].favour_wasted == 2


@pytest.mark.rules("BG-87")
def test_no_more_students_are_flipped_than_icons_lack():
    table = Table()
    table.have(anvil=1)
    table.enrol(anvil=2)
    table.visit("slot_1a", "vase")
    spent = [words.partition("spending ")[2] for words in table.offered("put the")]
    assert spent == ["", "", "1 student", "2 students"]


@pytest.mark.rules("BG-G12", "BG-G14")
def test_an_extra_building_lapses_with_no_house_left_and_is_not_kept():
    table = rewarding({"cheap_building": 1})
    table.players[A].used = table.players[A].board.lines[Line.HOUSES]
    table.take_reward()
    assert list(table.moves()) == ["go on without acting"] and not any(table.table.owed.values())


@pytest.mark.rules("BG-57", "BG-81", "BG-G13")
def test_a_bonus_action_can_pay_for_an_extra_action_whose_discount_then_ends():
    table = Table(changes={"buildings.stables.effect": {"cheap_tile": 1}})
    table.own("stables", quadrant=1)
    table.put_tile("slot_2a", "vase")
    table.give(favour=1)
    table.visit("slot_1a", "lamp")
    table.play("use the Stables", "at slot 2a")
    assert needs_offered(table) == [1, 1]
    table.play("on a wild token", "(needs 2 anvils), spending 1 wild token")
    assert table.count("artifact_types") == 1 and list(table.moves()) == ["go on without acting"]
