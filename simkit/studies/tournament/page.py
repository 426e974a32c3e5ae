"""A tournament's findings in sentences, tables and figures."""

from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise, permutations

from simkit.analysis import metrics
from simkit.report import figure_titles, phrases, strips
from simkit.report.catalogue import Says
from simkit.report.changes import with_verdict
from simkit.report.claims import say
from simkit.report.document import Block, Claim, Figure, Paragraph, Section, Table
from simkit.report.naming import bot_name
from simkit.report.results import ReportSpec, Results
from simkit.schema.findings import Finding
from simkit.schema.manifest import POOLED

from . import apart
from .answer import RATING

_READING = (
    "One bot outranks another when it finishes ahead of it in a game that both play; finishing "
    "level counts half. It beats the other when that share is clearly more than the tolerance "
    "above one half. Ratings are a Bradley-Terry fit to those shares, with a mean of 0: a bot 100 "
    "ahead outranks the other 64% of the time, and 400 ahead, 91%. A single scale cannot show a "
    "circle, so read the tables too."
)


class Standings:
    """One player count of a tournament."""

    def __init__(self, results: Results, players: int) -> None:
        self.players, self.name = players, results.count_name(players)
        self.sides = sides = results.sides(players)
        found = [one for one in results.analysis.findings if one.by["players"] == players]
        pooled = [one for one in found if one.variant == POOLED]
        ratings = [one for one in pooled if one.metric == RATING.name]
        ratings.sort(key=lambda one: -one.estimate)
        self.ratings = {str(one.by["bot"]): one for one in ratings}
        self.bots = list(self.ratings or results.manifest.bots)
        self.outranks = {
            (one.by["bot"], one.by["rival"]): one for one in pooled if "rival" in one.by
        }
        parts = (one for one in results.manifest.parts if one.players == players)
        seated = {one.variant: Counter(one.seatings[0][at] for at in sides.firsts) for one in parts}
        self.alone = {
            (one.by["bot"], rival): one
            for one in found
            if one.metric == metrics.WIN_SHARE.name and list(one.by) == ["players", "bot"]
            for rival, seats in seated[one.variant].items()
            if rival != one.by["bot"] and seats == sides.count - 1
        }
        """One bot's win share against a table of one rival."""

    def beats(self, bot: str, rival: str) -> bool:
        found = self.outranks.get((bot, rival))
        return bool(found and found.verdict == "beyond" and found.estimate > 0.5)

    def circle(self) -> list[str]:
        """The shortest ring of bots in which each clearly beats the next, if there is one."""
        paths = [[bot] for bot in self.bots]
        reached = {(bot, bot) for bot in self.bots}
        for path in paths:
            for rival in self.bots:
                if self.beats(path[-1], rival) and rival == path[0]:
                    return path
                if self.beats(path[-1], rival) and (path[0], rival) not in reached:
                    reached.add((path[0], rival))
                    paths.append([*path, rival])
        return []

    def steps_up(self) -> list[tuple[str, str, Finding]]:
        """Each rung against the one below. Without two rungs, the ratings give the order."""
        backwards = sorted(self.bots, reverse=True)
        rungs = {rung: bot for bot in backwards if (rung := phrases.rung(bot))}
        order = [rungs[rung] for rung in sorted(rungs)] if len(rungs) > 1 else self.bots[::-1]
        steps = ((up, down) for down, up in pairwise(order))
        return [(up, down, self.alone[up, down]) for up, down in steps if (up, down) in self.alone]


def standings(results: Results) -> list[Standings]:
    counts = sorted({part.players for part in results.manifest.parts})
    return [one for one in (Standings(results, players) for players in counts) if one.outranks]


def claims(results: Results) -> Iterator[Claim]:
    yield from apart.conclusions(results)
    for table in standings(results):
        yield dominance(results, table)
        yield from _skill(results, table)


