"""Which findings survive other stand-in values, and which unknown values matter most."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from simkit.analysis.robustness import Robustness, Survival
from simkit.report import phrases
from simkit.report.document import Block, Figure, Paragraph, Section, Table
from simkit.report.naming import counted, label
from simkit.report.results import Results

_MOST_SAID, _MOST_PRINTED = 4, 15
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


def sentences(results: Results) -> Iterator[str]:
    answer = _answer(results)
    for players in results.question.players:
        own = [one for one in answer.survivals if one.finding.by["players"] == players]
        if not own:
            continue
        sets = max(len(one.in_sets) for one in own)
        always = [label(results, one.finding) for one in own if one.outcomes["holds"] == sets]
        failing = sorted(
            (one for one in own if one.outcomes["depends"]),
            key=lambda one: -one.outcomes["depends"],
        )
        parts = [
            f"{len(always)} of {len(own)} findings hold in all {sets} other sets of "
            f"stand-ins{': ' + phrases.some(always, 6) if always else ''}."
        ]
        if failing:
            named = (
                f"{label(results, one.finding)} (in {one.outcomes['depends']}, from "
                f"{_span(results, one)})"
                for one in failing
            )
            parts.append(f"These differ in some: {phrases.some(named, _MOST_SAID)}.")
        if unclear := len(own) - len(always) - len(failing):
            parts.append(f"{unclear} clearly differ in none, but need more games to tell for all.")
        yield results.with_count(players, " ".join(parts))
    moving = [one for one in answer.unknowns if one.largest.verdict == "beyond"]
    if moving:
        named = (
            f"{one.keys}, which moves {counted(results, one.largest)} by up to "
            f"{phrases.change(one.largest, results.is_share(one.largest))}"
            for one in moving
        )
        yield f"Type in first: {phrases.some(named, 3, '; ')}."
    elif answer.unknowns:
        yield "No part of the stand-ins, drawn again by itself, clearly moves a finding."


def answer_json(results: Results) -> dict[str, Any]:
    answer = _answer(results)
    survivals = [
        {
            "metric": one.finding.metric,
            "by": one.finding.by,
            "sets": len(one.in_sets),
            **{word: one.outcomes[word] for word in ("holds", "depends", "unclear")},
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
    from simkit.report.what_if_figures import Lines, along, ranking

    answer, blocks = _answer(results), list[Block]([Paragraph(_HOLDING), _survival_table(results)])
    for players in results.question.players:
        own = [one for one in answer.survivals if one.finding.by["players"] == players][:12]
        panels, values = (
            [],
            [
                "now",
                *(str(n + 1) for n in range(max((len(one.in_sets) for one in own), default=0))),
            ],
        )
        for one in own:
            level = results.analysis.evidence.of(one.finding.variant)[
                one.finding.metric, tuple(one.finding.by.items())
            ]
            centre = (
                one.finding.judgment.reference if one.finding.judgment else one.finding.estimate
            )
            found = dict(zip(values, [one.finding, *one.in_sets], strict=False))
            panels.append(
                Lines(
                    phrases.upper_first(label(results, one.finding)),
                    {"": found},
                    results.is_share(one.finding),
                    (centre, level.tolerance(results.manifest)),
                )
            )
        if panels:
            held = sum(one.outcomes["holds"] == len(one.in_sets) for one in own)
            caption = results.with_count(
                players, f"{held} of these {len(own)} findings hold in every set."
            )
            blocks.append(
                Figure(
                    caption,
                    along(panels, "Set of stand-ins", values, None, "even share, or present value"),
                )
            )
    yield Section("Findings in other sets", blocks)
    if answer.unknowns:
        drawn = ranking(
            [(one.keys, one.influence) for one in answer.unknowns[:40]], "Influence, in tolerances"
        )
        figure = Figure(f"{answer.unknowns[0].keys} moves the findings most.", drawn)
        yield Section(
            "What to type in first", [Paragraph(_RANKING), figure, _unknowns_table(results)]
        )


def _answer(results: Results) -> Robustness:
    assert isinstance(results.analysis.answer, Robustness)
    return results.analysis.answer


def _span(results: Results, survival: Survival) -> str:
    estimates, is_share = (
        [one.estimate for one in survival.in_sets],
        results.is_share(survival.finding),
    )
    return f"{phrases.brief(min(estimates), is_share)} to {phrases.brief(max(estimates), is_share)}"


def _survival_table(results: Results) -> Table:
    rows = [
        [
            *(
                str(one.finding.by["players"]),
                label(results, one.finding),
                phrases.verdict(one.finding).partition(": about")[0],
            ),
            *(phrases.level(one.finding, results.is_share(one.finding)), _span(results, one)),
            *(str(one.outcomes[word]) for word in ("holds", "depends", "unclear")),
        ]
        for one in _answer(results).survivals
    ]
    return Table(
        "How often each finding holds",
        [
            "Players",
            "Finding",
            "Verdict now",
            "Now",
            "In the other sets",
            "Holds",
            "Differs",
            "Unclear",
        ],
        rows,
        text_columns=3,
    )


def _unknowns_table(results: Results) -> Table:
    rows = [
        [
            one.keys,
            counted(results, one.largest),
            phrases.change_verdict(one.largest).partition(":")[0],
            phrases.change(one.largest, results.is_share(one.largest)),
            f"{one.influence:.1f}",
            str(one.values),
        ]
        for one in _answer(results).unknowns
    ]
    return Table(
        "Unknown values, by how much they move the findings",
        ["Stand-ins", "Moves most", "Verdict", "Largest change", "Influence", "Values"],
        rows,
        text_columns=3,
    )
