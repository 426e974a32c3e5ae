"""Tallies of the tracks table: positions over time, and who leads."""

import numpy as np
import polars as pl

from simkit.schema.ledger import Ledger, Track

from . import metrics
from .finished import Finished, numbered
from .tally import WIN_UNIT, Tally

_RESULT = pl.Series(["lost", "won"], dtype=pl.Enum(["lost", "won"]))


def tally_tracks(tally: Tally, samples: pl.DataFrame, finished: Finished, ledger: Ledger) -> None:
    names = (track.name for track in ledger.tracks)
    samples = finished.only(samples).with_columns(numbered("track", names))
    samples = samples.with_columns(finished.of_player(samples, "win"))
    samples = samples.with_columns(result=_RESULT.gather((samples["win"] > 0).cast(pl.UInt32)))
    for track in ledger.tracks:
        rows, within = samples.filter(track=track.name), (("track", track.name),)
        for by in (["round"], ["round", "result"]):
            tally.add_means(rows, {metrics.TRACK_MEAN: "value"}, by, within)
        tally.add_means(rows, {metrics.WINS_WHEN_AT: "win"}, ["round", "rank"], within)
        if track.landmarks or track.zones:
            _tally_spaces(tally, rows, finished, track)
        if track.shows_lead and len(rows):
            _tally_leads(tally, rows, finished.seats)


def _tally_spaces(tally: Tally, rows: pl.DataFrame, finished: Finished, track: Track) -> None:
    within, slices = (("track", track.name),), [["round"]]
    tally.add_means(rows, {metrics.WINS_WHEN_AT: "win"}, ["round", "value"], within)
    if track.by:
        rows = rows.with_columns(finished.of_game(rows, track.by))
        slices.append(["round", track.by])
    for by in slices:
        tally.add_histogram("track", rows, "value", by, within)
        for zone in track.zones:
            reached = {metrics.ZONE_SHARE: rows["zone"] == zone}
            tally.add_means(rows, reached, by, (*within, ("zone", zone)))


def _tally_leads(tally: Tally, rows: pl.DataFrame, seats: int) -> None:
    """The lead changes when a seat leads alone after another did. Level leaders split a share.

    The rows run through a game's rounds in order, and through the seats in each round.
    """
    leading = (rows["rank"] == 1).to_numpy().reshape(-1, seats)
    game, leaders = rows["game"].to_numpy()[::seats], leading.sum(axis=1)
    games, starts, rounds = np.unique(game, return_index=True, return_counts=True)

    alone = leaders == 1
    leader, its_game = leading[alone].argmax(axis=1), game[alone]
    changed = (leader[1:] != leader[:-1]) & (its_game[1:] == its_game[:-1])
    changes = np.bincount(games.searchsorted(its_game[1:][changed]), minlength=len(games))

    halfway = starts + (rounds - 1) // 2
    wins = (rows["win"].to_numpy().reshape(-1, seats)[halfway] * leading[halfway]).sum(axis=1)
    each = rows.select(pl.col("deal").gather(starts * seats)).with_columns(
        changes=changes, halfway=wins * WIN_UNIT // leaders[halfway]
    )
    tally.add_means(each, {metrics.LEAD_CHANGES: "changes", metrics.HALFWAY_LEADER_WINS: "halfway"})
    tally.add_histogram("lead_changes", each, "changes")
