"""Drawing another set of stand-in values."""

import copy
from dataclasses import replace
from random import Random
from typing import Any

from simkit.kernel import Game
from simkit.schema.errors import BadInput, WorkFailed
from simkit.schema.values import Value

from .dataset import DataSet


def draw_stand_ins(game: Game, dataset: DataSet, seed: int) -> DataSet:
    """The same known values, with other inventions. Tables may gain and lose invented rows."""
    if game.draw_stand_ins is None:
        return dataset
    data = copy.deepcopy(dataset.data)
    try:
        game.draw_stand_ins(data, Random(seed))
    except ValueError as error:  # The known values leave no valid set.
        raise BadInput(f"No stand-ins can be drawn for this data: {error}") from None
    values: dict[str, Value] = {}
    for key, entry in dataset.values.items():
        if key.partition(".")[0] not in dataset.tables:
            values[key] = replace(entry, value=_lookup(data, key))
    for name, table in dataset.tables.items():
        for row, cells in data[name].items():
            for column, declaration in table.columns.items():
                key = f"{name}.{row}.{column}"
                invented = replace(declaration, key=key, provenance="stand-in", source=None)
                value = cells.get(column, declaration.value)
                values[key] = replace(dataset.values.get(key, invented), value=value)
    for key, entry in dataset.values.items():
        if entry.provenance != "stand-in" and values.get(key) != entry:
            raise WorkFailed(f"{game.title} drew stand-ins over {key}, which is known.")
    return dataset.with_values(values)


def _lookup(data: Any, key: str) -> Any:
    for part in key.split("."):
        data = data[part]
    return data
