"""A stored run, as Python users see it."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from simkit.schema.errors import unknown
from simkit.schema.parsers import PATH, Place
from simkit.schema.tables import table_names
from simkit.studies.answers import Answers, open_answers

if TYPE_CHECKING:
    import pandas as pd


class Run:
    """A stored run or study. Get one from `simkit.run` and the like, or from `simkit.open_run`."""

    def __init__(self, answers: Answers) -> None:
        self._answers = answers

    @property
    def path(self) -> Path:
        return self._answers.folder

    @property
    def games(self) -> pl.LazyFrame:
        return self._scan("games")

    @property
    def players(self) -> pl.LazyFrame:
        return self._scan("players")

    @property
    def items(self) -> pl.LazyFrame:
        """Empty where only a summary was recorded, as is `tracks`."""
        return self._scan("items")

    @property
    def tracks(self) -> pl.LazyFrame:
        return self._scan("tracks")

    @property
    def findings(self) -> list[dict[str, Any]]:
        """As in findings.json."""
        return list(self._answers.findings())

    @property
    def answer(self) -> dict[str, Any]:
        """The rest of findings.json. After a dry run, what would be played."""
        return self._answers.head

    @property
    def questions(self) -> list["Run"]:
        """Each question of a study file, or each baseline of a check. Otherwise just itself."""
        return [Run(Answers(one.stored.folder, [one])) for one in self._answers.each]

    def to_pandas(self, table: str = "players") -> "pd.DataFrame":
        """One of games, players, items and tracks, read into memory."""
        known = table_names("full", self._answers.each[0].stored.manifest.ledger)
        if table not in known:
            raise unknown("table", table, known)
        return self._scan(table).collect().to_pandas()

    def _scan(self, table: str) -> pl.LazyFrame:
        frames = [one.stored.scan(table) for one in self._answers.each]
        if not self._answers.run_set:
            return frames[0]
        numbered = (one.with_columns(question=place + 1) for place, one in enumerate(frames))
        return pl.concat(numbered, how="diagonal")

    def __repr__(self) -> str:
        manifests = [one.stored.manifest for one in self._answers.each]
        games = sum(one.games_played for one in manifests)
        return f"<Run of {manifests[0].game.id}, {games:,} games, in {self.path}>"


def open_run(path: Place) -> Run:
    """Open the folder of a run, finished or not. It needs neither the game nor the bots."""
    return Run(open_answers(PATH.read(path, "open_run")))
