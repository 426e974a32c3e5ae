"""What a change does."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from simkit.report import changes, phrases, strips
from simkit.report.catalogue import Says
from simkit.report.claims import change, evenness, say
from simkit.report.document import Block, Claim, Figure, Paragraph, Rows, Section, Table
from simkit.report.naming import bot_name, counted, label
from simkit.report.repeats import with_repeats
from simkit.report.results import ReportSpec, Results
from simkit.report.values import differences
from simkit.report.what_if_figures import effects
from simkit.schema.findings import Finding
from simkit.schema.manifest import BASE, CHANGED
from simkit.schema.parsers import SHARES

from .answer import Comparison

_MOST_SAID, _MOST_PRINTED, _MOST_DRAWN, _MOST_LISTED = 3, 15, 12, 400
_CAUSE = "the change"


def claims(results: Results) -> Iterator[Claim]:
    """Wins come first, then whatever else changed, and last what did not."""
    answer, ends = results.answer(Comparison), changes.between_variants(results)
    counts = [one for one in results.question.players if changes.at_count(answer.key, one)]
    yield from _swaps(results)
    swapped = {swap.bot for swap in answer.swaps}
    moved = [
        one
        for one in changes.with_verdict(answer.key, "beyond")
        if one.by.get("bot") not in swapped
    ]
    wins = [one for one in moved if results.is_of_wins(one)]
    for players in counts:
        main = changes.at_count(answer.key, players)
        if all(one.verdict == "within" for one in main):
            yield replace(
                say(Says.NOTHING_MOVED, results, players, cause=_CAUSE, count=len(main)),
                rows=_seats(results, main),
            )
        elif own := changes.at_count(wins, players) or [
            one for one in main if _is_of_a_side(results, one)
        ]:
            alike = (
                one for one in main if results.is_of_wins(one) and one.by.keys() == own[0].by.keys()
            )
            rows = [(label(results, one), one) for one in sorted(alike, key=lambda one: one.key)]
            yield replace(change(results, _CAUSE, own[0], ends), rows=rows)
    others = [one for one in moved if not results.is_of_wins(one)]
    yield from (change(results, _CAUSE, one, ends) for one in others[:_MOST_SAID])
    for players in counts:
        if seats := _seats_after(results, players):
            yield evenness(results, f"the {results.sides(players).key}s of the changed game", seats)
        yield from _the_rest(results, players)
    yield from (replace(one, is_detail=True) for one in _details(results))


def _is_of_a_side(results: Results, one: Finding) -> bool:
    keys = one.by.keys() - {"players"}
    return results.is_of_wins(one) and keys <= {results.sides(one.by["players"]).key}


def _seats(results: Results, main: Sequence[Finding]) -> Rows:
    own = sorted((one for one in main if _is_of_a_side(results, one)), key=lambda one: one.key)
    return [(label(results, one), one) for one in own]


def _the_rest(results: Results, players: int) -> Iterator[Claim]:
    main = changes.at_count(results.answer(Comparison).key, players)
    same, unclear = (changes.with_verdict(main, one) for one in ("within", "unclear"))
    if unclear:
        forward = phrases.way_forward(unclear[:1])
        yield say(
            Says.REST_UNCLEAR, results, players, count=len(unclear), of=len(main), forward=forward
        )
    if 0 < len(same) < len(main):
        yield say(Says.REST_UNMOVED, results, players, count=len(same), of=len(main))


def _details(results: Results) -> Iterator[Claim]:
    answer = results.answer(Comparison)
    if moved := changes.with_verdict(finer := _detail(answer), "beyond"):
        size = phrases.size_of_change(moved[0], results.is_share(moved[0]))
        counts: dict[str, Any] = {"count": f"{len(moved):,}", "of": f"{len(finer):,}"}
        yield say(Says.FINER, results, name=counted(results, moved[0]), size=size, **counts)
    for side, lone in (("present", answer.only_base), ("changed", answer.only_changed)):
        if names := dict.fromkeys(label(results, one) for one in lone):
            yield say(Says.ONE_SIDED, results, side=side, names=phrases.some(names, 4))


def watched(results: Results) -> Iterator[Claim]:
    for players in reversed(results.question.players):
        found = changes.at_count(results.answer(Comparison).key, players)
        for one in changes.watched_among(results, found)[:_MOST_SAID]:
            yield change(results, _CAUSE, one, changes.between_variants(results))


def watched_blocks(results: Results) -> Iterator[Block]:
    found = changes.watched_among(results, results.answer(Comparison).key)[:_MOST_LISTED]
    yield _effects(results, "watched findings", found)
    table = _table(results, "The numbers", found, folded=len(found) > _MOST_PRINTED)
    yield with_repeats(results, table, found)


def _effects(results: Results, kind: str, found: Sequence[Finding]) -> Figure:
    rows = [(label(results, one), one) for one in found[:_MOST_DRAWN]]
    moved = len(changes.with_verdict(found, "beyond"))
    caption = f"{moved:,} of {len(found):,} {kind} clearly changed."
    return Figure(
        caption + phrases.the_first(_MOST_DRAWN, len(found)), effects(rows, results.is_share)
    )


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
            drawn = strips.intervals(panels, "Win share", shares=True, even=even)
            yield Figure(f"Win shares with {results.count_name(players)}.", drawn)


def _detail(answer: Comparison) -> list[Finding]:
    main = set(map(id, answer.key))
    return [one for one in answer.findings if id(one) not in main]


def _table(results: Results, title: str, found: Sequence[Finding], folded: bool = False) -> Table:
    ends = changes.between_variants(results)
    return changes.changes_table(results, title, found, ends, ("Base", "Changed"), folded)


def _swaps(results: Results) -> Iterator[Claim]:
    answer = results.answer(Comparison)
    for swap in (one for one in answer.swaps if one.old != one.new):
        wanted = SHARES, {"players": swap.after.players, "bot": swap.bot}
        cause = f"playing as {bot_name(swap.new)} in place of {bot_name(swap.old)}"
        for found in (one for one in answer.key if (one.metric, one.by) == wanted):
            ends = changes.between_variants(results)
            yield change(results, cause, found, ends, "a player's win share")


def _seats_after(results: Results, players: int) -> Rows:
    levels = (one.finding for one in results.analysis.evidence.of(CHANGED).values())
    sides = results.sides(players)
    return [
        (sides.name(int(one.by[sides.key])), one)
        for one in levels
        if one.judgment and one.by == {"players": players, sides.key: one.by.get(sides.key)}
    ]


def about(results: Results) -> Iterator[str]:
    base, changed = (results.manifest.variant(one) for one in (BASE, CHANGED))
    parts = [*differences(*map(results.manifest.values_of, (base, changed)))]
    if base.bots != changed.bots:
        new, old = (
            phrases.listed(dict.fromkeys(map(bot_name, one.bots))) for one in (changed, base)
        )
        parts.append(f"It is played by {new}, in place of {old}.")
    more = f" And {len(parts) - _MOST_SAID:,} more." * (len(parts) > _MOST_SAID)
    yield f"The change. {' '.join(parts[:_MOST_SAID])}{more}" if parts else "Nothing was changed."


REPORT = ReportSpec(
    title="what a change does",
    claims=claims,
    about=about,
    tables=tables,
    sections=sections,
    watched=watched,
    watched_blocks=watched_blocks,
)
