"""One decision of the learner: drawn by its chances, and kept on the tape."""

from simkit.bots.bot import MILLION, Bot, SearchScratch
from simkit.bots.lookahead import try_move
from simkit.bots.neural.choosing import judge, logit_of, look, shortlist
from simkit.bots.neural.layers import rate_moves
from simkit.bots.neural.records import Mind, Network, Node, Thought
from simkit.bots.neural.searching import play_out
from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import (
    address_of,
    call,
    clear_bytes,
    copy_bytes,
    out_of_line,
    unchecked_rule,
)
from simkit.compiler.vectors import Real
from simkit.engine.driver_records import GameSlot
from simkit.kernel import GameState, Moves, Record, rule
from simkit.kernel.chance import Stream, pick
from simkit.kernel.primitives import mix, view
from simkit.kernel.records import shape_of
from simkit.schema.networks import ONE

from .records import ODDS, ODDS_A_LOGIT, STRIDE, USE_SIZE, Desk, Lesson, Step, Use
from .surveying import survey

_NODE_SIZE = shape_of(Node).size
_NEGLIGIBLE = 0.002
_LOTS = 1 << 22
_NONE = -1
_GAPLESS, _NO_GAP = 8, 1 << 40
"""One list in so many has no gap, so that a move which was written off can come back."""
_REPEATS = 4
"""After so many, a bounty is halved."""


class _Bounty(Record):
    size: Real


@out_of_line
@rule
def act(engine: Engine, lesson: Lesson, desk: Desk, slot: GameSlot, scratch: SearchScratch) -> int:
    bot, mind = view(Bot, lesson.bot), view(Mind, scratch.mind)
    network, level, thought = view(Network, bot.network), mind.real, mind.real.thought
    seat, stream, state, moves = slot.mover, slot.streams[slot.mover], slot.state, slot.moves
    taught = _taught(lesson, desk, slot, scratch) if lesson.teacher else _NONE
    if network.needs_redeal:
        game.redeal(engine, state, seat, stream, scratch.world)
        clear_bytes(scratch.ledger, engine.ledger_size)
        state = scratch.world
    shared, level.changes, level.stride = level.changes, desk.changes_end, STRIDE
    look(engine, network, mind, level, state, seat)
    rate_moves(engine, network, state, moves, thought)
    step = _new_step(desk, thought, seat)
    _lean(desk, thought, moves.count, seat)
    other = _NONE
    if network.width == 1:
        played, other = _by_policy(lesson, desk, thought, step, moves.count, taught, stream)
    else:
        gap = network.gap if pick(stream, _GAPLESS) else _NO_GAP
        shortlist(
            network, thought, moves.count, network.width, gap, stream, lesson.list_temperature
        )
        if taught != _NONE:
            _by_policy(lesson, desk, thought, step, moves.count, taught, stream)
            _list_first(thought, taught, network.width)
        played = thought.listed[0]
        if thought.count > 1:
            judge(engine, bot, scratch, level, state, moves)
            played, other = _by_results(lesson, desk, thought, step, taught, stream)
    level.changes, level.stride = shared, 0
    if taught != _NONE:
        played = taught if pick(stream, MILLION) < lesson.following else played
    elif other != _NONE and pick(stream, MILLION) < lesson.examined * step.rest:
        _examine(engine, lesson, desk, slot, scratch, step, played, other)
    if lesson.views:
        survey(engine, lesson, desk, slot, mind, network.width > 1 and thought.count > 1)
    _note_uses(lesson, desk, thought, step, moves, played)
    return moves.actions[played]


@out_of_line
@rule
def _taught(lesson: Lesson, desk: Desk, slot: GameSlot, scratch: SearchScratch) -> int:
    """The place of the teacher's move, unless the learner has forbidden itself that."""
    seat, moves, own = slot.mover, slot.moves, slot.bots[slot.mover]
    size, slot.bots[seat] = 4 + 4 * moves.count, lesson.teacher
    copy_bytes(address_of(desk.moves), address_of(moves), size)
    action = call(lesson.decide, address_of(slot), address_of(scratch), 0, 0)
    copy_bytes(address_of(moves), address_of(desk.moves), size)
    slot.bots[seat] = own
    for index in range(moves.count):
        if moves.actions[index] == action:
            return index
    return _NONE


