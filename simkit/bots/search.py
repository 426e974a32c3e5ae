"""Looking further: the most promising moves are played on for a while, in redealt worlds."""

from typing import Annotated

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import copy_bytes
from simkit.kernel import CHANCE, GameState, Int64, Moves, Record, fresh, rule
from simkit.kernel.chance import Stream
from simkit.kernel.primitives import mix, view

from .bot import Bot, Network, SearchScratch, Surprises
from .lookahead import WORST, best_of, play_on, try_move
from .value import value

MAX_WIDTH = 10
MAX_DEPTH = 10
_TRIES = 4
_FULL_TRUST = 16
_MEMORY = 512
"""About how many steps of chance its surprises are kept for."""
_FINEST, _LARGEST = 2**12, 2**20
"""Changes are scaled and bounded by these, so that their squares cannot overflow."""
_MOST_STEPS_A_DECISION = 8
_PLAY_OUT_WEIGHT = 2
"""Against 1 for the value one step ahead. Their errors differ, so a blend beats either."""


class _Candidates(Record):
    actions: Annotated[list[Int64], MAX_WIDTH]
    totals: Annotated[list[Int64], MAX_WIDTH]


@rule
def search(
    engine: Engine, bot: Bot, scratch: SearchScratch, seat: int, stream: Stream, moves: Moves
) -> int:
    """The move to play, given `scratch.worths` from one step ahead."""
    candidates, width = fresh(_Candidates), min(bot.width, moves.count)
    worlds = max(bot.budget // (bot.width * bot.depth), 1)
    for place in range(width):
        best = best_of(scratch.worths, moves.count, stream)
        candidates.actions[place] = moves.actions[best]
        candidates.totals[place], scratch.worths[best] = worlds * scratch.worths[best], WORST
    for world in range(worlds):
        if world:
            copy_bytes(scratch.trial, scratch.world, engine.state_size)
            game.redeal(engine, scratch.trial, seat, stream, scratch.world)
        for place in range(width):
            try_move(engine, scratch, scratch.world, candidates.actions[place], scratch.trial)
            candidates.totals[place] += _PLAY_OUT_WEIGHT * _play_out(engine, bot, scratch, seat)
    return candidates.actions[best_of(candidates.totals, width, stream)]


@rule
def _play_out(engine: Engine, bot: Bot, scratch: SearchScratch, seat: int) -> int:
    """The value some decisions on, less the luck of the rolls and draws along the way."""
    decisions, luck = 1, 0
    for _ in range(_MOST_STEPS_A_DECISION * bot.depth):
        mover = game.mover(engine, scratch.trial)
        if decisions >= bot.depth or mover < CHANCE:
            break
        if mover == CHANCE:
            luck += _roll(engine, bot, scratch, seat)
        else:
            decisions += play_on(engine, bot, scratch, seat, mover)
    return value(engine, bot, scratch, scratch.trial, seat) - luck


@rule
def _roll(engine: Engine, bot: Bot, scratch: SearchScratch, seat: int) -> int:
    """Resolve chance in `scratch.trial`. Gives how far the value then lies above its average.

    The value before the step tells that average, but errs where the step does much besides
    rolling. The mean of a few tries is never biased, but noisy. It counts for as much as tries
    have agreed with each other so far in this game.
    """
    surprises = view(Surprises, scratch.surprises)
    before = value(engine, bot, scratch, scratch.trial, seat)
    unit = view(Network, bot.network).win // _FINEST + 1 if bot.network else 1
    change, changes, rough, squares = 0, 0, 0, 0
    for attempt in range(1, _TRIES + 1):
        state = scratch.trial if attempt == _TRIES else _with_other_luck(engine, scratch, attempt)
        game.resolve_chance(engine, state, scratch.ledger)
        change = value(engine, bot, scratch, state, seat) - before
        small = min(max(change // unit, -_LARGEST), _LARGEST)
        changes, rough, squares = changes + change, rough + small, squares + small * small
    trust = _trust_in_tries(surprises)
    surprises.together += rough * rough - surprises.together // _MEMORY
    surprises.apart += squares - surprises.apart // _MEMORY
    return change - changes * trust // (_TRIES * _FULL_TRUST)


@rule
def _with_other_luck(engine: Engine, scratch: SearchScratch, attempt: int) -> int:
    copy_bytes(scratch.probe, scratch.trial, engine.state_size)
    other = view(GameState, scratch.probe)
    other.seed = mix(other.seed, attempt)
    return scratch.probe


@rule
def _trust_in_tries(surprises: Surprises) -> int:
    """The share of their mean's square that is not noise, less what a few tries show by luck."""
    agreed = _TRIES * (surprises.together - surprises.apart)
    share = _FULL_TRUST * agreed // ((_TRIES - 1) * surprises.together + 1)
    return max(2 * share - _FULL_TRUST, 0)
