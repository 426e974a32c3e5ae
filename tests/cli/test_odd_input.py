"""No option and no stored file ends in a traceback. `python -m tools.fuzz` tries far more."""

import json
import os
import re
from base64 import b64decode
from pathlib import Path
from xml.etree import ElementTree

import pytest

import simkit
from simkit.execution.executor import Threads
from tests.support import LUCKY_ROLL, snapshot
from tools import fuzz

STUDY = 'game = "pig"\nbots = "hold"\ngames = 400\nwatch = "turns"\ntolerance = "turns=3"\n'


@pytest.mark.parametrize(
    ("cases", "count"), [(fuzz.parsers, 600), (fuzz.options, 40), (fuzz.files, 30)]
)
def test_odd_input_is_accepted_or_refused_in_words(tmp_path, monkeypatch, cases, count):
    monkeypatch.chdir(tmp_path)
    outcomes = {outcome: name[:200] for name, outcome, _ in fuzz.fuzz(cases, count, seed=0)}
    assert outcomes.keys() == {"accepted", "refused"}, outcomes


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("run", "pig", "--set", "goal=1979-05-27"), 'goal must be a whole number.*"1979-05-27"'),
        (("sweep", "pig", "--vary", "goal=07:32:00,9"), "goal must be a whole number"),
        (("show", "nefertiti", "--set", f"purses.four.{'9' * 5000}=1"), "has positions 1 to 4"),
        (("run", "pig", "--out", "x" * 300), "at most 255 characters"),
        (("robust", "nefertiti", "--tolerance", "1e-320"), "must be 1e-40 or more"),
        (("run", "pig", "--players", "1-999," * 9 + "2"), "--players must be a count"),
        (
            ("sweep", "pig", *(f"--vary=k{n}=1..999999999999" for n in range(400))),
            "300 is the most",
        ),
        (("study", "x" * 300), "at most 255 characters"),
        (("run", "pig", "--watch", "turns[bot=\udcff]"), "not UTF-8"),
    ],
)
def test_an_odd_option_is_bad_input(tmp_path, cli, arguments, message):
    refused = cli(*arguments)
    assert refused.code == 2 and re.search(message, refused.err) and not snapshot(tmp_path)


@pytest.mark.parametrize("name", ["set", "bots", "data", "out"])
def test_a_keyword_of_the_wrong_type_is_bad_input(name):
    with pytest.raises(simkit.BadInput, match=f"--{name} cannot take this int"):
        simkit.run("pig", **{name: 5})


def change(file, path, text):
    document = holder = json.loads(file.read_text())
    for key in path[:-1]:
        holder = holder[key]
    holder[path[-1]] = "@"
    file.write_text(json.dumps(document).replace('"@"', text))


def test_a_damaged_run_is_refused_with_its_cause(cli, run):
    folder = run("pig", bots="hold", games=4).path
    for name, path, text, message in [
        ("run.json", ["seed"], "9" * 5000, "longer than the limit"),
        ("run.json", ["looks"], str(2**63), "looks must be from 1"),
        ("run.json", ["games"], "-1", "games must be from 1"),
        ("run.json", ["chunks", 0, "deals"], "0", "a chunk's deals must be from 1"),
        ("run.json", ["tolerances", "turns"], "NaN", "a tolerance must be at least"),
        ("run.json", ["game", "title"], '"\\udcff"', "stands for no character"),
        ("run.json", ["variants", 0, "keys"], '["x"]', "a key with no value"),
        ("bots/1-hold.json", ["options", "at"], "1e308", "at must be a whole number"),
        ("bots/1-hold.json", ["forbid"], '["x"]', "no bot that Pig can have"),
        ("bots/1-hold.json", ["name"], '"x"', "another bot than hold"),
    ]:
        sound = (folder / name).read_bytes()
        change(folder / name, path, text)
        before, refused = snapshot(folder), cli("resume", folder, "--games", 8)
        assert refused.code == 2 and "damaged" in refused.err and message in refused.err
        assert snapshot(folder) == before
        (folder / name).write_bytes(sound)


def test_an_absurd_baseline_is_bad_input_and_no_verdict(cli):
    Path("s.toml").write_text(STUDY.replace('"turns"', '["turns", "capped"]'))
    assert cli("baseline", "s.toml", "--out", "b.json", "--no-report", "--games", 2000).code == 0
    sound = Path("b.json").read_bytes()
    for metric, key, text, message in [
        ("turns", "error", "1e308", r"turns\[players=2\].error: .*no size that a metric can have"),
        ("turns", "estimate", "-1e308", "no size that a metric can have"),
        ("turns", "tolerance", "1e-320", "no metric can be measured to within"),
        ("capped", "estimate", "7", "is a share"),
    ]:
        Path("b.json").write_bytes(sound)
        change(Path("b.json"), ["metrics", f"{metric}[players=2]", key], text)
        refused = cli("check", "b.json")
        assert refused.code == 2 and re.search(message, refused.err)


def test_a_baseline_on_another_drive_than_its_game_names_it_in_full(cli, monkeypatch):
    def no_way(*_paths):
        raise ValueError("path is on mount 'C:', start on mount 'D:'")

    study = STUDY.replace("pig", LUCKY_ROLL.as_posix()).replace("hold", "random")
    Path("s.toml").write_text(study)
    with monkeypatch.context() as patched:
        patched.setattr(os.path, "relpath", no_way)
        assert cli("baseline", "s.toml", "--out", "far/b.json", "--no-report").code == 0
    assert cli("check", "far/b.json", "--no-report").code == 0


def test_far_more_jobs_than_cores_start_few_more_threads():
    assert Threads(3).size == 3
    assert Threads(1024).size <= os.cpu_count() + 2


def test_control_characters_reach_no_page_figure_or_terminal(cli):
    odd, kept = "\\u001b[2J\\u0007\\u009b\\u202e\\u0000", "\U0001f9d9\u200d\u2640"
    Path("s.toml").write_text(
        f'title = "T{odd}{kept}"\nabout = "A{odd}"\ngame = "{LUCKY_ROLL.as_posix()}"\n'
        f'bots = "random"\ngames = 300\ntolerance = 30\nwatch = "win_share[faction]"\n'
        f"""set = 'factions.ants.name="Ants{odd}"'\nmetrics = {{ long = "turns\\f> 1" }}\n""",
        encoding="utf-8",
    )
    files = ("--junit", "out/j.xml", "--summary", "out/s.md", "--history", "out/h.jsonl")
    done = [
        cli("study", "s.toml", "--out", "r"),
        cli("baseline", "s.toml", "--out", "b.json", "--no-report"),
        cli("check", "b.json", *files, "--no-report", "--set", f'factions.bees.name="{odd}"'),
        cli("run", "pig", "--no\x1b[2J"),
        cli("run", "pig", "x\x1b[2J"),
    ]
    assert [one.code for one in done] == [0, 0, 0, 2, 2], done
    pages = [*Path("r").glob("report.*"), *Path("r/figures").iterdir(), *Path("out").glob("[js]*")]
    texts = [*(one.out + one.err for one in done), *(one.read_text("utf-8") for one in pages)]
    page = Path("r/report.html").read_text("utf-8")
    texts += [b64decode(one).decode() for one in re.findall(r'svg\+xml;base64,([^"]*)', page)]
    assert not re.search("[\0-\t\v-\x1f\x7f-\x9f\u202e]", "".join(texts))
    assert kept in page and "Ants [2J" in page
    assert all(ElementTree.parse(one) for one in pages if one.suffix in (".svg", ".xml"))
    assert simkit.study("r/study.toml", dry_run=True).answer["games"] == 300
