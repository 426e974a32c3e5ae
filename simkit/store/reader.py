"""Opens a stored run, and refuses one that is damaged."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TypeVar

import polars as pl
from pydantic import TypeAdapter

from simkit.schema.bots import BotDefinition
from simkit.schema.documents import checked, require_format
from simkit.schema.errors import BadInput
from simkit.schema.manifest import RUN_FORMAT, Chunk, Manifest, Part
from simkit.schema.shell import command_line
from simkit.schema.syntax import parse_json
from simkit.schema.tables import table_schema

from .consistency import inconsistencies
from .folders import MANIFEST, RUN_SET, SET_UP, STUDY, bot_file, is_clutter, spare_name
from .patience import SHORT, patiently
from .writer import BOT_JSON, MANIFEST_JSON

_Stored = TypeVar("_Stored")


@dataclass(frozen=True)
class StoredRun:
    folder: Path
    manifest: Manifest
    _bots: dict[str, BotDefinition] = field(default_factory=dict, repr=False, compare=False)

    @classmethod
    def open(cls, folder: Path) -> "StoredRun":
        run = cls(folder, read_manifest(folder))
        run.require_files()
        return run

    def require_files(self) -> None:
        for chunk in self.manifest.chunks:
            for table, stored in chunk.files.items():
                file = self._path(table, chunk)
                if not file.is_file():
                    raise _lost(file, "it is missing")
                if file.stat().st_size != stored.size:
                    raise _lost(file, f"it has {file.stat().st_size} bytes, not {stored.size}")

    def require_whole(self, chunk: Chunk) -> None:
        for table in chunk.files:
            self._content(table, chunk)

    def is_whole(self, chunk: Chunk) -> bool:
        try:
            self.require_whole(chunk)
        except BadInput:
            return False
        return True

    def scan(self, table: str) -> pl.LazyFrame:
        """All of a table's rows, in the order of their keys."""
        chunks = sorted(self.manifest.chunks, key=lambda chunk: chunk.file_name)
        files = [self._path(table, chunk).resolve() for chunk in chunks if table in chunk.files]
        if not files:
            return pl.LazyFrame(schema=table_schema(table, self.manifest.ledger))
        return pl.scan_parquet(files, glob=False, hive_partitioning=False)

    def read(self, table: str, chunk: Chunk, without: Sequence[str] = ()) -> pl.DataFrame:
        path, content = self._path(table, chunk), self._content(table, chunk)
        names = table_schema(table, self.manifest.ledger).names()
        try:
            return pl.read_parquet(content, columns=[one for one in names if one not in without])
        except pl.exceptions.PolarsError:
            raise _damaged(path, f"it does not hold the columns that {MANIFEST} declares") from None

    def bot(self, name: str) -> BotDefinition:
        if name not in self._bots:
            file = bot_file(list(self.manifest.bots).index(name), name)
            self._bots[name] = self._read_bot(file, name)
            if source := self.manifest.bots[name].weights_of:
                self._bots[name] = replace(self._bots[name], trained=self.bot(source).trained)
        bot, upgrades = self._bots[name], self.manifest.upgrades
        if bot.plug_in and upgrades and name in upgrades[-1].plug_ins:
            return replace(bot, plug_in=replace(bot.plug_in, hash=upgrades[-1].plug_ins[name]))
        return bot

    def bot_of(self, part: Part, name: str, training: int) -> BotDefinition:
        """As it plays in that part, where it may have relearned the game."""
        bot = self.bot(name)
        if bot.trained and self.manifest.relearning_games(part):
            return self._read_bot(self.relearned_file(part, name, training), name)
        return bot

    def relearned_file(self, part: Part, name: str, training: int) -> str:
        variant = [one.name for one in self.manifest.variants].index(part.variant)
        bot = list(self.manifest.bots).index(name)
        further = f"-{training + 1}" if training else ""
        return f"bots/relearned/{variant + 1}-{part.players}-{bot + 1}{further}.json"

    def _read_bot(self, file: str, name: str) -> BotDefinition:
        bot = read_stored(self.folder / file, BOT_JSON)
        if bot.name != name:
            raise _damaged(self.folder / file, f"it holds another bot than {name}")
        return bot

    def _content(self, table: str, chunk: Chunk) -> bytes:
        path = self._path(table, chunk)
        content = _read_bytes(path)
        if zlib.crc32(content) != chunk.files[table].crc32:
            raise _lost(path, "its contents have changed since they were written")
        return content

    def _path(self, table: str, chunk: Chunk) -> Path:
        return self.folder / table / chunk.file_name


def read_manifest(folder: Path) -> Manifest:
    path, spare = folder / MANIFEST, folder / spare_name(MANIFEST)
    if not path.is_file():
        raise _not_a_run(folder)
    path = spare if spare.is_file() else path
    manifest = read_stored(path, MANIFEST_JSON)
    for fault in inconsistencies(manifest):
        raise _damaged(path, fault)
    return manifest


def _not_a_run(folder: Path) -> BadInput:
    if (folder / SET_UP).is_file():
        resume = command_line("resume", folder)
        return BadInput(f"{folder} was stopped before its first game. To go on: {resume}")
    if (folder.parent / RUN_SET).is_file() and (folder.parent / STUDY).is_file():
        again = command_line("study", folder.parent / STUDY)
        return BadInput(
            f"{folder} is not a run, so its study lacks a question. Each other question's folder "
            f"still opens and resumes by itself. To play them all again: {again}"
        )
    if folder.is_dir() and all(map(is_clutter, folder.iterdir())):
        return BadInput(
            f"{folder} is not a run: it is empty. If a run was stopped as it began, give its "
            "command again."
        )
    cause = f"it has no {MANIFEST}" if folder.is_dir() else "there is no such folder"
    return BadInput(f"{folder} is not a run: {cause}. Give the folder that a run wrote.")


def _read_bytes(path: Path) -> bytes:
    try:
        return patiently(path.read_bytes, SHORT)
    except OSError as error:
        raise _damaged(path, str(error.strerror).lower()) from None


def read_stored(path: Path, adapter: TypeAdapter[_Stored]) -> _Stored:
    """Any JSON file of a run's folder."""
    content = _read_bytes(path)
    try:
        document = parse_json(content.decode("utf-8-sig"), "it is not valid JSON")
    except UnicodeDecodeError:
        raise _damaged(path, "it is no longer UTF-8, as simkit wrote it") from None
    except BadInput as error:
        raise _damaged(path, str(error).removesuffix(".")) from None
    require_format(document, RUN_FORMAT, str(path))
    return checked(adapter, document, f"{path} is damaged")


def _damaged(path: Path, cause: str) -> BadInput:
    return BadInput(f"{path} is damaged: {cause}. Restore it from a copy, or play the run again.")


def _lost(path: Path, cause: str) -> BadInput:
    return BadInput(f"{path} is damaged: {cause}. `simkit resume` plays its games again.")
