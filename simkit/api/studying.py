"""The commands that play a study.

Each takes the options of its command, and returns the stored run. Bad input raises `BadInput`
before anything is written. `WorkFailed` and `KeyboardInterrupt` leave what was finished, for
`resume`.
"""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from simkit.schema.errors import BadInput
from simkit.schema.manifest import RunKind
from simkit.schema.study_file import study_text
from simkit.store.folders import default_folder, locked
from simkit.store.reader import StoredRun
from simkit.store.writer import RunWriter, start_run
from simkit.studies.joining import copied_chunks, joined_manifest

from . import arguments
from .arguments import Place
from .asking import ask, given_options, with_reading
from .conducting import Conductor
from .stored import Run


def run(game: Place, **options: Unpack[arguments.RunOptions]) -> Run:
    """Play a game many times, and report on its balance."""
    return _study("run", game, options)


def tournament(game: Place, **options: Unpack[arguments.StudyOptions]) -> Run:
    """Play every mix of the bots in every seating, `games` times each, on shared deals."""
    return _study("tournament", game, options)


def compare(
    game: Place | Run, other: Place | Run | None = None, **options: Unpack[arguments.CompareOptions]
) -> Run:
    """What `set`, `data` or `changed_bots` does to every metric. Or give two stored runs."""
    first, second = (one.path if isinstance(one, Run) else one for one in (game, other))
    assert first is not None
    if second is None:
        return _study("compare", first, options)
    return compare_stored(first, second, given_options(options, arguments.CompareOptions))


def sweep(game: Place, **options: Unpack[arguments.SweepOptions]) -> Run:
    """How the metrics move with the values in `vary`."""
    return _study("sweep", game, options)


def balance(game: Place, **options: Unpack[arguments.BalanceOptions]) -> Run:
    """The values in `vary` that meet each `goal` with the smallest change."""
    return _study("balance", game, options)


def cards(game: Place, **options: Unpack[arguments.CardsOptions]) -> Run:
    """What each item is worth, by granting it to a seat or forbidding it."""
    return _study("cards", game, options)


def robust(game: Place, **options: Unpack[arguments.RobustOptions]) -> Run:
    """Which findings survive other stand-in values, and which of those values matter most."""
    return _study("robust", game, options)


def _study(kind: RunKind, game: Place, options: Mapping[str, Any]) -> Run:
    given = given_options(options, arguments.OPTIONS[kind])
    conductor = Conductor(given)
    return conductor.carry_out([ask(kind, game, given)])


def compare_stored(first: Place, second: Place, given: Mapping[str, Any]) -> Run:
    allowed = {*arguments.Reading.__annotations__, "out", "no_report", "jobs"}
    if extra := [name for name, value in given.items() if name not in allowed and value]:
        raise BadInput(
            f"--{extra[0].replace('_', '-')} does not apply to runs that are played already."
        )
    runs = StoredRun.open(Path(first).expanduser()), StoredRun.open(Path(second).expanduser())
    manifest = joined_manifest(runs[0].manifest, runs[1].manifest)
    sources = (os.fspath(first), os.fspath(second))
    question = replace(
        manifest.question, runs=sources, until={}, limits=(), ladder=False, across=(), sets=0
    )
    manifest = with_reading(replace(manifest, question=question), given)
    for run in runs:
        for chunk in run.manifest.chunks:
            run.require_whole(chunk)
    bots = [runs[name not in runs[0].manifest.bots].bot(name) for name in manifest.bots]
    conductor = Conductor(given)
    folder = Path(given["out"]).expanduser() if "out" in given else default_folder(manifest.game.id)
    start_run(folder, manifest, bots, study_text(manifest))
    with locked(folder):
        writer = RunWriter(folder, manifest)
        for copied in copied_chunks(manifest, runs):
            writer.commit(copied)
        writer.save()
        return conductor.finish(folder, None, [(StoredRun(folder, manifest), None)])
