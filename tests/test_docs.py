import re
import shlex
import subprocess
import sys

import pytest

import simkit
from tests.support import ROOT
from tools import write_options

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_table_of_options_is_the_one_that_make_options_writes():
    assert write_options.table() in write_options.PAGE.read_text(encoding="utf-8")


@pytest.mark.slow
def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    for block in blocks("commands.md", "python"):
        exec(block, names)
    assert names["run"].findings and names["batch"].done.all()


def test_the_example_bots_play(tmp_path, run):
    sources = [*blocks("plug-ins.md", "toml"), *blocks("plug-ins.md", "python")]
    files = [tmp_path / name for name in ("weights.toml", "class.py", "batch.py")]
    for file, source in zip(files, sources, strict=True):
        file.write_text(source)
    played = run("nefertiti", players=3, bots=files, games=6)
    assert played.players.collect()["bot"].n_unique() == 3


def test_the_workflow_fits_its_schema():
    command = [
        sys.executable,
        "-m",
        "check_jsonschema",
        "--builtin-schema",
        "vendor.github-workflows",
    ]
    checked = subprocess.run(
        [*command, *ROOT.glob(".github/workflows/*")], capture_output=True, check=False
    )
    assert checked.returncode == 0, checked.stdout


def commands_in(page):
    """Apart from those that need a person, a cluster, or as many games as a baseline does."""
    lines = re.findall(r"^    simkit (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    commands = [shlex.split(line, comments=True) for line in lines]
    elsewhere = {"play", "--scheduler", "baseline", "check", "accept"}
    return [words for words in commands if not elsewhere & set(words)]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manual_s_commands_have_the_quotes_that_cmd_exe_follows(page):
    lines = re.findall(r"^[ $]*simkit \w+ .*", page.read_text("utf-8"), re.MULTILINE)
    commands = (re.sub(r'"[^"]*"|#.*', "", line) for line in lines if not line.endswith("."))
    assert [line for line in commands if re.search(r"['<>|&^]", line)] == []


def small(words):
    """With a few games, and no search that takes long."""
    sized = {
        "run",
        "compare",
        "sweep",
        "balance",
        "cards",
        "robust",
        "tournament",
        "study",
        "train",
    }
    if words[0] == "audit":  # An option that comes twice is as it was last given.
        return [*words, "--players", "3", "--bots", "greedy", "--games", "2000", "--no-report"]
    if words[0] not in sized:
        return words
    if "--minutes" in words:
        del words[words.index("--minutes") : words.index("--minutes") + 2]
    fewer = {
        "robust": ["--sets", "1", "--draws", "0"],
        "sweep": ["--samples", "3"],
        "balance": ["--samples", "3"],
    }
    return [*words, "--games", "2", "--no-report", *fewer.get(words[0], [])]


@pytest.mark.parametrize("page", [*filter(commands_in, PAGES)], ids=lambda page: page.name)
@pytest.mark.slow
def test_the_manual_s_commands_run_outside_the_checkout(page, cli):
    for words in commands_in(page):
        done = cli(*small(words))
        assert done.code == 0, f"{shlex.join(words)}\n{done.err}"


@pytest.mark.slow
def test_the_manual_s_study_and_queries_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for page in ("what-ifs.md", "checks.md"):
        (tmp_path / "study.toml").write_text(*blocks(page, "toml"))
        assert simkit.study("study.toml", games=4, no_report=True).findings
    play = simkit.run

    def looked_at(*arguments, **options):
        run = play(*arguments, **options, no_report=True)
        for table in ("games", "players"):
            for name in (".DS_Store", "._00000-000000000000.parquet", "Thumbs.db"):
                (run.path / table / name).write_bytes(b"\0\5\26\7")
        return run

    monkeypatch.setattr(simkit, "run", looked_at)
    exec(*blocks("runs.md", "python"), {})
