"""The red action: Levites, the temple and the altar (EZ-27 to EZ-39)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f

from .board import LeviteSpace, TempleRow
from .components import Ezra, Player
from .gains import gain
from .phrases import gains, so_many_banners
from .rewards import collect
from .tracks import advance_altar
from .values import MOST_WORKERS
from .vocabulary import BASICS, RESOURCES, Colour, Good, Job, Origin, Power

BLOCKS = (Good.WOOD, Good.STONE, Good.GOLD)
FUELS = (Good.CINDERS, Good.WOOD)


def red_options(game: Ezra, player: Player) -> Iterator["AddLevite | PlaceInTemple | Burn"]:
    if not game.turn.levite_added and has_levite_to_add(game, player):
        cost = levite_cost(game, player)
        least, most = max(cost - player.goods[Good.FOOD], 0), min(cost, player.food_from_silver)
        yield from map(AddLevite, range(least, most + 1))
    if not game.turn.idle_levites:
        return
    # One Levite carries the resource. Each of the others could give a banner instead.
    banners = player.banners_for(Colour.RED) + game.turn.idle_levites - 1
    for row in game.temple_rows:
        if row.filled < game.temple_width and row.banners <= banners:
            yield from (PlaceInTemple(row, block) for block in BLOCKS if player.goods[block])
    for fuel in FUELS:
        if player.goods[fuel] and game.altar.offering(fuel).banners <= banners:
            yield Burn(fuel)


def has_levite_to_add(game: Ezra, player: Player) -> bool:
    return player.workers[Job.FREE] > 0 and player.workers[Job.LEVITE] <= len(game.levites)


def next_levite(game: Ezra, player: Player) -> LeviteSpace:
    return game.levites[player.workers[Job.LEVITE] - 1]


def levite_cost(game: Ezra, player: Player) -> int:
    return max(next_levite(game, player).food - player.powers[Power.LEVITE_DISCOUNT], 0)


class AddLevite(f.Move, kind="levite"):
    """Pay food to make a free worker a Levite, and take the reward of its space."""

    bought: Annotated[int, range(MOST_WORKERS + 1)]
    """The food for which silver stands."""

    def make(self, game: Ezra, player: Player) -> None:
        """One added first can carry. One added after a placement ends the placing."""
        turn, space = game.turn, next_levite(game, player)
        player.pay_food(levite_cost(game, player), self.bought)
        player.employ(Job.LEVITE)
        turn.levite_added = True
        turn.idle_levites = 0 if turn.placements else turn.idle_levites + 1
        gain(game, player, space.reward, Origin.LEVITES)

    def words(self, game: Ezra, player: Player) -> str:
        silver = f", with silver for {self.bought} food" * bool(self.bought)
        reward = gains(next_levite(game, player).reward)
        return f"add a Levite{silver}: {levite_cost(game, player)} food for {reward}"


def carry(game: Ezra, player: Player, resource: Good, banners: int) -> None:
    """A Levite takes the resource, and as few others as will do make up the banners."""
    lacking = max(banners - player.banners_for(Colour.RED), 0)
    if lacking:
        f.say("Idle Levites make up {} of the banners.", lacking)
    game.turn.idle_levites -= 1 + lacking
    game.turn.placements += 1
    player.banners[Colour.RED] += lacking
    player.spend_banners(Colour.RED, banners)
    player.pay(resource, 1)


class Burn(f.Move, kind="altar"):
    """Have a Levite burn wood or cinders, for steps on the altar track."""

    fuel: Annotated[Good, range(len(BASICS))]

    def make(self, game: Ezra, player: Player) -> None:
        offering = game.altar.offering(self.fuel)
        carry(game, player, self.fuel, offering.banners)
        player.offerings += 1
        f.count(player, "Altar placements")
        advance_altar(game, player, offering.steps)

    def words(self, game: Ezra, player: Player) -> str:
        offering = game.altar.offering(self.fuel)
        terms = f"{so_many_banners(offering.banners)} for altar {offering.steps}"
        return f"burn {self.fuel.word} on the altar: {terms}"


class PlaceInTemple(f.Move, kind="temple"):
    """Have a Levite put wood, stone or gold in a row of the temple, for VP and the row's reward."""

    row: TempleRow
    block: Annotated[Good, range(len(RESOURCES))]

    def make(self, game: Ezra, player: Player) -> None:
        row = self.row
        carry(game, player, self.block, row.banners)
        row.filled += 1
        game.full_temple_rows += row.filled == game.temple_width
        f.count(player, "Temple placements")
        player.add_points(game.temple.points[self.block], Origin.TEMPLE)
        gain(game, player, row.reward, Origin.TEMPLE)
        columns = min(one.filled for one in game.temple_rows)
        if row.filled == columns and columns in game.sector_ends:
            collect(game)  # The row's reward may change the altar order (EZ-R23).
            complete_sector(game, player)

    def words(self, game: Ezra, player: Player) -> str:
        terms = f"{so_many_banners(self.row.banners)} for {game.temple.points[self.block]} VP"
        reward = f" and {gains(self.row.reward)}" * bool(self.row.reward)
        return f"place {self.block.word} in {self.row}: {terms}{reward}"


def complete_sector(game: Ezra, player: Player) -> None:
    """EZ-35 to EZ-38, and EZ-116."""

    def in_levites(one: Player) -> tuple[int, int]:
        return one.workers[Job.LEVITE], one.altar_order

    f.say("{} completes a sector of the temple.", player)
    f.count(None, "Temple sectors completed")
    gain(game, player, game.temple.sector_reward, Origin.SECTORS)
    first, last = max(game.players, key=in_levites), min(game.players, key=in_levites)
    f.say("In Levites, {} comes first and {} last.", first, last)
    first.add_points(game.temple.most_levites, Origin.SECTORS)
    if len(game.players) > 2:
        last.add_points(-game.temple.fewest_levites, Origin.SECTORS)
    for one in game.players:
        one.receive(Good.SILVER, one.workers[Job.LEVITE] * game.temple.silver_per_levite)
