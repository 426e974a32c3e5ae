"""What every TOML file of data has in common."""

from pathlib import Path
from typing import Any

from simkit.schema.documents import Tell, read_toml, require_format

DATA_FORMAT = 1
NAME_COLUMN, LONGEST_NAME = "name", 80
FROM_ID = ""
"""As the default of a table's names, makes each from the id of its row."""


def is_row_id(text: str) -> bool:
    """Small letters of any script, digits and underscores, with a letter first."""
    return text.isidentifier() and text in (text.lower(), text.casefold()) and text[0] != "_"


def name_from_id(row: str) -> str:
    words = " ".join(filter(None, row.split("_")))[:LONGEST_NAME]
    return words[0].upper() + words[1:]


def read_document(path: Path, place: str, tell: Tell) -> dict[str, Any]:
    """All that a data file holds besides its format."""
    document = read_toml(path, tell, place)
    require_format(document, DATA_FORMAT, place)
    document.pop("format", None)
    return document
