from functools import cache
from math import sqrt

import pytest

from simkit.data.changes import apply_changes
from simkit.engine.stepping import SteppedGame
from simkit.kernel import NOBODY, unpack
from simkit.schema.changes import parse_changes
from simkit.schema.errors import BadInput
from simkit.verify.position import Position
from simkit.verify.subject import Subject, play
from tests.support import shipped

GAMES = 100_000


def after(drops, **changes):
    position = Position(shipped("connect-four"), 2, changes)
    position.play(*(f"drop a disc in column {column}" for column in drops))
    return position


def on_grid(rows, columns):
    loaded, changes = shipped("connect-four"), parse_changes({"rows": rows, "columns": columns})
    return Subject(loaded, 2, apply_changes(loaded.dataset, changes))


@pytest.mark.rules("C4-1")
def test_the_grid_starts_empty():
    assert str(after("")).splitlines() == [". . . . . . ."] * 6
    assert len(after("").moves()) == 7


@pytest.mark.rules("C4-2")
def test_turns_alternate_from_seat_1():
    assert [after("123"[:turns]).mover for turns in range(4)] == [0, 1, 0, 1]


@pytest.mark.rules("C4-3")
def test_discs_fall_until_a_column_is_full():
    assert str(after("447")).splitlines()[-2:] == [". . . 2 . . .", ". . . 1 . . 1"]
    assert "drop a disc in column 4" in after("44444").moves()
    assert "drop a disc in column 4" not in after("444444").moves()


@pytest.mark.rules("C4-4")
@pytest.mark.parametrize(
    ("columns", "scores"),
    [
        ("1212121", [1, 0]),
        ("14256671", None),
        ("14152617", [0, 1]),
        ("12233434464", [1, 0]),
        ("76655454424", [1, 0]),
    ],
    ids=["column", "no line", "row", "rising", "falling"],
)
def test_four_in_a_line_win_at_once(columns, scores):
    position = after(columns)
    assert (position.mover == NOBODY) == bool(scores)
    assert position.scores() == (scores or [0, 0])


@pytest.mark.rules("C4-5")
def test_a_full_grid_is_a_shared_win():
    position = after("1212212134344343", rows=4, columns=4)
    assert (position.mover, position.scores(), position.ranks()) == (NOBODY, [0, 0], [1, 1])


def test_a_grid_beyond_the_bitboard_is_refused():
    with pytest.raises(BadInput, match="columns: a grid of 7 rows has room for 7 columns"):
        after("", rows=7, columns=8)


def completes_a_line(grid, column):
    """Whether a column's top disc is one of four. A grid is a text for each column, from below."""
    row, disc = len(grid[column]) - 1, grid[column][-1]
    for across, up in ((1, 0), (0, 1), (1, 1), (1, -1)):
        length = 1
        for way in (1, -1):
            x, y = column + way * across, row + way * up
            while 0 <= x < len(grid) and 0 <= y < len(grid[x]) and grid[x][y] == disc:
                length, x, y = length + 1, x + way * across, y + way * up
        if length >= 4:
            return True
    return False


def dropped(grid, column, seat):
    return (*grid[:column], grid[column] + "xo"[seat], *grid[column + 1 :])


@pytest.mark.parametrize(
    ("rows", "columns"), [(4, 4), (6, 7), (4, 12), (5, 10), (6, 9), (7, 7), (8, 7), (9, 6), (10, 5)]
)
def test_bitboards_agree_with_a_plain_grid(rows, columns):
    """The last seven are the widest grids of their heights. Two of them use all 63 bits."""
    match, corner_used = on_grid(rows, columns).match(checked=True), False
    for game in range(150):
        played, grid, winner = SteppedGame(match, game), ("",) * columns, None
        for step in played.steps():
            assert winner is None
            column = unpack(step.action)[1]
            grid = dropped(grid, column, step.mover)
            winner = step.mover if completes_a_line(grid, column) else None
        assert winner is not None or sum(map(len, grid)) == rows * columns
        scores = [standing.score for standing in played.outcome.ranking.standings[:2]]
        assert scores == [winner == 0, winner == 1]
        corner_used |= len(grid[-1]) == rows
    assert corner_used


def enumerated(rows, columns):
    """Under random play: the chances of a win for seat 1 and of a draw, and the mean length."""

    @cache
    def onwards(grid, turns):
        free = [column for column in range(columns) if len(grid[column]) < rows]
        results = [] if free else [(0, 1, turns)]
        for column in free:
            then = dropped(grid, column, turns % 2)
            if completes_a_line(then, column):
                results.append((1 - turns % 2, 0, turns + 1))
            else:
                results.append(onwards(min(then, then[::-1]), turns + 1))
        return [sum(values) / len(results) for values in zip(*results, strict=True)]

    return onwards(("",) * columns, 0)


def test_random_play_on_a_small_grid_gives_the_enumerated_answers():
    win, draw, length = enumerated(4, 4)
    outcomes = play(on_grid(4, 4).match(seed=1), range(GAMES)).outcomes
    ranks = outcomes["ranking"]["ranks"]
    for seen, chance in ((ranks[:, 1] == 2, win), (ranks[:, 0] == ranks[:, 1], draw)):
        assert seen.mean() == pytest.approx(chance, abs=4 * sqrt(chance * (1 - chance) / GAMES))
    error = outcomes["turns"].std() / sqrt(GAMES)
    assert outcomes["turns"].mean() == pytest.approx(length, abs=4 * error)
