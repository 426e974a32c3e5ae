"""Analyses a run a chunk at a time: as it is played, or from its folder."""

import threading
from collections.abc import Callable, Mapping

import polars as pl
from joblib import Parallel, cpu_count, delayed

from simkit.analysis.findings import UNREAD_COLUMNS, Analysis, analyse, tally_chunk
from simkit.analysis.tally import Tally
from simkit.schema.manifest import Chunk, Manifest, TableName
from simkit.store.reader import StoredRun

_MOST_READERS = 4  # Each holds a chunk in memory.


class Tallies:
    """Any thread may add chunks, in any order."""

    def __init__(self, manifest: Manifest) -> None:
        self._manifest, self._lock = manifest, threading.Lock()
        self._parts = [Tally() for _ in manifest.parts]

    def add_tables(self, part: int, tables: Mapping[TableName, pl.DataFrame]) -> None:
        self.add(part, tables.__getitem__)

    def add(self, part: int, read: Callable[[TableName], pl.DataFrame]) -> None:
        tally = tally_chunk(read, self._manifest.parts[part], self._manifest)
        with self._lock:
            self._parts[part].merge(tally)

    def analysis(self) -> Analysis:
        return analyse(self._manifest, self._parts)


def analyse_stored(run: StoredRun) -> Analysis:
    tallies = Tallies(run.manifest)

    def add(chunk: Chunk) -> None:
        tallies.add(chunk.part, lambda table: run.read(table, chunk, UNREAD_COLUMNS))

    readers = Parallel(min(cpu_count(), _MOST_READERS), backend="threading")
    readers(delayed(add)(chunk) for chunk in run.manifest.chunks)
    return tallies.analysis()
