"""What each item is worth by experiment, which are outliers, and which pairs add up to more."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import polars as pl

from simkit.analysis import metrics
from simkit.analysis.contrast import Contrast, Terms
from simkit.analysis.estimate import Kind
from simkit.analysis.evidence import Answer, Claim, Evidence
from simkit.analysis.finished import Finished
from simkit.analysis.prices import PriceLine, costs_in
from simkit.analysis.replies import Truth, any_of
from simkit.analysis.selection import AnalysisSpec
from simkit.analysis.tally import WIN_UNIT, Metric, Tally
from simkit.analysis.verdicts import Band, Case, judge
from simkit.schema.findings import Finding
from simkit.schema.manifest import BASE, Part, Variant

from .options import CONTROL, GRANT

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
TEAM_LEAD = Metric(
    "team_lead",
    Kind.MEAN,
    "In cards, the points by which the tried seat's team leads the mean rival team",
    WIN_UNIT,
    words="team's lead",
)


@dataclass(frozen=True)
class Worth:
    """Of one item, or of a pair beyond its parts."""

    wins: Finding | None
    """Nothing, where there is no rival and the game cannot be lost."""
    points: Finding
    is_priced: bool = False
    """Whether it is judged against what its price buys, and not against the typical item."""

    @property
    def main(self) -> Finding:
        return self.wins or self.points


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

    @property
    def main(self) -> Contrast:
        return _contrast(self.wins, self.even) if self.wins else _contrast(self.points)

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
    findings = [
        finding for one in (*items_, *pairs_) for finding in (one.wins, one.points) if finding
    ]
    key = [*(one.main for one in items_), *(one.points for one in pairs_)]
    return Worths(findings, key, items_, pairs_)


def _effect(evidence: Evidence, variant: Variant, players: int) -> _Effect | None:
    """Without the experiment the marked seat is like any other: an even share, and no lead.

    Where there is no rival, it is set against plain play.
    """
    sides, count = evidence.manifest.sides(players), ("players", players)
    sign = 1 if variant.point[0] == GRANT else -1
    own, plain = evidence.of(variant.name), evidence.of(evidence.named(CONTROL))
    marked, other = ((count, ("bot", bot)) for bot in variant.bots)
    score, better = metrics.SCORE.name, sign * sides.direction
    if sides.has_rivals:
        wins = [(sign, own.get((metrics.WIN_SHARE.name, marked)))]
        points = [(better, own.get((score, marked))), (-better, own.get((score, other)))]
        if sides.has_teams:
            points = [(better, own.get((TEAM_LEAD.name, (count,))))]
    else:
        rate, mean = ((name, (count,)) for name in (metrics.WIN_RATE.name, score))
        wins = [(sign, own.get(rate)), (-sign, plain.get(rate))] * sides.has_win_rate
        points = [(better * players, own.get(mean)), (-better * players, plain.get(mean))]
    of_wins, of_points = (
        [(w, one.estimate) for w, one in terms if one] for terms in (wins, points)
    )
    every = [*of_wins, *of_points]
    if len(every) < len(wins) + len(points) or not Contrast.of(every):
        return None
    games, even = own[score, (count,)].played, -sign * sides.even * sides.has_rivals
    return _Effect(variant, players, games, of_wins, even, of_points)


def _tally_team_lead(tally: Tally, finished: Finished, part: Part) -> None:
    sides, marked = finished.sides, part.seatings[0][0]
    if sides.has_teams and len(part.seatings) > 1:
        totals = finished.by_side(finished.players["score"])
        leads = sides.count * totals - totals.sum(axis=1, keepdims=True)
        of_seats = np.ravel(leads[:, sides.of_seats]) * (TEAM_LEAD.unit // (sides.count - 1))
        rows = finished.players.select("deal", "seat", "bot", lead=pl.Series(of_seats))
        tally.add_means(finished.weighed(rows.filter(bot=marked)), {TEAM_LEAD: "lead"})


def _contrast(terms: Terms, constant: float = 0) -> Contrast:
    contrast = Contrast.of(terms, constant)
    assert contrast, "every effect has enough deals"
    return contrast


def _worth(evidence: Evidence, effect: _Effect) -> Worth:
    experiment, first, *second = effect.variant.point
    group, _, item = first.partition(".")
    by: dict[str, int | str] = {"players": effect.players, "experiment": experiment}
    by |= {"item": first, "with": second[0]} if second else {"group": group, "item": item}
    of_wins, of_points = (SYNERGY, SYNERGY_POINTS) if second else (WORTH, WORTH_POINTS)

    def found(metric: Metric, contrast: Contrast) -> Finding:
        games = effect.games, effect.games
        return evidence.unjudged(Claim(metric.name, effect.variant.name, by, contrast, 0, *games))

    wins = found(of_wins, effect.main) if effect.wins else None
    return Worth(wins, found(of_points, _contrast(effect.points)))


def _items(evidence: Evidence, effects: Sequence[_Effect]) -> list[Worth]:
    """Each is judged against what is usual in its group, at its price if worth goes with that."""
    groups = defaultdict(list)
    for effect in effects:
        worth = _worth(evidence, effect)
        by = worth.main.by
        groups[by["players"], by["experiment"], by["group"]].append((worth, effect))
    found: list[Worth] = []
    tested = {}
    for group in groups.values():
        group.sort(key=lambda pair: -pair[0].main.estimate)
        # An item whose games did not finish says nothing of what is typical.
        sound = [one for _, one in group if not one.main.doubt]
        sound = sound or [one for _, one in group]
        skipped = (len(sound) + 1) // 4
        middle = sound[skipped : len(sound) - skipped]
        at_price = _by_price(evidence, sound)
        for worth, effect in group:
            usual, beside = at_price(effect) or [(1 / len(middle), one) for one in middle], effect
            for weight, one in usual:
                beside = beside.less(one, weight=weight)
            worth = replace(worth, is_priced=bool(at_price(effect)))
            if len(group) > 1:
                tested[len(found)] = (worth.main, beside.main, _tolerance(evidence, effect))
            found.append(worth)
    judged = _discoveries([*tested.values()], evidence.alpha)
    for place, finding in zip(tested, judged, strict=True):
        old = found[place]
        found[place] = replace(old, wins=finding) if old.wins else replace(old, points=finding)
    return found


def _by_price(
    evidence: Evidence, effects: Sequence[_Effect]
) -> Callable[[_Effect], list[tuple[float, _Effect]]]:
    """The weights that give the usual worth at an item's price. A forbidden item is paid for."""
    experiment, first = effects[0].variant.point
    values = evidence.manifest.with_costs(evidence.manifest.values_of(effects[0].variant))
    costs = costs_in(first.partition(".")[0], values)

    def cost(effect: _Effect) -> int:
        return costs.get(effect.variant.point[1], 0)

    line = PriceLine.through([(cost(one), one.main.value) for one in effects])
    if not (line and experiment == GRANT):
        return lambda _effect: []
    nearest = sorted(effects, key=lambda one: abs(line.cost_of(one.main.value) - cost(one)))
    kept = nearest[: len(nearest) - (len(nearest) + 1) // 4]
    fit = np.linalg.pinv(np.array([[1, cost(one)] for one in kept]))
    return lambda effect: [*zip((np.array([1, cost(effect)]) @ fit).tolist(), kept, strict=True)]


def _tolerance(evidence: Evidence, effect: _Effect) -> float:
    given = evidence.manifest.tolerances
    if effect.wins:
        return given.get(WORTH.name, given[metrics.WIN_SHARE.name]) / 100
    return given.get(WORTH_POINTS.name, _of_scores(evidence, effect))


def _of_scores(evidence: Evidence, effect: _Effect) -> float:
    """The usual tolerance."""
    key = (metrics.SCORE.name, (("players", effect.players),))
    score = evidence.of(evidence.named(BASE)).get(key) or evidence.of(effect.variant.name)[key]
    return score.tolerance(evidence.manifest)


def _pairs(evidence: Evidence, effects: Sequence[_Effect]) -> list[Worth]:
    """Judged on points, since win shares do not add up even for unrelated items."""
    found, tested = [_worth(evidence, effect) for effect in effects], []
    for worth, effect in zip(found, effects, strict=True):
        usual = _of_scores(evidence, effect)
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


def _stands_out(signs: tuple[int, ...], answer: Answer, players: int) -> Truth:
    def truth(one: Finding) -> Truth:
        assert one.judgment
        least, most = one.judgment.limits
        if one.verdict == "beyond":
            return (1 if one.estimate > most else -1) in signs
        may = (1 in signs and one.judgment.high > most) or (
            -1 in signs and one.judgment.low < least
        )
        return None if may or one.judgment.doubt else False

    assert isinstance(answer, Worths)
    found = (one.main for one in answer.items if one.main.judgment)
    return any_of(truth(one) for one in found if one.by["players"] == players)


ANALYSIS = AnalysisSpec(
    worths,
    "many",
    (WORTH, WORTH_POINTS, SYNERGY, SYNERGY_POINTS, TEAM_LEAD),
    tally=_tally_team_lead,
    awaits_answer=True,
    tests={
        word: partial(_stands_out, signs)
        for word, signs in (("strong", (1,)), ("weak", (-1,)), ("outlier", (1, -1)))
    },
)
