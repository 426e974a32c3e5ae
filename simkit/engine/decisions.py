"""What a bot written in Python is given. All of it is made from its seat's redealt world."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler import entries
from simkit.compiler.binding import copy_of
from simkit.compiler.primitives import address_of
from simkit.compiler.routine import NO_ACTION
from simkit.kernel import ActionInfo, Game, fresh, unpack
from simkit.kernel.primitives import view
from simkit.schema.errors import BadInput, WorkFailed

from .driver_records import GameSlot
from .match import Match
from .pool import GamePool

_MOST_ACTIONS = 1 << 25


class ActionSpace:
    def __init__(self, game: Game) -> None:
        packed = [np.empty(0, np.int64)]
        if (count := sum(map(math.prod, game.actions.values()))) > _MOST_ACTIONS:
            raise BadInput(
                f"The sizes in {game.title}'s Game.actions make {count:,} actions, and a mask can "
                f"have {_MOST_ACTIONS:,}."
            )
        for kind, sizes in game.actions.items():
            arguments = np.indices(sizes).reshape(len(sizes), math.prod(sizes))
            shifts = 8 * np.arange(1, len(sizes) + 1)[:, None]  # As `offer` packs them.
            packed.append(int(kind) + (arguments << shifts).sum(axis=0))
        self.actions: NDArray[np.int64] = np.sort(np.concatenate(packed))

    def mask(self, pool: GamePool, places: NDArray[Any]) -> NDArray[np.bool_]:
        mask = np.zeros((len(places), len(self.actions)), np.bool_)
        mask[self.legal(pool, places)] = True
        return mask

    def legal(self, pool: GamePool, places: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The rows and columns of the legal moves."""
        rows, actions = pool.legal(places)
        columns = np.searchsorted(self.actions, actions)
        is_declared = columns < len(self.actions)
        is_declared[is_declared] = self.actions[columns[is_declared]] == actions[is_declared]
        for stray in np.flatnonzero(~is_declared)[:1]:
            kind, *arguments = unpack(int(actions[stray]))
            raise WorkFailed(
                f"In game {pool.slot(places[rows[stray]]).game}, legal offered a move of kind "
                f"{kind} with the arguments {arguments}, which is beyond the sizes in Game.actions."
            )
        return rows, columns

    def answers(
        self, pool: GamePool, places: NDArray[Any], columns: NDArray[Any]
    ) -> NDArray[np.int64]:
        """The action for each slot's column, or `NO_ACTION` where that is not legal."""
        exists = (columns >= 0) & (columns < len(self.actions))
        chosen = np.where(exists, self.actions[np.where(exists, columns, 0)], NO_ACTION)
        rows, actions = pool.legal(places)
        legal = np.zeros(len(places), np.bool_)
        legal[rows[actions == chosen[rows]]] = True
        return np.where(legal, chosen, NO_ACTION)


class Decision:
    """One choice of one seat. Return one of `actions`."""

    def __init__(self, match: Match, slot: GameSlot) -> None:
        self.seat, self.players = slot.mover + 1, match.players
        self._match, self._luck = match, slot.luck
        self._world = copy_of(view(match.setting.game.state_type, slot.world))
        self.actions = [Action(self, one) for one in slot.moves.actions[: slot.moves.count]]

    @cached_property
    def features(self) -> dict[str, int]:
        return self._match.features_of(self._world, self.seat - 1)

    @cached_property
    def random(self) -> np.random.Generator:
        """From the bot's own stream, so that a seed repeats its games."""
        return np.random.default_rng(self._luck % 2**64)

    def __str__(self) -> str:
        """The position in the rulebook's words."""
        return self._match.setting.tell_state(self._match.seen_by(self._world, self.seat - 1))


class Action:
    """A legal move. `str` gives it in the rulebook's words."""

    def __init__(self, decision: Decision, code: int) -> None:
        self._decision, self._match, self._code = decision, decision._match, code

    def __str__(self) -> str:
        return self._match.setting.tell_action(self._decision._world, self._code)

    def __repr__(self) -> str:
        return f"<Action: {self}>"

    @property
    def kind(self) -> str:
        kinds = self._match.selectable.kinds
        return next(name for name, number in kinds.items() if number == self._info.kind)

    @property
    def items(self) -> list[str]:
        """What it involves, such as `cards.gold`."""
        names = {place: name for name, place in self._match.selectable.items.items()}
        return [names[one.group, one.row] for one in self._info.items[: self._info.item_count]]

    @cached_property
    def features(self) -> dict[str, int]:
        """The seat's features just after this move, before any roll or draw."""
        after = self._match.after(self._decision._world, self._code)
        return self._match.features_of(after, self._decision.seat - 1)

    @cached_property
    def _info(self) -> ActionInfo:
        info, world = fresh(ActionInfo), self._decision._world
        entries.action_info(self._match.bound.engine, address_of(world), self._code, info)
        return info


@dataclass(frozen=True)
class Decisions:
    """Many games' choices, a row each. Return a column of `legal_mask` for each row."""

    feature_names: list[str]
    features: NDArray[np.int16]
    legal_mask: NDArray[np.bool_]
    seats: NDArray[np.int64]
    random: NDArray[np.float64]
    """A number from 0 up to 1 for each row, from that seat's own stream."""
