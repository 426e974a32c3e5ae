"""Every kind of report, in a real Chromium."""

import csv
import shutil

import pytest

import simkit
from tests.support import LUCKY_ROLL, ROOT, finding

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="the reports are not tried: no Chromium")

HOSTILE = "</script><img src=x onerror=alert(1)>$x_1$"
STUDY = f"""
title = "{HOSTILE}"
game = "{LUCKY_ROLL.as_posix()}"
players = "2-3"
bots = "random"
games = 300
set = ['charms.egg.name="{HOSTILE}"', 'factions.ants.name="{HOSTILE}"', "head_start.1=3"]
[[question]]
by = "faction"
[[question]]
kind = "compare"
set = "sides=9"
[[question]]
kind = "sweep"
players = 2
vary = ["sides=6,9", "head_start.2=0..1"]
[[question]]
kind = "balance"
vary = "head_start.2=2..3"
[[question]]
kind = "cards"
players = 2
items = "egg,gem"
pairs = true
[[question]]
kind = "robust"
players = 2
sets = 2
draws = 1
[[question]]
kind = "tournament"
players = 2
bots = "random,random:mistakes=1"
"""


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser")
    (folder / "study.toml").write_text(STUDY, encoding="utf-8")
    return simkit.study(folder / "study.toml", out=folder / "study")


@pytest.fixture(scope="module")
def browser():
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=["--no-sandbox"])


@pytest.fixture
def page(browser):
    """A phone's screen. Any error, dialog or request for another file fails the test."""
    opened, faults = browser.new_page(viewport={"width": 390, "height": 800}, offline=True), []
    opened.on("console", lambda message: faults.append(message.text))
    opened.on("pageerror", lambda error: faults.append(error))
    opened.on("dialog", lambda dialog: faults.append(dialog.dismiss() or dialog.message))
    opened.on(
        "request", lambda asked: faults.extend([asked.url] * (not asked.url.endswith(".html")))
    )
    yield opened
    opened.close()
    assert faults == []


def assert_fits(page, report):
    page.goto(report.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach((one) => (one.open = true))")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    assert report.stat().st_size < 3_000_000


def test_every_kind_fits_a_phone_and_keeps_text_as_text(page, study):
    for run in (*study.questions, study):
        assert_fits(page, run.path / "report.html")
    assert page.inner_text("h1") == page.title() == HOSTILE
    assert page.locator("td", has_text=HOSTILE).count() > 3


@pytest.mark.slow
def test_the_published_reports_fit_a_phone(page):
    reports = sorted(ROOT.glob("reports/*/report.html"))
    assert reports
    for report in reports:
        assert_fits(page, report)


def test_tables_sort_by_their_numbers(page, study):
    page.goto((study.questions[0].path / "report.html").as_uri())
    table = page.locator("table", has_text="Results by seat")
    shares = [one for one in study.questions[0].findings if list(one["by"]) == ["players", "seat"]]
    wins = sorted(100 * one["estimate"] for one in shares if one["metric"] == "win_share")
    for expected in (wins, wins[::-1]):
        table.get_by_text("Win share").click()
        cells = table.locator("tbody td:nth-child(3)").all_inner_texts()
        assert [float(cell.partition("%")[0]) for cell in cells] == pytest.approx(
            expected, abs=0.06
        )


def test_a_figure_s_numbers_are_saved(page, study):
    page.goto((study.questions[0].path / "report.html").as_uri())
    with page.expect_download() as saving:
        page.locator("figure", has_text="by seat").first.get_by_text("Save these").click()
    with saving.value.path().open(encoding="utf-8-sig") as file:
        first = next(csv.DictReader(file))
    exact = finding(study.questions[0], "win_share", players=2, seat=1)
    assert (first["panel"], first["row"]) == ("2 players", "seat 1")
    assert float(first["low"]) == pytest.approx(exact["low"], abs=1e-6)


def test_one_player_count_can_be_viewed(page, study):
    page.goto((study.questions[0].path / "report.html").as_uri())
    page.select_option("select", "3")
    shown = page.inner_text("body")
    assert "With 3 players" in shown and "With 2 players" not in shown
    rows = page.locator("table", has_text="Results by seat").locator("tbody tr:visible")
    assert [text[0] for text in rows.all_inner_texts()] == ["3"] * 3
