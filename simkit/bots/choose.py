"""Choosing one of the legal moves."""

from simkit.kernel import Moves, rule
from simkit.kernel import engine as game
from simkit.kernel.chance import Stream, pick
from simkit.kernel.engine import Engine
from simkit.kernel.primitives import address_of, clear_bytes

from .bot import Bot, Method, Mind
from .explore import explore
from .lookahead import best_of, value_moves
from .search import search


@rule
def choose(engine: Engine, bot: Bot, mind: Mind, seat: int, stream: Stream, moves: Moves) -> int:
    """The move of a bot that looks at the game. `mind.world` is its redealt copy."""
    if bot.method == Method.POLICY:
        return _by_policy(engine, bot, mind, stream, moves)
    clear_bytes(mind.ledger, engine.ledger_size)
    value_moves(engine, bot, mind, seat, moves)
    if bot.doubt:
        return explore(engine, bot, mind, seat, stream, moves)
    if bot.budget:
        return search(engine, bot, mind, seat, stream, moves)
    return moves.actions[best_of(mind.worths, moves.count, stream)]


@rule
def _by_policy(engine: Engine, bot: Bot, mind: Mind, stream: Stream, moves: Moves) -> int:
    action = game.enter(engine, bot.policy, mind.world, address_of(bot.options), address_of(moves))
    for index in range(moves.count):
        if moves.actions[index] == action:
            return action
    assert bot.forbid.in_use or bot.prefer.in_use, "the policy chose a move that is not legal"
    return moves.actions[pick(stream, moves.count)]
