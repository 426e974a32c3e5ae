"""What a baseline expects of each metric, and whether its games are enough to check that."""

import math
from collections import defaultdict
from collections.abc import Mapping
from decimal import ROUND_CEILING, Context

from scipy.special import ndtri

from simkit.analysis.estimate import ALPHA, Kind
from simkit.analysis.evidence import Evidence
from simkit.analysis.levels import Level
from simkit.analysis.metrics import doubt_of_cap
from simkit.analysis.verdicts import two_figures
from simkit.schema.baseline import Expected
from simkit.schema.errors import BadInput
from simkit.schema.parsers import SHARES

from .answer import BUDGET_A_BASELINE_GAME, CHECK_LOOKS, gated_levels

_RISK_OF_UNCLEAR = 0.03
_SPARE = 1.05
"""A little more is advised, so that the estimate of the error does not fall short a second time."""


def checkable(evidence: Evidence) -> dict[str, Expected]:
    """By selector. It refuses a baseline that an unchanged game would not nearly always pass."""
    if any(doubt_of_cap(one) == "mostly capped" for one in evidence.tallies):
        raise BadInput("most of its games were stopped at the cap, so they are no baseline.")
    levels = gated_levels(evidence)
    if not levels:
        raise BadInput("its games show none of the findings that it watches.")
    expected = {name: _expected(level, evidence) for name, level in levels.items()}
    # At a check's last look, luck and the interval must both fit inside the tolerance.
    interval = ndtri(1 - ALPHA / (2 * CHECK_LOOKS))
    luck = ndtri(1 - _RISK_OF_UNCLEAR / (2 * len(expected)))
    errors = float(interval + luck) * math.sqrt(1 + 1 / BUDGET_A_BASELINE_GAME)
    least = {name: errors * one.error for name, one in expected.items()}
    name = max(expected, key=lambda name: least[name] / expected[name].tolerance)
    if (short := least[name] / expected[name].tolerance) <= 1:
        return expected
    games = evidence.manifest.games
    more = f"--games {two_figures(_SPARE * games * short**2)} or "
    wider = _wider(
        {key: one for key, one in least.items() if one > expected[key].tolerance}, levels
    )
    raise BadInput(
        f"{games:,} games are too few to check {name} against a tolerance of "
        f"{expected[name].tolerance:g}. Use {more * (not levels[name].estimate.lasting)}{wider}"
    )


def _expected(level: Level, evidence: Evidence) -> Expected:
    """The error is taken from the interval's longer side, which allows for rare events."""
    value, (low, high) = level.estimate.value, level.estimate.interval(ALPHA)
    error = max(high - value, value - low) / float(ndtri(1 - ALPHA / 2))
    tolerance = level.tolerance(evidence.manifest)
    # Seven figures, or as many more as keep the rounding far inside the tolerance.
    figures = max(7, math.ceil(math.log10(max(abs(value) / tolerance, 1))) + 3)
    return Expected(float(f"{value:.{figures}g}"), float(f"{error:.3g}"), float(f"{tolerance:.3g}"))


def _wider(least: Mapping[str, float], levels: Mapping[str, Level]) -> str:
    """The options that give each of these findings its least tolerance."""
    sizes: dict[str, float] = defaultdict(float)
    for name, size in least.items():
        metric, is_share = levels[name].finding.metric, levels[name].estimate.kind is Kind.SHARE
        sizes[metric] = max(sizes[metric], size * (100 if is_share else 1))
    rounded = Context(2, ROUND_CEILING).create_decimal_from_float
    return " ".join(
        f"--tolerance {f'{metric}=' * (metric != SHARES)}{rounded(size):f}"
        for metric, size in sizes.items()
    )
