"""That the invariants notice faults, and what holds over whole games."""

from random import Random

import pytest

from simkit.games.ezra.rules.vocabulary import Job, TileType
from simkit.kernel import NOBODY
from tests.games.ezra.table import A, B, C, D, Table, printed


def is_refused(table, words):
    with pytest.raises(AssertionError, match=words):
        table.check_invariants()


def change(table, path, value):
    """A number in the path is a position or a word."""
    holder, (*steps, last) = table.table, path.split(".")
    for step in steps:
        holder = holder[int(step)] if step.isdecimal() else getattr(holder, step)
    if last.isdecimal():
        holder[int(last)] = value
    else:
        setattr(holder, last, value)


@pytest.mark.rules(
    "EZ-I1", "EZ-I2", "EZ-I3", "EZ-I4", "EZ-I5", "EZ-I6", "EZ-I7", "EZ-I8", "EZ-I9", "EZ-I10"
)
@pytest.mark.rules("EZ-I11", "EZ-I12")
@pytest.mark.parametrize(
    ("fault", "path", "value"),
    [
        ("EZ-I1: workers were made", f"players.{A}.workers.{Job.FREE}", 7),
        ("EZ-I1: a player owes", f"players.{A}.workers.{Job.FREE}", -1),
        ("EZ-I2: a character is lost, or in two", f"players.{B}.board", 1),
        ("EZ-I2: a pile is high", f"players.{A}.piles.0.height", 3),
        ("EZ-I2: piles are miscounted", f"players.{A}.cards_played", 2),
        ("EZ-I2: the wrong number", "sabbaths_scored", 1),
        ("EZ-I3: a player missed", "sabbaths_scored", 3),
        ("EZ-I3: a player took an extra", "days", 0),
        ("EZ-I3: a hand was not", "hand_size", 5),
        ("EZ-I3: a hand was not", "hand_size", 3),
        ("EZ-I4: wall cards", f"players.{A}.wall_cards.cards", 1),
        ("EZ-I4: Traders or Elders", f"players.{A}.tiles.{TileType.ELDERS}.staffed", 1),
        ("EZ-I4: developed tiles", f"players.{A}.flips", 1),
        ("EZ-I5: a player is in debt", f"players.{C}.goods.5", -1),
        ("EZ-I5: banners are overspent", f"players.{B}.banners_of_any_colour", -1),
        ("EZ-I5: stray banners", f"players.{B}.piles.0.banners.0", 1),
        ("EZ-I6: banners were carried", f"players.{B}.banners.1", 2),
        ("EZ-I6: banners were carried", f"players.{A}.banners.1", 2),
        ("EZ-I6: too many resources", f"players.{D}.goods.3", 31),
        ("EZ-I7: the cost of clearing", "walls.2.toil", 50),
        ("EZ-I7: a cube was cleared twice", "walls.2.cubes.0", -1),
        ("EZ-I7: a built site is open", "walls.2.is_neutral", True),
        ("EZ-I7: a site was rebuilt", "gates.0.is_neutral", True),
        ("EZ-I7: rubble grew", "walls.2.cubes.0", 9),
        ("EZ-I7: a building stands", "walls.2.is_built", True),
        ("EZ-I7: open sites", "open_sites", 1),
        ("EZ-I7: buildings miscounted", f"players.{A}.gates", 1),
        ("EZ-I8: silver lies", "gates.0.silver", 1),
        ("EZ-I8: a gate has no Gatekeeper", "gates.0.owner", A),
        ("EZ-I9: too few Levites", "turn.placements", 2),
        ("EZ-I9: a temple row overflows", "temple_rows.0.filled", 10),
        ("EZ-I9: full rows", "full_temple_rows", 1),
        ("EZ-I10: open scrolls", "scribe_rows.1.open_scrolls", 1),
        ("EZ-I10: a Scribe has none", "scribe_rows.1.scrolls.0.has_white_scribe", True),
        ("EZ-I10: a scroll was not gained", "scribe_rows.0.scrolls.0.scribe", A),
        ("EZ-I10: Scribes are miscounted", f"players.{A}.scribes.0", 1),
        ("EZ-I11: a tie", f"players.{D}.altar_arrival", 2),
        ("EZ-I11: a marker is off", f"players.{D}.altar_space", 23),
        ("EZ-I11: a blessing is off", f"players.{D}.blessing_track.0", 7),
        ("EZ-I12: their VP", f"players.{A}.wall_points", 1),
        ("EZ-I12: a worker is idle", f"players.{A}.times_judged", 1),
    ],
)
def test_a_fault_is_noticed(fault, path, value):
    table = Table()
    table.pass_turns()
    table.check_invariants()
    change(table, path, value)
    is_refused(table, fault)


