"""Each main finding across the bots of the ladder."""

from collections.abc import Iterator

from .. import figures
from ..document import Block, Figure, Paragraph, Section
from ..ladder_words import AGREEMENTS, at_count, ladder_table, name_of, rung_names
from ..results import Results


def ladder(results: Results) -> Iterator[Section]:
    if not results.analysis.ladder:
        return
    blocks: list[Block] = [
        Paragraph(
            "The same deals were played by each bot, in every seat. A win share holds if every bot "
            "gives it the same verdict. Any finding holds if all the bots are within the tolerance "
            "of each other, and depends on the bot if two are clearly further apart or reach "
            f"different verdicts. The other sections describe {', '.join(results.variant.bots)}."
        )
    ]
    rungs = rung_names(results)
    for players in results.counts:
        panels = []
        for found in at_count(results, players):
            by_variant = {finding.variant: finding for finding in found.findings}
            rows = [(bot, by_variant[name]) for name, bot in rungs.items() if name in by_variant]
            title = f"{name_of(results, found)}\n{AGREEMENTS[found.agreement]}"
            panels.append((title, rows, results.is_share(found.findings[0])))
        if panels:
            caption = f"Main findings by bot, with {results.count_name(players)} and 95% intervals."
            blocks.append(Figure(caption, figures.small_multiples(panels)))
    yield Section("Up the ladder", [*blocks, ladder_table(results)])
