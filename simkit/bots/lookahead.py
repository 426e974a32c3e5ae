"""Looking one move ahead."""

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import copy_bytes
from simkit.kernel import Moves, rule
from simkit.kernel.chance import Stream, pick

from .bot import Bot, SearchScratch
from .restrict import restrict
from .value import value

WORST = -(2**62)


@rule
def try_move(engine: Engine, scratch: SearchScratch, state: int, action: int, result: int) -> None:
    copy_bytes(result, state, engine.state_size)
    game.apply(engine, result, scratch.ledger, action)
    scratch.work += 1


@rule
def value_moves(engine: Engine, bot: Bot, scratch: SearchScratch, seat: int, moves: Moves) -> None:
    """Fill `scratch.worths`, trying every move in the same world."""
    for index in range(moves.count):
        try_move(engine, scratch, scratch.world, moves.actions[index], scratch.trial)
        for _ in range(bot.finish):
            settled = game.is_settled(engine, scratch.trial, seat)
            if settled or game.mover(engine, scratch.trial) != seat:
                break
            play_on(engine, bot, scratch, seat, seat)
        scratch.worths[index] = value(engine, bot, scratch, scratch.trial, seat)


@rule
def play_on(engine: Engine, bot: Bot, scratch: SearchScratch, seat: int, mover: int) -> bool:
    """In `scratch.trial`, make the mover's best-looking move. Says if there was a choice."""
    moves = scratch.follow_ups
    game.legal(engine, scratch.trial, moves)
    if mover == seat:
        restrict(engine, bot, scratch.trial, moves)
    best, best_worth = 0, WORST
    for index in range(moves.count if moves.count > 1 else 0):
        try_move(engine, scratch, scratch.trial, moves.actions[index], scratch.probe)
        worth = value(engine, bot, scratch, scratch.probe, mover)
        if worth > best_worth:
            best, best_worth = index, worth
    game.apply(engine, scratch.trial, scratch.ledger, moves.actions[best])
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
