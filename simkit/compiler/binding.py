"""Fills an `Engine` from a game's entries, compiled or not."""

import ctypes
import threading
from collections.abc import Callable, Mapping
from typing import Any

from simkit.kernel.game import ENTRIES, Game
from simkit.kernel.primitives import fresh, view
from simkit.kernel.records import Record, shape_of
from simkit.kernel.state import GameRules

from .declarations import parameter_types
from .entries import FAILED, Engine
from .primitives import Entry, address_of, call
from .routine import ROUTINE, all_entries
from .secrets import MAX_SECRETS, secret_spans

MAX_FEATURES = 2048

_uncompiled_failure = threading.local()


class BoundGame:
    """Owns an engine and everything that it points to.

    Without `addresses` of compiled entries, the rules run as plain Python behind the same engine.
    """

    def __init__(
        self, game: Game, rules: GameRules, addresses: Mapping[str, int] | None = None
    ) -> None:
        self.game, self.rules, self.is_compiled = game, rules, addresses is not None
        if addresses is None:
            self._adapters = {name: _adapter(entry) for name, entry in all_entries(game).items()}
            addresses = {
                name: ctypes.cast(adapter, ctypes.c_void_p).value or 0
                for name, adapter in self._adapters.items()
            }
        self.addresses = addresses
        self.engine = engine = fresh(Engine)
        for name in (*ENTRIES, ROUTINE):
            setattr(engine.entries, name, addresses[name])
        engine.rules, engine.players = address_of(rules), rules.players
        engine.step_cap = game.step_cap
        engine.state_size = shape_of(game.state_type).size
        engine.ledger_size = shape_of(game.ledger_type).size
        features = shape_of(game.features_type)  # All Int16, or the game would not have loaded.
        engine.feature_count, last = features.size // 2, features.fields[-1]
        if engine.feature_count > MAX_FEATURES:
            raise TypeError(f"a game can have {MAX_FEATURES} features, not {engine.feature_count}")
        engine.plain_count = last.offset // 2 if last.name == "detail" else engine.feature_count
        self.spans = secret_spans(game.state_type)
        if len(self.spans) > MAX_SECRETS:
            raise TypeError(f"a state can have {MAX_SECRETS} secrets: mark whole lists")
        engine.secrets.count = len(self.spans)
        for covered, span in zip(engine.secrets.spans, self.spans, strict=False):
            covered.offset, covered.size = span.offset, span.size
            covered.owner, covered.shown_at = span.owner, span.shown_at


def run_entry(entry: int, *words: int) -> int:
    """Call compiled code. If an uncompiled rule failed beneath it, raise that rule's own error."""
    try:
        return call(entry, *words, *[0] * (4 - len(words)))
    except AssertionError:
        original = _uncompiled_failure.__dict__.pop("error", None)
        if original is None:
            raise
    raise original


def _adapter(function: Callable[..., Any]) -> Any:
    records = [kind if issubclass(kind, Record) else None for kind in parameter_types(function)]

    def entry(result: Any, _error: Any, *words: int) -> int:
        pairs = zip(records, words, strict=False)
        try:
            result[0] = function(*[view(kind, word) if kind else word for kind, word in pairs]) or 0
        except BaseException as error:  # It cannot cross compiled code, so it waits here.
            _uncompiled_failure.error = error
            result[0] = FAILED
        return 0

    return Entry(entry)
