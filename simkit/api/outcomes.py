"""Runs with their findings, and the files that are made from those."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from simkit.analysis.findings import Analysis
from simkit.report import basis, kinds
from simkit.report.document import Document
from simkit.report.results import Results
from simkit.schema.manifest import RUN_FORMAT
from simkit.store.files import FINDINGS, write_whole
from simkit.store.reader import StoredRun
from simkit.store.run_sets import RunSet
from simkit.studies.tallying import Tallies


class Outcome:
    """A run with its analysis, which is made once and only if it is wanted."""

    def __init__(self, stored: StoredRun, analysis: Analysis | None = None) -> None:
        self.stored, self._given = stored, analysis

    @cached_property
    def analysis(self) -> Analysis:
        return self._given or Tallies.of_stored(self.stored).analysis()

    @cached_property
    def results(self) -> Results:
        return Results(self.stored.manifest, self.analysis)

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
            "summary": [*kinds.sentences(self.results), *basis.basis(self.results)],
            **kinds.answer_json(self.results),
        }
        for name, repeats in (("ladder", self.analysis.ladder), ("sets", self.analysis.sets)):
            if repeats:
                head[name] = [one.as_json() for one in repeats]
        return head

    def findings(self) -> Iterator[dict[str, Any]]:
        return (finding.as_json() for finding in self.analysis.all_findings)

    @cached_property
    def document(self) -> Document:
        return kinds.document(self.results)


@dataclass(frozen=True)
class Outcomes:
    """What a folder holds: one run, or a book of them with a folder each."""

    folder: Path
    each: Sequence[Outcome]
    run_set: RunSet | None

    @property
    def head(self) -> dict[str, Any]:
        if not self.run_set:
            return self.each[0].head
        questions = [
            {"title": one.stored.manifest.question.title, "folder": folder, **one.head}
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
                Outcomes(one.stored.folder, [one], None).write(with_report)
        else:
            files |= kinds.sheets(self.each[0].results)
        if with_report:
            from simkit.report.render import render

            files |= render(self._document())
        for name, content in files.items():
            write_whole(self.folder, name, content)

    def _document(self) -> Document:
        if not self.run_set:
            return self.each[0].document
        from simkit.report.run_set import run_set_report

        return run_set_report(
            self.run_set.title, [one.results for one in self.each], self.run_set.folders
        )


def _worst_check(questions: Sequence[dict[str, Any]]) -> dict[str, Any]:
    """Drift anywhere is drift, whatever else cannot be told."""
    checks = [{key: one[key] for key in ("outcome", "exit")} for one in questions if "exit" in one]
    return max(checks, key=lambda one: (one["exit"] == 1, one["exit"]), default={})
