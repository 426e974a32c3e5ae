"""Choosing one of the legal moves."""

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import address_of, clear_bytes
from simkit.kernel import Moves, rule
from simkit.kernel.chance import Stream, pick

from .bot import Bot, Method, SearchScratch
from .explore import explore
from .lookahead import best_of, value_moves
from .search import search


@rule
def choose(
    engine: Engine, bot: Bot, scratch: SearchScratch, seat: int, stream: Stream, moves: Moves
) -> int:
    """The move of a bot that looks at the game. `scratch.world` is its redealt copy."""
    if bot.method == Method.POLICY:
        return _by_policy(engine, bot, scratch, stream, moves)
    clear_bytes(scratch.ledger, engine.ledger_size)
    value_moves(engine, bot, scratch, seat, moves)
    if bot.doubt:
        return explore(engine, bot, scratch, seat, stream, moves)
    if bot.budget:
        return search(engine, bot, scratch, seat, stream, moves)
    return moves.actions[best_of(scratch.worths, moves.count, stream)]


@rule
def _by_policy(
    engine: Engine, bot: Bot, scratch: SearchScratch, stream: Stream, moves: Moves
) -> int:
    options = address_of(bot.options)
    action = game.enter(engine, bot.policy, scratch.world, options, address_of(moves))
    for index in range(moves.count):
        if moves.actions[index] == action:
            return action
    assert bot.forbid.in_use or bot.prefer.in_use, "the policy chose a move that is not legal"
    return moves.actions[pick(stream, moves.count)]