@rule
def _new_step(desk: Desk, thought: Thought, seat: int) -> Step:
    step = desk.steps[desk.step_count]
    desk.step_count += 1
    copy_bytes(address_of(step.now), address_of(thought.now), _NODE_SIZE)
    desk.changes_end, step.seat = thought.now.changes_end, seat
    step.baseline = step.expected = thought.now.worth / ONE
    step.rest, step.pull, step.played.is_over, step.other.is_over = 0, 0, True, True
    return step


@unchecked_rule
def _lean(desk: Desk, thought: Thought, count: int, seat: int) -> None:
    """`desk.logits` gets the part of each prior that is only the seat's leaning."""
    leaning = desk.leanings[seat]
    for index in range(count):
        desk.logits[index] = 0
        for place in range(thought.ends[index], thought.ends[index + 1] if leaning.row else 0):
            if thought.rows[place] == leaning.row:
                desk.logits[index] = leaning.size
        thought.priors[index] += desk.logits[index]


@rule
def _list_first(thought: Thought, move: int, width: int) -> None:
    place = 0
    while place < thought.count and thought.listed[place] != move:
        place += 1
    place = min(place, width - 1)
    thought.count = max(thought.count, place + 1)
    thought.listed[place] = thought.listed[0]
    thought.listed[0] = move


