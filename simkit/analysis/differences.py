"""What changes from one variant to another."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from simkit.schema.findings import Finding
from simkit.schema.manifest import BASE, CHANGED, Variant

from .contrast import Contrast
from .evidence import Answer, Claim, Evidence, size
from .levels import Key, Level


@dataclass(frozen=True)
class Comparison(Answer):
    """Its findings come largest first."""

    only_base: Sequence[Finding] = ()
    only_changed: Sequence[Finding] = ()
    """Main findings that the other variant lacks."""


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


def comparison(evidence: Evidence) -> Comparison:
    """Main findings are a family of their own, so that a thousand details do not blur them."""
    focus, changed = evidence.focus, evidence.manifest.variant(evidence.named(CHANGED))
    main: list[Claim] = []
    detail = list(claims(evidence, changed, evidence.sliced))
    for claim in claims(evidence, changed):
        (main if focus.is_main(claim.metric, claim.by) else detail).append(claim)
    findings = evidence.judged(main, detail)
    before, after = evidence.of(evidence.named(BASE)), evidence.of(changed.name)

    def only(own: Mapping[Key, Level], other: Mapping[Key, Level]) -> list[Finding]:
        lone = (level.finding for key, level in own.items() if other and key not in other)
        return [one for one in lone if focus.is_main(one.metric, one.by)]

    return Comparison(
        sorted(findings, key=size, reverse=True),
        sorted(findings[: len(main)], key=size, reverse=True),
        only(before, after),
        only(after, before),
    )
