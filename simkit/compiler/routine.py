"""The steps that need no redeal: chance, and moves made at random or by an open policy.

This loop is compiled with each game, so it calls the rules directly and not through the engine.
"""

from collections.abc import Callable
from enum import auto
from typing import Annotated, Any

from simkit.kernel.actions import MAX_MOVES, Moves
from simkit.kernel.chance import Stream, pick
from simkit.kernel.game import Game, PolicyOptions
from simkit.kernel.primitives import rule
from simkit.kernel.records import MAX_PLAYERS, Flag, Int8, Int64, Record
from simkit.kernel.state import CHANCE, STALLED
from simkit.kernel.words import Words

from .primitives import require

NO_ACTION = -1
ROUTINE = "routine"

_NO_SUCH_SEAT = (
    "mover returned seat {}, which this game does not have: in rules, seats count from 0 to one "
    "less than the players"
)
_TOO_MANY_MOVES = f"legal counted {{}} moves, and there is room for {MAX_MOVES}"


class Halt(Words):
    STEPPED = auto()
    """It took as many steps as it was allowed."""
    CHOICE = auto()
    """A bot must choose among the moves."""
    OVER = auto()


class Routine(Record):
    steps: Int64
    last_step: Int64
    step_cap: Int64
    players: Int64
    """Not the rules' own count, which a game could write over."""
    decisions: Int64
    mover: Int64
    options: Int64
    """How many moves were legal, before any restriction."""
    action: Int64
    """The latest step's action. While a slot waits, Python puts one of `moves` here."""
    at_random: Annotated[list[Flag], MAX_PLAYERS]
    open_policies: Annotated[list[Int8], MAX_PLAYERS]
    """Each seat's place among `open_policies`, from 1, or 0."""
    policy_options: Annotated[list[PolicyOptions], MAX_PLAYERS]
    streams: Annotated[list[Stream], MAX_PLAYERS]
    moves: Moves


@rule
def require_mover(seat: int, players: int) -> None:
    require(STALLED <= seat < players, _NO_SUCH_SEAT, seat)


@rule
def require_moves(moves: Moves) -> None:
    require(moves.count > 0, "the seat to move has no legal move", 0)
    require(moves.count <= MAX_MOVES, _TOO_MANY_MOVES, moves.count)


@rule
def is_offered(moves: Moves, count: int, action: int) -> bool:
    """Among the first so many."""
    for place in range(count):
        if moves.actions[place] == action:
            return True
    return False


def open_policies(game: Game) -> list[str]:
    """Those that are known to change nothing and to see no secret, so they need no copy."""
    return [name for name, one in game.policies.items() if hasattr(one.choose, "is_open")]


def all_entries(game: Game) -> dict[str, Callable[..., Any]]:
    return game.entries() | {ROUTINE: _routine_of(game)}


def _one_of(choosers: list[Callable[..., int]]) -> Callable[..., int]:
    """Compiled code cannot index a list of functions, so each passes on to the rest."""
    if not choosers:
        return _no_policy
    first, others = choosers[0], _one_of(choosers[1:])

    @rule
    def choose(state: Any, rules: Any, place: int, options: PolicyOptions, moves: Moves) -> int:
        if place == 1:
            return first(state, rules, options, moves)
        return others(state, rules, place - 1, options, moves)

    return choose


@rule
def _no_policy(state: Any, rules: Any, place: int, options: PolicyOptions, moves: Moves) -> int:
    return NO_ACTION


def _routine_of(game: Game) -> Callable[..., int]:
    choosers = [game.policies[name].choose for name in open_policies(game)]
    has_policies, by_policy = bool(choosers), _one_of(choosers)
    mover, legal, apply, resolve_chance = game.mover, game.legal, game.apply, game.resolve_chance

    @rule
    def play_routine(state: Any, rules: Any, ledger: Any, routine: Routine) -> int:
        moves = routine.moves
        while routine.steps < routine.last_step:
            seat = routine.mover = mover(state, rules)
            require_mover(seat, routine.players)
            if seat < CHANCE or routine.steps >= routine.step_cap:
                return Halt.OVER
            if seat == CHANCE:
                routine.action = NO_ACTION
                resolve_chance(state, rules, ledger)
            else:
                moves.count = 0
                legal(state, rules, moves)
                count = routine.options = moves.count
                require_moves(moves)
                routine.decisions += count > 1
                stream, policy = routine.streams[seat], routine.open_policies[seat]
                if routine.at_random[seat]:
                    action = moves.actions[pick(stream, count) if count > 1 else 0]
                elif not (has_policies and policy):
                    return Halt.CHOICE
                elif count > 1:
                    action = by_policy(state, rules, policy, routine.policy_options[seat], moves)
                    is_legal = is_offered(moves, count, action)
                    assert is_legal, "the policy chose a move that is not legal"
                else:
                    action = moves.actions[0]
                routine.action = action
                apply(state, rules, ledger, action)
            routine.steps += 1
        return Halt.STEPPED

    records = {"state": game.state_type, "rules": game.rules_type, "ledger": game.ledger_type}
    play_routine.__annotations__.update(records)
    return play_routine
