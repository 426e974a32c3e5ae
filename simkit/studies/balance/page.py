"""Which values meet the goals."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from simkit.report import phrases
from simkit.report.changes import with_verdict
from simkit.report.document import Block, Figure, Paragraph, Section, Table
from simkit.report.naming import counted
from simkit.report.repeats import held
from simkit.report.results import ReportSpec, Results
from simkit.report.strips import ranges
from simkit.schema.findings import Finding
from simkit.schema.manifest import FRESH, Part
from simkit.schema.selectors import FAIR, FAIR_SEATS, is_fairness_goal
from simkit.schema.values import as_toml

from .answer import Balanced, Finalist, candidates, goals_of
from .options import BalanceOptions

_VERDICTS = {"within": "meets the goals", "beyond": "misses a goal", "unclear": "cannot tell yet"}
_PRESENT = "the present rules"
_MOST_PANELS = 16


def sentences(results: Results) -> Iterator[str]:
    answer = results.answer(Balanced)
    choice = answer.choice
    if choice is None:
        capped = "No finalist can meet the goals, since too many of their games were capped."
        yield capped if answer.finalists else "The search has not ended, so there is no answer yet."
        return
    goals = phrases.listed(_goal(results, one) for one in goals_of(results.question))
    best, worst = _in_words(results, choice), _worst(results, choice)
    agreement = held(results, choice.findings)
    if choice.verdict == "within":
        said = f"{best} meets the goals ({goals}), the smallest such change that was found."
        if choice is answer.present:
            said = f"The present rules meet the goals already ({goals}), so no change is needed."
        yield f"{said} On fresh deals, the nearest to missing is {worst}.{agreement}"
    elif choice.verdict == "unclear":
        unclear = with_verdict(choice.findings, "unclear")
        more = f" {phrases.way_forward(unclear)}" if unclear else ""
        more += " Play them with simkit resume and --games." * bool(phrases.games_needed(unclear))
        yield (
            f"Cannot tell yet whether anything meets the goals ({goals}). The best candidate is "
            f"{best}. On fresh deals, the nearest to missing is {worst}.{more}{agreement}"
        )
    else:
        yield (
            f"Nothing that was found meets the goals ({goals}). The nearest is {best}, "
            f"which misses with {worst}. Try other values, or wider ranges.{agreement}"
        )
    if as_good := _as_good(answer):
        words = "Also meeting them" if choice.verdict == "within" else "Not ruled out either"
        yield f"{words}: {'; '.join(_in_words(results, one) for one in as_good)}."
    if (present := answer.present) and present is not choice:
        verbs = {
            "within": "meet the goals already",
            "beyond": "miss the goals",
            "unclear": "may or may not meet the goals",
        }
        yield f"The present rules {verbs[present.verdict]}, with {_worst(results, present)}."
    parts, most = _searched(results), results.question.of_kind(BalanceOptions).search_games
    tried = phrases.count(len(candidates(results.manifest)), "candidate")
    yield (
        f"The search played {sum(part.games for part in parts):,} games of {tried}, where "
        f"playing each in full takes {sum(part.with_games(most).games for part in parts):,}."
    )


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
    return {"balance": found}


def tables(results: Results) -> Iterator[Table]:
    rows = []
    for one in _measured(results):
        is_capped = one.is_cut_short and one.verdict == "unclear"
        verdict = "too many games were capped" if is_capped else _VERDICTS[one.verdict]
        told = [_in_words(results, one), verdict, _worst(results, one)]
        rows.append([*told, f"{one.variant.distance:.2f}"])
    header = ["Values", "Verdict", "Worst finding", "Size of the change"]
    yield Table("On fresh deals", header, rows, text_columns=3)


def sections(results: Results) -> Iterator[Section]:
    measured, blocks = _measured(results), list[Block](tables(results))
    finalists = results.answer(Balanced).finalists
    met = sum(one.verdict == "within" for one in finalists)
    caption = f"{met} of {len(finalists)} finalists meet every goal. "
    caption += f"Rows give {', '.join(_keys(results))}."
    for is_share in (True, False):
        panels: dict[str, list[tuple[str, Finding]]] = defaultdict(list)
        for finalist in measured:
            for one in (one for one in finalist.findings if results.is_share(one) == is_share):
                panels[phrases.upper_first(counted(results, one))].append((_short(finalist), one))
        if shown := dict(sorted(panels.items())[:_MOST_PANELS]):
            blocks.append(Figure(caption, ranges(shown, "goal", is_share)))
    if measured:
        yield Section("The finalists", blocks)
    players = results.question.players[0]
    games = Counter(part.games for part in _searched(results) if part.players == players)
    rounds = [
        [f"{size:,}", f"{sum(many for had, many in games.items() if had >= size):,}"]
        for size in sorted(games)
    ]
    method = (
        "Every candidate played a few games, and the most promising played more. A smooth model of "
        "all of them steadies the early estimates. The size of a change counts each varied value's "
        "whole range as 1. The search favours the lucky, so its own figures are not quoted: the "
        "finalists were measured again on deals that it never saw."
    )
    table = Table("Rounds", ["Games for each candidate and count", "Candidates"], rounds, False, 0)
    yield Section("The search", [Paragraph(method), table])


def _measured(results: Results) -> list[Finalist]:
    answer = results.answer(Balanced)
    others = [one for one in answer.finalists if one is not answer.present]
    return [*others, *filter(None, [answer.present])]


def _as_good(answer: Balanced) -> list[Finalist]:
    choice = answer.choice
    verdict = choice.verdict if choice and choice.verdict != "beyond" else None
    others = (one for one in answer.finalists if one is not choice and not one.is_cut_short)
    return [one for one in others if one.verdict == verdict]


def _name(finalist: Finalist) -> str:
    return finalist.variant.name.removesuffix(FRESH) if finalist.variant.point else _PRESENT


def _in_words(results: Results, finalist: Finalist) -> str:
    """Without the varied values that stay as they are."""
    present = set()
    for one in results.manifest.data:
        parts = enumerate(one.value, start=1) if isinstance(one.value, list) else ()
        present.add(f"{one.key}={as_toml(one.value)}")
        present |= {f"{one.key}.{place}={as_toml(part)}" for place, part in parts}
    pairs = zip(_keys(results), finalist.variant.point, strict=False)
    changed = [f"{key}={value}" for key, value in pairs if f"{key}={value}" not in present]
    return phrases.listed(changed) if changed and finalist.variant.distance else _PRESENT


def _goal(results: Results, text: str) -> str:
    if is_fairness_goal(text):
        key = results.side_name if text == FAIR_SEATS else text.removeprefix(FAIR).strip()
        return f"even wins by {key}"
    return text


def _keys(results: Results) -> list[str]:
    varied = results.question.of_kind(BalanceOptions).vary
    return [text.partition("=")[0].strip() for text in varied]


def _short(finalist: Finalist) -> str:
    return ", ".join(finalist.variant.point) if finalist.variant.distance else _PRESENT


def _worst(results: Results, finalist: Finalist) -> str:
    if not finalist.findings:
        return "no finding that the goals name"
    worst = finalist.findings[0]
    return f"{counted(results, worst)} at {results.level_text(worst)}"


def _searched(results: Results) -> list[Part]:
    names = candidates(results.manifest)
    return [part for part in results.manifest.parts if part.variant in names]


REPORT = ReportSpec(
    title="values that meet the goals",
    sentences=sentences,
    tables=tables,
    sections=sections,
    answer_json=answer_json,
    repeats_levels=True,
)
