"""An audit's problems, worst first, and their fixes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from simkit.analysis import metrics
from simkit.analysis.evidence import Answer, Evidence
from simkit.analysis.replies import Truth, any_of
from simkit.analysis.selection import AnalysisSpec
from simkit.schema.findings import Finding
from simkit.schema.manifest import BASE

from . import actions, items, plain_play
from .counting import KEPT, LEADER_WINS, tally_audited
from .flaws import KINDS, Check, Flaw, Result, result_of, worst
from .look import Look
from .record import PLAIN, Aim, Attempt, Edition, Record

_EXAMINERS: dict[Callable[[Look], Iterable[Check]], tuple[str, ...]] = {
    plain_play.stalls: ("stall",),
    plain_play.seats: ("seat",),
    plain_play.starts: ("start",),
    plain_play.difficulty: ("difficulty",),
    plain_play.snowball: ("snowball",),
    plain_play.tracks: ("track",),
    plain_play.length: ("length",),
    plain_play.luck: ("luck",),
    items.items: ("item", "strategy"),
    actions.actions: ("action", "strategy"),
    actions.best_response: ("strategy",),
}
"""Each with the kinds that it checks."""
_NOT_BY_EXCUSE = (Flaw.COMPULSORY_ACTION, Flaw.WEAK_ITEM)
"""A card is no less dead for being free, nor an action less needed for others being needed too."""
_STILL_OFFERED = 0.2
_OF_A_SOLITAIRE = 0.3
"""The importance of a count at which there is nothing to win, if there is at others."""


@dataclass(frozen=True)
class Fix:
    edition: Edition
    after: Check | None
    """The worst of the problem's checks there, if any is left."""
    is_confirmed: bool


@dataclass(frozen=True)
class Problem:
    check: Check
    fix: Fix | None
    attempts: Sequence[Attempt]


