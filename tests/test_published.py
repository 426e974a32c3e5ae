"""The reports in `reports/` are whole, and of the study files as they are now."""

import re
import tomllib

import pytest

from tools.make_reports import REPORTS, STUDIES


@pytest.mark.parametrize("game", ["ezra", "nefertiti", "outremer"])
def test_a_report_answers_every_part_of_its_study(game):
    study = STUDIES[game].read_text("utf-8")
    assert (REPORTS / game / "study.toml").read_text("utf-8") == study, "run make reports"
    audit, *questions = tomllib.loads(study)["question"]
    assert audit["kind"] == "audit" and len(questions) == 12
    answers = re.split(r"\n## \d+\. ", (REPORTS / game / "report.md").read_text("utf-8"))[1:]
    for question, answer in zip(questions, answers, strict=True):
        assert answer.startswith(question["title"])
        for part in question["part"]:
            assert part["title"] in answer


def test_they_name_no_folder_of_the_machine_that_made_them():
    for file in REPORTS.rglob("*.*"):
        text = file.read_text("utf-8")
        assert not re.search(r"runs[/\\]reports|[\s'\">](/\w+){2}|[A-Z]:\\\w", text), file
