"""The one driver. It knows no game, runs without the GIL, and returns whenever Python must act."""

from simkit.bots.bot import MILLION, Bot, Method, Mind
from simkit.bots.choose import choose
from simkit.bots.restrict import restrict
from simkit.kernel import CHANCE, NOBODY, GameState, Grant, fresh, rule
from simkit.kernel import engine as game
from simkit.kernel.chance import pick
from simkit.kernel.engine import Engine
from simkit.kernel.ledger import GAME_LOG_CAPACITY, LOG_CAPACITY, Log
from simkit.kernel.primitives import address_of, clear_bytes, copy_bytes, mix, out_of_line, view
from simkit.kernel.routine import NO_ACTION, Halt

from .driver_records import (
    OUTCOME_SIZE,
    TABLE_SIZE,
    TRAIL_ROW_SIZE,
    Lineup,
    Outcome,
    Series,
    Status,
    Table,
    TrailRow,
)


@rule
def begin(table: Table, index: int) -> None:
    """Set up a run's game. The seatings of one deal share its seed and its bots' streams."""
    lineup = view(Lineup, table.lineup)
    engine = view(Engine, lineup.engine)
    deal, seating = divmod(index, lineup.seating_count)
    deal_seed = mix(mix(lineup.seed, lineup.purpose), deal)
    for seat in range(engine.players):
        table.bots[seat] = lineup.bots[lineup.seatings[seating][seat]]
        table.streams[seat].seed, table.streams[seat].drawn = mix(deal_seed, 1 + seat), 0
        table.at_random[seat] = view(Bot, table.bots[seat]).plain_random
        table.surprises[seat].together, table.surprises[seat].apart = 0, 0
    table.game, table.playing, table.waiting = index, True, False
    table.steps, table.decisions, table.step_cap = 0, 0, engine.step_cap
    clear_bytes(table.outcome, OUTCOME_SIZE)
    copy_bytes(table.ledger, lineup.blank_ledger, engine.ledger_size)
    game.set_up(engine, table.state, table.ledger, mix(deal_seed, 0))
    for place in range(lineup.grant_count):
        _grant(engine, lineup, table, lineup.grants[place], seating)
    if lineup.checked:
        game.check_invariants(engine, table.state)


@out_of_line
@rule
def _grant(engine: Engine, lineup: Lineup, table: Table, listed: Grant, seating: int) -> None:
    granted = fresh(Grant)
    granted.seat, granted.item.group, granted.item.row = (
        listed.seat,
        listed.item.group,
        listed.item.row,
    )
    while lineup.seatings[seating][granted.seat] != lineup.seatings[0][listed.seat]:
        granted.seat = (granted.seat + 1) % engine.players
    game.grant(engine, table.state, table.ledger, granted)


@rule
def advance(table: Table, mind: Mind, until_work: int) -> int:
    """Play on until the game ends, Python must move, or `mind.work` reaches `until_work`."""
    lineup = view(Lineup, table.lineup)
    engine = view(Engine, lineup.engine)
    watched = lineup.checked or lineup.trail != 0
    while mind.work < until_work:
        halt: int = Halt.CHOICE
        if not table.waiting:
            before = table.steps
            table.last_step = before + (1 if watched else until_work - mind.work)
            halt = game.play_routine(engine, table.state, table.ledger, address_of(table))
            mind.work += table.steps - before
        if halt == Halt.OVER:
            _finish(engine, table)
            return Status.FINISHED
        if halt == Halt.CHOICE:
            if not _decide(engine, table, mind):
                return Status.WAITING
            game.apply(engine, table.state, table.ledger, table.action)
            table.steps += 1
            mind.work += 1
        if lineup.checked:
            game.check_invariants(engine, table.state)
        if lineup.trail and not _add_to_trail(engine, lineup, table, mind):
            break
    return Status.PAUSED


@rule
def _decide(engine: Engine, table: Table, mind: Mind) -> bool:
    """Put the mover's choice in `table.action`, unless it has yet to come from Python."""
    if table.waiting:
        table.waiting = table.action == NO_ACTION
    else:
        _consult(engine, table, view(Bot, table.bots[table.mover]), mind)
    return not table.waiting


