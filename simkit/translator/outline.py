"""What loading a game needs of its translation. It is cached, so a run translates nothing."""

import io
import pickle
from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from simkit.compiler import cache
from simkit.compiler.hashing import digest
from simkit.kernel import DERIVED
from simkit.schema.meanings import Frame, RowArgument

from .ledger import Declarations
from .mistakes import Line
from .program import Facility
from .types import list_record


@dataclass(frozen=True)
class Outline:
    facilities: frozenset[Facility]
    needed: frozenset[str]
    kinds: list[tuple[str, tuple[int, ...], bool]]
    """Each kind of action's name, its arguments' sizes, and whether it may acquire an item."""
    meanings: dict[str, str]
    """Of the kinds."""
    row_arguments: list[RowArgument]
    items: dict[str, str]
    sources: int
    slots: int
    stack: int
    kept: dict[str, Any]
    """The record of each piece of storage that outlasts a wait."""
    ledger: Declarations
    named_rows: dict[tuple[str, str], Line | None]
    cases: dict[str, tuple[str, list[str]]]
    """For each field of the rules that holds a `by_id`'s cases, its table and their names."""
    dealt: list[str]
    sites: dict[str, str]
    """Each place at which play waits, by its feature, in words."""
    frames: list[Frame]
    is_score_public: bool
    open_policies: list[str]
    """Those that see no secret."""


class _Pickler(pickle.Pickler):
    def reducer_override(self, one: Any) -> Any:
        if one is DERIVED:  # It is known by its identity.
            return resolve_name, ("simkit.kernel:DERIVED",)
        is_list = isinstance(one, type) and "made_of" in vars(one)
        return (list_record, one.made_of) if is_list else NotImplemented


def cached_outline(rules_hash: str, make: Callable[[], Outline]) -> Outline:
    key = digest(["outline", rules_hash, cache.kernel_hash()])
    if content := cache.stored(key):
        found: Outline = pickle.loads(content)
        return found
    outline, written = make(), io.BytesIO()
    try:
        _Pickler(written).dump(outline)
    except (pickle.PicklingError, AttributeError):  # It names a class that a function made.
        return outline
    cache.store(key, written.getvalue())
    return outline
