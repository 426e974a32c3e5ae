"""Whether a what-if's answer holds for the other bots of the ladder."""

from collections.abc import Iterator

from simkit.analysis.influence import FROM, TO, VARIED
from simkit.analysis.ladder import AcrossBots
from simkit.schema.findings import Finding
from simkit.schema.manifest import CHANGED, FRESH, POOLED, on_rung

from .. import phrases
from ..document import Figure, Paragraph, Section, Table
from ..ladder_words import AGREEMENTS
from ..naming import counted
from ..results import Results

_MOST_SAID, _MOST_PRINTED, _MOST_DRAWN, _MOST_LISTED = 4, 12, 12, 400


def sentences(results: Results) -> Iterator[str]:
    if found := _ranked(results):
        holding, depending, unclear = (
            [one for one in found if one.agreement == word] for word in AGREEMENTS
        )
        named = (
            f" ({phrases.some((_name(results, one) for one in depending), _MOST_SAID, '; ')})"
            if depending
            else ""
        )
        yield (
            f"Across {phrases.listed(_bots(results))}, {len(holding):,} of the answer's "
            f"{len(found):,} "
            f"verdicts hold for all, {len(depending):,} depend on the bot{named}, and "
            f"{len(unclear):,} cannot be told yet."
        )


def table(results: Results, most: int = _MOST_PRINTED) -> Table:
    rows = []
    for found in _ranked(results)[:most]:
        cells = (
            _figure(results, one) if one else phrases.NOTHING
            for one in _by_bot(results, found).values()
        )
        rows.append([_name(results, found), AGREEMENTS[found.agreement], *cells])
    return Table("The answer up the ladder", ["Finding", "", *_bots(results)], rows, text_columns=2)


def sections(results: Results) -> Iterator[Section]:
    from ..what_if_figures import ranges

    blocks = []
    for is_share in (True, False):
        found = [one for one in _ranked(results) if results.is_share(one.findings[0]) == is_share]
        panels = {
            f"{_name(results, one)}: {AGREEMENTS[one.agreement]}": [
                (bot, own) for bot, own in _by_bot(results, one).items() if own
            ]
            for one in found[:_MOST_DRAWN]
        }
        if panels:
            depending = sum(one.agreement == "depends" for one in found)
            caption = (
                f"{depending} of {len(found)} {'shares' if is_share else 'other findings'} depend "
                "on the bot."
            )
            blocks.append(Figure(caption, ranges(panels, "tolerance", is_share)))
    if blocks:
        about = (
            "The study was repeated with each bot, on the same deals. A finding holds if all "
            "give it the same verdict."
        )
        yield Section("Up the ladder", [Paragraph(about), *blocks, table(results, _MOST_LISTED)])


def _ranked(results: Results) -> list[AcrossBots]:
    """Disagreements first, and then what any bot finds beyond its tolerance."""
    return sorted(
        results.analysis.ladder,
        key=lambda one: (
            one.agreement != "depends",
            all(f.verdict != "beyond" for f in one.findings),
        ),
    )


def _bots(results: Results) -> dict[str, str | None]:
    """Each with its rung, weakest first. The study's own bot has none."""
    bots = {
        one.rung or ",".join(results.question.bots): one.rung for one in results.manifest.variants
    }
    return dict(sorted(bots.items(), key=lambda pair: (phrases.rung(pair[0]) or 0, pair[0])))


def _by_bot(results: Results, found: AcrossBots) -> dict[str, Finding | None]:
    findings = {one.variant: one for one in found.findings}
    return {
        bot: findings.get(on_rung(found.findings[0].variant, rung))
        for bot, rung in _bots(results).items()
    }


def _name(results: Results, found: AcrossBots) -> str:
    first = found.findings[0]
    name = counted(results, first)
    if VARIED in first.by:
        return f"{name}, {first.by[VARIED]} from {first.by[FROM]} to {first.by[TO]}"
    is_plain = first.variant in (CHANGED, POOLED) or results.manifest.kind == "cards"
    return name if is_plain else f"{name}, {first.variant.removesuffix(FRESH)}"


def _figure(results: Results, finding: Finding) -> str:
    phrase = phrases.level if results.manifest.kind == "balance" else phrases.change
    return phrase(finding, results.is_share(finding))
