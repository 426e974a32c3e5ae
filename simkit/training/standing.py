"""What the games so far have shown at one player count, by which the next lessons are set."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.schema.networks import ONE

from .aims import Aims
from .compiled.records import CHOICES, TALLY_PARTS
from .course import Course
from .rounds import Round

_NEW_SHARE = 0.05
_MOST_RARITY = 5
_TRIES = (1, 1, 1, 2, 3, 1000)
_BOUNTY_PACE = 0.015
_MOST_OFFERS = 0.15
"""A side action is on offer in most decisions. Only this share of them count towards its floor."""


class Standing:
    def __init__(self, course: Course, aims: Aims) -> None:
        self.course, self.aims, self.games = course, aims, 0
        self.spent = 0
        """Those of its games that other learners played."""
        self.variation: Course | None = None
        """The same with other values."""
        self.sparring: Course | None = None
        """The same against earlier weights."""
        self.decisions = 1.0
        """Of the learner, in a game."""
        self.steps = 0.0
        """Of the driver, in a game that ends."""
        self.surprise = 1.0
        """The mean square of the advantages."""
        self._bounties = dict[int, float]()
        self._uses: tuple[Any, Any] = None, None
        """A wiring, and how often its kinds and items have lately been offered and played."""
        self._lately = 0.0
        """The decisions in which those were counted."""

    def note(self, played: Round, done: float) -> None:
        tally, games = played.tally, len(played.outcomes)
        share, ended = (
            _NEW_SHARE if self.games > self.spent else 1,
            games - int(played.outcomes["capped"].sum()),
        )
        self.decisions += share * (max(tally["steps"] / games, 1) - self.decisions)
        if tally["steps"]:
            self.surprise += share * (
                tally["surprises"] / tally["steps"] / TALLY_PARTS - self.surprise
            )
        if ended:
            self.steps += (share if self.steps else 1) * (tally["moves"] / ended - self.steps)
        if played.course is self.course:
            self.aims.note(played.outcomes, done)
            wiring, (known, uses) = self.course.wiring, self._uses
            rows = np.fromiter(wiring.named_rows, int)
            new = np.array([played.offered[rows], played.played[rows]])
            self._uses = wiring, new + (uses * (1 - _NEW_SHARE) if known is wiring else 0)
            self._lately = tally["steps"] + self._lately * (1 - _NEW_SHARE) * (known is wiring)

    def bounties(self, floor: float, most: float) -> NDArray[np.float32]:
        """By row of the heads. Each rises while its kind of move is taken more seldom than `floor`.

        A plan of several unfamiliar steps is never found by single moves at random.
        """
        wiring, uses = self._uses
        by_row = np.zeros(len(self.course.wiring.heads), np.float32)
        if wiring is self.course.wiring:
            for place, (row, (kind, item)) in enumerate(wiring.named_rows.items()):
                if item is None:
                    wanted = floor * min(uses[0, place], _MOST_OFFERS * self._lately)
                    lack = 1 - (uses[1, place] + 1e-9) / (wanted + 1e-9)
                    bounty = self._bounties.get(kind, 0) + most * _BOUNTY_PACE * max(lack, -2)
                    by_row[row] = self._bounties[kind] = min(max(bounty, 0), most)
        return by_row

    def leanings(self, random: np.random.Generator) -> tuple[Any, ...] | None:
        """Rows of the heads, mostly those least played, and about enough to make each likely."""
        wiring, uses = self._uses
        if wiring is not self.course.wiring:
            return None
        rates = np.minimum((uses[1] + 0.05) / (uses[0] + 1), 1)
        odds = (uses[0] > 0.01) * np.minimum(-np.log(rates), _MOST_RARITY) ** 2 + 1e-9
        is_kind = np.array([item is None for _, item in wiring.named_rows.values()])
        for group in (is_kind, ~is_kind):
            odds[group] /= max(odds[group].sum(), 1)
        chosen = random.choice(len(odds), CHOICES, p=odds / odds.sum())
        sizes = (1 - np.log(rates[chosen])) * random.uniform(0.7, 1.5, CHOICES)
        return (
            np.fromiter(wiring.named_rows, int)[chosen],
            sizes * ONE,
            random.choice(_TRIES, CHOICES),
        )
