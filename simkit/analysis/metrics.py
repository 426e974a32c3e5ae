"""The metrics that every game has. The kinds of ledger entry and of study add their own."""

from collections.abc import Iterable

from simkit.schema.entry_kinds import column_kinds
from simkit.schema.findings import Doubt
from simkit.schema.ledger import Column
from simkit.schema.sides import Sides

from .estimate import Kind, Sums
from .tally import WIN_UNIT, Metric, Tally

OFTEN_CAPPED, MOSTLY_CAPPED = 0.1, 0.5
VERSUS = "versus"
"""In a matchup, the key of the rival's value."""

WIN_SHARE = Metric(
    "win_share",
    Kind.SHARE,
    "Share of wins, by seat, team, bot or trait",
    WIN_UNIT,
    words="win share",
)
WIN_RATE = Metric(
    "win_rate",
    Kind.SHARE,
    "In a solo or co-operative game, the share of games that are won",
    WIN_UNIT,
    words="win rate",
    headline=True,
)
NOBODY_WINS = Metric(
    "nobody_wins",
    Kind.SHARE,
    "Where rivals can all lose, the share of games in which they do",
    words="the share of games that nobody wins",
    headline=True,
)
MATCHUP = Metric(
    "matchup",
    Kind.SHARE,
    "How often a player with one value of a trait finishes ahead of a rival with another",
    2,
    words="matchup",
)
SCORE = Metric("score", Kind.MEAN, "Final score", words="mean score", headline=True)
RANK = Metric("rank", Kind.MEAN, "Final rank, from 1", words="mean rank")
TURNS = Metric("turns", Kind.COUNT, "Turns in a game", words="length in turns", headline=True)
DECISIONS = Metric(
    "decisions",
    Kind.COUNT,
    "Choices with more than one option, in a game",
    words="decisions a game",
)
MARGIN = Metric(
    "margin",
    Kind.COUNT,
    "The winner's lead in points over the runner-up",
    words="winning margin",
    headline=True,
)
SHARED_WIN = Metric(
    "shared_win", Kind.SHARE, "Share of games with several winners", words="shared wins"
)
TIE_BREAK = Metric(
    "tie_break",
    Kind.SHARE,
    "Share of games in which a tie-break decided",
    words="wins on a tie-break",
)
CAPPED = Metric("capped", Kind.SHARE, "Share of games stopped at the cap", words="capped games")
GAVE_WAY = Metric(
    "gave_way",
    Kind.COUNT,
    "Decisions in a game at which a restriction gave way",
    words="restriction giving way",
)
TRAIT_SHARE = Metric(
    "trait_share",
    Kind.SHARE,
    "Share of games with each ending or other trait",
    every_game=True,
    words="share of games",
)


COMMON = tuple(metric for metric in list(globals().values()) if isinstance(metric, Metric))


def can_have(sides: Sides, metric: Metric) -> bool:
    """Whether a metric that all games share means anything with these sides."""
    if metric == WIN_RATE:
        return sides.has_win_rate
    if metric == NOBODY_WINS:
        return sides.has_rivals and sides.can_be_lost
    return sides.has_rivals or metric not in (
        WIN_SHARE,
        MATCHUP,
        RANK,
        MARGIN,
        SHARED_WIN,
        TIE_BREAK,
    )


def column_metrics(columns: Iterable[Column]) -> list[Metric]:
    """Of those that are numbers."""
    measures = ((one, column_kinds()[one.kind].measure) for one in columns)
    return [Metric(one.name, measure, one.label) for one, measure in measures if measure]


def capped_games(tally: Tally) -> Sums:
    """Its `y` counts those that were capped, and its `x` all."""
    return tally.sums.get((CAPPED, ()), Sums())


def doubt_of_cap(*tallies: Tally) -> Doubt | None:
    """Whether so many games were capped that the others cannot speak for the game."""
    games = sum(map(capped_games, tallies), Sums())
    if games.y > MOSTLY_CAPPED * games.x:
        return "mostly capped"
    return "capped" if games.y > OFTEN_CAPPED * games.x else None


def finished_games(tally: Tally) -> Sums:
    return tally.sums.get((TURNS, ()), Sums())
