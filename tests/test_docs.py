import re
import subprocess
import sys

import pytest

from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []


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
