"""`simkit.new`: a working game to start from."""

import json
from pathlib import Path

from simkit.data.sheets.text import slug, tidy
from simkit.registry.games import shipped_names
from simkit.schema.commands import NewOptions

from .new_files import write_new_folder

_STARTER = Path(__file__).parents[1] / "starter"
_FILES = ("*.py", "*.md", "*/*.toml", "tests/*.py")
_NAMING = 'id="starter", title="Starter"'


def new(options: NewOptions) -> Path:
    folder = options.path
    found = (file for pattern in _FILES for file in _STARTER.glob(pattern))
    texts = {file.relative_to(_STARTER).as_posix(): file.read_text("utf-8") for file in found}
    texts["__init__.py"] = texts["__init__.py"].replace(_NAMING, _naming(folder.resolve().name))
    write_new_folder(folder, {name: text.encode(errors="replace") for name, text in texts.items()})
    return folder


def _naming(name: str) -> str:
    game_id = slug(name).replace("_", "-") or "game"
    if game_id in shipped_names():  # It would be given that game's bots.
        game_id = f"my-{game_id}"
    title = tidy(name.replace("_", " ").replace("-", " ")) or "Game"
    return f'id="{game_id}", title={json.dumps(title[0].upper() + title[1:], ensure_ascii=False)}'
