"""One game with one set of data, as the driver and the bots see it: a table of entry points."""

from simkit.kernel.actions import ActionInfo, Grant, Moves
from simkit.kernel.chance import Stream
from simkit.kernel.primitives import mix, rule, view
from simkit.kernel.records import Address, Int64, Record
from simkit.kernel.state import GameState

from .primitives import address_of, call, clear_bytes, copy_bytes
from .ranking import Ranking, Rivalry, rank_seats
from .routine import require_mover, require_moves
from .secrets import Secrets, blank_secrets

FAILED = -(2**63) + 1
"""What an uncompiled entry returns in place of raising through compiled code."""


class Entries(Record):
    set_up: Address
    mover: Address
    legal: Address
    apply: Address
    resolve_chance: Address
    action_info: Address
    settled: Address
    features: Address
    detail: Address
    redeal: Address
    standing: Address
    grant: Address
    invariants: Address
    routine: Address


class Engine(Record):
    """States, ledgers and features are passed by address, since their types differ by game."""

    entries: Entries
    rules: Address
    players: Int64
    step_cap: Int64
    state_size: Int64
    ledger_size: Int64
    feature_count: Int64
    plain_count: Int64
    """How many of the features come before the detail."""
    rivalry: Rivalry
    secrets: Secrets


@rule
def enter(engine: Engine, entry: int, state: int, third: int, fourth: int) -> int:
    result = call(entry, state, engine.rules, third, fourth)
    assert result != FAILED, "an uncompiled rule failed"
    return result


@rule
def set_up(engine: Engine, state: int, ledger: int, seed: int) -> None:
    clear_bytes(state, engine.state_size)
    view(GameState, state).seed = seed
    enter(engine, engine.entries.set_up, state, ledger, 0)


@rule
def mover(engine: Engine, state: int) -> int:
    seat = enter(engine, engine.entries.mover, state, 0, 0)
    require_mover(seat, engine.players)
    return seat


@rule
def legal(engine: Engine, state: int, moves: Moves) -> None:
    moves.count = 0
    enter(engine, engine.entries.legal, state, address_of(moves), 0)
    require_moves(moves)


@rule
def apply(engine: Engine, state: int, ledger: int, action: int) -> None:
    enter(engine, engine.entries.apply, state, ledger, action)


@rule
def resolve_chance(engine: Engine, state: int, ledger: int) -> None:
    enter(engine, engine.entries.resolve_chance, state, ledger, 0)


@rule
def play_routine(engine: Engine, state: int, ledger: int, routine: int) -> int:
    return enter(engine, engine.entries.routine, state, ledger, routine)


@rule
def action_info(engine: Engine, state: int, action: int, info: ActionInfo) -> None:
    info.kind, info.item_count = action & 255, 0
    enter(engine, engine.entries.action_info, state, action, address_of(info))


@rule
def is_settled(engine: Engine, state: int, seat: int) -> bool:
    return enter(engine, engine.entries.settled, state, seat, 0) != 0


@rule
def features(engine: Engine, state: int, seat: int, target: int) -> None:
    plain_features(engine, state, seat, target)
    if engine.plain_count < engine.feature_count:
        detail = target + 2 * engine.plain_count
        clear_bytes(detail, 2 * (engine.feature_count - engine.plain_count))
        enter(engine, engine.entries.detail, state, seat, detail)


@rule
def plain_features(engine: Engine, state: int, seat: int, target: int) -> None:
    clear_bytes(target, 2 * engine.plain_count)
    enter(engine, engine.entries.features, state, seat, target)


@rule
def redeal(engine: Engine, state: int, seat: int, stream: Stream, world: int) -> None:
    """Write to `world` a state that the seat cannot tell from this one.

    The secrets are gone before the game's own code runs, so it cannot let one through.
    """
    copy_bytes(world, state, engine.state_size)
    blank_secrets(engine.secrets, world, seat, engine.secrets.replaced)
    stream.drawn += 1
    view(GameState, world).seed = mix(stream.seed, stream.drawn)
    enter(engine, engine.entries.redeal, world, seat, 0)


@rule
def rank(engine: Engine, state: int, ranking: Ranking) -> None:
    """Fill a zeroed ranking."""
    for seat in range(engine.players):
        enter(engine, engine.entries.standing, state, seat, address_of(ranking.standings[seat]))
    rank_seats(ranking, engine.rivalry)


@rule
def grant(engine: Engine, state: int, ledger: int, granted: Grant) -> None:
    enter(engine, engine.entries.grant, state, ledger, address_of(granted))


@rule
def check_invariants(engine: Engine, state: int) -> None:
    enter(engine, engine.entries.invariants, state, 0, 0)
