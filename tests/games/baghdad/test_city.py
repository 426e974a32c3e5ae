import pytest

from tests.games.baghdad.table import A, B, Table, ids, rewarding


def quadrant(table, *numbers):
    return {key for key, one in table.data["locations"].items() if one["quadrant"] in numbers}


def moving_from(location, steps=0):
    table = Table()
    table.stand(location)
    table.give(steps=steps)
    table.play_card()
    return table


@pytest.mark.rules("BG-37", "BG-38", "BG-G7")
def test_a_vizier_starts_anywhere_for_nothing():
    table = moving_from(None, steps=2)
    assert table.destinations() == quadrant(table, 1, 2, 3, 4) == set(table.data["locations"])
    assert {key.split("_")[0] for key in table.destinations()} == {"slot", "site", "palace"}
    table.play("palace 4")
    assert table.stock() == {"steps": 2}


@pytest.mark.rules("BG-39", "BG-40", "BG-X4", "BG-G7")
@pytest.mark.parametrize(
    ("steps", "quadrants"),
    [(0, [4]), (1, [4, 1]), (2, [4, 1, 2]), (3, [4, 1, 2, 3]), (5, [4, 1, 2, 3])],
)
def test_each_step_token_goes_a_quadrant_further(steps, quadrants):
    table = moving_from("palace_3", steps)
    assert table.destinations() == quadrant(table, *quadrants)
    table.play(f"palace {quadrants[-1]}")
    assert table.stock().get("steps", 0) == steps - (len(quadrants) - 1)


@pytest.mark.rules("BG-41", "BG-42")
def test_rival_viziers_and_buildings_close_their_locations():
    table = Table()
    table.give(coins=9)
    table.have(brick=1)
    table.visit("site_2a")
    table.play_first("build")
    table.pass_turns()
    table.stand("palace_2")
    table.stand("slot_1a", B)
    table.play_card()
    assert table.destinations() == quadrant(table, 2) - {"site_2a", "palace_2"}


def with_two_buildings():
    table = Table()
    table.own("stables", quadrant=1)
    table.own("mint", quadrant=1)
    table.own("well", quadrant=2)
    table.own("workshop", quadrant=1, seat=B)
    table.have(anvil=1)
    table.visit("slot_1a", "vase")
    return table


@pytest.mark.rules("BG-43", "BG-44", "BG-G8")
@pytest.mark.parametrize(
    "moves",
    [
        ["space 1", "Mint", "Stables"],
        ["Stables", "Mint", "space 1"],
        ["Mint", "Stables", "space 1"],
    ],
)
def test_own_buildings_of_the_quadrant_work_once_before_or_after_the_action(moves):
    table = with_two_buildings()
    assert table.offered("use the") == [
        "use the Stables for 1 step token",
        "use the Mint for 3 coins",
    ]
    table.play(*moves)
    assert table.stock() == {"coins": 3, "steps": 1} and table.step == "draw"


@pytest.mark.rules("BG-43", "BG-44", "BG-G8")
def test_no_building_is_skipped_and_the_action_cannot_come_between_two():
    table = with_two_buildings()
    assert not table.offered("without acting")
    table.play("Stables")
    assert list(table.moves()) == ["use the Mint for 3 coins"]
    table.play("Mint", "without acting")
    assert table.stock() == {"coins": 3, "steps": 1} and table.step == "draw"


@pytest.mark.rules("BG-45", "BG-G8")
@pytest.mark.parametrize("old_first", [False, True])
def test_a_new_building_works_at_once_unless_the_buildings_came_first(old_first):
    table = Table()
    table.own("stables", quadrant=1)
    table.show(2, "workshop", "warehouse")
    table.give(coins=3)
    table.have(brick=1)
    table.visit("site_1a")
    table.play(*["use the Stables"] * old_first, "build the Workshop")
    assert bool(table.offered("use the Workshop")) != old_first


@pytest.mark.rules("BG-G7")
@pytest.mark.parametrize(
    ("must_act", "anvils", "may_decline"), [(False, 1, True), (True, 1, False), (True, 0, True)]
)
def test_an_action_can_be_declined_unless_the_switch_says_otherwise(must_act, anvils, may_decline):
    table = Table(changes={"must_act": must_act})
    table.have(anvil=anvils)
    table.give(wilds=1)
    table.visit("slot_1a", "vase")
    assert table.offered("put the vase") and bool(table.offered("without acting")) == may_decline


@pytest.mark.rules("BG-60", "BG-61", "BG-62", "BG-X6")
def test_building_the_stables():
    table = Table()
    table.show(1, "stables", "stall")
    table.give(coins=1)
    table.have(brick=1)
    table.visit("site_3b")
    (offer,) = table.offered("build")
    assert offer.startswith("build the Stables") and offer.endswith("(needs 1 brick)")
    table.play(offer)
    assert table.stock() == {} and table.holds("site_3b") == "stables"
    assert table.count("buildings") == 1


@pytest.mark.rules("BG-60", "BG-62", "BG-G17")
def test_levels_are_built_in_order_with_any_house_that_is_met():
    table = Table(changes={"buildings.*.effect": {}})
    table.give(coins=30)
    for level, needs in enumerate([3, 1, 2, 2, 1], start=1):
        table.have(brick=0)
        table.visit(["site_1a", "site_1b", "site_1c", "site_1d", "site_2a"][level - 1])
        assert not table.offered("build")
        table.have(brick=3)
        assert table.offered("build") == table.offered("build", f"level {level}")
        table.play_first(f"(needs {needs} ")
        table.start_step_4_again()
    table.visit("site_2b")
    assert not table.offered("build")


