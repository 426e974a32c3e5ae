"""The flaws that an audit looks for, and what it finds of each."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from typing import Any, Literal, NamedTuple

from simkit.analysis.estimate import ALPHA

from .amounts import Amount
from .record import Aim, How, Test

Result = Literal["fine", "problem", "unclear", "not applicable"]
KINDS = (
    *("seat", "start", "item", "action", "track", "strategy"),
    *("snowball", "luck", "difficulty", "length", "stall"),
)
MOST_LOOKS = 8
"""A test is judged after each time that it gets more games, and that is at most this often."""


class _Scale(NamedTuple):
    kind: str
    limit: float
    """An amount that is surely over this is a problem."""
    ceiling: float
    """Otherwise, one that is surely under this is fine."""
    weight: float
    slope: float
    """How much it matters is the weight, and the slope times its size."""


class Flaw(_Scale, Enum):
    """Those that tend to cause others weigh more. docs/audit.md says what each amount is."""

    STALL = "stall", 0.005, 0.0125, 2, 1
    UNFAIR_SEAT = "seat", 1, 1.5, 0.3, 2
    UNFAIR_START = "start", 1, 1.5, 0.3, 1.5
    UNFAIR_MATCHUP = "start", 2.5, 3.75, 0.2, 0.5
    STRONG_ITEM = "item", 0.15, 0.225, 0.35, 0.9
    TOO_EASY = "difficulty", 0.4, 0.42, 0.3, 1
    TOO_HARD = "difficulty", 0.4, 0.42, 0.31, 1
    LEVELS_OUT_OF_ORDER = "difficulty", 1, 1.5, 0.4, 1
    DOMINANT_ACTION = "action", 0.3, 0.4, 0.3, 0.4
    SNOWBALL = "snowball", 0.25, 0.32, 0.2, 0.65
    AIMLESS_STALL = "stall", 0.05, 0.075, 0.23, 0.02
    UNREACHED_ITEM = "item", 0.9, 0.95, 0.21, 0.02
    WEAK_ITEM = "item", 0.1, 0.15, 0.2, 0.02
    POINTLESS_ACTION = "action", 0.1, 0.15, 0.17, 0.02
    SIMPLE_PLAN = "strategy", 0.2, 0.3, 0.13, 0.06
    EXPLOIT = "strategy", 0.3, 0.4, 0.12, 0.06
    COMPULSORY_ACTION = "action", 0.8, 0.85, 0.1, 0.05
    FOREGONE_ACTION = "action", 0.3, 0.4, 0.08, 0.02
    DECIDING_TRACK = "track", 0.85, 0.9, 0.08, 0.05
    FINISHED_TRACK = "track", 0.9, 0.93, 0.07, 0.05
    UNUSED_ENDING = "length", 0.8, 0.9, 0.06, 0.02
    UNEVEN_LENGTH = "length", 0.15, 0.2, 0.06, 0.1
    LUCK = "luck", 0.8, 0.85, 0.05, 0.05


@dataclass(frozen=True)
class Check:
    """One thing that may be wrong. The higher its amount, the worse."""

    flaw: Flaw
    players: int
    subject: str
    test: Test
    amount: Amount | None
    """Nothing, until its test has been played."""
    name: str = ""
    """The subject, in the game's words."""
    group: str = ""
    """Checks of one flaw with the same group, such as the seats, make one problem."""
    shown: Amount | None = None
    usual: float = 0
    """Its sentence sets the first of these two beside the second."""
    facts: dict[str, Any] = field(default_factory=dict)
    """Whatever else that sentence says."""
    scale: float = 1
    """Of its flaw's limit and ceiling."""
    unit: float = 1
    """The amount at which its size is 1."""
    importance: float = 1
    guide: Amount | None = None
    guiding: tuple[Test, ...] = ()
    """What a search goes by and the tests that it plays, if not its amount and test."""
    unlearned: Amount | None = None
    """The amount before the restricted bot relearned, by which editions are compared."""
    suggested: Mapping[str, range] = field(default_factory=dict)
    """By key, the settings that would bring its item into line with the others."""
    wants: tuple[Test, ...] = ()
    """Further tests, without which it cannot be a problem."""
    is_excused: bool = False
    """It is fine whatever its amount."""
    result: Result = "unclear"

    @property
    def aim(self) -> Aim:
        return Aim(self.flaw.name, self.players, self.group)

    @property
    def is_preferring(self) -> bool:
        return self.test.how is How.PREFER

    @property
    def is_of_moves(self) -> bool:
        return bool(self.test.subject) or self.flaw.kind == "item"

    @property
    def limit(self) -> float:
        return self.flaw.limit * self.scale

    @property
    def ceiling(self) -> float:
        return self.flaw.ceiling * self.scale

    @property
    def is_over(self) -> bool:
        return bool(self.amount and self.amount.value > self.limit)

    @property
    def seems_wrong(self) -> bool:
        return self.is_over and not self.is_excused

    @property
    def compared(self) -> Amount | None:
        return self.unlearned or self.amount

    @property
    def matters(self) -> float:
        size = self.amount.value / self.unit if self.amount else 0
        return self.importance * (self.flaw.weight + self.flaw.slope * min(size, 1))

    def judged(self, family: int) -> "Check":
        """To call all of a family fine needs no widening: that is wrong only if the worst is."""
        result: Result = "fine" if self.is_excused else "unclear"
        if self.amount and not self.is_excused:
            doubt = self.amount.doubt
            if self.amount.interval(ALPHA / (family * MOST_LOOKS))[0] > self.limit:
                result = "unclear" if self.wants or doubt == "mostly capped" else "problem"
            elif self.amount.interval()[1] < self.ceiling and not doubt:
                result = "fine"
        return replace(self, result=result)


def result_of(checks: Iterable[Check]) -> Result:
    found = {one.result for one in checks}
    order: Sequence[Result] = ("problem", "unclear", "fine")
    return next((one for one in order if one in found), "not applicable")


def worst(checks: Iterable[Check]) -> Check:
    """Of two seats that are as far from even, the one that is ahead."""

    def size(check: Check) -> tuple[bool, float, bool]:
        amount = round(check.amount.value / check.limit, 9) if check.amount else -1e9
        is_ahead = bool(check.shown and check.shown.value > check.usual)
        return check.result == "problem", amount, is_ahead

    return max(checks, key=size)
