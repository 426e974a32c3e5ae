"""The rules of Connect Four."""

from collections.abc import Iterator

from simkit.kernel import NOBODY, Data, Moves, Problem, Standing, note, offer_if, rule, unpack

from .state import MAX_BITS, Act, Ending, Ledger, Rules, State


def check(data: Data, players: int) -> Iterator[Problem]:
    most = MAX_BITS // (data["rows"] + 1)
    if data["columns"] > most:
        yield Problem("columns", f"a grid of {data['rows']} rows has room for {most} columns")


def prepare(rules: Rules, data: Data) -> None:
    for column in range(rules.columns):
        cells = sum(cell(rules, column, row) for row in range(rules.rows))
        from_middle = abs(2 * column - (rules.columns - 1)) // 2
        rules.grid |= cells
        rules.bottom |= cell(rules, column, 0)
        rules.centre |= cells if from_middle == 0 else 0
        rules.inner |= cells if from_middle == 1 else 0
        rules.odd_rows |= sum(cell(rules, column, row) for row in range(0, rules.rows, 2))


@rule
def cell(rules: Rules, column: int, row: int) -> int:
    return 1 << (column * (rules.rows + 1) + row)


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    """The grid starts empty."""


@rule
def mover(state: State, rules: Rules) -> int:
    return NOBODY if state.won or state.turns == rules.rows * rules.columns else state.turns & 1


@rule
def legal(state: State, rules: Rules, moves: Moves) -> None:
    for column in range(rules.columns):
        offer_if(moves, state.heights[column] < rules.rows, Act.DROP, column)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    seat, column = state.turns & 1, unpack(action)[1]
    if state.turns < rules.players:
        note(ledger.opened, seat, column)
    state.discs[seat] |= cell(rules, column, state.heights[column])
    state.heights[column] += 1
    state.turns += 1
    line = line_among(rules, state.discs[seat])
    if line != Ending.FULL_GRID:
        state.won = True
        ledger.ending, ledger.players[seat].line = line, 1


@rule
def line_among(rules: Rules, discs: int) -> int:
    """The kind of line that these discs hold, or `FULL_GRID` for none."""
    across = rules.rows + 1
    if _has_four(discs, 1):
        return Ending.COLUMN
    if _has_four(discs, across):
        return Ending.ROW
    if _has_four(discs, across + 1) or _has_four(discs, across - 1):
        return Ending.DIAGONAL
    return Ending.FULL_GRID


@rule
def _has_four(discs: int, step: int) -> bool:
    pairs = discs & discs >> step
    return pairs & pairs >> 2 * step != 0


@rule
def standing(state: State, rules: Rules, seat: int, result: Standing) -> None:
    result.score = state.won and seat != state.turns & 1


@rule
def invariants(state: State, rules: Rules) -> None:
    assert state.discs[0] & state.discs[1] == 0, "a cell holds one disc"
    filled, dropped = 0, 0
    for column in range(rules.columns):
        dropped += state.heights[column]
        for row in range(state.heights[column]):
            filled |= cell(rules, column, row)
    assert filled == state.discs[0] | state.discs[1], "discs fall to the lowest empty cell"
    assert dropped == state.turns, "each turn drops one disc"
    waiting = state.discs[state.turns & 1]
    assert line_among(rules, waiting) == Ending.FULL_GRID, "a line ends the game at once"
