"""The report of a tournament."""

from collections.abc import Iterator

from simkit.analysis import metrics

from . import figure_titles, figures, phrases
from .document import Block, Figure, Paragraph, Section, Table
from .results import Results
from .tournament_words import Standings, standings, tournament_tables


def tournament_sections(results: Results) -> Iterator[Section]:
    for table in standings(results):
        yield Section(table.name.capitalize(), _blocks(results, table))
    yield _reading()


def _blocks(results: Results, table: Standings) -> list[Block]:
    blocks: list[Block] = []
    if table.ratings:
        drawn = figures.intervals({"": list(table.ratings.items())}, "Rating")
        blocks.append(
            Figure(
                "Ratings, with 95% intervals.",
                drawn,
                figure_titles.of_rows({"": [*table.ratings.items()]}, False),
            )
        )
    if steps := [(f"{up} against {down}", found) for up, down, found in table.steps_up()]:
        drawn = figures.intervals(
            {"": steps}, "Win share", shares=True, even={"": 1 / table.players}
        )
        blocks.append(
            Figure(
                "Skill: how often one bot wins at a table of the one below it.",
                drawn,
                figure_titles.of_rows({"": steps}, True),
            )
        )
    mixes = [
        [one.variant, str(one.by["bot"]), phrases.share(one), phrases.verdict(one)]
        for one in results.analysis.findings
        if one.metric == metrics.WIN_SHARE.name
        and one.by == {"players": table.players, "bot": one.by.get("bot")}
    ]
    header = ["Mix", "Bot", "Win share of each of its seats", "Verdict"]
    return [*blocks, *tournament_tables(table), Table("Every mix", header, mixes, True, 2)]


def _reading() -> Section:
    return Section(
        "Reading the ratings",
        [
            Paragraph(
                "One bot outranks another when it finishes ahead of it in a game that both play; "
                "finishing level counts half. It beats the other when that share is clearly more "
                "than the tolerance above one half. Ratings are a Bradley-Terry fit to those "
                "shares, with a mean of 0: a bot 100 ahead outranks the other 64% of the time, and "
                "400 ahead, 91%. A single scale cannot show a circle, so read the tables too."
            )
        ],
    )
