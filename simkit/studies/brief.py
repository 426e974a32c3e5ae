"""A question, with what its words refer to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from simkit.bots.catalog import BotCatalog, bot_catalog
from simkit.data.changes import Change, apply_changes
from simkit.data.dataset import DataSet
from simkit.registry.games import LoadedGame
from simkit.schema.manifest import BASE, RunKind
from simkit.schema.question import Question

from .planning import VariantRequest


@dataclass(frozen=True)
class Brief:
    kind: RunKind
    loaded: LoadedGame
    question: Question
    seed: int
    shared: Sequence[Change]
    """The changes that every variant has."""
    compared: Sequence[Change] = ()

    @cached_property
    def dataset(self) -> DataSet:
        return apply_changes(self.loaded.dataset, self.shared)

    @cached_property
    def catalog(self) -> BotCatalog:
        return bot_catalog(self.loaded, self.dataset)

    @cached_property
    def base(self) -> VariantRequest:
        bots = self.question.bots or (self.catalog.default(),)
        return VariantRequest(BASE, self.shared, bots, self.question.fixed_seats)
