"""What each player has a set of: characters and development tiles."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import simkit.flow as f
import simkit.kernel as k

from . import values as v
from .board import Gate
from .phrases import counts, for_each, gains, listed
from .vocabulary import BANNER_OF, Colour, Gain, Reward, Tally, TileType

if TYPE_CHECKING:
    from .components import Ezra


class Scoring(f.Row, room=v.CHARACTERS):
    counts: Tally
    each: k.Int8
    base: k.Int8

    def __str__(self) -> str:
        return f"scoring {self.id.upper()}"

    def describe(self, game: "Ezra") -> str:
        return f"{self.base} VP, and " * bool(self.base) + f"{self.each} VP{for_each(self.counts)}."


class Trade(f.Row, room=v.CHARACTERS):
    """A sale, if it names no gate."""

    gate: Gate | None
    rates: v.ByGood
    offer: Reward
    dearer_offer: Reward
    price: k.Int8

    def __str__(self) -> str:
        return f"the trade at {self.gate}" if self.gate else f"the {self.id.replace('_', ' ')}"

    def describe(self, game: "Ezra") -> str:
        if not self.gate:
            rates = (f"{good.word} for {rate} silver" for good, rate in self.rates.items() if rate)
            return f"It buys {listed(rates)}."
        dearer = f"{gains(self.dearer_offer)} for {self.price} more silver"
        return f"For the toll of {self.gate} it gives {gains(self.offer)}, or {dearer}."


class Character(f.Row, room=v.CHARACTERS):
    banners: dict[Colour, k.Int8]
    permanent: Colour
    trade: Trade
    scoring: Scoring

    def points(self, tallies: list[int]) -> int:
        return self.scoring.base + self.scoring.each * tallies[self.scoring.counts]

    def describe(self, game: "Ezra") -> str:
        banners, trade = counts(self.banners.items()), self.trade.describe(game)
        return f"Banners: {banners}. {trade} Tucked, it gives {self.when_tucked(game)}"

    def when_tucked(self, game: "Ezra") -> str:
        return f"a {self.permanent.word} banner, and each Sabbath {self.scoring.describe(game)}"


class TileSpace(f.Row, room=100):
    """A Trader or Elder space, or what a Farmer or Labourer may yield."""

    tile: "Tile"
    front: Reward
    back: Reward

    @f.derived
    def banners(self) -> Annotated[list[dict[Colour, k.Int8]], 2]:
        """What its front and its back would add to an action of each colour."""
        return [
            {
                colour: side.get(gain, 0) + side.get(Gain.ANY_BANNER, 0)
                for gain, colour in BANNER_OF.items()
            }
            for side in (dict(self.front), dict(self.back))
        ]

    def __str__(self) -> str:
        return f"{self.tile}, space {self.tile.spaces.index(self) + 1}"

    def describe(self, game: "Ezra") -> str:
        return f"Front: {gains(self.front)}. Back: {gains(self.back)}."


class Tile(f.Row, room=40):
    type: TileType
    cost: v.ByGood
    flip_reward: Reward
    prep_bonus: Reward
    storage: k.Int8
    starts_with: Reward
    silver_for_food: k.Int8
    spaces: f.Referring[TileSpace]
    """Those that only the back has come last."""

    @f.derived
    def number(self, game: "Ezra") -> k.Int8:
        """Among the tiles of its type, from 0."""
        return [tile for tile in game.tiles if tile.type == self.type].index(self)

    @f.derived
    def sizes(self) -> Annotated[list[k.Int8], 2]:
        """The spaces on its front, and on its back."""
        return [sum(bool(space.front) for space in self.spaces), len(self.spaces)]

    @f.derived
    def most_food(self) -> Annotated[list[k.Int8], 2]:
        sides = [one.front for one in self.spaces], [one.back for one in self.spaces]
        return [max((dict(one).get(Gain.FOOD, 0) for one in side), default=0) for side in sides]

    def describe(self, game: "Ezra") -> str:
        front = [gains(space.front) for space in self.spaces if space.front]
        front += [f"holds {self.storage} resources"] * (self.type == TileType.GUARDS)
        back = [gains(space.back) for space in self.spaces]
        back += ["holds any number"] * (self.type == TileType.GUARDS)
        back += [f"{gains(self.prep_bonus)} in each prep"] * bool(self.prep_bonus)
        return (
            f"Front: {' / '.join(front)}. Flipping costs {counts(self.cost.items(), 'nothing')} "
            f"and gives {gains(self.flip_reward)}. Back: {' / '.join(back)}."
        ) + f" {self.silver_for_food} silver may stand for 1 food." * bool(self.silver_for_food)


class Development(f.Part):
    """A player's tile of one type."""

    tile: Tile
    is_developed: bool
    has_given_bonus: bool
    """In this round's prep."""
    staffed: k.Int8
    """A bit for each space that holds a Trader or an Elder."""

    @property
    def size(self) -> int:
        return self.tile.sizes[self.is_developed]

    def empty_spaces(self) -> Iterator[int]:
        return k.members((1 << self.size) - 1 & ~self.staffed)

    def reward(self, space: int) -> Reward:
        return self.tile.spaces[space].back if self.is_developed else self.tile.spaces[space].front

    @property
    def has_bonus_due(self) -> bool:
        return self.is_developed and bool(self.tile.prep_bonus) and not self.has_given_bonus
