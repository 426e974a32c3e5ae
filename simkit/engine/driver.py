"""The one driver. It knows no game, runs without the GIL, and returns whenever Python must act."""

from simkit.bots.bot import MILLION, Bot, Method, SearchScratch
from simkit.bots.choose import choose
from simkit.bots.neural.searching import network_move
from simkit.bots.priorities import follow
from simkit.bots.restrict import restrict
from simkit.bots.value import points_so_far
from simkit.compiler import entries as game
from simkit.compiler.entries import Engine
from simkit.compiler.primitives import address_of, clear_bytes, copy_bytes, out_of_line
from simkit.compiler.routine import NO_ACTION, Halt
from simkit.kernel import CHANCE, NOBODY, GameState, Grant, fresh, rule
from simkit.kernel.chance import Stream, pick
from simkit.kernel.ledger import GAME_LOG_CAPACITY, LOG_CAPACITY, Log
from simkit.kernel.primitives import mix, view

from .counting import count_choice
from .driver_records import (
    OUTCOME_SIZE,
    SLOT_SIZE,
    TRAJECTORY_ROW_SIZE,
    GameSlot,
    Lineup,
    Outcome,
    Series,
    Status,
    TrajectoryRow,
)


@rule
def begin(slot: GameSlot, index: int) -> None:
    """Set up a run's game. The seatings of one deal share its seed and its bots' streams."""
    lineup = view(Lineup, slot.lineup)
    engine = view(Engine, lineup.engine)
    deal, seating = divmod(index, lineup.seating_count)
    deal_seed = mix(mix(lineup.seed, lineup.purpose), deal)
    for seat in range(engine.players):
        slot.bots[seat] = lineup.bots[deal % lineup.training_count][lineup.seatings[seating][seat]]
        slot.streams[seat].seed, slot.streams[seat].drawn = mix(deal_seed, 1 + seat), 0
        bot = view(Bot, slot.bots[seat])
        slot.at_random[seat], slot.open_policies[seat] = bot.plain_random, bot.open_policy
        if lineup.choices:  # Every choice must then come to the driver.
            slot.at_random[seat], slot.open_policies[seat] = False, 0
        for place in range(len(bot.options.values)):
            slot.policy_options[seat].values[place] = bot.options.values[place]
        slot.surprises[seat].together, slot.surprises[seat].apart = 0, 0
    slot.game, slot.playing, slot.waiting = index, True, False
    slot.steps, slot.decisions, slot.step_cap = 0, 0, engine.step_cap
    slot.players = engine.players
    clear_bytes(slot.outcome, OUTCOME_SIZE)
    copy_bytes(slot.ledger, lineup.blank_ledger, engine.ledger_size)
    game.set_up(engine, slot.state, slot.ledger, mix(deal_seed, 0))
    for place in range(lineup.grant_count):
        _grant(engine, lineup, slot, lineup.grants[place], seating)
    if lineup.checked:
        game.check_invariants(engine, slot.state)


@out_of_line
@rule
def _grant(engine: Engine, lineup: Lineup, slot: GameSlot, listed: Grant, seating: int) -> None:
    granted = fresh(Grant)
    granted.seat = listed.seat
    granted.item.group, granted.item.row = listed.item.group, listed.item.row
    while lineup.seatings[seating][granted.seat] != lineup.seatings[0][listed.seat]:
        granted.seat = (granted.seat + 1) % engine.players
    game.grant(engine, slot.state, slot.ledger, granted)


@rule
def advance(slot: GameSlot, scratch: SearchScratch, until_work: int) -> int:
    """Play on until the game ends, Python must move, or `scratch.work` reaches `until_work`."""
    lineup = view(Lineup, slot.lineup)
    engine = view(Engine, lineup.engine)
    watched = lineup.checked or lineup.trajectory != 0
    while scratch.work < until_work:
        halt: int = Halt.CHOICE
        if not slot.waiting:
            before = slot.steps
            slot.last_step = before + (1 if watched else until_work - scratch.work)
            halt = game.play_routine(engine, slot.state, slot.ledger, address_of(slot))
            scratch.work += slot.steps - before
        if halt == Halt.OVER:
            _finish(engine, slot)
            return Status.FINISHED
        if halt == Halt.CHOICE:
            if not _decide(engine, slot, scratch):
                return Status.WAITING
            if lineup.choices and slot.options > 1 and slot.bots[slot.mover] == lineup.bots[0][0]:
                count_choice(engine, slot, lineup.choices)
            game.apply(engine, slot.state, slot.ledger, slot.action)
            slot.steps += 1
            scratch.work += 1
        if lineup.checked:
            game.check_invariants(engine, slot.state)
        if lineup.trajectory and not _add_to_trajectory(engine, lineup, slot, scratch):
            break
    return Status.PAUSED


@rule
def _decide(engine: Engine, slot: GameSlot, scratch: SearchScratch) -> bool:
    """Put the mover's choice in `slot.action`, unless it has yet to come from Python."""
    if slot.waiting:
        slot.waiting = slot.action == NO_ACTION
    else:
        _consult(engine, slot, view(Bot, slot.bots[slot.mover]), scratch)
    return not slot.waiting


