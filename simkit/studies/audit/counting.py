"""What an audit keeps of each chunk."""

import numpy as np
import polars as pl

from simkit.analysis import metrics
from simkit.analysis.estimate import Kind
from simkit.analysis.finished import Finished
from simkit.analysis.tally import WIN_UNIT, Metric, Tally
from simkit.ledger.tracks import Track
from simkit.schema.manifest import BASE, Part

LEADER_WINS = Metric(
    "leader_wins",
    Kind.SHARE,
    "In an audit, the win share of a track's sole leader, halfway and at the end",
    WIN_UNIT,
    words="the leader's win share",
)
HALFWAY, END, LAST_SPACE = "halfway", "end", "last_space"
_FEWEST_ROUNDS = 4
_OF_ONE_SEAT = {
    *(metrics.WIN_SHARE, metrics.WIN_RATE, metrics.SCORE, metrics.TURNS, metrics.CAPPED),
    metrics.SHARED_WIN,
}
KEPT = {*_OF_ONE_SEAT, metrics.MATCHUP, metrics.TRAIT_SHARE, LEADER_WINS}


def tally_audited(tally: Tally, finished: Finished, part: Part) -> None:
    """It has hundreds of variants, so all but the first keep only what its checks read."""
    if not part.summary and finished.ledger.all(Track):
        for (track,), rows in finished.rows("tracks").group_by("track", maintain_order=True):
            _tally_track(tally, finished, rows, str(track))
    if part.variant == BASE:
        return
    is_mixed = len({*part.seatings[0]}) > 1
    for metric, by in [*tally.sums]:
        is_read = metric in _OF_ONE_SEAT and dict(by).keys() <= {"bot"}
        if not (is_read or (metric in KEPT and not is_mixed)):
            del tally.sums[metric, by]
            (tally.groups or {}).pop((metric, by), None)


def _tally_track(tally: Tally, finished: Finished, rows: pl.DataFrame, track: str) -> None:
    """The rows run through a game's rounds in order, and through the seats in each round."""
    seats, sides, within = finished.seats, finished.sides, (("track", track),)
    _, starts, rounds = np.unique(rows["game"][::seats], return_index=True, return_counts=True)
    last = (starts + rounds - 1)[:, None] * seats + np.arange(seats)
    tally.add_histogram(LAST_SPACE, rows[last.ravel()], "value", (), within)
    if not sides.has_rivals:
        return
    standings = -finished.by_side(rows["rank"]) / [*map(len, sides.members)]
    leading = standings == standings.max(axis=1, keepdims=True)
    wins = finished.of_player(rows, "win").to_numpy().reshape(-1, seats)[:, sides.firsts]
    halfway = (starts + rounds // 2 - 1)[rounds >= _FEWEST_ROUNDS]
    for when, places in ((HALFWAY, halfway), (END, starts + rounds - 1)):
        alone = places[leading[places].sum(axis=1) == 1]
        games = rows[alone * seats].select(
            "game", "deal", win=pl.Series(wins[alone][leading[alone]])
        )
        tally.add_means(
            finished.decided(games), {LEADER_WINS: "win"}, (), (*within, ("when", when))
        )
