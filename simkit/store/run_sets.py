"""Several runs that make one report: a study file's questions, or a check's baselines."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import Field, TypeAdapter

from simkit.schema.manifest import RUN_FORMAT, Manifest

from .folders import RUN_SET, STUDY
from .reader import read_stored

Subfolder = Annotated[str, Field(pattern=r"^[0-9][a-z0-9-]*$")]


_Run = TypeVar("_Run")


@dataclass(frozen=True)
class Topic:
    """A question that takes several runs to answer."""

    place: int
    title: str
    about: str = ""


@dataclass(frozen=True)
class RunSet:
    title: str
    folders: Annotated[tuple[Subfolder, ...], Field(min_length=1)]
    format: int = RUN_FORMAT
    topics: Mapping[str, Topic] = field(default_factory=dict)
    """By its folder, the question that a run answers a part of."""

    @classmethod
    def of(
        cls, title: str, manifests: Sequence[Manifest], topics: Sequence[Topic | None] = ()
    ) -> "RunSet":
        names = (re.sub(r"[^a-z0-9]+", "-", one.question.title.lower())[:40] for one in manifests)
        folders = [f"{number:02}-{name}".strip("-") for number, name in enumerate(names, start=1)]
        parts = {folder: one for folder, one in zip(folders, topics, strict=False) if one}
        return cls(title, tuple(folders), topics=parts)

    def questions(self, each: Iterable[_Run]) -> list[tuple[Topic | None, list[_Run]]]:
        """Its runs, with the parts of a question together."""
        keys = (self.topics.get(folder) or folder for folder in self.folders)
        groups = groupby(zip(keys, each, strict=True), itemgetter(0))
        return [
            (key if isinstance(key, Topic) else None, [run for _, run in own])
            for key, own in groups
        ]

    def paths(self, folder: Path) -> list[Path]:
        return [folder / name for name in self.folders]


_RUN_SET = TypeAdapter(RunSet)


def run_set_files(
    run_set: RunSet, each: Sequence[Mapping[str, bytes]], study: str
) -> dict[str, bytes]:
    """All that it starts with, from the first files of each of its runs."""
    files = {STUDY: study.encode(errors="replace")} if study else {}
    for folder, own in zip(run_set.folders, each, strict=True):
        files |= {f"{folder}/{name}": content for name, content in own.items()}
    return files | {RUN_SET: _RUN_SET.dump_json(run_set, indent=1)}


def read_run_set(folder: Path) -> RunSet | None:
    path = folder / RUN_SET
    return read_stored(path, _RUN_SET) if path.is_file() else None
