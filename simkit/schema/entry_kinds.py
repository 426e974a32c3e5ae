"""What simkit must know of a kind of ledger entry. Each file of `simkit.ledger` describes one.

The layers that store, tally and word a run know only these descriptions. They are found by their
folder, as games are, so nothing here imports one.
"""

from __future__ import annotations

import pkgutil
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from simkit.analysis.estimate import Kind
    from simkit.analysis.expressions import Source
    from simkit.analysis.finished import Finished
    from simkit.analysis.selection import Focus
    from simkit.analysis.slices import Slice
    from simkit.analysis.tally import Metric, Tally
    from simkit.ledger.logged import Logged
    from simkit.report.document import Section
    from simkit.report.results import Results

    from .findings import Finding
    from .ledger import Column, Entry, Ledger
    from .manifest import Part
    from .sides import Sides

Columns = Mapping[str, Any]
Shape = tuple[str, ...]
"""The keys by which some findings are sliced."""


def nothing(*_arguments: Any) -> Any:
    return {}


@dataclass(frozen=True)
class Marked:
    """A field of a game's ledger, with one of its marks."""

    name: str
    mark: Any
    data: Any
    named: Callable[[Any], dict[str, str]]
    """The ids and names for a mark's `Labels`."""
    ledger: Ledger
    """What is declared so far."""


@dataclass(frozen=True, kw_only=True)
class Naming:
    """How a report names findings. Each gives nothing for what is not its own."""

    label: Callable[[Results, Finding, list[str]], str | None] = nothing
    """A whole finding, from the words for its slices."""
    slice_words: Callable[[Results, Mapping[str, int | str], str], str | None] = nothing
    """One key of a finding's slices."""


@dataclass(frozen=True, kw_only=True)
class EntryKind(Naming):
    key: str
    """Its name in run.json."""
    mark: str
    """The class in the kernel with which a game marks a field of its ledger."""
    position: int
    """Where its sections stand among those of a run's report, from 0 to 100."""
    sections: Callable[[Results], Iterable[Section]]
    metrics: tuple[Metric, ...] = ()
    tally: Callable[[Tally, Finished, Focus, Part], None] = nothing
    shapes: Callable[[Ledger, Sides], Mapping[Metric, list[Shape]]] = nothing
    slices: Callable[[Ledger], Mapping[str, Collection[str]]] = nothing
    """The values that each of its keys can have. `shapes` and these check what a user names."""
    zeros: Callable[[Ledger], Iterable[tuple[Metric, Slice]]] = nothing
    """Findings that are stated even if no game shows them."""
    is_noise: Callable[[Metric, Mapping[str, Any], Tally, Ledger], bool] = nothing
    """Whether a finding is left out."""


@dataclass(frozen=True, kw_only=True)
class ColumnKind(EntryKind):
    """One value for each game or player, which becomes a column of that table."""

    measure: Kind | None
    """How its mean is estimated. Without one, its numbers stand for words."""
    name: Callable[[Column], str]
    declare: Callable[[Marked], Mapping[str, Any]] = nothing
    """Further fields of its `Column`."""
    is_of_game_only: bool = False


@dataclass(frozen=True, kw_only=True)
class ChannelKind(EntryKind):
    """What the rules log as they go. Only a full record keeps it."""

    declared: type[Entry]
    declare: Callable[[Marked], Entry]
    table: str = ""
    """Without one, it is a second mark on another kind's channel."""
    columns: Columns = field(default_factory=dict)
    rows: Callable[[Logged], Columns] = nothing
    """The values of those columns, and `game`, which counts from the first of the log."""
    sql: Callable[[Ledger], Mapping[str, Source]] = nothing
    """The columns that it gives to --by, --where and --metrics."""


@cache
def entry_kinds() -> list[EntryKind]:
    folder = import_module("simkit.ledger").__path__
    files = (import_module(one.name) for one in pkgutil.iter_modules(folder, "simkit.ledger."))
    return sorted((one.KIND for one in files if hasattr(one, "KIND")), key=lambda one: one.position)


@cache
def column_kinds() -> dict[str, ColumnKind]:
    return {one.key: one for one in entry_kinds() if isinstance(one, ColumnKind)}


@cache
def channel_kinds() -> list[ChannelKind]:
    return [one for one in entry_kinds() if isinstance(one, ChannelKind)]