@pytest.mark.rules("EZ-I1", "EZ-I4", "EZ-I10")
@pytest.mark.parametrize(
    ("fault", "changes"),
    [
        ("EZ-I1: Scribes", {f"players.{A}.workers.{Job.SCRIBE}": 2, f"players.{A}.workers.0": 7}),
        ("EZ-I4: a worker is on no", {f"players.{A}.tiles.{TileType.ELDERS}.staffed": 1 << 3}),
        ("EZ-I10: a scroll has two", {"scribe_rows.0.scrolls.0.has_white_scribe": True}),
        ("EZ-I10: a row's food", {"scribe_rows.0.food_left": 1}),
    ],
)
def test_a_fault_among_placed_workers_is_noticed(fault, changes):
    table = Table()
    table.give(silver=2)
    table.act("blue", 3)
    table.play("use Elder 1", f"on {table.scroll_at(1, 1)}")
    table.check_invariants()
    for path, value in changes.items():
        change(table, path, value)
    is_refused(table, fault)


@pytest.mark.rules("EZ-I4")
@pytest.mark.parametrize(("last_allowed", "beyond"), [(1, 0), (6, 7)])
def test_a_player_has_one_to_six_levites(last_allowed, beyond):
    """The reserve makes up the difference, so that the count of all workers cannot notice."""
    table = Table()
    table.employ(C, levite=last_allowed)
    table.check_invariants()
    table.employ(C, levite=beyond)
    is_refused(table, "EZ-I4: too many or too few Levites")


@pytest.mark.rules("EZ-I9")
@pytest.mark.parametrize(("placed", "last_allowed", "beyond"), [(0, 3, 4), (2, 1, 2), (3, 0, -1)])
def test_no_levite_works_twice_in_an_action(placed, last_allowed, beyond):
    table = Table()
    table.employ(levite=3)
    table.give(stone=3)
    table.act("red", 3)
    table.play(*["stone in temple row 1"] * placed)
    assert table.table.turn.idle_levites == last_allowed
    table.check_invariants()
    table.table.turn.idle_levites = beyond
    is_refused(table, "EZ-I9: too few Levites")


def never_falling(table):
    counts = []
    for player in table.players:
        counts += [
            player.altar_space,
            *player.blessing_track.values(),
            -player.workers[Job.RESERVE],
        ]
        counts += [player.workers[job] for job in (Job.LEVITE, Job.GATEKEEPER, Job.SCRIBE)]
    return counts + [-sum(site.cubes.values()) for site in table.table.sites()]


@pytest.mark.rules("EZ-I1", "EZ-I5", "EZ-I7", "EZ-I8", "EZ-I11", "EZ-I12")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_books_balance_over_a_whole_game(players):
    sets = {"blessing_sets.*.bonus": {"vp": 1}}
    table, random = printed(players, sets, seed=players), Random(players)
    now = never_falling(table)
    while table.mover != NOBODY:
        moves = table.moves()
        busy = [move for move in moves if move != "end the turn"]
        table.play(random.choice(busy or list(moves)))
        before, now = now, never_falling(table)
        assert all(map(int.__le__, before, now))
    records = table.ledger.players[:players]
    for seat, (player, record) in enumerate(zip(table.players, records, strict=True)):
        assert player.goods.values() == list(map(int.__sub__, record.gained, record.paid))
        assert table.scores()[seat] == sum(record.points) + sum(record.tuck_points)
        assert table.points("blessing_sets", seat) == min(table.blessings(seat))
        assert sum(record.actions) == 18
    if players > 2:
        assert sum(one.link_fees_paid - one.link_fees_received for one in records) == 0
    assert sorted(table.ranks()) == list(range(1, players + 1))
    last_day = [(seat, 18, score) for seat, score in enumerate(table.scores())]
    assert table.logged("score")[-players:] == last_day
    assert [day for seat, day, _ in table.logged("score") if seat == B] == list(range(1, 19))
    assert [number for seat, number, _ in table.logged("altar") if seat == A] == [1, 2, 3]
