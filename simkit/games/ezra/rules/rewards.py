"""Collecting what is owed (EZ-R4), and the small choices of a reward, a meal or a full store."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from . import auxiliary, city
from .components import Ezra, Player
from .decks import refill_hand
from .tracks import advance_altar, advance_tent, bless
from .values import MOST_WORKERS, SPACES_ON_A_TILE
from .vocabulary import BASICS, BLESSING_OF, RESOURCES, Blessing, Due, Good, Job, Origin, TileType


def collect(game: Ezra) -> None:
    """First in, first out: whatever one reward leads to waits behind all the others."""
    while game.owed:
        due, player, amount, origin = game.owed[0]
        match due:
            case Due.ORANGE_BLESSING | Due.RED_BLESSING | Due.PURPLE_BLESSING:
                bless(game, player, BLESSING_OF[due], amount)
            case Due.ALTAR:
                advance_altar(game, player, amount)
            case Due.TENT:
                advance_tent(game, player, amount)
            case Due.LOSE_FOOD:
                lose_food(game, player, amount, origin)
            case Due.CONNECTIONS:
                city.reward_connections(game, player)
            case Due.DRAW:
                refill_hand(game, player)
            case _:
                for left in range(amount, 0, -1):
                    game.owed[0] = due, player, left, origin
                    choose_one(game, player, due)
        game.owed.pop(0)


def choose_one(game: Ezra, player: Player, due: Due) -> None:
    match due:
        case Due.BASIC:
            player.receive(f.choose(player, "{}", map(Basic, BASICS)).good, 1)
        case Due.WILD_BLESSING:
            choose_blessing(game, player)
        case Due.RETRIEVE if player.workers[Job.TRADER] or player.workers[Job.ELDER]:  # EZ-R16
            f.choose(player, "{}", retrievals(player)).make(game, player)
        case Due.FREE_FLIP:
            auxiliary.flip_for_free(game, player)
        case Due.AUXILIARY:
            auxiliary.take_extra_action(game, player)
        case Due.AFTER_TRADE:
            auxiliary.follow_trade(game, player)
        case Due.REPEAT_TRADER:
            auxiliary.repeat_trader(game, player)
        case Due.RETURN_WALLS:
            city.return_wall_cards(game, player)
        case Due.NEIGHBOUR:
            city.take_neighbours_benefit(game, player)


class Basic(f.Move, words="take {}"):
    """Take a basic resource of your choice."""

    good: Annotated[Good, range(len(BASICS))]


def choose_blessing(game: Ezra, player: Player) -> None:
    """It must go to a colour with room. It is a tent step only when all are full (EZ-R9)."""
    if player.blessing_sets == len(game.blessing_sets):
        game.owe(player, Due.TENT)
        return
    colours = (one for one in Blessing if player.blessing_track[one] < len(game.blessing_sets))
    bless(game, player, f.choose(player, "{}", map(TakeBlessing, colours)).colour, 1)


class TakeBlessing(f.Move, kind="blessing", words="take the {} blessing"):
    """Choose the colour of a wild blessing."""

    colour: Blessing


def retrievals(player: Player) -> Iterator["Retrieve"]:
    for kind in (TileType.TRADERS, TileType.ELDERS):
        yield from (Retrieve(kind, space) for space in k.members(player.tiles[kind].staffed))


class Retrieve(f.Move):
    """Make a Trader or an Elder free again."""

    tile: TileType
    space: Annotated[int, range(SPACES_ON_A_TILE)]

    @property
    def job(self) -> Job:
        return Job.TRADER if self.tile == TileType.TRADERS else Job.ELDER

    def make(self, game: Ezra, player: Player) -> None:
        player.tiles[self.tile].staffed ^= 1 << self.space
        player.employ(Job.FREE, self.job)

    def words(self, game: Ezra, player: Player) -> str:
        return f"retrieve {self.job.word.title()} {self.space + 1}"


def lose_food(game: Ezra, player: Player, food: int, origin: Origin) -> int:
    """Food in hand must be paid, and each that is lacking costs points (EZ-90, EZ-92).

    It gives how much was lacking.
    """
    bought, most = 0, min(food, player.food_from_silver)
    if most:
        game.food_due = food
        bought = f.choose(player, "{}", map(PayFood, range(most + 1))).bought
    lacking = max(food - bought - player.goods[Good.FOOD], 0)
    player.pay_food(food - lacking, bought)
    player.add_points(-lacking * game.hunger_penalty, origin)
    return lacking


class PayFood(f.Move):
    """Choose for how much of the food that you owe to pay silver, as your Farmers tile allows."""

    bought: Annotated[int, range(MOST_WORKERS + 1)]

    def words(self, game: Ezra, player: Player) -> str:
        return f"pay {game.food_due} food, with silver for {self.bought or 'none'}"


def check_storage(game: Ezra, first: Player) -> None:
    """Everyone returns the resources that their Guards tile has no space for (EZ-25)."""
    for player in game.clockwise_from(first):
        while player.excess:
            held = (Discard(good) for good in RESOURCES if player.goods[good])
            player.pay(f.choose(player, "{}", held).good, 1)
            f.count(player, "Resources discarded")


class Discard(f.Move, words="discard {}"):
    """Return a resource that your Guards tile has no space for."""

    good: Annotated[Good, range(len(RESOURCES))]
