"""Win shares by seat, team, bot or trait, in sentences and tables."""

from collections.abc import Callable
from functools import partial

from simkit.analysis import metrics
from simkit.schema.findings import Finding
from simkit.schema.ledger import Column

from . import phrases
from .document import Rows, Table
from .naming import bot_name
from .results import Results

_MOST_NAMED = 4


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


def evenness(subject: str, named: Rows) -> str:
    """One sentence on judged win shares. `subject` is a plural, such as "the seats"."""
    judged = [(name, one, one.judgment) for name, one in named if one.judgment]
    if not judged:
        return f"no finished game shows whether {subject} are even."
    first = judged[0][2]
    even, tolerance = phrases.percent(first.reference), phrases.points(first.tolerance)
    judged.sort(key=lambda entry: -abs(entry[1].estimate - entry[2].reference))
    if beyond := [(name, one) for name, one, judgment in judged if judgment.verdict == "beyond"]:
        wins = [f"{name} wins {phrases.share(one)}" for name, one in _most_uneven(beyond)]
        more = len(beyond) - len(wins)
        return (
            f"{subject} are not even: {phrases.listed(wins)}, more than {tolerance} from {even}."
            + f" {more} more {'is' if more == 1 else 'are'} uneven." * bool(more)
        )
    furthest = f"The furthest is {judged[0][0]}, at {phrases.share(judged[0][1])}."
    unclear = [one for _, one, judgment in judged if judgment.verdict == "unclear"]
    if not unclear:
        return f"{subject} are even: each wins within {tolerance} of {even}. {furthest}"
    # One clear offender settles the question. To call them all even, every one must be settled.
    outside = [one for one in unclear if abs(_lead(one)) > first.tolerance]
    forward = phrases.way_forward(outside or unclear, any_one=bool(outside))
    return f"it is unclear whether {subject} are within {tolerance} of {even}. {furthest} {forward}"


def stated(named: Rows) -> list[Finding]:
    """The findings on which `fairness` rests. Any one that is uneven settles it."""
    beyond = [(name, one) for name, one in named if one.verdict == "beyond"]
    return [one for _, one in (_most_uneven(beyond) if beyond else _furthest_first(named))]


def _furthest_first(named: Rows) -> Rows:
    return sorted(named, key=lambda row: -abs(_lead(row[1])))


def _most_uneven(beyond: Rows) -> Rows:
    """The furthest from even, and the furthest on the other side, or else the next."""
    first, *others = _furthest_first(beyond)
    opposite = [row for row in others if _lead(row[1]) * _lead(first[1]) < 0]
    return [first, *(opposite or others)[:1]]


def _lead(finding: Finding) -> float:
    return finding.estimate - finding.judgment.reference if finding.judgment else 0


def spread(subject: str, named: Rows, is_share: bool, link: str = ":") -> tuple[str, list[Finding]]:
    """A sentence on findings that have no verdict, and those that it states."""
    ranked = sorted(named, key=lambda row: -row[1].estimate)
    shown = ranked if len(ranked) <= _MOST_NAMED else [ranked[0], ranked[-1]]
    said = [f"{phrases.level(one, is_share)} for {name}" for name, one in shown]
    told = (
        f"{link} {phrases.listed(said)}" if shown is ranked else f" runs from {' to '.join(said)}"
    )
    return f"{subject}{told}.", [one for _, one in shown]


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
