"""Choosing one of the legal moves."""

from simkit.kernel import Moves, rule
from simkit.kernel import engine as game
from simkit.kernel.chance import Stream, pick
from simkit.kernel.engine import Engine
from simkit.kernel.primitives import address_of, clear_bytes, copy_bytes

from .bot import Bot, Method, Mind
from .value import value

_WORST = -(2**62)


@rule
def choose(engine: Engine, bot: Bot, mind: Mind, seat: int, stream: Stream, moves: Moves) -> int:
    """The move of a bot that looks at the game. `mind.world` is its redealt copy."""
    if bot.method == Method.POLICY:
        options = address_of(bot.options)
        return game.enter(engine, bot.policy, mind.world, options, address_of(moves))
    clear_bytes(mind.ledger, engine.ledger_size)
    best, best_worth, equals = 0, _WORST, 0
    for index in range(moves.count):
        _try(engine, mind, mind.world, moves.actions[index], mind.trial)
        _finish_move(engine, bot, mind, seat)
        worth = value(engine, bot, mind, mind.trial, seat)
        if worth > best_worth:
            best, best_worth, equals = index, worth, 1
        elif worth == best_worth:
            equals += 1
            if pick(stream, equals) == 0:  # Each of the equal moves is kept with equal chance.
                best = index
    return moves.actions[best]


@rule
def _try(engine: Engine, mind: Mind, state: int, action: int, result: int) -> None:
    copy_bytes(result, state, engine.state_size)
    game.apply(engine, result, mind.ledger, action)
    mind.work += 1


@rule
def _finish_move(engine: Engine, bot: Bot, mind: Mind, seat: int) -> None:
    """Play the rest of the seat's move in `mind.trial`, taking what looks best at each step."""
    moves = mind.follow_ups
    for _ in range(bot.finish):
        if game.is_settled(engine, mind.trial, seat) or game.mover(engine, mind.trial) != seat:
            return
        game.legal(engine, mind.trial, moves)
        best, best_worth = 0, _WORST
        for index in range(moves.count if moves.count > 1 else 0):
            _try(engine, mind, mind.trial, moves.actions[index], mind.probe)
            worth = value(engine, bot, mind, mind.probe, seat)
            if worth > best_worth:
                best, best_worth = index, worth
        game.apply(engine, mind.trial, mind.ledger, moves.actions[best])
