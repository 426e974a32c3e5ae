"""The rows of a release never change, and a finding only where it is corrected."""

import json

import pytest

from tests.released import cases

pytestmark = pytest.mark.usefixtures("released_bots")
ROWS = json.loads((cases.RELEASE / "rows.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("game", [*cases.SHIPPED, *cases.FROZEN])
def test_every_table_has_the_released_rows(tmp_path, game):
    assert cases.rows(game, tmp_path) == ROWS[game]


def nearly(value):
    """Libraries and processors may differ in the last places of an interval."""
    if isinstance(value, dict):
        return {key: nearly(one) for key, one in value.items()}
    if isinstance(value, list):
        return [nearly(one) for one in value]
    return pytest.approx(value, rel=1e-7, abs=1e-9) if isinstance(value, float) else value


def released_part(found, released):
    return {key: found.get(key) for key in released}


@pytest.mark.parametrize("kind", cases.STUDIES)
def test_each_kind_of_study_has_the_released_findings(tmp_path, kind):
    text = (cases.RELEASE / "findings" / f"{kind}.jsonl").read_text(encoding="utf-8")
    head, findings = cases.answer(kind, tmp_path / "run")
    for found, released in zip([head, *findings], map(json.loads, text.splitlines()), strict=True):
        assert released_part(found, released) == nearly(released)
