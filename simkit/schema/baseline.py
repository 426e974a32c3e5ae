"""What a baseline's file holds, and a history of checks."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any

from pydantic import Field

from .findings import Verdict

BASELINE_FORMAT = 1
HISTORY_FORMAT = 1
AGAINST_BASELINE = "baseline"
"""The `against` of a check's differences."""

Finite = Annotated[float, Field(allow_inf_nan=False)]


@dataclass(frozen=True)
class Expected:
    estimate: Finite
    error: Annotated[Finite, Field(ge=0)]
    """The standard error."""
    tolerance: Annotated[Finite, Field(gt=0)]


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
    libraries: dict[str, str]
    data: dict[str, Any]
    """Each value, with a table's cells gathered by row."""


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
    time: datetime
    baseline: str
    verdict: Verdict
    metrics: dict[str, Observed]
