"""Plays a range of games through the driver, answering for the learner's seats."""

from simkit.bots.bot import MILLION, Bot, Method, SearchScratch
from simkit.bots.neural.extras import final_worth
from simkit.bots.neural.records import Mind, Network
from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import address_of, call, clear_bytes, out_of_line
from simkit.compiler.routine import NO_ACTION
from simkit.engine.driver_records import OUTCOME_SIZE, GameSlot, Lineup, Series, Status
from simkit.kernel import NOBODY, GameState, Grant, fresh, rule
from simkit.kernel.chance import Stream, pick
from simkit.kernel.primitives import mix, view
from simkit.kernel.records import shape_of
from simkit.schema.networks import ONE

from .acting import act
from .gradients import Returns, learn
from .records import CHOICES, MAX_OPTIONS, MAX_STEPS, TAPE_BYTES, Desk, Kinds, Lesson

_KINDS_SIZE = shape_of(Kinds).size
_WORK = 200_000
"""Between two returns to Python."""


@rule
def practise(series: Series, scratch: SearchScratch, lesson: Lesson, desk: Desk) -> int:
    """It gives a `Status`, as the driver does, and waits only for a plug-in."""
    slot, until = view(GameSlot, series.slots), scratch.work + _WORK
    engine = view(Engine, view(Lineup, slot.lineup).engine)
    while slot.playing or series.begun < series.count:
        if not slot.playing:
            slot.ledger, slot.outcome = (
                series.ledgers,
                series.outcomes + series.begun * OUTCOME_SIZE,
            )
            series.begun += 1
            call(lesson.begin, address_of(slot), series.first + series.begun - 1, 0, 0)
            _vary(engine, lesson, desk, slot)
            _clear_tape(desk, scratch)
        status = call(lesson.advance, address_of(slot), address_of(scratch), until, 0)
        if status == Status.FINISHED:
            desk.tally.moves += slot.steps * (slot.mover == NOBODY)
            _learn_from_game(engine, lesson, desk, slot)
        elif status == Status.WAITING and _is_learning(slot, slot.mover):
            if _is_full(desk):
                learn(lesson, desk, fresh(Returns))
                _clear_tape(desk, scratch)
            if slot.decisions < desk.opening:
                action = slot.moves.actions[pick(slot.streams[slot.mover], slot.moves.count)]
            else:
                action = act(engine, lesson, desk, slot, scratch)
            assert action != NO_ACTION, "legal offered -1, which is not an action"
            slot.action, slot.waiting = action, True
        else:
            return status
    return Status.FINISHED


@rule
def _is_learning(slot: GameSlot, seat: int) -> bool:
    return view(Bot, slot.bots[seat]).method == Method.LEARNING


@rule
def _is_full(desk: Desk) -> bool:
    is_long = desk.step_count == MAX_STEPS or desk.option_count > MAX_OPTIONS
    return is_long or desk.changes_end > desk.changes + TAPE_BYTES


@rule
def _clear_tape(desk: Desk, scratch: SearchScratch) -> None:
    """Gradients follow the changes, so each seat must next see everything anew."""
    desk.step_count, desk.option_count, desk.changes_end = 0, 0, desk.changes
    recalls = view(Mind, scratch.mind).real.recalls
    for seat in range(len(recalls)):
        recalls[seat].edition = 0


@out_of_line
@rule
def _vary(engine: Engine, lesson: Lesson, desk: Desk, slot: GameSlot) -> None:
    """Give some seats an item, or a leaning, and some games a random opening."""
    stream, granted = fresh(Stream), fresh(Grant)
    stream.seed = mix(view(GameState, slot.state).seed, slot.game)
    slot.step_cap, desk.views_seen, desk.offers_seen = lesson.step_cap, 0, 0
    if pick(stream, MILLION) < lesson.grant_share:
        item = lesson.grants[pick(stream, CHOICES)]
        granted.seat = pick(stream, engine.players)
        granted.item.group, granted.item.row = item.group, item.row
        game.grant(engine, slot.state, slot.ledger, granted)
    for seat in range(engine.players):
        leaning, own = lesson.leanings[pick(stream, CHOICES)], desk.leanings[seat]
        own.row, own.size = (
            leaning.row * (pick(stream, MILLION) < lesson.leaning_share),
            leaning.size,
        )
        own.left = leaning.left
        clear_bytes(address_of(desk.kinds_played[seat]), _KINDS_SIZE)
    # The lesser of two lots, so that short openings are the commonest.
    lots = lesson.longest_opening + 1
    desk.opening = min(pick(stream, lots), pick(stream, lots))


@out_of_line
@rule
def _learn_from_game(engine: Engine, lesson: Lesson, desk: Desk, slot: GameSlot) -> None:
    network, returns = view(Network, view(Bot, lesson.bot).network), fresh(Returns)
    for seat in range(engine.players):
        worth = final_worth(engine, network, slot.state, seat, slot.mover == NOBODY)
        returns.values[seat], returns.is_known[seat] = worth / ONE, True
    learn(lesson, desk, returns)


ENTRIES = {"practise": practise}
