"""Many games stepped at once from Python, on NumPy arrays."""

import os
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from simkit.compiler.package import Package
from simkit.compiler.routine import NO_ACTION
from simkit.data.dataset import DataSet
from simkit.data.rules import build_setting
from simkit.kernel.primitives import view
from simkit.registry.games import load_game
from simkit.schema.changes import Changes
from simkit.schema.commands import Changing
from simkit.schema.errors import BadInput, WorkFailed
from simkit.schema.parsers import Places, number, parse_seed, whole_number

from .compiling import engine_hash, machine_code
from .decisions import Action, ActionSpace, Decision
from .driver_records import Status
from .match import OUTSIDER, Match
from .pool import GamePool, bytes_a_game, win_shares

MAX_BATCH = 1_000_000
_GIGABYTE = 10**9


class _Prepared:
    """What never changes as games are played. Copies share it, and a pickle makes it anew."""

    def __init__(self, package: Package, dataset: DataSet, players: int, engine: str) -> None:
        if engine != engine_hash():
            raise BadInput("This Batch was pickled by another version of simkit. Use that one.")
        self._recipe = replace(package), dataset, players, engine
        setting = build_setting(package.game, dataset, players)
        self.match = Match(setting, machine_code(package), [OUTSIDER] * players, 0)
        self.space = ActionSpace(package.game)

    def __reduce__(self) -> tuple[Any, ...]:
        return _Prepared, self._recipe

    def __deepcopy__(self, _copied: object) -> Self:
        return self


