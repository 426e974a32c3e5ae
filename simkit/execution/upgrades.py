"""Finds the game and the plug-ins that played a stored run, and refuses any that have changed."""

from pathlib import Path

from simkit.bots.plug_in_file import load_plug_in
from simkit.registry.games import LoadedGame, game_names, load_game
from simkit.schema.errors import BadInput
from simkit.store.reader import StoredRun


def same_game(run: StoredRun, purpose: str) -> LoadedGame:
    """`purpose` is a word such as "replayed". Hashes are compared before any code runs."""
    stored, sources = run.manifest.game, run.manifest.question.runs
    if sources:
        raise BadInput(
            f"The games of {run.folder} are copies, so it cannot be {purpose}. They come from "
            f"{' and '.join(sources)}."
        )
    if stored.name not in game_names():
        _require_outside(run, stored.name)
    loaded = load_game(stored.name)
    if loaded.package.hash != run.manifest.hashes.rules:
        raise BadInput(
            f"The rules of {stored.title} have changed since this run was played, so it cannot be "
            f"{purpose}. It still opens and reports."
        )
    for name in run.manifest.bots:
        if plug_in := run.bot(name).plug_in:
            _require_outside(run, plug_in.path)
            load_plug_in(Path(plug_in.path), plug_in.hash)
    return loaded


def _require_outside(run: StoredRun, code: str) -> None:
    if Path(code).resolve().is_relative_to(run.folder.resolve()):
        raise BadInput(f"{code} lies inside the run's folder, and nothing in a run is executed.")