@pytest.mark.rules("BG-63", "BG-G17")
@pytest.mark.parametrize(("built", "lower"), [("Stables", "well"), ("Well", "stables")])
@pytest.mark.parametrize("hidden", [["jetty"], []])
def test_the_stack_refills_the_lower_space_and_shows_its_next_tile(built, lower, hidden):
    table = Table()
    table.show(1, "stables", "well", hidden)
    table.give(coins=1)
    table.have(brick=1)
    table.visit("site_1a")
    table.play(f"build the {built}")
    stack = table.table.stacks[0]
    assert ids([stack.top, stack.lower]) == [hidden[0] if hidden else None, lower]


def among(*tiles, changes=(), **stock):
    """Seat A stands on slot 1a, beside these tiles, and has done nothing there."""
    slots = [f"slot_1{letter}" for letter in "bcde"[: len(tiles)]]
    table = Table(changes={"locations.slot_1a.connected": slots, **dict(changes)})
    for slot, tile in zip(slots, tiles, strict=True):
        table.put_tile(slot, tile)
    table.put_tile("slot_1f", "silk_patient")
    table.give(**stock)
    table.visit("slot_1a", "silk_patient")
    return table


PATIENT, STUDENT = "paper_patient", "quill_student"


@pytest.mark.rules("BG-71", "BG-72", "BG-73", "BG-74", "BG-G15")
@pytest.mark.parametrize(
    ("tiles", "before", "after", "shame"),
    [
        ([PATIENT, PATIENT, "book", "vase"], {"coins": 1}, {"coins": 1, "favour": -2}, 0),
        ([STUDENT, STUDENT], {"coins": 3}, {"coins": 1}, 0),
        ([STUDENT, STUDENT, STUDENT], {"coins": 1, "favour": 1}, {"favour": -3}, 0),
        ([PATIENT, PATIENT, STUDENT], {"favour": -3}, {"favour": -4}, 3),
    ],
)
def test_connected_patients_cost_favour_and_students_coins(tiles, before, after, shame):
    table = among(*tiles, **before)
    table.stand("slot_1b", B)
    table.go_to("draw")
    assert table.stock() == after and table.players[A].shame_tokens == shame


@pytest.mark.rules("BG-X8", "BG-81", "BG-G15")
def test_favour_can_be_traded_before_patients_and_before_tuition():
    table = among(STUDENT, favour=1)
    table.play("without acting", "favour on a coin")
    assert table.step == "draw" and table.stock() == {}
    table = among(PATIENT, STUDENT, favour=1)
    table.play("without acting")
    assert table.offered("favour on a wild")
    table.play("lose 1 favour for patients")
    assert table.stock() == {"favour": -2}


@pytest.mark.rules("BG-G15")
def test_a_tile_just_taken_costs_nothing():
    table = among(PATIENT, changes={"buildings.stables.effect": {"tile": 1}})
    table.own("stables", quadrant=1)
    table.have(medical=1)
    table.start_step_4_again()
    table.visit("slot_1a")
    table.play("use the Stables", "at slot 1b", "space 1", "without acting")
    assert table.stock() == {"paper": 1}


@pytest.mark.rules("BG-83", "BG-84", "BG-X9")
@pytest.mark.parametrize(
    ("moves", "after"),
    [
        (["on a coin"], {"coins": 1, "favour": 1}),
        (["on a coin", "on a good", "take paper"], {"coins": 1, "paper": 1, "favour": -1}),
        (["on a good", "take silk"], {"silk": 1}),
        (["on a wild"], {"wilds": 1, "favour": -1}),
    ],
)
def test_favour_is_spent_only_from_above_the_start(moves, after):
    table = among(favour=2)
    table.play(*moves)
    assert table.stock() == after
    assert bool(table.offered("favour on")) == (after.get("favour", 0) > 0)


@pytest.mark.rules("BG-85", "BG-G16")
def test_favour_beyond_the_top_is_spent_for_or_lost():
    table = rewarding({"favour": 4})
    table.give(favour=3)
    table.take_reward()
    assert table.stock() == {"favour": 4}
    table.play("on a good", "take silk")
    assert table.stock() == {"favour": 4, "silk": 1}
    table.play("forgo the favour")
    assert table.stock() == {"favour": 4, "silk": 1} and table.ledger.players[A].favour_wasted == 1


@pytest.mark.rules("BG-8", "BG-G16", "BG-G17")
def test_the_supply_never_runs_out_and_shame_stays():
    table = rewarding({"coins": 9, "silk": 9, "wilds": 9, "steps": 9, "favour": 8})
    table.give(coins=100, silk=100, wilds=100, steps=100, favour=-4)
    table.players[A].shame_tokens = 2
    table.take_reward()
    assert table.stock() == dict.fromkeys(["coins", "silk", "wilds", "steps"], 109) | {"favour": 4}
    assert table.players[A].shame_tokens == 2


@pytest.mark.rules("BG-37", "BG-64")
def test_an_empty_slot_has_no_action():
    table = Table()
    table.put_tile("slot_1a", None)
    table.give(leather=9, coins=9)
    table.have(brick=3)
    table.visit("slot_1a")
    assert list(table.moves()) == ["go on without acting"]


@pytest.mark.rules("BG-81", "BG-G15")
@pytest.mark.parametrize(
    ("tiles", "step"), [([], "draw"), ([PATIENT], "shame"), ([STUDENT], "tuition")]
)
def test_any_number_of_bonus_actions_come_before_dues_if_any_are_owed(tiles, step):
    table = among(*tiles, favour=4)
    table.play("without acting")
    for _ in range(3):
        assert table.step == step
        table.play("on a coin")
