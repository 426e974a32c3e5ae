import json
import shutil

import pandas as pd
import pyarrow.parquet as pq
import pytest

import simkit
from tests.support import ROOT, finding, snapshot

FIXTURES = ROOT / "tests" / "fixtures"


def test_any_reader_sees_the_documented_columns_in_one_schema(run):
    played = run("nefertiti", players="3-4", bots="greedy,random", games=24)
    first = {
        "games": "variant players game deal seating turns decisions capped",
        "players": "variant players game deal seat bot score rank win",
        "items": "variant players game deal seat event item turn amount",
        "tracks": "variant players game deal seat track round value rank zone",
    }
    for table, columns in first.items():
        schemas = [pq.read_schema(file) for file in (played.path / table).iterdir()]
        assert len(schemas) > 1 and all(schema == schemas[0] for schema in schemas)
        assert schemas[0].names[: len(columns.split())] == columns.split()
        assert str(schemas[0].field("variant").type) == "string"
    players = pd.read_parquet(played.path / "players")
    assert set(players["bot"]) == {"greedy", "random"} and set(players["variant"]) == {"base"}
    assert players.groupby(["players", "game"])["win"].sum().round(9).eq(1).all()
    assert played.to_pandas().equals(players)
    assert len(played.to_pandas("games")) == 48


def test_a_summary_has_no_long_tables(run):
    played = run("nefertiti", games=5, record="summary")
    assert {path.name for path in played.path.glob("[!.]*")} == {
        *("run.json", "findings.json", "study.toml", "bots", "games", "players")
    }
    assert played.items.collect().is_empty()


def test_the_manifest_records_data_provenance_and_how_traits_were_settled(run):
    played = run("nefertiti", games=1, seed=2**64 - 1, set=["seal_points=5", "traits.layout=llrr"])
    manifest = json.loads((played.path / "run.json").read_text())
    data = {one["key"]: (one["value"], one["provenance"]) for one in manifest["data"]}
    assert (data["seal_points"], data["seals"]) == ((5, "user"), (12, "stated"))
    assert manifest["variants"][0]["traits"] == {"layout": "fixed", "first_closed": "rules"}
    assert (manifest["format"], manifest["seed"]) == (1, 2**64 - 1)


def test_a_moved_run_opens_under_an_awkward_name(tmp_path, run):
    played = run("pig", games=30)
    moved = simkit.open_run(played.path.rename(tmp_path / "r[1] é=1"))
    assert len(moved.games.collect()) == 30
    assert moved.findings == played.findings


def first_file(folder):
    return min((folder / "players").iterdir())


def edit_manifest(folder, change):
    manifest = json.loads((folder / "run.json").read_text())
    change(manifest)
    (folder / "run.json").write_text(json.dumps(manifest))


def flip_a_byte(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (shutil.rmtree, "no such folder"),
        (lambda folder: (folder / "run.json").unlink(), "has no run.json"),
        (lambda folder: (folder / "run.json").write_text("{"), "not valid JSON"),
        (lambda folder: (folder / "run.json").write_text("[]"), "run.json is damaged"),
        (lambda folder: edit_manifest(folder, lambda m: m.pop("seed")), "seed"),
        (lambda folder: edit_manifest(folder, lambda m: m.update(format=99)), "Upgrade simkit"),
        (lambda folder: edit_manifest(folder, lambda m: m.update(parts=[])), "no part"),
        (lambda folder: edit_manifest(folder, lambda m: m.update(tolerances={})), "tolerance"),
        (
            lambda folder: edit_manifest(folder, lambda m: m["chunks"].extend(m["chunks"])),
            "same deals",
        ),
        (lambda folder: first_file(folder).unlink(), "it is missing"),
        (lambda folder: first_file(folder).write_bytes(b"PAR1"), "has 4 bytes"),
        (lambda folder: flip_a_byte(first_file(folder)), "contents have changed"),
    ],
)
def test_a_damaged_run_is_refused_and_left_alone(tmp_path, run, cli, damage, message):
    folder = run("pig", games=30).path
    damage(folder)
    before = snapshot(tmp_path)
    refused = cli("report", folder)
    assert refused.code == 2 and message in refused.err
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("run-*")), ids=lambda path: path.name)
def test_runs_of_every_released_format_open_whole_and_report(tmp_path, cli, fixture):
    folder = shutil.copytree(fixture, tmp_path / "old")
    stored = json.loads((folder / "findings.json").read_text())
    assert cli("report", folder).code == 0
    opened = simkit.open_run(folder)
    assert len(opened.games.collect()) == stored["games"]
    for old in stored["findings"]:
        assert finding(opened, old["metric"], **old["by"])["estimate"] == old["estimate"]
