"""Puts a question's test to each player count and each repeat."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from simkit.schema.errors import unknown
from simkit.schema.findings import Finding, without_effect
from simkit.schema.manifest import BASE, CHANGED, OTHER_SET, repeat_name
from simkit.schema.selectors import Test

from .evidence import Answer, Evidence
from .ladder import Repeat, is_weak
from .ranges import aims, judged
from .verdicts import overall

Truth = bool | None
"""Nothing, where it cannot be told."""
ByCount = Mapping[int, Truth]
Repeats = Mapping[str, ByCount]
OwnTest = Callable[[Answer, int], Truth]
"""Of a kind of study, at a player count."""


@dataclass(frozen=True)
class Reply:
    by_count: ByCount
    depends_on: tuple[str, ...]
    """Any of "players", "bot" and "set"."""
    test: Test
    grounds: Sequence[Finding]
    """Those that the test looked at. The ones that decide it come first."""
    bots: Repeats
    sets: Repeats
    weak_bots: Repeats
    """Beside strong ones. An answer that only these contradict stands, and changes with skill."""

    def agrees(self, other: ByCount) -> Truth:
        """At every count that the study itself has settled."""
        pairs = [(own, other[count]) for count, own in self.by_count.items() if own is not None]
        differs = any_of(None if its is None else its != own for own, its in pairs)
        return None if differs is None else not differs

    @property
    def truth(self) -> Truth:
        decided = {*self.by_count.values()} - {None}
        return decided.pop() if len(decided) == 1 and not self.depends_on else None

    @property
    def word(self) -> str:
        return (
            "it depends"
            if self.depends_on
            else {True: "yes", False: "no", None: "cannot tell"}[self.truth]
        )


def reply_to(evidence: Evidence, answers: Mapping[Repeat, Answer]) -> Reply | None:
    question = evidence.manifest.question
    if not (text := question.yes_if or question.no_if):
        return None
    test = Test.parse(text)
    repeats = dict.fromkeys(one.repeat for one in evidence.manifest.variants if one.repeat)

    def by_count(repeat: Repeat) -> ByCount:
        found = {n: _put(test, evidence, repeat, answers.get(repeat), n) for n in question.players}
        return {n: one if one is None else one == bool(question.yes_if) for n, one in found.items()}

    own, is_strong = by_count(None), not any(map(is_weak, question.bots))
    sets = {one: by_count(one) for one in repeats if one.startswith(OTHER_SET)}
    weak = {one: by_count(one) for one in repeats if is_strong and is_weak(one)}
    bots = {one: by_count(one) for one in repeats if one not in sets | weak}
    depends_on = ["players"] * _differ(own.values())
    for subject, others in (("bot", bots), ("set", sets)):
        each = [own, *others.values()]
        depends_on += [subject] * any(_differ(one[count] for one in each) for count in own)
    counts = sorted(question.players, key=lambda count: (own[count] is None, -count))
    grounds = [
        one for count in counts for one in _tested(test, evidence, None, answers[None], count)
    ]
    return Reply(own, tuple(depends_on), test, grounds, bots, sets, weak)


def _differ(truths: Iterable[Truth]) -> bool:
    return {True, False} <= {*truths}


def _put(
    test: Test, evidence: Evidence, repeat: Repeat, answer: Answer | None, players: int
) -> Truth:
    if test.word:
        if test.word not in (tests := evidence.focus.spec.tests):  # Only in a damaged run.
            raise unknown("test for this kind of study", test.text, tests)
        return tests[test.word](answer, players) if answer else None
    found = _tested(test, evidence, repeat, answer, players)
    return any_of(_moves(one, test.move) for one in found) if test.move else is_within(found)


def _tested(
    test: Test, evidence: Evidence, repeat: Repeat, answer: Answer | None, players: int
) -> list[Finding]:
    """One that moves settles a test, and so does one that misses a goal. Those come first."""
    if not test.selector:
        return []
    if test.move:
        chosen = (
            one
            for one in (answer.key if answer else ())
            if one.by["players"] == players
            and test.selector.selects(one.metric, without_effect(one))
        )
        return sorted(chosen, key=lambda one: (True, None, False).index(_moves(one, test.move)))
    variant = repeat_name(CHANGED, repeat) if evidence.focus.spec.compares else repeat or BASE
    aimed, _ = aims([test.text], evidence.of(variant), evidence.manifest)
    found = (
        one for one in judged([*aimed.values()], evidence.alpha) if one.by["players"] == players
    )
    return sorted(found, key=lambda one: ((False, None, True).index(is_within([one])), _room(one)))


def _room(finding: Finding) -> float:
    """How far inside its range it is."""
    assert finding.judgment
    least, most = finding.judgment.limits
    return min(finding.estimate - least, most - finding.estimate)


def is_within(findings: Iterable[Finding]) -> Truth:
    return {"within": True, "beyond": False, "unclear": None}[overall(findings)]


def any_of(truths: Iterable[Truth]) -> Truth:
    found = {*truths}
    return True if True in found else False if found == {False} else None


def _moves(finding: Finding, move: str) -> Truth:
    """To rise or fall is to go that way at all. To change is to go far enough to matter."""
    judged = finding.judgment
    if not judged or judged.doubt == "mostly capped":
        return None
    if move == "changes":
        return None if judged.verdict == "unclear" else judged.verdict == "beyond"
    low, high = (judged.low, judged.high) if move == "rises" else (-judged.high, -judged.low)
    return True if low > 0 else False if high < judged.tolerance and not judged.doubt else None
