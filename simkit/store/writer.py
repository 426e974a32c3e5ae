"""Writes a run a chunk at a time. A chunk counts once the manifest names it."""

import contextlib
import io
import os
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from pathlib import Path

import polars as pl
from pyarrow import parquet
from pydantic import TypeAdapter

from simkit.schema.bots import BotDefinition
from simkit.schema.errors import BadInput
from simkit.schema.manifest import Chunk, Manifest, StoredFile, TableName

from .files import MANIFEST, bot_file, write_whole

MANIFEST_JSON = TypeAdapter(Manifest)
BOT_JSON = TypeAdapter(BotDefinition)

_RISING = ("game", "deal")
# What Finder and Explorer leave in a folder that was only looked at.
_CLUTTER = {".DS_Store", "Thumbs.db", "desktop.ini"}


@dataclass(frozen=True)
class EncodedChunk:
    part: int
    deals: range
    files: Mapping[TableName, bytes]


def encode_chunk(part: int, deals: range, tables: Mapping[TableName, pl.DataFrame]) -> EncodedChunk:
    return EncodedChunk(part, deals, {name: _parquet(frame) for name, frame in tables.items()})


def _parquet(frame: pl.DataFrame) -> bytes:
    """Arrow's writer, unlike that of Polars, stores rising numbers in next to no room."""
    file = io.BytesIO()
    parquet.write_table(
        frame.to_arrow(),
        file,
        compression="zstd",
        compression_level=1,
        use_dictionary=[name for name in frame.columns if name not in _RISING],
        column_encoding=dict.fromkeys(_RISING, "DELTA_BINARY_PACKED"),
        write_statistics=["players", "game"],
        store_schema=False,  # So that an Enum reads back as strings.
    )
    return file.getvalue()


def default_folder(game_id: str) -> Path:
    stem = f"{game_id}-{datetime.now():%Y%m%d-%H%M%S}"
    for attempt in count(1):
        folder = Path("runs") / (stem if attempt == 1 else f"{stem}-{attempt}")
        try:
            folder.mkdir(parents=True)
        except FileExistsError:
            if folder.parent.is_dir():
                continue
            raise BadInput("runs is not a folder. Choose another place with --out.") from None
        except OSError as error:
            raise BadInput(f"Cannot create {folder}: {error.strerror}. Use --out.") from None
        break
    return folder


def require_unused(folder: Path) -> None:
    try:
        existing = next(path for path in (folder, *folder.absolute().parents) if path.exists())
        if not existing.is_dir():
            raise BadInput(f"{existing} is a file, and --out needs a new or empty folder.")
        if existing == folder and {path.name for path in folder.iterdir()} - _CLUTTER:
            raise BadInput(f"{folder} already holds something. Give --out a new or empty folder.")
    except OSError as error:
        raise BadInput(f"Cannot use {folder}: {error.strerror}.") from None
    if not os.access(existing, os.W_OK):
        raise BadInput(f"Cannot write in {existing}. Give --out a folder that you can write in.")


class RunWriter:
    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest

    @classmethod
    def create(cls, folder: Path, manifest: Manifest, bots: Sequence[BotDefinition]) -> "RunWriter":
        require_unused(folder)
        try:
            (folder / "bots").mkdir(parents=True)  # Of two runs that race here, one fails.
        except OSError as error:
            raise BadInput(f"Cannot start a run in {folder}: {error.strerror}.") from None
        for position, bot in enumerate(bots):
            write_whole(folder, bot_file(position, bot.name), BOT_JSON.dump_json(bot, indent=1))
        writer = cls(folder, manifest)
        writer._write_manifest()
        return writer

    def commit(self, encoded: EncodedChunk) -> None:
        """Add all of a chunk's tables, or none."""
        files = {
            table: StoredFile(len(content), zlib.crc32(content))
            for table, content in encoded.files.items()
        }
        chunk = Chunk(encoded.part, encoded.deals.start, len(encoded.deals), files)
        self.manifest.chunks.append(chunk)
        try:
            for table, content in encoded.files.items():
                write_whole(self.folder, f"{table}/{chunk.file_name}", content)
            self._write_manifest()
        except Exception:
            self.manifest.chunks.pop()
            for table in files:
                with contextlib.suppress(OSError):
                    (self.folder / table / chunk.file_name).unlink()
            raise

    def _write_manifest(self) -> None:
        write_whole(self.folder, MANIFEST, MANIFEST_JSON.dump_json(self.manifest, indent=1))
