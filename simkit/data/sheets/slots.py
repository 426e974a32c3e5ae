"""What each cell of a game's sheets accepts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from simkit.kernel import Data, Game, RowOf, TraitPlan, Words
from simkit.kernel.records import Shape
from simkit.schema.values import Value

from ..cells import NO_ROW_WORD, encode
from ..dataset import DataSet
from ..fields import COUNT_SUFFIX, amount_table, amount_words, is_for_each_seat, is_number
from ..ledger_layout import ledger_layout
from ..rules import check_text, shape_at


@dataclass(frozen=True)
class Slot:
    declared: Value
    """The value as it stands or, for a row that is yet to be added, its column."""
    shape: Shape | None
    """Nothing, for a name."""
    any_length: bool = False
    trait_values: dict[str, str] = field(default_factory=dict)
    for_each_seat: bool = False
    trait_modes: Sequence[str] = ()

    @property
    def is_trait(self) -> bool:
        return self.shape is not None and self.shape.record is TraitPlan

    @property
    def is_flag(self) -> bool:
        return self.shape is not None and self.shape.dtype == np.bool_

    @property
    def is_number(self) -> bool:
        return self.shape is not None and is_number(self.shape)

    def meaning(self, value: Any, data: Data) -> Any:
        """Equal for values that the rules cannot tell apart. A value that does not fit raises."""
        entry = replace(self.declared, value=value)
        if self.shape is None:
            check_text(entry)
        if self.shape is None or self.is_trait:
            return value
        return encode(entry, self.shape, data, self.any_length)

    def allowed(self) -> str:
        """In words, for whoever fills in the cell."""
        if self.shape is None:
            return "text"
        if self.is_trait:
            fixed = "a list with a value for each seat" if self.for_each_seat else "one value"
            return f"{', '.join(self.trait_modes)}, or {fixed}"
        span = self.declared.range
        return _allowed(self.shape, "{} to {}".format(*span) if span else "a whole number", self)

    def explained(self, between: str) -> str:
        """What it means, if the game says, and what it allows."""
        about = f"{self.declared.about}.{between}" * bool(self.declared.about)
        return f"{about}Allowed: {self.allowed()}."


class Slots:
    def __init__(self, game: Game, shipped: DataSet) -> None:
        self._game, self._shipped = game, shipped
        columns = ledger_layout(game.ledger_type, shipped.data).declarations.columns
        self._traits = {column.name: column for column in columns if column.kind == "trait"}

    def of(self, declared: Value) -> Slot:
        shape = shape_at(self._game, self._shipped, declared.key)
        if shape is not None and shape.record is TraitPlan:
            trait = self._traits[declared.key.rpartition(".")[2]]
            values, for_each_seat = dict(trait.values), trait.scope == "player"
            return Slot(declared, shape, False, values, for_each_seat, trait.modes)
        count = shape_at(self._game, self._shipped, declared.key + COUNT_SUFFIX)
        return Slot(declared, shape, any_length=count is not None)


def vocabularies(shape: Shape) -> list[type[Words]]:
    own = amount_words(shape) or shape.words
    return [*([own] if own else []), *(vocabularies(shape.element) if shape.element else [])]


def _allowed(shape: Shape, span: str, slot: Slot) -> str:
    if words := amount_words(shape):
        each = span if shape.element is None else _allowed(shape.element, span, slot)
        return f"{words.__name__} words with amounts ({each}), such as {words.words()[0]} = 1"
    if shape.element is not None:
        each, table = _allowed(shape.element, span, slot), amount_table(shape)
        if table and not (shape is slot.shape and isinstance(slot.declared.value, list)):
            return f"ids from {table} with amounts ({each}), written id = 1, id = 2"
        if slot.any_length and is_for_each_seat(shape, is_counted=True):
            return f"one value for every seat or a [list] by seat, each {each}"
        up_to = "up to " * (slot.any_length and shape is slot.shape)
        return f"a [list] of {up_to}{shape.length}, each {each}"
    if rows := shape.mark(RowOf):
        return f"an id from {rows.table}" + f", or {NO_ROW_WORD}" * rows.optional
    if shape.words:
        return f"one {shape.words.__name__} word"
    return span if is_number(shape) else "TRUE or FALSE"
