"""Rounds in which a learner is not told some items' ids, and so must go by their data."""

import numpy as np
from numpy.typing import NDArray

from simkit.bots.neural.wiring import Rows, Wiring

from .layer import Floats

Masks = tuple[Floats, Floats]
"""For the first layer and the heads: 1 for each weight that counts, and 0 for a hidden one."""
_SHARE_OF_ROUNDS, _SHARE_OF_ITEMS = 0.3, 0.4
_MANY_ROWS = 100
"""The rows of a shorter table may differ by rules of their own, which only their ids tell."""


class Strangers:
    def __init__(self, wiring: Wiring, items: list[str]) -> None:
        data, self._count = wiring.view.data, len(items)
        places = {name: place for place, name in enumerate(items, 1)}

        def owners(rows: Rows) -> NDArray[np.int64]:
            found = np.zeros((len(rows.places), 1), np.int64)
            for weight, (table, row) in rows.owners().items():
                if len(data[table]) >= _MANY_ROWS:
                    found[weight] = places.get(f"{table}.{row}", 0)
            return found

        self._inputs, self._heads = owners(wiring.inputs), owners(wiring.heads)

    def drawn(self, random: np.random.Generator) -> Masks | None:
        if not (self._inputs.any() or self._heads.any()) or random.random() >= _SHARE_OF_ROUNDS:
            return None
        is_known = (random.random(self._count + 1) > _SHARE_OF_ITEMS).astype(np.float32)
        is_known[0] = 1
        return is_known[self._inputs], is_known[self._heads]
