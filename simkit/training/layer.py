"""One layer's weights as fractions, and their steps.

Inputs go together: most of them rise as a game goes on. So a gradient lies mostly along a few
directions, which plain Adam would overshoot long before it had learned the rest. Those directions
are tracked, taken out, and given short steps of their own.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float32]
_MEMORY, _STEPS_A_TURN, _TINY = 200, 12, 1e-20
_DAMPING = 0.1
"""The power by which a stronger direction gets a shorter step."""
_FLOOR = 0.1
_SHARE_TRACKED, _GOLDEN_RATIO = 1 / 3, (1 + 5**0.5) / 2


class Layer:
    def __init__(
        self, weights: ArrayLike, rank: int, random: np.random.Generator, paces: ArrayLike = 1
    ) -> None:
        """It has a row for each input, each with its pace, and tracks up to `rank` directions."""
        self.weights, self._paces = np.array(weights, np.float32), np.array(paces, np.float32)
        self._steps, (inputs, units) = 0, self.weights.shape
        rank = min(rank, inputs // 2)
        self._directions = np.linalg.qr(random.standard_normal((inputs, rank), np.float32))[0]
        self._found = np.zeros_like(self._directions)
        self._of_rows, self._of_units, self._of_directions = (
            np.zeros(size, np.float32) for size in (inputs, units, rank)
        )
        """The mean squares of the gradient."""

    def step(self, gradient: Floats, rate: float, decay: float) -> None:
        """Uphill. The gradient is used up."""
        if not self._steps and not gradient.any():
            return
        self._steps += 1
        share, units = max(1 / self._steps, 1 / _MEMORY), gradient.shape[1]
        self._of_units += share * (np.einsum("ij,ij->j", gradient, gradient) - self._of_units)
        gradient *= _evening(self._of_units) * (self._of_units.mean() + _TINY) ** 0.5
        along = self._track(gradient)
        gradient -= self._directions @ along
        squares = np.einsum("ij,ij->i", gradient, gradient) / units
        self._of_rows += share * (squares - self._of_rows)
        # The means lag behind a gradient that grows, as all do at first.
        rate /= max(float(squares.sum() / (self._of_rows.sum() + _TINY)) ** 0.5, 1)
        gradient *= (rate * self._paces * _evening(self._of_rows))[:, None]
        if len(along):
            self._of_directions += share * ((along * along).mean(axis=1) - self._of_directions)
            least = max(self._of_directions.min(), self._of_rows.mean()) + _TINY
            sizes = self._of_directions[:, None] + least
            along *= rate * sizes**-0.5 * (least / sizes) ** _DAMPING
            gradient += self._directions @ (along - self._directions.T @ gradient)
        self.weights *= 1 - decay
        self.weights += gradient

    def lift(self, amounts: Floats) -> None:
        """Add so much to each unit's mean. The first input must be 1.

        The strongest direction is the inputs' mean, along which steps move a unit's own. A lift
        of the bias alone would not undo those, and the two would grow against each other.
        """
        strongest = self._directions[:, :1]
        self.weights += np.outer(strongest @ strongest[0], amounts)

    def _track(self, gradient: Floats) -> Floats:
        """One step of subspace iteration in each turn. Gives the gradient along the directions."""
        along = self._directions.T @ gradient
        is_early = self._steps < _STEPS_A_TURN
        # Player counts take turns. With a fixed period, only one count's directions might be seen.
        if is_early or self._steps * _GOLDEN_RATIO % 1 < _SHARE_TRACKED:
            self._found += gradient @ along.T
        if len(along) and (is_early or self._steps % _STEPS_A_TURN == 0):
            self._directions = np.ascontiguousarray(np.linalg.qr(self._found)[0])
            self._found *= 0.7
            is_turned = np.einsum("ij,ij->j", self._directions, self._found) < 0
            self._directions[:, is_turned] *= -1
            along = self._directions.T @ gradient
        return np.asarray(along)


def _evening(squares: Floats) -> Floats:
    """What is seldom seen gets a longer step, but only so much longer."""
    return np.asarray((squares + _FLOOR * squares.mean() + _TINY) ** -0.5, np.float32)
