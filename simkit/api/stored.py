"""A stored run: opening it, and reporting on it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

import polars as pl

from simkit.schema.errors import unknown
from simkit.schema.manifest import TableName
from simkit.schema.tables import table_names
from simkit.store.folders import locked
from simkit.store.reader import StoredRun
from simkit.store.run_sets import read_run_set

from .arguments import Place, Reading
from .outcomes import Outcome, Outcomes

if TYPE_CHECKING:
    import pandas as pd


class Run:
    """A stored run or study. Get one from `simkit.run` and the like, or from `simkit.open_run`."""

    def __init__(self, outcomes: Outcomes, forecast: Sequence[dict[str, Any]] = ()) -> None:
        self._outcomes, self._forecast = outcomes, forecast

    @property
    def path(self) -> Path:
        return self._outcomes.folder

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
        return list(self._outcomes.findings())

    @property
    def answer(self) -> dict[str, Any]:
        """The rest of findings.json. After a dry run, what would be played."""
        if not self._forecast:
            return self._outcomes.head
        totals = ("variants", "games", "relearning_games", "seconds")
        return {
            "dry_run": True,
            **{name: sum(one[name] for one in self._forecast) for name in totals},
            "names": [name for one in self._forecast for name in one["names"]],
        }

    @property
    def questions(self) -> list["Run"]:
        """Each question of a study file, or each baseline of a check. Otherwise just itself."""
        return [Run(Outcomes(one.stored.folder, [one], None)) for one in self._outcomes.each]

    def to_pandas(self, table: str = "players") -> "pd.DataFrame":
        """One of games, players, items and tracks, read into memory."""
        for name in table_names("full"):
            if name == table:
                return self._scan(name).collect().to_pandas()
        raise unknown("table", table, table_names("full"))

    def _scan(self, table: TableName) -> pl.LazyFrame:
        frames = [one.stored.scan(table) for one in self._outcomes.each]
        if not self._outcomes.run_set:
            return frames[0]
        numbered = (one.with_columns(question=place + 1) for place, one in enumerate(frames))
        return pl.concat(numbered, how="diagonal")

    def __repr__(self) -> str:
        manifests = [one.stored.manifest for one in self._outcomes.each]
        games = sum(one.games_played for one in manifests)
        return f"<Run of {manifests[0].game.id}, {games:,} games, in {self.path}>"


def open_run(path: Place) -> Run:
    """Open the folder of a run, finished or not. It needs neither the game nor the bots."""
    return Run(_open(path, {}))


def report(path: Place, **options: Unpack[Reading]) -> Run:
    """Write a stored run's findings and report again, perhaps sliced or judged in another way."""
    from .asking import given_options

    outcomes = _open(path, given_options(options, Reading))
    for one in outcomes.each:
        _ = one.analysis  # A damaged run is refused before anything is written.
    with locked(outcomes.folder, *(one.stored.folder for one in outcomes.each)):
        outcomes.write(with_report=True)
    return Run(outcomes)


def _open(path: Place, reading: Mapping[str, Any]) -> Outcomes:
    folder = Path(path).expanduser()
    run_set = read_run_set(folder)
    runs = [StoredRun.open(own) for own in (run_set.paths(folder) if run_set else [folder])]
    if reading:
        from .asking import with_reading

        runs = [replace(run, manifest=with_reading(run.manifest, reading)) for run in runs]
    return Outcomes(folder, [Outcome(run) for run in runs], run_set)
