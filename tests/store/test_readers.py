"""Every usual reader of Parquet sees the values that were written."""

import duckdb
import fastparquet
import polars as pl
import pyarrow.parquet as pq
import pytest

from simkit.schema.parsers import MAX_GAMES
from simkit.store.writer import encode_chunk


def with_fastparquet(file):
    with file.open("rb") as opened:
        return pl.from_pandas(fastparquet.ParquetFile(opened).to_pandas())


READERS = {
    "polars": pl.read_parquet,
    "pyarrow": lambda file: pl.from_arrow(pq.read_table(file)),
    "duckdb": lambda file: duckdb.read_parquet(str(file)).pl(),
    "fastparquet": with_fastparquet,
}


def misread(frame, file):
    file.write_bytes(encode_chunk(0, range(1), {"table": frame}).files["table"])
    found = {name: read(file) for name, read in READERS.items()}
    return [
        (reader, name)
        for reader, one in found.items()
        for name in frame.columns
        if one[name].to_list() != frame[name].to_list()
    ]


def test_the_tables_of_a_run(tmp_path, run):
    played = run("nefertiti", bots="random", games=150, set="turn_cap=62")
    assert played.games.collect()["capped"].n_unique() == 2
    assert played.items.collect()["seat"].has_nulls()
    for table in (played.games, played.players, played.items, played.tracks):
        for rows in (table, table.head(129), table.head(1), table.head(0)):
            assert misread(rows.collect(), tmp_path / "t.parquet") == []


@pytest.mark.parametrize("bits", [1, 16, 22, 23, 27, 31])
def test_numbers_of_every_size(tmp_path, bits):
    swings = [(-1) ** (row // 3) * (row * 2654435761 % 2**bits) for row in range(600)]
    columns = {
        "game": pl.Series([MAX_GAMES - 600 + row // 2 for row in range(600)], dtype=pl.Int64),
        "score": pl.Series(swings, dtype=pl.Int32),
        "margin": pl.Series([None if one % 3 else abs(one) for one in swings], dtype=pl.Int32),
        "rank": pl.Series([None] * 600, dtype=pl.Int32),
        "coins": pl.Series(swings, dtype=pl.Int32),
    }
    assert misread(pl.DataFrame(columns), tmp_path / "t.parquet") == []
