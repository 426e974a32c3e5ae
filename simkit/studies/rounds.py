"""What a study plays next.

Each decision waits for a whole round and reads only the manifest and the tallies. So it does not
depend on the workers, and a resumed study decides as an unbroken one would.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import cast

from simkit.analysis.findings import Analysis, precisions
from simkit.schema.errors import BadInput
from simkit.schema.manifest import Manifest

from .kinds import part_of
from .tallying import Tallies

_FIRST_LOOK = 1000
_GROWTH = 1.5


class Rounds:
    """All the games at once, or with `--until`, more of them for as long as that is needed."""

    def first(self, manifest: Manifest) -> Manifest:
        looks = self.looks(manifest)
        manifest = replace(manifest, looks=len(looks))
        return playing(manifest, self.measured(manifest), looks[0], len(looks) > 1)

    def next(self, tallies: Tallies) -> Manifest:
        """To be called when every game that is planned has been played."""
        manifest, looks = tallies.manifest, self.looks(tallies.manifest)
        later = [games for games in looks if games > manifest.round_games]
        if not later or (manifest.round_games in looks and self.is_settled(tallies.analysis())):
            return replace(manifest, more_rounds=False)
        return playing(manifest, self.measured(manifest), later[0])

    def extended(self, manifest: Manifest, games: int) -> Manifest:
        if games < manifest.games:
            raise BadInput(
                f"--games {games:,} is fewer than the {manifest.games:,} that the run has."
            )
        manifest = replace(manifest, games=games)
        manifest = replace(manifest, looks=len(self.looks(manifest)))
        if self.is_open(manifest):
            return replace(manifest, more_rounds=True)
        return playing(manifest, self.measured(manifest), games, more=False)

    def most_games(self, manifest: Manifest) -> list[float]:
        """For each part of a new study, the games that it plays at most, or its share of them."""
        return [part.with_games(manifest.games).games for part in manifest.parts]

    def looks(self, manifest: Manifest) -> list[int]:
        """The numbers of games at which it may stop. They are fixed before any is played."""
        looks: list[int] = []
        while manifest.question.until and _FIRST_LOOK * _GROWTH ** len(looks) < manifest.games:
            looks.append(round(_FIRST_LOOK * _GROWTH ** len(looks)))
        return [*looks, manifest.games]

    def measured(self, manifest: Manifest) -> set[str]:
        return {one.name for one in manifest.variants}

    def is_open(self, manifest: Manifest) -> bool:
        """Whether its findings, and not `--games` alone, decide what it plays."""
        return bool(manifest.question.until)

    def is_settled(self, analysis: Analysis) -> bool:
        return all(one.is_reached for one in precisions(analysis))


def rounds_of(manifest: Manifest) -> Rounds:
    return cast(Rounds, part_of(manifest.kind, "variants").STUDY.rounds)


def playing(
    manifest: Manifest, variants: Collection[str], games: int, more: bool = True
) -> Manifest:
    parts = (
        part.with_games(games) if part.variant in variants else part for part in manifest.parts
    )
    return replace(manifest, parts=tuple(parts), round_games=games, more_rounds=more)
