"""Where a bot's options vary: which of the values served it best."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from simkit.analysis.contrast import Contrast
from simkit.analysis.evidence import Evidence
from simkit.analysis.levels import Level
from simkit.analysis.metrics import WIN_SHARE
from simkit.analysis.surface import Axis
from simkit.schema.findings import Finding
from simkit.schema.manifest import Variant
from simkit.studies.options import bot_option


@dataclass(frozen=True)
class Trial:
    setting: str
    """Such as `late=4`."""
    share: Finding
    is_worse: bool
    """Whether it is surely below the best."""


@dataclass(frozen=True)
class Curve:
    """One bot's win share as its options move, and all else stays."""

    bot: str
    players: int
    given: str
    """The other varied values."""
    trials: Sequence[Trial]
    best: Trial
    is_ordered: bool
    """Whether the trials follow one rising number."""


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
            by = ("bot", bot) if players > 1 else ("seat", 1)
            key = (WIN_SHARE.name, (("players", players), by))
            for given, group in groups.items():
                found = (
                    (setting, evidence.of(one.name).get(key)) for setting, one in group.items()
                )
                levels = {setting: level for setting, level in found if level}
                if len(levels) > 1:
                    trials = _trials(levels, evidence.alpha)
                    best = max(trials, key=lambda one: one.share.estimate)
                    yield Curve(bot, players, given, trials, best, len(own) == 1)


def _rank(axis: Axis, value: str) -> float:
    try:
        return float(value)
    except ValueError:
        return axis.values.index(value)


def _trials(levels: dict[str, Level], alpha: float) -> list[Trial]:
    """Any of them might have come out best, so the risk is shared among all pairs."""
    best = max(levels.values(), key=lambda one: one.estimate.value)
    risk = alpha / (len(levels) * (len(levels) - 1) / 2)
    trials = []
    for setting, level in levels.items():
        gap = Contrast.of([(1, best.estimate), (-1, level.estimate)])
        trials.append(Trial(setting, level.finding, bool(gap and gap.interval(risk)[0] > 0)))
    return trials
