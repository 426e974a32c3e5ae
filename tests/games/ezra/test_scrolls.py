import pytest

from tests.games.ezra.table import A, B, C, Table, with_scroll

TRADES = {"characters.mason.trade": "valley", "characters.musician.trade": "sale_of_fuel"}


def in_prep(scroll, changes=()):
    table = with_scroll(scroll, changes, players=2)
    table.go_to_prep()
    table.employ(free=0)
    return table


@pytest.mark.rules(
    "EZ-W3", "EZ-W8", "EZ-W9", "EZ-W10", "EZ-W11", "EZ-W14", "EZ-W15", "EZ-W19", "EZ-W20", "EZ-W22"
)
def test_points_for_taking_a_wood_scroll():
    table, changes = Table(), {}
    for number in range(1, 23):
        before = table.vp()[A]
        table.grant("scrolls", f"w{number}")
        changes[number] = table.vp()[A] - before
    starred = dict.fromkeys([8, 9, 10, 11, 14, 15, 19, 20, 22], 1)
    assert {number: change for number, change in changes.items() if change} == starred | {3: -1}


@pytest.mark.rules("EZ-W1", "EZ-W2", "EZ-W3")
@pytest.mark.parametrize(
    ("scroll", "exempt"),
    [("w1", {"farmer", "labourer"}), ("w2", {"trader", "gatekeeper"}), ("w3", {"scribe"})],
)
def test_workers_that_need_no_food(scroll, exempt):
    jobs = {"gatekeeper": 1, "scribe": 2, "trader": 4, "elder": 8, "farmer": 16, "labourer": 32}
    table = in_prep(scroll)
    table.employ(**jobs)
    table.give(food=63)
    table.go_to_tucking()
    assert table.goods() == {"food": sum(jobs[job] for job in exempt)}


@pytest.mark.rules("EZ-W4", "EZ-R10")
def test_the_tent_goes_further_once_in_a_turn():
    extras = {"tile_spaces.traders_1_1.front": {"tent": 1}, "tiles.guards_1.cost": {}}
    table = with_scroll("w4", extras, players=2)
    player = table.players[A]
    table.act("blue", 2)
    for move, space in [("move the tent 1", 1), ("use Trader 1", 3), ("flip the Guards", 4)]:
        table.play(move)
        assert player.tent_space == space
    for spaces, space in [(1, 5), (2, 8)]:
        table.pass_turns(2)
        table.act("blue", 4)
        table.play(f"move the tent {spaces}")
        assert player.tent_space == space


@pytest.mark.rules("EZ-W5", "EZ-84", "EZ-R8")
def test_a_worker_and_a_basic_in_each_prep():
    table = in_prep("w5")
    table.play("judgment", "use W5", "take wood")
    assert (table.goods(), table.workers("free"), table.mover) == ({"wood": 1}, 1, A)
    assert not table.offered("use W5")
    table.go_to_round(3)
    assert len(table.logged("scroll_paid")) == 2


@pytest.mark.rules("EZ-W6", "EZ-84")
@pytest.mark.parametrize(("order", "points"), [(("W6", "judgment"), 1), (("judgment", "W6"), 0)])
def test_altar_steps_before_or_after_the_judgment(order, points):
    table = in_prep("w6", {"judgments.a_1.between": {"vp": 1}})
    table.put_on_altar(2)
    table.play(*order)
    assert (table.players[A].altar_space, table.points("judgments")) == (5, points)


@pytest.mark.rules("EZ-W7", "EZ-W4")
def test_tent_steps_in_prep():
    table = in_prep("w7")
    table.play("use W7")
    assert table.players[A].tent_space == 2
    table = with_scroll("w7", players=2)
    table.grant("scrolls", "w4")
    table.go_to_tucking()
    assert table.players[A].tent_space == 3


@pytest.mark.rules("EZ-W8")
def test_silver_for_levites_in_prep():
    table = in_prep("w8")
    table.employ(levite=4)
    table.play("use W8")
    assert table.goods() == {"silver": 4}


