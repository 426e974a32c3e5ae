"""An expression as a list of steps, each of which fills one column from earlier ones.

Polars copies a part of an expression wherever it is used, so nesting would multiply the work.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import polars as pl

from simkit.schema.errors import BadInput

from .estimate import Reach

Gives = Literal["truth", "number", "text", "null"]

LARGEST = 1e100
"""Of the numbers that can be averaged."""

_TYPES = {"truth": pl.Boolean, "number": pl.Float64, "text": pl.String, "null": pl.Null}
_IN_WORDS = {"truth": "a condition", "number": "a number", "text": "text"}
_CASE = " case"


@dataclass(frozen=True)
class Term:
    """A column, a constant or the result of a step. Every number is a float."""

    polars: pl.Expr
    gives: Gives
    constant: float | str | None = None
    bounds: tuple[float, float] = (-math.inf, math.inf)
    step: str | None = None

    @classmethod
    def of(cls, constant: float | str | None) -> "Term":
        if constant is None:
            return cls(pl.lit(None), "null", bounds=(math.inf, -math.inf))
        if isinstance(constant, str):
            return cls(pl.lit(constant), "text", constant)
        gives: Gives = "truth" if isinstance(constant, bool) else "number"
        return cls(pl.lit(constant, _TYPES[gives]), gives, constant, (constant, constant))

    def into(self, gives: Gives, user: str) -> "Term":
        """A condition counts as 1 or 0. `user` is what needs that, for the refusal."""
        if self.gives == gives:
            return self
        if self.gives != "null" and (self.gives, gives) != ("truth", "number"):
            raise BadInput(f"{user} needs {_IN_WORDS[gives]}, and is given {_IN_WORDS[self.gives]}")
        bounds = (0, 1) if self.gives == "truth" else self.bounds
        return replace(self, polars=self.polars.cast(_TYPES[gives]), gives=gives, bounds=bounds)

    def as_text(self) -> "Term":
        if isinstance(self.constant, float):
            return Term.of(repr(self.constant).removesuffix(".0"))
        return replace(self, polars=self.polars.cast(pl.String), gives="text")


def alike(terms: Sequence[Term], user: str) -> list[Term]:
    """As the one kind that can hold them all."""
    kinds = {one.gives for one in terms}
    if "text" in kinds:
        return [one.as_text() for one in terms]
    return [one.into("truth" if kinds <= {"truth", "null"} else "number", user) for one in terms]


@dataclass(frozen=True)
class _Step:
    name: str
    polars: pl.Expr
    used: list[str]
    is_truth: bool
    leap: pl.Expr | None


class Program:
    def __init__(self) -> None:
        self.columns: dict[str, Gives] = {}
        self.result = Term.of(None)
        self._steps: list[_Step] = []

    def column(self, name: str, gives: Gives) -> Term:
        self.columns[name] = gives
        return Term(pl.col(name), gives)

    def add(
        self,
        gives: Gives,
        work: Callable[..., pl.Expr],
        terms: Sequence[Term],
        leap: pl.Expr | None = None,
        bounds: tuple[float, float] = Term.bounds,
    ) -> Term:
        """`leap` is for a number that stays flat and then jumps: about how far it does."""
        name, used = f" {len(self._steps)}", [one.step for one in terms if one.step]
        polars = work(*(one.polars for one in terms))
        self._steps.append(_Step(name, polars, used, gives == "truth", leap))
        return Term(pl.col(name), gives, bounds=bounds, step=name)

    def values(self, rows: pl.DataFrame) -> pl.Series:
        return self._run(rows, {})

    def reach(self, rows: pl.DataFrame) -> Reach:
        """How far these rows' values move if one thing is otherwise.

        That is a column being one more or less, a condition going the other way, or a leap.
        """
        inputs = [
            _Step(name, pl.col(name), [], gives == "truth", pl.lit(1.0))
            for name, gives in self.columns.items()
            if gives != "text"
        ]
        movable = [*inputs, *(one for one in self._steps if one.is_truth or one.leap is not None)]
        cases = {step.name: 2 * place + 1 for place, step in enumerate(movable)}
        count = 2 * len(movable) + 1
        every = pl.DataFrame({_CASE: range(count)}).join(
            rows, how="cross", maintain_order="left_right"
        )
        every = every.with_columns(_otherwise(one, cases[one.name]) for one in inputs)
        values = self._run(every, cases).cast(pl.Float64).to_numpy().reshape(count, len(rows))
        with np.errstate(all="ignore"):
            moves = values[1:] - values[0]
        moves = moves[abs(moves) <= LARGEST]
        if movable and not moves.size:
            moves = np.array([-1, 1])
        fall, rise = -float(moves.min(initial=0)), float(moves.max(initial=0))
        return Reach(*self.result.bounds, fall, rise, is_shared=True)

    def _run(self, rows: pl.DataFrame, cases: dict[str, int]) -> pl.Series:
        for step in self._steps:
            polars = _otherwise(step, cases[step.name]) if step.name in cases else step.polars
            rows = rows.with_columns(polars.alias(step.name)).drop(step.used)
        return rows.with_columns(self.result.polars.alias(_CASE))[_CASE]


def _otherwise(step: _Step, case: int) -> pl.Expr:
    usual, first, second = step.polars, pl.col(_CASE) == case, pl.col(_CASE) == case + 1
    if step.is_truth or step.leap is None:
        return pl.when(first).then(~usual.fill_null(False)).otherwise(usual).alias(step.name)
    moved = pl.when(first).then(usual + step.leap).when(second).then(usual - step.leap)
    return moved.otherwise(usual).alias(step.name)
