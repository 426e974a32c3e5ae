"""Who outranks whom over all the mixes of a tournament, and ratings that sum it up.

The mixes share their deals, so deals are pooled into groups, and the groups are the samples.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import expit, stdtrit

from simkit.analysis import metrics
from simkit.analysis.estimate import ALPHA, GROUPS, Estimate, Kind, Sums
from simkit.analysis.evidence import Answer, Evidence
from simkit.analysis.finished import Finished, numbered
from simkit.analysis.replies import Truth, any_of
from simkit.analysis.selection import AnalysisSpec
from simkit.analysis.tally import Metric, Tally
from simkit.analysis.verdicts import Band, Case, judge_all
from simkit.schema.findings import Finding
from simkit.schema.manifest import POOLED, Manifest, Part
from simkit.schema.parsers import SHARES

from . import apart

OUTRANKS = Metric(
    "outranks", Kind.SHARE, "In a tournament, how often a bot finishes ahead of a rival"
)
RATING = Metric("rating", Kind.MEAN, "In a tournament, a bot's strength on the Elo scale")

_PAIRS = "pairs"
_POINTS_A_LOGIT = 400 / math.log(10)

Table = NDArray[np.float64]


def _tally_pairs(tally: Tally, finished: Finished, part: Part) -> None:
    """For every two sides of a game: 2 if the first ranks higher, 1 if level, 0 if lower."""
    players = finished.players.select("deal", "rank", numbered("bot", part.seatings[0]))
    seats = [players.gather_every(finished.seats, seat) for seat in finished.sides.firsts]
    for one, other in combinations(seats, 2):
        pairs = pl.DataFrame(
            {
                "group": one["deal"] % GROUPS,
                "bot": one["bot"],
                "rival": other["bot"],
                "halves": 1 + (other["rank"] - one["rank"]).sign(),
            }
        )
        tally.add_histogram(_PAIRS, pairs, "halves", ["group", "bot", "rival"])


def _answer(evidence: Evidence) -> Answer:
    pooled = _findings(evidence.manifest, evidence.tallies)
    pooled += evidence.judged([*apart.claims(evidence)])
    return Answer(pooled, [one for one in pooled if one.judgment])


def _findings(manifest: Manifest, tallies: Sequence[Tally]) -> list[Finding]:
    bots, counts = list(manifest.bots), sorted({part.players for part in manifest.parts})
    counts = [players for players in counts if manifest.sides(players).has_rivals]
    alpha, band = ALPHA / manifest.looks, Band.around(0.5, manifest.tolerances[SHARES] / 100)
    findings: list[Finding] = []
    cases: dict[int, Case] = {}
    for players in counts:
        mixes = {
            part: tally
            for part, tally in zip(manifest.parts, tallies, strict=True)
            if part.players == players
        }
        halves = _halves([*mixes.values()], bots, max(part.trainings for part in mixes))
        games = {part: metrics.finished_games(tally).x for part, tally in mixes.items()}
        deals = min(metrics.finished_games(tally).deals for tally in mixes.values())
        for (first, bot), (second, rival) in permutations(enumerate(bots), 2):
            met = [part for part in mixes if {bot, rival} <= set(part.seatings[0])]
            estimate = _share(halves[:, first, second], halves[:, second, first], deals)
            if estimate.is_possible:
                estimate = replace(
                    estimate, doubt=metrics.doubt_of_cap(*map(mixes.__getitem__, met))
                )
                played = [games[part] for part in met]
                cases[len(findings)] = Case(estimate, band, max(played), players)
                by: dict[str, int | str] = {"players": players, "bot": bot, "rival": rival}
                found = (estimate.value, *estimate.interval(alpha), sum(played))
                findings.append(Finding(OUTRANKS.name, POOLED, by, *found))
        for bot, (rating, half) in zip(bots, ratings(halves, alpha), strict=False):
            total = sum(count for part, count in games.items() if bot in part.seatings[0])
            found = (rating, rating - half, rating + half, total)
            findings.append(Finding(RATING.name, POOLED, {"players": players, "bot": bot}, *found))
    # Each pair is there twice, as mirror images.
    family = len(counts) * math.comb(len(bots), 2)
    for place, judgment in zip(cases, judge_all([*cases.values()], alpha, family), strict=True):
        if judgment.games_needed and manifest.question.trainings > 1:
            judgment = replace(judgment, games_needed=None, doubt="trainings")
        findings[place] = replace(findings[place], judgment=judgment)
    return findings


def _halves(tallies: Sequence[Tally], bots: list[str], trainings: int) -> Table:
    """By group, or training, bot and rival: half-points that the bot took from the rival."""
    halves = np.zeros((trainings if trainings > 1 else GROUPS, len(bots), len(bots)))
    for tally in tallies:
        for (name, by), counts in tally.histograms.items():
            if name == _PAIRS and by[1][1] != by[2][1]:
                group = by[0][1] % len(halves)
                bot, rival = bots.index(by[1][1]), bots.index(by[2][1])
                halves[group, bot, rival] += 2 * counts[2] + counts[1]
                halves[group, rival, bot] += 2 * counts[0] + counts[1]
    return halves.compress(halves.any(axis=(1, 2)), axis=0)


def _share(won: Table, lost: Table, deals: int) -> Estimate:
    pairs = [
        (int(one), int(one + other)) for one, other in zip(won, lost, strict=True) if one + other
    ]
    estimate = Estimate(Sums.of(pairs), OUTRANKS.kind)
    if estimate.is_possible and estimate.variance == 0:  # As with twins. Then every deal counts.
        return replace(estimate, sums=replace(estimate.sums, deals=max(deals, len(pairs))))
    return estimate


def ratings(halves: Table, alpha: float = ALPHA) -> Iterator[tuple[float, float]]:
    """Each bot's rating and half its interval, by leaving out one group at a time."""
    groups, total = len(halves), halves.sum(axis=0)
    if groups < 2:
        return
    strengths, variances = _fit(total / 2)
    without = np.array([_fit((total - group) / 2)[0] for group in halves])
    # Where a bot never loses, every group agrees, and only the fit knows how little that says.
    variances = np.maximum(variances, (groups - 1) * without.var(axis=0))
    widths = float(stdtrit(groups - 1, 1 - alpha / 2)) * np.sqrt(variances)
    yield from zip(
        (strengths * _POINTS_A_LOGIT).tolist(), (widths * _POINTS_A_LOGIT).tolist(), strict=True
    )


