"""Analyses a run a chunk at a time: as it is played, or from its folder."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import polars as pl
from joblib import Parallel, cpu_count, delayed

from simkit.analysis.chunk import UNREAD_COLUMNS, tally_chunk
from simkit.analysis.findings import Analysis, analyse
from simkit.analysis.tally import Tally
from simkit.execution.chunks import Reduce
from simkit.schema.manifest import Chunk, Manifest, Part, TableName
from simkit.store.reader import StoredRun

_MOST_READERS = 4  # Each holds a chunk in memory.


class Tallies:
    """Chunks may come in any order. Whoever changes the run's plan sets `manifest` again."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self._parts: dict[int, Tally] = defaultdict(Tally)

    @classmethod
    def of_stored(cls, run: StoredRun) -> "Tallies":
        def tally(chunk: Chunk) -> tuple[int, Tally]:
            read = partial(run.read, chunk=chunk, without=UNREAD_COLUMNS)
            return chunk.part, tally_chunk(read, run.manifest.parts[chunk.part], run.manifest)

        tallies = cls(run.manifest)
        if run.manifest.chunks:
            jobs = min(cpu_count(), _MOST_READERS)
            readers = Parallel(jobs, backend="threading", return_as="generator", batch_size=1)
            for part, found in readers(map(delayed(tally), run.manifest.chunks)):
                tallies.add(part, found)
        return tallies

    def reducer(self, part: int) -> Reduce:
        # Only what a tally reads, since it may travel to another machine.
        light = replace(self.manifest, variants=(), parts=(), data=(), chunks=[], baseline=None)
        return partial(_tally_tables, self.manifest.parts[part], light)

    def add(self, part: int, reduced: Tally) -> None:
        self._parts[part].merge(reduced)

    @property
    def parts(self) -> list[Tally]:
        return [self._parts[position] for position in range(len(self.manifest.parts))]

    def analysis(self) -> Analysis:
        return analyse(self.manifest, self.parts)


def _tally_tables(
    part: Part, manifest: Manifest, tables: Mapping[TableName, pl.DataFrame]
) -> Tally:
    return tally_chunk(tables.__getitem__, part, manifest)
