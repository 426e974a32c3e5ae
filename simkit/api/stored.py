"""A stored run: opening it, and reporting on it."""

import json
import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from simkit.analysis.findings import Analysis
from simkit.analysis.metrics import require_known_metrics
from simkit.report import headlines, kinds
from simkit.report.results import Results
from simkit.schema.errors import unknown
from simkit.schema.manifest import RUN_FORMAT
from simkit.schema.options import Tolerances, parse_tolerances
from simkit.schema.tables import table_names
from simkit.store.files import FINDINGS, write_whole
from simkit.store.reader import StoredRun
from simkit.studies.tallying import analyse_stored

if TYPE_CHECKING:
    import pandas as pd


class Outcome:
    """A run with its analysis, which is made once and only if it is wanted."""

    def __init__(self, stored: StoredRun, analysis: Analysis | None = None) -> None:
        self.stored, self._given = stored, analysis

    @cached_property
    def analysis(self) -> Analysis:
        return self._given or analyse_stored(self.stored)

    @cached_property
    def results(self) -> Results:
        return Results(self.stored.manifest, self.analysis)

    @cached_property
    def json(self) -> str:
        """The text of findings.json, with a line for each finding."""
        manifest = self.stored.manifest
        head = {
            "format": RUN_FORMAT,
            "game": manifest.game.id,
            "games": manifest.games_played,
            "partial": manifest.games_played < manifest.games_planned,
            "summary": [*kinds.sentences(self.results), *headlines.basis(self.results)],
        }
        if self.analysis.ladder:
            head["ladder"] = [one.as_json() for one in self.analysis.ladder]
        findings = ",\n  ".join(json.dumps(one.as_json()) for one in self.analysis.findings)
        opening = json.dumps(head, indent=1).removesuffix("\n}")
        return f'{opening},\n "findings": [\n  {findings}\n ]\n}}\n'

    def write(self, with_report: bool) -> None:
        files = {FINDINGS: self.json.encode()}
        if with_report:
            from simkit.report.render import render

            files |= render(kinds.document(self.results))
        for name, content in files.items():
            write_whole(self.stored.folder, name, content)


class Run:
    """A stored run. Get one from `simkit.run` or `simkit.open_run`."""

    def __init__(self, outcome: Outcome) -> None:
        self._outcome = outcome

    @property
    def path(self) -> Path:
        return self._outcome.stored.folder

    @property
    def games(self) -> pl.LazyFrame:
        return self._outcome.stored.scan("games")

    @property
    def players(self) -> pl.LazyFrame:
        return self._outcome.stored.scan("players")

    @property
    def items(self) -> pl.LazyFrame:
        """Empty where only a summary was recorded, as is `tracks`."""
        return self._outcome.stored.scan("items")

    @property
    def tracks(self) -> pl.LazyFrame:
        return self._outcome.stored.scan("tracks")

    @property
    def findings(self) -> list[dict[str, Any]]:
        """As in findings.json."""
        return [finding.as_json() for finding in self._outcome.analysis.findings]

    def to_pandas(self, table: str = "players") -> "pd.DataFrame":
        """One of games, players, items and tracks, read into memory."""
        for name in table_names("full"):
            if name == table:
                return self._outcome.stored.scan(name).collect().to_pandas()
        raise unknown("table", table, table_names("full"))

    def __repr__(self) -> str:
        manifest = self._outcome.stored.manifest
        return f"<Run of {manifest.game.id}, {manifest.games_played:,} games, in {self.path}>"


def open_run(path: str | os.PathLike[str]) -> Run:
    """Open the folder of a run, finished or not. It needs neither the game nor the bots."""
    return Run(Outcome(StoredRun.open(Path(path).expanduser())))


def report_again(path: Path, tolerance: Tolerances = ()) -> Outcome:
    stored = StoredRun.open(path)
    tolerances = parse_tolerances(tolerance, stored.manifest.tolerances)
    require_known_metrics(tolerances, stored.manifest.ledger)
    outcome = Outcome(replace(stored, manifest=replace(stored.manifest, tolerances=tolerances)))
    outcome.write(with_report=True)
    return outcome
