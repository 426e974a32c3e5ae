"""Choosing one of the legal moves."""

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import address_of, clear_bytes
from simkit.compiler.routine import is_offered
from simkit.kernel import Moves, rule
from simkit.kernel.chance import Stream, pick

from .bot import Bot, Method, SearchScratch
from .lookahead import best_of, try_move, value_moves
from .search import search

_BEST_ODDS = 1024
_MOST_HALVINGS = 11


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
    if is_offered(moves, moves.count, action):
        return action
    assert bot.forbid.in_use or bot.prefer.in_use, "the policy chose a move that is not legal"
    return moves.actions[pick(stream, moves.count)]


@rule
def explore(
    engine: Engine, bot: Bot, scratch: SearchScratch, seat: int, stream: Stream, moves: Moves
) -> int:
    """Draw two moves by `scratch.worths`. Play one, and keep the other as its alternative."""
    best = scratch.worths[best_of(scratch.worths, moves.count, stream)]
    odds, total = scratch.worths, 0
    for index in range(moves.count):
        halvings, rest = divmod(best - scratch.worths[index], bot.doubt)
        between = _BEST_ODDS - _BEST_ODDS * rest // (2 * bot.doubt)
        odds[index] = between >> min(halvings, _MOST_HALVINGS)
        total += odds[index]
    played, other = _drawn(odds, pick(stream, total)), _drawn(odds, pick(stream, total))
    scratch.strayed, scratch.has_alternative = odds[played] < _BEST_ODDS, other != played
    if scratch.has_alternative:
        try_move(engine, scratch, scratch.world, moves.actions[other], scratch.trial)
        game.features(engine, scratch.trial, seat, address_of(scratch.alternative))
    return moves.actions[played]


@rule
def _drawn(odds: list[int], lot: int) -> int:
    index = 0
    while lot >= odds[index]:
        lot, index = lot - odds[index], index + 1
    return index
