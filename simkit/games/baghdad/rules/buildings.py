"""Building on a site, and using buildings (BG-44, BG-45, BG-60 to BG-63)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Origin, Use
from ..names import listed, so_many
from .board import Placement, use_space, ways_to_place
from .components import LEVELS, MOST_BUILDINGS, Building
from .player import Player
from .rewards import gain_reward
from .table import Action, Baghdad
from .vocabulary import Line, Luck, Scored


def builds(game: Baghdad, player: Player) -> Iterator["Build"]:
    for is_lower in (False, True):
        building = game.on_offer(player.counts[Scored.BUILDINGS], is_lower)
        if building and building.cost <= player.coins:
            yield from (Build(*way, is_lower) for way in ways_to_place(game, player, Line.HOUSES))


class Build(Placement):
    """Pay for a visible building of your next level, and put a house on it."""

    line = Line.HOUSES
    is_lower: bool

    def building(self, game: Baghdad, player: Player) -> Building:
        building = game.on_offer(player.counts[Scored.BUILDINGS], self.is_lower)
        assert building
        return building

    def make(self, game: Baghdad, player: Player) -> None:
        building, level = self.building(game, player), player.counts[Scored.BUILDINGS]
        site = use_space(game, player, self.line, self.space, self.students)
        stack = game.stacks[level]
        for offered in (stack.top, stack.lower):
            if offered:
                f.note(player, "Visible to a builder", offered)
        f.note(player, "Built", building, game.round)
        player.pay_coins(building.cost, Use.BUILDINGS)
        site.building = building
        game.offering[Line.HOUSES] ^= site.bit
        player.counts[Scored.BUILDINGS] += 1
        own_building(player, building, level, site.quadrant)
        if self.is_lower:  # BG-63
            stack.lower = stack.top
        stack.top = None
        if stack.face_down:
            f.chance()
            stack.top = turn_up_building(game, level)
            f.say("The stack now shows the {}.", stack.top)

    def involves(self, game: Baghdad, player: Player) -> Iterator[Building]:
        yield self.building(game, player)

    def words(self, game: Baghdad, player: Player) -> str:
        building, house = self.building(game, player), self.space_words(game, player)
        cost = so_many("coins", building.cost)
        return f"build the {building.label()} for {cost} with house {house}"


def own_building(player: Player, building: Building, place: int, quadrant: int) -> None:
    player.buildings[place] = building
    player.points_each[building.counts] += building.each
    if building.effect:
        player.working[quadrant - 1] |= 1 << place


def turn_up_building(game: Baghdad, level: int) -> Building | None:
    stack = game.stacks[level]
    if not stack.face_down:
        return None
    position = k.roll_member(game.dice, Luck.STACKS + level, stack.face_down)
    stack.face_down ^= 1 << position
    return game.buildings[position]


class UseBuilding(Action):
    """Gain the effect of one of your buildings in your vizier's quadrant."""

    place: Annotated[int, range(MOST_BUILDINGS)]

    def make(self, game: Baghdad, player: Player) -> None:
        game.spent_buildings |= 1 << self.place
        player.uses[self.place] += 1
        f.count(player, "Buildings used")
        gain_reward(game, player, player.building(self.place).effect, Origin.BUILDINGS)

    def words(self, game: Baghdad, player: Player) -> str:
        building, extra = player.building(self.place), " that was granted" * (self.place >= LEVELS)
        return f"use the {building}{extra} for {listed(building.effect)}"