@out_of_line
@rule
def _consult(engine: Engine, slot: GameSlot, bot: Bot, scratch: SearchScratch) -> None:
    moves, seat, stream = slot.moves, slot.mover, slot.streams[slot.mover]
    view(Outcome, slot.outcome).gave_way[seat] += restrict(engine, bot, slot.state, moves)
    if moves.count == 1:
        slot.action = moves.actions[0]
    elif bot.method == Method.RANDOM or (bot.mistakes and pick(stream, MILLION) < bot.mistakes):
        slot.action, slot.erred = moves.actions[pick(stream, moves.count)], True
    elif bot.priorities and follow(engine, bot, scratch, slot.state, seat, stream, moves):
        slot.action = moves.actions[pick(stream, moves.count) if moves.count > 1 else 0]
    elif bot.method == Method.NEURAL:
        slot.action = network_move(engine, bot, scratch, slot.state, seat, moves, stream)
    elif bot.method == Method.LEARNING:
        slot.waiting, slot.action = True, NO_ACTION
    elif bot.method == Method.PYTHON:
        for index in range(moves.count):  # Or Python would be asked for ever.
            assert moves.actions[index] != NO_ACTION, "legal offered -1, which is not an action"
        game.redeal(engine, slot.state, seat, stream, slot.world)
        game.features(engine, slot.world, seat, slot.features)
        stream.drawn += 1
        slot.waiting, slot.action, slot.luck = True, NO_ACTION, mix(stream.seed, stream.drawn)
    else:
        game.redeal(engine, slot.state, seat, stream, scratch.world)
        scratch.surprises = address_of(slot.surprises[seat])
        slot.action = choose(engine, bot, scratch, seat, stream, moves)


@out_of_line
@rule
def _add_to_trajectory(
    engine: Engine, lineup: Lineup, slot: GameSlot, scratch: SearchScratch
) -> bool:
    """After each choice or chance, keep what every seat sees. Says whether there is room left."""
    if slot.mover == CHANCE or slot.options > 1:
        size = 2 * engine.feature_count
        row = view(TrajectoryRow, lineup.trajectory)
        row.game, row.erred, slot.erred = slot.game, slot.erred or scratch.strayed, False
        row.chooser = slot.mover if scratch.has_alternative else NOBODY
        row.points = points_so_far(engine, slot.state) if engine.rivalry.sides == 1 else 0
        scratch.strayed, scratch.has_alternative = False, False
        lineup.trajectory += TRAJECTORY_ROW_SIZE
        for seat in range(engine.players):
            game.features(engine, slot.state, seat, lineup.trajectory + seat * size)
        copy_bytes(lineup.trajectory + engine.players * size, address_of(scratch.alternative), size)
        lineup.trajectory += ((engine.players + 1) * size + 7) & ~7
    return lineup.trajectory < lineup.trajectory_end


@rule
def _finish(engine: Engine, slot: GameSlot) -> None:
    outcome = view(Outcome, slot.outcome)
    outcome.turns, outcome.capped = view(GameState, slot.state).turns, slot.mover != NOBODY
    outcome.decisions = slot.decisions
    game.rank(engine, slot.state, outcome.ranking)
    assert outcome.ranking.winners or outcome.capped or engine.rivalry.can_be_lost, (
        "every seat has lost. If the rules allow that, give the Game can_be_lost=True"
    )
    slot.playing = False


@rule
def play_series(series: Series, scratch: SearchScratch, until_work: int) -> int:
    """Play in each slot in turn, until all wait for Python or no game is left."""
    status: int = Status.FINISHED
    for place in range(series.slot_count):
        series.current = place
        slot = view(GameSlot, series.slots + place * SLOT_SIZE)
        in_slot = _play_at(series, slot, scratch, until_work)
        if in_slot == Status.PAUSED:
            return in_slot
        if in_slot == Status.WAITING:
            status = in_slot
    return status


@rule
def _play_at(series: Series, slot: GameSlot, scratch: SearchScratch, until_work: int) -> int:
    engine = view(Engine, view(Lineup, slot.lineup).engine)
    while slot.playing or series.begun < series.count:
        row = slot.game - series.first if slot.playing else series.begun
        if series.log:
            log = view(Log, series.log)
            if log.count > LOG_CAPACITY - GAME_LOG_CAPACITY:
                return Status.PAUSED
            log.game, log.state = row, slot.state
        if not slot.playing:
            slot.ledger = series.ledgers + row * engine.ledger_size
            slot.outcome = series.outcomes + row * OUTCOME_SIZE
            series.begun += 1
            begin(slot, series.first + row)
        status = advance(slot, scratch, until_work)
        if status != Status.FINISHED:
            return status
    return Status.FINISHED


@rule
def decide(slot: GameSlot, scratch: SearchScratch) -> int:
    """What the mover's bot would do now, without doing it. Call it on a copy of the slot."""
    engine = view(Engine, view(Lineup, slot.lineup).engine)
    slot.mover, slot.waiting = game.mover(engine, slot.state), False
    game.legal(engine, slot.state, slot.moves)
    _consult(engine, slot, view(Bot, slot.bots[slot.mover]), scratch)
    return slot.action


@rule
def look_on(series: Series, scratch: SearchScratch, seat: int, features: int) -> None:
    """Fill a row of `features` for each slot in which the seat waits for another to move."""
    stream = fresh(Stream)  # A copy, so that looking changes no game.
    for place in range(series.slot_count):
        series.current = place
        slot = view(GameSlot, series.slots + place * SLOT_SIZE)
        engine = view(Engine, view(Lineup, slot.lineup).engine)
        if slot.waiting and slot.mover != seat:
            stream.seed, stream.drawn = mix(slot.streams[seat].seed, slot.steps), 0
            game.redeal(engine, slot.state, seat, stream, scratch.world)
            game.features(engine, scratch.world, seat, features + 2 * place * engine.feature_count)


ENTRIES = {entry.__name__: entry for entry in (begin, advance, play_series, decide, look_on)}
