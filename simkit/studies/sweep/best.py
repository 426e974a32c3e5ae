"""Where a bot's options vary: which of the values served it best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from simkit.analysis.contrast import Contrast
from simkit.analysis.evidence import Evidence
from simkit.analysis.levels import Level
from simkit.analysis.metrics import SCORE, TURNS, WIN_RATE, WIN_SHARE
from simkit.analysis.surface import Axis
from simkit.analysis.tally import Metric
from simkit.schema.findings import Finding
from simkit.schema.manifest import Variant
from simkit.studies.options import bot_option


@dataclass(frozen=True)
class Trial:
    setting: str
    """Such as `late=4`."""
    result: Finding
    is_worse: bool
    """Whether it is surely worse than the best."""


@dataclass(frozen=True)
class Curve:
    """How well one bot does as its options move, and all else stays."""

    bot: str
    players: int
    given: str
    """The other varied values."""
    metric: Metric
    direction: int
    """A result times this is higher where it is better."""
    trials: Sequence[Trial]
    is_ordered: bool
    """Whether the trials follow one rising number."""

    @property
    def best(self) -> Trial:
        return max(self.trials, key=lambda one: self.direction * one.result.estimate)

    @property
    def worst(self) -> Trial:
        return min(self.trials, key=lambda one: self.direction * one.result.estimate)


def curves(evidence: Evidence, axes: Sequence[Axis], played: Sequence[Variant]) -> Iterator[Curve]:
    owners = [bot_option(axis.key) for axis in axes]
    typed = dict.fromkeys(owner[0] for owner in owners if owner)
    in_order = sorted(played, key=lambda one: [*map(_rank, axes, one.point)])
    for name, bot in zip(typed, played[0].tuning, strict=False):
        own = {place: one[1] for place, one in enumerate(owners) if one and one[0] == name}
        groups: dict[str, dict[str, Variant]] = {}
        for variant in in_order:
            values = list(enumerate(variant.point))
            given = " and ".join(f"{axes[at].key}={one}" for at, one in values if at not in own)
            setting = " and ".join(
                f"{own[at]}{'+' * axes[at].key.endswith('+')}={one}"
                for at, one in values
                if at in own
            )
            groups.setdefault(given, {})[setting] = variant
        for players in evidence.manifest.question.players:
            metric, direction = _measure(evidence, played, players)
            by = [("bot", bot)] * (metric is WIN_SHARE)
            key = (metric.name, (("players", players), *by))
            for given, group in groups.items():
                found = (
                    (setting, evidence.of(one.name).get(key)) for setting, one in group.items()
                )
                levels = {setting: level for setting, level in found if level}
                if len(levels) > 1:
                    trials = _trials(levels, direction, evidence.alpha)
                    yield Curve(bot, players, given, metric, direction, trials, len(own) == 1)


def _measure(evidence: Evidence, played: Sequence[Variant], players: int) -> tuple[Metric, int]:
    """What shows how well a bot did, and 1 if more of it is better or else -1."""
    sides = evidence.manifest.sides(players)
    if sides.has_wins:
        return WIN_SHARE if sides.has_rivals else WIN_RATE, 1
    scores = (evidence.of(one.name).get((SCORE.name, (("players", players),))) for one in played)
    if any(score and score.estimate.value for score in scores):
        return SCORE, sides.direction
    return TURNS, -1


def _rank(axis: Axis, value: str) -> float:
    try:
        return float(value)
    except ValueError:
        return axis.values.index(value)


def _trials(levels: dict[str, Level], direction: int, alpha: float) -> list[Trial]:
    """Any of them might have come out best, so the risk is shared among all pairs."""
    best = max(levels.values(), key=lambda one: direction * one.estimate.value)
    risk = alpha / (len(levels) * (len(levels) - 1) / 2)
    trials = []
    for setting, level in levels.items():
        gap = Contrast.of([(direction, best.estimate), (-direction, level.estimate)])
        trials.append(Trial(setting, level.finding, bool(gap and gap.interval(risk)[0] > 0)))
    return trials
