"""A game, its data and its bots, made ready for the driver."""

import ctypes
from collections.abc import Sequence
from itertools import cycle, islice, permutations
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from simkit.bots.bot import SearchScratch
from simkit.bots.building import BuiltBot, feature_positions
from simkit.bots.neural.fields import view_size
from simkit.bots.neural.records import MAX_CHANGES, Mind
from simkit.bots.neural.seeing import CHANGE_SIZE
from simkit.bots.restrict import Selectable
from simkit.compiler import entries
from simkit.compiler.binding import BoundGame, copy_of
from simkit.compiler.calling import call_entry
from simkit.compiler.hooks import with_places
from simkit.compiler.primitives import address_of
from simkit.compiler.routine import NO_ACTION
from simkit.compiler.secrets import blank_secrets
from simkit.data.rules import Setting
from simkit.kernel import Moves, Record, fresh
from simkit.kernel.chance import Stream
from simkit.kernel.game import contest_of
from simkit.kernel.primitives import view
from simkit.kernel.records import shape_of
from simkit.schema.bots import BotDefinition
from simkit.schema.errors import WorkFailed
from simkit.schema.sides import Sides

from .compiling import MachineCode
from .driver_records import Lineup, Purpose

T = TypeVar("T")
OUTSIDER = BotDefinition("", "python")
"""A seat for which the caller answers."""


def seatings(
    names: Sequence[str], fixed_seats: bool, teams: Sides | None = None
) -> list[tuple[int, ...]]:
    """For each distinct seating, the entry of `names` in each seat. The given one is first.

    With `teams`, each has one bot in all its seats, and the bots change teams.
    """
    given = tuple(names.index(name) for name in names)
    if fixed_seats:
        return [given]
    orders = set(permutations([given[seat] for seat in teams.firsts] if teams else given))
    if teams:
        orders = {tuple(fill_sides(order, teams)) for order in orders}
    return [given, *sorted(orders - {given})]


