"""`simkit.export`: a game's data as sheets to edit."""

import os
from pathlib import Path

from simkit.data.changes import Changes
from simkit.data.data_files import Imported
from simkit.data.sheets.pages import export_pages
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from simkit.schema.spreadsheets import csv_bytes

from .data import DataFiles, changed_data
from .new_files import write_new_file, write_new_folder

_OTHER_FILES = (".csv", ".tsv", ".txt", ".ods", ".xls", ".xlsm", ".toml", ".json")


def export(
    game: str | os.PathLike[str],
    file: str | os.PathLike[str],
    *,
    set: Changes = (),
    data: DataFiles = (),
) -> Path:
    """Write a game's data to a new `.xlsx` workbook, or to a new folder as CSV files.

    The arguments are those of `simkit export`. Nothing is ever overwritten.
    """
    path = Path(file).expanduser()
    if path.suffix.lower() in _OTHER_FILES:
        raise BadInput(f"{path}: export writes a .xlsx workbook, or a folder of CSV files.")
    loaded = load_game(game)
    dataset, _ = changed_data(loaded, set, data)
    Imported(dataset).require_playable(loaded.game, dataset, ())
    pages = export_pages(loaded.package, loaded.dataset, dataset)
    if path.suffix.lower() == ".xlsx":
        from simkit.data.sheets.workbook import write_workbook

        write_new_file(path, write_workbook(pages))
    else:
        names = [f"{page.name.replace(' ', '-')}.csv" for page in pages]
        contents = [csv_bytes(page.plain_rows()) for page in pages]
        write_new_folder(path, dict(zip(names, contents, strict=True)))
    return path
