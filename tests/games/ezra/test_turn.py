import pytest

from simkit.kernel import CHANCE, NOBODY, ActionInfo, Moves, fresh
from tests.games.ezra.table import A, B, C, D, Table, rewarding

ELDER = {"tile_spaces.elders_1_1.front": {"blue_banner": 2, "silver": 1}}


@pytest.mark.rules("EZ-17", "EZ-97", "EZ-I3", "EZ-24", "EZ-101")
def test_three_rounds_of_six_turns_each():
    table = Table(3)
    for first, cards_left in [(A, 4), (B, 3), (C, 1)]:
        assert [player.characters.hand_size for player in table.players] == [4] * 3
        movers = []
        while table.table.on_turn:
            movers.append(table.mover)
            table.pass_turns()
        assert movers == [(first + later) % 3 for later in range(18)]
        assert [player.characters.hand_size for player in table.players] == [cards_left] * 3
        assert table.table.preparing == table.mover == first
        table.finish_round()
    assert table.mover == NOBODY


@pytest.mark.rules("EZ-18", "EZ-R2")
def test_a_card_then_one_action_then_the_draw():
    table = Table()
    assert not table.offered("action") and not table.offered("end the turn")
    table.play_card("mason")
    assert len(table.offered("action")) == 3
    assert not table.offered("play the") and not table.offered("end the turn")
    table.play("take the red action with 0 banners")
    assert not table.offered("action") and table.players[A].characters.hand_size == 3
    table.play("end the turn")
    assert table.mover == B and table.players[A].characters.hand_size == 4


@pytest.mark.rules("EZ-19")
def test_a_pile_holds_two_cards():
    table = Table(2)
    table.play_card("mason")
    table.pass_turns(2)
    table.play_card("teacher", over="mason")
    table.pass_turns(2)
    assert table.offered("on an empty pile") and not table.offered("over the")


@pytest.mark.rules("EZ-X1", "EZ-20")
def test_a_week_of_banners():
    table = Table(2)
    for card, over, banners in [
        ("teacher", None, (0, 0, 3)),
        ("musician", None, (2, 0, 4)),
        ("soldier", None, (2, 1, 6)),
        ("gatherer", "musician", (1, 2, 6)),
        ("mason", "teacher", (1, 5, 3)),
        ("jeweller", "soldier", (2, 6, 1)),
    ]:
        table.play_card(card, over)
        assert table.banners() == banners
        table.pass_turns(2)


@pytest.mark.rules("EZ-22", "EZ-82", "EZ-X12", "EZ-I6")
def test_banners_gained_in_mid_action_join_the_pool_and_the_rest_are_lost():
    table = Table(2, ELDER)
    table.act("blue", 6)
    table.play("use Elder 1")
    assert table.banners()[2] == 8 and table.goods() == {"silver": 1}
    table.play("move the tent 2")
    assert table.banners()[2] == 4
    table.pass_turns(2)
    assert table.banners() == (0, 0, 0)
    record = table.ledger.players[A]
    assert (record.banners_spent[2], record.banners_wasted[2]) == (4, 4)


@pytest.mark.rules("EZ-R5")
def test_banners_of_another_colour_are_lost():
    table = Table(changes=ELDER)
    table.give(wood=1)
    table.act("red", 1)
    table.play("use Elder 1")
    assert table.goods() == {"wood": 1, "silver": 1} and not table.offered("temple row 2")


@pytest.mark.rules("EZ-R27")
def test_banners_of_any_colour_follow_the_action():
    table = rewarding({"any_banner": 4})
    table.take_reward()
    table.play_card("mason")
    assert table.offered("action") == [
        f"take the {colour} action with {n} banners"
        for colour, n in [("red", 4), ("grey", 7), ("blue", 4)]
    ]
    table.play("blue action", "move the tent 2")
    assert (table.banners()[2], table.players[A].banners_of_any_colour) == (0, 0)


@pytest.mark.rules("EZ-R27")
def test_a_rival_gains_no_banners_for_the_turn():
    table = Table(
        changes={"gates.sheep.connection": {"grey_banner": 2}, "walls.sheep_1.banners": 3}
    )
    table.give(wood=6, stone=6)
    table.work_on("sheep_1", 3)
    table.play_first("build the wall", "lay", "leave")
    assert table.banners()[1] == 2


