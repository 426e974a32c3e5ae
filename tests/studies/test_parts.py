"""A study whose questions have parts."""

import re

import pytest

import simkit
from tests.support import LUCKY_ROLL, same_rows

TOP = f'game = "{LUCKY_ROLL.as_posix()}"\nplayers = 2\nbots = "random"\ngames = 2000\n'
STUDY = f"""format = 2
{TOP}record = "full"
set = "head_start.1=1"
[[question]]
title = "The audit"
kind = "audit"
no_fix = true
set = "head_start.1=4"
[[question]]
title = "Is a head start fair?"
about = "Seat 1 has one."
set = "head_start.1+=3"
games = 1000
[[question.part]]
title = "As it is?"
yes_if = "fair-seats"
[[question.part]]
title = "With one for both?"
set = "head_start.2=4"
games = 20000
yes_if = "fair-seats"
[[question]]
title = "Is a head start fair?"
[[question.part]]
watch = "turns"
[[question]]
title = "Alone"
"""


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("parts")
    (folder / "s.toml").write_text(STUDY)
    return simkit.study(folder / "s.toml", out=folder / "run")


def test_parts_inherit_from_their_question_and_their_file(study):
    _, uneven, even, *_ = study.answer["questions"]
    assert [(one["reply"], one["games"]) for one in (uneven, even)] == [
        ("no", 1000),
        ("yes", 20000),
    ]
    topics = [one.get("part_of") for one in study.answer["questions"]]
    assert topics == [None, *["Is a head start fair?"] * 3, None]


def test_the_audit_opens_the_report_and_the_questions_count_from_1(study):
    text = (study.path / "report.md").read_text(encoding="utf-8")
    opening, first, *_ = re.split(r"\n## \d\. ", text)
    assert re.findall(r"\n## (\d\. .*)", text) == [
        *("1. Is a head start fair?", "2. Is a head start fair?", "3. Alone")
    ]
    assert "advantage" in opening and "Seat 1 has one." in first
    assert re.findall(r"\n- \*\*(.*?) (\w+)\.\*\*", first) == [
        *(("As it is?", "No"), ("With one for both?", "Yes"))
    ]


def test_the_markdown_has_just_the_figures_that_it_shows(study):
    shown = re.findall(r"\(figures/(.*?)\)", (study.path / "report.md").read_text(encoding="utf-8"))
    assert shown and {*shown} == {one.name for one in (study.path / "figures").iterdir()}


def test_its_stored_file_repeats_it(study, ask):
    again = ask("study", study.path / "study.toml")
    assert again.answer["questions"] == simkit.open_run(study.path).answer["questions"]
    assert all(map(same_rows, again.questions, study.questions))


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("[question.part]\ngames = 9", r"question 1: begin each part with \[\[question.part\]\]"),
        ("part = []", "question 1: begin each part"),
        ("[[question.part]]\n[[question.part]]\ngmes = 9", "question 1, part 2: .*'games'"),
        ("gmes = 9\n[[question.part]]", "question 1: .*'games'"),
        ("[[question.part]]\njobs = 1", "part 1: jobs is for the whole file"),
        ("[[question.part]]\n[[question.part.part]]", "part 1: Unknown option 'part'"),
        ("[[question.part]]\n" * 201, "1 to 200 questions, not 201"),
    ],
)
def test_a_mistake_names_its_part(tmp_path, ask, lines, message):
    (tmp_path / "s.toml").write_text(f"{TOP}[[question]]\n{lines}")
    with pytest.raises(simkit.BadInput, match=message):
        ask("study", tmp_path / "s.toml")
