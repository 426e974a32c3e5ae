"""What a baseline's file holds, and a history of checks."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from pydantic import AfterValidator, Field

from .findings import Verdict

BASELINE_FORMAT = 1
HISTORY_FORMAT = 1
AGAINST_BASELINE = "baseline"
"""The `against` of a check's differences."""
_LARGEST = 1e50
"""Far past any metric, and yet the square of a ratio of two such numbers is finite."""


def _of_a_sane_size(number: float) -> float:
    if abs(number) > _LARGEST:
        raise ValueError(f"{number} is no size that a metric can have")
    return number


def _not_tiny(tolerance: float) -> float:
    if tolerance < 1 / _LARGEST:
        raise ValueError(f"no metric can be measured to within {tolerance}")
    return tolerance


Finite = Annotated[float, Field(allow_inf_nan=False), AfterValidator(_of_a_sane_size)]


@dataclass(frozen=True)
class Expected:
    estimate: Finite
    error: Annotated[Finite, Field(ge=0)]
    """The standard error."""
    tolerance: Annotated[Finite, Field(gt=0), AfterValidator(_not_tiny)]


@dataclass(frozen=True, kw_only=True)
class Baseline:
    format: int = BASELINE_FORMAT
    study: dict[str, Any]
    """As in a study file."""
    metrics: Annotated[dict[str, Expected], Field(min_length=1)]
    """By selector."""
    game_version: int
    rules: str
    engine: str
    bots: dict[str, str]
    """A hash of each definition."""
    generation: Annotated[int, Field(ge=1)] = 1
    """Of the shipped weights that its bots' names stand for."""
    libraries: dict[str, str]
    data: dict[str, Any]
    """Each value, with a table's cells gathered by row."""


def _of_this_age(time: datetime) -> datetime:
    if not 1970 <= time.year < 3000:
        raise ValueError(f"no check was made in the year {time.year}")
    return time


@dataclass(frozen=True)
class Observed:
    estimate: Finite
    low: Finite
    high: Finite
    expected: Finite
    tolerance: Finite
    is_share: bool
    label: str


@dataclass(frozen=True, kw_only=True)
class Checked:
    """One line of a history."""

    format: int = HISTORY_FORMAT
    time: Annotated[datetime, AfterValidator(_of_this_age)]
    baseline: str
    verdict: Verdict
    metrics: dict[str, Observed]
