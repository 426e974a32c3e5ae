"""That the invariants notice faults, and what holds over whole games."""

from random import Random

import pytest

from simkit.games.ezra.vocabulary import Good, Job, Phase
from simkit.kernel import NOBODY
from tests.games.ezra.table import A, B, Table, printed
from tests.support import set_field


def setting(path, value):
    return lambda state: set_field(state, path, value)


@pytest.mark.rules(
    "EZ-I1", "EZ-I2", "EZ-I3", "EZ-I4", "EZ-I5", "EZ-I6", "EZ-I7", "EZ-I8", "EZ-I9", "EZ-I10"
)
@pytest.mark.rules("EZ-I11", "EZ-I12")
@pytest.mark.parametrize(
    ("invariant", "path", "value"),
    [
        ("EZ-I1", f"players.0.workers.{Job.FREE}", 7),
        ("EZ-I2", "players.1.board", 1),
        ("EZ-I3", "phase", Phase.OVER),
        ("EZ-I4", "players.0.wall_cards.cards", 1),
        ("EZ-I5", f"players.2.goods.{Good.FOOD}", -1),
        ("EZ-I6", "turn.banners.1", 2),
        ("EZ-I6", f"players.3.goods.{Good.GOLD}", 31),
        ("EZ-I7", "sites.12.toil", 50),
        ("EZ-I8", "gate_silver.0", 1),
        ("EZ-I9", "turn.placements", 2),
        ("EZ-I10", "open_places", 0b1111),
        ("EZ-I11", "altar.arrivals.3", 2),
        ("EZ-I12", "players.0.wall_points", 1),
    ],
)
def test_a_fault_is_noticed(invariant, path, value):
    table = Table()
    table.pass_turns()
    table.check_invariants()
    setting(path, value)(table.state)
    with pytest.raises(AssertionError, match=f"{invariant}:"):
        table.check_invariants()


def never_falling(table):
    counts = []
    for seat, player in enumerate(table.players):
        counts += [table.state.altar.spaces[seat], *player.blessings, -player.workers[Job.RESERVE]]
        counts += player.workers[Job.LEVITE : Job.SCRIBE + 1]
    return counts + [-sum(site.rubble) for site in table.state.sites]


@pytest.mark.rules("EZ-I1", "EZ-I5", "EZ-I7", "EZ-I8", "EZ-I11", "EZ-I12")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_books_balance_over_a_whole_game(players):
    sets = {"blessing_sets.*.bonus": {"vp": 1}}
    table, random = printed(players, sets, seed=players), Random(players)
    while table.mover != NOBODY:
        before, moves = never_falling(table), table.moves()
        busy = [move for move in moves if move != "end the turn"]
        table.play(random.choice(busy or list(moves)))
        assert all(map(int.__le__, before, never_falling(table)))
    records = table.ledger.players[:players]
    for seat, (player, record) in enumerate(zip(table.players, records, strict=True)):
        assert player.goods[:] == list(map(int.__sub__, record.gained, record.paid))
        assert table.scores()[seat] == sum(record.points) + sum(record.tuck_points)
        assert table.points("blessing_sets", seat) == min(player.blessings)
        assert sum(record.actions) == 18
    if players > 2:
        assert sum(one.link_fees_paid - one.link_fees_received for one in records) == 0
    assert sorted(table.ranks()) == list(range(1, players + 1))
    last_day = [(seat, 18, score) for seat, score in enumerate(table.scores())]
    assert table.logged("score")[-players:] == last_day
    assert [day for seat, day, _ in table.logged("score") if seat == B] == list(range(1, 19))
    assert [number for seat, number, _ in table.logged("altar") if seat == A] == [1, 2, 3]
