import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import simkit
from tests.exact import lucky_share
from tests.gate_proofs import study_file
from tests.released.cases import RELEASE
from tests.support import LUCKY_ROLL, ROOT, edited_copy, finding, is_near, snapshot

WIDE = ["5", "score=1", "margin=1"]


@pytest.fixture
def baseline(tmp_path, cli):
    study = study_file(tmp_path, 10_000, tolerance=WIDE, limits="win_share[seat]=..58%")
    assert cli("baseline", study, "--out", "b.json", "--no-report").code == 0
    return Path("b.json")


def check(cli, *arguments):
    done = cli("check", *arguments, "--json", "--no-report")
    return done.code, json.loads(done.out)


def test_a_baseline_is_a_short_list_with_a_line_for_each_metric(baseline):
    stored = json.loads(baseline.read_text())
    names = [
        name.replace("players=2,", "").replace("[players=2]", "") for name in stored["metrics"]
    ]
    starts = [f"win_share[faction={name}]" for name in ("ants", "bees", "cats")]
    assert names == [
        *starts,
        "win_share[seat=1]",
        "win_share[seat=2]",
        "score",
        "turns",
        "margin",
        "capped",
    ]
    seat = stored["metrics"]["win_share[players=2,seat=1]"]
    assert seat["tolerance"] == 0.05
    assert seat["error"] == pytest.approx((0.95 * 0.25 / 10_000) ** 0.5, rel=0.03)
    assert sum('"estimate"' in line for line in baseline.read_text().splitlines()) == 9


def test_an_imprecise_baseline_is_refused_with_advice_that_works(tmp_path, cli):
    study = study_file(tmp_path, 1000, tolerance=WIDE)
    before, refused = snapshot(tmp_path), cli("baseline", study, "--out", "b.json")
    assert refused.code == 2 and snapshot(tmp_path) == before
    needed = refused.err.partition("--games ")[2].split()[0]
    assert cli("baseline", study, "--out", "b.json", "--games", needed, "--no-report").code == 0
    wider = refused.err.partition(" or ")[2].split()
    assert cli("baseline", study, "--out", "c.json", *wider, "--no-report").code == 0
    assert "exists already" in cli("baseline", study, "--out", "b.json").err


def test_no_drift_stops_early_on_other_deals(baseline, cli):
    code, answer = check(cli, baseline)
    assert (code, answer["outcome"], answer["changed_since"]) == (0, "no drift", [])
    assert answer["games"] < 20_000
    first, second = (
        simkit.open_run(one).players.head(400).collect() for one in Path("runs").iterdir()
    )
    assert (first["score"] == second["score"]).mean() < 0.15


def test_drift_says_what_changed_and_what_moved_and_can_be_accepted(baseline, cli):
    done = cli("check", baseline, "--set", "head_start.1=4", "--out", "drift", "--no-report")
    assert done.code == 1 and "head_start, from [0, 0, 0] to [4, 0, 0]" in done.out
    assert (
        "A limit is broken.\n   Seat 1's win share" in done.out
        and "simkit accept b.json" in done.out
    )
    moved = finding(simkit.open_run("drift"), "win_share", against="baseline", seat=1)
    assert is_near(moved, lucky_share(4) - 0.5)

    stored = json.loads(baseline.read_text())
    stored["study"] |= {"set": ["head_start.1=4"], "limits": []}
    baseline.write_text(json.dumps(stored))
    assert check(cli, baseline)[0] == 1
    assert cli("accept", baseline, "--no-report").code == 0
    assert check(cli, baseline)[0] == 0


def test_a_small_budget_cannot_tell_and_wide_tolerances_can(baseline, cli):
    assert check(cli, baseline, "--games", 300)[0] == 3
    stored = json.loads(baseline.read_text())
    del stored["study"]["limits"]
    baseline.write_text(json.dumps(stored))
    assert check(cli, baseline, "--games", 300, "--widen", 5)[0] == 0


