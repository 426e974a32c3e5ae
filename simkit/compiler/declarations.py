"""Checks a game's records and entries. Compiled code passes bare addresses, and trusts them."""

import inspect
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from numbers import Integral
from typing import Any, get_type_hints

import numpy as np

from simkit.kernel.actions import ActionInfo, Grant, Moves
from simkit.kernel.game import Game, Policy, PolicyOptions, Wording, contest_of
from simkit.kernel.ledger import Channel, GameLedger
from simkit.kernel.records import MAX_PLAYERS, Field, Record, Shape, shape_of
from simkit.kernel.state import GameRules, GameState, Standing
from simkit.kernel.words import Words
from simkit.schema.sides import TEAM

from .secrets import MAX_SECRETS, secret_spans

MAX_FEATURES, MAX_KINDS = 2048, 256
_MAX_CHANNELS = 128
_MAX_RECORD_BYTES = 256 << 20

_BASES = {
    "state_type": GameState,
    "rules_type": GameRules,
    "ledger_type": GameLedger,
    "features_type": Record,
}


def check_declarations(game: Game) -> Iterator[str]:
    if problems := [*_check_fields(game), *_check_records(game)]:
        yield from problems
        return
    if not game.players or not set(game.players) <= set(range(1, MAX_PLAYERS + 1)):
        yield f"players must be a range of counts from 1 to {MAX_PLAYERS}, such as range(2, 5)."
    yield from _check_teams(game)
    seats = shape_of(game.ledger_type).field("players")
    if seats and seats.shape.length < max(game.players, default=0):
        yield f"The ledger has {seats.shape.length} seats, too few for {max(game.players)} players."
    further = _further_parameters(game)
    for name, function in game.entries().items():
        rest = further.get(name, {"options": PolicyOptions, "moves": Moves})
        wanted = {"state": game.state_type, "rules": game.rules_type, **rest}
        is_default = function is getattr(Game, name, None)
        if not is_default and (cause := _entry_fault(function, wanted)):
            code = getattr(function, "__code__", None)
            place = f"{code.co_filename}, line {code.co_firstlineno}: " if code else ""
            yield f"{place}{name} {cause}."


def parameter_types(function: Callable[..., Any]) -> list[Any]:
    """In order, with None for a parameter that has no annotation."""
    hints = get_type_hints(function)
    return [hints.get(name) for name in inspect.signature(function).parameters]


def _check_fields(game: Game) -> Iterator[str]:
    kinds: dict[str, tuple[Any, str]] = {
        **dict.fromkeys(("id", "title"), (str, "text")),
        "step_cap": (Integral, "a whole number"),
        **dict.fromkeys(("players", "unofficial_players"), (Collection, "a range of counts")),
        **dict.fromkeys(("actions", "items", "policies"), (Mapping, "a dictionary")),
        **dict.fromkeys(("lowest_wins", "cooperative", "can_be_lost"), (bool, "True or False")),
        "gains": (Collection, "a list of kinds of action"),
        "wording": (Wording, "a Wording"),
    }
    if wrong := [name for name in kinds if not isinstance(getattr(game, name), kinds[name][0])]:
        yield from (f"{name} must be {kinds[name][1]}." for name in wrong)
        return
    if abs(game.step_cap) >= 2**63:
        yield "step_cap must fit in an Int64."
    for name in ("actions", "items"):
        if not all(isinstance(key, Words) and 0 <= key < MAX_KINDS for key in getattr(game, name)):
            yield f"Each key of {name} must be a member of a Words, from 0 to {MAX_KINDS - 1}."
    if not all(any(kind is known for known in game.actions) for kind in game.gains):
        yield "Each of gains must be one of the kinds in actions."
    for kind, given in game.actions.items():
        sizes = argument_sizes(given)
        if not all(isinstance(size, Integral) and int(size) >= 0 for size in sizes):
            yield f"In actions, {kind!r} needs a tuple of its arguments' sizes, such as (6,)."
    for name, policy in game.policies.items():
        if not isinstance(policy, Policy) or len(policy.options) > 4:
            yield f"The policy {name} must be a Policy, with at most 4 options."


