"""Runs with their findings, and the files that are made from those."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from simkit.analysis.findings import Analysis
from simkit.report import basis, pages
from simkit.report.document import Document
from simkit.report.render import write_for_people, write_report
from simkit.report.results import Results
from simkit.report.run_set import run_set_report
from simkit.schema.manifest import RUN_FORMAT, Manifest
from simkit.schema.question import Reading
from simkit.store.folders import FINDINGS, locked
from simkit.store.reader import StoredRun
from simkit.store.run_sets import RunSet, read_run_set

from .kinds import asked_as, part_of
from .options import ReportOptions
from .tallying import Tallies, focus_of
from .written import study_command


class Answered:
    """A run with its analysis, which is made once and only if it is wanted."""

    def __init__(self, stored: StoredRun, analysis: Analysis | None = None) -> None:
        self.stored, self._given = stored, analysis

    @cached_property
    def analysis(self) -> Analysis:
        return self._given or Tallies.of_stored(self.stored).analysis()

    @cached_property
    def results(self) -> Results:
        manifest, kind = self.stored.manifest, asked_as(self.stored.manifest.kind)
        shared = getattr(manifest.question.of_kind(kind), kind.common[0])
        spec = part_of(manifest.kind, "page").REPORT
        return Results(self.analysis, spec, study_command(manifest), shared)

    @cached_property
    def head(self) -> dict[str, Any]:
        """All of findings.json but the findings."""
        manifest = self.stored.manifest
        head = {
            "format": RUN_FORMAT,
            "kind": manifest.kind,
            "game": manifest.game.id,
            "games": manifest.games_played,
            "partial": manifest.is_partial,
            "summary": [
                *pages.sentences(self.results),
                *basis.basis(self.results),
                *self.results.spec.next_steps(self.results),
            ],
            "claims": [
                {
                    "type": one.type,
                    "players": [*one.players],
                    "headline": one.headline,
                    "evidence": one.evidence,
                }
                for one in pages.claims(self.results)
                if not self.results.spec.verdict
            ],
            **({"reply": self.analysis.reply.word} if self.analysis.reply else {}),
            **self.results.spec.answer_json(self.results),
        }
        for name, repeats in (("ladder", self.analysis.ladder), ("sets", self.analysis.sets)):
            if repeats:
                head[name] = [one.as_json() for one in repeats]
        return head

    def findings(self) -> Iterator[dict[str, Any]]:
        return (finding.as_json() for finding in self.analysis.all_findings)


@dataclass(frozen=True)
class Answers:
    """What a folder holds: one run, or a set of them with a folder each."""

    folder: Path
    each: Sequence[Answered]
    run_set: RunSet | None = None
    forecasts: Sequence[Mapping[str, Any]] = ()
    """After a dry run, what each would play."""

    @property
    def head(self) -> dict[str, Any]:
        if self.forecasts:
            totals = ("variants", "games", "relearning_games", "seconds")
            return {
                "dry_run": True,
                **{name: sum(one[name] for one in self.forecasts) for name in totals},
                "names": [name for one in self.forecasts for name in one["names"]],
            }
        if not self.run_set:
            return self.each[0].head
        topics = {folder: {"part_of": one.title} for folder, one in self.run_set.topics.items()}
        questions = [
            {"title": one.stored.manifest.question.title, "folder": folder}
            | topics.get(folder, {})
            | one.head
            for one, folder in zip(self.each, self.run_set.folders, strict=True)
        ]
        return {
            "format": RUN_FORMAT,
            "title": self.run_set.title,
            "games": sum(one.head["games"] for one in self.each),
            "partial": any(one.head["partial"] for one in self.each),
            **_worst_check(questions),
            "questions": questions,
        }

    def findings(self) -> Iterator[dict[str, Any]]:
        for number, one in enumerate(self.each, start=1):
            for finding in one.findings():
                yield finding | {"question": number} if self.run_set else finding

    def json(self) -> str:
        """The text of findings.json, with a line for each finding."""
        findings = ",\n  ".join(map(json.dumps, self.findings()))
        opening = json.dumps(self.head, indent=1).removesuffix("\n}")
        return f'{opening},\n "findings": [\n  {findings}\n ]\n}}\n'

    def write(self, with_report: bool) -> None:
        files = {FINDINGS: self.json().encode()}
        if self.run_set:
            for one in self.each:
                Answers(one.stored.folder, [one]).write(with_report)
        else:
            files |= self.each[0].results.spec.sheets(self.each[0].results)
        for name, content in files.items():
            write_for_people(self.folder, name, content)
        if with_report:
            write_report(self.folder, self._document())

    def _document(self) -> Document:
        if not self.run_set:
            return pages.document(self.each[0].results)
        return run_set_report(self.run_set, [one.results for one in self.each])


def open_answers(folder: Path, reading: Reading | None = None) -> Answers:
    run_set = read_run_set(folder)
    runs = [StoredRun.open(own) for own in (run_set.paths(folder) if run_set else [folder])]
    if reading and reading.given.keys() & Reading.declared.keys():
        runs = [replace(run, manifest=with_reading(run.manifest, reading)) for run in runs]
    return Answers(folder, [Answered(run) for run in runs], run_set)


def report(options: ReportOptions) -> Answers:
    answers = open_answers(options.path, options)
    for one in answers.each:
        _ = one.analysis  # A damaged run is refused before anything is written.
    with locked(answers.folder, *(one.stored.folder for one in answers.each)):
        answers.write(with_report=True)
    return answers


def with_reading(manifest: Manifest, reading: Reading) -> Manifest:
    """A stored run, to be read with other tolerances, slices or metrics."""
    question = manifest.question
    question = question.but(
        by=reading.by or question.by,
        where=reading.given.get("where", question.where),
        metrics=question.metrics | reading.metrics,
    )
    tolerances = manifest.tolerances | reading.tolerance
    manifest = replace(manifest, question=question, tolerances=tolerances)
    focus_of(manifest).require_sense()
    return manifest


def _worst_check(questions: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Drift anywhere is drift, whatever else cannot be told."""
    checks = [{key: one[key] for key in ("outcome", "exit")} for one in questions if "exit" in one]
    return max(checks, key=lambda one: (one["exit"] == 1, one["exit"]), default={})
