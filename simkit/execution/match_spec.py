"""All that it takes to play one part of a run, in a form that can go to another machine."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import overload

from simkit.bots.selections import Selectable
from simkit.data.dataset import DataSet
from simkit.data.rules import build_setting
from simkit.engine.compiling import MachineCode
from simkit.engine.driver_records import Purpose
from simkit.engine.match import Match
from simkit.kernel import Game
from simkit.registry.games import LoadedGame
from simkit.schema.bots import BotDefinition
from simkit.schema.manifest import Manifest, Part

BotOf = Callable[[Part, str], BotDefinition]
"""The definition that plays under a name in a part."""

_MATCHES_KEPT = 8


@dataclass(frozen=True)
class MatchSpec:
    dataset: DataSet
    bots: Sequence[BotDefinition]
    """One for each seat."""
    seed: int
    purpose: Purpose
    fixed_seats: bool = False
    grants: Sequence[str] = ()

    @classmethod
    def of(
        cls, loaded: LoadedGame, manifest: Manifest, position: int, bot_of: BotOf
    ) -> "MatchSpec":
        part = manifest.parts[position]
        variant = manifest.variant(part.variant)
        bots = {name: bot_of(part, name) for name in set(part.seatings[0])}
        return cls(
            loaded.dataset.with_values(manifest.values_of(variant)),
            [bots[name] for name in part.seatings[0]],
            manifest.seed,
            Purpose[variant.deals.upper()],
            len(part.seatings) == 1,
            variant.grants,
        )

    def match(self, game: Game, code: MachineCode) -> Match:
        items = Selectable(game, self.dataset.data).items
        return Match(
            build_setting(game, self.dataset, len(self.bots)),
            code,
            self.bots,
            self.seed,
            fixed_seats=self.fixed_seats,
            purpose=self.purpose,
            grants=[(0, *items[name]) for name in self.grants],
        )


class Matches(Sequence[Match]):
    """A match for each part. They are large, so each is made when wanted and few are kept."""

    def __init__(
        self, loaded: LoadedGame, code: MachineCode, manifest: Manifest, bot_of: BotOf
    ) -> None:
        self._count, self._lock = len(manifest.parts), threading.Lock()
        self._made = lru_cache(_MATCHES_KEPT)(
            lambda position: MatchSpec.of(loaded, manifest, position, bot_of).match(
                loaded.game, code
            )
        )

    def __len__(self) -> int:
        return self._count

    @overload
    def __getitem__(self, position: int) -> Match: ...
    @overload
    def __getitem__(self, position: slice) -> Sequence[Match]: ...
    def __getitem__(self, position: int | slice) -> Match | Sequence[Match]:
        if isinstance(position, slice):
            return [self[one] for one in range(self._count)[position]]
        with self._lock:
            return self._made(position)
