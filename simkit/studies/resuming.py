"""`simkit resume`: finish or extend a stored run."""

from dataclasses import replace
from pathlib import Path

from simkit.execution.executor import Executor, executor_for
from simkit.execution.upgrades import taken_over
from simkit.registry.games import LoadedGame
from simkit.report.progress import notice
from simkit.store.files import STUDY, write_whole
from simkit.store.folders import locked
from simkit.store.reader import StoredRun, read_manifest
from simkit.store.run_sets import read_run_set
from simkit.store.writer import RunWriter

from .answers import Answers
from .options import ResumeOptions
from .rounds import rounds_of
from .running import finish
from .written import study_text

_SECONDS_TO_CHECK = 60


def resume(options: ResumeOptions) -> Answers:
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
