"""A question, with what its words refer to."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from simkit.bots.definitions import BotShelf
from simkit.components.changes import Change, apply_changes
from simkit.components.dataset import DataSet
from simkit.play.planning import VariantRequest
from simkit.play.shelf import bot_shelf
from simkit.registry.games import LoadedGame
from simkit.schema.manifest import BASE, RunKind
from simkit.schema.question import Question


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
    def shelf(self) -> BotShelf:
        return bot_shelf(self.loaded, self.dataset)

    @cached_property
    def base(self) -> VariantRequest:
        bots = self.question.bots or (self.shelf.default(),)
        return VariantRequest(BASE, self.shared, bots, self.question.fixed_seats)