def dominance(results: Results, table: Standings) -> Claim:
    circle = table.circle()
    ring = " beats ".join(map(bot_name, [*circle, *circle[:1]]))
    rows = [(bot_name(bot), one) for bot, one in table.ratings.items()]
    said = partial(say, results=results, players=table.players, rows=rows, ring=ring)
    for bot in table.bots:
        rivals = [rival for rival in table.bots if rival != bot]
        if all(table.beats(bot, rival) for rival in rivals):
            closest = min(rivals, key=lambda rival: table.outranks[bot, rival].estimate)
            share = phrases.share(table.outranks[bot, closest])
            below = f" Below it there is a circle: {ring}." if circle else ""
            return said(
                Says.DOMINATES,
                bot=bot_name(bot),
                closest=bot_name(closest),
                share=share,
                circle=below,
            )
    if circle:
        return said(Says.CIRCLE)
    unbeaten = [bot for bot in table.bots if not any(table.beats(one, bot) for one in table.bots)]
    pairs = (pair for pair in permutations(unbeaten, 2) if pair in table.outranks)
    unclear = with_verdict([table.outranks[pair] for pair in pairs], "unclear")
    names, forward = phrases.listed(map(bot_name, unbeaten)), phrases.way_forward(unclear, True)
    return said(
        Says.MAYBE_DOMINANCE if unclear else Says.NO_DOMINANCE, names=names, forward=forward
    )


def _skill(results: Results, table: Standings) -> Iterator[Claim]:
    steps = [
        f"{bot_name(up)} wins {phrases.share(found)} against {bot_name(down)}"
        for up, down, found in table.steps_up()
    ]
    if steps:
        how, even = "as one team" if table.sides.has_teams else "alone", table.sides.even
        yield say(
            Says.SKILL,
            results,
            table.players,
            how=how,
            steps=phrases.listed(steps),
            even=phrases.percent(even),
        )


def _tables(table: Standings) -> Iterator[Table]:
    ratings = [[bot, phrases.whole(found)] for bot, found in table.ratings.items()]
    yield Table(f"Ratings, {table.name}", ["Bot", "Rating"], ratings)
    for title, cells in (
        ("Win share of one bot (row) at a table of another (column)", table.alone),
        ("How often a bot (row) outranks another (column), over all mixes", table.outranks),
    ):
        rows = [
            [bot, *(phrases.share(cells.get((bot, one))) for one in table.bots)]
            for bot in table.bots
        ]
        yield Table(f"{title}, {table.name}", ["", *table.bots], rows)


def sections(results: Results) -> Iterator[Section]:
    yield from apart.sections(results)
    for table in standings(results):
        yield Section(table.name.capitalize(), _blocks(results, table))
    if results.has_rivals:
        yield Section("Reading the ratings", [Paragraph(_READING)])


def _blocks(results: Results, table: Standings) -> list[Block]:
    blocks: list[Block] = []
    if ratings := list(table.ratings.items()):
        panel = {"": ratings}
        caption, drawn = "Ratings, with 95% intervals.", strips.intervals(panel, "Rating")
        blocks.append(Figure(caption, drawn, figure_titles.of_rows(panel, False)))
    if steps := [(f"{up} against {down}", found) for up, down, found in table.steps_up()]:
        panel = {"": steps}
        caption = "Skill: how often one bot wins at a table of the one below it."
        drawn = strips.intervals(panel, "Win share", shares=True, even={"": table.sides.even})
        blocks.append(Figure(caption, drawn, figure_titles.of_rows(panel, True)))
    mixes = [
        [one.variant, str(one.by["bot"]), phrases.share(one), phrases.verdict(one)]
        for one in results.analysis.findings
        if one.metric == metrics.WIN_SHARE.name
        and one.by == {"players": table.players, "bot": one.by.get("bot")}
    ]
    header = ["Mix", "Bot", "Win share of each of its seats", "Verdict"]
    return [*blocks, *_tables(table), Table("Every mix", header, mixes, True, 2)]


def tables(results: Results) -> list[Table]:
    return [
        *apart.tables(results),
        *(table for one in standings(results) for table in _tables(one)),
    ]


REPORT = ReportSpec(
    title="tournament",
    claims=claims,
    tables=tables,
    sections=sections,
    wants_repeats=False,
)
