"""From the tallies of a run to its findings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from simkit.schema.findings import Finding
from simkit.schema.manifest import OTHER_SET
from simkit.schema.parsers import SHARES
from simkit.schema.selectors import Selector

from .estimate import Kind
from .evidence import Answer, Evidence, by_variant
from .ladder import Across, Repeat, across_answers, across_levels, by_skill
from .levels import measure, measure_slices
from .replies import Reply, reply_to
from .selection import Focus
from .tally import Tally

_UNSEEN_SHORTFALL = 2
_MOSTLY_LASTING = 0.9


@dataclass(frozen=True)
class Analysis:
    findings: list[Finding]
    evidence: Evidence
    answer: Answer
    ladder: Sequence[Across] = ()
    sets: Sequence[Across] = ()
    """These two are the repeats with other bots, and on other stand-ins."""
    sliced: Sequence[Finding] = ()
    """What `--by` and `--where` asked for."""
    reply: Reply | None = None

    @property
    def all_findings(self) -> list[Finding]:
        """A slice that the run has anyway appears once."""
        if not self.sliced:
            return self.findings
        known = {_as_a_slice(one) for one in self.findings}
        return [*self.findings, *(one for one in self.sliced if _as_a_slice(one) not in known)]


def analyse(focus: Focus, tallies: Sequence[Tally]) -> Analysis:
    levels, sliced = measure(focus, tallies), measure_slices(focus, tallies)
    evidence = Evidence(focus, tallies, by_variant(levels), None, by_variant(sliced))
    repeats = list(dict.fromkeys(one.repeat for one in focus.manifest.variants if one.repeat))
    drawn = [repeat for repeat in repeats if repeat.startswith(OTHER_SET)]
    bots = [repeat for repeat in repeats if repeat not in drawn]
    answers: dict[Repeat, Answer] = {None: focus.spec.answer(evidence)}
    if focus.spec.compares:
        answers |= {one: focus.spec.answer(replace(evidence, repeat=one)) for one in repeats}
        has_goals = bool(focus.spec.ranges(focus.manifest.question))
        across = partial(across_answers, answers, has_goals=has_goals)
    else:
        across = partial(across_levels, focus, [*levels, *sliced])
    ladder, sets = by_skill(across, focus.manifest.question.bots, bots), [*across(drawn)]
    added = [finding for answer in answers.values() for finding in answer.findings]
    findings = focus.spec.listed([one.finding for one in levels], added)
    of_slices = [one.finding for one in sliced]
    return Analysis(
        findings, evidence, answers[None], ladder, sets, of_slices, reply_to(evidence, answers)
    )


def _as_a_slice(finding: Finding) -> object:
    """The same in whichever order its keys come."""
    return finding.variant, finding.against, finding.metric, frozenset(finding.by.items())


@dataclass(frozen=True)
class Precision:
    asked: str
    wanted: float
    """Half the width of an interval, in the finding's own units."""
    findings: Sequence[Finding]
    """None, if no game has shown them yet."""

    @property
    def widest(self) -> Finding | None:
        return max(self.findings, key=_half_width, default=None)

    @property
    def is_reached(self) -> bool:
        return bool(self.widest and _half_width(self.widest) <= self.wanted)

    @property
    def shortfall(self) -> float:
        """How many times too wide the widest is that more games would narrow. 0 if none is."""
        if not self.findings:
            return _UNSEEN_SHORTFALL
        halves = (_half_width(one) for one in self.findings if one.lasting < _MOSTLY_LASTING)
        return max((half / self.wanted for half in halves if half > self.wanted), default=0)


def _half_width(finding: Finding) -> float:
    return (finding.high - finding.low) / 2


def precisions(analysis: Analysis) -> Iterator[Precision]:
    focus, manifest = analysis.evidence.focus, analysis.evidence.manifest
    own = focus.spec.awaited(analysis.findings, manifest)
    for asked, wanted in manifest.question.until.items():
        selector = Selector.parse(asked)
        if asked != SHARES:
            found = [one for one in own if selector.selects(one.metric, one.by)]
        elif focus.spec.awaits_answer:
            key = analysis.answer.key
            found = [one for one in key if focus.metrics[one.metric].kind is Kind.SHARE]
        else:
            levels = (one for one in own if one.variant in analysis.evidence.levels)
            found = [one for one in levels if focus.is_of_wins(one.metric, one.by)]
        in_points = focus.metrics[selector.metric].kind is Kind.SHARE
        yield Precision(asked, wanted / 100 if in_points else wanted, found)