def buffer(size: int) -> NDArray[np.uint8]:
    """Zeroed bytes, aligned for any record."""
    return np.zeros((size + 7) // 8, np.int64).view(np.uint8)[:size]


class Match:
    """`bots` has one entry for each seat. A grant is a seat, a group of items and a row.

    `retrained` has the bots of each further training, which take the deals in turn with the first.
    """

    def __init__(
        self,
        setting: Setting,
        code: MachineCode,
        bots: Sequence[BotDefinition],
        seed: int,
        *,
        fixed_seats: bool = False,
        by_team: bool = False,
        checked: bool = False,
        purpose: Purpose = Purpose.RUN,
        grants: Sequence[tuple[int, int, int]] = (),
        retrained: Sequence[Sequence[BotDefinition]] = (),
    ) -> None:
        self.setting, self.code = setting, code
        self.players = setting.rules.players
        self.bound = BoundGame(setting.game, setting.rules, code.game)
        self.bot_names = [bot.name for bot in bots]
        self.sides = contest_of(setting.game).at(self.players)
        self.seatings = seatings(self.bot_names, fixed_seats, self.sides if by_team else None)
        data = setting.dataset.data
        self.features = feature_positions(setting.game, data)
        self.selectable = Selectable(setting.game, data)
        self.lineup = lineup = fresh(Lineup)
        lineup.engine, lineup.checked = address_of(self.bound.engine), checked
        lineup.seed, lineup.purpose = ctypes.c_int64(seed).value, purpose
        self.bots: list[BuiltBot] = []
        lineup.training_count = 1 + len(retrained)
        for table, own in zip(lineup.bots, (bots, *retrained), strict=False):
            distinct = {bot.name: bot for bot in own}.values()
            self.bots += [BuiltBot(bot, self.bound, data) for bot in distinct]
            addresses = {bot.definition.name: address_of(bot.record) for bot in self.bots}
            table[: len(bots)] = [addresses[name] for name in self.bot_names]
        lineup.seating_count = len(self.seatings)
        for row, seating in zip(lineup.seatings, self.seatings, strict=False):
            row[: self.players] = seating
        lineup.grant_count = len(grants)
        for place, given in enumerate(grants):
            grant = lineup.grants[place]
            grant.seat, grant.item.group, grant.item.row = given

    def drive(self, entry: str, *arguments: Record | int) -> int:
        words = [one if isinstance(one, int) else address_of(one) for one in arguments]
        return call_entry(self.code.driver[entry], *words, is_deep=self.bound.is_deep)

    def cause_of(self, error: BaseException) -> str:
        """On one line, with the place in the rules if any is to blame."""
        if isinstance(error, WorkFailed):
            return str(error).removesuffix(".")
        return with_places(error, self.code.package.places_of(error))

    def legal(self, state: Any) -> list[int]:
        moves = fresh(Moves)
        entries.legal(self.bound.engine, address_of(state), moves)
        return moves.actions[: moves.count]

    def after(self, state: Any, action: int) -> Any:
        """A copy of the state after a move, or after chance for `NO_ACTION`. No ledger is kept."""
        result, unkept = copy_of(state), fresh(self.setting.game.ledger_type)
        if action == NO_ACTION:
            entries.resolve_chance(self.bound.engine, address_of(result), address_of(unkept))
        else:
            entries.apply(self.bound.engine, address_of(result), address_of(unkept), action)
        return result

    def seen_by(self, state: Any, seat: int) -> Any:
        """A copy of the state with everything that the seat does not know set to 0."""
        seen = copy_of(state)
        blank_secrets(self.bound.engine.secrets, address_of(seen), seat, 0)
        return seen

    def redealt(self, state: Any, seat: int, seed: int) -> Any:
        """A state that the seat cannot tell from this one."""
        world, stream = copy_of(state), fresh(Stream)
        stream.seed = seed
        entries.redeal(self.bound.engine, address_of(state), seat, stream, address_of(world))
        return world

    def features_of(self, state: Any, seat: int) -> dict[str, int]:
        seen = np.zeros(self.bound.engine.feature_count, np.int16)
        entries.features(self.bound.engine, address_of(state), seat, seen.ctypes.data)
        values = seen.tolist()
        return {name: values[place] for name, place in self.features.items()}


class Workspace:
    """What one thread needs of its own to play a match. Channels write to `log`, if any."""

    def __init__(self, match: Match, log: int) -> None:
        engine = match.bound.engine
        self._owned: list[Any] = [match]
        self.scratch = scratch = fresh(SearchScratch)
        scratch.world, scratch.trial, scratch.probe = (
            self.room(engine.state_size) for _ in range(3)
        )
        scratch.ledger = self.room(engine.ledger_size)
        scratch.mind = self.room(shape_of(Mind).size)
        self.mind = mind = view(Mind, scratch.mind)
        mind.spare = self.room(size := view_size(engine.state_size))
        mind.real.changes = mind.imagined.changes = self.room(MAX_CHANGES * CHANGE_SIZE)
        for recall in (*mind.real.recalls, *mind.imagined.recalls):
            recall.seen = self.room(size)
        self.lineup: Lineup = copy_of(match.lineup)
        self.lineup.blank_ledger = self.room(engine.ledger_size)
        match.setting.ledger.keep(self.lineup.blank_ledger, log)

    def reseed(self, seed: int) -> None:
        self.lineup.seed = ctypes.c_int64(seed).value

    def room(self, size: int) -> int:
        """The address of zeroed bytes that live as long as this workspace."""
        self._owned.append(buffer(size))
        return int(self._owned[-1].ctypes.data)


def fill_seats(bots: Sequence[T], players: int) -> list[T]:
    return list(islice(cycle(bots), players))


def fill_sides(bots: Sequence[T], sides: Sides) -> list[T]:
    """A bot for each seat, where each side takes the next of these for all its seats."""
    return [bots[side % len(bots)] for side in sides.of_seats]
