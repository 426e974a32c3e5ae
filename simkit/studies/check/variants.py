"""A check plays deals of its own, at doubling sizes, until its answer is clear."""

from dataclasses import replace

from simkit.analysis.findings import Analysis
from simkit.schema.errors import BadInput
from simkit.schema.manifest import Manifest
from simkit.studies.rounds import Rounds, playing
from simkit.studies.run.options import RunOptions
from simkit.studies.study import Study, VariantRequest

from .answer import CHECK_LOOKS, Gate

_FIRST_LOOK = 200


class _Doubling(Rounds):
    def first(self, manifest: Manifest) -> Manifest:
        looks = self.looks(manifest)
        manifest = replace(manifest, looks=len(looks))
        return playing(manifest, self.measured(manifest), looks[0], len(looks) > 1)

    def looks(self, manifest: Manifest) -> list[int]:
        halved = (manifest.games >> step for step in reversed(range(1, CHECK_LOOKS)))
        return [*(games for games in halved if games >= _FIRST_LOOK), manifest.games]

    def is_settled(self, analysis: Analysis) -> bool:
        assert isinstance(analysis.answer, Gate)
        return analysis.answer.verdict(is_final=False) != "unclear"

    def extended(self, manifest: Manifest, games: int) -> Manifest:
        raise BadInput("A check cannot be extended. Run it again, with more --games.")


class CheckStudy(Study[RunOptions]):
    rounds = _Doubling()

    def variants(self) -> list[VariantRequest]:
        return [replace(self.base, deals="check")]


STUDY = CheckStudy
