"""Many games stepped at once from Python, on NumPy arrays."""

import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simkit.compiler.routine import NO_ACTION
from simkit.data.changes import apply_changes
from simkit.data.rules import build_setting
from simkit.registry.games import load_game
from simkit.schema.changes import Changes, parse_changes
from simkit.schema.errors import BadInput
from simkit.schema.parsers import parse_seed, whole_number

from .compiling import machine_code
from .decisions import Action, ActionSpace, Decision
from .driver_records import Status
from .match import OUTSIDER, Match
from .pool import GamePool, win_shares

MAX_BATCH = 1_000_000


class Batch:
    """`size` games, each waiting at its next real choice. Chance and forced moves play themselves.

    An action is a column of `legal_mask()`. Game k is dealt as game k of a run with the same seed.
    Seats count from 1, and position 0 of a result is seat 1.
    """

    def __init__(
        self,
        game: str | os.PathLike[str],
        size: int,
        *,
        players: int | None = None,
        seed: int = 0,
        set: Changes = (),
    ) -> None:
        loaded = load_game(game)
        self.size = whole_number("size", size, 1, MAX_BATCH)
        self.players = max(loaded.game.players) if players is None else players
        dataset = apply_changes(loaded.dataset, parse_changes(set))
        setting, seed = build_setting(loaded.game, dataset, self.players), parse_seed(seed)
        self._match = Match(setting, machine_code(loaded.package), [OUTSIDER] * self.players, seed)
        self._space = ActionSpace(loaded.game)
        self.feature_names = list(self._match.features)
        self.action_count = len(self._space.actions)
        self._next_deals = range(self.size)
        self.reset()

    def reset(self) -> None:
        """Start the next `size` deals."""
        deals = self._next_deals
        self._pool = GamePool(self._match, deals, slots=self.size)
        self._next_deals = range(deals.stop, deals.stop + self.size)
        self._play_on()

    def _play_on(self) -> None:
        while self._pool.play_slice() == Status.PAUSED:
            pass
        self._places = self._pool.waiting
        self._games = self._pool.slots["game"][self._places] - self._pool.series.first

    def _by_game(self, of_waiting: NDArray[Any]) -> NDArray[Any]:
        """With a row of zeros for each game that is over."""
        rows = np.zeros((self.size, *of_waiting.shape[1:]), of_waiting.dtype)
        rows[self._games] = of_waiting
        return rows

    @property
    def mover(self) -> NDArray[np.int64]:
        """The seat to choose in each game, or 0 where it is over."""
        return self._by_game(self._pool.slots["mover"][self._places] + 1)

    @property
    def done(self) -> NDArray[np.bool_]:
        return ~self.mover.astype(np.bool_)

    @property
    def capped(self) -> NDArray[np.bool_]:
        """The games that were stopped at the cap, and have no result."""
        return np.array(self._pool.outcomes["capped"])

    def legal_mask(self) -> NDArray[np.bool_]:
        """A row for each game and a column for each action."""
        return self._by_game(self._space.mask(self._pool, self._places))

    def features(self) -> NDArray[np.int16]:
        """What each game's mover sees, in the order of `feature_names`."""
        return self._by_game(self._pool.features(self._places))

    def describe(self, game: int, action: int) -> str:
        """A legal action in the rulebook's words."""
        places = self._places[self._games == game]
        for code in self._space.answers(self._pool, places, np.full(len(places), action)).tolist():
            if code != NO_ACTION:
                return str(Action(Decision(self._match, self._pool.slot(places[0])), code))
        raise BadInput(f"Action {action} is not legal in game {game}.")

    def step(self, actions: ArrayLike) -> None:
        """Play an action in each game. Those of finished games are ignored.

        If any action is illegal, no game moves.
        """
        chosen = np.asarray(actions)
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            raise BadInput(
                f"step takes {self.size} whole numbers, not {chosen.dtype} {chosen.shape}."
            )
        answers = self._space.answers(self._pool, self._places, chosen[self._games])
        for game in self._games[answers == NO_ACTION]:
            raise BadInput(f"Action {chosen[game]} is not legal in game {game}.")
        self._pool.slots["action"][self._places] = answers
        self._play_on()

    def scores(self) -> NDArray[np.float64]:
        """Each seat's final score, or NaN until the game has a result."""
        return self._result(self._pool.outcomes["ranking"]["standings"]["score"])

    def wins(self) -> NDArray[np.float64]:
        """Each seat's share of the win, or NaN until the game has a result."""
        return self._result(win_shares(self._pool.outcomes, self.players))

    def _result(self, by_seat: NDArray[Any]) -> NDArray[np.float64]:
        return np.where((self.done & ~self.capped)[:, None], by_seat[:, : self.players], np.nan)
