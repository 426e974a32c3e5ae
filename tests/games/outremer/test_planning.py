import pytest

from simkit.games.outremer.rules.vocabulary import Deck, Order
from tests.games.outremer.table import A, B, C, D, Table

SPIES = {"planning.spies": 1}
APART = ("build", "pray", "muster", "march", "pray", "muster", "march", "build")


@pytest.mark.rules("OU-22", "OU-42", "OU-43", "OU-G9")
def test_two_passes_in_turn_order():
    table = Table()
    table.put_markers(1, 9, 3, 5)
    table.income()
    table.resolve_chance()
    movers = []
    for order in APART:
        movers.append(table.mover)
        table.plan(order)
        table.put_markers(9, 7, 6, 5)
    assert movers == [B, D, C, A] * 2
    assert table.table.quadrants[Order.PRAY].stack == [D, B]


@pytest.mark.rules("OU-44", "OU-I9")
def test_a_token_pays_each_one_below():
    table = Table()
    table.plan("pray", "pray", "pray", "pray")
    assert table.coins() == [7, 5, 3, 1]
    assert not table.offered("pray")


@pytest.mark.rules("OU-G10")
def test_a_fee_must_be_paid_in_full():
    table = Table()
    table.players[C].coins = 1
    table.plan("pray", "pray")
    assert table.offered("pray") == ["plan an enhanced pray for the next round"]


@pytest.mark.rules("OU-G10")
def test_with_no_legal_placement_a_player_pays_what_they_have_from_the_top():
    table = Table()
    table.plan("build", "build", "pray", "MARCH", "muster", "pray", "muster")
    table.players[D].coins = 1
    before = table.coins()
    assert len(table.offered("basic")) == len(table.moves()) == 3
    table.plan("muster")
    assert [now - was for now, was in zip(table.coins(), before, strict=True)] == [0, 0, 1, -1]


@pytest.mark.rules("OU-43", "OU-45", "OU-46")
def test_one_token_in_an_outer_slot_and_one_enhanced_order_each():
    table = Table()
    table.plan("PRAY")
    assert table.offered("pray") == ["plan a basic pray"] and table.coins() == [4] * 4
    table.plan("pray", "build", "build")
    assert table.mover == A and not table.offered("enhanced") and not table.offered("pray")


@pytest.mark.rules("OU-51", "OU-52", "OU-G9")
@pytest.mark.parametrize("top_first", [True, False])
def test_orders_resolve_by_kind_and_each_stack_from_the_top(top_first):
    table = Table(changes={"planning.top_first": top_first})
    table.plan(*APART)
    stacks = {"build": [D, A], "pray": [A, B], "muster": [B, C], "march": [C, D]}
    way = 1 if top_first else -1
    expected = [(seat, order) for order, seats in stacks.items() for seat in seats[::way]]
    assert table.idle_through_orders() == expected
    assert len(table.offered("basic")) == 4


@pytest.mark.rules("OU-47", "OU-53", "OU-G11", "OU-I8")
def test_an_enhanced_order_waits_a_round_at_the_bottom_of_its_stack():
    table = Table(2)
    table.plan("MUSTER", "build", "build", "march")
    assert table.idle_through_orders() == [(A, "build"), (B, "build"), (B, "march")]
    assert not table.offered("muster")
    before = table.players[A].coins
    table.plan("build", "muster", "march", "PRAY")
    assert table.players[A].coins == before + 1
    assert table.idle_through_orders() == [(A, "build"), (B, "muster"), (A, "MUSTER"), (A, "march")]


@pytest.mark.rules("OU-48", "OU-49", "OU-G11")
def test_an_enhanced_token_draws_a_spy_even_in_the_last_round():
    table = Table(changes=SPIES | {"rounds": 1})
    table.plan("MARCH")
    assert table.mover == A and len(table.offered("set ")) == 3
    table.play("on Seat 3")
    assert table.players[A].spies_on[C] and table.mover == B
    table.plan("build")
    assert table.players[B].hand.sizes[Deck.SPIES] == 0
    assert (A, "MARCH") not in table.idle_round()
    assert table.ledger.players[A].enhanced_unresolved == 1


@pytest.mark.rules("OU-49", "OU-G12")
def test_kept_spies_are_offered_in_the_order_phase_and_replace_each_other():
    table = Table(2)
    table.grant(B, "spies", "mason", "scout")
    table.plan("build", "muster", "pray", "march")
    assert table.mover == B
    table.play(
        "set Mason (when its target completes a build order: 1 coin) on Seat 1", "play no card"
    )
    table.play("upgrade Jerusalem", "finish the order")
    assert table.coins() == [3, 5]
    table.play("pray with 0")
    table.play("set Scout")
    assert table.returned(Deck.SPIES) == {"mason"} and table.offered("recruit")


@pytest.mark.rules("OU-50", "OU-X4", "OU-I6")
def test_a_spy_pays_once_a_round_when_its_target_acts():
    table = Table()
    table.plant(B, "deacon", A)
    table.effect("train_bishop", seat=C)
    table.play("level-1")
    assert table.is_idle
    table.effect("train_bishop", 2)
    table.play("level-1")
    assert table.mover == B
    table.play("level-2 bishop in Antioch", "level-1 bishop in Jerusalem")
    assert table.is_idle and len(table.bishops(B)) == 2


@pytest.mark.rules("OU-G12")
def test_a_spys_bonus_sets_off_no_spy():
    table = Table()
    table.plant(B, "deacon", A)
    table.plant(C, "pilgrim", B)
    table.effect("train_bishop")
    table.play("level-1", "level-1")
    assert table.is_idle


@pytest.mark.rules("OU-G29")
def test_the_active_players_cards_come_first_and_then_turn_order():
    table = Table(changes={"spies.*.trigger": "pray", "spies.*.reward": {"move_bishop": 1}})
    table.grant(C, "buildings", "chapel")
    table.plant(A, "mason", C)
    table.plant(D, "scout", C)
    table.put_markers(5, 3, 1, 9)
    table.order("pray", C)
    table.play("pray with 0")
    movers = []
    for _ in range(3):
        movers.append(table.mover)
        table.play_first("no building" if table.offered("no building") else "decline")
    assert movers == [C, D, A]


@pytest.mark.rules("OU-69")
def test_a_rescript_discards_a_rivals_spy():
    table = Table()
    table.plant(A, "mason", B)
    table.plant(B, "scout", C)
    table.effect("discard_spy")
    assert table.offered() == ["discard Scout (when its target completes a march order: 1 recruit)"]
    table.play_first()
    assert table.returned(Deck.SPIES) == {"scout"} and not table.players[B].spies_on[C]


@pytest.mark.rules("OU-44", "OU-G10")
def test_a_fee_may_take_the_last_coin():
    table = Table()
    table.players[B].coins = 1
    table.plan("pray", "pray")
    assert table.coins()[:2] == [5, 0]