@pytest.mark.rules("EZ-23", "EZ-R3", "EZ-73")
@pytest.mark.parametrize("moment", range(4))
def test_each_extra_is_open_once_at_any_moment(moment):
    table = Table()
    table.give(silver=30, cinders=9)
    table.hold("mason")
    steps = ["play the Mason", "take the blue action", "move the tent 1"]
    table.players[A].banners = [0, 0, 2]
    table.play(*steps[:moment])
    assert bool(table.offered("trade")) == (moment > 0)
    for extra in ("use Trader", "use Elder", "flip"):
        table.play_first(extra)
        assert not table.offered(extra)
    table.play(*steps[moment:])
    assert list(table.moves()) == ["end the turn"]


@pytest.mark.rules("EZ-R3")
def test_no_extra_interrupts_a_reward():
    table = rewarding({"basic": 1})
    table.take_reward()
    assert list(table.moves()) == ["take cinders", "take wood", "take stone"]


@pytest.mark.rules("EZ-25", "EZ-I6")
def test_every_player_discards_to_the_limit_after_a_turn():
    table = Table(changes={"tiles.*.storage": 4})
    table.grant("tiles", "guards_4", D)
    for seat in (A, C, D):
        table.give(seat, wood=5, gold=1, silver=9, food=9)
    table.give(B, stone=4)
    table.pass_turns()
    for seat in (A, C):
        assert table.mover == seat and list(table.moves()) == ["discard wood", "discard gold"]
        table.play("discard gold", "discard wood")
        assert table.goods(seat) == {"wood": 4, "silver": 9, "food": 9}
    assert table.mover == B and table.offered("play the") and table.goods(D)["wood"] == 5


@pytest.mark.rules("EZ-26", "EZ-81")
def test_the_bank_never_runs_out():
    table = rewarding({"gold": 6})
    table.give(gold=20)
    table.take_reward()
    assert table.goods() == {"gold": 26}
    assert (table.workers("free"), table.workers("trader")) == (5, 1)


@pytest.mark.rules("EZ-81", "EZ-82", "EZ-83")
def test_a_trader_or_elder_blocks_its_space_for_the_round():
    table = rewarding({"silver": 3}, 2, ELDER)
    table.play("use Trader 1", "use Elder 1")
    table.pass_turns(2)
    assert table.goods() == {"silver": 4} and table.workers("free") == 4
    assert table.offered("Trader 2") and table.offered("Elder 2")
    assert not table.offered("Trader 1") and not table.offered("Elder 1")
    table.employ(free=0)
    assert not table.offered("use ")
    table.go_to_round(2)
    table.pass_turns()
    assert table.offered("Trader 1") and table.offered("Elder 1")


def test_actions_name_the_items_that_they_take():
    def items(order):
        info = fresh(ActionInfo)
        table.game.action_info(
            table.state, table.rules, table.moves()[table.offered(order)[0]], info
        )
        groups = [group.word for group in table.game.items]
        return [table.data.ids(groups[one.group])[one.row] for one in info.items[: info.item_count]]

    table = Table()
    table.give(silver=20)
    table.play_card("teacher")
    table.act("blue")
    assert (items("on Ezra"), items("flip the Guards"), items("tent")) == (
        ["ezra"],
        ["guards_1"],
        [],
    )
    table.go_to_tucking()
    assert items("tuck the Teacher") == ["teacher"]


@pytest.mark.rules("EZ-24")
def test_the_last_card_of_a_deck_is_drawn_in_a_step_of_chance():
    table = Table()
    deck = table.players[A].characters
    rest = deck.cards & ~deck.hand
    deck.cards = deck.hand | rest & -rest
    table.act("blue")
    table.play("end the turn", resolve_chance=False)
    assert (table.mover, deck.hand_size) == (CHANCE, 3)
    table.resolve_chance()
    assert (deck.hand, deck.hand_size) == (deck.cards, 4)


@pytest.mark.rules("EZ-19")
def test_empty_piles_are_offered_as_one():
    table = Table()
    table.game.legal(table.state, table.rules, legal := fresh(Moves))
    assert legal.count == len(table.moves()) and len(table.offered("play the")) == 4
