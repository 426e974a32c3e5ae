"""A run's findings in plain sentences, most important first, and the sections of its report."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from simkit.analysis import metrics
from simkit.analysis.winning import RESULT
from simkit.ledger import matchups
from simkit.ledger.tracks import HALFWAY_LEADER_WINS
from simkit.report import fairness, phrases, together
from simkit.report.blocks import bars, by_count, histogram, labelled, panels, win_shares
from simkit.report.changes import with_verdict
from simkit.report.document import Block, Command, Folded, Paragraph, Rows, Section, Table
from simkit.report.naming import counted
from simkit.report.repeats import held
from simkit.report.results import ReportSpec, Results
from simkit.schema.entry_kinds import entry_kinds
from simkit.schema.findings import Finding
from simkit.schema.ledger import AT_RANDOM, Column
from simkit.schema.shell import quoted

from . import watched
from .answer import Limited, limits_of

_MOST_SAID = 4
_TERMINAL_COLUMNS = 4
_MOST_TRAIT_ROWS = 18
_MOST_MATCHED = 5
_STRIKING = {"turns": "longest", "margin": "most one-sided"}


def sentences(results: Results) -> Iterator[str]:
    yield from limit_sentences(results)
    if not results.counts:
        yield phrases.NO_GAMES
    for part in (together.win_rate, _seats, _nobody, _bots, _traits, _matchups, _together, _pace):
        for count in results.counts:
            yield from part(results, count)
    yield from together.never_varied(results)


def _fairness(results: Results, players: int, subject: str, named: Rows, caution: str = "") -> str:
    sentence = results.with_count(players, fairness.evenness(subject, named))
    return sentence + caution + held(results, fairness.stated(named))


def _seats(results: Results, players: int) -> Iterator[str]:
    if named := fairness.seat_shares(results, players):
        is_mixed = results.variant.fixed_seats and results.has_several_bots
        side = results.sides(players).key
        caution = f" Each bot kept its seat, so this mixes the {side}'s effect with the bot's."
        yield _fairness(results, players, f"the {side}s", named, caution * is_mixed)


def _nobody(results: Results, players: int) -> Iterator[str]:
    if (found := results.one(metrics.NOBODY_WINS, players)) and found.estimate:
        rest = " Win shares are of the other games." * (found.estimate < 1)
        said = f"nobody wins {phrases.share(found)} of games.{rest}"
        yield results.with_count(players, said) + held(results, [found])


def _bots(results: Results, players: int) -> Iterator[str]:
    if named := fairness.bot_shares(results, players):
        yield _fairness(results, players, "the bots", named)


def _traits(results: Results, players: int) -> Iterator[str]:
    """A trait is a headline only where it is clearly uneven. The others are in their section."""
    for trait in results.traits("player"):
        named = fairness.trait_shares(results, trait, players)
        if any(one.verdict == "beyond" for _, one in named):
            subject = f"the results by {phrases.lower_first(trait.label)}"
            is_dealt = results.variant.traits.get(trait.name) in AT_RANDOM
            caution = " It was not dealt at random, so seat or choice may be the cause."
            yield _fairness(results, players, subject, named, caution * (not is_dealt))


def _dealt(results: Results) -> list[Column]:
    modes = results.variant.traits
    return [one for one in results.traits("player") if modes.get(one.name) in AT_RANDOM]


def _starts(results: Results) -> list[Column]:
    return [*results.traits("game"), *results.traits("player")]


def _matchups(results: Results, players: int) -> Iterator[str]:
    """Only where neither seat nor choice can be the cause. The others are in their section."""
    return filter(None, (matchups.lopsided(results, one, players) for one in _dealt(results)))


def _together(results: Results, players: int) -> Iterator[str]:
    for trait in _starts(results):
        yield from together.by_trait(results, trait, players)


def _pace(results: Results, players: int) -> Iterator[str]:
    turns, score, margin, halfway = (
        results.one(metric, players)
        for metric in (metrics.TURNS, metrics.SCORE, metrics.MARGIN, HALFWAY_LEADER_WINS)
    )
    if not (turns and score):
        return
    sides = results.sides(players)
    each = " for each player" * (sides.count < players)
    parts = [
        f"a game lasts {phrases.number(turns)} turns on average",
        f"the mean score is {phrases.number(score)}{each}",
    ]
    if margin:
        winner = "winning team" if sides.has_teams else "winner"
        where = "below the runner-up" if sides.lowest_wins else "ahead"
        parts.append(f"the {winner} is {phrases.number(margin)} {where}")
    sentence = f"{phrases.listed(parts)}."
    if halfway:
        sentence += f" The halfway leader wins {phrases.share(halfway)}."
    won, lost = (results.one(metrics.TURNS, players, **{RESULT: one}) for one in ("won", "lost"))
    if won and lost:
        sentence += f" A win takes {phrases.number(won)} turns, and a loss {phrases.number(lost)}."
    yield results.with_count(players, sentence)


def limit_sentences(results: Results) -> Iterator[str]:
    found = results.answer(Limited)
    for word, opening in (
        ("beyond", "A limit is broken"),
        ("unclear", "Cannot tell yet whether a limit is kept"),
    ):
        if own := with_verdict(found.limits, word):
            said = phrases.some((limit_words(results, one) for one in own), _MOST_SAID, "; ")
            yield f"{opening}: {said}." + f" {phrases.way_forward(own)}" * (word == "unclear")
    if found.unmeasured and results.counts:
        yield f"No finding speaks of the limits {'; '.join(found.unmeasured)}."
    elif found.limits and all(one.verdict == "within" for one in found.limits):
        yield f"Every limit is kept: {'; '.join(limits_of(results.question))}."


def limit_words(results: Results, finding: Finding) -> str:
    assert finding.judgment
    is_share, judged = results.is_share(finding), finding.judgment
    ends = zip(("at least", "at most"), judged.limits, strict=True)
    limit = " and ".join(
        f"{word} {phrases.exact(end, is_share)}" for word, end in ends if math.isfinite(end)
    )
    return f"{counted(results, finding)} is {results.level_text(finding)}, and must be {limit}"


def limits_json(results: Results) -> dict[str, Any]:
    judged = [one.as_json() for one in results.answer(Limited).limits]
    return {"limits": judged} if limits_of(results.question) else {}


def _tables(results: Results) -> Iterator[Table]:
    traits = [fairness.trait_table(results, trait) for trait in results.traits("player")]
    short = [one for one in traits if len(one.rows) <= _MOST_TRAIT_ROWS]
    for one in (fairness.seats_table(results), *short, fairness.bots_table(results)):
        rows = [row[:_TERMINAL_COLUMNS] for row in one.rows]
        yield replace(one, header=one.header[:_TERMINAL_COLUMNS], rows=rows)
    for trait, players in product(_dealt(results), results.counts[-1:]):
        yield from matchups.grid(results, trait, players, _MOST_MATCHED)
    yield together.whole_table(results)
    traits = [together.trait_table(results, trait) for trait in _starts(results)]
    yield from (one for one in traits if len(one.rows) <= _MOST_TRAIT_ROWS)


def _striking(results: Results, folder: str) -> Iterator[Block]:
    if not results.counts:
        return
    players = results.counts[-1]
    games = {
        name: found[1] for one, name in _STRIKING.items() if (found := results.record(one, players))
    }
    several = len(results.manifest.variants) > 1
    replay = f"simkit replay {folder}" + f" --variant {quoted(results.variant.name)}" * several
    commands = (f"{replay} --players {players} --game {game}" for game in games.values())
    about = f"In the study's folder, to read the {' and the '.join(games)} game:"
    yield Folded("Striking games", about, "\n".join(commands))


def run_sections(results: Results) -> Iterator[Section]:
    parts = [(0, _by_seat), (5, _of_one_side), (10, _by_bot), (40, _length), (60, _closeness)]
    every = [*parts, *((kind.position, kind.sections) for kind in entry_kinds())]
    for _, part in sorted(every, key=lambda one: one[0]) if results.counts else ():
        yield from part(results)


def _by_seat(results: Results) -> Iterator[Section]:
    if results.has_rivals:
        caption = f"Win share by {results.side_name}, with 95% intervals."
        figure = win_shares(results, caption, partial(fairness.seat_shares, results))
        title = results.side_name.replace(" or ", "s and ").capitalize() + "s"
        yield Section(title, [*figure, fairness.seats_table(results)])


def _of_one_side(results: Results) -> Iterator[Section]:
    if together.counts(results):
        yield Section(together.title(results), [together.whole_table(results)])


def _by_bot(results: Results) -> Iterator[Section]:
    if results.has_several_bots and results.has_rivals:
        caption = "Win share of each seat that a bot played, with 95% intervals."
        figure = win_shares(results, caption, partial(fairness.bot_shares, results))
        yield Section("Bots", [*figure, fairness.bots_table(results)])


def _length(results: Results) -> Iterator[Section]:
    rows = [("Turns", metrics.TURNS), ("Decisions with more than one option", metrics.DECISIONS)]
    rows += [("Stopped at the cap", metrics.CAPPED)] * (not results.has_rivals)
    blocks: list[Block] = [
        *histogram(results, "turns", "How many turns a game lasts.", "Turns"),
        by_count(results, "Mean length", rows),
    ]
    for trait in results.traits("game", outcome=True):
        blocks += _outcome(results, trait)
    blocks += _replays(results, "turns", "The longest game", "turns")
    yield Section("Length and ending", blocks)


def _outcome(results: Results, trait: Column) -> Iterator[Block]:
    shares = partial(results.named, metrics.TRAIT_SHARE, key=trait.name, names=trait.values)
    found = panels(results, shares)
    if len(trait.values) > 1:
        yield from bars(found, f"{trait.label}.", "Share of games", shares=True)
    rows = [
        [name, *(phrases.share(dict(named).get(name)) for named in found.values())]
        for name in trait.values.values()
    ]
    yield Table(trait.label, ["", *found], rows, folded=len(trait.values) > 1)


def _replays(results: Results, column: str, title: str, unit: str) -> Iterator[Block]:
    sizes, commands = [], []
    for players in results.counts:
        if record := results.record(column, players):
            size, game = record
            sizes.append(f"{size:,} {unit} with {results.count_name(players)}")
            commands.append(f"simkit replay . --players {players} --game {game}")
    if sizes:
        yield Paragraph(f"{title} had {phrases.listed(sizes)}. To read it, in the run's folder:")
        yield Command("\n".join(commands))


def _closeness(results: Results) -> Iterator[Section]:
    if not results.has_rivals:
        return
    ties = [
        *[("Won by nobody", metrics.NOBODY_WINS)] * results.manifest.game.contest.can_be_lost,
        ("Decided by a tie-break", metrics.TIE_BREAK),
        ("Win shared", metrics.SHARED_WIN),
        ("Stopped at the cap", metrics.CAPPED),
    ]
    found = panels(results, lambda players: labelled(results, players, ties))
    blocks: list[Block] = [
        *histogram(results, "margin", "The winner's lead over the runner-up.", "Winning margin"),
        *bars(found, "Games without a clear winner.", "Share of games", shares=True),
        by_count(results, "Closeness", [("Mean winning margin", metrics.MARGIN), *ties]),
        *_replays(results, "margin", "The most one-sided game", "points of margin"),
    ]
    yield Section("Margins, ties and capped games", blocks)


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
