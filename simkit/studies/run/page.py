"""A run's findings in plain sentences, most important first, and the sections of its report."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from simkit.analysis import metrics
from simkit.analysis.winning import RESULT
from simkit.ledger import matchups, peaks
from simkit.ledger.tracks import HALFWAY_LEADER_WINS
from simkit.report import fairness, phrases, together
from simkit.report.blocks import bars, by_count, histogram, labelled, panels, win_shares
from simkit.report.catalogue import Says
from simkit.report.changes import with_verdict
from simkit.report.claims import against_range, evenness, goals, lead, say
from simkit.report.document import Block, Claim, Command, Paragraph, Rows, Section, Table
from simkit.report.figure_titles import quantile
from simkit.report.results import ReportSpec, Results
from simkit.schema.entry_kinds import entry_kinds
from simkit.schema.ledger import AT_RANDOM, Column
from simkit.schema.shell import quoted

from . import watched
from .answer import Limited, limits_of

_MOST_SAID = 4
_TERMINAL_COLUMNS = 4
_MOST_TRAIT_ROWS = 18
_MOST_MATCHED = 5
_PERCENTILES = (0.01, 0.05, 0.25, 0.5, 0.75, 0.95, 0.99)
_STRIKING = {"turns": "longest", "margin": "most one-sided"}


def claims(results: Results) -> Iterator[Claim]:
    """Whatever is uneven comes first, the worst of it first."""
    yield from limit_claims(results)
    parts = (together.win_rate, _seats, _nobody, _bots, _traits, _matchups, _together, _pace, _peak)
    found = [one for part in parts for count in results.counts for one in part(results, count)]
    yield from sorted(found, key=_unevenness, reverse=True)
    yield from together.never_varied(results)


def _unevenness(claim: Claim) -> float:
    beyond = (one for _, one in claim.rows if one.verdict == "beyond" and one.judgment)
    return max((abs(lead(one)) / (one.estimate - lead(one)) for one in beyond), default=0)


def _fairness(results: Results, subject: str, named: Rows, caution: str = "") -> Claim:
    claim = evenness(results, subject, named)
    return replace(claim, evidence=claim.evidence + caution)


def _seats(results: Results, players: int) -> Iterator[Claim]:
    if named := fairness.seat_shares(results, players):
        is_mixed = results.variant.fixed_seats and results.has_several_bots
        side = results.sides(players).key
        caution = f" Each bot kept its seat, so this mixes the {side}'s effect with the bot's."
        yield _fairness(results, f"the {side}s", named, caution * is_mixed)


def _nobody(results: Results, players: int) -> Iterator[Claim]:
    if (found := results.one(metrics.NOBODY_WINS, players)) and found.estimate:
        rest, rows = (
            "Win shares are of the other games." * (found.estimate < 1),
            [("Nobody", found)],
        )
        yield say(Says.NOBODY_WINS, results, players, rows, share=phrases.share(found), rest=rest)


def _bots(results: Results, players: int) -> Iterator[Claim]:
    if named := fairness.bot_shares(results, players):
        yield _fairness(results, "the bots", named)


def _traits(results: Results, players: int) -> Iterator[Claim]:
    """A trait is a headline only where it is clearly uneven. The others are in their section."""
    for trait in results.traits("player"):
        named = fairness.trait_shares(results, trait, players)
        if any(one.verdict == "beyond" for _, one in named):
            subject = f"the results by {phrases.lower_first(trait.label)}"
            is_dealt = results.variant.traits.get(trait.name) in AT_RANDOM
            caution = " It was not dealt at random, so seat or choice may be the cause."
            yield _fairness(results, subject, named, caution * (not is_dealt))


def _dealt(results: Results) -> list[Column]:
    modes = results.variant.traits
    return [one for one in results.traits("player") if modes.get(one.name) in AT_RANDOM]


def _starts(results: Results) -> list[Column]:
    return [*results.traits("game"), *results.traits("player")]


def _matchups(results: Results, players: int) -> Iterator[Claim]:
    """Only where neither seat nor choice can be the cause. The others are in their section."""
    return filter(None, (matchups.lopsided(results, one, players) for one in _dealt(results)))


def _together(results: Results, players: int) -> Iterator[Claim]:
    for trait in _starts(results):
        yield from together.by_trait(results, trait, players)


def _pace(results: Results, players: int) -> Iterator[Claim]:
    turns, score, margin, halfway = (
        results.one(metric, players)
        for metric in (metrics.TURNS, metrics.SCORE, metrics.MARGIN, HALFWAY_LEADER_WINS)
    )
    if not (turns and score):
        return
    sides = results.sides(players)
    figures = f"The mean score is {phrases.number(score)}" + " for each player" * (
        sides.count < players
    )
    if margin:
        winner = "winning team" if sides.has_teams else "winner"
        where = "below the runner-up" if sides.lowest_wins else "ahead"
        figures += f", and the {winner} is {phrases.number(margin)} {where}"
    figures += f". The halfway leader wins {phrases.share(halfway)}." if halfway else "."
    won, lost = (results.one(metrics.TURNS, players, **{RESULT: one}) for one in ("won", "lost"))
    if won and lost:
        figures += f" A win takes {phrases.number(won)} turns, and a loss {phrases.number(lost)}."
    short, median, long = (
        quantile(results.histogram("turns", players), one) for one in (0.05, 0.5, 0.95)
    )
    says = Says.PACE if short < long else Says.STEADY_PACE
    rows = [("Mean score", score)] * (not sides.has_wins)
    yield say(
        says, results, players, rows, (), short=short, median=median, long=long, figures=figures
    )


def _peak(results: Results, players: int) -> Iterator[Claim]:
    if enough := [f"{name}: {number:,}" for name, number in peaks.enough(results, players)]:
        claim = say(
            Says.ENOUGH, results, players, components=phrases.some(enough, _MOST_SAID, "; ")
        )
        yield replace(claim, is_detail=True)


def limit_claims(results: Results) -> Iterator[Claim]:
    found = results.answer(Limited)
    for word, says in (("beyond", Says.LIMIT_BROKEN), ("unclear", Says.LIMIT_UNCLEAR)):
        if own := with_verdict(found.limits, word):
            said = phrases.some((against_range(results, one) for one in own), _MOST_SAID, "; ")
            yield say(says, results, limits=said, forward=phrases.way_forward(own))
    if found.unmeasured and results.counts:
        yield say(Says.LIMITS_UNMEASURED, results, limits=goals(results, found.unmeasured))
    elif found.limits and all(one.verdict == "within" for one in found.limits):
        yield say(Says.LIMITS_KEPT, results, limits=goals(results, limits_of(results.question)))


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
    yield Paragraph(
        f"In the study's folder, these read out the {' and the '.join(games)} game. If you have "
        "only this page, run the command above, and replay the folder that it makes.",
        (players,),
    )
    yield Command("\n".join(commands), (players,))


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
        _percentiles(results),
        by_count(results, "Mean length", rows),
    ]
    for trait in results.traits("game", outcome=True):
        blocks += _outcome(results, trait)
    blocks += _replays(results, "turns", "the longest game", "turns")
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
    for players in results.counts:
        if record := results.record(column, players):
            size, game = record
            said = f"With {results.count_name(players)}, {title} had {size:,} {unit}."
            yield Paragraph(f"{said} To read it, in the run's folder:", (players,))
            yield Command(f"simkit replay . --players {players} --game {game}", (players,))


def _percentiles(results: Results) -> Table:
    lengths = [results.histogram("turns", players) for players in results.counts]
    rows = [
        [
            f"{phrases.percent(share)} of games",
            *(f"{quantile(one, share):,}" if one else phrases.NOTHING for one in lengths),
        ]
        for share in _PERCENTILES
    ]
    return Table(
        "The turn by which games are over", ["", *map(results.count_name, results.counts)], rows
    )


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
        *_replays(results, "margin", "the most one-sided game", "points of margin"),
    ]
    yield Section("Margins, ties and capped games", blocks)


REPORT = ReportSpec(
    title="balance report",
    claims=claims,
    tables=_tables,
    sections=run_sections,
    answer_json=limits_json,
    watched=watched.claims,
    watched_blocks=watched.blocks,
    afterword=_striking,
    is_survey=True,
    repeats_levels=True,
    names_variants=False,
)
