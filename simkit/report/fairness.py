"""Win shares by seat, team, bot or trait, in rows and tables."""

from collections.abc import Callable
from functools import partial

from simkit.analysis import metrics
from simkit.schema.ledger import Column

from . import phrases
from .document import Rows, Table
from .naming import bot_name
from .results import Results


def seat_shares(results: Results, players: int) -> Rows:
    """Or each team's."""
    sides = results.sides(players)
    found = results.find(metrics.WIN_SHARE, players, sides.key)
    return [(sides.name(int(one.by[sides.key])), one) for one in found]


def bot_shares(results: Results, players: int) -> Rows:
    names = {bot: bot_name(bot) for bot in results.variant.bots}
    return results.named(metrics.WIN_SHARE, players, "bot", names)


def trait_shares(results: Results, trait: Column, players: int) -> Rows:
    return results.named(metrics.WIN_SHARE, players, trait.name, trait.values)


def _table(results: Results, title: str, shares: Callable[[int], Rows]) -> Table:
    """Win share, verdict and mean score for each seat, bot or value of a trait."""
    rows = []
    for players in results.counts:
        for name, finding in shares(players):
            same = {key: value for key, value in finding.by.items() if key != "players"}
            score = results.one(metrics.SCORE, players, **same)
            rank = results.one(metrics.RANK, players, **same)
            figures = [phrases.share(finding), phrases.verdict(finding)]
            rows.append([str(players), name, *figures, phrases.number(score), phrases.number(rank)])
    header = ["Players", title, "Win share", "Verdict", "Mean score", "Mean rank"]
    return Table(f"Results by {phrases.lower_first(title)}", header, rows, text_columns=2)


def seats_table(results: Results) -> Table:
    return _table(results, results.side_name.capitalize(), partial(seat_shares, results))


def bots_table(results: Results) -> Table:
    return _table(results, "Bot", partial(bot_shares, results))


def trait_table(results: Results, trait: Column) -> Table:
    return _table(results, trait.label, partial(trait_shares, results, trait))
