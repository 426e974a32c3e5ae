"""`new` and `export` write files that are then a person's own: over nothing, never by halves."""

import ast
import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from simkit.data.data_files import Imported
from simkit.data.glossary import Glossary
from simkit.data.sheets.pages import export_pages
from simkit.data.sheets.planning import sheet_columns
from simkit.data.sheets.text import slug, tidy
from simkit.registry.games import load_game, shipped_folder, shipped_names
from simkit.report.terminal import notice
from simkit.schema.commands import ExportOptions, NewOptions
from simkit.schema.errors import BadInput, WorkFailed, unknown
from simkit.schema.spreadsheets import csv_bytes
from simkit.store.folders import is_clutter

from .sheet_game import files_for

_OTHER_FILES = (".csv", ".tsv", ".txt", ".ods", ".xls", ".xlsm", ".toml", ".json")
_STARTER = Path(__file__).parents[1] / "starter"
_FILES = ("*.py", "RULES.md", "*/*.toml", "tests/*.py")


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
    if options.like and options.from_:
        raise BadInput("A game starts either --like an example or --from a sheet. Give just one.")
    if options.from_:
        plan = sheet_columns(options.from_)
        notice("\n".join(plan.account))
        texts = files_for(plan, options.from_, folder)
    else:
        model = _example(options.like) if options.like else _STARTER
        found = (file for pattern in _FILES for file in model.glob(pattern))
        texts = {file.relative_to(model).as_posix(): file.read_text("utf-8") for file in found}
    texts["__init__.py"] = _named(texts["__init__.py"], folder.resolve().name)
    write_new_folder(folder, {name: text.encode(errors="replace") for name, text in texts.items()})
    return folder


def _example(name: str) -> Path:
    found = {
        one.parent.name: one.parent for one in shipped_folder("examples").glob("*/__init__.py")
    }
    if name.lower() not in found:
        raise unknown("example", name, sorted(found))
    return found[name.lower()]


def _named(rules: str, name: str) -> str:
    """With the id and title among the arguments of `make_game`, which ends the file."""
    start, _, call = rules.rpartition("GAME = f.make_game(")
    given = cast(ast.Call, ast.parse(f"call({call}", mode="eval").body)
    first, *rest = (ast.unparse(one) for one in (*given.args, *given.keywords))
    lines = "".join(f"    {one},\n" for one in (first, *_naming(name), *rest))
    return f"{start}GAME = f.make_game(\n{lines})\n"


def _naming(name: str) -> tuple[str, str]:
    game_id = "-".join(re.findall("[a-z0-9]+", slug(name))) or "game"
    if game_id in shipped_names():  # It would be given that game's bots.
        game_id = f"my-{game_id}"
    title = tidy(name.replace("_", " ").replace("-", " ")) or "Game"
    return (
        f'id="{game_id}"',
        f"title={json.dumps(title[0].upper() + title[1:], ensure_ascii=False)}",
    )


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
