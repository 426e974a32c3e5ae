"""Many games stepped at once from Python, on NumPy arrays."""

import math
import os
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simkit.bots.building import feature_positions
from simkit.components.changes import Changes, apply_changes, parse_changes
from simkit.components.rules import build_setting
from simkit.kernel import Game, fresh
from simkit.kernel.primitives import address_of, view
from simkit.kernel.records import shape_of
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from simkit.schema.options import parse_seed, whole_number

from .compiling import machine_code
from .driver import Hall, Outcome, Table
from .match import Match, buffer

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
        self._setting = setting = build_setting(loaded.game, dataset, self.players)
        seed = parse_seed(seed)
        self._match = Match(setting, machine_code(loaded.package), [None] * self.players, seed)
        positions = feature_positions(loaded.game, dataset.data)
        self.feature_names = list(positions)
        self._feature_columns = list(positions.values())
        self._actions = _all_actions(loaded.game)
        self.action_count = len(self._actions)
        self._lay_tables()
        self._dealt = 0
        self.reset()

    def _lay_tables(self) -> None:
        engine, self._workspace = self._match.bound.engine, self._match.workspace()
        self._tables = buffer(self.size * shape_of(Table).size).view(shape_of(Table).dtype)
        self._outcomes = np.zeros(self.size, shape_of(Outcome).dtype)
        self._features = np.zeros((self.size, engine.feature_count), np.int16)
        rows = np.arange(self.size)
        self._tables["lineup"] = address_of(self._workspace.lineup)
        self._tables["outcome"] = self._outcomes.ctypes.data + rows * self._outcomes.itemsize
        for name, size in (("state", engine.state_size), ("ledger", engine.ledger_size)):
            self._tables[name] = self._workspace.room(self.size * size) + rows * size
        self._hall = hall = fresh(Hall)
        hall.tables, hall.features = self._tables.ctypes.data, self._features.ctypes.data
        hall.count = self.size

    def reset(self) -> None:
        """Start the next `size` deals."""
        self._match.drive("begin_all", self._hall, self._dealt)
        self._dealt += self.size
        self._match.drive("advance_all", self._hall, self._workspace.mind)

    @property
    def done(self) -> NDArray[np.bool_]:
        return ~np.asarray(self._tables["playing"], np.bool_)

    @property
    def capped(self) -> NDArray[np.bool_]:
        """The games that were stopped at the cap, and have no result."""
        return self.done & np.asarray(self._outcomes["capped"], np.bool_)

    @property
    def mover(self) -> NDArray[np.int64]:
        """The seat to choose in each game, or 0 where it is over."""
        return np.where(self.done, 0, self._tables["mover"] + 1)

    def legal_mask(self) -> NDArray[np.bool_]:
        """A row for each game and a column for each action."""
        games, actions = self._legal()
        mask = np.zeros((self.size, self.action_count), np.bool_)
        mask[games, np.searchsorted(self._actions, actions)] = True
        return mask

    def features(self) -> NDArray[np.int16]:
        """What each game's mover sees, in the order of `feature_names`. Zeros where it is over."""
        return self._features[:, self._feature_columns]

    def describe(self, game: int, action: int) -> str:
        """A legal action in the rulebook's words."""
        games, actions = self._legal()
        if (
            not 0 <= action < self.action_count
            or self._actions[action] not in actions[games == game]
        ):
            raise BadInput(f"Action {action} is not legal in game {game}.")
        rules, data = self._setting.rules, self._setting.dataset.data
        state = view(self._setting.game.state_type, int(self._tables["state"][game]))
        return self._setting.game.wording.action(state, rules, data, int(self._actions[action]))

    def step(self, actions: ArrayLike) -> None:
        """Play an action in each game. Those of finished games are ignored.

        If any action is illegal, no game moves.
        """
        chosen = np.asarray(actions)
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            raise BadInput(
                f"step takes {self.size} whole numbers, not {chosen.dtype} {chosen.shape}."
            )
        exists = (chosen >= 0) & (chosen < self.action_count)
        packed = np.where(exists, self._actions[np.where(exists, chosen, 0)], -1)
        games, legal = self._legal()
        allowed = self.done
        allowed[games[legal == packed[games]]] = True
        if not allowed.all():
            game = int(allowed.argmin())
            raise BadInput(f"Action {chosen[game]} is not legal in game {game}.")
        self._tables["action"] = packed
        self._match.drive("advance_all", self._hall, self._workspace.mind)

    def scores(self) -> NDArray[np.float64]:
        """Each seat's final score, or NaN until the game has a result."""
        return self._result(self._outcomes["ranking"]["standings"]["score"])

    def wins(self) -> NDArray[np.float64]:
        """Each seat's share of the win, or NaN until the game has a result."""
        ranking = self._outcomes["ranking"]
        return self._result((ranking["ranks"] == 1) / np.maximum(ranking["winners"], 1)[:, None])

    def _result(self, by_seat: NDArray[Any]) -> NDArray[np.float64]:
        return np.where((self.done & ~self.capped)[:, None], by_seat[:, : self.players], np.nan)

    def _legal(self) -> tuple[NDArray[Any], NDArray[Any]]:
        """Every legal action of every game, each with its game."""
        moves = self._tables["moves"]
        counts = np.where(self.done, 0, moves["count"])
        games, places = np.nonzero(np.arange(counts.max()) < counts[:, None])
        return games, moves["actions"][games, places]


def _all_actions(game: Game) -> NDArray[np.int64]:
    """Every action that the game's declared sizes allow, packed as `offer` packs them, in order."""
    actions = []
    for kind, sizes in game.actions.items():
        arguments = np.indices(sizes).reshape(len(sizes), math.prod(sizes))
        actions.append(int(kind) + (arguments << 8 * np.arange(1, len(sizes) + 1)[:, None]).sum(0))
    return np.sort(np.concatenate(actions))
