"""Each point of the design is set against the one that is nearest to the present rules."""

from collections.abc import Iterator
from dataclasses import replace

from simkit.studies.study import Study, VariantRequest
from simkit.studies.usual_values import with_usual_values
from simkit.studies.varying import design

from .options import SweepOptions


class SweepStudy(Study[SweepOptions]):
    def variants(self) -> Iterator[VariantRequest]:
        options = with_usual_values(self.options, self.loaded.game, self.dataset)
        points = design(options, self.dataset)
        nearest = min(points, key=lambda point: point.distance)
        for point in points:
            yield replace(self.at_point(point), against=None if point is nearest else nearest.name)


STUDY = SweepStudy
