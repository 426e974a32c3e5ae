"""The one driver. It knows no game, runs without the GIL, and returns whenever Python must act."""

from simkit.bots.bot import MILLION, Bot, Method, Mind
from simkit.bots.choose import choose
from simkit.bots.restrict import restrict
from simkit.kernel import CHANCE, NOBODY, STALLED, GameState, rule
from simkit.kernel import engine as game
from simkit.kernel.chance import pick
from simkit.kernel.engine import Engine
from simkit.kernel.ledger import GAME_LOG_CAPACITY, LOG_CAPACITY, Log
from simkit.kernel.primitives import address_of, clear_bytes, copy_bytes, mix, out_of_line, view

from .driver_records import (
    NO_ACTION,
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
    table.game, table.playing, table.waiting, table.steps = index, True, False, 0
    clear_bytes(table.outcome, OUTCOME_SIZE)
    copy_bytes(table.ledger, lineup.blank_ledger, engine.ledger_size)
    game.set_up(engine, table.state, table.ledger, mix(deal_seed, 0))
    if lineup.granting:
        game.grant(engine, table.state, table.ledger, lineup.grant)
    if lineup.checked:
        game.check_invariants(engine, table.state)


@rule
def advance(table: Table, mind: Mind, until_work: int) -> int:
    """Play on until the game ends, Python must move, or `mind.work` reaches `until_work`."""
    lineup = view(Lineup, table.lineup)
    engine = view(Engine, lineup.engine)
    while mind.work < until_work:
        table.mover = game.mover(engine, table.state)
        if table.mover == NOBODY or table.mover == STALLED or table.steps >= engine.step_cap:
            _finish(engine, table)
            return Status.FINISHED
        if table.mover == CHANCE:
            table.action = NO_ACTION
            game.resolve_chance(engine, table.state, table.ledger)
        elif _decide(engine, table, mind):
            game.apply(engine, table.state, table.ledger, table.action)
        else:
            return Status.WAITING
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
        return not table.waiting
    moves, bot = table.moves, view(Bot, table.bots[table.mover])
    game.legal(engine, table.state, moves)
    table.options = moves.count
    view(Outcome, table.outcome).decisions += moves.count > 1
    if not bot.plain_random:
        _consult(engine, table, bot, mind)
        return not table.waiting
    table.action = moves.actions[
        pick(table.streams[table.mover], moves.count) if moves.count > 1 else 0
    ]
    return True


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
    _decide(engine, table, mind)
    return table.action


ENTRIES = {entry.__name__: entry for entry in (begin, advance, play_series, decide)}
