"""Each point of the design is set against the one that is nearest to the present rules."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simkit.schema.errors import BadInput
from simkit.studies.options import bot_option
from simkit.studies.study import Study, VariantRequest
from simkit.studies.usual_values import with_usual_values
from simkit.studies.varying import design, parse_vary

from .options import SweepOptions
from .tuning import Tuner


class SweepStudy(Study[SweepOptions]):
    def __init__(self, options: SweepOptions) -> None:
        varied = filter(None, (bot_option(parse_vary(text).key) for text in options.vary))
        self._varied_bots = tuple(dict.fromkeys(bot for bot, _ in varied))
        super().__init__(options)

    def default_bots(self) -> tuple[str, ...]:
        return self._varied_bots or super().default_bots()

    def variants(self) -> Iterator[VariantRequest]:
        options = with_usual_values(self.options, self.loaded.game, self.dataset)
        tuner = Tuner(self.catalog, options.bots, self.loaded.game.cooperative)
        points = design(options, self.dataset, tuner.ends)
        nearest = min(points, key=lambda point: point.distance)
        for point in points:
            request = tuner.tuned(self.at_point(point), point.of_bots)
            yield replace(request, against=None if point is nearest else nearest.name)

    def with_other_bots(self, own: Sequence[VariantRequest]) -> list[VariantRequest]:
        """A bot whose options vary stays, and meets each other bot in turn."""
        bots, tuned = own[0].bots, own[0].tuning.keys()
        if tuned and (tuned >= set(bots) or tuned & set(self.other_bots)):
            raise BadInput(
                f"--ladder and --across replace the rivals of {' and '.join(tuned)}, whose options "
                "vary. So the table needs a bot that does not vary, and so does each repeat."
            )
        repeats = super().with_other_bots(own)
        pairs = (zip(bots, one.bots, strict=True) for one in repeats)
        return [
            replace(one, bots=[old if old in tuned else new for old, new in pair])
            for one, pair in zip(repeats, pairs, strict=True)
        ]


STUDY = SweepStudy
