"""All that it takes to play one match, in a form that can go to another machine."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from simkit.bots.restrict import Selectable
from simkit.bots.trained import fill_network
from simkit.data.dataset import DataSet
from simkit.data.rules import build_setting
from simkit.engine.compiling import machine_code
from simkit.engine.driver_records import Purpose
from simkit.engine.match import Match
from simkit.registry.games import LoadedGame
from simkit.schema.bots import BotDefinition, LearnedValue
from simkit.schema.manifest import Manifest, Part, Variant

BotOf = Callable[[Part, str, int], BotDefinition]
"""The definition that plays under a name in a part, after one of its trainings."""


@dataclass(frozen=True, eq=False)
class MatchSpec:
    loaded: LoadedGame
    dataset: DataSet
    bots: Sequence[BotDefinition]
    """One for each seat."""
    seed: int
    purpose: Purpose
    fixed_seats: bool = False
    grants: Sequence[str] = ()
    retrained: Sequence[Sequence[BotDefinition]] = ()
    """For each training after the first, the bots that it changes."""
    weights: LearnedValue | None = None
    """The bot that is still learning plays by these."""
    doubt: float = 0
    origin: "MatchSpec | None" = None
    """The same without weights. Its match serves each round of a training."""
    by_team: bool = False

    @classmethod
    def of(cls, loaded: LoadedGame, manifest: Manifest, part: Part, bot_of: BotOf) -> Self:
        variant = manifest.variant(part.variant)

        def playing(name: str, training: int) -> BotDefinition:
            return bot_of(part, name, training).tuned(variant.tuning.get(name, {}))

        bots = {name: playing(name, 0) for name in part.seatings[0]}
        learners = [name for name in bots if bots[name].trained]
        return cls(
            loaded,
            stored_data(loaded, manifest, variant),
            [bots[name] for name in part.seatings[0]],
            manifest.seed,
            Purpose[variant.deals.upper()],
            len(part.seatings) == 1,
            variant.grants,
            [[playing(name, one) for name in learners] for one in range(1, part.trainings)],
            by_team=part.by_team,
        )

    def learning(self, weights: LearnedValue, doubt: float = 0) -> Self:
        return replace(self, weights=weights, doubt=doubt, origin=self)

    def match(self, compiled: bool) -> Match:
        items = Selectable(self.loaded.game, self.dataset.data).items
        match = Match(
            build_setting(self.loaded.game, self.dataset, len(self.bots)),
            machine_code(self.loaded.package, compiled),
            self.bots,
            self.seed,
            fixed_seats=self.fixed_seats,
            by_team=self.by_team,
            purpose=self.purpose,
            grants=[(0, *items[name]) for name in self.grants],
            retrained=self.retrained,
        )
        return self.with_weights(match)

    def with_weights(self, match: Match) -> Match:
        if self.weights:
            bot = next(
                one
                for one in match.bots
                if not one.definition.trained and one.definition.method == "network"
            )
            fill_network(bot.network, self.weights, match.features)
            bot.record.doubt = round(self.doubt * bot.network.win)
        return match


def stored_data(loaded: LoadedGame, manifest: Manifest, variant: Variant) -> DataSet:
    """A value or a column that the game has gained since the run began is as the game has it."""
    shipped, values = loaded.dataset, manifest.values_of(variant)
    rows = {tuple(key.split(".")[:2]) for key in values}
    for key in sorted(shipped.values.keys() - values.keys()):
        table, *cell = key.split(".")
        if table not in shipped.tables or (table, cell[0]) in rows:
            values[key] = shipped.values[key]
    return shipped.with_values(values)
