"""What a study plays next.

Each decision waits for a whole round and reads only the manifest and the tallies. So it does not
depend on the workers, and a resumed study decides as an unbroken one would.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import cast

from simkit.analysis.findings import Analysis, precisions
from simkit.execution.executor import Executor
from simkit.registry.games import LoadedGame
from simkit.schema.errors import BadInput, PartCrashed
from simkit.schema.manifest import Manifest
from simkit.schema.parsers import MAX_GAMES
from simkit.store.reader import StoredRun

from .kinds import part_of
from .tallying import Tallies

FIRST_GAMES, _FIRST_DEALS = 100, 30
_LEAST_GROWTH = 1.08
_FIXED_FIRST, _FIXED_GROWTH = 1000, 1.5


@dataclass(frozen=True)
class Underway:
    run: StoredRun
    loaded: LoadedGame
    executor: Executor


class Rounds:
    """All the games at once, or with `--until`, more of them for as long as that is needed."""

    tells_speed = True
    """After each round."""

    def first(self, manifest: Manifest) -> Manifest:
        if not manifest.question.until:
            return playing(manifest, self.measured(manifest), manifest.games, more=False)
        seatings = max(len(part.seatings) for part in manifest.parts)
        return self._towards(manifest, max(FIRST_GAMES, _FIRST_DEALS * seatings))

    def go_on(self, tallies: Tallies, _playing: Underway) -> Manifest:
        """To be called when every game that is planned has been played."""
        return self.next(tallies)

    def despite(self, crash: PartCrashed, _tallies: Tallies) -> Manifest:
        """How it goes on after a game has crashed, if it can."""
        raise crash

    def seconds_allowed(self, _manifest: Manifest) -> float:
        """Where the clock sets its budget."""
        return 0

    def next(self, tallies: Tallies) -> Manifest:
        """As `go_on`, where the tallies are all that it needs."""
        manifest = tallies.manifest
        if manifest.looks > 1:
            return self._next_look(tallies)
        if (whole := self._towards(manifest, manifest.round_games)).parts != manifest.parts:
            return whole  # The budget had cut this round short, and has been raised.
        short = max((one.shortfall for one in precisions(tallies.analysis())), default=0)
        if not short or manifest.round_games >= manifest.games:
            return replace(manifest, more_rounds=False)
        return self._towards(manifest, next_size(manifest.round_games, short))

    def _towards(self, manifest: Manifest, games: int) -> Manifest:
        """The round keeps its size past the budget, so that an extended run is an unbroken one."""
        within_budget = playing(manifest, self.measured(manifest), min(games, manifest.games))
        return replace(within_budget, round_games=games)

    def _next_look(self, tallies: Tallies) -> Manifest:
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
        if self.is_open(manifest):
            return replace(manifest, more_rounds=True)
        return playing(manifest, self.measured(manifest), games, more=False)

    def most_games(self, manifest: Manifest) -> list[float]:
        """For each part of a new study, the games that it plays at most, or its share of them."""
        return [part.with_games(manifest.games).games for part in manifest.parts]

    def looks(self, manifest: Manifest) -> list[int]:
        """Where `manifest.looks` is over 1, the numbers of games at which it may stop.

        These are those of an `--until` run that release 1 began.
        """
        looks: list[int] = []
        while (games := round(_FIXED_FIRST * _FIXED_GROWTH ** len(looks))) < manifest.games:
            looks.append(games)
        return [*looks, manifest.games]

    def measured(self, manifest: Manifest) -> set[str]:
        return {one.name for one in manifest.variants}

    def is_open(self, manifest: Manifest) -> bool:
        """Whether its findings, and not `--games` alone, decide what it plays."""
        return bool(manifest.question.until)

    def may_stop_early(self, manifest: Manifest) -> bool:
        return bool(manifest.question.until) or manifest.looks > 1

    def is_settled(self, analysis: Analysis) -> bool:
        return all(one.is_reached for one in precisions(analysis))


def next_size(games: int, shortfall: float) -> int:
    """At best an interval narrows as fast as the games grow, so only the last step overshoots."""
    return math.ceil(min(games * max(shortfall, _LEAST_GROWTH), MAX_GAMES))


def rounds_of(manifest: Manifest) -> Rounds:
    return cast(Rounds, part_of(manifest.kind, "variants").STUDY.rounds)


def playing(
    manifest: Manifest, variants: Collection[str], games: int, more: bool = True
) -> Manifest:
    parts = (
        part.with_games(games) if part.variant in variants else part for part in manifest.parts
    )
    return replace(manifest, parts=tuple(parts), round_games=games, more_rounds=more)
