"""What a study asks, besides the seed, games, recording and tolerances that every run has."""

from dataclasses import dataclass, field
from typing import Literal

Experiment = Literal["grant", "forbid", "both"]


@dataclass(frozen=True, kw_only=True)
class Question:
    """The fields have the names of the options, so a study file can be written from them."""

    title: str = ""
    about: str = ""
    players: tuple[int, ...] = ()
    bots: tuple[str, ...] = ()
    set: tuple[str, ...] = ()
    """Data files are spelled out here too, so that the study repeats without them."""
    fixed_seats: bool = False
    ladder: bool = False
    across: tuple[str, ...] = ()
    """Other bots with which it is repeated."""
    retrain_games: int = 0
    until: dict[str, float] = field(default_factory=dict)
    """Half the width of the interval that is wanted, by selector."""
    by: tuple[str, ...] = ()
    where: str = ""
    metrics: dict[str, str] = field(default_factory=dict)
    """The study's own metrics, as SQL expressions."""
    watch: tuple[str, ...] = ()
    """Selectors of findings to treat as main ones."""
    limits: tuple[str, ...] = ()

    base_set: tuple[str, ...] = ()
    changed_bots: tuple[str, ...] = ()
    runs: tuple[str, ...] = ()
    """The two stored runs that a comparison copied its games from."""
    vary: tuple[str, ...] = ()
    samples: int = 0
    goal: tuple[str, ...] = ()
    search_games: int = 0
    items: tuple[str, ...] = ()
    experiment: Experiment = "grant"
    pairs: bool = False
    sets: int = 0
    draws: int = 0
