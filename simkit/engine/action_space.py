"""Every action that a game could offer, numbered, so that legal moves make a mask."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.routine import NO_ACTION
from simkit.kernel import Game

from .pool import GamePool


class ActionSpace:
    def __init__(self, game: Game) -> None:
        packed = []
        for kind, sizes in game.actions.items():
            arguments = np.indices(sizes).reshape(len(sizes), math.prod(sizes))
            shifts = 8 * np.arange(1, len(sizes) + 1)[:, None]  # As `offer` packs them.
            packed.append(int(kind) + (arguments << shifts).sum(axis=0))
        self.actions: NDArray[np.int64] = np.sort(np.concatenate(packed))

    def mask(self, pool: GamePool, places: NDArray[Any]) -> NDArray[np.bool_]:
        rows, actions = pool.legal(places)
        mask = np.zeros((len(places), len(self.actions)), np.bool_)
        mask[rows, np.searchsorted(self.actions, actions)] = True
        return mask

    def answers(
        self, pool: GamePool, places: NDArray[Any], columns: NDArray[Any]
    ) -> NDArray[np.int64]:
        """The action for each slot's column, or `NO_ACTION` where that is not legal."""
        exists = (columns >= 0) & (columns < len(self.actions))
        chosen = np.where(exists, self.actions[np.where(exists, columns, 0)], NO_ACTION)
        rows, actions = pool.legal(places)
        legal = np.zeros(len(places), np.bool_)
        legal[rows[actions == chosen[rows]]] = True
        return np.where(legal, chosen, NO_ACTION)
