"""How a bot chooses while it learns: each close call is a small controlled trial."""

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import address_of
from simkit.kernel import Moves, rule
from simkit.kernel.chance import Stream, pick

from .bot import Bot, SearchScratch
from .lookahead import best_of, try_move

_BEST_ODDS = 1024
_MOST_HALVINGS = 11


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