def test_changed_rules_and_metrics_that_come_and_go_are_named(baseline, cli, tmp_path):
    game = edited_copy(tmp_path, LUCKY_ROLL, "data/rules.toml", "rows.cats", "rows.cows")
    with (game / "__init__.py").open("a") as file:
        file.write("# Edited.\n")
    stored = json.loads(baseline.read_text())
    stored["study"]["game"], stored["libraries"]["numpy"] = "lucky_roll", "1.0"
    baseline.write_text(json.dumps(stored))
    code, answer = check(cli, baseline, "--games", 200, "--no-compile")
    assert code == 1
    assert answer["vanished"] == ["win_share[players=2,faction=cats]"]
    assert answer["appeared"] == ["win_share[players=2,faction=cows]"]
    changed = " ".join(answer["changed_since"])
    assert all(
        words in changed
        for words in ("code of the rules", "cats.name, which is gone", "numpy, from 1.0")
    )


def test_several_baselines_with_junit_a_summary_and_a_history(baseline, cli):
    stored = json.loads(baseline.read_text())
    stored["metrics"]["score[players=2]"]["estimate"] += 3
    Path("[off].json").write_text(json.dumps(stored))
    files = ("--junit", "out/j.xml", "--summary", "out/s.md", "--history", "out/h.jsonl")
    assert cli("check", baseline, *files, "--no-report").code == 0
    done = cli("check", baseline, "[off].json", *files, "--out", "both")
    assert done.code == 1, done.err
    suites = ElementTree.parse("out/j.xml").getroot()
    assert [(one.get("name"), one.get("failures")) for one in suites] == [
        ("b.json", "0"),
        ("[off].json", "1"),
    ]
    assert suites[1].find("testcase[failure]").get("name") == "score[players=2]"
    assert "- b.json: no drift\n- \\[off\\].json: drift" in Path("out/s.md").read_text()
    assert len(Path("out/h.jsonl").read_text().splitlines()) == 3
    assert "drift in 0 of 2 checks" in Path("both/history/report.html").read_text()
    assert simkit.open_run("both").answer["exit"] == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [("{", "is not a baseline"), ("{}", "study: Field required"), ('{"format": 9}', "Upgrade")],
)
def test_a_bad_baseline_is_refused(tmp_path, cli, text, message):
    (tmp_path / "b.json").write_text(text)
    refused = cli("check", "b.json")
    assert refused.code == 2 and message in refused.err and len(snapshot(tmp_path)) == 1


def test_a_baseline_plays_the_weights_of_its_time_until_it_is_accepted(tmp_path, cli):
    """The earlier weights here are a strong bot, and the later ones play at random."""
    folder = tmp_path / "strategies" / "pig"
    folder.mkdir(parents=True)
    shutil.copy(RELEASE / "strategies" / "pig" / "trained.json", folder)
    (folder / "careless.toml").write_text("based_on = 'trained'\nmistakes = 0.01")
    study = study_file(tmp_path, 3000, game="pig", bots="careless,hold", watch="win_share[bot]")
    assert cli("baseline", study, "--out", "b.json", "--tolerance", 10, "--no-report").code == 0
    stored = json.loads(Path("b.json").read_text())
    del stored["generation"]
    Path("b.json").write_text(json.dumps(stored))
    (folder / "trained.json").rename(folder / "trained-v1.json")
    shutil.copy(simkit.train("pig", games=2, width=1, no_report=True).bot, folder)

    before = cli("check", "b.json", "--json", "--no-report")
    assert before.code == 0 and json.loads(before.out)["changed_since"] == []
    assert "earlier weights" in before.err
    assert cli("accept", "b.json", "--no-report").code == 0
    after, name = cli("check", "b.json", "--no-report"), "win_share[players=2,bot=careless]"
    assert after.code == 0 and "earlier weights" not in after.err
    accepted = json.loads(Path("b.json").read_text())["metrics"][name]["estimate"]
    assert accepted < stored["metrics"][name]["estimate"] - 0.1


def test_baselines_and_histories_of_every_released_format_still_work(tmp_path, cli):
    for fixture in sorted(ROOT.glob("tests/fixtures/baseline-*.json")):
        history = shutil.copy(ROOT / "tests/fixtures/history-1.jsonl", tmp_path)
        assert cli("check", fixture, "--history", history).code == 0
        assert len(Path(history).read_text().splitlines()) == 2
    assert history