class Batch:
    """`size` games, each waiting at its next real choice. Chance and forced moves play themselves.

    An action is a column of `legal_mask()`. Game k is dealt as game k of a run with the same seed.
    Seats count from 1, and position 0 of a result is seat 1. A copy or a pickle plays on as the
    original does. A size that needs more than `gigabytes` of memory is refused.
    """

    def __init__(
        self,
        game: str | os.PathLike[str],
        size: int,
        *,
        players: int | None = None,
        seed: int = 0,
        set: Changes = (),
        data: Places = (),
        blank: int | None = None,
        gigabytes: float = 1,
    ) -> None:
        loaded, changing = load_game(game), Changing(set=set, data=data, blank=blank)
        self.size = whole_number("size", size, 1, MAX_BATCH)
        count = max(loaded.game.players) if players is None else players
        self.players = whole_number("players", count, 0, MAX_BATCH)
        dataset, _ = loaded.changed(changing.set, changing.data, blank=changing.blank)
        self._prepared = _Prepared(loaded.package, dataset, self.players, engine_hash())
        self.feature_names = list(self._match.features)
        self.action_count = len(self._prepared.space.actions)
        self._require_room(number("gigabytes", gigabytes, 0, 100_000))
        self.reset(parse_seed(seed))

    def _require_room(self, gigabytes: float) -> None:
        each = bytes_a_game(self._match) + self.action_count
        if self.size * each > gigabytes * _GIGABYTE:
            raise BadInput(
                f"{self.size:,} games of {self._match.setting.game.title} and their legal_mask "
                f"take {self.size * each / _GIGABYTE:.2f} GB, and the limit is {gigabytes:g} GB. "
                f"Give a size of at most {int(gigabytes * _GIGABYTE // each):,}, or allow more "
                "with gigabytes=."
            )

    @property
    def _match(self) -> Match:
        return self._prepared.match

    def reset(self, seed: int | None = None) -> None:
        """Start the next `size` deals, or with a seed, the first of that seed."""
        if seed is None:
            self._deals: range = range(self._deals.stop, self._deals.stop + self.size)
        else:
            self._seed, self._deals = parse_seed(seed), range(self.size)
        self._make_pool()
        self._play_on()

    def _make_pool(self) -> None:
        self._pool = GamePool(self._match, self._deals, slots=self.size)
        self._pool.workspace.reseed(self._seed)

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_pool": self._pool.snapshot()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._make_pool()
        self._pool.restore(state["_pool"])

    def _play_on(self) -> None:
        self._waiting: NDArray[np.intp] | None = None
        while self._pool.play_slice() == Status.PAUSED:
            pass
        self._waiting = self._pool.waiting

    @property
    def _places(self) -> NDArray[np.intp]:
        """Of the slots whose games wait for an action."""
        if self._waiting is None:
            raise WorkFailed("A game of this Batch stopped in the middle of a step. Call reset().")
        return self._waiting

    @property
    def _games(self) -> NDArray[np.int64]:
        """Which game each of those slots holds."""
        return np.asarray(self._pool.slots["game"][self._places] - self._deals.start)

    def _by_game(self, of_waiting: NDArray[Any]) -> NDArray[Any]:
        """With a row of zeros for each game that is over."""
        if len(of_waiting) == self.size:  # Then no slot has gone on to a second game.
            return of_waiting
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
        mask = np.zeros((self.size, self.action_count), np.bool_)
        rows, columns = self._prepared.space.legal(self._pool, self._places)
        mask[self._games[rows], columns] = True
        return mask

    def features(self, seat: int | None = None) -> NDArray[np.int16]:
        """What a seat sees in each game, or else each mover, in the order of `feature_names`."""
        own = None if seat is None else whole_number("seat", seat, 1, self.players) - 1
        return self._by_game(self._pool.features(self._places, own))

    def view(self, game: int, seat: int) -> str:
        """A game's position in the rulebook's words, as far as one seat may know it."""
        own = whole_number("seat", seat, 1, self.players) - 1
        index = self._deals[whole_number("game", game, 0, self.size - 1)]
        setting, slots = self._match.setting, self._pool.slots
        for address in slots["state"][(slots["game"] == index) & (slots["ledger"] != 0)].tolist():
            state = view(setting.game.state_type, address)
            return setting.tell_state(self._match.seen_by(state, own))
        return "The game was over before anyone had a choice."

    def describe(self, game: int, action: int) -> str:
        """A legal action in the rulebook's words."""
        places, space = self._places[self._games == game], self._prepared.space
        for code in space.answers(self._pool, places, np.full(len(places), action)).tolist():
            if code != NO_ACTION:
                return str(Action(Decision(self._match, self._pool.slot(places[0])), code))
        raise BadInput(f"Action {action} is not legal in game {game}.")

    def step(self, actions: ArrayLike) -> None:
        """Play an action in each game. Those of finished games are ignored.

        If any action is illegal, no game moves.
        """
        chosen, games = np.asarray(actions), self._games
        if chosen.shape != (self.size,) or chosen.dtype.kind not in "iu":
            raise BadInput(
                f"step takes {self.size} whole numbers, not {chosen.dtype} {chosen.shape}."
            )
        answers = self._prepared.space.answers(self._pool, self._places, chosen[games])
        for game in games[answers == NO_ACTION]:
            raise BadInput(f"Action {chosen[game]} is not legal in game {game}.")
        self._pool.slots["action"][self._places] = answers
        self._play_on()

    def scores(self) -> NDArray[np.float64]:
        """Each seat's final score, or NaN until the game has a result."""
        return self._result(self._pool.outcomes["ranking"]["standings"]["score"])

    def wins(self) -> NDArray[np.float64]:
        """The share of the win that each seat's side has, or NaN until the game has a result."""
        return self._result(win_shares(self._pool.outcomes, self.players))

    def rewards(self) -> NDArray[np.float64]:
        """What each seat plays for. That is `wins`, unless nobody can do anything but win.

        Then it is the score of the whole table, negated if the lowest is best.
        """
        if self._match.sides.has_wins:
            return self.wins()
        return self._result(self._pool.outcomes["ranking"]["leads"])

    def _result(self, by_seat: NDArray[Any]) -> NDArray[np.float64]:
        return np.where((self.done & ~self.capped)[:, None], by_seat[:, : self.players], np.nan)
