"""`simkit.resume`: finish or extend a stored run."""

from dataclasses import replace
from pathlib import Path
from typing import Unpack

from simkit.engine.compiling import engine_hash
from simkit.execution.upgrades import same_game
from simkit.registry.games import LoadedGame
from simkit.report.progress import notice
from simkit.schema import options as parse
from simkit.schema.errors import BadInput
from simkit.schema.study_file import study_text
from simkit.store.files import STUDY, write_whole
from simkit.store.folders import locked
from simkit.store.reader import StoredRun, read_manifest
from simkit.store.run_sets import read_run_set
from simkit.store.writer import RunWriter
from simkit.studies.rounds import extended

from .arguments import Place, Playing
from .asking import given_options
from .conducting import Conductor
from .stored import Run


def resume(path: Place, *, games: parse.Number | None = None, **options: Unpack[Playing]) -> Run:
    """Play what a run lacks, with the rows that an unbroken one would have had.

    Chunks that are missing or damaged are played again. `games` extends it.
    """
    folder, conductor = Path(path).expanduser(), Conductor(given_options(options, Playing))
    wanted, run_set = None if games is None else parse.parse_games(games), read_run_set(folder)
    folders = run_set.paths(folder) if run_set else [folder]
    for own in folders:
        read_manifest(own)  # No lock is left in a folder that is not a run.
    with locked(folder, *folders):
        runs = [_mended(own, wanted) for own in folders]
        with conductor.connected([loaded for _, loaded in runs if loaded]):
            for run, _ in runs:
                writer = RunWriter(run.folder, run.manifest)
                writer.replan(run.manifest)
                writer.clear_strays()
                if wanted:
                    write_whole(
                        run.folder, STUDY, study_text(run.manifest).encode(errors="replace")
                    )
            return conductor.finish(folder, run_set, runs)


def _mended(folder: Path, games: int | None) -> tuple[StoredRun, LoadedGame | None]:
    """As it should be, with its game if there is anything to play. Nothing is written yet."""
    run = StoredRun(folder, read_manifest(folder))
    whole = [chunk for chunk in run.manifest.chunks if run.is_whole(chunk)]
    lost, manifest = len(run.manifest.chunks) - len(whole), replace(run.manifest, chunks=whole)
    run = StoredRun(folder, extended(manifest, games) if games else manifest)
    if not run.manifest.is_partial:
        return run, None
    loaded = same_game(run, "resumed")
    if manifest.hashes.engine != engine_hash():
        raise BadInput(
            f"The run was begun by simkit {manifest.libraries.get('simkit')}, whose bots or driver "
            "differ from this one's, so it cannot be resumed. It still opens and reports."
        )
    if lost:
        notice(f"{lost} of the chunks in {folder} were missing or damaged, and are played again.")
    return run, loaded
