"""Writes a run a chunk at a time. A chunk counts once the manifest names it."""

import contextlib
import io
import time
import zlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import polars as pl
import pyarrow as pa
from pyarrow import parquet
from pydantic import TypeAdapter

from simkit.schema.bots import BotDefinition
from simkit.schema.errors import WorkFailed
from simkit.schema.manifest import Chunk, Manifest, StoredFile
from simkit.schema.tables import may_be_null, table_names

from .folders import (
    MANIFEST,
    STUDY,
    bot_file,
    is_in_place,
    leftovers,
    remove,
    write_or_beside,
    write_whole,
)

MANIFEST_JSON = TypeAdapter(Manifest)
BOT_JSON = TypeAdapter(BotDefinition)

_AS_STEPS = {
    *("players", "game", "deal", "seating", "turns", "decisions", "margin"),
    *("seat", "score", "rank", "gave_way", "turn", "round", "value"),
}
"""Stored as differences, which is quicker than a dictionary and about as small for these."""
_WIDEST_STEPS, _BLOCK = 2**23, 128
_SHARE_SPENT_SAVING = 0.03
"""A study of many variants has a large manifest, which is not written after every chunk."""


@dataclass(frozen=True)
class EncodedChunk:
    part: int
    deals: range
    files: Mapping[str, bytes]


def encode_chunk(part: int, deals: range, tables: Mapping[str, pl.DataFrame]) -> EncodedChunk:
    return EncodedChunk(part, deals, {name: _parquet(frame) for name, frame in tables.items()})


def _encoding(column: pl.Series) -> str | None:
    """The quickest that is about as small as a dictionary, or none for a dictionary."""
    if column.name not in _AS_STEPS or not column.count():
        return None
    width = cast(int, column.max()) - cast(int, column.min())
    if width == 0:
        return "PLAIN"
    # fastparquet misreads wide differences, and runs past a page with none in its last block.
    is_safe = width < _WIDEST_STEPS and column.count() % _BLOCK != 1
    return "DELTA_BINARY_PACKED" if is_safe else None


def _parquet(frame: pl.DataFrame) -> bytes:
    """Arrow's writer, unlike that of Polars, stores rising numbers in next to no room."""
    file, table = io.BytesIO(), frame.to_arrow()
    encodings = {one.name: encoding for one in frame if (encoding := _encoding(one))}
    # A column that may not hold nulls is written a third faster.
    fields = [
        one.with_nullable(may_be_null(one.name, frame[one.name].dtype)) for one in table.schema
    ]
    parquet.write_table(
        pa.Table.from_arrays(table.columns, schema=pa.schema(fields)),
        file,
        compression="zstd",
        compression_level=1,
        use_dictionary=[name for name in frame.columns if name not in encodings],
        column_encoding=encodings,
        data_page_version="1.0",  # fastparquet misreads differences in pages of version 2.
        # One page for each column, since each page sets up a compressor of its own.
        row_group_size=len(frame) + 1,
        max_rows_per_page=len(frame) + 1,
        data_page_size=2**30,
        write_batch_size=16_384,
        write_statistics=["players", "game"],
        store_schema=False,  # So that an Enum reads back as strings.
    )
    return file.getvalue()


def first_files(manifest: Manifest, bots: Iterable[BotDefinition], study: str) -> dict[str, bytes]:
    """All that a run needs before its first chunk. `study` is the file that repeats it."""
    files = {bot_file(n, bot.name): BOT_JSON.dump_json(bot, indent=1) for n, bot in enumerate(bots)}
    return files | {STUDY: study.encode(errors="replace"), MANIFEST: _as_json(manifest)}


def _as_json(manifest: Manifest) -> bytes:
    return MANIFEST_JSON.dump_json(manifest, indent=1, by_alias=True)


class RunWriter:
    """Whoever uses one holds the folder's lock."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.folder, self.manifest = folder, manifest
        self._saved_chunks, self._next_save = len(manifest.chunks), 0.0

    def commit(self, encoded: EncodedChunk) -> None:
        """Add all of a chunk's tables, or none."""
        files = {
            table: StoredFile(len(content), zlib.crc32(content))
            for table, content in encoded.files.items()
        }
        chunk = Chunk(encoded.part, encoded.deals.start, len(encoded.deals), files)
        try:
            for table, content in encoded.files.items():
                write_whole(self.folder, f"{table}/{chunk.file_name}", content)
        except BaseException:
            self._remove(chunk)
            raise
        self.manifest.chunks.append(chunk)
        if time.monotonic() >= self._next_save:
            self.save()

    def save(self) -> None:
        """List the latest chunks in the manifest on disk, or else take them back."""
        try:
            if len(self.manifest.chunks) > self._saved_chunks:
                self.replan(self.manifest)
        except WorkFailed:
            while len(self.manifest.chunks) > self._saved_chunks:
                self._remove(self.manifest.chunks.pop())
            raise

    def replan(self, manifest: Manifest) -> None:
        began = time.monotonic()
        write_or_beside(self.folder, MANIFEST, _as_json(manifest))
        self.manifest, self._saved_chunks = manifest, len(manifest.chunks)
        self._next_save = began + (time.monotonic() - began) / _SHARE_SPENT_SAVING

    def clear_strays(self) -> None:
        """Remove what a killed process left half done, so that any reader sees each game once."""
        listed = {chunk.file_name for chunk in self.manifest.chunks}
        strays = leftovers(self.folder)
        for table in table_names("full", self.manifest.ledger):
            files = (self.folder / table).glob(f"{'[0-9]' * 5}-{'[0-9]' * 12}.parquet")
            strays += [file for file in files if file.name not in listed]
        for file in strays:
            remove(file)

    def _remove(self, chunk: Chunk) -> None:
        for table in chunk.files if is_in_place(self.folder) else ():
            with contextlib.suppress(OSError):
                (self.folder / table / chunk.file_name).unlink()
