"""What a position is worth to a seat. Whole numbers only, so every processor agrees."""

from simkit.kernel import NOBODY, fresh, rule
from simkit.kernel import engine as game
from simkit.kernel.engine import Engine
from simkit.kernel.primitives import address_of, unchecked_rule
from simkit.kernel.standing import Ranking

from .bot import Bot, Mind


@rule
def value(engine: Engine, bot: Bot, mind: Mind, state: int, seat: int) -> int:
    game.features(engine, state, seat, address_of(mind.seen))
    worth = _weighted_sum(bot.weights, mind.seen.values, engine.feature_count)
    if bot.win and game.mover(engine, state) == NOBODY:
        ranking = fresh(Ranking)
        game.rank(engine, state, ranking)
        share = bot.win // ranking.winners if ranking.ranks[seat] == 1 else 0
        worth += share - bot.win // engine.players
    return worth


@unchecked_rule
def _weighted_sum(weights: list[int], features: list[int], count: int) -> int:
    added = 0
    for index in range(count):
        added += weights[index] * features[index]
    return added
