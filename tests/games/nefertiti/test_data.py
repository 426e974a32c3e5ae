import copy
from random import Random

import pytest

from simkit.data.changes import apply_changes
from simkit.kernel import CHANCE, fresh
from simkit.schema.changes import parse_changes
from simkit.schema.errors import BadInput
from simkit.studies.stand_in_sets import draw_stand_ins
from tests.games.nefertiti.table import Table, code
from tests.support import shipped


def changed(*changes):
    return apply_changes(shipped("nefertiti").dataset, parse_changes(changes))


def blamed(*changes):
    problems = shipped("nefertiti").game.check_stand_ins(changed(*changes).data)
    return [f"{problem.key}: {problem.cause}" for problem in problems]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        (["bottom_packet=35"], "cards: 4 players have 46 cards, and need 12"),
        (["cards.*.gift=harp", "cards.*.copies=16"], "gifts.harp: it has 144 gifts"),
        (["cards.*.copies=20", "cards.*.counts_as=3"], "cards: they hold 480 gifts"),
        (["markets.gizeh.left=louqsor_left"], "stalls.gizeh_left: each stall belongs"),
        (["squares.*.stall=gizeh_left"], "stalls.gizeh_left: it has 74 squares"),
        (["squares.*.stall=gizeh_left"], "stalls.gizeh_right: it has 0 squares"),
        (["stalls.akhet_aton_left.condition=total"], "stalls.akhet_aton_left.target: the cond"),
        (["squares.gizeh_left_2.column=1"], "squares.gizeh_left_2: it has the same row"),
        (["squares.gizeh_left_2.stall=nowhere"], "squares.gizeh_left_2.stall: Unknown value"),
        (["squares.gizeh_left_2.stall=[1]"], "squares.gizeh_left_2.stall: Unknown value"),
    ],
)
def test_unplayable_data_is_refused_by_name(changes, message):
    with pytest.raises(BadInput, match=message):
        Table(changes=changes)


@pytest.mark.parametrize(
    ("row", "message"),
    [({"power": "merchant", "copies": 1}, "choices"), ({"power": "vizier", "copies": 8}, "copies")],
)
def test_too_many_characters_are_refused(row, message):
    data = copy.deepcopy(changed().data)
    data["characters"] = {f"c{number}": row for number in range(16)}
    data["cards"] |= {f"c{number}": data["cards"]["gold"] for number in range(8)}
    (problem,) = shipped("nefertiti").game.check(data, 4)
    assert problem.key == "characters" and message in problem.cause


LIMITS = {
    "largest": [
        *("purses.*.*=100", "starting_reserve=50", "servants=8", "seals=40", "seal_points=50"),
        *("first_servant_bonus=10", "coin_square_bonus=10", "squares.*.coin=true"),
        *("deben_per_point=1", "reserve_share=100", "squares.*.symbol=extra", "turn_cap=1000"),
        *(f"gifts.*.{column}=50" for column in ("one_holder", "two_holders", "more_holders")),
        *("characters.*.amount=100", "characters.*.copies=8", "cards.*.with_three=true"),
        *("cards.*.copies=16", "cards.*.counts_as=3"),
    ],
    "smallest": [
        *("purses.*.*=0", "starting_reserve=0", "servants=1", "seals=0", "squares.*.bid=0"),
        *("cards.*.copies=2", "bottom_packet=0", "stalls.*.target=1"),
    ],
    "nobody can pay": [
        *("squares.*.bid=40", "default_penalty=5", "promote_after_default=true", "turn_cap=60")
    ],
    "rearranged": [
        *("markets.gizeh.left=louqsor_right", "markets.louqsor.right=gizeh_left"),
        *("cards.*.gift=harp", "cards.gold.counts_as=3", "traits.first_closed=dealt"),
        *("characters.*.power=thief", "characters.*.copies=8", "seals=40"),
    ],
}


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize("limits", LIMITS)
def test_several_limits_together_overflow_nothing(limits, players):
    """Uncompiled records raise on an overflow, which compiled ones would let pass."""
    table = Table(players, LIMITS[limits])
    for number, _ in enumerate(table.steps(0)):
        if number % 8 == 0:
            table.check_invariants()
            table.game.features(table.state, table.rules, 0, fresh(table.game.features_type))
    assert table.mover < CHANCE


