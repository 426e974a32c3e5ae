"""`simkit compare`, which also copies two stored runs into one comparison."""

import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import polars as pl

from simkit.execution.executor import Threads
from simkit.schema.errors import BadInput
from simkit.schema.manifest import BASE, CHANGED, Manifest, Part
from simkit.schema.question import Reading
from simkit.schema.tables import table_schema
from simkit.store.folders import default_folder, locked
from simkit.store.reader import StoredRun
from simkit.store.set_up import set_up
from simkit.store.writer import EncodedChunk, RunWriter, encode_chunk, first_files
from simkit.studies.answers import Answers, with_reading
from simkit.studies.planning import plan_study
from simkit.studies.running import finish, play_plans
from simkit.studies.tallying import focus_of
from simkit.studies.written import study_text

from .options import CompareOptions

_NAMING_RUNS = {"game", "other", "runs", "title", "about"}
_OF_STORED_RUNS = {*_NAMING_RUNS, *Reading.declared, "out", "no_report", "jobs", "json"}


def compare(options: CompareOptions) -> Answers:
    if not (options.runs or options.other):
        return play_plans([plan_study(options)], options)
    sources = options.runs or (os.fspath(options.game), os.fspath(options.other or ""))
    if len(sources) != 2:
        raise BadInput("runs must list two folders.")
    for name, value in options.given.items():
        if value and name not in _OF_STORED_RUNS:
            flag = options.declared[name].flag
            raise BadInput(f"{flag} does not apply to runs that are played already.")
    first, second = (StoredRun.open(Path(one).expanduser()) for one in sources)
    manifest = _joined_manifest(first.manifest, second.manifest)
    question = manifest.question.but(
        runs=sources, until={}, limits=(), ladder=False, across=(), sets=0
    )
    manifest = with_reading(replace(manifest, question=question), options)
    for run in (first, second):
        for chunk in run.manifest.chunks:
            run.require_whole(chunk)
    bots = [(first if name in first.manifest.bots else second).bot(name) for name in manifest.bots]
    folder = options.out or default_folder(manifest.game.id)
    set_up(folder, first_files(manifest, bots, study_text(manifest)))
    with locked(folder):
        writer = RunWriter(folder, manifest)
        for copied in _copied_chunks(manifest, (first, second)):
            writer.commit(copied)
        writer.save()
        return finish(folder, None, [(StoredRun(folder, manifest), None)], Threads(1), options)


def _joined_manifest(first: Manifest, second: Manifest) -> Manifest:
    """With the player counts, the columns and the tables that both have."""
    if first.game.id != second.game.id:
        raise BadInput(f"One run is of {first.game.title} and the other of {second.game.title}.")
    if any(focus_of(one).spec.variants != "one" for one in (first, second)):
        raise BadInput("Only plain runs can be compared. Other studies hold their own comparisons.")
    if first.game.contest != second.game.contest:
        raise BadInput("The two runs differ in who plays against whom, or in what wins.")
    counts = sorted(_base_parts(first).keys() & _base_parts(second).keys())
    if not counts:
        raise BadInput("The two runs have no player count in common.")
    one, other = first.ledger.within(second.ledger), second.ledger.within(first.ledger)
    detailed = first.record == second.record == "full" and one.outline() == other.outline()
    if not detailed:
        one, other = one.without_entries(), other.without_entries()
    known, data = {value.key: value for value in first.data}, second.data
    keys = tuple(value.key for value in data)
    changed = replace(
        second.variants[0],
        name=CHANGED,
        values=tuple(value for value in data if known.get(value.key) != value),
        keys=keys if keys != tuple(known) else (),
        against=BASE,
    )
    parts = [
        replace(part, variant=name, deals=_deals_stored(manifest, position))
        for name, manifest in ((BASE, first), (CHANGED, second))
        for position, part in (_base_parts(manifest)[count] for count in counts)
    ]
    bots = second.bots | first.bots
    return replace(
        first,
        kind="compare",
        record="full" if detailed else "summary",
        question=first.question.but(players=tuple(counts)),
        looks=first.looks * second.looks,
        more_rounds=False,
        baseline=None,
        upgrades=(),
        changed_since=(),
        bots={name: bots[name] for name in first.variants[0].bots + changed.bots},
        variants=(first.variants[0], changed),
        parts=tuple(parts),
        ledger=one.joined(other),
        chunks=[],
    )


def _copied_chunks(joined: Manifest, runs: tuple[StoredRun, StoredRun]) -> Iterator[EncodedChunk]:
    for position, part in enumerate(joined.parts):
        run = runs[part.variant == CHANGED]
        source, _ = _base_parts(run.manifest)[part.players]
        for chunk in run.manifest.chunks_by_part()[source]:
            tables = {
                table: run.read(table, chunk)
                .with_columns(variant=pl.lit(part.variant))
                .select(table_schema(table, joined.ledger).names())
                for table in joined.tables_of(part)
            }
            yield encode_chunk(position, chunk.span, tables)


def _base_parts(manifest: Manifest) -> dict[int, tuple[int, Part]]:
    parts = enumerate(manifest.parts)
    return {part.players: (position, part) for position, part in parts if part.variant == BASE}


def _deals_stored(manifest: Manifest, position: int) -> int:
    return sum(chunk.deals for chunk in manifest.chunks if chunk.part == position)
