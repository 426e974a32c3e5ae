"""A run's findings in plain sentences, most important first."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from simkit.analysis import metrics
from simkit.ledger.tracks import HALFWAY_LEADER_WINS
from simkit.report import phrases
from simkit.report.changes import with_verdict
from simkit.report.document import Block, Folded, Rows, Table
from simkit.report.fairness import (
    bot_shares,
    bots_table,
    fairness,
    seat_shares,
    seats_table,
    stated,
    trait_shares,
    trait_table,
)
from simkit.report.naming import counted
from simkit.report.repeats import held
from simkit.report.results import ReportSpec, Results
from simkit.schema.findings import Finding

from . import watched
from .answer import Limited, limits_of
from .sections import run_sections

_MOST_SAID = 4
_TERMINAL_COLUMNS = 4
_MOST_TRAIT_ROWS = 18
_STRIKING = {"turns": "longest", "margin": "most one-sided"}


def sentences(results: Results) -> Iterator[str]:
    yield from limit_sentences(results)
    if not results.counts:
        yield phrases.NO_GAMES
    for part in (_capped, _seats, _bots, _traits, _pace):
        for count in results.counts:
            yield from part(results, count)


def _capped(results: Results, players: int) -> Iterator[str]:
    capped = results.one(metrics.CAPPED, players)
    if capped and capped.estimate > 0:
        count = round(capped.estimate * capped.games)
        sentence = (
            f"{count:,} of {phrases.games(capped.games)} were stopped at the cap without a result. "
            "All other findings leave them out."
        )
        yield results.with_count(players, sentence)


def _fairness(results: Results, players: int, subject: str, named: Rows, caution: str = "") -> str:
    sentence = results.with_count(players, fairness(subject, named))
    return sentence + caution + held(results, stated(named))


def _seats(results: Results, players: int) -> Iterator[str]:
    if named := seat_shares(results, players):
        is_mixed = results.variant.fixed_seats and results.has_several_bots
        caution = " Each bot kept its seat, so this mixes the seat's effect with the bot's."
        yield _fairness(results, players, "the seats", named, caution * is_mixed)


def _bots(results: Results, players: int) -> Iterator[str]:
    if named := bot_shares(results, players):
        yield _fairness(results, players, "the bots", named)


def _traits(results: Results, players: int) -> Iterator[str]:
    """A trait is a headline only where it is clearly uneven. The others are in their section."""
    for trait in results.traits("player"):
        named = trait_shares(results, trait, players)
        if any(one.verdict == "beyond" for _, one in named):
            subject = f"the results by {phrases.lower_first(trait.label)}"
            is_dealt = results.variant.traits.get(trait.name) == "dealt"
            caution = " It was not dealt at random, so seat or choice may be the cause."
            yield _fairness(results, players, subject, named, caution * (not is_dealt))


def _pace(results: Results, players: int) -> Iterator[str]:
    turns, score, margin, halfway = (
        results.one(metric, players)
        for metric in (metrics.TURNS, metrics.SCORE, metrics.MARGIN, HALFWAY_LEADER_WINS)
    )
    if turns and score and margin:
        sentence = (
            f"a game lasts {phrases.number(turns)} turns on average, the mean score is "
            f"{phrases.number(score)} and the winner is {phrases.number(margin)} ahead."
        )
        if halfway:
            sentence += f" The halfway leader wins {phrases.share(halfway)}."
        yield results.with_count(players, sentence)


def limit_sentences(results: Results) -> Iterator[str]:
    found = results.answer(Limited)
    for word, opening in (
        ("beyond", "A limit is broken"),
        ("unclear", "Cannot tell yet whether a limit is kept"),
    ):
        if said := [limit_words(results, one) for one in with_verdict(found.limits, word)]:
            yield f"{opening}: {phrases.some(said, _MOST_SAID, '; ')}."
    if found.unmeasured and results.counts:
        yield f"No finding speaks of the limits {'; '.join(found.unmeasured)}."
    elif found.limits and all(one.verdict == "within" for one in found.limits):
        yield f"Every limit is kept: {'; '.join(limits_of(results.question))}."


def limit_words(results: Results, finding: Finding) -> str:
    assert finding.judgment
    is_share, judged = results.is_share(finding), finding.judgment
    ends = {
        "at least": judged.reference - judged.tolerance,
        "at most": judged.reference + judged.tolerance,
    }
    limit = " and ".join(
        f"{word} {phrases.brief(end, is_share)}" for word, end in ends.items() if abs(end) < 10**5
    )
    return f"{counted(results, finding)} is {results.level_text(finding)}, and must be {limit}"


def limits_json(results: Results) -> dict[str, Any]:
    judged = [one.as_json() for one in results.answer(Limited).limits]
    return {"limits": judged} if limits_of(results.question) else {}


def _tables(results: Results) -> Iterator[Table]:
    traits = [trait_table(results, trait) for trait in results.traits("player")]
    short = [one for one in traits if len(one.rows) <= _MOST_TRAIT_ROWS]
    for one in (seats_table(results), *short, bots_table(results)):
        rows = [row[:_TERMINAL_COLUMNS] for row in one.rows]
        yield replace(one, header=one.header[:_TERMINAL_COLUMNS], rows=rows)


def _striking(results: Results, folder: str) -> Iterator[Block]:
    if not results.counts:
        return
    players = results.counts[-1]
    games = {
        name: found[1] for one, name in _STRIKING.items() if (found := results.record(one, players))
    }
    several = len(results.manifest.variants) > 1
    replay = f"simkit replay {folder}" + f" --variant {shlex.quote(results.variant.name)}" * several
    commands = (f"{replay} --players {players} --game {game}" for game in games.values())
    about = f"In the study's folder, to read the {' and the '.join(games)} game:"
    yield Folded("Striking games", about, "\n".join(commands))


REPORT = ReportSpec(
    title="balance report",
    sentences=sentences,
    tables=_tables,
    sections=run_sections,
    answer_json=limits_json,
    watched=watched.sentences,
    watched_blocks=watched.blocks,
    afterword=_striking,
    is_survey=True,
    repeats_levels=True,
    names_variants=False,
)
