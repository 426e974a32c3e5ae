"""The search of `balance`: each round plays more games of fewer candidates."""

import math
from collections.abc import Sequence

import numpy as np

from simkit.analysis.evidence import by_variant
from simkit.analysis.levels import measure
from simkit.analysis.ranges import aims
from simkit.analysis.selection import Focus
from simkit.analysis.surface import Matrix, axes_of, terms
from simkit.analysis.tally import Tally
from simkit.schema.findings import OF_THE_CAP
from simkit.schema.manifest import Variant

from .options import BalanceOptions

FINALISTS = 5

_LAST_FIELD = 8
_MOST_HALVINGS = 5
_FEWEST_GAMES = 100
_DRAWS = 500
_SURE = 0.9
_CUT_SHORT = 1e9
"""In tolerances, what counts against a candidate whose games often do not finish."""


def schedule(candidates: int, games: int) -> list[tuple[int, int]]:
    """For each round, how many candidates are in it and the games that each has by its end."""
    field = min(candidates, _LAST_FIELD)
    halvings = math.ceil(math.log2(candidates / field))
    halvings = min(halvings, _MOST_HALVINGS, max(games // _FEWEST_GAMES, 1).bit_length() - 1)
    steps = range(halvings + 1)
    kept = [(field / candidates) ** (step / max(halvings, 1)) for step in steps]
    return [(round(candidates * kept[step]), games >> (halvings - step)) for step in steps]


class Standings:
    """What the games so far say of how far each candidate is from the goals."""

    def __init__(self, focus: Focus, tallies: Sequence[Tally]) -> None:
        manifest, options = focus.manifest, focus.manifest.question.of_kind(BalanceOptions)
        self._candidates = [one for one in manifest.variants if one.deals == "run"]
        levels = by_variant(measure(focus, tallies, focus.is_watched))
        aimed = [
            aims(options.goal, levels.get(one.name, {}), manifest)[0] for one in self._candidates
        ]
        axes = axes_of(options.vary, self._candidates)
        model = terms(axes, [one.point for one in self._candidates])
        random = np.random.default_rng(manifest.seed)
        self._excess = np.full((_DRAWS, len(aimed)), -np.inf)
        """In each of many plausible worlds, each candidate's worst miss, in tolerances."""
        for key in dict.fromkeys(key for own in aimed for key in own):
            seen = np.array([key in own for own in aimed])
            found = [own[key] for own in aimed if key in own]
            spans = np.array([(one.level.finding.low, one.level.finding.high) for one in found])
            values = np.array([one.level.estimate.value for one in found])
            mean, spread = _pooled(model[seen], values, (np.ptp(spans, axis=1) / 4) ** 2)
            worlds = random.normal(mean, spread, (_DRAWS, len(found)))
            tolerance = np.median([one.level.tolerance(manifest) for one in found])
            missed = np.maximum(found[0].low - worlds, worlds - found[0].high) / tolerance
            missed += [_CUT_SHORT * (one.level.estimate.doubt in OF_THE_CAP) for one in found]
            self._excess[:, seen] = np.maximum(self._excess[:, seen], missed)
            self._excess[:, ~seen] = np.inf

    def most_promising(self, field: Sequence[str], count: int) -> list[Variant]:
        """In turn: the likeliest to be the smallest change that works, and the nearest."""
        own, excess = self._among(field)
        nearest = np.argsort(excess.mean(axis=0), kind="stable")
        distances = np.array([one.distance for one in own])
        least = np.where(excess <= 0, distances, np.inf).min(axis=1, keepdims=True)
        chances = ((excess <= 0) & (distances <= least)).mean(axis=0)
        likeliest = nearest[np.argsort(-chances[nearest], kind="stable")]
        order = dict.fromkeys(np.column_stack([likeliest, nearest]).ravel().tolist())
        return [own[place] for place in order][:count]

    def finalists(self, field: Sequence[str]) -> list[Variant]:
        """The smallest changes that nearly surely work come first, then the nearest the goals."""
        own, excess = self._among([one.name for one in self.most_promising(field, FINALISTS)])
        sure, missed = (excess <= 0).mean(axis=0) >= _SURE, excess.mean(axis=0)
        keys = [
            (one.distance if sure[place] else math.inf, missed[place], place)
            for place, one in enumerate(own)
        ]
        return [own[place] for *_, place in sorted(keys)]

    def _among(self, field: Sequence[str]) -> tuple[list[Variant], Matrix]:
        names = set(field)
        places = [place for place, one in enumerate(self._candidates) if one.name in names]
        return [self._candidates[place] for place in places], self._excess[:, places]


def _pooled(model: Matrix, values: Matrix, variances: Matrix) -> tuple[Matrix, Matrix]:
    """Each candidate's mean and spread, once its neighbours have had their say.

    Its own games are blended with a smooth model of all of them, as far as that model fits.
    """
    spare = len(values) - model.shape[1]
    if spare < 2 * model.shape[1]:
        return values, np.sqrt(variances)
    misfit = 0.0
    for _ in range(3):
        weights = 1 / (variances + misfit)
        covariance = np.linalg.pinv(model.T @ (model * weights[:, None]))
        fitted = model @ (covariance @ (model.T @ (weights * values)))
        squares = (values - fitted) ** 2 * len(values) / spare
        # Never none, so that a candidate's own games win in the end.
        misfit = max(float(np.average(squares - variances, weights=weights)), variances.min() / 4)
    prior = misfit + np.einsum("ij,jk,ik->i", model, covariance, model)
    own = prior / (prior + variances)
    return own * values + (1 - own) * fitted, np.sqrt(own * variances)
