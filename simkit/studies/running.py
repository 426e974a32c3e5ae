"""Plays a study's plans into their folders, or what a stored run lacks, and has them answered."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import partial
from pathlib import Path
from typing import Any, cast

from simkit.execution.executor import Executor, Threads, executor_for
from simkit.execution.match_spec import MatchSpec
from simkit.execution.runner import play_run
from simkit.execution.upgrades import taken_over
from simkit.registry.games import LoadedGame
from simkit.report.terminal import forecast_sentence, games_progress, notice
from simkit.schema.commands import Command, Placing, Playing
from simkit.schema.errors import BadInput, PartCrashed, WorkFailed
from simkit.schema.question import GameStudy
from simkit.schema.shell import command_line
from simkit.store.folders import (
    MANIFEST,
    STUDY,
    default_folder,
    is_in_place,
    locked,
    spare_name,
    write_whole,
)
from simkit.store.reader import StoredRun, read_manifest
from simkit.store.run_sets import RunSet, read_run_set, run_set_files
from simkit.store.set_up import finish_set_up, require_free, set_up
from simkit.store.writer import RunWriter, first_files

from .answers import Answered, Answers
from .kinds import own_function
from .options import ResumeOptions
from .planning import Plan, forecast, plan_study
from .rounds import Underway, rounds_of
from .tallying import Tallies
from .written import study_text

_LONG_STUDY = 5_000
"""A study of several variants with this many games says first how long it will take."""
_SECONDS_TO_CHECK = 60


def carry_out(options: Command) -> Answers:
    """For any command of a kind of study."""
    if own := own_function(options):
        return cast(Answers, own(options))
    assert isinstance(options, GameStudy)
    return play_plans([plan_study(options)], options)


def play_plans(
    plans: Sequence[Plan], options: Placing, run_set: RunSet | None = None, study: str = ""
) -> Answers:
    """As a set, the plans go into a folder each and make one report."""
    if options.out:
        require_free(options.out)
    with executor_for(options) as executor:
        forecasts = [found for plan in plans if (found := _forecast(plan, options, executor))]
        if options.dry_run:
            folder = options.out or Path()
            unplayed = [Answered(StoredRun(folder, one.manifest)) for one in plans]
            return Answers(folder, unplayed, None, forecasts)
        folder = options.out or default_folder(plans[0].manifest.game.id)
        folders = run_set.paths(folder) if run_set else [folder]
        each = [
            first_files(one.manifest, one.bots.values(), study_text(one.manifest)) for one in plans
        ]
        set_up(folder, run_set_files(run_set, each, study) if run_set else each[0])
        runs = [
            (StoredRun(own, plan.manifest), plan.loaded)
            for plan, own in zip(plans, folders, strict=True)
        ]
        with locked(folder, *folders):
            return finish(folder, run_set, runs, executor, options)


def finish(
    folder: Path,
    run_set: RunSet | None,
    runs: Sequence[tuple[StoredRun, LoadedGame | None]],
    executor: Executor,
    options: Playing,
) -> Answers:
    """Play what the runs lack, and report. The caller holds their folders' locks."""
    finished: list[Answered] = []
    for run, loaded in runs:
        writer = RunWriter(run.folder, run.manifest)
        if run_set:
            notice(f"{len(finished) + 1} of {len(runs)}: {run.manifest.question.title}")
        try:
            tallies = Tallies.of_stored(run)
            if loaded:
                _play_rounds(run, writer, loaded, tallies, executor)
        except (WorkFailed, KeyboardInterrupt):
            played, planned = writer.manifest.games_played, writer.manifest.games_planned
            if is_in_place(run.folder):
                going_on = command_line("resume", folder)
                notice(f"{played:,} of {planned:,} games are kept. To go on: {going_on}")
            raise
        finished.append(Answered(replace(run, manifest=writer.manifest), tallies.analysis()))
    try:
        for one in finished:
            one.stored.require_files()
    except BadInput as error:
        raise WorkFailed(f"Files were changed while the games were played. {error}") from None
    for spare in (one.stored.folder / spare_name(MANIFEST) for one in finished):
        if spare.exists():
            notice(f"Another program had {MANIFEST} open, so simkit keeps and reads {spare}.")
    answers = Answers(folder, finished, run_set)
    answers.write(with_report=not options.no_report)
    return answers