@out_of_line
@rule
def _consult(engine: Engine, table: Table, bot: Bot, mind: Mind) -> None:
    moves, seat, stream = table.moves, table.mover, table.streams[table.mover]
    view(Outcome, table.outcome).gave_way[seat] += restrict(engine, bot, table.state, moves)
    if moves.count == 1:
        table.action = moves.actions[0]
    elif bot.method == Method.RANDOM or (bot.mistakes and pick(stream, MILLION) < bot.mistakes):
        table.action, table.erred = moves.actions[pick(stream, moves.count)], True
    elif bot.method == Method.PYTHON:
        game.redeal(engine, table.state, seat, stream, table.world)
        game.features(engine, table.world, seat, table.features)
        stream.drawn += 1
        table.waiting, table.action, table.luck = True, NO_ACTION, mix(stream.seed, stream.drawn)
    else:
        game.redeal(engine, table.state, seat, stream, mind.world)
        mind.surprises = address_of(table.surprises[seat])
        table.action = choose(engine, bot, mind, seat, stream, moves)


@out_of_line
@rule
def _add_to_trail(engine: Engine, lineup: Lineup, table: Table, mind: Mind) -> bool:
    """After each choice or chance, keep what every seat sees. Says whether there is room left."""
    if table.mover == CHANCE or table.options > 1:
        size = 2 * engine.feature_count
        row = view(TrailRow, lineup.trail)
        row.game, row.erred, table.erred = table.game, table.erred or mind.strayed, False
        row.chooser = table.mover if mind.has_alternative else NOBODY
        mind.strayed, mind.has_alternative = False, False
        lineup.trail += TRAIL_ROW_SIZE
        for seat in range(engine.players):
            game.features(engine, table.state, seat, lineup.trail + seat * size)
        copy_bytes(lineup.trail + engine.players * size, address_of(mind.alternative), size)
        lineup.trail += ((engine.players + 1) * size + 7) & ~7
    return lineup.trail < lineup.trail_end


@rule
def _finish(engine: Engine, table: Table) -> None:
    outcome = view(Outcome, table.outcome)
    outcome.turns, outcome.capped = view(GameState, table.state).turns, table.mover != NOBODY
    outcome.decisions = table.decisions
    game.rank(engine, table.state, outcome.ranking)
    table.playing = False


@rule
def play_series(series: Series, mind: Mind, until_work: int) -> int:
    """Play at each table in turn, until all wait for Python or no game is left."""
    status: int = Status.FINISHED
    for place in range(series.table_count):
        series.current = place
        at_table = _play_at(
            series, view(Table, series.tables + place * TABLE_SIZE), mind, until_work
        )
        if at_table == Status.PAUSED:
            return at_table
        if at_table == Status.WAITING:
            status = at_table
    return status


@rule
def _play_at(series: Series, table: Table, mind: Mind, until_work: int) -> int:
    engine = view(Engine, view(Lineup, table.lineup).engine)
    while table.playing or series.begun < series.count:
        row = table.game - series.first if table.playing else series.begun
        if series.log:
            log = view(Log, series.log)
            if log.count > LOG_CAPACITY - GAME_LOG_CAPACITY:
                return Status.PAUSED
            log.game, log.state = row, table.state
        if not table.playing:
            table.ledger = series.ledgers + row * engine.ledger_size
            table.outcome = series.outcomes + row * OUTCOME_SIZE
            series.begun += 1
            begin(table, series.first + row)
        status = advance(table, mind, until_work)
        if status != Status.FINISHED:
            return status
    return Status.FINISHED


@rule
def decide(table: Table, mind: Mind) -> int:
    """What the mover's bot would do now, without doing it. Call it on a copy of the table."""
    engine = view(Engine, view(Lineup, table.lineup).engine)
    table.mover, table.waiting = game.mover(engine, table.state), False
    game.legal(engine, table.state, table.moves)
    _consult(engine, table, view(Bot, table.bots[table.mover]), mind)
    return table.action


ENTRIES = {entry.__name__: entry for entry in (begin, advance, play_series, decide)}
