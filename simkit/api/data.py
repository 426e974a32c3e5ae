"""`--data` and `--set`, as every command takes them."""

import os
from collections.abc import Iterable
from pathlib import Path

from simkit.components.changes import Change, Changes, apply_changes, parse_changes, read_changes
from simkit.components.dataset import DataSet
from simkit.registry.games import LoadedGame
from simkit.schema.errors import BadInput

DataFiles = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def changed_data(loaded: LoadedGame, set: Changes, data: DataFiles) -> tuple[DataSet, list[Change]]:
    """The files apply in order, and `set` after them."""
    dataset, changes = loaded.dataset, []
    for file in [data] if isinstance(data, str | os.PathLike) else data:
        from_file = read_changes(Path(file).expanduser())
        try:
            dataset = apply_changes(dataset, from_file)
        except BadInput as error:
            raise BadInput(f"{file}: {error}") from None
        changes += from_file
    typed = parse_changes(set)
    return apply_changes(dataset, typed), changes + typed
