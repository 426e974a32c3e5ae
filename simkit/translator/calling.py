"""Calling one of a game's own functions on a position, for a test."""

import inspect
from collections.abc import Iterator
from typing import Any

from simkit.kernel import NOBODY

from . import ir
from .ir import Function
from .mistakes import nearest
from .translation import Translation
from .types import InMemory, Scalar, Static, TheGame, Type


def call(
    translation: Translation, roots: tuple[Any, Any, Any], name: str, given: Any, goes_on: bool
) -> Any:
    """`roots` are the state, the rules and the ledger."""
    state, views = roots[0], translation.views(*roots)
    function, parts = _fitting(translation, name, given, views)
    if not function.waits:
        results = translation.python.of(function)(*roots, *parts)
        kind = function.result_type
        return views.value(kind, results[0] if len(results) == 1 else results) if results else None
    is_play = function.source is translation.program.hooks["play"]
    calls = list(_calls_above(function)) if goes_on or is_play else []
    vars(state)["outermost"] = translation.waits.main if calls else function
    progress = state.progress
    progress.top, progress.is_in_turn, progress.mover = 0, False, NOBODY
    translation.python.begin(roots, calls, is_play, *parts)
    return None


def _calls_above(function: Function) -> Iterator[ir.Call]:
    while function.callers:
        (caller, site), *others = function.callers
        if others or site.live:
            cause = "is called from several places" if others else "is called with variables kept"
            raise TypeError(f"Play cannot go on from there: {function.name} {cause}.")
        yield site
        function = caller


def _fitting(translation: Translation, name: str, given: Any, views: Any) -> tuple[Function, Any]:
    own = [one for one in ir.reachable(list(translation.program.functions.values())) if one.line]
    names = {getattr(one.source, "__qualname__", "") for one in own}
    if name not in names:
        advice = nearest(name, names, "A generator, or one that takes a function, cannot be.")
        raise LookupError(f"The rules have no {name} that can be called. {advice}")
    for function in (one for one in own if one.source and one.source.__qualname__ == name):
        assert function.source
        bound = inspect.signature(function.source).bind(*given)
        bound.apply_defaults()
        pairs = list(zip(function.parameter_types.values(), bound.arguments.values(), strict=True))
        if all(_fits(*pair) for pair in pairs) and not function.gives_a_list:
            return function, [
                views.number(kind, value)
                if isinstance(kind, Scalar)
                else getattr(value, "_record", value)
                for kind, value in pairs
                if kind.reps
            ]
    raise TypeError(f"The rules never call {name} with such arguments.")


def _fits(kind: Type, value: Any) -> bool:
    if isinstance(kind, Static):
        return bool(kind.value == value)
    return isinstance(kind, Scalar | TheGame) or (isinstance(kind, InMemory) and value is not None)
