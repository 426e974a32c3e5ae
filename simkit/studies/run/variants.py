"""A run has one variant, and a repeat is named for its bot or set alone."""

from collections.abc import Sequence
from dataclasses import replace

from simkit.bots.catalog import RANDOM
from simkit.studies.study import Study, VariantRequest

from .options import RunOptions


class RunStudy(Study[RunOptions]):
    is_detailed = True

    def with_other_bots(self, own: Sequence[VariantRequest]) -> list[VariantRequest]:
        if len(self.plain_bots) > 1:  # Different bots have no part for one to take over.
            own = [replace(self.base, bots=[RANDOM.name])]
        return super().with_other_bots(own)

    def repeated(self, request: VariantRequest, repeat: str) -> VariantRequest:
        return replace(request, name=repeat, repeat=repeat)


STUDY = RunStudy
