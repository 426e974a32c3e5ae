"""Puts a question's test to each player count and each repeat."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass

from simkit.schema.errors import unknown
from simkit.schema.findings import Finding, without_effect
from simkit.schema.manifest import BASE, CHANGED, OTHER_SET, repeat_name
from simkit.schema.selectors import Test

from .evidence import Answer, Evidence
from .ladder import Repeat
from .ranges import aims, judged
from .verdicts import overall

Truth = bool | None
"""Nothing, where it cannot be told."""
OwnTest = Callable[[Answer, int], Truth]
"""Of a kind of study, at a player count."""


@dataclass(frozen=True)
class Reply:
    by_count: Mapping[int, Truth]
    depends_on: tuple[str, ...]
    """Any of "players", "bot" and "set"."""
    test: Test
    grounds: Sequence[Finding]
    """Those that the test looked at. The ones that decide it come first."""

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
    test, repeats = (
        Test.parse(text),
        dict.fromkeys(one.repeat for one in evidence.manifest.variants),
    )

    def truth(repeat: Repeat, players: int) -> Truth:
        found = _put(test, evidence, repeat, answers.get(repeat), players)
        return found if found is None else found == bool(question.yes_if)

    truths = {one: {count: truth(one, count) for count in question.players} for one in repeats}
    own = truths.pop(None)
    depends_on = ["players"] * _differ(own.values())
    for subject, is_set in (("bot", False), ("set", True)):
        each = [
            own,
            *(found for one, found in truths.items() if str(one).startswith(OTHER_SET) == is_set),
        ]
        depends_on += [subject] * any(_differ(one[count] for one in each) for count in own)
    counts = sorted(question.players, key=lambda count: (own[count] is None, -count))
    grounds = [
        one for count in counts for one in _tested(test, evidence, None, answers[None], count)
    ]
    return Reply(own, tuple(depends_on), test, grounds)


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
    variant = repeat_name(CHANGED if evidence.focus.spec.compares else BASE, repeat)
    aimed, _ = aims([test.text], evidence.of(variant), evidence.manifest)
    found = (
        one for one in judged([*aimed.values()], evidence.alpha) if one.by["players"] == players
    )
    return sorted(found, key=lambda one: (False, None, True).index(is_within([one])))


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
