"""What a change does."""

from collections.abc import Iterator, Sequence

from simkit.analysis.metrics import WIN_RATE
from simkit.report import changes, figures, phrases
from simkit.report.document import Block, Figure, Paragraph, Section, Table
from simkit.report.fairness import evenness
from simkit.report.naming import bot_name, counted, label
from simkit.report.repeats import held, with_repeats
from simkit.report.results import ReportSpec, Results
from simkit.report.what_if_figures import effects
from simkit.schema.findings import Finding
from simkit.schema.manifest import BASE, CHANGED
from simkit.schema.parsers import SHARES
from simkit.schema.values import as_toml

from .answer import Comparison

_MOST_SAID, _MOST_PRINTED, _MOST_DRAWN, _MOST_LISTED = 3, 15, 30, 400


def sentences(results: Results) -> Iterator[str]:
    answer = results.answer(Comparison)
    for players in results.question.players:
        if main := changes.at_count(answer.key, players):
            yield from _swaps(results, players, main)
            yield from _win_rate(results, players, main)
            yield results.with_count(players, _overall(results, main))
            if unclear := changes.with_verdict(main, "unclear"):
                yield f"Cannot tell yet for {len(unclear)}. {changes.undecided(results, unclear)}"
            yield from _fairness(results, players, main)
    finer = _detail(answer)
    if moved := changes.with_verdict(finer, "beyond"):
        first = changes.movement(results, moved[0], changes.between_variants(results))
        yield f"Of {len(finer):,} finer findings, {len(moved):,} changed. The most: {first}."
    for name, lone in ((BASE, answer.only_base), (CHANGED, answer.only_changed)):
        if lone:
            names = dict.fromkeys(label(results, one) for one in lone)
            yield f"Only {name} has {phrases.some(names, 4)}, so there is nothing to subtract."


def watched(results: Results) -> Iterator[str]:
    for players in reversed(results.question.players):
        found = changes.watched_among(
            results, changes.at_count(results.answer(Comparison).key, players)
        )
        cause = f"the change ({_what_changed(results, 2)})"
        yield from changes.outcomes(results, cause, found, changes.between_variants(results))


def watched_blocks(results: Results) -> Iterator[Block]:
    found = changes.watched_among(results, results.answer(Comparison).key)[:_MOST_LISTED]
    yield _effects(results, "watched findings", found)
    table = _table(results, "The numbers", found, folded=len(found) > _MOST_PRINTED)
    yield with_repeats(results, table, found)


def _effects(results: Results, kind: str, found: Sequence[Finding]) -> Figure:
    rows = [(counted(results, one), one) for one in found[:_MOST_DRAWN]]
    caption = (
        f"{len(changes.with_verdict(found, 'beyond')):,} of {len(found):,} {kind} clearly changed."
    )
    caption += f" The figure has the first {_MOST_DRAWN}." * (len(found) > _MOST_DRAWN)
    return Figure(caption, effects(rows, "Change, in units of each finding's tolerance"))


def tables(results: Results) -> Iterator[Table]:
    main = results.answer(Comparison).key
    part = f" ({_MOST_PRINTED} of {len(main)})" * (len(main) > _MOST_PRINTED)
    yield _table(results, f"Main findings, largest change first{part}", main[:_MOST_PRINTED])


def sections(results: Results) -> Iterator[Section]:
    answer = results.answer(Comparison)
    for title, found in (("Main findings", answer.key), ("Finer findings", _detail(answer))):
        if not found:
            continue
        part = f" (the first {_MOST_LISTED})" * (len(found) > _MOST_LISTED)
        listed = f"{title}, largest change first{part}"
        table = _table(results, listed, found[:_MOST_LISTED], folded=found is not answer.key)
        yield Section(title, [_effects(results, title.lower(), found), table])
    if drawn := list(_fairness_figures(results)):
        note = "Here each variant is judged against an even share, not against the other."
        yield Section("Fairness before and after", [Paragraph(note), *drawn])


def _fairness_figures(results: Results) -> Iterator[Figure]:
    main = results.answer(Comparison).key
    every = [one for one in main if results.focus.is_fairness(one.metric, one.by)]
    every.sort(key=lambda one: [(key != "seat", key, str(value)) for key, value in one.by.items()])
    for players in results.question.players:
        if shares := [(label(results, one), one) for one in changes.at_count(every, players)]:
            panels = {
                name: [(row, level) for row, one in shares if (level := results.level(name, one))]
                for name in (BASE, CHANGED)
            }
            even = dict.fromkeys(panels, results.sides(players).even)
            panels = {name: rows for name, rows in panels.items() if rows}
            drawn = figures.intervals(panels, "Win share", shares=True, even=even)
            yield Figure(results.with_count(players, _fairness_of(results, players)), drawn)


