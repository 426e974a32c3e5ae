"""Looking further: a network's best few moves are played on by the network, in redealt worlds."""

from typing import Annotated

from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import clear_bytes, copy_bytes, out_of_line
from simkit.kernel import CHANCE, NOBODY, Int64, Moves, Record, fresh, rule
from simkit.kernel.chance import Stream
from simkit.kernel.primitives import view
from simkit.schema.networks import ONE

from ..bot import Bot, SearchScratch
from ..lookahead import WORST, best_of, try_move
from ..restrict import restrict
from .choosing import favourite, judge, look, shortlist
from .extras import final_worth
from .layers import rate_moves
from .records import PARTS, Mind, Network

_WIDTH, _DEPTH = 4, 8
_WORLD_WEIGHT = 8
"""Logits for each unit of value that a move gains in one world."""
_QUIET = (ONE // 10) ** 2
"""Where moves' gains vary more than this between worlds, each world counts for that much less."""
_FEWEST_WORLDS = 3
"""Before a move is dropped. Fewer cannot tell a bad move from bad luck."""
_HOPELESS = 6 * ONE
_MOST_STEPS = 2000


class _Candidates(Record):
    actions: Annotated[list[Int64], _WIDTH]
    logits: Annotated[list[Int64], _WIDTH]
    results: Annotated[list[Int64], _WIDTH]
    """In the latest world."""
    sums: Annotated[list[Int64], _WIDTH]
    totals: Annotated[list[Int64], _WIDTH]
    count: Int64
    worlds: Int64
    squares: Int64
    freedom: Int64
    """Their ratio is the variance of the luck that does not fall on all the moves alike."""


@out_of_line
@rule
def network_move(
    engine: Engine,
    bot: Bot,
    scratch: SearchScratch,
    state: int,
    seat: int,
    moves: Moves,
    stream: Stream,
) -> int:
    """`state` is the true one. A policy alone reads nothing but what its seat may see of it."""
    network, mind = view(Network, bot.network), view(Mind, scratch.mind)
    if network.needs_redeal or bot.budget:
        game.redeal(engine, state, seat, stream, scratch.world)
        clear_bytes(scratch.ledger, engine.ledger_size)
        state = scratch.world
    look(engine, network, mind, mind.real, state, seat)
    if bot.budget:
        return _search(engine, bot, scratch, seat, moves, stream)
    best = favourite(engine, bot, scratch, mind.real, state, moves, stream)
    return moves.actions[best]


@out_of_line
@rule
def _search(
    engine: Engine, bot: Bot, scratch: SearchScratch, seat: int, moves: Moves, stream: Stream
) -> int:
    """Each world's evidence is added to what the network thought, and the hopeless drop out."""
    network, mind = view(Network, bot.network), view(Mind, scratch.mind)
    thought, candidates = mind.real.thought, fresh(_Candidates)
    rate_moves(engine, network, scratch.world, moves, thought)
    shortlist(network, thought, moves.count, max(network.width, _WIDTH), network.gap, stream, 0)
    if network.width > 1 and thought.count > 1:
        judge(engine, bot, scratch, mind.real, scratch.world, moves)
    candidates.count = min(_WIDTH, thought.count)
    for place in range(candidates.count):
        best = best_of(thought.logits, thought.count, stream)
        candidates.actions[place] = moves.actions[thought.listed[best]]
        candidates.logits[place], thought.logits[best] = thought.logits[best], WORST
    until = mind.decisions + bot.budget
    _weigh(candidates)
    while candidates.count > 1 and mind.decisions < until:
        for place in range(candidates.count):
            try_move(engine, scratch, scratch.world, candidates.actions[place], scratch.trial)
            candidates.results[place] = play_out(engine, bot, scratch, seat, stream)
        _add_world(candidates)
        _weigh(candidates)
        copy_bytes(scratch.trial, scratch.world, engine.state_size)
        game.redeal(engine, scratch.trial, seat, stream, scratch.world)
    return candidates.actions[best_of(candidates.totals, candidates.count, stream)]


@rule
def _add_world(candidates: _Candidates) -> None:
    count, earlier, shared, squares = candidates.count, candidates.worlds, 0, 0
    for place in range(count):
        luck = candidates.results[place] - candidates.sums[place] // max(earlier, 1)
        shared, squares = shared + luck, squares + luck * luck
        candidates.sums[place] += candidates.results[place]
    candidates.worlds += 1
    candidates.squares += (squares - shared * shared // count) // candidates.worlds * earlier
    candidates.freedom += (count - 1) * (earlier > 0)


@rule
def _weigh(candidates: _Candidates) -> None:
    """Fill in `totals`, and drop the hopeless."""
    variance = max(candidates.squares // max(candidates.freedom, 1), _QUIET)
    weight, best, kept = _WORLD_WEIGHT * PARTS * _QUIET // variance, WORST, 0
    for place in range(candidates.count):
        total = candidates.logits[place] + weight * candidates.sums[place] // PARTS
        candidates.totals[place], best = total, max(best, total)
    is_early = 0 < candidates.worlds < _FEWEST_WORLDS
    for place in range(candidates.count):
        candidates.actions[kept] = candidates.actions[place]
        candidates.logits[kept] = candidates.logits[place]
        candidates.sums[kept] = candidates.sums[place]
        candidates.totals[kept] = candidates.totals[place]
        kept += is_early or candidates.totals[place] >= best - _HOPELESS
    candidates.count = kept


@out_of_line
@rule
def play_out(engine: Engine, bot: Bot, scratch: SearchScratch, seat: int, stream: Stream) -> int:
    """Play on in `scratch.trial`, up to the seat's first choice after `_DEPTH` of anyone's."""
    network, mind, state = view(Network, bot.network), view(Mind, scratch.mind), scratch.trial
    level, moves, decisions = mind.imagined, mind.imagined.thought.moves, 1
    mind.decisions += 1
    for _ in range(_MOST_STEPS):
        mover = game.mover(engine, state)
        if mover < CHANCE:
            return final_worth(engine, network, state, seat, mover == NOBODY)
        if mover == CHANCE:
            game.resolve_chance(engine, state, scratch.ledger)
            continue
        game.legal(engine, state, moves)
        if mover == seat:
            restrict(engine, bot, state, moves)
        best = 0
        if moves.count > 1:
            if mover == seat and decisions >= _DEPTH:
                break
            look(engine, network, mind, level, state, mover)
            best = favourite(engine, bot, scratch, level, state, moves, stream)
            decisions, mind.decisions = decisions + 1, mind.decisions + 1
        game.apply(engine, state, scratch.ledger, moves.actions[best])
        scratch.work += 1
    look(engine, network, mind, level, state, seat)
    return level.thought.now.worth
