import json
import shlex
from pathlib import Path

import pytest

import simkit
from simkit.studies.files import read_study
from simkit.studies.written import STUDY_FORMAT, study_command
from tests.support import LUCKY_ROLL, ROOT, finding, same_rows, snapshot

SIMPLEST = """kind = "run"
game = "pig"
players = 2
bots = ["hold:at=20"]
games = 1_000
seed = 1

[set]
goal = 60
"""
LUCKY = {"players": 2, "bots": "random", "games": 120, "seed": 2**64 - 1}
STUDIES = [
    ("run", {"by": "faction", "metrics": {"high": "score > 9"}, "limits": "turns=..3"}),
    ("compare", {"set": {"charms.egg.name": 'a "b"'}, "base_set": "sides+=2", "until": 9}),
    ("sweep", {"vary": ["head_start=[1,0,0],[2,0,0]", "sides=5..9"], "samples": 3}),
    ("balance", {"vary": "sides=5..20", "goal": "score=5..7", "tolerance": ["3", "score=0.5"]}),
    ("cards", {"items": "egg,gem", "pairs": True, "experiment": "both"}),
    ("robust", {"sets": 2, "draws": 0}),
    ("tournament", {"bots": "random,random:mistakes=1"}),
]


def test_the_simplest_file_is_the_run_that_it_describes(tmp_path, ask, run):
    (tmp_path / "s.toml").write_bytes(SIMPLEST.replace("\n", "\r\n").encode("utf-8-sig"))
    direct = run("pig", bots="hold:at=20", games=1000, seed=1, set="goal=60")
    assert same_rows(ask("study", tmp_path / "s.toml"), direct)
    changed = ask("study", tmp_path / "s.toml", games=10, set="goal+=5")
    assert same_rows(changed, run("pig", bots="hold:at=20", games=10, seed=1, set="goal=65"))


@pytest.mark.parametrize(("kind", "options"), STUDIES, ids=[kind for kind, _ in STUDIES])
def test_a_run_s_study_file_and_its_command_repeat_it(ask, cli, kind, options):
    played = ask(kind, LUCKY_ROLL, **LUCKY | options)
    again = ask("study", played.path / "study.toml")
    assert same_rows(again, played) and again.findings == played.findings
    assert simkit.open_run(played.path).findings == played.findings
    command = study_command(played._answers.each[0].stored.manifest)
    assert json.loads(cli(*shlex.split(command)[1:], "--json").out)["findings"] == played.findings


@pytest.mark.slow
def test_questions_make_one_report(tmp_path, cli):
    folder = tmp_path / "studies"
    folder.mkdir()
    (folder / "short.toml").write_text("goal = 20")
    (folder / "bold.toml").write_text('based_on = "hold:at=30"')
    (folder / "all.toml").write_text(
        """title = "Pig <b>"
        game = "pig"
        bots = "hold"
        games = 300
        fixed-seats = true
        [[question]]
        title = "Is it fair?"
        metrics.long = "turns > 20"
        bots = "bold.toml"
        [[question]]
        title = "What if it is short?"
        kind = "compare"
        data = "short.toml"
        [[question]]
        kind = "sweep"
        vary.goal = [10, 30]
        """
    )
    done = cli("study", folder / "all.toml", "--out", "all")
    assert done.code == 0, done.err
    page, opened = Path("all/report.html").read_text(), simkit.open_run("all")
    assert "Pig &lt;b&gt;" in page and "2. What if it is short?" in page and "Question 3" in page
    assert finding(opened, "long")["question"] == 1
    assert opened.games.collect()["question"].value_counts().sort("question")[
        "count"
    ].to_list() == [300, 600, 600]
    assert finding(opened.questions[1], "turns", against="base")["verdict"] == "beyond"
    assert same_rows(simkit.study("all/study.toml", no_report=True), opened)
    assert cli("report", "all").code == cli("resume", "all", "--games", 400).code == 0
    assert simkit.open_run("all").answer["games"] == 2000