def _detail(answer: Comparison) -> list[Finding]:
    main = set(map(id, answer.key))
    return [one for one in answer.findings if id(one) not in main]


def _table(results: Results, title: str, found: Sequence[Finding], folded: bool = False) -> Table:
    ends = changes.between_variants(results)
    return changes.changes_table(results, title, found, ends, ("Base", "Changed"), folded)


def _swaps(results: Results, players: int, main: Sequence[Finding]) -> Iterator[str]:
    for swap in results.answer(Comparison).swaps:
        by = {"players": players, "bot": swap.bot}
        found = next((one for one in main if (one.metric, one.by) == (SHARES, by)), None)
        if found and swap.after.players == players and swap.old != swap.new:
            before, after = changes.between_variants(results)(found)
            assert before is not None and after is not None
            said = (
                f"a player who plays as {bot_name(swap.new)} in place of {bot_name(swap.old)} goes "
                f"from {phrases.brief(before, True)} of the wins to {phrases.brief(after, True)}, "
                f"by {results.change_text(found)}: {phrases.change_verdict(found)}."
            )
            yield results.with_count(players, said) + held(results, [found])


def _win_rate(results: Results, players: int, main: Sequence[Finding]) -> Iterator[str]:
    for one in main:
        if (one.metric, one.by) == (WIN_RATE.name, {"players": players}):
            moved = changes.movement(results, one, changes.between_variants(results))
            said = f"the {moved}: {phrases.change_verdict(one)}."
            yield results.with_count(players, said) + held(results, [one])


def _overall(results: Results, main: Sequence[Finding]) -> str:
    moved, same = changes.with_verdict(main, "beyond"), changes.with_verdict(main, "within")
    opening = f"after the change ({_what_changed(results)})"
    if len(same) == len(main):
        return f"{opening} there is no change that matters in any of the {len(main)} main findings."
    tail = f" There is no change that matters in {len(same)}." * bool(same)
    if not moved:
        return f"{opening} none of the {len(main)} main findings has clearly changed.{tail}"
    ends = changes.between_variants(results)
    said = "; ".join(changes.movement(results, one, ends) for one in moved[:_MOST_SAID])
    return (
        f"{opening} {len(moved)} of the {len(main)} main findings changed. Most of all, {said}."
        f"{tail}{held(results, moved[:_MOST_SAID])}"
    )


def _fairness(results: Results, players: int, main: Sequence[Finding]) -> Iterator[str]:
    shares, side = [one for one in main if one.metric == SHARES], results.sides(players).key
    if first := next((one for one in shares if one.by.keys() == {"players", side}), None):
        moved = changes.movement(results, first, changes.between_variants(results))
        told = f"{moved}: {phrases.change_verdict(first)}"
        yield f"Of the {side}s, {told}. After it, {_fairness_of(results, players)}"


def _fairness_of(results: Results, players: int) -> str:
    levels = (one.finding for one in results.analysis.evidence.of(CHANGED).values())
    sides = results.sides(players)
    seats = [
        (sides.name(int(one.by[sides.key])), one)
        for one in levels
        if one.judgment and one.by == {"players": players, sides.key: one.by.get(sides.key)}
    ]
    return evenness(f"the {sides.key}s of the changed game", seats)


def _what_changed(results: Results, most: int = 12) -> str:
    base, changed = results.manifest.variant(BASE), results.manifest.variant(CHANGED)
    parts = list(map(str, results.question.set))
    if results.question.runs:
        known = {one.key: one.value for one in results.manifest.data}
        differing = (one for one in changed.values if known.get(one.key) != one.value)
        parts = [f"{one.key}={as_toml(one.value)}" for one in differing]
    if base.bots != changed.bots:
        parts.append(f"the bots {','.join(changed.bots)} in place of {','.join(base.bots)}")
    return phrases.some(parts, most, "; ") if parts else "none in the data or the bots"


REPORT = ReportSpec(
    title="what a change does",
    sentences=sentences,
    tables=tables,
    sections=sections,
    watched=watched,
    watched_blocks=watched_blocks,
)
