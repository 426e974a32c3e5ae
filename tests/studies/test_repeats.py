"""Studies repeated with other bots and on other stand-ins, where the answers are known."""

import re
from types import SimpleNamespace

import pytest

import simkit
from simkit.analysis.evidence import Answer
from simkit.analysis.ladder import across_answers
from simkit.analysis.verdicts import Band, Case, judge
from simkit.schema.findings import Finding
from simkit.studies.files import read_study
from tests.support import LUCKY_ROLL, ROOT, finding, is_near

LUCKY = {"players": 2, "bots": "random", "games": 3000, "sets": 2}


def agreements(run, repeats):
    return {
        (one["metric"], *list(one["by"].values())[1:]): one["agreement"]
        for one in run.answer[repeats]
    }


def test_a_head_start_wins_on_any_die_but_the_score_depends_on_the_die(ask):
    played = ask("run", LUCKY_ROLL, set="head_start.1=9", no_report=False, **LUCKY)
    found = agreements(played, "sets")
    assert (found["win_share", 1], found["turns",], found["score",]) == (
        "holds",
        "holds",
        "depends",
    )
    # The drawn dice have 30 to 40 sides.
    assert (
        15.5 + 4.5 - 0.5 < finding(played, "score", "stand-in set 2")["estimate"] < 20.5 + 4.5 + 0.5
    )
    first, *rest = played.answer["summary"]
    assert first.endswith(" Each holds across 3 stand-in sets.")
    assert any("It was not repeated with other bots." in line for line in rest)


def test_a_change_is_judged_against_its_own_set(ask):
    played = ask("compare", LUCKY_ROLL, set="head_start.1=9", watch="score", **LUCKY)
    for rung in ("", " (stand-in set 1)", " (stand-in set 2)"):
        assert finding(played, "score", f"changed{rung}", f"base{rung}")[
            "estimate"
        ] == pytest.approx(4.5)
    assert re.search(
        r"raises mean score.* by 4\.\d+.* It holds across 3 stand-in sets\.$",
        played.answer["summary"][0],
    )


def test_other_bots_keep_the_restrictions_and_are_matched_seat_for_seat(ask):
    careless = "hold:at=20:mistakes=0.5"
    played = ask("run", "pig", bots=[careless, "hold:at=20"], across="hold:at=25", games=2000)
    assert finding(played, "win_share", "hold:at=25", bot="hold:at=25:mistakes=0.5")["high"] < 0.4
    assert agreements(played, "ladder")["win_share", careless] == "holds"


def test_a_repeated_candidate_is_named_in_the_games_words(ask):
    options = {"bots": "hold:at=20", "across": "hold:at=25", "players": 2, "games": 300}
    played = ask("balance", "pig", vary="goal=20,30", no_report=False, **options)
    page = (played.path / "report.md").read_text("utf-8")
    rows = re.findall(r"^\| [Ss]eat 1's win share.*", page.partition("Across bots")[2], re.M)
    assert any("100 becomes 30." in row for row in rows)
    assert not any("goal=" in row for row in rows)


def test_each_bot_plays_every_variant_and_a_length_depends_on_the_bot(ask):
    """With a goal of 2, any roll but a 1 wins for whoever holds it: 6 times in 7 for seat 1."""
    options = {"bots": "hold:at=20", "across": "hold:at=2", "games": 2000, "watch": "turns"}
    played = ask("compare", "pig", base_set="goal=2", set="goal=20", **options)
    assert is_near(finding(played, "win_share", "base (hold:at=2)", seat=1), 6 / 7)
    slow = ask("run", "pig", set="goal=20", **options)
    assert agreements(slow, "ladder")["turns",] == "depends"
    assert "It depends on the bot (" in slow.answer["summary"][0]


