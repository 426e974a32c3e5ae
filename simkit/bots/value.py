"""What a position is worth to a seat. Whole numbers only, so every processor agrees."""

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import (
    LANES,
    add_scaled,
    address_of,
    clear_bytes,
    differences,
    out_of_line,
    unchecked_rule,
)
from simkit.compiler.ranking import Ranking, Rivalry
from simkit.kernel import NOBODY, bit_count, fresh, rule
from simkit.kernel.primitives import view
from simkit.schema.bots import UNITS

from .bot import Bot, FeatureValues, Network, Recall, SearchScratch, Units


@rule
def value(engine: Engine, bot: Bot, scratch: SearchScratch, state: int, seat: int) -> int:
    is_over = game.mover(engine, state) == NOBODY
    if bot.network:
        network = view(Network, bot.network)
        if is_over:
            return _result(engine, state, seat, network.win, network.margin)
        game.features(engine, state, seat, address_of(scratch.seen))
        worth = network_value(network, scratch.recalls[seat], scratch.seen, engine.feature_count)
        if engine.rivalry.sides == 1:
            worth += network.margin * points_so_far(engine, state)
        return worth
    if bot.weighs_detail:
        game.features(engine, state, seat, address_of(scratch.seen))
    else:
        game.plain_features(engine, state, seat, address_of(scratch.seen))
    count = engine.feature_count if bot.weighs_detail else engine.plain_count
    worth = _weighted_sum(bot.weights, scratch.seen.values, count)
    if is_over:
        worth += _result(engine, state, seat, bot.win, 0) - bot.win // _chances(engine.rivalry)
    return worth


@rule
def _result(engine: Engine, state: int, seat: int, win: int, margin: int) -> int:
    """`win` for the whole win, and `margin` for each point ahead of the best rival."""
    ranking = fresh(Ranking)
    game.rank(engine, state, ranking)
    share = win // ranking.winners if ranking.ranks[seat] == 1 else 0
    return share + margin * ranking.leads[seat]


@out_of_line
@rule
def points_so_far(engine: Engine, state: int) -> int:
    """Of a side with no rival, whose network values only what is still to come.

    One that had to learn these too would underrate a bad score, and then refuse to end the game.
    """
    ranking = fresh(Ranking)
    game.rank(engine, state, ranking)
    return ranking.leads[0]


@rule
def _chances(rivalry: Rivalry) -> int:
    """An unfinished game counts as one win in so many. With no rival, the game itself is one."""
    return 2 if rivalry.sides == 1 and rivalry.can_be_lost else rivalry.sides


@unchecked_rule
def _weighted_sum(weights: list[int], features: list[int], count: int) -> int:
    added = 0
    for index in range(count):
        added += weights[index] * features[index]
    return added


@unchecked_rule
def network_value(network: Network, recall: Recall, seen: FeatureValues, count: int) -> int:
    """Only changed features are multiplied. The sums are exact, so their order is no matter."""
    if recall.edition != network.edition:
        recall.edition, recall.skip = network.edition, network.skip_at_rest
        recall.hidden = network.at_rest
        clear_bytes(address_of(recall.seen), 2 * count)
    hidden, skip = fresh(Units), recall.skip  # A copy of its own stays in registers.
    add_scaled(address_of(hidden), address_of(recall.hidden), 1)
    for start in range(0, count, LANES):
        changed = differences(address_of(seen) + 2 * start, address_of(recall.seen) + 2 * start)
        while changed:
            feature = start + bit_count((changed & -changed) - 1)
            changed &= changed - 1
            weights, now = network.inputs[feature], seen.values[feature]
            change = min(max(now, weights.low), weights.high)
            change -= min(max(recall.seen.values[feature], weights.low), weights.high)
            recall.seen.values[feature] = now
            skip += weights.skip * change
            add_scaled(address_of(hidden), address_of(weights.hidden), change)
    recall.hidden, recall.skip = hidden, skip
    return skip + _output(network, recall.hidden)


@out_of_line
@unchecked_rule
def _output(network: Network, hidden: Units) -> int:
    added = 0
    for unit in range(UNITS):
        added += max(hidden.values[unit], 0) * network.output.values[unit]
    return added
