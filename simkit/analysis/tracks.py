"""Tallies of the tracks table: positions over time, and who leads."""

import polars as pl

from simkit.schema.ledger import Ledger, Track

from . import metrics
from .results import Finished
from .tally import WIN_UNIT, Tally


def tally_tracks(tally: Tally, samples: pl.DataFrame, finished: Finished, ledger: Ledger) -> None:
    samples = samples.join(finished.players.select("game", "seat", "win"), on=["game", "seat"])
    for track in ledger.tracks:
        rows, within = samples.filter(track=track.name), (("track", track.name),)
        result = pl.when(pl.col("win") > 0).then(pl.lit("won")).otherwise(pl.lit("lost"))
        position = {metrics.TRACK_MEAN: pl.col("value")}
        tally.add_means(rows, position, ["round"], within)
        tally.add_means(rows.with_columns(result=result), position, ["round", "result"], within)
        tally.add_means(rows, {metrics.WINS_WHEN_AT: pl.col("win")}, ["round", "rank"], within)
        if track.landmarks or track.zones:
            _tally_spaces(tally, rows, finished, track)
        if track.shows_lead:
            _tally_leads(tally, rows, finished.one_game_a_deal)


def _tally_spaces(tally: Tally, rows: pl.DataFrame, finished: Finished, track: Track) -> None:
    within, slices = (("track", track.name),), [["round"]]
    tally.add_means(rows, {metrics.WINS_WHEN_AT: pl.col("win")}, ["round", "value"], within)
    if track.by:
        rows = rows.join(finished.games.select("game", track.by), on="game")
        slices.append(["round", track.by])
    for by in slices:
        tally.add_histogram("track", rows, "value", by, within)
        for zone in track.zones:
            reached = {metrics.ZONE_SHARE: pl.col("zone") == zone}
            tally.add_means(rows, reached, by, (*within, ("zone", zone)))


def _tally_leads(tally: Tally, rows: pl.DataFrame, one_game_a_deal: bool) -> None:
    """The lead changes when a seat leads alone after another did. Level leaders split a share."""
    rounds = (
        rows.filter(rank=1)
        .group_by("deal", "game", "round")
        .agg(leaders=pl.len(), seat=pl.col("seat").first(), win=pl.col("win").sum())
        .sort("game", "round")
    )
    alone = pl.col("seat").filter(pl.col("leaders") == 1)
    halfway = (pl.len() - 1) // 2
    games = rounds.group_by("deal", "game").agg(
        changes=(alone != alone.shift()).sum(),
        halfway=(pl.col("win") * WIN_UNIT // pl.col("leaders")).get(halfway),
    )
    measures = {
        metrics.LEAD_CHANGES: pl.col("changes"),
        metrics.HALFWAY_LEADER_WINS: pl.col("halfway"),
    }
    tally.add_means(games, measures, one_row_a_deal=one_game_a_deal)
    tally.add_histogram("lead_changes", games, "changes")