@pytest.mark.rules("EZ-W9", "EZ-R22")
def test_an_auxiliary_action_in_prep():
    table = in_prep("w9", {"characters.*.trade": "valley", "tiles.guards_1.cost": {"silver": 2}})
    table.play("use W9")
    tops = {str(pile.top) for pile in table.players[A].piles}
    assert {move.split()[3] for move in table.offered("trade")} == tops
    assert table.offered("decline") and table.offered("flip") == ["flip the Guards tile"]
    table.play_first("trade")
    assert table.goods() == {"stone": 1, "silver": 1} and len(table.moves()) == 1


@pytest.mark.rules("EZ-W10", "EZ-R17")
@pytest.mark.parametrize(("printed", "paid"), [(5, 3), (1, 0)])
def test_cheaper_levites(printed, paid):
    table = with_scroll("w10", {"levites.levite_2": {"food": printed, "reward": {}}})
    table.give(food=paid)
    table.act("red")
    table.play("add a Levite")
    assert table.goods() == {}


@pytest.mark.rules("EZ-W11", "EZ-R22")
def test_trading_with_any_visible_card():
    table = with_scroll("w11", TRADES, players=2)
    table.give(wood=1, silver=1)
    table.play_card("musician")
    table.pass_turns(2)
    assert table.offered("sell 1 wood")
    table.play_card("mason")
    assert table.offered("sell 1 wood") and table.offered("Valley Gate")
    table.pass_turns(2)
    table.play_card("teacher", over="musician")
    assert table.offered("Valley Gate") and not table.offered("Musician")


@pytest.mark.rules("EZ-W12")
def test_a_blessing_for_each_scribe():
    table = with_scroll("w12")
    table.give(silver=2)
    table.act("blue", 3)
    table.play("on Ezra", "take the red blessing")
    assert table.blessings() == [0, 1, 0]


@pytest.mark.rules("EZ-W13", "EZ-R17")
@pytest.mark.parametrize(("price", "left"), [(3, 1), (1, 2)])
def test_cheaper_offers_still_pay_the_toll(price, left):
    table = with_scroll("w13", TRADES | {"trades.valley.price": price})
    table.give(silver=3)
    table.play_card("mason")
    table.play("for 2 stone")
    assert table.goods() == {"stone": 2, "silver": left}


@pytest.mark.rules("EZ-W14")
def test_a_blessing_and_food_for_each_gatekeeper():
    table = with_scroll("w14")
    table.work_on("dung", 12)
    table.play("build", "take the orange blessing")
    assert (table.blessings(), table.goods()) == ([1, 0, 0], {"food": 1})


@pytest.mark.rules("EZ-W15")
@pytest.mark.parametrize(("choice", "silver"), [("take 1 silver", 5), ("flip the Guards", 1)])
def test_silver_or_a_flip_after_a_trade(choice, silver):
    table = with_scroll("w15", TRADES | {"tiles.guards_1.cost": {"silver": 3}})
    table.give(wood=2)
    table.play_card("musician")
    table.play("sell 1 wood", "sell 1 wood")
    assert list(table.moves()) == ["take 1 silver", "flip the Guards tile"]
    table.play(choice)
    assert table.goods() == {"silver": silver} and table.offered("action")


@pytest.mark.rules("EZ-W16", "EZ-R17")
@pytest.mark.parametrize(
    ("site", "price"), [("dung", "1 wood, 1 stone"), ("old_1", "2 stone"), ("old_2", "1 wood")]
)
def test_less_stone_to_build(site, price):
    walls = {"walls.old_1": {"wood": 0, "stone": 3}, "walls.old_2": {"wood": 1, "stone": 0}}
    table = with_scroll("w16", walls | {"walls.*.banners": 3})
    table.give(wood=3, stone=3)
    table.work_on(site, 3)
    assert [move.partition("banners, ")[2] for move in table.offered("build")] == [price]


@pytest.mark.rules("EZ-W17")
def test_gold_after_each_flip():
    table = with_scroll("w17")
    table.give(cinders=5)
    table.play("flip the Farmers")
    assert table.goods() == {"gold": 1, "food": 1}


