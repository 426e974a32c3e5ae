"""Checks that the machinery favours nobody."""

import math
from dataclasses import replace

import numpy as np

from simkit.engine.pool import win_shares
from simkit.engine.stepping import SteppedGame
from simkit.kernel import CHANCE
from simkit.schema.bots import BotDefinition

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
    if subject.players == 1:
        return
    twins = [replace(subject.random, name=f"twin {seat}") for seat in range(subject.players)]
    totals = _wins_by_bot_and_seat(subject, twins, subject.afford(5)).sum(axis=1)
    require(np.allclose(totals, totals[0]), f"identical bots won unequally: {totals}")
    better = subject.mixed_bots[0]
    if better.method != subject.random.method:
        table = [better, *[subject.random] * (subject.players - 1)]
        wins = _wins_by_bot_and_seat(subject, table, 30)
        if not (wins[0] > wins[1] / (subject.players - 1)).all():
            raise Doubt(f"{better.name} does not beat random play from every seat")


def _wins_by_bot_and_seat(subject: Subject, bots: list[BotDefinition], deals: int) -> np.ndarray:
    match = subject.match(bots, fixed_seats=False)
    shares = win_shares(play(match, range(deals)).outcomes, subject.players)
    wins = np.zeros((subject.players, subject.players))
    for game, row in enumerate(shares):
        for seat, bot in enumerate(match.seatings[game % len(match.seatings)]):
            wins[bot, seat] += row[seat]
    return wins


def ties_are_ranked_and_shared(subject: Subject) -> None:
    """Ranks follow from scores and tie-breaks, and level winners share the win."""
    for game, outcome in enumerate(play(subject.match(), range(subject.afford(1000))).outcomes):
        ranking = outcome["ranking"]
        standings = ranking["standings"][: subject.players]
        keys = [(one["score"], *one["tie_breaks"]) for one in standings]
        ranks = [1 + sum(other > key for other in keys) for key in keys]
        require(ranks == list(ranking["ranks"][: subject.players]), f"game {game} is misranked")
        require(ranking["winners"] == ranks.count(1), f"game {game}'s shares do not add up to 1")
