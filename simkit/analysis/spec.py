"""What analysis must know of a kind of study."""

from __future__ import annotations

import operator
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from simkit.schema.entry_kinds import nothing
from simkit.schema.findings import Finding
from simkit.schema.manifest import Manifest, Part
from simkit.schema.question import Question

from .tally import Metric, Tally

if TYPE_CHECKING:
    from .evidence import Answer, Evidence
    from .finished import Finished


@dataclass(frozen=True)
class AnalysisSpec:
    answer: Callable[[Evidence], Answer]
    variants: Literal["one", "pooled", "two", "many"]
    """Two are compared in every finding, and many only in their main ones."""
    metrics: Sequence[Metric] = ()
    """Those that its answer adds."""
    ranges: Callable[[Question], Mapping[str, Sequence[str]]] = nothing
    """By flag, the ranges that its options put on findings."""
    tally: Callable[[Tally, Finished, Part], None] = nothing
    """Anything more that it counts in each chunk."""
    listed: Callable[[list[Finding], list[Finding]], list[Finding]] = operator.add
    """All its findings, from the variants' own and the answers'."""
    awaited: Callable[[list[Finding], Manifest], list[Finding]] = lambda found, _manifest: [
        one for one in found if one.against is None
    ]
    """The findings that `--until` can wait for."""
    awaits_answer: bool = False
    """Whether a bare `--until` means the answer's shares, and not the variants' win shares."""
    judged_apart: bool = False
    """Whether each variant's win shares answer a question of their own."""

    @property
    def compares(self) -> bool:
        return self.variants in ("two", "many")
