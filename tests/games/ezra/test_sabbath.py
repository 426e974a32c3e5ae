import pytest

from simkit.games.ezra.rules.vocabulary import Column
from simkit.kernel import NOBODY
from tests.games.ezra.table import A, B, C, D, Table

FARMS = {"tile_spaces.farmers_1_1": {"front": {"food": 2}, "back": {"food": 3}}}
SIDE_A = {
    "judgments.a_1.behind": {"lose_vp": 1},
    "judgments.a_1.between": {"red_blessing": 1},
    "judgments.a_1.beyond": {"wild_blessing": 1},
}


def in_prep(players=2, changes=(), free=0):
    table = Table(players, changes)
    table.go_to_prep()
    for seat in range(players):
        table.employ(seat, free=free if seat == A else 0)
    return table


def columns(table):
    number, log = table.ledger.altar.number, table._log
    return [one.zone for one in log.entries[: log.count] if one.channel == number]


@pytest.mark.rules("EZ-84", "EZ-85", "EZ-R8", "EZ-I12")
def test_prep_is_ordered_freely_and_leaves_no_worker_idle():
    table = in_prep(3, {"judgments.a_1.behind": {"worker": 1}}, free=5)
    assert len(table.moves()) == 4
    table.play("Farmer", "judgment", *["Farmer"] * 4)
    assert table.mover == A and len(table.moves()) == 3
    table.play("Farmer")
    assert (table.mover, table.workers("farmer")) == (B, 6)


@pytest.mark.rules("EZ-86", "EZ-88", "EZ-X14")
def test_what_farmers_and_labourers_yield():
    table = in_prep(changes=FARMS, free=3)
    table.play("Farmer", "Labourer for 2 basics", "take wood", "take stone")
    assert table.goods() == {"wood": 1, "stone": 1, "food": 2}
    table.play("Labourer for 1 basic and 2 silver", "take cinders")
    assert table.goods() == {"cinders": 1, "wood": 1, "stone": 1, "silver": 2, "food": 2}


@pytest.mark.rules("EZ-87", "EZ-86", "EZ-R26")
@pytest.mark.parametrize("farmers", [0, 2])
def test_a_developed_farmers_tile_gives_its_bonus_once(farmers):
    tile = {"tiles.farmers_1.prep_bonus": {"food": 1}, "judgments.a_1.behind": {"free_flip": 1}}
    table = in_prep(changes=FARMS | tile | {"tiles.farmers_1.flip_reward": {}}, free=farmers)
    assert not table.offered("bonus")
    table.play("judgment", "flip the Farmers", *["send a Farmer"] * farmers)
    assert list(table.moves()) == ["take the bonus of the Farmers tile"]
    table.play_first()
    assert (table.goods(), table.mover) == ({"food": 3 * farmers + 1}, B)


@pytest.mark.rules("EZ-89", "EZ-96", "EZ-X15")
def test_the_judgment():
    table = in_prep(4, SIDE_A | {"judgments.a_2.between": {"gold": 1}})
    table.put_on_altar(3, 5, 6, 8)
    table.play(*["judgment"] * 4, "take the purple blessing")
    assert [table.points("judgments", seat) for seat in range(4)] == [-1, 0, 0, 0]
    blessings = [player.blessing_track.values() for player in table.players]
    assert blessings == [[0, 0, 0], [0, 1, 0], [0, 1, 0], [0, 0, 1]]
    assert table.logged("altar") == [(A, 1, 3), (B, 1, 5), (C, 1, 6), (D, 1, 8)]
    table.finish_round()
    assert "prophets on 8 and 12" in str(table)
    table.go_to_tucking()
    assert [table.goods(seat).get("gold") for seat in range(4)] == [None, None, None, 1]


@pytest.mark.rules("EZ-R1")
@pytest.mark.parametrize(
    ("ruling", "judged"),
    [
        ("between", [Column.BETWEEN, Column.BETWEEN]),
        ("passed", [Column.BETWEEN, Column.BEYOND]),
        ("not_passed", [Column.BEHIND, Column.BETWEEN]),
    ],
)
def test_a_marker_on_a_prophets_space(ruling, judged):
    table = in_prep(changes={} if ruling == "between" else {"altar.on_prophet": ruling})
    table.put_on_altar(4, 7)
    table.play("judgment", "judgment")
    assert columns(table) == judged


@pytest.mark.rules("EZ-90")
def test_food_that_a_judgment_cannot_take_costs_points():
    table = in_prep(changes={"judgments.a_1.behind": {"lose_food": 3}})
    table.give(food=1)
    table.play("judgment")
    assert (table.goods(), table.points("judgments")) == ({}, -4)


@pytest.mark.rules("EZ-90", "EZ-R26")
def test_a_worker_retrieved_in_prep_must_work_again():
    table = Table(2, {"judgments.a_1.behind": {"retrieve": 1}})
    table.play("use Elder 1")
    table.go_to_prep()
    table.employ(free=0)
    table.play("judgment")
    assert list(table.moves()) == ["retrieve Elder 1"]
    table.play_first()
    assert table.mover == A and table.offered("Farmer")


