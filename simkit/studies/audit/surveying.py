"""Counts what a test's first bot chooses."""

import re

from simkit.engine.choices import BESIDE, Counted, count_choices
from simkit.engine.match import Match
from simkit.execution.executor import Progress
from simkit.schema.manifest import Part
from simkit.training.testing import in_parts

from .desk import Desk
from .record import Choice, Survey

_PASSING = re.compile(r"pass|decline|skip|done|go_on|(no|end)_.*")
_SHARE, _FEWEST, _MOST = 0.25, 40, 3000
"""Of the test's own games."""
_MOSTLY_BESIDE = 0.25


def survey(desk: Desk, part: Part) -> Survey:
    games = min(max(round(part.games * _SHARE), _FEWEST), _MOST, part.games)
    deals, seated = range(-(-games // len(part.seatings))), part.seatings[0]
    counted = sum(in_parts(desk.executor, desk.spec(part), _count, deals, Progress()), Counted())
    kinds = [kind for kind, item, key in counted if (item, key) == ("", "offered")]
    choices = []
    for kind, item in sorted({(kind, item) for kind, item, key in counted if key != BESIDE}):
        offered, taken, moves = (counted[kind, item, key] for key in ("offered", "taken", "moves"))
        others = (one for one in kinds if one != kind and not (item or _PASSING.fullmatch(one)))
        beside = sorted(
            one for one in others if counted[kind, one, BESIDE] > _MOSTLY_BESIDE * offered
        )
        if item or not _PASSING.fullmatch(kind):
            choices.append(Choice(kind, item, offered, taken, moves, tuple(beside)))
    seat_games = len(deals) * len(part.seatings) * seated.count(seated[0])
    return Survey(part.variant, part.players, seat_games, tuple(choices))


def _count(deals: range, match: Match, progress: Progress) -> Counted:
    return count_choices(match, deals, progress.stopped)
