"""Which findings survive other stand-in values, and which unknown values matter most."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, get_args

from simkit.analysis.ladder import Agreement
from simkit.report import phrases, values
from simkit.report.catalogue import Says
from simkit.report.claims import say
from simkit.report.document import Block, Claim, Figure, Paragraph, Section, Table
from simkit.report.naming import counted, label
from simkit.report.results import ReportSpec, Results
from simkit.report.what_if_figures import Lines, along, effects

from .answer import Robustness, Survival, Unknown

_MOST_SAID, _MOST_PRINTED, _MOST_DRAWN = 2, 15, 12
_HOLDING = (
    "A win share holds in a set that gives it the same verdict. Any other finding, or one whose "
    "verdict is unclear, holds if it changes by less than its tolerance. The sets are drawn within "
    "what is known of the game, and the printed values may still be unlike all of them."
)
_RANKING = (
    "Each part of the data was drawn again by itself, with the rest as it is. Its influence is the "
    "root mean square change, less what luck explains, in the finding that it moves most. Parts "
    "that cannot be drawn apart are drawn together. Type in the first ones first."
)


def claims(results: Results) -> Iterator[Claim]:
    answer = results.answer(Robustness)
    for players in results.question.players:
        if own := [one for one in answer.survivals if one.finding.by["players"] == players]:
            yield _holding(results, players, own)
    if moving := [one for one in answer.unknowns if one.largest.verdict == "beyond"]:
        named = (
            f"{_part(results, one)} moves {counted(results, one.largest)} by up to "
            f"{phrases.size_of_change(one.largest, results.is_share(one.largest))}"
            for one in moving
        )
        yield say(
            Says.TYPE_IN,
            results,
            first=_part(results, moving[0]),
            effects=phrases.some(named, 2, "; "),
        )
    elif answer.unknowns:
        yield say(Says.NOTHING_TO_TYPE, results)


def _part(results: Results, unknown: Unknown) -> str:
    present = results.data
    return (
        f"“{phrases.some((values.name_of(one, present) for one in unknown.keys.split(' + ')), 2)}”"
    )


def _holding(results: Results, players: int, own: Sequence[Survival]) -> Claim:
    sets = max(len(one.in_sets) for one in own)
    always = [one for one in own if one.outcomes["holds"] == sets]
    failing = sorted(
        (one for one in own if one.outcomes["depends"]), key=lambda one: -one.outcomes["depends"]
    )
    failing.sort(key=lambda one: not results.is_of_wins(one.finding))
    named = (
        f"{label(results, one.finding)} (in {one.outcomes['depends']}, from {_span(results, one)})"
        for one in failing
    )
    details = f"These differ in some: {phrases.some(named, _MOST_SAID)}." if failing else ""
    if unclear := len(own) - len(always) - len(failing):
        details += f" {unclear} clearly differ in none, but need more games to tell for all."
    first = [*failing, *own][0]
    rows = [("Now", first.finding), *((f"Set {n}", one) for n, one in enumerate(first.in_sets, 1))]
    counts = {"count": len(always), "of": len(own), "sets": sets}
    claim = say(Says.HOLD, results, players, rows, (), details=details, **counts)
    return replace(claim, subject=label(results, first.finding))


def answer_json(results: Results) -> dict[str, Any]:
    answer = results.answer(Robustness)
    survivals = [
        {
            "metric": one.finding.metric,
            "by": one.finding.by,
            "sets": len(one.in_sets),
            **{word: one.outcomes[word] for word in get_args(Agreement)},
        }
        for one in answer.survivals
    ]
    unknowns = [
        {
            "keys": one.keys,
            "values": one.values,
            "influence": one.influence,
            "metric": one.largest.metric,
            "by": one.largest.by,
        }
        for one in answer.unknowns
    ]
    return {"survival": survivals, "unknowns": unknowns}


def tables(results: Results) -> Iterator[Table]:
    yield _survival_table(results)
    ranked = _unknowns_table(results)
    yield replace(ranked, rows=ranked.rows[:_MOST_PRINTED])


def sections(results: Results) -> Iterator[Section]:
    answer = results.answer(Robustness)
    blocks: list[Block] = [Paragraph(_HOLDING), _survival_table(results)]
    for players in results.question.players:
        if own := [one for one in answer.survivals if one.finding.by["players"] == players]:
            blocks.append(_in_each_set(results, players, own))
    yield Section("Findings in other sets", blocks)
    if answer.unknowns:
        shown = answer.unknowns[:_MOST_DRAWN]
        rows = [
            (f"{_part(results, one)}: {label(results, one.largest)}", one.largest) for one in shown
        ]
        caption = "The largest change from drawing each part again, the most influential first."
        caption += phrases.the_first(_MOST_DRAWN, len(answer.unknowns))
        figure = Figure(caption, effects(rows, results.is_share))
        blocks = [Paragraph(_RANKING), figure, _unknowns_table(results)]
        yield Section("What to type in first", blocks)


def _in_each_set(results: Results, players: int, own: Sequence[Survival]) -> Figure:
    sets = ["now", *(str(n + 1) for n in range(max(len(one.in_sets) for one in own)))]
    panels = []
    for one in own[:_MOST_DRAWN]:
        now, level = one.finding, results.analysis.evidence.of(one.finding.variant)[one.finding.key]
        centre = now.judgment.reference if now.judgment else now.estimate
        band = centre, level.tolerance(results.manifest)
        found = dict(zip(sets, [now, *one.in_sets], strict=False))
        title = phrases.upper_first(label(results, now))
        panels.append(Lines(title, {"": found}, results.is_share(now), band))
    held = sum(one.outcomes["holds"] == len(one.in_sets) for one in own)
    caption = (
        f"With {results.count_name(players)}, {held} of {len(own)} findings hold in every set."
    )
    caption += phrases.the_first(_MOST_DRAWN, len(own))
    drawn = along(panels, "Set of stand-ins", sets, None, "fair share, or present value")
    return Figure(caption, drawn)


def _span(results: Results, survival: Survival) -> str:
    return phrases.span(survival.in_sets, results.is_share(survival.finding))


def _survival_table(results: Results) -> Table:
    header = ["Players", "Finding", "Verdict now", "Now", "In the other sets"]
    rows = []
    for one in results.answer(Robustness).survivals:
        now, verdict = one.finding, phrases.verdict(one.finding).partition(": about")[0]
        cells = [str(now.by["players"]), label(results, now), verdict]
        cells += [results.level_text(now), _span(results, one)]
        rows.append(cells + [str(one.outcomes[word]) for word in get_args(Agreement)])
    header += ["Holds", "Differs", "Unclear"]
    return Table("How often each finding holds", header, rows, text_columns=3)


def _unknowns_table(results: Results) -> Table:
    rows = [
        [
            one.keys,
            counted(results, one.largest),
            phrases.change_verdict(one.largest).partition(":")[0],
            results.change_text(one.largest),
            f"{one.influence:.1f}",
            str(one.values),
        ]
        for one in results.answer(Robustness).unknowns
    ]
    header = ["Stand-ins", "Moves most", "Verdict", "Largest change", "Influence", "Values"]
    title = "Unknown values, by how much they move the findings"
    return Table(title, header, rows, text_columns=3)


REPORT = ReportSpec(
    title="what survives other stand-ins",
    claims=claims,
    tables=tables,
    sections=sections,
    answer_json=answer_json,
    wants_repeats=False,
)
