"""Several runs that make one report: a study file's questions, or a check's baselines."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field, TypeAdapter

from simkit.schema.errors import BadInput
from simkit.schema.manifest import RUN_FORMAT, Manifest

from .folders import RUN_SET, STUDY, require_unused, write_whole
from .reader import read_stored

Subfolder = Annotated[str, Field(pattern=r"^[0-9][a-z0-9-]*$")]


@dataclass(frozen=True)
class RunSet:
    title: str
    folders: Annotated[tuple[Subfolder, ...], Field(min_length=1)]
    format: int = RUN_FORMAT

    @classmethod
    def of(cls, title: str, manifests: Sequence[Manifest]) -> "RunSet":
        names = (re.sub(r"[^a-z0-9]+", "-", one.question.title.lower())[:40] for one in manifests)
        folders = (f"{number:02}-{name}".strip("-") for number, name in enumerate(names, start=1))
        return cls(title, tuple(folders))

    def paths(self, folder: Path) -> list[Path]:
        return [folder / name for name in self.folders]


_RUN_SET = TypeAdapter(RunSet)


def start_run_set(folder: Path, run_set: RunSet, study: str) -> list[Path]:
    require_unused(folder)
    try:
        run_set.paths(folder)[0].mkdir(parents=True)  # Of two studies that race here, one fails.
    except OSError as error:
        raise BadInput(f"Cannot start a study in {folder}: {error.strerror}.") from None
    if study:
        write_whole(folder, STUDY, study.encode(errors="replace"))
    write_whole(folder, RUN_SET, _RUN_SET.dump_json(run_set, indent=1))
    return run_set.paths(folder)


def read_run_set(folder: Path) -> RunSet | None:
    path = folder / RUN_SET
    return read_stored(path, _RUN_SET) if path.is_file() else None
