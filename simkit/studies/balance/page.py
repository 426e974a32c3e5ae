"""Which values meet the goals."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from simkit.analysis.goals import Candidate
from simkit.report import phrases, values
from simkit.report.catalogue import Says
from simkit.report.changes import with_verdict
from simkit.report.claims import goals, nearest_miss, of_candidate, say
from simkit.report.document import Block, Claim, Figure, Paragraph, Section, Table
from simkit.report.naming import counted
from simkit.report.results import ReportSpec, Results
from simkit.report.strips import ranges, unit_of
from simkit.schema.findings import Finding
from simkit.schema.manifest import FRESH, Part

from .answer import Balanced, candidates, goals_of
from .options import BalanceOptions

_VERDICTS = {"within": "meets the goals", "beyond": "misses a goal", "unclear": "cannot tell yet"}
_PRESENT = "the present rules"
_MOST_PANELS = 16


def claims(results: Results) -> Iterator[Claim]:
    answer = results.answer(Balanced)
    if not (choice := answer.choice):
        yield say(Says.GOALS_CAPPED if answer.finalists else Says.STILL_SEARCHING, results)
        return
    yield _of_choice(results, choice)
    if (present := answer.present) and present is not choice:
        verb = {"within": "meet", "beyond": "miss", "unclear": "may or may not meet"}[
            present.verdict
        ]
        yield say(Says.PRESENT, results, verb=verb, worst=nearest_miss(results, present))
    if as_good := _as_good(answer):
        others = phrases.count(len(as_good), "other change")
        too = "may do as well" if choice.verdict == "within" else "cannot be ruled out either"
        changes = " Or: ".join(_in_words(results, one) for one in as_good)
        yield replace(
            say(Says.AS_GOOD, results, others=others, too=too, changes=changes), is_detail=True
        )


def _of_choice(results: Results, choice: Candidate) -> Claim:
    change, remedy = _in_words(results, choice), ""
    if choice.verdict == "beyond":
        says = Says.GOALS_UNDONE if choice.is_relearned else Says.GOALS_MISSED
        change = change if choice.is_relearned else f"The nearest: {change}"
    elif choice.verdict == "unclear":
        says, change = Says.GOALS_UNCLEAR, f"The best candidate: {change}"
        change += " It met them until the bots relearned." * choice.is_relearned
    elif choice is results.answer(Balanced).present:
        says = Says.GOALS_MET_ALREADY
    elif _is_confirmed(results):
        says, remedy = Says.GOALS_MET, "Confirmed by bots that relearned the game."
    else:
        says, remedy = (
            Says.GOALS_MET_UNCONFIRMED,
            "No bot relearned the game, and one that did might undo it.",
        )
    forward = phrases.way_forward(with_verdict(choice.findings, "unclear"))
    claim = of_candidate(says, results, choice, change=change, forward=forward)
    return replace(claim, remedy=remedy)


def _is_confirmed(results: Results) -> bool:
    choice = results.answer(Balanced).choice
    is_relearned = choice and (choice.is_relearned or results.question.retrain_games)
    return bool(choice and is_relearned and choice.verdict == "within")


def about(results: Results) -> Iterator[str]:
    yield f"The goal is {goals(results, goals_of(results.question))}."


def answer_json(results: Results) -> dict[str, Any]:
    answer = results.answer(Balanced)
    choice = answer.choice
    found = {
        "verdict": choice.verdict if choice else "unclear" if answer.finalists else None,
        "best": choice and _name(choice),
        "set": choice and list(choice.variant.set),
        "as_good": [_name(one) for one in _as_good(answer)],
        "finalists": {_name(one): one.verdict for one in answer.finalists},
        "present": answer.present and answer.present.verdict,
        "search_games": sum(part.games for part in _searched(results)),
    }
    return {"balance": found, "confirmed": _is_confirmed(results)}


def tables(results: Results) -> Iterator[Table]:
    rows = []
    for one in _measured(results):
        is_capped = one.is_cut_short and one.verdict == "unclear"
        verdict = "too many games were capped" if is_capped else _VERDICTS[one.verdict]
        verdict += ", after relearning" * one.is_relearned
        told = [_in_words(results, one), verdict, _worst(results, one)]
        rows.append([*told, f"{one.variant.distance:.2f}"])
    header = ["Values", "Verdict", "Worst finding", "Size of the change"]
    yield Table("On fresh deals", header, rows, text_columns=3)


def sections(results: Results) -> Iterator[Section]:
    measured, blocks = _measured(results), list[Block](tables(results))
    finalists = results.answer(Balanced).finalists
    met = sum(one.verdict == "within" for one in finalists)
    caption = f"{met} of {len(finalists)} finalists meet every goal. "
    caption += f"Rows give: {'; '.join(_names(results))}."
    for is_share in (True, False):
        panels: dict[str, list[tuple[str, Finding]]] = defaultdict(list)
        for finalist in measured:
            for one in (one for one in finalist.findings if results.is_share(one) == is_share):
                panels[phrases.upper_first(counted(results, one))].append((_short(finalist), one))
        if shown := dict(sorted(panels.items())[:_MOST_PANELS]):
            drawn = ranges(shown, "goal", unit_of(is_share, False))
            blocks.append(Figure(caption + phrases.the_first(_MOST_PANELS, len(panels)), drawn))
    if measured:
        yield Section("The finalists", blocks)
    players = results.question.players[0]
    games = Counter(part.games for part in _searched(results) if part.players == players)
    rounds = [
        [f"{size:,}", f"{sum(many for had, many in games.items() if had >= size):,}"]
        for size in sorted(games)
    ]
    parts, most = _searched(results), results.question.of_kind(BalanceOptions).search_games
    method = (
        f"The search played {sum(part.games for part in parts):,} games of "
        f"{phrases.count(len(candidates(results.manifest)), 'candidate')}, where playing each in "
        f"full takes {sum(part.with_games(most).games for part in parts):,}. "
        "Every candidate played a few games, and the most promising played more. A smooth model of "
        "all of them steadies the early estimates. The size of a change counts each varied value's "
        "whole range as 1. The search favours the lucky, so its own figures are not quoted: the "
        "finalists were measured again on deals that it never saw."
    )
    table = Table("Rounds", ["Games for each candidate and count", "Candidates"], rounds, False, 0)
    yield Section("The search", [Paragraph(method), table])


def _measured(results: Results) -> list[Candidate]:
    answer = results.answer(Balanced)
    others = [one for one in answer.finalists if one is not answer.present]
    return [*others, *filter(None, [answer.present])]


def _as_good(answer: Balanced) -> list[Candidate]:
    choice = answer.choice
    verdict = choice.verdict if choice and choice.verdict != "beyond" else None
    others = (one for one in answer.finalists if one is not choice and not one.is_cut_short)
    return [one for one in others if one.verdict == verdict]


def _name(finalist: Candidate) -> str:
    return finalist.variant.name.removesuffix(FRESH) if finalist.variant.point else _PRESENT


def _in_words(results: Results, finalist: Candidate) -> str:
    changed = results.manifest.values_of(finalist.variant)
    return " ".join(values.differences(results.data, changed)) or "No change."


def _names(results: Results) -> list[str]:
    varied = results.question.of_kind(BalanceOptions).vary
    present = results.data
    return [values.name_of(text.partition("=")[0], present) for text in varied]


def _short(finalist: Candidate) -> str:
    return ", ".join(finalist.variant.point) if finalist.variant.distance else _PRESENT


def _worst(results: Results, finalist: Candidate) -> str:
    if not finalist.findings:
        return "no finding that the goals name"
    worst = finalist.findings[0]
    return f"{counted(results, worst)} at {results.level_text(worst)}"


def _searched(results: Results) -> list[Part]:
    names = candidates(results.manifest)
    return [part for part in results.manifest.parts if part.variant in names]


REPORT = ReportSpec(
    title="values that meet the goals",
    claims=claims,
    about=about,
    tables=tables,
    sections=sections,
    answer_json=answer_json,
    repeats_levels=True,
)
