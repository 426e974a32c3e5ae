"""Two stored runs, copied into one comparison."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from simkit.schema.errors import BadInput
from simkit.schema.ledger import Ledger, with_items_of
from simkit.schema.manifest import BASE, CHANGED, Manifest, Part
from simkit.schema.tables import table_names, table_schema
from simkit.store.reader import StoredRun
from simkit.store.writer import EncodedChunk, encode_chunk


def joined_manifest(first: Manifest, second: Manifest) -> Manifest:
    """With the player counts, the columns and the tables that both have."""
    if first.game.id != second.game.id:
        raise BadInput(f"One run is of {first.game.title} and the other of {second.game.title}.")
    if {first.kind, second.kind} - {"run", "check"}:
        raise BadInput("Only plain runs can be compared. Other studies hold their own comparisons.")
    counts = sorted(_base_parts(first).keys() & _base_parts(second).keys())
    if not counts:
        raise BadInput("The two runs have no player count in common.")
    one, other = _shared(first.ledger, second.ledger), _shared(second.ledger, first.ledger)
    detailed = first.record == second.record == "full" and _long_tables(one) == _long_tables(other)
    if not detailed:
        one, other = (replace(ledger, events=(), tracks=(), maps=()) for ledger in (one, other))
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
    return replace(
        first,
        kind="compare",
        record="full" if detailed else "summary",
        question=replace(first.question, players=tuple(counts)),
        looks=first.looks * second.looks,
        more_rounds=False,
        baseline=None,
        changed_since=(),
        bots={
            name: (second.bots | first.bots)[name] for name in first.variants[0].bots + changed.bots
        },
        variants=(first.variants[0], changed),
        parts=tuple(parts),
        ledger=with_items_of(one, other),
        chunks=[],
    )


def copied_chunks(joined: Manifest, runs: tuple[StoredRun, StoredRun]) -> Iterator[EncodedChunk]:
    for position, part in enumerate(joined.parts):
        run = runs[part.variant == CHANGED]
        source, _ = _base_parts(run.manifest)[part.players]
        for chunk in run.manifest.chunks_by_part()[source]:
            tables = {
                table: run.read(table, chunk)
                .with_columns(variant=pl.lit(part.variant))
                .select(table_schema(table, joined.ledger).names())
                for table in table_names(joined.record)
            }
            deals = range(chunk.first_deal, chunk.first_deal + chunk.deals)
            yield encode_chunk(position, deals, tables)


def _base_parts(manifest: Manifest) -> dict[int, tuple[int, Part]]:
    parts = enumerate(manifest.parts)
    return {part.players: (position, part) for position, part in parts if part.variant == BASE}


def _deals_stored(manifest: Manifest, position: int) -> int:
    return sum(chunk.deals for chunk in manifest.chunks if chunk.part == position)


def _shared(ledger: Ledger, other: Ledger) -> Ledger:
    theirs = {(one.name, one.scope, one.kind) for one in other.columns}
    columns = tuple(one for one in ledger.columns if (one.name, one.scope, one.kind) in theirs)
    names = {None, *(one.name for one in columns)}
    tracks = tuple(one if one.by in names else replace(one, by=None) for one in ledger.tracks)
    maps = tuple(one for one in ledger.maps if one.by in names)
    return replace(ledger, columns=columns, tracks=tracks, maps=maps)


def _long_tables(ledger: Ledger) -> object:
    return [one.name for one in ledger.events], [(one.name, one.zones) for one in ledger.tracks]