def _check_teams(game: Game) -> Iterator[str]:
    def are_seats(team: Any) -> bool:
        return isinstance(team, Sequence) and all(type(seat) is int for seat in team)

    if not isinstance(game.teams, Mapping) or not all(
        type(count) is int and isinstance(teams, Sequence) and all(map(are_seats, teams))
        for count, teams in game.teams.items()
    ):
        yield (
            "teams must give each team's seats by player count, such as {4: [(1, 3), (2, 4)]}. "
            "Write a team of one with its comma, as (1,)."
        )
        return
    for count in (count for count in game.teams if count not in game.players):
        yield f"teams has an entry for {count} players, which is not among the game's players."
    yield from (f"{fault[0].upper()}{fault[1:]}." for fault in contest_of(game).faults())
    if game.teams and any(one.name == TEAM for one in _ledger_fields(game)):
        yield f"A game with teams cannot have a field called {TEAM} in its ledger. Rename it."


def _ledger_fields(game: Game) -> list[Field]:
    ledger = shape_of(game.ledger_type)
    seats = ledger.field("players")
    return [*ledger.fields, *(seats.shape.element.fields if seats and seats.shape.element else ())]


def argument_sizes(given: Any) -> tuple[Any, ...]:
    """`(6)`, with its comma forgotten, is a tuple of one."""
    return tuple(given) if isinstance(given, Collection) else (given,)


def _check_sizes(name: str, shape: Shape) -> Iterator[str]:
    """The driver has room for only so much."""
    if shape.size > _MAX_RECORD_BYTES:
        yield f"{name} takes {shape.size >> 20:,} MB, and the most is {_MAX_RECORD_BYTES >> 20} MB."
    elif name == "state_type" and shape.record:
        if shape.fields[0].shape.size != 8:
            yield "The state's seed is simkit's own, and must stay an Int64."
        if len(secret_spans(shape.record)) > MAX_SECRETS:
            yield f"A state can have {MAX_SECRETS} secrets: mark whole lists."
    elif name == "features_type" and shape.size // 2 > MAX_FEATURES:
        yield f"A game can have {MAX_FEATURES:,} features, not {shape.size // 2:,}."
    elif sum(field.shape.record is Channel for field in shape.fields) > _MAX_CHANNELS:
        yield f"A ledger can have {_MAX_CHANNELS} channels."


def _check_records(game: Game) -> Iterator[str]:
    for name, base in _BASES.items():
        record = getattr(game, name)
        if not (isinstance(record, type) and issubclass(record, base)):
            yield f"{name} must be a class that extends {base.__name__}."
            continue
        try:
            shape = shape_of(record)
            faults = list(_check_sizes(name, shape))
        except (TypeError, NameError, ValueError) as error:
            yield f"{name}: " * isinstance(error, ValueError) + f"{str(error).rstrip('.')}."
            continue
        if faults:
            yield from faults
            continue
        if base is Record and not shape.fields:
            yield f"{record.__name__} needs at least one feature."
        for number in shape.numbers(lambda _table: ["ID"]) if base is Record else ():
            if number.shape.dtype != np.int16:
                yield f"The feature {number.name} must be an Int16."


def _further_parameters(game: Game) -> dict[str, dict[str, Any]]:
    """What each entry takes after the state and the rules."""
    ledger, detail = {"ledger": game.ledger_type}, shape_of(game.features_type).field("detail")
    return {
        "set_up": ledger,
        "mover": {},
        "legal": {"moves": Moves},
        "apply": ledger | {"action": int},
        "resolve_chance": ledger,
        "action_info": {"action": int, "info": ActionInfo},
        "settled": {"seat": int},
        "features": {"seat": int, "seen": game.features_type},
        "detail": {"seat": int, "seen": (detail and detail.shape.record) or int},
        "redeal": {"seat": int},
        "standing": {"seat": int, "result": Standing},
        "grant": ledger | {"grant": Grant},
        "invariants": {},
    }


def _entry_fault(function: Callable[..., Any], wanted: dict[str, Any]) -> str | None:
    if "checks_bounds" not in getattr(function, "__dict__", ()):
        return "is an entry of the game, so it needs @rule"
    try:
        given = parameter_types(function)
    except NameError as error:
        return f"has an annotation that cannot be read: {error}"
    if len(given) == len(wanted) and all(
        kind in needed.__mro__[:-1] for kind, needed in zip(given, wanted.values(), strict=True)
    ):
        return None
    return f"must take ({', '.join(f'{name}: {kind.__name__}' for name, kind in wanted.items())})"
