"""Looking one move ahead."""

from simkit.kernel import Moves, rule
from simkit.kernel import engine as game
from simkit.kernel.chance import Stream, pick
from simkit.kernel.engine import Engine
from simkit.kernel.primitives import copy_bytes

from .bot import Bot, Mind
from .restrict import restrict
from .value import value

WORST = -(2**62)


@rule
def try_move(engine: Engine, mind: Mind, state: int, action: int, result: int) -> None:
    copy_bytes(result, state, engine.state_size)
    game.apply(engine, result, mind.ledger, action)
    mind.work += 1


@rule
def value_moves(engine: Engine, bot: Bot, mind: Mind, seat: int, moves: Moves) -> None:
    """Fill `mind.worths`, trying every move in the same world."""
    for index in range(moves.count):
        try_move(engine, mind, mind.world, moves.actions[index], mind.trial)
        for _ in range(bot.finish):
            if game.is_settled(engine, mind.trial, seat) or game.mover(engine, mind.trial) != seat:
                break
            play_on(engine, bot, mind, seat, seat)
        mind.worths[index] = value(engine, bot, mind, mind.trial, seat)


@rule
def play_on(engine: Engine, bot: Bot, mind: Mind, seat: int, mover: int) -> bool:
    """In `mind.trial`, make the move that looks best to the mover. Says if there was a choice."""
    moves = mind.follow_ups
    game.legal(engine, mind.trial, moves)
    if mover == seat:
        restrict(engine, bot, mind.trial, moves)
    best, best_worth = 0, WORST
    for index in range(moves.count if moves.count > 1 else 0):
        try_move(engine, mind, mind.trial, moves.actions[index], mind.probe)
        worth = value(engine, bot, mind, mind.probe, mover)
        if worth > best_worth:
            best, best_worth = index, worth
    game.apply(engine, mind.trial, mind.ledger, moves.actions[best])
    return moves.count > 1


@rule
def best_of(worths: list[int], count: int, stream: Stream) -> int:
    """The place of the highest worth. Each of several equals has the same chance."""
    best, equals = 0, 1
    for index in range(1, count):
        if worths[index] > worths[best]:
            best, equals = index, 1
        elif worths[index] == worths[best]:
            equals += 1
            if pick(stream, equals) == 0:
                best = index
    return best
