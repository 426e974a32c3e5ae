"""`--data` and `--set`, as every command takes them."""

import os
from collections.abc import Iterable
from pathlib import Path

from simkit.data.changes import Change, Changes, apply_changes, parse_changes
from simkit.data.data_files import read_data_files
from simkit.data.dataset import DataSet
from simkit.registry.games import LoadedGame
from simkit.report.progress import notice

DataFiles = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def changed_data(loaded: LoadedGame, set: Changes, data: DataFiles) -> tuple[DataSet, list[Change]]:
    """The files apply in order, and `set` after them. Standard error says what each file did."""
    given = [data] if isinstance(data, str | os.PathLike) else data
    paths, typed = [Path(file).expanduser() for file in given], parse_changes(set)
    files = read_data_files(loaded.game, loaded.dataset, paths)
    dataset = apply_changes(files.dataset, typed)
    if paths:
        notice("\n".join(files.told))
        files.require_playable(loaded.game, dataset, typed)
    return dataset, files.changes + typed
