"""A network that is learning: its weights by name, as fractions."""

from typing import Any

import numpy as np

from simkit.bots.neural.inputs import BIAS, Layout, is_of_one_rival, is_of_rivals
from simkit.bots.neural.packing import Weights
from simkit.bots.neural.records import SECOND_SHIFT
from simkit.schema.networks import NARROW, UNIT, WIDE

from .layer import Floats, Layer

SECOND_UNIT = 1 << SECOND_SHIFT
_LARGEST = 15
_OF_THE_POLICY = 2
"""The first such head."""
_FIRST_RANK, _RANK = 40, 24
_LEAST_FIRING, _REVIVAL = 0.2, 15
_OF_RIVALS, _OF_ONE_RIVAL = 0.5, 0.3
"""Most of what others have is noise to a seat's choice, so those inputs get shorter steps."""


class Learner:
    def __init__(self, layout: Layout, random: np.random.Generator) -> None:
        self._random = random
        second = random.normal(0, (2 / WIDE) ** 0.5, (WIDE, NARROW))
        self.second = Layer(second, _RANK, random)
        self._lay_out(layout, np.zeros((1, WIDE)), np.zeros((0, NARROW)))

    def _lay_out(self, layout: Layout, first: Any, heads: Any) -> None:
        """Rows that the weights lack are 0."""
        paces = [
            _OF_ONE_RIVAL if is_of_one_rival(name) else _OF_RIVALS if is_of_rivals(name) else 1
            for name in layout.inputs
        ]
        self.layout = layout
        self.first = Layer(_padded(first, len(layout.inputs)), _FIRST_RANK, self._random, paces)
        self.heads = Layer(_padded(heads, len(layout.heads)), _RANK, self._random)
        self._pin()

    def take(self, weights: Weights) -> None:
        self.second = Layer(weights.second / SECOND_UNIT, _RANK, self._random)
        self._lay_out(weights.layout, weights.first / UNIT, weights.heads / UNIT)

    def soften(self, share: float) -> None:
        """Its policy keeps only this share of its likes and dislikes. Its value stays."""
        self.heads.weights[_OF_THE_POLICY:] *= share

    def weights(self) -> Weights:
        first, heads = (whole(one.weights, UNIT) for one in (self.first, self.heads))
        return Weights(self.layout, first, whole(self.second.weights, SECOND_UNIT), heads)

    def grow(self, layout: Layout, means: dict[str, float]) -> None:
        """What is new starts with no weight, unless all is new."""
        old, first = self.layout, _padded(self.first.weights, len(layout.inputs))
        if old.inputs == [BIAS]:
            mean = np.array([means.get(name, 0) for name in layout.inputs])
            variances = np.clip(abs(mean) * (1 - abs(mean)), 0, None) + [
                name.endswith("~") for name in layout.inputs
            ]
            size = min(0.5 / (variances.sum() + 1e-9) ** 0.5, 0.3)
            first[1:] = self._random.normal(0, size, first[1:].shape) * (abs(mean[1:, None]) < 3)
            first[0] = -mean[1:] @ first[1:]
        for row, name in enumerate(old.inputs):
            if name.endswith("~"):
                self._keep_line(first, row, name, layout)
        self._lay_out(layout, first, self.heads.weights)

    def _keep_line(self, first: Floats, row: int, name: str, layout: Layout) -> None:
        """Where a line's middle and spread have moved, every number keeps its effect."""
        pattern = self._pattern_of(name[:-1])
        then, now = self.layout.readings[pattern], layout.readings[pattern]
        first[0] += first[row] * (now.low + now.high - then.low - then.high) / (2 * then.spread)
        first[row] *= now.spread / then.spread

    def _pattern_of(self, name: str) -> str:
        words = name.split(".")
        return next(
            pattern
            for pattern in ([name] if name in self.layout.readings else self.layout.readings)
            if len(own := pattern.split(".")) == len(words)
            and all(one in ("*", word) for one, word in zip(own, words, strict=True))
        )

    def step(
        self, gradients: tuple[Floats, Floats, Floats], firing: Floats, rate: float, decay: float
    ) -> None:
        """A unit that is nearly always off, or on, is nudged back. Left alone, half would die."""
        lacks = np.clip(1 - np.array([firing, 1 - firing]) / _LEAST_FIRING, 0, None)
        nudges = _REVIVAL * rate * (lacks[0] - lacks[1]) * firing.any()
        self.first.lift(nudges[:WIDE])
        self.second.lift(nudges[WIDE:])
        first, second, heads = gradients
        first[:, 0], second[:, 0] = 0, 0
        self.first.step(first, rate, decay)
        self.second.step(second, rate / 2, decay)
        self.heads.step(heads, 2 * rate, decay)
        self._pin()

    def _pin(self) -> None:
        """Each layer's first unit is 1, as its first input is."""
        for layer in (self.first, self.second):
            layer.weights[:, 0] = 0
            layer.weights[0, 0] = 1


def whole(weights: Floats, unit: int) -> Any:
    return np.rint(weights.clip(-_LARGEST, _LARGEST) * unit).astype(np.int16)


def _padded(weights: Floats, rows: int) -> Floats:
    return np.pad(weights, ((0, rows - len(weights)), (0, 0)))
