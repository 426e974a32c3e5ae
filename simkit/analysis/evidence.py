"""What a study of variants reasons from: the levels of one bot's variants, and ways to judge."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from simkit.schema.findings import Finding, Key
from simkit.schema.manifest import Manifest, Variant, repeat_name

from .contrast import Contrast
from .estimate import ALPHA
from .levels import Level
from .selection import Focus
from .tally import Tally
from .verdicts import Band, Case, judge_all


@dataclass(frozen=True)
class Claim:
    """A difference that is yet to be judged."""

    metric: str
    variant: str
    by: dict[str, int | str]
    contrast: Contrast
    tolerance: float
    games: int
    played: int
    """The games of each variant, from which the further games needed are worked out."""
    against: str | None = None

    @property
    def case(self) -> Case:
        band = Band.around(0, self.tolerance)
        return Case(self.contrast, band, self.played, (self.variant, self.by["players"]))


@dataclass(frozen=True)
class Answer:
    """Each kind of study adds what its report needs."""

    findings: Sequence[Finding] = ()
    """Those that it adds, or judges anew."""
    key: Sequence[Finding] = ()
    """Those that answer the question. The ladder checks them, and `--until` waits for them."""


@dataclass(frozen=True)
class Evidence:
    focus: Focus
    tallies: Sequence[Tally]
    """For each part of the run."""
    levels: Mapping[str, Mapping[Key, Level]]
    """By variant."""
    repeat: str | None = None
    sliced: Mapping[str, Mapping[Key, Level]] = field(default_factory=dict)

    @property
    def manifest(self) -> Manifest:
        return self.focus.manifest

    @cached_property
    def variants(self) -> list[Variant]:
        return [one for one in self.manifest.variants if one.repeat == self.repeat]

    @property
    def alpha(self) -> float:
        return ALPHA / self.manifest.looks

    def named(self, variant: str) -> str:
        return repeat_name(variant, self.repeat)

    def of(self, variant: str) -> Mapping[Key, Level]:
        return self.levels.get(variant, {})

    def unjudged(self, claim: Claim) -> Finding:
        found = (claim.contrast.value, *claim.contrast.interval(self.alpha), claim.games)
        return Finding(
            claim.metric,
            claim.variant,
            claim.by,
            *found,
            None,
            claim.against,
            claim.contrast.lasting,
        )

    def judged(self, *families: Sequence[Claim]) -> list[Finding]:
        """Against no change. The families share the risk of any wrong verdict equally."""
        alpha = self.alpha / max(sum(map(bool, families)), 1)
        return [
            replace(self.unjudged(one), judgment=judgment)
            for family in families
            for one, judgment in zip(
                family, judge_all([c.case for c in family], alpha), strict=True
            )
        ]


def by_variant(levels: Iterable[Level]) -> dict[str, dict[Key, Level]]:
    found: dict[str, dict[Key, Level]] = {}
    for level in levels:
        found.setdefault(level.finding.variant, {})[level.finding.key] = level
    return found


def size(finding: Finding) -> tuple[float, float]:
    """How large a judged difference surely is, and then how large it seems, in tolerances."""
    judged = finding.judgment
    if judged is None or judged.doubt == "mostly capped":
        return 0, 0
    surely = max(judged.low - judged.reference, judged.reference - judged.high, 0)
    return surely / judged.tolerance, abs(finding.estimate - judged.reference) / judged.tolerance


def claims(
    evidence: Evidence, variant: Variant, levels: Mapping[str, Mapping[Key, Level]] | None = None
) -> Iterator[Claim]:
    """One for each finding that the variant shares with the one that it is set against."""
    levels = evidence.levels if levels is None else levels
    others, focus = levels.get(variant.against or "", {}), evidence.focus
    for key, level in levels.get(variant.name, {}).items():
        other, found = others.get(key), level.finding
        if focus.spec.variants == "many" and not focus.is_main(found.metric, found.by):
            continue
        if other and (contrast := Contrast.of([(1, level.estimate), (-1, other.estimate)])):
            yield Claim(
                *(found.metric, variant.name, found.by, contrast),
                tolerance=other.tolerance(evidence.manifest),
                games=min(found.games, other.finding.games),
                played=min(level.played, other.played),
                against=variant.against,
            )