@dataclass(frozen=True, kw_only=True)
class Audit(Answer):
    evidence: Evidence
    record: Record
    _checks: dict[str, list[Check]] = field(default_factory=dict)

    def look(self, edition: Edition, players: int) -> Look:
        return Look(self.evidence, self.record, edition, players)

    def checks(self, edition: Edition | None) -> list[Check]:
        """All of them, at every count. The checks of one flaw share the risk of a false problem."""
        if edition and edition.name not in self._checks:
            looks = [self.look(edition, one) for one in self.evidence.manifest.question.players]
            found = [check for look in looks for examine in _EXAMINERS for check in examine(look)]
            lesser = [one.players for one in looks if not one.sides.has_wins]
            lesser *= len(lesser) < len(looks)
            found = [
                replace(one, importance=one.importance * _OF_A_SOLITAIRE)
                if one.players in lesser
                else one
                for one in found
            ]
            families = Counter(one.flaw for one in found)
            self._checks[edition.name] = [one.judged(families[one.flaw]) for one in found]
        return self._checks[edition.name] if edition else []

    def aimed_at(self, aim: Aim, edition: Edition) -> list[Check]:
        """A trial's are not judged."""
        if edition.role != "trial":
            return [one for one in self.checks(edition) if one.aim == aim]
        look, kind = self.look(edition, aim.players), Flaw[aim.flaw].kind
        examiners = (examine for examine, kinds in _EXAMINERS.items() if kind in kinds)
        return [one for examine in examiners for one in examine(look) if one.aim == aim]

    def result(self, kind: str, players: int) -> Result:
        if not self.record.surveys:
            return "unclear"
        own = (one for one in self.checks(self.record.present) if one.players == players)
        return result_of(one for one in own if one.flaw.kind == kind)

    @cached_property
    def problems(self) -> list[Problem]:
        groups = defaultdict(list)
        for check in self.checks(self.record.present):
            groups[check.aim].append(check)
        found = (worst(own) for own in groups.values() if result_of(own) == "problem")
        return [
            Problem(
                one, self._fix(one.aim), [it for it in self.record.attempts if it.aim == one.aim]
            )
            for one in sorted(found, key=lambda one: -one.matters)
        ]

    @cached_property
    def chain(self) -> list[Edition]:
        """The changes that hold. Each builds on the one before."""
        held = filter(self.holds, self.record.attempts)
        return [self.record.editions[one.confirmation or ""] for one in held]

    @property
    def confirmed(self) -> list[Edition]:
        """One that makes a known problem larger counts only together with a later one."""
        return [one for one in self.chain if not any(self.made_worse(one))]

    def holds(self, attempt: Attempt) -> bool:
        """Whether its change mended its problem on fresh deals, and brought no new one."""
        if not (attempt.is_over and attempt.confirmation):
            return False
        edition = self.record.editions[attempt.confirmation]
        known = {one.aim for one in self._present.values() if one.result == "problem"}
        is_harmless = all(one.aim in known for one in self.made_worse(edition))
        return is_harmless and self.is_mended(attempt.aim, edition)

    def is_mended(self, aim: Aim, edition: Edition) -> bool:
        """An item or an action must not have gone from one flaw to another, or out of reach."""
        flaw, look = Flaw[aim.flaw], self.look(edition, aim.players)
        own = [one for one in self.checks(edition) if one.aim[1:] == aim[1:]]
        is_of_moves = flaw.kind in ("item", "action")
        if is_of_moves and _offers(look, aim) < _STILL_OFFERED * _offers(
            replace(look, edition=self.record.editions[""]), aim
        ):
            return False
        alike = [
            one for one in own if one.flaw is flaw or (is_of_moves and one.flaw.kind == flaw.kind)
        ]
        if flaw in _NOT_BY_EXCUSE and any(one.flaw is flaw and one.is_over for one in own):
            return False
        if alike:
            return result_of(alike) == "fine"
        # An action that is neither rare nor forced, and has no alternative, needs no check.
        return flaw.kind == "action" and look.tests_moves and look.survey() is not None

    def made_worse(self, edition: Edition) -> Iterator[Check]:
        for check in self.checks(edition):
            is_changed = any(key.startswith(f"{check.group}.") for key in edition.values)
            # Which of many items a bot leaves alone varies from one training to the next.
            is_its_doing = check.flaw is not Flaw.WEAK_ITEM or is_changed
            is_its_doing &= check.flaw.kind == "stall" or not self._hid_all(check.players)
            if check.result == "problem" and is_its_doing and self.has_grown(check):
                yield check

    def _hid_all(self, players: int) -> bool:
        """Whether so few games ended, before any change, that no other problem could be seen."""
        capped = self.look(self.record.editions[""], players).level(PLAIN, metrics.CAPPED)
        return bool(capped and capped.value > metrics.MOSTLY_CAPPED)

    def has_grown(self, check: Check) -> bool:
        """Whether it is new, or surely larger than before any change."""
        earlier = self._present.get((check.aim, check.subject, check.is_preferring))
        if not (earlier and earlier.compared and check.compared) or earlier.is_excused:
            return True
        return (check.compared - earlier.compared).interval()[0] > check.limit / 2

    @cached_property
    def _present(self) -> dict[tuple[Aim, str, bool], Check]:
        checks = self.checks(self.record.present)
        return {(one.aim, one.subject, one.is_preferring): one for one in checks}

    def _fix(self, aim: Aim) -> Fix | None:
        def fix(edition: Edition, is_confirmed: bool) -> Fix:
            own = self.aimed_at(aim, edition)
            return Fix(edition, worst(own) if own else None, is_confirmed)

        for edition in (one for one in self.confirmed if self.is_mended(aim, one)):
            return fix(edition, self.record.learner != "none")
        for attempt in (one for one in self.record.attempts if one.aim == aim and one.confirmation):
            edition = self.record.editions[attempt.confirmation or ""]
            own = self.aimed_at(aim, edition)
            is_refuted = not self.is_mended(aim, edition) and any(one.is_over for one in own)
            is_refuted |= not self.holds(attempt) and any(self.made_worse(edition))
            if attempt.is_over and not is_refuted:
                return fix(edition, False)
        return None


def _offers(look: Look, aim: Aim) -> float:
    """Of an item or a kind of action, to one player in a game."""
    if not (survey := look.survey()):
        return 0
    own = (one for one in survey.choices if (one.item or one.kind) == aim.group)
    return sum(one.offered for one in own) / survey.seat_games


def audit_of(evidence: Evidence) -> Audit:
    return Audit(evidence=evidence, record=Record.of(evidence.manifest))


def _listed(levels: list[Finding], _added: list[Finding]) -> list[Finding]:
    kept = {one.name for one in KEPT}
    return [one for one in levels if one.variant == BASE or one.metric in kept]


def _has_a_problem(answer: Answer, players: int) -> Truth:
    assert isinstance(answer, Audit)
    truths = {"problem": True, "unclear": None}
    return any_of(truths.get(answer.result(kind, players), False) for kind in KINDS)


ANALYSIS = AnalysisSpec(
    *(audit_of, "two", (LEADER_WINS,)),
    tally=tally_audited,
    listed=_listed,
    tests={"problem": _has_a_problem},
    judged_apart=True,
)
