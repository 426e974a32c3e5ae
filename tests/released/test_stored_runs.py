"""Runs that a release stored, each interrupted, replay and go on as that release would have."""

import json
import tarfile

import pytest

import simkit
from tests.released import cases

pytestmark = pytest.mark.usefixtures("released_bots")
WHOLE = json.loads((cases.RELEASE / "runs.json").read_text(encoding="utf-8"))


@pytest.fixture
def stored(tmp_path):
    def unpacked(name):
        with tarfile.open(cases.RELEASE / "runs.tar.xz") as archive:
            own = (one for one in archive if one.name.partition("/")[0] == name)
            archive.extractall(tmp_path, own, filter="data")
        return tmp_path / name

    return unpacked


@pytest.mark.slow
@pytest.mark.parametrize("name", cases.STORED)
def test_it_replays_and_resumes_with_its_stored_bots(stored, name):
    folder = stored(name)
    before = simkit.open_run(folder)
    assert before.answer["partial"]
    longest = before.games.collect()["turns"].max()
    assert (
        json.loads(cases.printed("replay", str(folder), "--longest", "--json"))["turns"] == longest
    )
    kept = {file: file.read_bytes() for file in folder.glob("*/*.parquet")}
    resumed = simkit.resume(folder, no_report=True)
    assert all(file.read_bytes() == content for file, content in kept.items())
    assert not resumed.answer["partial"] and cases.digests(resumed) == WHOLE[name]
    assert "came out the same" in " ".join(resumed.answer["summary"])


def test_a_variant_that_had_yet_to_be_relearned_is(stored):
    folder = stored("retrain")
    base, changed = sorted(folder.glob("bots/relearned/*"))
    learned = base.read_bytes()
    changed.unlink()
    assert simkit.resume(folder, no_report=True).answer["games"] == 400
    assert changed.exists() and base.read_bytes() == learned
