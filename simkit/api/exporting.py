"""`simkit.export`: a game's data as sheets to edit."""

from pathlib import Path

from simkit.data.data_files import Imported
from simkit.data.sheets.pages import export_pages
from simkit.registry.games import load_game
from simkit.schema.commands import ExportOptions
from simkit.schema.errors import BadInput
from simkit.schema.spreadsheets import csv_bytes

from .new_files import write_new_file, write_new_folder

_OTHER_FILES = (".csv", ".tsv", ".txt", ".ods", ".xls", ".xlsm", ".toml", ".json")


def export(options: ExportOptions) -> Path:
    path = options.file
    if path.suffix.lower() in _OTHER_FILES:
        raise BadInput(f"{path}: export writes a .xlsx workbook, or a folder of CSV files.")
    loaded = load_game(options.game)
    dataset, _ = loaded.changed(options.set, options.data)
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
