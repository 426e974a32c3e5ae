"""`new` and `export` write files that are then a person's own: over nothing, never by halves."""

import json
import re
from collections.abc import Mapping
from pathlib import Path

from simkit.data.data_files import Imported
from simkit.data.sheets.glossary import Glossary
from simkit.data.sheets.pages import export_pages
from simkit.data.sheets.text import slug, tidy
from simkit.registry.games import load_game, shipped_names
from simkit.schema.commands import ExportOptions, NewOptions
from simkit.schema.errors import BadInput, WorkFailed
from simkit.schema.spreadsheets import csv_bytes
from simkit.store.folders import is_clutter

_OTHER_FILES = (".csv", ".tsv", ".txt", ".ods", ".xls", ".xlsm", ".toml", ".json")
_STARTER = Path(__file__).parents[1] / "starter"
_FILES = ("*.py", "*.md", "*/*.toml", "tests/*.py")
_NAMING = 'id="starter", title="Starter"'


def export(options: ExportOptions) -> Path:
    path = options.file
    if path.suffix.lower() in _OTHER_FILES:
        raise BadInput(f"{path}: export writes a .xlsx workbook, or a folder of CSV files.")
    loaded = load_game(options.game)
    dataset, _ = loaded.changed(options.set, options.data, blank=options.blank)
    Imported(dataset).require_playable(loaded.game, dataset, ())
    glossary = Glossary(loaded.package, loaded.rules_text)
    pages = export_pages(loaded.game, glossary, loaded.dataset, dataset)
    if path.suffix.lower() == ".xlsx":
        from simkit.data.sheets.workbook import write_workbook

        write_new_file(path, write_workbook(pages))
    else:
        names = [f"{page.name.replace(' ', '-')}.csv" for page in pages]
        contents = [csv_bytes(page.plain_rows()) for page in pages]
        write_new_folder(path, dict(zip(names, contents, strict=True)))
    return path


def new(options: NewOptions) -> Path:
    folder = options.path
    found = (file for pattern in _FILES for file in _STARTER.glob(pattern))
    texts = {file.relative_to(_STARTER).as_posix(): file.read_text("utf-8") for file in found}
    texts["__init__.py"] = texts["__init__.py"].replace(_NAMING, _naming(folder.resolve().name))
    write_new_folder(folder, {name: text.encode(errors="replace") for name, text in texts.items()})
    return folder


def _naming(name: str) -> str:
    game_id = "-".join(re.findall("[a-z0-9]+", slug(name))) or "game"
    if game_id in shipped_names():  # It would be given that game's bots.
        game_id = f"my-{game_id}"
    title = tidy(name.replace("_", " ").replace("-", " ")) or "Game"
    return f'id="{game_id}", title={json.dumps(title[0].upper() + title[1:], ensure_ascii=False)}'


def write_new_file(path: Path, content: bytes) -> None:
    if path.exists():
        raise BadInput(f"{path} exists already. Choose another name, or delete it first.")
    _write_all({path: content})


def write_new_folder(folder: Path, files: Mapping[str, bytes]) -> None:
    if folder.exists() and (not folder.is_dir() or not all(map(is_clutter, folder.iterdir()))):
        raise BadInput(f"{folder} exists already. Choose a new or empty folder.")
    _write_all({folder / name: content for name, content in files.items()})


def _write_all(files: Mapping[Path, bytes]) -> None:
    begun: list[Path] = []
    for path, content in files.items():
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                begun.append(path)
                file.write(content)
        except OSError as error:
            for written in begun:
                written.unlink()
            kind = WorkFailed if begun else BadInput
            raise kind(f"Cannot write {path}: {error.strerror}.") from None
