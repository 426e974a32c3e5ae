"""Fills an `Engine` from a game's entries, compiled or not."""

import ctypes
import sys
from collections.abc import Callable, Mapping
from typing import Any

from simkit.kernel.game import ENTRIES, Game
from simkit.kernel.primitives import fresh, view
from simkit.kernel.records import Record, shape_of
from simkit.kernel.state import GameRules

from .calling import Entry, deep_entries, raise_on_return
from .declarations import parameter_types
from .entries import FAILED, Engine
from .primitives import address_of
from .ranking import fill_rivalry
from .routine import ROUTINE, all_entries
from .secrets import cover, secret_spans
from .supervision import Stopped, supervised


class BoundGame:
    """Owns an engine and everything that it points to.

    Without `addresses` of compiled entries, the rules run as plain Python behind the same engine.
    """

    def __init__(
        self, game: Game, rules: GameRules, addresses: Mapping[str, int] | None = None
    ) -> None:
        self.game, self.rules, self.is_compiled = game, rules, addresses is not None
        if addresses is None:
            _keep_interruptions()
            self._adapters = {name: _adapter(entry) for name, entry in all_entries(game).items()}
            addresses = {
                name: ctypes.cast(adapter, ctypes.c_void_p).value or 0
                for name, adapter in self._adapters.items()
            }
        self.addresses, self.is_deep = addresses, addresses[ROUTINE] in deep_entries
        self.engine = engine = fresh(Engine)
        for name in (*ENTRIES, ROUTINE):
            setattr(engine.entries, name, addresses[name])
        engine.rules, engine.players = address_of(rules), rules.players
        engine.step_cap = game.step_cap
        fill_rivalry(engine.rivalry, game, rules.players)
        engine.state_size = shape_of(game.state_type).size
        engine.ledger_size = shape_of(game.ledger_type).size
        features = shape_of(game.features_type)  # All Int16, or the game would not have loaded.
        engine.feature_count, last = features.size // 2, features.fields[-1]
        engine.plain_count = last.offset // 2 if last.name == "detail" else engine.feature_count
        self.spans = secret_spans(game.state_type)
        cover(engine.secrets, self.spans)


def copy_of(record: Any) -> Any:
    return type(record).from_buffer_copy(record)


def _keep_interruptions() -> None:
    """One can land as an adapter starts, before its `try`, and ctypes would only print it."""
    earlier = sys.unraisablehook

    def keep(lost: Any) -> None:
        frame = lost.exc_traceback and lost.exc_traceback.tb_frame
        is_ours = frame and frame.f_globals is globals()
        if is_ours and isinstance(lost.exc_value, KeyboardInterrupt | Stopped):
            raise_on_return(lost.exc_value)
        else:
            earlier(lost)

    if earlier.__module__ != __name__:
        sys.unraisablehook = keep


def _adapter(function: Callable[..., Any]) -> Any:
    records = [kind if issubclass(kind, Record) else None for kind in parameter_types(function)]

    def entry(result: Any, _error: Any, *words: int) -> int:
        pairs = zip(records, words, strict=False)
        try:
            arguments = [view(kind, word) if kind else word for kind, word in pairs]
            result[0] = supervised(function, *arguments) or 0
        except BaseException as error:
            raise_on_return(error)
            result[0] = FAILED
        return 0

    return Entry(entry)
