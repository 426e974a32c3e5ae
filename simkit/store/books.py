"""Several runs that make one report: a study file's questions, or a check's baselines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from simkit.schema.documents import checked, require_format
from simkit.schema.errors import BadInput
from simkit.schema.manifest import RUN_FORMAT, Manifest

from .files import BOOK, STUDY, write_whole
from .folders import require_unused
from .reader import read_json

Subfolder = Annotated[str, Field(pattern=r"^[0-9][a-z0-9-]*$")]


@dataclass(frozen=True)
class Book:
    title: str
    folders: Annotated[tuple[Subfolder, ...], Field(min_length=1)]
    format: int = RUN_FORMAT

    @classmethod
    def of(cls, title: str, manifests: Sequence[Manifest]) -> "Book":
        names = (re.sub(r"[^a-z0-9]+", "-", one.question.title.lower())[:40] for one in manifests)
        return cls(
            title, tuple(f"{n:02}-{name}".strip("-") for n, name in enumerate(names, start=1))
        )

    def paths(self, folder: Path) -> list[Path]:
        return [folder / name for name in self.folders]


_BOOK = TypeAdapter(Book)


def start_book(folder: Path, book: Book, study: str) -> list[Path]:
    require_unused(folder)
    try:
        book.paths(folder)[0].mkdir(parents=True)  # Of two studies that race here, one fails.
    except OSError as error:
        raise BadInput(f"Cannot start a study in {folder}: {error.strerror}.") from None
    if study:
        write_whole(folder, STUDY, study.encode(errors="replace"))
    write_whole(folder, BOOK, _BOOK.dump_json(book, indent=1))
    return book.paths(folder)


def read_book(folder: Path) -> Book | None:
    path = folder / BOOK
    if not path.is_file():
        return None
    document = read_json(path)
    require_format(document, RUN_FORMAT, str(path))
    return checked(_BOOK, document, f"{path} is damaged")