def _fit(wins: Table) -> tuple[Table, Table]:
    """Bradley-Terry strengths with a mean of 0, and their variances.

    One drawn game is added between every two bots, which keeps an unbeaten one finite.
    """
    wins = wins + 0.5 * (1 - np.eye(len(wins)))
    met, strengths = wins + wins.T, np.zeros(len(wins))
    for _ in range(200):
        expected = expit(strengths[:, None] - strengths)
        weights = met * expected * (1 - expected)
        # Adding a constant fixes the mean, which the games say nothing about.
        covariance = np.linalg.inv(np.diag(weights.sum(axis=1)) - weights + 1) - len(wins) ** -2.0
        step = covariance @ (wins - met * expected).sum(axis=1)
        strengths += step / max(abs(step).max(), 1)
        if abs(step).max() < 1e-9:
            break
    return strengths, np.diag(covariance)


def _one_dominates(answer: Answer, players: int) -> Truth:
    """Whether one bot clearly outranks every other."""
    rivals = defaultdict(list)
    for one in answer.key:
        if one.metric == OUTRANKS.name and one.by["players"] == players and one.judgment:
            is_ahead = one.verdict == "beyond" and one.estimate > 0.5
            is_open = one.verdict == "unclear" and one.judgment.high > one.judgment.limits[1]
            rivals[one.by["bot"]].append(None if is_open else is_ahead)
    return any_of(
        False if False in own else None if None in own else True for own in rivals.values()
    )


ANALYSIS = AnalysisSpec(
    _answer,
    "pooled",
    (OUTRANKS, RATING),
    tally=_tally_pairs,
    listed=lambda own, pooled: pooled + own,
    awaits_answer=True,
    tests={"dominates": _one_dominates},
)
