"""Looking further: the most promising moves are played on for a while, in redealt worlds."""

from typing import Annotated

from simkit.kernel import CHANCE, GameState, Int64, Moves, Record, fresh, rule
from simkit.kernel import engine as game
from simkit.kernel.chance import Stream
from simkit.kernel.engine import Engine
from simkit.kernel.primitives import copy_bytes, mix, view

from .bot import Bot, Mind
from .lookahead import WORST, best_of, play_on, try_move
from .value import value

MAX_WIDTH = 10
MAX_DEPTH = 10
_OTHER_ROLLS = 3
_MOST_STEPS_A_DECISION = 8
_PLAY_OUT_WEIGHT = 2
"""Against 1 for the value one step ahead. Their errors differ, so a blend beats either."""


class _Candidates(Record):
    actions: Annotated[list[Int64], MAX_WIDTH]
    totals: Annotated[list[Int64], MAX_WIDTH]


@rule
def search(engine: Engine, bot: Bot, mind: Mind, seat: int, stream: Stream, moves: Moves) -> int:
    """The move to play, given `mind.worths` from one step ahead."""
    candidates, width = fresh(_Candidates), min(bot.width, moves.count)
    worlds = max(bot.budget // (bot.width * bot.depth), 1)
    for place in range(width):
        best = best_of(mind.worths, moves.count, stream)
        candidates.actions[place] = moves.actions[best]
        candidates.totals[place], mind.worths[best] = worlds * mind.worths[best], WORST
    for world in range(worlds):
        if world:
            copy_bytes(mind.trial, mind.world, engine.state_size)
            game.redeal(engine, mind.trial, seat, stream, mind.world)
        for place in range(width):
            try_move(engine, mind, mind.world, candidates.actions[place], mind.trial)
            candidates.totals[place] += _PLAY_OUT_WEIGHT * _play_out(engine, bot, mind, seat)
    return candidates.actions[best_of(candidates.totals, width, stream)]


@rule
def _play_out(engine: Engine, bot: Bot, mind: Mind, seat: int) -> int:
    """The value some decisions on, less the luck of the rolls and draws along the way."""
    decisions, luck = 1, 0
    for _ in range(_MOST_STEPS_A_DECISION * bot.depth):
        mover = game.mover(engine, mind.trial)
        if decisions >= bot.depth or mover < CHANCE:
            break
        if mover == CHANCE:
            luck -= _expected(engine, bot, mind, seat)
            game.resolve_chance(engine, mind.trial, mind.ledger)
            luck += value(engine, bot, mind, mind.trial, seat)
        else:
            decisions += play_on(engine, bot, mind, seat, mover)
    return value(engine, bot, mind, mind.trial, seat) - luck


@rule
def _expected(engine: Engine, bot: Bot, mind: Mind, seat: int) -> int:
    """The value after a roll or a draw, on average.

    The value before it says that too, but errs where the step does much besides rolling.
    """
    added = value(engine, bot, mind, mind.trial, seat)
    for sample in range(_OTHER_ROLLS):
        copy_bytes(mind.probe, mind.trial, engine.state_size)
        other = view(GameState, mind.probe)
        other.seed = mix(other.seed, sample)
        game.resolve_chance(engine, mind.probe, mind.ledger)
        added += value(engine, bot, mind, mind.probe, seat)
    return added // (1 + _OTHER_ROLLS)