@pytest.mark.rules("EZ-W18", "EZ-R18")
def test_a_neighbouring_walls_benefit():
    table = with_scroll("w18", {"wall_cards.card_2.benefit": {"gold": 1}})
    table.players[A].wall_cards.cards = 0b11100
    table.erect("dung_1", B, card=1)
    table.erect("dung_3", C)
    table.build_wall("dung_2")
    assert len(table.moves()) == 2
    table.play("take the benefit of wall 1 after the Dung Gate")
    assert table.goods() == {"gold": 1} and table.offered("end the turn")


@pytest.mark.rules("EZ-R18")
@pytest.mark.parametrize(("players", "site"), [(2, "sheep_1"), (4, "horse_1")])
def test_no_benefit_from_a_neutral_wall_or_across_a_gate(players, site):
    table = with_scroll("w18", players=players)
    table.erect("east_2", B)
    table.build_wall(site)
    assert table.offered("end the turn")


@pytest.mark.rules("EZ-W19")
def test_food_and_silver_for_golden_spaces():
    changes = {"altar.golden": [1, 2, 4, 5], "tile_spaces.traders_1_1.front": {"altar": 3}}
    table = with_scroll("w19", changes)
    table.put_on_altar(1)
    table.take_reward()
    assert table.goods() == {"silver": 2, "food": 2}


@pytest.mark.rules("EZ-W20", "EZ-X17")
def test_stronger_elders():
    table = with_scroll(
        "w20", {"characters.*.banners": {"red": 5}, "characters.*.permanent": "red"}
    )
    table.grant("characters", "priest")
    table.play_first("play the", "use Elder 2 for 2 red banners")
    assert table.offered("red action with 10 banners") and table.goods() == {"silver": 1}


@pytest.mark.rules("EZ-W21")
@pytest.mark.parametrize(
    ("silver", "choice", "left"),
    [(2, "repeat", {"gold": 2, "silver": 1}), (2, "decline", {"gold": 1, "silver": 2})],
)
def test_repeating_a_trader(silver, choice, left):
    table = with_scroll("w21", {"tile_spaces.traders_1_2.front": {"gold": 1}})
    table.give(silver=silver)
    table.play("use Trader 2", choice)
    assert (table.goods(), table.workers("trader")) == (left, 1) and table.offered("play the")


@pytest.mark.rules("EZ-W21")
def test_no_repeat_without_silver():
    table = with_scroll("w21", {"tile_spaces.traders_1_2.front": {"gold": 1}})
    table.play("use Trader 2")
    assert not table.offered("repeat")


@pytest.mark.rules("EZ-W22", "EZ-R17")
def test_taller_piles_and_a_larger_hand():
    table = with_scroll("w22", players=2)
    player = table.players[A]
    for _ in range(4):
        assert player.characters.hand_size == 5
        table.play_first("play the")
        table.pass_turns(2)
    assert [pile.height for pile in player.piles] == [4, 0, 0]
    table.go_to_round(2)
    assert [one.characters.hand_size for one in table.players] == [5, 4]


@pytest.mark.rules("EZ-W15")
def test_silver_after_a_trade_at_a_gate():
    table = with_scroll("w15", TRADES)
    table.give(silver=1)
    table.play_card("mason")
    table.play("for 1 stone", "take 1 silver")
    assert table.goods() == {"stone": 1, "silver": 1}


@pytest.mark.rules("EZ-W21")
def test_one_silver_is_enough_to_repeat_a_trader():
    table = with_scroll("w21", {"tile_spaces.traders_1_2.front": {"gold": 1}})
    table.give(silver=1)
    table.play("use Trader 2", "repeat")
    assert table.goods() == {"gold": 2}


@pytest.mark.rules("EZ-W12", "EZ-84")
def test_only_a_scroll_for_prep_is_used_in_prep():
    assert list(in_prep("w12").moves()) == ["face the prophets' judgment"]


@pytest.mark.rules("EZ-W4", "EZ-R10")
def test_the_tents_steps_are_counted_afresh_in_each_turn():
    table = with_scroll("w4", players=2)
    for spaces, space in [(1, 1), (1, 2), (2, 5), (2, 8)]:
        table.act("blue", 4)
        table.play(f"move the tent {spaces}")
        assert table.players[A].tent_space == space
        table.pass_turns(2)
