"""Carries out a plan, or a resumed run: store it, play its rounds, analyse and report."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from joblib import cpu_count

from simkit.engine.compiling import machine_code
from simkit.execution.executor import Crew, Threads
from simkit.execution.match_spec import Matches, MatchSpec
from simkit.execution.practice import Ground, HomeGround
from simkit.execution.runner import play_run
from simkit.registry.games import LoadedGame
from simkit.report.progress import compiling_notice, forecast_sentence, games_progress, notice
from simkit.schema import options
from simkit.schema.errors import WorkFailed
from simkit.schema.study_file import study_text
from simkit.store.folders import default_folder, locked, require_unused
from simkit.store.reader import StoredRun
from simkit.store.run_sets import RunSet, start_run_set
from simkit.store.writer import RunWriter, start_run
from simkit.studies.forecast import forecast
from simkit.studies.planning import Plan
from simkit.studies.rounds import most_games, next_round
from simkit.studies.tallying import Tallies

from .outcomes import Outcome, Outcomes
from .stored import Run

if TYPE_CHECKING:
    from simkit.execution.cluster import Cluster

_LONG_STUDY = 5_000
"""A study of several variants with this many games says first how long it will take."""


@contextmanager
def cluster_at(address: str | None, games: Sequence[LoadedGame]) -> Iterator["Cluster | None"]:
    if not address:
        yield None
        return
    from simkit.execution.cluster import Cluster

    with closing(Cluster(address)) as cluster:
        for name in dict.fromkeys(loaded.name for loaded in games):
            cluster.require_same(name)
        yield cluster


class Conductor:
    """`given` holds the options of `arguments.Placing`."""

    def __init__(self, given: Mapping[str, Any]) -> None:
        self._given, self._compiled = given, not given.get("no_compile")
        self._jobs = options.parse_jobs(given.get("jobs", cpu_count()))
        self._out = Path(given["out"]).expanduser() if "out" in given else None
        self._cluster: Cluster | None = None

    def carry_out(self, plans: Sequence[Plan], title: str | None = None, study: str = "") -> Run:
        """With a title, the plans go into a folder each and make one report."""
        if self._out:
            require_unused(self._out)
        with self.connected([plan.loaded for plan in plans]):
            forecasts = [found for plan in plans if (found := self._forecast(plan))]
            if self._given.get("dry_run"):
                unplayed = [Outcome(StoredRun(self._out or Path(), one.manifest)) for one in plans]
                return Run(Outcomes(self._out or Path(), unplayed, None), forecasts)
            folder = self._out or default_folder(plans[0].manifest.game.id)
            run_set = None if title is None else RunSet.of(title, [one.manifest for one in plans])
            folders = start_run_set(folder, run_set, study) if run_set else [folder]
            for plan, own in zip(plans, folders, strict=True):
                start_run(own, plan.manifest, plan.bots.values(), study_text(plan.manifest))
            runs = [StoredRun(own, one.manifest) for one, own in zip(plans, folders, strict=True)]
            with locked(folder, *folders):
                return self.finish(
                    folder,
                    run_set,
                    [(run, one.loaded) for run, one in zip(runs, plans, strict=True)],
                )

    def finish(
        self,
        folder: Path,
        run_set: RunSet | None,
        runs: Sequence[tuple[StoredRun, LoadedGame | None]],
    ) -> Run:
        """Play what the runs lack, and report. The caller holds their folders' locks."""
        finished: list[Outcome] = []
        for run, loaded in runs:
            writer = RunWriter(run.folder, run.manifest)
            if run_set:
                notice(f"{len(finished) + 1} of {len(runs)}: {run.manifest.question.title}")
            try:
                tallies = Tallies.of_stored(run)
                if loaded:
                    self._play_rounds(run, writer, loaded, tallies)
            except (WorkFailed, KeyboardInterrupt):
                played, planned = writer.manifest.games_played, writer.manifest.games_planned
                notice(
                    f"{played:,} of {planned:,} games are kept. To go on: simkit resume "
                    f"{shlex.quote(str(folder))}"
                )
                raise
            finished.append(Outcome(replace(run, manifest=writer.manifest), tallies.analysis()))
        outcomes = Outcomes(folder, finished, run_set)
        outcomes.write(with_report=not self._given.get("no_report"))
        return Run(outcomes)

    @contextmanager
    def connected(self, games: Sequence[LoadedGame]) -> Iterator[None]:
        with cluster_at(self._given.get("scheduler"), games) as self._cluster:
            yield

    def _forecast(self, plan: Plan) -> dict[str, Any] | None:
        manifest, is_dry = plan.manifest, self._given.get("dry_run")
        on_compile = compiling_notice(manifest.game.title)
        is_plain = (
            len(manifest.variants) == manifest.looks == 1 and not manifest.question.retrain_games
        )
        if not is_dry and (is_plain or sum(most_games(manifest)) < _LONG_STUDY):
            if not self._cluster:  # So that a rule which does not compile leaves no folder.
                machine_code(plan.loaded.package, self._compiled, on_compile)
            return None
        workers = self._cluster.threads if self._cluster else min(self._jobs, cpu_count())
        found = forecast(plan, plan.matches(on_compile, self._compiled), max(workers, 1))
        notice(forecast_sentence(manifest.question.title, **asdict(found)))
        return {**asdict(found), "names": [one.name for one in manifest.variants]}

    def _play_rounds(
        self, run: StoredRun, writer: RunWriter, loaded: LoadedGame, tallies: Tallies
    ) -> None:
        while writer.manifest.is_partial:
            manifest = tallies.manifest = writer.manifest
            if left := manifest.games_planned - manifest.games_played:
                crew = self._crew(replace(run, manifest=manifest), loaded)
                with games_progress(left) as on_games:
                    play_run(writer, crew, on_games, tallies)
            if manifest.more_rounds:
                writer.replan(next_round(tallies))
        tallies.manifest = writer.manifest

    def _crew(self, run: StoredRun, loaded: LoadedGame) -> Crew:
        manifest = run.manifest
        on_compile = compiling_notice(manifest.game.title)
        if self._cluster:
            from simkit.execution.cluster import ClusterCrew, ClusterGround

            away = ClusterGround(self._cluster, loaded, self._compiled)
            _relearn(run, loaded, away)
            return ClusterCrew(away, partial(MatchSpec.of, loaded, manifest, bot_of=run.bot_of))
        code = machine_code(loaded.package, self._compiled, on_compile)
        _relearn(run, loaded, HomeGround(loaded.game, code, self._jobs))
        return Threads(Matches(loaded, code, manifest, run.bot_of), self._jobs)


def _relearn(run: StoredRun, loaded: LoadedGame, ground: Ground) -> None:
    if run.manifest.question.retrain_games:
        from simkit.training.relearning import relearn

        relearn(run, loaded, ground, notice)
