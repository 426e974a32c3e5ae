"""How a bot chooses while it learns: each close call is a small controlled trial."""

from simkit.kernel import Moves, rule
from simkit.kernel import engine as game
from simkit.kernel.chance import Stream, pick
from simkit.kernel.engine import Engine
from simkit.kernel.primitives import address_of

from .bot import Bot, Mind
from .lookahead import best_of, try_move

_BEST_ODDS = 1024
_MOST_HALVINGS = 11


@rule
def explore(engine: Engine, bot: Bot, mind: Mind, seat: int, stream: Stream, moves: Moves) -> int:
    """Draw two moves by `mind.worths`. Play the first, and keep the second as its alternative."""
    odds, best, total = mind.worths, mind.worths[best_of(mind.worths, moves.count, stream)], 0
    for index in range(moves.count):
        halvings, rest = divmod(best - mind.worths[index], bot.doubt)
        between = _BEST_ODDS - _BEST_ODDS * rest // (2 * bot.doubt)
        odds[index] = between >> min(halvings, _MOST_HALVINGS)
        total += odds[index]
    played, other = _drawn(odds, pick(stream, total)), _drawn(odds, pick(stream, total))
    mind.strayed, mind.has_alternative = odds[played] < _BEST_ODDS, other != played
    if mind.has_alternative:
        try_move(engine, mind, mind.world, moves.actions[other], mind.trial)
        game.features(engine, mind.trial, seat, address_of(mind.alternative))
    return moves.actions[played]


@rule
def _drawn(odds: list[int], lot: int) -> int:
    index = 0
    while lot >= odds[index]:
        lot, index = lot - odds[index], index + 1
    return index
