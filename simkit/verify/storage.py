"""Checks that the stored rows say who sat where, and that the headlines follow from them."""

import math

import polars as pl

from simkit.analysis.chunk import tally_chunk
from simkit.analysis.findings import analyse
from simkit.engine.rows import tables
from simkit.studies.planning import plan_study
from simkit.studies.run.options import RunOptions
from simkit.studies.tallying import focus_of

from .subject import Subject, play, require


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
    shares = players.group_by("game").agg(pl.col("win").sum())["win"]
    require(all(math.isclose(total, 1) for total in shares), "a game's win shares are not 1 in all")

    tally = tally_chunk(frames.__getitem__, part, focus)
    for finding in analyse(focus, [tally]).findings:
        if finding.metric == "win_share" and finding.by.keys() <= set(players.columns):
            wins = players.filter(**finding.by)["win"].to_list()
            same = math.isclose(sum(wins) / len(wins), finding.estimate, abs_tol=1e-12)
            require(same, f"the win share of {finding.by} is not that of its rows")
