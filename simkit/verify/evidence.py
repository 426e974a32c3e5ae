"""Shows a fault: the last steps before it, in the game's own words, and the line that raised it."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from simkit.compiler.package import Package
from simkit.compiler.routine import NO_ACTION
from simkit.compiler.supervision import described
from simkit.engine.narration import step_lines
from simkit.engine.stepping import Step, SteppedGame
from simkit.kernel import CHANCE

from .subject import Scene

_STEPS_KEPT, _LINES_SHOWN = 50, 8


def replay(scene: Scene, package: Package) -> Iterator[str]:
    """Played again as plain Python, which knows its lines and notices an overflow at once."""
    match = scene.match.again(compiled=False, checked=True)
    steps: deque[Step] = deque(maxlen=_STEPS_KEPT)
    played, error, taken = None, None, 0
    try:
        played = SteppedGame(match, scene.game)
        for taken, step in enumerate(islice(played.steps(), scene.step), start=1):  # noqa: B007
            steps.append(step)
            played.slot.action = NO_ACTION
    except Exception as raised:
        error = raised
    if played is not None:
        seating = match.seatings[scene.game % len(match.seatings)]
        bots = ", ".join(match.bot_names[bot] for bot in seating)
        yield f"Replay of game {scene.game}, with {bots}:"
        try:
            yield from _told(played, list(steps), taken, error is not None)
        except Exception as raised:  # The wording may fail on a broken state too.
            error = error or raised
    if error is not None:
        yield f"{'Then' if played else 'In set-up,'} {described(error)}"
        yield from (package.blame(error) or "").splitlines()


def _told(played: SteppedGame, steps: list[Step], taken: int, crashed: bool) -> Iterator[str]:
    setting = played.match.setting
    lines = [line for step in steps for line in step_lines(played.match, step)]
    if taken > len(steps) or len(lines) > _LINES_SHOWN:
        yield "   ..."
    yield from lines[-_LINES_SHOWN:]
    if steps:
        told = setting.tell_state(steps[-1].after)
        yield f"After step {taken:,}:"
        yield from (f"  | {line}" for line in told.splitlines())
    if crashed and steps:
        yield _next_step(played, steps[-1].after)


def _next_step(played: SteppedGame, state: Any) -> str:
    """The step that raised. Its move is not known if the error came while a bot was choosing."""
    setting, slot = played.match.setting, played.slot
    if slot.mover < 0:
        return "Next is chance." if slot.mover == CHANCE else "The game is over."
    if slot.action == NO_ACTION:
        return f"Next, seat {slot.mover + 1} is to choose."
    order = setting.tell_action(state, slot.action)
    return f"Next, seat {slot.mover + 1}: {order}"
