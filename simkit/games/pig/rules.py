"""The rules of Pig, and the classic way to play it."""

from simkit.kernel import (
    CHANCE,
    NOBODY,
    Moves,
    PolicyOptions,
    Standing,
    offer,
    roll_die,
    rule,
    sample,
)

from .state import DIE, Act, Ledger, Rules, State

LOSING_ROLL = 1


@rule
def set_up(state: State, rules: Rules, ledger: Ledger) -> None:
    """Everything starts at 0, with seat 1 to move."""


@rule
def mover(state: State, rules: Rules) -> int:
    if state.over:
        return NOBODY
    return CHANCE if state.rolling else state.seat


@rule
def legal(state: State, rules: Rules, moves: Moves) -> None:
    offer(moves, Act.ROLL)
    if state.turn_total > 0:
        offer(moves, Act.HOLD)


@rule
def apply(state: State, rules: Rules, ledger: Ledger, action: int) -> None:
    if action == Act.ROLL:
        state.rolling = True
        return
    state.scores[state.seat] += state.turn_total
    ledger.players[state.seat].banked += state.turn_total
    state.over = state.scores[state.seat] >= rules.goal
    end_turn(state, rules, ledger)


@rule
def resolve_chance(state: State, rules: Rules, ledger: Ledger) -> None:
    state.rolling = False
    state.last_roll = roll_die(state, DIE, rules.die_sides)
    if state.last_roll == LOSING_ROLL:
        ledger.players[state.seat].busts += 1
        end_turn(state, rules, ledger)
    else:
        state.turn_total += state.last_roll


@rule
def end_turn(state: State, rules: Rules, ledger: Ledger) -> None:
    state.turn_total = 0
    state.seat = state.seat + 1 if state.seat + 1 < rules.players else 0
    if state.over or state.seat == 0:
        for seat in range(rules.players):
            sample(ledger.score, seat, state.turns // rules.players + 1, state.scores[seat])
    state.turns += 1


@rule
def standing(state: State, rules: Rules, seat: int, result: Standing) -> None:
    result.score = state.scores[seat]


@rule
def invariants(state: State, rules: Rules) -> None:
    assert state.seat == state.turns % rules.players, "turns alternate"
    assert state.turn_total >= 0, "a turn total is never negative"
    at_goal = 0
    for seat in range(rules.players):
        at_goal += state.scores[seat] >= rules.goal
    assert at_goal == state.over, "the game is over when one player has reached the goal"


@rule
def hold_at(state: State, rules: Rules, options: PolicyOptions, moves: Moves) -> int:
    would_win = state.scores[state.seat] + state.turn_total >= rules.goal
    return Act.HOLD if would_win or state.turn_total >= options.values[0] else Act.ROLL
