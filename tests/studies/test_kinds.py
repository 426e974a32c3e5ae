import ast
import json
import subprocess
import sys

import pytest

from simkit.studies.kinds import KINDS
from tests.support import LUCKY_ROLL, ROOT

STUDIES = ROOT / "simkit" / "studies"
WITHOUT_THE_KERNEL = """
import sys
sys.modules["simkit.kernel"] = sys.modules["numba"] = sys.modules["llvmlite"] = None
from simkit.studies.answers import report
from simkit.studies.options import ReportOptions
report(ReportOptions(sys.argv[1]))
"""


def test_the_kinds_are_the_folders():
    assert sorted(KINDS) == sorted(file.parent.name for file in STUDIES.glob("*/options.py"))


def names_a_kind(node):
    """Whether it compares something called `kind` with the name of one."""
    inside = list(ast.walk(node)) if isinstance(node, ast.Compare | ast.Match) else []
    words = {getattr(one, "attr", getattr(one, "id", "")) for one in inside}
    return "kind" in words and any(getattr(one, "value", None) in KINDS for one in inside)


def test_nothing_branches_on_the_name_of_a_kind():
    assert names_a_kind(ast.parse('manifest.kind in ("run", "x")').body[0].value)
    for file in (ROOT / "simkit").rglob("*.py"):
        tree = ast.parse(file.read_text(encoding="utf-8"))
        assert not [f"{file}:{node.lineno}" for node in ast.walk(tree) if names_a_kind(node)]


def test_a_stored_run_reports_where_the_kernel_cannot_be_imported(ask):
    folder = ask("cards", LUCKY_ROLL, bots="random", games=30).path
    subprocess.run([sys.executable, "-c", WITHOUT_THE_KERNEL, folder], check=True)
    assert "the worth of items" in (folder / "report.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ({"kind": "os"}, "no study of the kind 'os'"),
        ({"question": {"by": 3}}, "run.json is damaged: question"),
        ({"question": {"players": [2], "limits": 3}}, "--limits takes text"),
        ({"ledger": {"tracks": [{}]}}, "run.json is damaged: ledger"),
    ],
)
def test_a_run_that_no_kind_can_read_is_refused(run, cli, damage, message):
    file = run("pig", games=4).path / "run.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    refused = cli("report", file.parent)
    assert refused.code == 2 and message in refused.err
