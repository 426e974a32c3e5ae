"""Analyses a run a chunk at a time: as it is played, or from its folder."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial

import polars as pl
from joblib import Parallel, cpu_count, delayed

from simkit.analysis.chunk import UNREAD_COLUMNS, tally_chunk
from simkit.analysis.findings import Analysis, analyse
from simkit.analysis.selection import Focus
from simkit.analysis.tally import Metric, Tally
from simkit.schema.manifest import Chunk, Manifest, Part
from simkit.store.reader import StoredRun

from .kinds import KINDS, part_of

_MOST_READERS = 4  # Each holds a chunk in memory.


def focus_of(manifest: Manifest) -> Focus:
    return Focus(manifest, part_of(manifest.kind, "answer").ANALYSIS, study_metrics())


@cache
def study_metrics() -> list[Metric]:
    return [one for kind in KINDS for one in part_of(kind, "answer").ANALYSIS.metrics]


class Tallies:
    """Chunks may come in any order. Whoever changes the run's plan sets `manifest` again."""

    def __init__(self, manifest: Manifest) -> None:
        self.manifest = manifest
        self._parts: dict[int, Tally] = defaultdict(Tally)

    @classmethod
    def of_stored(cls, run: StoredRun) -> "Tallies":
        focus = focus_of(run.manifest)

        def tally(chunk: Chunk) -> tuple[int, Tally]:
            read = partial(run.read, chunk=chunk, without=UNREAD_COLUMNS)
            return chunk.part, tally_chunk(read, run.manifest.parts[chunk.part], focus)

        tallies = cls(run.manifest)
        if run.manifest.chunks:
            jobs = min(cpu_count(), _MOST_READERS)
            readers = Parallel(jobs, backend="threading", return_as="generator", batch_size=1)
            for part, found in readers(map(delayed(tally), run.manifest.chunks)):
                tallies.add(part, found)
        return tallies

    def reducer(self, part: int) -> Callable[[Mapping[str, pl.DataFrame]], Tally]:
        # Only what a tally reads, since it may travel to another machine.
        light = replace(self.manifest, variants=(), parts=(), data=(), chunks=[], baseline=None)
        light = replace(light, own={})
        return partial(_tally_tables, self.manifest.parts[part], light)

    def add(self, part: int, reduced: Tally) -> None:
        self._parts[part].merge(reduced)

    def forget(self, part: int) -> None:
        self._parts.pop(part, None)

    @property
    def parts(self) -> list[Tally]:
        return [self._parts[position] for position in range(len(self.manifest.parts))]

    def analysis(self) -> Analysis:
        return analyse(focus_of(self.manifest), self.parts)


def _tally_tables(part: Part, manifest: Manifest, tables: Mapping[str, pl.DataFrame]) -> Tally:
    return tally_chunk(tables.__getitem__, part, focus_of(manifest))
