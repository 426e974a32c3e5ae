"""Checks that the stored rows say who sat where, and that the headlines follow from them."""

import math

import numpy as np
import polars as pl

from simkit.analysis.chunk import tally_chunk
from simkit.analysis.findings import analyse
from simkit.analysis.metrics import WIN_RATE, WIN_SHARE
from simkit.engine.rows import tables
from simkit.schema.sides import TEAM, Sides
from simkit.studies.planning import plan_study
from simkit.studies.run.options import RunOptions
from simkit.studies.tallying import focus_of

from .subject import Subject, play, require

_WINS = (WIN_SHARE.name, WIN_RATE.name)


def headlines_follow_from_rows(subject: Subject) -> None:
    """Stored rows say who sat where, and the findings agree with them."""
    names = [subject.mixed_bots[0].name, *["random"] * (subject.players - 1)]
    game, games = subject.loaded.package.folder, subject.afford(60)
    plan = plan_study(
        RunOptions(game, players=subject.players, bots=names, games=games, set=subject.changes)
    )
    focus = focus_of(plan.manifest)
    (part,) = plan.manifest.parts
    match = subject.match([plan.bots[name] for name in part.seatings[0]], fixed_seats=False)
    frames = tables(part.variant, match, play(match, range(part.deals)), plan.manifest.ledger)
    players = frames["players"]
    seated = players.group_by("game", maintain_order=True).agg("bot")["bot"].to_list()
    require(seated == [list(one) for one in part.seatings] * part.deals, "bots are in wrong seats")
    rows = _contested(players, subject.sides)
    shares = rows.group_by("game").agg(pl.col("win").dot("weight"))["win"]
    is_shared_out = all(math.isclose(total, 1) for total in shares) or subject.sides.has_win_rate
    require(is_shared_out, "a game's win shares are not 1 in all")

    tally = tally_chunk(frames.__getitem__, part, focus)
    for finding in analyse(focus, [tally]).findings:
        by = finding.by
        is_mixed = TEAM in by and len(by) > 2 and subject.sides.has_teams  # Counted once a team.
        if finding.metric in _WINS and by.keys() <= set(rows.columns) and not is_mixed:
            own = rows.filter(**by)
            mean = np.average(own["win"], weights=own["weight"])
            same = math.isclose(mean, finding.estimate, abs_tol=1e-12)
            require(same, f"the win share of {by} is not that of its rows")


def _contested(players: pl.DataFrame, sides: Sides) -> pl.DataFrame:
    """Each side weighs 1 in all, and rivals share only the games that somebody won."""
    side = pl.col("seat").replace_strict(dict(enumerate(sides.of_seats, start=1)))
    rows = players.with_columns(weight=1 / pl.len().over("game", side))
    if sides.has_teams:
        rows = rows.with_columns((side + 1).alias(TEAM))
    if sides.has_rivals and sides.can_be_lost:
        rows = rows.filter(pl.col("win").max().over("game") > 0)
    return rows
