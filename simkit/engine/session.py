"""A game in which a person has one seat. They are told only what that seat may know."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from simkit.bots.building import BuiltBot
from simkit.schema.bots import BotDefinition
from simkit.schema.errors import WorkFailed

from .looking import look_at
from .match import Match
from .narration import result_line, score_sheet, step_lines
from .stepping import SteppedGame


class Session:
    def __init__(self, match: Match, seat: int, deal: int, adviser: BotDefinition) -> None:
        self._match, self._seat, self._deal = match, seat, deal
        self._adviser = BuiltBot(adviser, match.bound, match.setting.dataset.data)
        self._choices: list[int] = []
        with self._crashing():
            self._game = SteppedGame(match, deal)

    @contextmanager
    def _crashing(self) -> Iterator[None]:
        try:
            yield
        except WorkFailed:
            raise
        except Exception as error:
            raise WorkFailed(f"The game crashed: {self._match.cause_of(error)}.") from error

    @property
    def is_over(self) -> bool:
        return not self._game.slot.playing

    def play_on(self) -> Iterator[str]:
        """Tell what happens until the person must choose, or the game is over."""
        with self._crashing():
            yield from self._lines()

    def _lines(self) -> Iterator[str]:
        for step in self._game.steps():
            yield from step_lines(self._match, step, self._seat)

    def position(self) -> str:
        state = self._game.state if self.is_over else self._seen(self._game.state)
        return self._match.setting.tell_state(state)

    def look_at(self, name: str) -> list[str]:
        return list(look_at(self._match.setting, self._seen(self._game.state), name))

    def score_sheet(self) -> list[str]:
        return list(score_sheet(self._game))

    def result(self) -> str:
        return result_line(self._game)

    def gains(self) -> list[str]:
        """What each move costs and gives at once, in a guess at the secrets that shows none."""
        match, setting = self._match, self._match.setting
        with self._crashing():
            world = match.redealt(self._game.state, self._seat, 0)
            if setting.translation:
                tell = partial(setting.translation.tell_gains, world, setting.rules)
                return [tell(action) for action in self._actions()]
            ends = (self._seen(match.after(world, action)) for action in self._actions())
            return [" ".join(setting.tell_outcome(self._seen(world), one).split()) for one in ends]

    def moves(self) -> list[str]:
        seen = self._seen(self._game.state)
        return [self._match.setting.tell_action(seen, action) for action in self._actions()]

    def choose(self, place: int) -> None:
        self._choices.append(place)
        self._game.slot.action = self._actions()[place]

    def advice(self) -> int:
        """The place of the move that the adviser would play."""
        with self._crashing():
            action = self._game.would_play(self._game.state, self._adviser.record)
            return self._actions().index(action)

    def undo(self) -> bool:
        """Take back the last choice, by playing the deal again without it."""
        if not self._choices:
            return False
        choices, self._choices = self._choices[:-1], []
        self._game = SteppedGame(self._match, self._deal)
        for place in [*choices, None]:
            for _ in self._game.steps():
                pass
            if place is not None:
                self.choose(place)
        return True

    def _actions(self) -> list[int]:
        moves = self._game.slot.moves
        return moves.actions[: moves.count]

    def _seen(self, state: Any) -> Any:
        return self._match.seen_by(state, self._seat)
