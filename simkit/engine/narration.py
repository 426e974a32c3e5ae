"""A game told in its rulebook's words."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from simkit.kernel import CHANCE
from simkit.schema.sides import Sides

from .match import Match
from .stepping import Step, SteppedGame

_SHEET = "Score sheet"


def narrate(played: SteppedGame) -> Iterator[str]:
    """Play the game through, a line at a time. Everything is told, secrets too."""
    setting, steps = played.match.setting, played.steps()
    opening = played.state
    if setting.translation and not setting.translation.has_begun(opening):
        first = next(steps)
        opening = first.after
        yield from step_lines(played.match, first)
    yield from setting.tell_state(opening).splitlines()
    yield ""
    for step in steps:
        yield from step_lines(played.match, step)
    yield ""
    yield from setting.tell_state(played.state).splitlines()
    yield ""
    yield from score_sheet(played)
    yield result_line(played)


def score_sheet(played: SteppedGame) -> Iterator[str]:
    """Each source of points, by seat."""
    match = played.match
    ledger = np.frombuffer(bytes(played.ledger), np.uint8)[None]
    places = (one for one in match.setting.ledger.places if one.column.kind == "score")
    sources = [(one.column.label, one.read(ledger, match.players)[0].tolist()) for one in places]
    rows = [(label, points) for label, points in sources if any(points)]
    if not rows or played.outcome.capped:
        return
    totals = [sum(own) for own in zip(*(points for _, points in rows), strict=True)]
    seats = [f"Seat {seat + 1}" for seat in range(match.players)]
    width = max(len(label) for label, _ in [*rows, (_SHEET, ())])
    for label, cells in [(_SHEET, seats), *rows, ("Total", totals)]:
        yield f"{label:<{width}}" + "".join(f"{cell:>8}" for cell in cells)
    yield ""


def step_lines(match: Match, step: Step, seat: int | None = None) -> Iterator[str]:
    """As one seat may know it, or else in full."""
    setting, before, after = match.setting, step.before, step.after
    if seat is not None:
        before, after = match.seen_by(before, seat), match.seen_by(after, seat)
    if step.mover != CHANCE:
        is_own = seat in (None, step.mover)
        is_secret = seat is not None and not is_own and _is_secret(match, step, seat)
        order = "a secret choice" if is_secret else setting.tell_action(before, step.action)
        # Even that a rival's move was forced can give their hand away.
        forced = " (forced)" if is_own and step.options == 1 else ""
        yield f"{before.turns + 1:>4}  Seat {step.mover + 1}: {order}{forced}"
    for line in outcome_of(match, step, seat, before, after).splitlines():
        yield f"        {line}"


def outcome_of(match: Match, step: Step, seat: int | None, before: Any, after: Any) -> str:
    setting = match.setting
    if own := setting.tell_outcome(before, after):
        return own
    translation = setting.translation
    return (
        translation.tell_step(step.before, setting.rules, step.action, seat) if translation else ""
    )


def _is_secret(match: Match, step: Step, seat: int) -> bool:
    """Whether some other move would have looked just the same from that seat."""
    if translation := match.setting.translation:
        is_secret = bool(translation.is_secret_choice(step.before))
        if is_secret or not translation.program.hooks["redeal"]:  # Else it has other secrets.
            return is_secret
    moves = set(match.legal(step.before)) - {step.action}
    others = (match.after(step.before, one) for one in moves)
    seen = bytes(match.seen_by(step.after, seat))
    return any(
        bytes(one) != bytes(step.after) and bytes(match.seen_by(one, seat)) == seen
        for one in others
    )


def result_line(played: SteppedGame) -> str:
    ranking, seats = played.outcome.ranking, range(played.match.players)
    scores = ", ".join(str(ranking.standings[seat].score) for seat in seats)
    sides = played.match.sides
    told = (
        f"Score{'s' * (len(seats) > 1)}{', where lower is better' * sides.lowest_wins}: {scores}."
    )
    if played.outcome.capped:
        return f"Stopped at the cap, with no result. {told}"
    winners = [side for side, seat in enumerate(sides.firsts, start=1) if ranking.ranks[seat] == 1]
    return f"{_who_won(sides, winners)} {told}"


def _who_won(sides: Sides, winners: list[int]) -> str:
    if not sides.has_wins:
        return "The game is over."
    if not sides.has_rivals:
        return "The game is won." if winners else "The game is lost."
    if len(winners) > 1:
        return f"{sides.key.capitalize()}s {' and '.join(map(str, winners))} share the win."
    return f"{sides.name(winners[0]).capitalize()} wins." if winners else "Nobody wins."
