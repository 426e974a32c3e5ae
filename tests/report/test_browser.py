"""Every kind of report, in a real Chromium."""

import csv
import re
import shlex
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
set = ['charms.egg.name="{HOSTILE}"', 'factions.ants.name="{HOSTILE}"', "head_start.1=3",
    'charms.gem.name="=Gem"']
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
UNFOLD = "document.querySelectorAll('details').forEach((one) => (one.open = true))"
CUT_OFF = """[...document.querySelectorAll('img, td')]
    .filter((one) => one.getBoundingClientRect().right > 390)
    .map((one) => one.alt || one.innerText)"""
STRAY_WORDS = """() => {
    const frame = document.querySelector('svg').getBoundingClientRect();
    const isOut = (box) => box.left < frame.left - 1 || box.right > frame.right + 1
        || box.top < frame.top - 1 || box.bottom > frame.bottom + 1;
    return [...document.querySelectorAll('text')]
        .filter((one) => isOut(one.getBoundingClientRect())).map((one) => one.textContent);
}"""
FIRST_SCREEN = """[...document.querySelectorAll('header, nav, section')]
    .filter((one) => one.getBoundingClientRect().top < 800).map((one) => one.innerText).join(' ')"""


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
    opened.on("request", lambda asked: faults.extend([asked.url] * (".html" not in asked.url)))
    yield opened
    opened.close()
    assert faults == []


def assert_fits(page, report):
    page.goto(report.as_uri())
    page.evaluate(UNFOLD)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
    assert report.stat().st_size < 3_000_000


def test_every_kind_fits_a_phone_and_keeps_text_as_text(page, study):
    for run in (*study.questions, study):
        assert_fits(page, run.path / "report.html")
        assert page.evaluate(CUT_OFF) == []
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
        table.get_by_role("button", name="Win share").click()
        cells = table.locator("tbody td:nth-child(3)").all_inner_texts()
        assert [float(cell.partition("%")[0]) for cell in cells] == pytest.approx(
            expected, abs=0.06
        )


def test_a_figure_s_numbers_are_saved(page, study):
    page.goto((study.questions[0].path / "report.html").as_uri())
    with page.expect_download() as saving:
        page.locator("section figure", has_text="by seat").first.get_by_text("Save these").click()
    with saving.value.path().open(encoding="utf-8-sig") as file:
        first = next(csv.DictReader(file))
    exact = finding(study.questions[0], "win_share", players=2, seat=1)
    assert (first["panel"], first["row"]) == ("2 players", "seat 1")
    assert float(first["low"]) == pytest.approx(exact["low"], abs=1e-6)


def test_one_player_count_can_be_viewed_and_the_address_keeps_it(page, study):
    page.goto((study.questions[0].path / "report.html").as_uri())
    page.select_option(".counts select", "3")
    page.click("nav >> text=Seats")
    page.reload()
    page.evaluate(UNFOLD)
    shown = page.inner_text("body").replace("2 players\n3 players", "")  # The menu's own.
    assert "With 3 players" in shown and not re.search("2 players|--players 2 ", shown)
    pictures = page.locator("img:visible").evaluate_all("all => all.map(one => one.alt)")
    assert pictures and not any("2 players" in one for one in pictures)
    rows = page.locator("table", has_text="Results by seat").locator("tbody tr:visible")
    assert [text[0] for text in rows.all_inner_texts()] == ["3"] * 3
    page.go_back()
    page.go_back()
    assert "With 2 players" in page.inner_text("body")


def test_a_question_says_so_where_it_lacks_the_chosen_count(page, study):
    page.goto((study.path / "report.html").as_uri() + "?players=3")
    assert "only played with 2" in page.locator("section").nth(2).inner_text()
    assert "only played" not in page.locator("section").nth(1).inner_text()


def test_each_first_screen_is_short_and_has_a_figure_and_no_key(browser, study):
    wide = browser.new_page(viewport={"width": 1280, "height": 800})
    for run in (*study.questions, study):
        wide.goto((run.path / "report.html").as_uri())
        seen = wide.evaluate(FIRST_SCREEN).replace(HOSTILE, "")
        assert len(seen.split()) <= 250
        assert not re.search(r"[a-z]_[a-z]|\w=\w| --[a-z]| pp\b", seen), seen
        assert wide.locator("header img").first.bounding_box()["y"] < 500
    wide.close()


def test_no_figure_has_words_outside_it(page, study):
    for file in sorted(study.path.glob("*/figures/*.svg"))[::3]:
        page.set_content(file.read_text(encoding="utf-8"))
        assert page.evaluate(STRAY_WORDS) == [], file


def test_a_table_is_saved_whole_with_text_as_text(page, study):
    page.goto((study.questions[4].path / "report.html").as_uri())
    with page.expect_download() as saving:
        page.locator(".table", has_text="What each item").get_by_text("Save this").click()
    with saving.value.path().open(encoding="utf-8-sig") as file:
        rows = {row["Item"]: row for row in csv.DictReader(file)}
    assert rows.keys() == {HOSTILE, "'=Gem"} and rows[HOSTILE]["Cost"]
    exact = finding(
        study.questions[4],
        "worth",
        "grant charms.egg",
        experiment="grant",
        group="charms",
        item="egg",
    )
    assert float(rows[HOSTILE]["Worth in wins low"]) == pytest.approx(100 * exact["low"], abs=0.06)


def test_words_sort_in_a_column_of_numbers(page, study):
    page.goto((study.questions[0].path / "report.html").as_uri())
    table = page.locator("table", has_text="Results by seat")
    table.get_by_role("button", name="Verdict").click()
    verdicts = table.locator("tbody td:nth-child(4)").all_inner_texts()
    assert len({*verdicts}) > 1 and [one[:9] for one in verdicts] == sorted(
        one[:9] for one in verdicts
    )


def test_a_sweep_s_value_can_be_picked(page, study):
    page.goto((study.questions[2].path / "report.html").as_uri())
    page.select_option(".picker select", label="9, 1")
    exact = finding(study.questions[2], "win_share", "sides=9,head_start.2=1", seat=1)
    assert page.inner_text(".picker dt:has-text('Seat 1') + dd").startswith(
        f"{100 * exact['estimate']:.1f}%"
    )


def test_paper_shows_what_is_folded(page, study):
    page.goto((study.path / "report.html").as_uri())
    assert page.locator("table:visible").count() < page.locator("table").count() / 2
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator("table:visible").count() == page.locator("table").count()


@pytest.mark.slow
def test_every_printed_command_runs(page, study, cli, monkeypatch, tmp_path):
    page.goto((study.path / "report.html").as_uri())
    commands = [
        line for text in page.locator("pre").all_text_contents() for line in text.split("\n")
    ]
    monkeypatch.chdir(shutil.copytree(study.path, tmp_path / "study"))
    assert len(commands) > len(study.questions)
    for words in map(shlex.split, commands):
        assert cli(*words[1:], *["--dry-run"] * (words[1] != "replay")).code == 0, words
