import json
import math
import re

import polars as pl
import pytest

import simkit
from simkit.ledger.maps import NO_HOLDER
from simkit.report.map_figure import map_of_places
from simkit.schema.ledger import Place


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """Capitals are dealt and bots change seats, so neither a seat nor a state names the holder."""
    options = {"bots": "greedy,random", "games": 60, "set": ["traits.capital=dealt"]}
    return simkit.run("outremer", players=3, out=tmp_path_factory.mktemp("map") / "run", **options)


def shares(run):
    held = [one for one in run.findings if "holder" in one["by"]]
    return {(one["by"]["item"], one["by"]["holder"]): one["estimate"] for one in held}


def counted(run, holder):
    rows = run.items.filter(event="city_held").join(run.players, ["game", "seat"], how="left")
    named = rows.select("item", pl.col(holder).cast(pl.String).fill_null(NO_HOLDER)).collect()
    games = len(run.games.collect())
    return {(item, by): n / games for item, by, n in named.group_by(pl.all()).len().rows()}


def test_shares_of_each_place_follow_from_the_rows(played):
    assert shares(played) == pytest.approx(counted(played, "capital"))
    assert math.isclose(sum(shares(played).values()), 16)


def test_the_report_draws_the_map_and_says_that_it_is_invented(played):
    page = (played.path / "report.html").read_text(encoding="utf-8")
    assert "This map is a stand-in" in page and "The map with 3 players (unofficial)" in page
    twin = (played.path / "report.md").read_text(encoding="utf-8")
    (file,) = re.findall(r"^Raided: times a game\s+!\[.*\]\((.*)\)$", twin, re.MULTILINE)
    svg = (played.path / file).read_text(encoding="utf-8")
    (rate,) = [
        one["estimate"]
        for one in played.findings
        if one["metric"] == "item_rate"
        and one["by"] == {"players": 3, "event": "city_raided", "item": "edessa"}
    ]
    assert all(f">{text}<" in svg for text in ("Ascalon", f"{rate:.2f}"))
    assert any(b">Saracens<" in one.read_bytes() for one in played.path.glob("figures/*.svg"))


def test_without_a_trait_holders_are_seats(run, cli):
    stored = run("outremer", players=2, bots="random", games=20)
    manifest = json.loads((stored.path / "run.json").read_text(encoding="utf-8"))
    manifest["ledger"]["maps"][0].update(by=None, shading=[])
    (stored.path / "run.json").write_text(json.dumps(manifest), encoding="utf-8")
    assert cli("report", stored.path).code == 0
    again = simkit.open_run(stored.path)
    assert shares(again) == pytest.approx(counted(again, "seat"))
    assert "told apart by seat" in (again.path / "report.md").read_text(encoding="utf-8")


def test_places_that_share_a_position_are_still_drawn():
    places = [Place("a", 5, 5, ("b",)), Place("b", 5, 5)]
    holders = [("Nobody", {"a": 1.0, "b": 1.0})]
    drawn = map_of_places(places, {"a": "Ur", "b": "Kish"}, "Held", holders, {"Sacked": {}})
    assert [b">Ur<" in one.svg and b"nan" not in one.svg for one in drawn.panels] == [True] * 2


def test_a_trait_that_follows_another_is_reported_only_when_settled_apart(played):
    page = (played.path / "report.md").read_text(encoding="utf-8")
    assert "## State" in page and "## Capital's place" in page and "## Starting coins" not in page