@pytest.mark.rules("EZ-91", "EZ-92")
@pytest.mark.parametrize(("food", "left", "lost"), [(9, 1, 0), (8, 0, 0), (7, 0, 2), (0, 0, 16)])
def test_feeding(food, left, lost):
    table = in_prep(3, {"tucks": [0, 0, 0]})
    table.employ(levite=4, scribe=2, trader=1, elder=2, farmer=1, labourer=1)
    table.give(food=food, silver=9)
    table.play("judgment")
    assert table.goods().get("food", 0) == food
    table.play("judgment", "judgment")
    assert (table.goods().get("food", 0), table.vp()[A]) == (left, 10 - lost)
    assert table.goods()["silver"] == 9 and table.ledger.players[A].unfed == lost // 2


@pytest.mark.rules("EZ-R19")
@pytest.mark.parametrize(
    ("bought", "left", "vp"), [("none", {"silver": 3}, 8), (1, {"silver": 1}, 10)]
)
def test_silver_may_feed_a_worker(bought, left, vp):
    table = in_prep(changes={"tiles.farmers_1.silver_for_food": 2})
    table.give(food=1, silver=3)
    table.play("judgment", "judgment")
    assert len(table.moves()) == 2
    table.play(f"pay 2 food, with silver for {bought}")
    assert (table.goods(), table.vp()[A]) == (left, vp)


@pytest.mark.rules("EZ-93", "EZ-94", "EZ-100", "EZ-21", "EZ-I2", "EZ-R26")
def test_tucking_and_the_new_deck():
    table = Table(2, {"characters.*.permanent": "grey"})
    player, tucked = table.players[A], set()
    for count, order in [(1, [A, B]), (2, [B, B, A, A]), (1, [A, B])]:
        table.go_to_tucking()
        hand, board, movers = player.characters.hand, table.cards(player.board), []
        assert len(board) == 6 and not board & tucked
        while table.is_sabbath():
            movers.append(table.mover)
            if table.mover == A:
                assert {move.split()[-1].lower() for move in table.moves()} == board - tucked
                tucked.add(next(iter(table.moves())).split()[-1].lower())
            table.play_first()
        assert movers == order and movers.count(A) == count
        if table.mover != NOBODY:
            assert table.cards(player.characters.cards) == set(table.data["characters"]) - tucked
            assert player.characters.hand & hand == hand and player.board == 0
            table.pass_turns(table.mover != A)
            table.play_first("play the")
            printed = table.table.turn.card.banners
            assert table.banners() == (printed[0], printed[1] + len(tucked), printed[2])


@pytest.mark.rules("EZ-95", "EZ-X16")
def test_a_tucked_card_scores_at_every_later_sabbath():
    table = Table(2, {"scorings.*.counts": "once", "scorings.*.base": 0})
    table.go_to_round(3)
    table.finish_round()
    scored = table.ledger.players[A].tuck_points
    assert [scored[card] for card in table.players[A].tucked] == [3, 2, 2, 1]


@pytest.mark.rules("EZ-98", "EZ-99")
def test_workers_come_home_and_the_altar_leader_gains_one():
    table = in_prep(3)
    table.employ(levite=2, scribe=1, trader=1, elder=1, farmer=2, labourer=1)
    table.put_on_altar(1, 2, 2)
    table.finish_round()
    assert [table.workers("free", seat) for seat in (A, B, C)] == [5, 1, 0]
    assert [table.workers(job) for job in ("levite", "gatekeeper", "scribe")] == [2, 1, 1]
    table.go_to_round(3)
    table.finish_round()
    assert [record.workers_gained for record in table.ledger.players[:3]] == [0, 2, 0]


@pytest.mark.rules("EZ-25", "EZ-R15")
@pytest.mark.parametrize("round_number", [1, 3])
def test_storage_is_checked_after_each_sabbath(round_number):
    table = Table(2, {"tiles.*.storage": 2})
    table.go_to_round(round_number)
    table.go_to_tucking()
    table.give(B, gold=3)
    table.play_first("tuck", "tuck")
    assert (table.mover, list(table.moves())) == (B, ["discard gold"])


@pytest.mark.rules("EZ-87")
def test_a_tile_with_no_prep_bonus_adds_nothing_to_prep():
    table = in_prep()
    table.develop("labourers")
    assert list(table.moves()) == ["face the prophets' judgment"]


@pytest.mark.rules("EZ-85", "EZ-88")
def test_a_labourer_is_no_longer_free():
    table = in_prep(free=1)
    table.play("Labourer for 1 basic", "take wood")
    assert (table.workers("labourer"), table.workers("free")) == (1, 0)


@pytest.mark.rules("EZ-87")
def test_a_tiles_bonus_comes_again_in_the_next_prep():
    table = Table(2, {"days": 1, "tucks": [0, 0, 1]})
    table.develop("farmers")
    table.go_to_prep()
    while table.table.preparing:
        table.play_first()
    table.go_to_prep()
    while table.mover != A:
        table.play_first()
    assert table.table.round == 2 and table.offered("bonus of the Farmers")


@pytest.mark.rules("EZ-R19")
def test_silver_stands_for_no_more_food_than_is_owed():
    table = in_prep(changes={"tiles.farmers_1.silver_for_food": 2})
    table.give(silver=20)
    table.play("judgment", "judgment")
    assert [move.split()[-1] for move in table.moves()] == ["none", "1", "2"]
