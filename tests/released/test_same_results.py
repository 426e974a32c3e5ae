"""The rows of a release never change, and a finding only where it is corrected."""

import json

import pytest

from tests.released import cases

pytestmark = pytest.mark.usefixtures("released_bots")
ROWS = json.loads((cases.RELEASE / "rows.json").read_text(encoding="utf-8"))


@pytest.mark.slow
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


def corrected(released):
    """Release 1 asked for too few further games, and let a share differ by more than it can."""
    kept = {key: one for key, one in released.items() if key != "games_needed"}
    if "against" in kept and kept["metric"] in ("win_share", "wins_when_at", "capped"):
        least = 0 if (kept["against"], kept["metric"]) == ("baseline", "capped") else -1
        ends = ("low", "high", "judged_low", "judged_high")
        kept |= {end: min(max(kept[end], least), 1) for end in ends}
    return kept


@pytest.mark.parametrize("kind", cases.STUDIES)
def test_each_kind_of_study_has_the_released_findings(tmp_path, kind):
    text = (cases.RELEASE / "findings" / f"{kind}.jsonl").read_text(encoding="utf-8")
    head, findings = cases.answer(kind, tmp_path / "run")
    for found, released in zip([head, *findings], map(json.loads, text.splitlines()), strict=True):
        kept = corrected(released)
        assert {key: found.get(key) for key in kept} == nearly(kept)