def test_a_comparison_s_answer_opens_with_what_it_watches_and_not_its_slices(tmp_path, ask):
    (tmp_path / "s.toml").write_text(
        """game = "pig"
        bots = "hold"
        games = 300
        [[question]]
        kind = "compare"
        set.goal = 20
        where = "seat = 1"
        watch = "turns"
        """
    )
    page = (ask("study", tmp_path / "s.toml", no_report=False).path / "report.md").read_text()
    assert "lowers length in turns" in page.splitlines()[2]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game = pig", "not valid TOML"),
        ("", "needs a game"),
        ('format = 9\ngame = "pig"', "Upgrade simkit"),
        ('game = "pig"\nkind = "swep"', "Did you mean 'sweep'"),
        ('game = "pig"\ngamez = 5', "Unknown option 'gamez'"),
        ('game = "pig"\nvary = "goal=1..2"', "Unknown option 'vary'"),
        ('game = "pig"\ngames = -1', "--games must be"),
        ('game = "pig"\ngames = true', "games must be a number"),
        ('game = "pig"\nladder = "no"', "true or false"),
        ('game = "pig"\nbots = 3', "bots must be text"),
        ('game = "pig"\nby = [1]', "--by takes text"),
        ('game = "pig"\nset = 3', "set must be"),
        ('game = "pig"\nscheduler = "tcp://127.0.0.1:1"', "on the command line"),
        ('game = "pig"\n[set]\ngoal = 50\ngames = 9', "Unknown key 'games'"),
        ('game = "pig"\n[question]\ngames = 9', "double brackets"),
        ('game = "pig"\nsed = 1\n[[question]]', "Did you mean 'se"),
        ('game = "pig"\n[[question]]\n[[question]]\nset.goal = 0', "question 2: goal must be"),
        ('game = "pig"\n[[question]]\nout = "x"', "for the whole file"),
    ],
)
def test_a_mistake_in_a_file_is_named_and_nothing_is_played(tmp_path, cli, text, message):
    (tmp_path / "s.toml").write_text(text)
    before = snapshot(tmp_path)
    refused = cli("study", "s.toml")
    assert refused.code == 2 and "s.toml" in refused.err and message in refused.err
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("version", range(1, STUDY_FORMAT + 1))
def test_study_files_of_every_released_format_still_plan(version):
    plans = [one.plan() for one in read_study(ROOT / f"tests/fixtures/study-{version}.toml")[1]]
    variants = {1: [1, 2, 3, 4, 3, 3, 2], 2: [1, 2, 2, 4, 2]}[version]
    assert [len(plan.manifest.variants) for plan in plans] == variants


def test_changes_for_the_whole_file_are_on_both_sides_of_a_comparison(tmp_path, ask):
    (tmp_path / "s.toml").write_text(
        'game = "pig"\nbots = "hold"\ngames = 20\nset.goal = 30\n'
        '[[question]]\nkind = "compare"\nset.die_sides = 8\n[[question]]\nset = "goal+=5"'
    )
    compared, plain = ask("study", tmp_path / "s.toml").questions
    options = {"bots": "hold", "games": 20}
    assert same_rows(
        compared, ask("compare", "pig", base_set="goal=30", set="die_sides=8", **options)
    )
    assert same_rows(plain, ask("run", "pig", set="goal=35", **options))


def test_a_value_that_is_replaced_need_not_suit_the_question(tmp_path):
    file = tmp_path / "s.toml"
    robust = 'game = "pig"\nsets = 0\nruns = []\n[[question]]\nkind = "robust"\n'
    file.write_text(robust + "sets = 2\ngames = 0")
    _, (question,) = read_study(file, {"games": 10})
    assert (question.options.sets, question.options.games) == (2, 10)
    file.write_text(robust)
    with pytest.raises(simkit.BadInput, match="--sets must be"):
        read_study(file)
    file.write_text(robust + "sets = 2\ngames = true")
    with pytest.raises(simkit.BadInput, match="games must be a number"):
        read_study(file, {"games": 10})
