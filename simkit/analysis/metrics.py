"""The metrics that every game has. A game's score sources and counters add their own."""

from simkit.schema.ledger import Column, Ledger

from .estimate import Kind
from .tally import WIN_UNIT, Metric

WIN_SHARE = Metric("win_share", Kind.SHARE, "Share of wins, by seat, bot or trait", WIN_UNIT)
SCORE = Metric("score", Kind.MEAN, "Final score")
RANK = Metric("rank", Kind.MEAN, "Final rank, from 1")
TURNS = Metric("turns", Kind.COUNT, "Turns in a game")
DECISIONS = Metric("decisions", Kind.COUNT, "Choices with more than one option, in a game")
MARGIN = Metric("margin", Kind.COUNT, "The winner's score less the next best")
SHARED_WIN = Metric("shared_win", Kind.SHARE, "Share of games with several winners")
TIE_BREAK = Metric("tie_break", Kind.SHARE, "Share of games in which a tie-break decided")
CAPPED = Metric("capped", Kind.SHARE, "Share of games stopped at the cap")
GAVE_WAY = Metric("gave_way", Kind.COUNT, "Decisions in a game at which a restriction gave way")
TRAIT_SHARE = Metric(
    "trait_share", Kind.SHARE, "Share of games with each ending or other trait", every_game=True
)

LEAD_CHANGES = Metric("lead_changes", Kind.COUNT, "Changes of the sole leader in a game")
HALFWAY_LEADER_WINS = Metric(
    "halfway_leader_wins", Kind.SHARE, "Win share of whoever leads at halfway", WIN_UNIT**2
)
TRACK_MEAN = Metric("track_mean", Kind.MEAN, "Position on a track, by round")
ZONE_SHARE = Metric("zone_share", Kind.SHARE, "Share of players in each part of a track")
WINS_WHEN_AT = Metric(
    "wins_when_at", Kind.SHARE, "Win share by position or rank on a track (correlation)", WIN_UNIT
)

ITEM_RATE = Metric("item_rate", Kind.COUNT, "Times a game of an item's event", every_game=True)
ITEM_TURN = Metric("item_turn", Kind.MEAN, "The turn of an item's event")
ITEM_AMOUNT = Metric("item_amount", Kind.MEAN, "The amount recorded with an item's event")
PICK_RATE = Metric("pick_rate", Kind.SHARE, "Times taken, as a share of times offered")
WINS_WHEN_TAKEN = Metric(
    "wins_when_taken", Kind.SHARE, "Win share of those who took an item (correlation)", WIN_UNIT
)

OUTRANKS = Metric(
    "outranks", Kind.SHARE, "In a tournament, how often a bot finishes ahead of a rival"
)
RATING = Metric("rating", Kind.MEAN, "In a tournament, a bot's strength on the Elo scale")
WORTH = Metric("worth", Kind.SHARE, "In cards, the win share that an item adds")
WORTH_POINTS = Metric("worth_points", Kind.MEAN, "In cards, the lead in points that an item adds")
SYNERGY = Metric("synergy", Kind.SHARE, "In cards, the win share of a pair beyond its parts")
SYNERGY_POINTS = Metric(
    "synergy_points", Kind.MEAN, "In cards, the points of a pair beyond its parts"
)

COMMON = tuple(metric for metric in list(globals().values()) if isinstance(metric, Metric))


def column_metric(column: Column) -> Metric:
    return Metric(column.name, Kind.MEAN if column.kind == "score" else Kind.COUNT, column.label)


def all_metrics(ledger: Ledger) -> list[Metric]:
    return [*COMMON, *(column_metric(one) for one in ledger.columns if one.kind != "trait")]
