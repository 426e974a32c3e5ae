"""What changes from one variant to another."""

from collections.abc import Iterator, Mapping

from simkit.schema.findings import Key
from simkit.schema.manifest import Variant

from .contrast import Contrast
from .evidence import Claim, Evidence
from .levels import Level


def claims(
    evidence: Evidence, variant: Variant, levels: Mapping[str, Mapping[Key, Level]] | None = None
) -> Iterator[Claim]:
    """One for each finding that the variant shares with the one that it is set against."""
    levels = evidence.levels if levels is None else levels
    others = levels.get(variant.against or "", {})
    for key, level in levels.get(variant.name, {}).items():
        other = others.get(key)
        if other and (contrast := Contrast.of([(1, level.estimate), (-1, other.estimate)])):
            found = level.finding
            yield Claim(
                *(found.metric, variant.name, found.by, contrast),
                tolerance=other.tolerance(evidence.manifest),
                games=min(found.games, other.finding.games),
                played=min(level.played, other.played),
                against=variant.against,
            )
