"""The one driver. It knows no game, runs without the GIL, and returns whenever Python must act."""

from enum import auto
from typing import Annotated

from simkit.bots.bot import Bot, Method, Mind
from simkit.bots.choose import choose
from simkit.kernel import (
    CHANCE,
    NOBODY,
    STALLED,
    Flag,
    GameState,
    Grant,
    Int8,
    Int32,
    Int64,
    Moves,
    Record,
    Words,
    rule,
)
from simkit.kernel import engine as game
from simkit.kernel.chance import Stream, pick
from simkit.kernel.engine import Engine
from simkit.kernel.ledger import GAME_LOG_CAPACITY, LOG_CAPACITY, Log
from simkit.kernel.primitives import clear_bytes, copy_bytes, mix, out_of_line, view
from simkit.kernel.records import MAX_PLAYERS, Address, shape_of
from simkit.kernel.standing import Ranking

MAX_SEATINGS = 720
NO_ACTION = -1


class Status(Words):
    FINISHED = auto()
    WAITING = auto()
    """A seat played from Python must move: `mover` and `moves` say who, and among what."""
    PAUSED = auto()
    """The work allowed is done. Call again to go on."""


class Outcome(Record):
    turns: Int32
    decisions: Int32
    capped: Flag
    ranking: Ranking


OUTCOME_SIZE = shape_of(Outcome).size


class Lineup(Record):
    """What all the games of one variant share."""

    engine: Address
    seed: Int64
    blank_ledger: Address
    checked: Flag
    """Check the game's invariants after every step."""
    granting: Flag
    grant: Grant
    bots: Annotated[list[Address], MAX_PLAYERS]
    seating_count: Int64
    seatings: Annotated[list[Annotated[list[Int8], MAX_PLAYERS]], MAX_SEATINGS]


class Table(Record):
    """One game in progress."""

    lineup: Address
    state: Address
    ledger: Address
    outcome: Address
    playing: Flag
    steps: Int64
    decisions: Int64
    mover: Int64
    action: Int64
    """The latest step's action. While the table waits, Python puts a legal answer here."""
    waiting: Flag
    bots: Annotated[list[Address], MAX_PLAYERS]
    streams: Annotated[list[Stream], MAX_PLAYERS]
    moves: Moves


class Series(Record):
    """Games to play one after another, and the arrays that receive a row for each."""

    first: Int64
    count: Int64
    done: Int64
    ledgers: Address
    outcomes: Address
    log: Address


@rule
def begin(table: Table, index: int) -> None:
    """Set up a run's game. The seatings of one deal share its seed and its bots' streams."""
    lineup = view(Lineup, table.lineup)
    engine = view(Engine, lineup.engine)
    deal, seating = divmod(index, lineup.seating_count)
    deal_seed = mix(mix(lineup.seed, 0), deal)
    for seat in range(engine.players):
        table.bots[seat] = lineup.bots[lineup.seatings[seating][seat]]
        table.streams[seat].seed, table.streams[seat].drawn = mix(deal_seed, 1 + seat), 0
    table.playing, table.waiting, table.steps, table.decisions = True, False, 0, 0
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
    return Status.PAUSED


@rule
def _decide(engine: Engine, table: Table, mind: Mind) -> bool:
    """Put the mover's choice in `table.action`, unless it has to come from Python."""
    moves, seat = table.moves, table.mover
    if table.waiting:
        table.waiting = False
        return True
    game.legal(engine, table.state, moves)
    if moves.count == 1:
        table.action = moves.actions[0]
        return True
    table.decisions += 1
    bot = view(Bot, table.bots[seat])
    if bot.method == Method.RANDOM:
        table.action = moves.actions[pick(table.streams[seat], moves.count)]
        return True
    _consult(engine, table, bot, mind)
    return not table.waiting


@out_of_line
@rule
def _consult(engine: Engine, table: Table, bot: Bot, mind: Mind) -> None:
    if bot.method == Method.OUTSIDE:
        table.waiting, table.action = True, NO_ACTION
        return
    stream = table.streams[table.mover]
    game.redeal(engine, table.state, table.mover, stream, mind.world)
    table.action = choose(engine, bot, mind, table.mover, stream, table.moves)
    assert _is_offered(table.moves, table.action), "a bot chose a move that is not legal"


@rule
def _is_offered(moves: Moves, action: int) -> bool:
    for index in range(moves.count):
        if moves.actions[index] == action:
            return True
    return False


@rule
def _finish(engine: Engine, table: Table) -> None:
    clear_bytes(table.outcome, OUTCOME_SIZE)
    outcome = view(Outcome, table.outcome)
    outcome.turns, outcome.decisions = view(GameState, table.state).turns, table.decisions
    outcome.capped = table.mover != NOBODY
    game.rank(engine, table.state, outcome.ranking)
    table.playing = False


@rule
def play_series(series: Series, table: Table, mind: Mind, until_work: int) -> int:
    """Play the series on. It also pauses when the log needs emptying."""
    engine = view(Engine, view(Lineup, table.lineup).engine)
    while series.done < series.count:
        if not table.playing:
            if series.log:
                log = view(Log, series.log)
                if log.count > LOG_CAPACITY - GAME_LOG_CAPACITY:
                    return Status.PAUSED
                log.game = series.done
            table.ledger = series.ledgers + series.done * engine.ledger_size
            table.outcome = series.outcomes + series.done * OUTCOME_SIZE
            begin(table, series.first + series.done)
        status = advance(table, mind, until_work)
        if status != Status.FINISHED:
            return status
        series.done += 1
    return Status.FINISHED


@rule
def observe(table: Table, mind: Mind, seat: int, features: int) -> None:
    """Write a seat's features, as read from a redealt world."""
    engine = view(Engine, view(Lineup, table.lineup).engine)
    game.redeal(engine, table.state, seat, table.streams[seat], mind.world)
    game.features(engine, mind.world, seat, features)


class Hall(Record):
    """Tables side by side in an array, and an array for the features of each one's mover."""

    tables: Address
    count: Int64
    features: Address


TABLE_SIZE = shape_of(Table).size
_NO_LIMIT = 2**62


@rule
def begin_all(hall: Hall, first: int) -> None:
    for index in range(hall.count):
        begin(view(Table, hall.tables + index * TABLE_SIZE), first + index)


@rule
def advance_all(hall: Hall, mind: Mind) -> None:
    """Bring every unfinished game to its end, or to its next move from Python."""
    for index in range(hall.count):
        table = view(Table, hall.tables + index * TABLE_SIZE)
        size = 2 * view(Engine, view(Lineup, table.lineup).engine).feature_count
        features = hall.features + index * size
        if table.playing and advance(table, mind, _NO_LIMIT) == Status.WAITING:
            observe(table, mind, table.mover, features)
        else:
            clear_bytes(features, size)


@rule
def decide(table: Table, mind: Mind) -> int:
    """What the mover's bot would do now, without doing it."""
    engine = view(Engine, view(Lineup, table.lineup).engine)
    table.mover = game.mover(engine, table.state)
    _decide(engine, table, mind)
    return table.action


ENTRIES = {
    entry.__name__: entry for entry in (begin, advance, play_series, begin_all, advance_all, decide)
}
