"""Checks a game's records and entries. Compiled code passes bare addresses, and trusts them."""

import inspect
from collections.abc import Callable, Iterator
from typing import Any, get_type_hints

import numpy as np

from simkit.kernel.actions import ActionInfo, Grant, Moves
from simkit.kernel.game import Game, PolicyOptions
from simkit.kernel.ledger import GameLedger
from simkit.kernel.records import MAX_PLAYERS, Record, shape_of
from simkit.kernel.state import GameRules, GameState, Standing

from .secrets import secret_spans

_BASES = {
    "state_type": GameState,
    "rules_type": GameRules,
    "ledger_type": GameLedger,
    "features_type": Record,
}


def check_declarations(game: Game) -> Iterator[str]:
    if problems := list(_check_records(game)):
        yield from problems
        return
    if not game.players or not set(game.players) <= set(range(1, MAX_PLAYERS + 1)):
        yield f"players must be a range of counts from 1 to {MAX_PLAYERS}, such as range(2, 5)."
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


def _check_records(game: Game) -> Iterator[str]:
    for name, base in _BASES.items():
        record = getattr(game, name)
        if not (isinstance(record, type) and issubclass(record, base)):
            yield f"{name} must be a class that extends {base.__name__}."
            continue
        try:
            shape = shape_of(record)
            if base is GameState:
                secret_spans(game.state_type)
        except (TypeError, NameError, ValueError) as error:
            yield f"{error}."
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
