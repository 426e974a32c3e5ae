"""How near a study is to the precision that `--until` asks for."""

from collections.abc import Iterator
from dataclasses import dataclass

from simkit.schema.findings import Finding
from simkit.schema.parsers import SHARES
from simkit.schema.selectors import Selector

from .estimate import Kind
from .findings import Analysis


@dataclass(frozen=True)
class Precision:
    asked: str
    wanted: float
    """Half the width of an interval, in the finding's own units."""
    widest: Finding | None
    """Nothing, if no game has shown the finding yet."""

    @property
    def is_reached(self) -> bool:
        return bool(self.widest and (self.widest.high - self.widest.low) / 2 <= self.wanted)


def precisions(analysis: Analysis) -> Iterator[Precision]:
    focus, manifest = analysis.evidence.focus, analysis.evidence.manifest
    own = focus.spec.awaited(analysis.findings, manifest)
    for asked, wanted in manifest.question.until.items():
        selector = Selector.parse(asked)
        if asked != SHARES:
            found = [one for one in own if selector.selects(one.metric, one.by)]
        elif focus.spec.awaits_answer:
            key = analysis.answer.key
            found = [one for one in key if focus.metrics[one.metric].kind is Kind.SHARE]
        else:
            levels = (one for one in own if one.variant in analysis.evidence.levels)
            found = [one for one in levels if focus.is_fairness(one.metric, one.by)]
        in_points = focus.metrics[selector.metric].kind is Kind.SHARE
        widest = max(found, key=lambda one: one.high - one.low, default=None)
        yield Precision(asked, wanted / 100 if in_points else wanted, widest)