@pytest.mark.parametrize(
    ("first", "second", "label"),
    [
        ((0.02, 0.01, 0), (0.30, 0.01, 0), "depends"),
        ((0.02, 0.01, 0), (0.05, 0.01, 0), "unclear"),
        # One is surely beyond and the other nearly, and the numbers are a point apart.
        ((0.212, 0.009, 0.25), (0.222, 0.009, 0.25), "holds"),
        ((0.212, 0.05, 0.25), (0.222, 0.05, 0.25), "alike"),
        # Each is below its own typical card.
        ((0.067, 0.01, 0.2), (-0.155, 0.01, 0.03), "depends"),
        ((0.1, 0.01, 0), (0.3, 0.01, 0), "holds"),
    ],
)
def test_a_label_agrees_with_the_numbers_beside_it(first, second, label):
    def answer(variant, estimate, half, reference):
        ends = estimate - half, estimate + half
        stated = SimpleNamespace(value=estimate, lasting=0, doubt=None, interval=lambda _: ends)
        judged = judge(Case(stated, Band.around(reference, 0.02), 100))
        found = [Finding("win_share", variant, {}, estimate, *ends, 100, judged)]
        return Answer(found, found)

    answers = {None: answer("changed", *first), "greedy": answer("changed (greedy)", *second)}
    (found,) = across_answers(answers, ["greedy"])
    assert ("alike" if found.looks_alike else found.agreement) == label


def test_a_question_that_watches_findings_shows_only_those_in_the_study_s_report(ask, tmp_path):
    (tmp_path / "study.toml").write_text(
        'game = "pig"\nbots = "hold:at=20"\ngames = 500\n'
        '[[question]]\ntitle = "How long?"\nwatch = "turns"\n'
        '[[question]]\ntitle = "Who wins?"\nwatch = "win_share[seat]"\n'
    )
    played = ask("study", tmp_path / "study.toml", no_report=False)
    page, turns = (
        (played.path / "report.md").read_text("utf-8"),
        finding(played.questions[0], "turns"),
    )
    assert f"**How long?** Length in turns: {turns['estimate']:.1f}" in page
    assert "Final scores" not in page and page.count("Bot hold:at=20") == 1
    assert "Final scores" in (played.questions[0].path / "report.md").read_text("utf-8")


def test_a_study_says_of_each_question_alone_that_it_was_not_repeated(ask, cli, tmp_path):
    (tmp_path / "study.toml").write_text(
        'game = "pig"\nbots = "hold:at=20"\ngames = 500\nwatch = "turns"\n'
        '[[question]]\ntitle = "One"\n[[question]]\ntitle = "Two"\n'
        '[[question]]\ntitle = "Three"\nacross = "hold:at=25"\n'
    )
    played = ask("study", tmp_path / "study.toml", no_report=False)
    top, *parts = (played.path / "report.md").read_text("utf-8").split("\n## ")
    said = ["It was not repeated with other bots" in part for part in (top, *parts[:3])]
    assert said == [False, True, True, False]

    page = (played.path / "report.html").read_text("utf-8")
    folder, *options = re.search(r"simkit replay (03[^<\n]*)", page)[1].split()
    longest = played.questions[2].games.filter(variant="base").collect()["turns"].max()
    assert f" {longest}  " in cli("replay", played.path / folder, *options).out


@pytest.mark.parametrize(
    ("kind", "options", "cause"),
    [
        ("run", {"sets": 1}, "no stand-in values"),
        ("run", {"across": "nobody"}, "nobody"),
    ],
)
def test_a_repeat_that_cannot_be_played_is_refused(ask, kind, options, cause):
    with pytest.raises(simkit.BadInput, match=cause):
        ask(kind, "pig", **options)


def fewer(options):
    """Drawing stand-ins takes most of the time, and has tests of its own."""
    return {"sets": int(options.command() == "robust"), "draws": 0}


@pytest.mark.parametrize(
    "file", sorted(ROOT.glob("experiments/*/study.toml")), ids=lambda file: file.parent.name
)
@pytest.mark.slow
def test_every_question_of_the_shipped_studies_can_be_played(file):
    audit, *parts = read_study(file)[1]
    assert audit.plan().manifest.kind == "audit" and len({one.topic for one in parts}) == 12
    assert all(one.but(**fewer(one.options)).plan().manifest.games_planned for one in parts)
