"""How large a study is, and how long it will take, from a moment of play."""

import time
from dataclasses import dataclass

from simkit.engine.match import Match
from simkit.engine.series import play_deals

from .planning import Plan
from .rounds import rounds_of

_PILOT_SECONDS = 0.1
_PILOT_DEALS = 20_000
_SECONDS_A_PART = 0.03
_LEARNING_COST = 2
"""A game that is learned from takes about as long as two that are only played."""


@dataclass(frozen=True)
class Forecast:
    variants: int
    games: int
    is_most: bool
    """Whether it may stop sooner."""
    relearning_games: int
    seconds: float


def forecast(plan: Plan, compiled: bool, cores: int) -> Forecast:
    manifest, variants = plan.manifest, {one.name: one for one in plan.manifest.variants}
    paces: dict[object, float] = {}
    learners: set[object] = set()
    games, seconds, relearning = rounds_of(manifest).most_games(manifest), 0.0, 0
    for position, part in enumerate(manifest.parts):
        bots = [plan.bots[name] for name in part.seatings[0]]
        alike = tuple(sorted((bot.method, bot.options.get("budget", 0)) for bot in bots))
        if alike not in paces:
            match = plan.spec_of(part).match(compiled)
            paces[alike] = _seconds_a_game(match, manifest.record_of(part) == "full")
        seconds += games[position] * paces[alike] + _SECONDS_A_PART
        data = part.variant if variants[part.variant].values else None
        learners |= {
            (data, part.players, bot.forbid, variants[part.variant].repeat)
            for bot in bots
            if bot.trained
        }
    if manifest.question.retrain_games:
        relearning = len(learners) * manifest.question.retrain_games
        seconds += relearning * _LEARNING_COST * min(paces.values())
    total = round(sum(games))
    return Forecast(len(variants), total, manifest.looks > 1, relearning, seconds / cores)


def _seconds_a_game(match: Match, detailed: bool) -> float:
    began, deals = time.perf_counter(), range(max(_PILOT_DEALS // len(match.seatings), 1))
    finished = 0

    def keep_going(games: int, _log_entries: int) -> bool:
        nonlocal finished
        finished = games
        return not games or time.perf_counter() - began < _PILOT_SECONDS

    play_deals(match, deals, detailed, keep_going)
    return (time.perf_counter() - began) / max(finished, 1)
