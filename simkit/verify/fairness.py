"""Checks that the machinery favours nobody."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from simkit.engine.match import fill_sides
from simkit.engine.pool import win_shares
from simkit.engine.stepping import SteppedGame
from simkit.kernel import CHANCE
from simkit.schema.bots import BotDefinition
from simkit.schema.sides import Sides

from .subject import Doubt, Subject, play, require

_SIGMAS = 5


def equal_moves_are_equally_likely(subject: Subject) -> None:
    """A bot with no preference is not swayed by the order of the moves."""
    indifferent = BotDefinition("indifferent", "weighted", options={"finish": 0, "win": 0})
    match = subject.match([indifferent])
    chosen: list[tuple[int, int]] = []
    for index in range(subject.afford(2000)):
        played = SteppedGame(match, index)
        for step in played.steps():
            if step.mover != CHANCE and step.options > 1:
                place = played.slot.moves.actions[: step.options].index(step.action)
                chosen.append((place, step.options))
        if len(chosen) >= subject.afford(4000):
            break
    if not chosen:
        raise Doubt("no seat ever had a choice")
    places, options = np.array(chosen).T
    for name, wanted in (("first", 0), ("middle", options // 2), ("last", options - 1)):
        excess = (places == wanted).sum() - (1 / options).sum()
        spread = math.sqrt((1 / options * (1 - 1 / options)).sum())
        fair = abs(excess) < _SIGMAS * spread
        require(fair, f"among equal moves, the {name} is not picked fairly")


def seatings_are_fair(subject: Subject) -> None:
    """Twins win equally over all seatings, and a better bot's edge follows it to every seat."""
    sides = subject.sides
    if not sides.has_rivals:
        return
    twins = [replace(subject.random, name=f"twin {seat}") for seat in range(subject.players)]
    totals = _wins_by_bot_and_seat(subject, twins, subject.afford(5)).sum(axis=1)
    require(np.allclose(totals, totals[0]), f"identical bots won unequally: {totals}")
    better = subject.mixed_bots[0]
    if better.method != subject.random.method:
        table = fill_sides([better, *[subject.random] * (sides.count - 1)], sides)
        wins = _wins_by_bot_and_seat(subject, table, 30, by_team=True)
        own = wins[table.index(better)]
        if not (own > (wins.sum(axis=0) - own) / (sides.count - 1)).all():
            raise Doubt(f"{better.name} does not beat random play from every seat")


def _wins_by_bot_and_seat(
    subject: Subject, bots: list[BotDefinition], deals: int, by_team: bool = False
) -> np.ndarray:
    match = subject.match(bots, fixed_seats=False, by_team=by_team)
    shares = win_shares(play(match, range(deals)).outcomes, subject.players)
    wins = np.zeros((subject.players, subject.players))
    for game, row in enumerate(shares):
        for seat, bot in enumerate(match.seatings[game % len(match.seatings)]):
            wins[bot, seat] += row[seat]
    return wins


def ties_are_ranked_and_shared(subject: Subject) -> None:
    """Ranks follow from the standings of the sides, and level winners share the win."""
    sides = subject.sides
    for game, outcome in enumerate(play(subject.match(), range(subject.afford(1000))).outcomes):
        ranking = outcome["ranking"]
        keys = [_keys(ranking["standings"][np.subtract(one, 1)], sides) for one in sides.members]
        first = 1 if any(is_in_play for is_in_play, *_ in keys) else 2
        ranks = [first + sum(other > key for other in keys) for key in keys]
        seated = [ranks[side] for side in sides.of_seats]
        require(seated == list(ranking["ranks"][: subject.players]), f"game {game} is misranked")
        require(ranking["winners"] == ranks.count(1), f"game {game}'s shares do not add up to 1")


def _keys(members: np.ndarray, sides: Sides) -> tuple[Any, ...]:
    """Of one side's standings. Higher is better."""
    score, tie_breaks = (members[name].sum(0, np.int64) for name in ("score", "tie_breaks"))
    return not members["lost"].all(), members["placing"].max(), sides.direction * score, *tie_breaks