@unchecked_rule
def _soften(lesson: Lesson, logits: list[int], count: int, chances: list[float]) -> None:
    """Fill in the softmax."""
    best, total = logits[0], 0.0
    for index in range(count):
        best = max(best, logits[index])
    for index in range(count):
        chances[index] = lesson.odds[min((best - logits[index]) * ODDS_A_LOGIT // ONE, ODDS - 1)]
        total += chances[index]
    share = 1 / total
    for index in range(count):
        chances[index] *= share


@unchecked_rule
def _drawn(chances: list[float], count: int, but: int, stream: Stream) -> int:
    total, found = 0.0, _NONE
    for index in range(count):
        total += chances[index] * (index != but)
    left = total * pick(stream, _LOTS) / _LOTS
    for index in range(count):
        if index != but and left >= 0:
            found, left = index, left - chances[index]
    return found


@out_of_line
@unchecked_rule
def _by_policy(
    lesson: Lesson,
    desk: Desk,
    thought: Thought,
    step: Step,
    count: int,
    taught: int,
    stream: Stream,
) -> tuple[int, int]:
    """The places of the move to play, and of another that might have been."""
    chances, mean = desk.chances, 0.0
    _soften(lesson, thought.priors, count, chances)
    played, lifted = _drawn(chances, count, _NONE, stream), pick(stream, count)
    for index in range(count):
        mean += chances[index] * (thought.priors[index] - desk.logits[index])
    for index in range(count):
        if taught != _NONE:
            _add_option(desk, thought, index, 0.0, (index == taught) - chances[index])
        else:
            above = (thought.priors[index] - desk.logits[index] - mean) / ONE
            share = (index == played) - chances[index]
            pull = lesson.barrier * ((index == lifted) - chances[index])
            _add_option(desk, thought, index, share, pull - lesson.entropy * chances[index] * above)
    step.rest = 1 - chances[played]
    return played, _drawn(chances, count, played, stream) if lesson.examined else _NONE


@out_of_line
@unchecked_rule
def _by_results(
    lesson: Lesson, desk: Desk, thought: Thought, step: Step, taught: int, stream: Stream
) -> tuple[int, int]:
    """As `_by_policy`. The policy is pulled towards the chances that the results give."""
    count, listed, logits, chances = thought.count, thought.listed, thought.logits, desk.chances
    for place in range(count):
        logits[place] += desk.logits[listed[place]]
    _soften(lesson, logits, count, chances)
    mean, worth = 0.0, 0.0
    for place in range(count):
        logits[place] -= desk.logits[listed[place]]
        mean += chances[place] * logits[place]
        worth += chances[place] * thought.results[place].worth
    played = drawn = _drawn(chances, count, _NONE, stream)
    played = played if taught == _NONE else 0
    other = _drawn(chances, count, played, stream)
    _keep_node(desk, thought.results[played], step.played)
    _keep_node(desk, thought.results[other], step.other)
    step.rest = 1 - chances[played]
    step.baseline = step.expected = step.played.worth / ONE
    step.pull = step.rest
    if taught == _NONE:
        # Under a teacher, nothing would correct an overrated result, and values would run away.
        step.baseline = worth / ONE
        step.pull *= -lesson.entropy * (logits[played] - mean) / ONE
        step.pull += lesson.barrier * (0.5 - chances[played] / (chances[played] + chances[other]))
        for place in range(count):
            logits[place] = thought.priors[listed[place]]
        _soften(lesson, logits, count, desk.priors)
        for place in range(count):
            pull = lesson.prior_weight * (chances[place] - desk.priors[place])
            _add_option(desk, thought, listed[place], 0.0, pull)
    return listed[drawn], listed[other]


@rule
def _keep_node(desk: Desk, node: Node, kept: Node) -> None:
    copy_bytes(address_of(kept), address_of(node), _NODE_SIZE)
    size = 0 if node.is_over else node.changes_end - node.changes
    copy_bytes(desk.changes_end, node.changes, size)
    kept.changes, kept.changes_end = desk.changes_end, desk.changes_end + size
    desk.changes_end += size


@unchecked_rule
def _add_option(desk: Desk, thought: Thought, move: int, share: float, pull: float) -> None:
    if abs(share) + abs(pull) > _NEGLIGIBLE:
        option = desk.options[desk.option_count]
        end = desk.options[desk.option_count - 1].end if desk.option_count else 0
        for place in range(thought.ends[move], thought.ends[move + 1]):
            desk.rows[end], end = thought.rows[place], end + 1
        option.share, option.pull, option.end = share, pull, end
        desk.option_count += 1


@out_of_line
@rule
def _examine(
    engine: Engine,
    lesson: Lesson,
    desk: Desk,
    slot: GameSlot,
    scratch: SearchScratch,
    step: Step,
    played: int,
    other: int,
) -> None:
    """Search both moves with the same luck, and pull them apart by what that finds.

    Like a game's result, it rests on the true secrets, which the network itself never sees.
    """
    bot, thought = view(Bot, lesson.bot), view(Mind, scratch.mind).real.thought
    seat, stream, gain = slot.mover, slot.streams[slot.mover], 0
    copy_bytes(scratch.world, slot.state, engine.state_size)
    view(GameState, scratch.world).seed = mix(stream.seed, pick(stream, _LOTS))
    for sign in (1, -1):
        action = slot.moves.actions[played if sign > 0 else other]
        try_move(engine, scratch, scratch.world, action, scratch.trial)
        gain += sign * play_out(engine, bot, scratch, seat, stream)
    network = view(Network, bot.network)
    apart = (
        thought.priors[played] - desk.logits[played] - thought.priors[other] + desk.logits[other]
    )
    if network.width > 1:
        apart = logit_of(network, step.played) - logit_of(network, step.other)
    found = lesson.sharpness * gain - lesson.entropy * apart
    pull = found / ONE
    if network.width > 1:
        step.pull += pull
    else:
        _add_option(desk, thought, played, 0.0, pull)
        _add_option(desk, thought, other, 0.0, -pull)


@unchecked_rule
def _note_uses(
    lesson: Lesson, desk: Desk, thought: Thought, step: Step, moves: Moves, played: int
) -> None:
    step.options_end, kind = desk.option_count, moves.actions[played] & 255
    desk.tally.steps += 1
    before = desk.kinds_played[step.seat].counts[kind]
    desk.kinds_played[step.seat].counts[kind] = min(before + 1, 1000)
    step.reward = lesson.activity
    for place in range(thought.ends[played], thought.ends[played + 1] if lesson.bounties else 0):
        bounty = view(_Bounty, lesson.bounties + 4 * thought.rows[place]).size
        step.reward += bounty * _REPEATS / (_REPEATS + before)
    leaning = desk.leanings[step.seat]
    if leaning.row:
        leaning.left -= desk.logits[played] != 0
        leaning.row *= leaning.left > 0
    else:
        stamp = desk.tally.steps & 0x7FFFFFFF
        for place in range(thought.ends[moves.count]):
            use = view(Use, desk.uses + thought.rows[place] * USE_SIZE)
            use.offered, use.stamp = use.offered + (use.stamp != stamp), stamp
        for place in range(thought.ends[played], thought.ends[played + 1]):
            view(Use, desk.uses + thought.rows[place] * USE_SIZE).played += 1
