"""A game told in its rulebook's words."""

from collections.abc import Iterator

from simkit.data.rules import Setting
from simkit.kernel import CHANCE
from simkit.schema.sides import Sides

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
