"""What a search's trials say so far, and which settings to try next."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from .levers import Lever

Settings = Mapping[str, float]
"""By a lever's key, for those that are moved."""

_COST_OF_DISTANCE, _COST_OF_DOUBT = 0.25, 0.5
_MOST_ALIKE = 1.2
"""In the limits of the problem's flaw, like a miss."""
_MOVES_IT, _ALIKE = 3, 2
"""Standard errors."""
_BENT = 0.02
"""A plane is out by about this much of the square of a miss."""
_REFINED, _BETWEEN = 3, 3
_COMBINED, _BEAM, _DEPTH, _COMBINATIONS = 8, 12, 6, 4


@dataclass(frozen=True)
class Trial:
    name: str
    settings: Settings
    distance: float
    misses: Mapping[str, float]
    """By subject, in limits. One of either sign counts, if `is_two_sided`."""
    error: float
    is_two_sided: bool
    is_sound: bool
    """Whether it leaves the game about as long, and as decisive."""

    @property
    def miss(self) -> float:
        return _worst([*self.misses.values()], self.is_two_sided)


def _worst(misses: Sequence[float], is_two_sided: bool) -> float:
    return max(map(abs, misses) if is_two_sided else misses)


class Search:
    """`aim` is the miss below which a change need not go. The first trial changes nothing."""

    def __init__(self, levers: Sequence[Lever], trials: Sequence[Trial], aim: float) -> None:
        self._levers, self._aim = {one.key: one for one in levers}, aim
        self._origin, *self._trials = trials

    def _cost(self, miss: float, distance: float) -> float:
        return max(miss, self._aim) + _COST_OF_DISTANCE * distance

    def ranked(self, doubt: float = _COST_OF_DOUBT) -> list[Trial]:
        """The best first. With a `doubt` below 0, those that may yet be."""
        sound = [one for one in self._trials if one.is_sound]
        # Among those that cannot be told from the best, the smallest change wins.
        level = min([*(one.miss + _ALIKE * one.error for one in sound), _MOST_ALIKE])
        return sorted(
            sound,
            key=lambda one: self._cost(max(one.miss + doubt * one.error, level), one.distance),
        )

    def helps(self, trial: Trial) -> bool:
        """Surely, and not only as the luckiest of many."""
        return self._origin.miss - trial.miss > _ALIKE * math.hypot(trial.error, self._origin.error)

    def _alone(self, key: str) -> dict[float, Trial]:
        own = {one.settings[key]: one for one in self._trials if [*one.settings] == [key]}
        return dict(sorted((own | {self._levers[key].now: self._origin}).items()))

    def _effect(self, key: str) -> float:
        """The most that it has moved anything, in standard errors."""
        return max(
            abs(miss - self._origin.misses.get(subject, miss))
            / math.hypot(one.error, self._origin.error)
            for one in self._alone(key).values()
            for subject, miss in one.misses.items()
        )

    def movers(self) -> list[str]:
        """The levers that surely move the problem, the most promising first."""

        def promise(key: str) -> float:
            lever, line = self._levers[key], self._line(key)
            return min(self._cost(self._miss(line[one]), lever.distance(one)) for one in line)

        return sorted((key for key in self._levers if self._effect(key) > _MOVES_IT), key=promise)

    def _vector(self, trial: Trial) -> np.ndarray:
        return np.array(
            [trial.misses.get(one, usual) for one, usual in self._origin.misses.items()]
        )

    def _miss(self, vector: np.ndarray) -> float:
        return _worst(vector.tolist(), self._origin.is_two_sided)

    def _line(self, key: str) -> dict[float, np.ndarray]:
        """The misses at each of its settings, in straight lines between those that were tried."""
        lever, tried = self._levers[key], self._alone(key)
        if not lever.is_ordered:
            return {setting: self._vector(one) for setting, one in tried.items()}
        settings = [one for one in (lever.now, *lever.changes) if min(tried) <= one <= max(tried)]
        known = np.array([*map(self._vector, tried.values())])
        lines = np.column_stack([np.interp(settings, [*tried], column) for column in known.T])
        return dict(zip(settings, lines, strict=True))

    def next_settings(self) -> list[Settings]:
        movers = self.movers()
        found = [one for key in movers[: _REFINED - self.is_met] for one in self._refined(key)]
        if len(self._origin.misses) > 2 or not self.is_met:
            found += self._combinations(movers[:_COMBINED])
        tried = [one.settings for one in self._trials]
        return [
            one for place, one in enumerate(found) if one and one not in (*tried, *found[:place])
        ]

    @property
    def is_met(self) -> bool:
        return any(one.is_sound and one.miss <= 1 for one in self._trials)

    def _refined(self, key: str) -> Iterator[Settings]:
        """Where the lines say is best, and evenly around that, since they may well be bent."""
        lever, line, tried = self._levers[key], self._line(key), self._alone(key)
        best = min(line, key=lambda one: self._cost(self._miss(line[one]), lever.distance(one)))
        yield {key: best} if best != lever.now else {}
        for low, high in pairwise(tried) if lever.is_ordered else ():
            between = sorted(one for one in lever.changes if low < one < high)
            if low <= best <= high and between:
                places = np.linspace(-1, len(between), _BETWEEN + 2)[1:-1].round()
                yield from ({key: between[int(at)]} for at in places.clip(0, len(between) - 1))

    def _combinations(self, keys: Sequence[str]) -> list[Settings]:
        """A beam search from the best trial, as if the levers' effects added up."""
        lines, start = {key: self._line(key) for key in keys}, [*self.ranked(), self._origin][0]
        if not start.settings.keys() <= lines.keys():
            start = self._origin

        def along_lines(settings: Settings) -> np.ndarray:
            ends = ((key, self._levers[key].now) for key in keys)
            shifts = (
                lines[key][settings.get(key, now)] - lines[key][start.settings.get(key, now)]
                for key, now in ends
            )
            return sum(shifts, self._vector(start))

        foresee = self._plane(keys) or along_lines

        def cost(settings: Settings) -> float:
            distance = sum(self._levers[key].distance(one) for key, one in settings.items())
            return self._cost(self._miss(foresee(settings)), distance)

        costs = {frozenset(one.items()): cost(one) for one in ({}, start.settings)}
        for _ in range(_DEPTH):
            for known in sorted(costs, key=lambda one: (costs[one], sorted(one)))[:_BEAM]:
                for key in keys:
                    for setting in self._near(key, lines[key], dict(known)):
                        own = dict(known) | {key: setting}
                        pairs = frozenset(
                            pair for pair in own.items() if pair[1] != self._levers[pair[0]].now
                        )
                        if pairs not in costs:
                            costs[pairs] = cost(dict(pairs))
        best = sorted(costs, key=lambda one: (costs[one], sorted(one)))
        return [dict(sorted(one)) for one in best[:_COMBINATIONS]]

    def _plane(self, keys: Sequence[str]) -> Callable[[Settings], np.ndarray] | None:
        """Among several rivals, once combinations were tried. One trial's luck then matters less.

        It goes through all the trials, and closest by those that are sure and miss by little.
        """
        trials = [one for one in (self._origin, *self._trials) if one.settings.keys() <= {*keys}]
        is_ordered = all(self._levers[key].is_ordered for key in keys)
        if not (
            is_ordered
            and len(self._origin.misses) > 2
            and any(len(one.settings) > 1 for one in trials)
        ):
            return None

        def place(settings: Settings) -> list[float]:
            levers = (self._levers[key] for key in keys)
            return [1, *(settings.get(one.key, one.now) - one.now for one in levers)]

        weights = np.array([[1 / math.hypot(one.error, _BENT * one.miss**2)] for one in trials])
        places, misses = [place(one.settings) for one in trials], [*map(self._vector, trials)]
        slopes = np.linalg.lstsq(weights * places, weights * misses)[0]
        return lambda settings: place(settings) @ slopes

    def _near(self, key: str, line: Mapping[float, object], settings: Settings) -> list[float]:
        """One step either way, two, four and so on."""
        listed = sorted(line)
        at = listed.index(settings.get(key, self._levers[key].now))
        steps = (sign << power for power in range(len(listed).bit_length()) for sign in (-1, 1))
        return [listed[at + step] for step in steps if 0 <= at + step < len(listed)]
