import pytest

from tests.games.ezra.table import A, B, Table, rewarding

TRADES = {"characters.mason.trade": "valley", "characters.musician.trade": "sale_of_fuel"}


def trading(card, players=4, changes=(), **goods):
    table = Table(players, TRADES | dict(changes))
    table.give(**goods)
    table.play_card(card)
    return table


@pytest.mark.rules("EZ-73", "EZ-74")
def test_one_trade_with_this_turns_card_or_one_flip():
    table = trading("musician", 2, cinders=9, silver=20)
    table.pass_turns(2)
    table.play_card("mason")
    assert table.offered("flip") and not table.offered("sell")
    table.play("Valley Gate for 1 stone")
    assert not table.offered("flip") and not table.offered("trade")


@pytest.mark.rules("EZ-75", "EZ-X20")
def test_selling():
    table = trading("musician", cinders=3, wood=3, stone=1)
    table.play(*["sell 1 cinders"] * 3, *["sell 1 wood"] * 2)
    assert list(table.moves()) == ["stop selling", "sell 1 wood to the Musician for 2 silver"]
    table.play("stop selling")
    assert table.goods() == {"wood": 1, "stone": 1, "silver": 7} and not table.offered("sell")


@pytest.mark.rules("EZ-76", "EZ-78", "EZ-X11", "EZ-I8")
@pytest.mark.parametrize(
    ("offer", "left"), [("1 stone", {"stone": 1, "silver": 2}), ("2 stone at 2", {"stone": 2})]
)
def test_a_trade_at_a_rivals_gate(offer, left):
    table = trading("mason", silver=3)
    table.erect("valley", B)
    table.play(f"Valley Gate for {offer}")
    assert (table.goods(), table.goods(B)) == (left, {"silver": 1}) and not table.offered("trade")
    assert table.ledger.players[A].tolls_paid == table.ledger.players[B].tolls_received == 1


@pytest.mark.rules("EZ-76", "EZ-78")
def test_the_toll_must_be_paid_but_not_by_the_owner():
    assert [len(trading("mason", silver=n).offered("trade")) for n in range(4)] == [0, 1, 1, 2]
    table = trading("mason")
    table.erect("valley", A)
    table.play("Valley Gate for 1 stone")
    assert table.goods() == {"stone": 1}


@pytest.mark.rules("EZ-77")
def test_the_toll_of_an_unbuilt_gate_waits_on_its_card():
    table = trading("mason", silver=3)
    table.play("2 stone at 2")
    assert table.site("valley").silver == 1


@pytest.mark.rules("EZ-115", "EZ-R6")
@pytest.mark.parametrize(("players", "gate"), [(2, "muster"), (2, "east"), (3, "old")])
def test_a_neutral_gates_toll_goes_to_the_bank(players, gate):
    table = trading("mason", players, {"trades.valley.gate": gate}, silver=1)
    table.play("for 1 stone")
    assert [table.goods(seat) for seat in range(players)] == [{"stone": 1}] + [{}] * (players - 1)
    assert table.site(gate).silver == 0


@pytest.mark.rules("EZ-79")
def test_flipping_a_tile_before_the_card():
    table = Table(2)
    table.give(cinders=4)
    assert not table.offered("flip")
    table.give(cinders=10)
    table.play("flip the Farmers tile")
    assert table.goods() == {"cinders": 5, "food": 1}
    assert table.developed() == ["farmers"]
    table.pass_turns(2)
    assert not table.offered("flip")


@pytest.mark.rules("EZ-80")
def test_workers_stay_beside_a_flipped_tile():
    tile = {"tiles.elders_1.cost": {}, "tiles.elders_1.flip_reward": {}}
    table = Table(2, tile)
    table.play("use Elder 2 for 2 red banners", "flip the Elders")
    assert (table.banners(), table.goods(), table.workers("elder")) == ((2, 0, 0), {}, 1)
    table.pass_turns(2)
    assert [move.split()[2] for move in table.offered("use Elder")] == ["1", "3", "4"]


@pytest.mark.rules("EZ-R16", "EZ-83")
def test_a_retrieved_worker_frees_its_space_for_a_later_turn():
    table = rewarding({"retrieve": 1}, 2)
    table.play("use Elder 2", "use Trader 1")
    assert list(table.moves()) == ["retrieve Trader 1", "retrieve Elder 2"]
    table.play("retrieve Elder 2")
    assert (table.workers("free"), table.workers("elder")) == (5, 0)
    assert not table.offered("Elder")
    table.pass_turns(2)
    assert table.offered("Elder 2")


@pytest.mark.rules("EZ-R16", "EZ-90")
def test_a_free_flip_gives_its_reward_and_lapses_with_no_tile_left():
    table = rewarding({"free_flip": 2, "retrieve": 2})
    table.develop("guards", "labourers", "elders")
    table.take_reward()
    table.develop("traders")
    table.play("flip the Farmers tile for free", "retrieve Trader 1")
    assert (table.goods(), table.players[A].tent_space) == ({"food": 1}, 0) and table.offered(
        "play the"
    )


@pytest.mark.rules("EZ-79")
@pytest.mark.parametrize("cinders", [4, 5])
def test_a_developed_tile_is_not_flipped_again(cinders):
    table = rewarding({"free_flip": 1})
    table.develop("farmers")
    table.give(cinders=cinders)
    assert not table.offered("flip the")
    table.take_reward()
    assert len(table.moves()) == 4 and not table.offered("Farmers")
