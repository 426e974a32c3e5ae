"""The options that each command takes, by name and type. docs/commands.md gives their meanings."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

from simkit.data.changes import Changes
from simkit.schema.options import Bots, Number, Players, Tolerances

from .data import DataFiles

Place = str | os.PathLike[str]
Texts = str | Iterable[str]


class Playing(TypedDict, total=False):
    """These change no row and no finding."""

    jobs: Number | None
    scheduler: str | None
    no_report: bool
    no_compile: bool


class Placing(Playing, total=False):
    out: Place | None
    dry_run: bool


class Reading(TypedDict, total=False):
    """These apply to a stored run too."""

    tolerance: Tolerances
    by: Texts
    where: str | None
    metrics: Texts | Mapping[str, str]


class StudyOptions(Placing, Reading, total=False):
    players: Players | None
    bots: Bots | None
    games: Number | None
    seed: Number
    set: Changes
    data: DataFiles
    record: str | None
    until: Tolerances | None
    retrain: bool
    retrain_games: Number | None


class _Repeated(StudyOptions, total=False):
    ladder: bool
    across: Bots | None


class _Seated(_Repeated, total=False):
    fixed_seats: bool
    watch: Texts


class _OnSets(TypedDict, total=False):
    sets: Number | None


class _Varied(_Seated, total=False):
    vary: Texts | Mapping[str, Any]
    samples: Number | None


class RunOptions(_Seated, _OnSets, total=False):
    limits: Texts


class CompareOptions(_Seated, _OnSets, total=False):
    base_set: Changes
    base_data: DataFiles
    changed_bots: Bots | None


class SweepOptions(_Varied, _OnSets, total=False):
    pass


class BalanceOptions(_Varied, total=False):
    goal: Texts
    search_games: Number | None


class CardsOptions(_Repeated, _OnSets, total=False):
    items: Texts
    experiment: str
    pairs: bool
    samples: Number | None


class RobustOptions(_Seated, _OnSets, total=False):
    draws: Number | None


class CheckOptions(Placing, total=False):
    games: Number | None
    seed: Number
    set: Changes
    data: DataFiles
    tolerance: Tolerances
    widen: Number | None
    junit: Place | None
    summary: Place | None
    history: Place | None


OPTIONS: Mapping[str, Any] = {
    "run": RunOptions,
    "compare": CompareOptions,
    "sweep": SweepOptions,
    "balance": BalanceOptions,
    "cards": CardsOptions,
    "robust": RobustOptions,
    "tournament": StudyOptions,
}
"""For each kind of study."""
