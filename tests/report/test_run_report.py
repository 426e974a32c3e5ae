import base64
import re
import shlex
from collections import defaultdict
from html.parser import HTMLParser
from statistics import fmean, stdev
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt
from pyarrow import parquet

import simkit
from tests.support import HIGH_CARD, LUCKY_ROLL, ROOT, finding, same_rows

HOSTILE = "<b>$x_1$ | *a* [l](u) =1+1 &amp; 猫"


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("src", "href")]

    def handle_data(self, data):
        self.text += data


def pages(run):
    markdown = MarkdownIt().enable("table").render((run.path / "report.md").read_text("utf-8"))
    return Page((run.path / "report.html").read_text("utf-8")), Page(markdown)


@pytest.fixture(scope="module")
def nefertiti(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    options = {"players": "3-4", "bots": "greedy,random", "set": "purses.four=[9,9,9,9]"}
    return simkit.run("nefertiti", games=600, seed=5, out=folder, **options)


def test_both_pages_open_with_findings_and_disclose_bots_changes_and_stand_ins(nefertiti):
    share = finding(nefertiti, "win_share", players=4, bot="greedy")
    for page in pages(nefertiti):
        opening = page.text[: page.text.index("Win share by seat,")]
        assert f"greedy wins {100 * share['estimate']:.1f}%" in opening.lower()
        for words in ("the seats", "greedy and random", "with 4 players: 9/9/9/9", "retail game"):
            assert words in opening
        assert "gifts.harp.one_holder" in page.text and "gifts.gold.one_holder" not in page.text
        assert "correlation" in page.text
        assert str(nefertiti.path) not in page.text and str(ROOT) not in page.text


def test_every_kind_of_finding_has_a_figure(nefertiti):
    captions = re.findall(
        r"<figcaption>(.*?)</figcaption>", (nefertiti.path / "report.html").read_text("utf-8")
    )
    kinds = "by seat,a bot played,opening layout,turns a game,What ended,Final scores,points come"
    for kind in f"{kinds},runner-up,clear winner,lead changes,halfway,each closing,offered".split(
        ","
    ):
        assert any(kind in caption for caption in captions), kind


def test_the_html_stands_alone_and_the_markdown_has_the_same_figures(nefertiti):
    html, markdown = pages(nefertiti)
    assert all(link.startswith(("data:", "#")) for link in html.links)
    embedded = [base64.b64decode(one.partition(",")[2]) for one in html.links if "svg" in one[:20]]
    assert embedded == [(nefertiti.path / link).read_bytes() for link in markdown.links]
    assert html.tags.count("table") == markdown.tags.count("table")


def test_the_reports_command_plays_the_same_games(nefertiti, cli, tmp_path):
    command = re.search(r"simkit run .*", pages(nefertiti)[0].text)[0]
    assert cli(*shlex.split(command)[1:], "--no-report", "--out", "again").code == 0
    assert same_rows(simkit.open_run(tmp_path / "again"), nefertiti)


def test_the_first_screen_s_figures_follow_from_the_parquet_rows(ask):
    """By Arrow and the standard library. Seats are averaged within a game, which is the unit."""
    options = {"set": "head_start.1=4", "players": 3, "bots": "random", "games": 4000}
    played = ask("run", LUCKY_ROLL, no_report=False, **options)
    games, players = (
        parquet.read_table(played.path / table).to_pylist() for table in ("games", "players")
    )
    scores = defaultdict(list)
    for row in players:
        scores[row["game"]].append(row["score"])
    samples = {
        "Seat 1 wins": [100 * row["win"] for row in players if row["seat"] == 1],
        "The mean score is": [fmean(own) for own in scores.values()],
        "the winner is": [row["margin"] for row in games],
    }
    screen = (played.path / "report.html").read_text("utf-8").partition('class="basis"')[0]
    for words, sample in samples.items():
        shown = re.search(rf"{words} ([\d.]+)%? \(([\d.]+) to ([\d.]+)\)", screen).groups()
        mean, reach = fmean(sample), 1.96 * stdev(sample) / len(sample) ** 0.5
        rounding = 0.5 * 10 ** -len(shown[0].partition(".")[2])
        assert [*map(float, shown)] == pytest.approx(
            [mean, mean - reach, mean + reach], abs=rounding + reach / 25
        )


def test_a_users_text_stays_text(tmp_path, cli):
    changes = ("--set", f'factions.ants.name="{HOSTILE}"', "--set", "factions.ants.bonus=3")
    done = cli("run", HIGH_CARD, "--games", 2000, *changes, "--out", "r")
    assert f"{HOSTILE} wins" in done.out
    for page in pages(simkit.open_run(tmp_path / "r")):
        assert f"{HOSTILE} wins" in page.text
        assert not {"b", "em"} & set(page.tags) and "u" not in page.links
    drawn = [ElementTree.parse(file).getroot() for file in (tmp_path / "r" / "figures").iterdir()]
    assert any(HOSTILE in "".join(figure.itertext()) for figure in drawn)


def test_a_marked_track_gets_its_picture_zones_and_rewards_by_declaring_them(run):
    text = pages(run(HIGH_CARD, games=2000, no_report=False))[0].text
    for words in ("Where markers stand", "each part of the track", "by position", "track gave"):
        assert words in text