def _forecast(plan: Plan, options: Placing, executor: Executor) -> dict[str, Any] | None:
    """A game that cannot be played is refused here, so that it leaves no folder."""
    manifest, compiled = plan.manifest, not options.no_compile
    executor.prepare(plan.loaded)
    rounds, question = rounds_of(manifest), manifest.question
    is_plain = not (
        manifest.variants[1:] or rounds.may_stop_early(manifest) or question.retrain_games
    )
    is_short = sum(rounds.most_games(manifest)) < _LONG_STUDY
    if not options.dry_run and (is_plain or is_short):
        return None
    Threads(1, compiled).prepare(plan.loaded)
    found = asdict(forecast(plan, compiled, executor.cores))
    notice(forecast_sentence(manifest.question.title, **found))
    return {**found, "names": [one.name for one in manifest.variants]}


def _play_rounds(
    run: StoredRun, writer: RunWriter, loaded: LoadedGame, tallies: Tallies, executor: Executor
) -> None:
    while writer.manifest.is_partial:
        manifest = tallies.manifest = writer.manifest
        run, rounds = replace(run, manifest=manifest), rounds_of(manifest)
        if left := manifest.games_planned - manifest.games_played:
            if manifest.question.retrain_games or any(one.relearns for one in manifest.variants):
                from simkit.training.relearning import relearn

                relearn(run, loaded, executor)
            spec_of = partial(MatchSpec.of, loaded, manifest, bot_of=run.bot_of)
            try:
                with games_progress(left, rounds.tells_speed) as on_games:
                    play_run(writer, executor, spec_of, tallies, on_games)
            except PartCrashed as crash:
                writer.replan(rounds.despite(crash, tallies))
                writer.clear_strays()
                continue
        if manifest.more_rounds:
            writer.replan(rounds.go_on(tallies, Underway(run, loaded, executor)))
    tallies.manifest = writer.manifest


def resume(options: ResumeOptions) -> Answers:
    finish_set_up(options.path)
    folder, run_set = options.path, read_run_set(options.path)
    folders = run_set.paths(folder) if run_set else [folder]
    for own in folders:
        read_manifest(own)  # No lock is left in a folder that is not a run.
    with locked(folder, *folders), executor_for(options) as executor:
        runs = [_mended(own, options.games, executor) for own in folders]
        for run, _ in runs:
            writer = RunWriter(run.folder, run.manifest)
            writer.replan(run.manifest)
            writer.clear_strays()
            if options.games:
                write_whole(run.folder, STUDY, study_text(run.manifest).encode(errors="replace"))
        return finish(folder, run_set, runs, executor, options)


def _mended(folder: Path, games: int, executor: Executor) -> tuple[StoredRun, LoadedGame | None]:
    """As it should be, with its game if there is anything to play. Nothing is written yet."""
    run = StoredRun(folder, read_manifest(folder))
    whole = [chunk for chunk in run.manifest.chunks if run.is_whole(chunk)]
    lost, manifest = len(run.manifest.chunks) - len(whole), replace(run.manifest, chunks=whole)
    run = StoredRun(folder, rounds_of(manifest).extended(manifest, games) if games else manifest)
    if not run.manifest.is_partial:
        return run, None
    taken = taken_over(run, executor, "resumed", range(len(manifest.parts)), _SECONDS_TO_CHECK)
    if lost:
        notice(f"{lost} of the chunks in {folder} were missing or damaged, and are played again.")
    return taken