@pytest.mark.rules("G-18")
@pytest.mark.parametrize(
    ("change", "blame"),
    [
        ("gifts.senet.one_holder=5", "gifts.senet: one holder scores 6 to 8"),
        ("gifts.harp.two_holders=9", "gifts.harp: values fall"),
        ("gifts.statuette.more_holders=5", "gifts.statuette: values fall"),
        ("gifts.gold.two_holders=12", "gifts.gold: two holders"),
        ("gifts.necklace.one_holder=12", "gifts.necklace: it is rarer than statuette"),
    ],
)
def test_gift_constraints(change, blame):
    assert any(problem.startswith(blame) for problem in blamed(change))


@pytest.mark.rules("G-19")
@pytest.mark.parametrize(
    ("changes", "demand"),
    [
        (["8.stall=louqsor_left"], "8 to 11 squares"),
        (["2.bid=4"], "different bids"),
        (["8.bid=13"], "different bids from 0 to 12"),
        (["1.bid=10", "3.bid=11"], "a bid of 2 or less"),
        (["8.bid=0"], "a bid of 2 or less and one of 8 or more"),
        (["2.coin=true", "5.coin=true"], "1 to 3 coin squares"),
        (["1.coin=false", "6.coin=true"], "most coins on low bids"),
        (["2.symbol=single", "5.symbol=single"], "two Single Card"),
        (["8.symbol=plain", "6.symbol=extra"], "one Extra Card"),
    ],
)
def test_stall_constraints(changes, demand):
    problems = blamed(*(f"squares.gizeh_left_{change}" for change in changes))
    assert any(one.startswith(f"stalls.gizeh_left: a stall has {demand}") for one in problems)


@pytest.mark.rules("G-20")
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ("target=6", "a stall usually closes"),
        ("target=2", "a stall usually closes"),
        ("condition=chain", "each stall has a condition of its own"),
    ],
)
def test_condition_constraints(change, cause):
    problems = blamed(f"stalls.akhet_aton_right.{change}")
    assert any(one.startswith(f"stalls.akhet_aton_right: {cause}") for one in problems)


@pytest.mark.rules("G-21")
@pytest.mark.parametrize(
    ("changes", "blame"),
    [
        (["vizier.copies=3"], "characters: there are 13 cards"),
        (["merchant.power=thief"], "characters: there are 13 cards in 7 kinds"),
        (["scribe_2.amount=1"], "characters: the Scribes include"),
        (["scribe_3.copies=3"], "characters.scribe_3: no kind has more than 4"),
    ],
)
def test_character_constraints(changes, blame):
    problems = blamed(*(f"characters.{change}" for change in changes))
    assert any(problem.startswith(blame) for problem in problems)


def test_the_chance_of_a_usual_closing_is_that_of_a_count():
    """Three in a row of 8: 6 of the 56 threes, and all but 16 of the 56 fives, hold one."""
    data = changed().data
    squares = list(code("data.playable").squares_of(data, "gizeh_left").values())
    chance = code("data.stand_in_limits").usual_closing_chance(
        data["stalls"]["gizeh_left"], squares
    )
    assert chance == pytest.approx(1 - 16 / 56)


@pytest.mark.rules("G-18", "G-19", "G-20", "G-21")
def test_drawn_sets_are_valid_plausible_and_varied():
    loaded = shipped("nefertiti")
    drawn = [draw_stand_ins(loaded.game, loaded.dataset, seed) for seed in range(8)]
    for dataset in [loaded.dataset, *drawn]:
        data = dataset.data
        assert [*loaded.game.check_stand_ins(data), *loaded.game.check(data, 3)] == []
        for entry in dataset.stand_ins():
            low, high = entry.plausible or (entry.value, entry.value)
            assert low <= entry.value <= high, entry.key
        for market in data["markets"].values():
            for side in ("left", "right"):
                assert data["stalls"][market[side]]["name"] == f"{market['name']} {side}"
    for table in ("gifts", "characters", "markets", "stalls", "squares"):
        assert len({repr(dataset.data[table]) for dataset in drawn}) > 1, table


def test_a_draw_that_cannot_succeed_names_the_row():
    data = copy.deepcopy(changed("cards.senet.copies=0", "cards.double_senet.copies=1").data)
    with pytest.raises(ValueError, match=r"gifts\.senet: it is rarer than"):
        shipped("nefertiti").game.draw_stand_ins(data, Random(0))
