"""Looking further: the most promising moves are played on for a while, in redealt worlds."""

from typing import Annotated

from simkit.kernel import CHANCE, Int64, Moves, Record, fresh, rule
from simkit.kernel import engine as game
from simkit.kernel.chance import Stream
from simkit.kernel.engine import Engine
from simkit.kernel.primitives import copy_bytes

from .bot import Bot, Mind
from .lookahead import WORST, best_of, play_on, try_move
from .value import value

MAX_WIDTH = 32
_MOST_STEPS_A_DECISION = 8


class _Candidates(Record):
    moves: Annotated[list[Int64], MAX_WIDTH]
    totals: Annotated[list[Int64], MAX_WIDTH]
    first: Annotated[list[Int64], MAX_WIDTH]


@rule
def search(engine: Engine, bot: Bot, mind: Mind, seat: int, stream: Stream, moves: Moves) -> int:
    """The move to play, given `mind.worths` from one step ahead."""
    candidates, width = fresh(_Candidates), min(bot.width, moves.count)
    for place in range(width):
        best = best_of(mind.worths, moves.count, stream)
        candidates.first[place] = mind.worths[best]
        candidates.moves[place], mind.worths[best] = moves.actions[best], WORST
    for world in range(max(bot.budget // (bot.width * bot.depth), 1)):
        if world:
            copy_bytes(mind.trial, mind.world, engine.state_size)
            game.redeal(engine, mind.trial, seat, stream, mind.world)
        for place in range(width):
            try_move(engine, mind, mind.world, candidates.moves[place], mind.trial)
            candidates.totals[place] += _play_out(engine, bot, mind, seat) * 4 + candidates.first[
                place
            ] * (bot.mode >> 2)
    return candidates.moves[best_of(candidates.totals, width, stream)]


@rule
def _play_out(engine: Engine, bot: Bot, mind: Mind, seat: int) -> int:
    decisions, luck = 0, 0
    for _ in range(_MOST_STEPS_A_DECISION * bot.depth):
        mover = game.mover(engine, mind.trial)
        if decisions == bot.depth or mover < CHANCE:
            break
        if mover != CHANCE:
            decisions += play_on(engine, bot, mind, seat, mover)
            continue
        if bot.mode & 3 == 1:
            break
        if bot.mode & 3 == 0:
            luck -= value(engine, bot, mind, mind.trial, seat)
        game.resolve_chance(engine, mind.trial, mind.ledger)
        if bot.mode & 3 == 0:
            luck += value(engine, bot, mind, mind.trial, seat)
    return value(engine, bot, mind, mind.trial, seat) - luck
