"""Analyses a stored run a chunk at a time."""

from joblib import Parallel, delayed

from simkit.analysis.findings import UNREAD_COLUMNS, Analysis, analyse, tally_chunk
from simkit.analysis.tally import Tally
from simkit.schema.manifest import Chunk
from simkit.store.reader import StoredRun

# Polars is parallel within a chunk, so more threads than this would only cost memory.
_MOST_THREADS = 4


def analyse_run(run: StoredRun, jobs: int) -> Analysis:
    manifest = run.manifest

    def reduce(chunk: Chunk) -> tuple[int, Tally]:
        part = manifest.parts[chunk.part]
        unread = (*UNREAD_COLUMNS, *["bot"] * (len(set(part.seatings[0])) == 1))
        return chunk.part, tally_chunk(lambda name: run.read(name, chunk, unread), part, manifest)

    tallies = [Tally() for _ in manifest.parts]
    threads = Parallel(
        min(jobs, _MOST_THREADS), backend="threading", return_as="generator_unordered"
    )
    for part, tally in threads(delayed(reduce)(chunk) for chunk in manifest.chunks):
        tallies[part].merge(tally)
    return analyse(manifest, tallies)
