"""What each item is worth by experiment, which are outliers, and which pairs add up to more."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from simkit.analysis import metrics
from simkit.analysis.contrast import Contrast, Terms
from simkit.analysis.estimate import Kind
from simkit.analysis.evidence import Answer, Claim, Evidence
from simkit.analysis.selection import AnalysisSpec
from simkit.analysis.tally import Metric
from simkit.analysis.verdicts import Band, Case, judge
from simkit.schema.findings import Finding
from simkit.schema.manifest import BASE, Variant

from .options import GRANT

WORTH = Metric("worth", Kind.SHARE, "In cards, the win share that an item adds", words="worth")
WORTH_POINTS = Metric(
    "worth_points",
    Kind.MEAN,
    "In cards, the lead in points that an item adds",
    words="worth in points",
)
SYNERGY = Metric(
    "synergy", Kind.SHARE, "In cards, the win share of a pair beyond its parts", words="synergy"
)
SYNERGY_POINTS = Metric(
    "synergy_points",
    Kind.MEAN,
    "In cards, the points of a pair beyond its parts",
    words="synergy in points",
)


@dataclass(frozen=True)
class Worth:
    """Of one item, or of a pair beyond its parts."""

    wins: Finding
    points: Finding


@dataclass(frozen=True)
class Worths(Answer):
    items: Sequence[Worth] = ()
    pairs: Sequence[Worth] = ()


@dataclass(frozen=True)
class _Effect:
    """What the marked seat gained, as sums of estimates."""

    variant: Variant
    players: int
    games: int
    wins: Terms
    even: float
    """The constant that goes with `wins`."""
    points: Terms

    def less(self, *others: "_Effect", weight: float = 1) -> "_Effect":
        return replace(
            self,
            wins=[*self.wins, *((-weight * w, one) for other in others for w, one in other.wins)],
            even=self.even - weight * sum(other.even for other in others),
            points=[*self.points, *((-weight * w, e) for other in others for w, e in other.points)],
        )


def worths(evidence: Evidence) -> Worths:
    effects = {
        (variant.point, players): effect
        for variant in evidence.variants
        for players in evidence.manifest.question.players
        if variant.point and (effect := _effect(evidence, variant, players))
    }
    singles = [one for one in effects.values() if len(one.variant.point) == 2]
    pairs = []
    for ((experiment, *items), players), effect in effects.items():
        parts = [effects.get(((experiment, item), players)) for item in items]
        if len(items) == 2 and all(parts):
            pairs.append(effect.less(*filter(None, parts)))
    items_, pairs_ = _items(evidence, singles), _pairs(evidence, pairs)
    findings = [finding for one in (*items_, *pairs_) for finding in (one.wins, one.points)]
    key = [*(one.wins for one in items_), *(one.points for one in pairs_)]
    return Worths(findings, key, items_, pairs_)


def _effect(evidence: Evidence, variant: Variant, players: int) -> _Effect | None:
    """Without the experiment the marked seat is like any other: an even share, and no lead."""
    levels = evidence.of(variant.name)
    marked, other = ((("players", players), ("bot", bot)) for bot in variant.bots)
    wins = levels.get((metrics.WIN_SHARE.name, marked))
    own, rivals = (levels.get((metrics.SCORE.name, by)) for by in (marked, other))
    if not (wins and own and rivals and Contrast.of([(1, wins.estimate)])):
        return None
    sign = 1 if variant.point[0] == GRANT else -1
    points = [(sign, own.estimate), (-sign, rivals.estimate)]
    return _Effect(variant, players, wins.played, [(sign, wins.estimate)], -sign / players, points)


def _contrast(terms: Terms, constant: float = 0) -> Contrast:
    contrast = Contrast.of(terms, constant)
    assert contrast, "every effect has enough deals"
    return contrast


def _worth(evidence: Evidence, effect: _Effect) -> Worth:
    experiment, first, *second = effect.variant.point
    group, _, item = first.partition(".")
    by: dict[str, int | str] = {"players": effect.players, "experiment": experiment}
    by |= {"item": first, "with": second[0]} if second else {"group": group, "item": item}
    names = (SYNERGY, SYNERGY_POINTS) if second else (WORTH, WORTH_POINTS)
    contrasts = _contrast(effect.wins, effect.even), _contrast(effect.points)
    claims = (
        Claim(metric.name, effect.variant.name, by, contrast, 0, effect.games, effect.games)
        for metric, contrast in zip(names, contrasts, strict=True)
    )
    return Worth(*map(evidence.unjudged, claims))


def _items(evidence: Evidence, effects: Sequence[_Effect]) -> list[Worth]:
    """Each is judged against the typical item of its group: the mean of the middle half."""
    groups = defaultdict(list)
    for effect in effects:
        worth = _worth(evidence, effect)
        by = worth.wins.by
        groups[by["players"], by["experiment"], by["group"]].append((worth, effect))
    found: list[Worth] = []
    tested = {}
    for group in groups.values():
        group.sort(key=lambda pair: -pair[0].wins.estimate)
        # An item whose games did not finish says nothing of what is typical.
        sound = [one for _, one in group if not _contrast(one.wins).doubt]
        sound = sound or [one for _, one in group]
        skipped = (len(sound) + 1) // 4
        middle = sound[skipped : len(sound) - skipped]
        for worth, effect in group:
            beside = effect.less(*middle, weight=1 / len(middle))
            if len(group) > 1:
                tested[len(found)] = (worth.wins, _contrast(beside.wins, beside.even))
            found.append(worth)
    given = evidence.manifest.tolerances
    tolerance = given.get(WORTH.name, given[metrics.WIN_SHARE.name]) / 100
    judged = _discoveries([(*one, tolerance) for one in tested.values()], evidence.alpha)
    for place, finding in zip(tested, judged, strict=True):
        found[place] = replace(found[place], wins=finding)
    return found


def _pairs(evidence: Evidence, effects: Sequence[_Effect]) -> list[Worth]:
    """Judged on points, since win shares do not add up even for unrelated items."""
    found, tested = [_worth(evidence, effect) for effect in effects], []
    for worth, effect in zip(found, effects, strict=True):
        key = (metrics.SCORE.name, (("players", effect.players),))
        score = evidence.of(evidence.named(BASE)).get(key) or evidence.of(effect.variant.name)[key]
        usual = score.tolerance(evidence.manifest)
        tolerance = evidence.manifest.tolerances.get(SYNERGY_POINTS.name, usual)
        tested.append((worth.points, _contrast(effect.points), tolerance))
    judged = zip(found, _discoveries(tested, evidence.alpha), strict=True)
    ranked = (replace(worth, points=points) for worth, points in judged)
    return sorted(ranked, key=lambda worth: -worth.points.estimate)


def _discoveries(tested: Sequence[tuple[Finding, Contrast, float]], alpha: float) -> list[Finding]:
    """Benjamini-Hochberg, as intervals: each is widened for the share that is not flagged.

    A contrast is the finding's distance from its reference.
    """
    flagged, findings = len(tested), list[Finding]()
    while tested:
        findings = []
        for finding, contrast, tolerance in tested:
            bounds = (-1, 1) if finding.metric == WORTH.name else contrast.bounds
            own = replace(contrast, value=finding.estimate, bounds=bounds)
            case = Case(
                own, Band.around(finding.estimate - contrast.value, tolerance), finding.games
            )
            judgment = judge(case, len(tested), alpha * flagged)
            findings.append(replace(finding, judgment=judgment))
        beyond = max(sum(one.verdict == "beyond" for one in findings), 1)
        if beyond >= flagged:
            break
        flagged = beyond
    return findings


ANALYSIS = AnalysisSpec(
    worths, "many", (WORTH, WORTH_POINTS, SYNERGY, SYNERGY_POINTS), awaits_answer=True
)
