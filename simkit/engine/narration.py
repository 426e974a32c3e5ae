"""A game told in its rulebook's words."""

from collections.abc import Iterator

from simkit.data.rules import Setting
from simkit.kernel import CHANCE

from .stepping import Step, SteppedGame


def narrate(played: SteppedGame) -> Iterator[str]:
    """Play the game through, a line at a time. Everything is told, secrets too."""
    setting = played.match.setting
    yield from setting.tell_state(played.state).splitlines()
    yield ""
    for step in played.steps():
        yield from step_lines(setting, step)
    yield ""
    yield from setting.tell_state(played.state).splitlines()
    yield ""
    yield result_line(played)


def step_lines(
    setting: Setting, step: Step, words: str | None = None, say_forced: bool = True
) -> Iterator[str]:
    if step.mover != CHANCE:
        order = words or setting.tell_action(step.before, step.action)
        forced = " (forced)" if say_forced and step.options == 1 else ""
        yield f"{step.before.turns + 1:>4}  Seat {step.mover + 1}: {order}{forced}"
    for line in setting.tell_outcome(step.before, step.after).splitlines():
        yield f"        {line}"


def result_line(played: SteppedGame) -> str:
    ranking, seats = played.outcome.ranking, range(played.match.players)
    scores = ", ".join(str(ranking.standings[seat].score) for seat in seats)
    if played.outcome.capped:
        return f"Stopped at the cap, with no result. Scores: {scores}."
    winners = [str(seat + 1) for seat in seats if ranking.ranks[seat] == 1]
    if len(winners) == 1:
        return f"Seat {winners[0]} wins. Scores: {scores}."
    return f"Seats {' and '.join(winners)} share the win. Scores: {scores}."
