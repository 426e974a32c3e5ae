"""The vizier, extra actions, dues and refilling the city (BG-37 to BG-45, BG-71 to BG-80)."""

from collections.abc import Iterator

import simkit.flow as f
import simkit.kernel as k

from ..bot.outlook import could_act
from ..ledger import EARLY_ROUNDS, Use
from ..names import so_many
from .board import Artifact, Book, Patient, Student, action_location, ways_to_place
from .bonus import acts, takes_bonus_action
from .buildings import Build, UseBuilding, builds
from .components import MOST_ICONS_NEEDED, QUADRANTS, Location, Tile, among
from .palace import Palace, palace_actions
from .player import Player
from .rewards import use
from .table import Action, Baghdad
from .vocabulary import Gain, Ground, Line, Pause, Step


def move_vizier(game: Baghdad, player: Player) -> None:
    game.step = Step.VIZIER
    f.choose(player, "{}", map(Vizier, destinations(game, player))).make(game, player)


def destinations(game: Baghdad, player: Player) -> Iterator[Location]:
    first, quadrants, within = 0, QUADRANTS, 0
    if player.vizier:  # BG-39, BG-40
        first, quadrants = player.vizier.quadrant, 1 + min(player.step_tokens, game.most_steps)
    for further in range(quadrants):
        within |= game.quadrants[(first + further) % QUADRANTS]
    built = game.grounds[Ground.SITE] & ~game.offering[Line.HOUSES]
    yield from among(game.locations, within & ~built & ~game.under_viziers(player))  # BG-41, BG-42


class Vizier(Action):
    """Move your vizier to the next quadrant, or a quadrant further for each step token."""

    location: Location

    def _steps(self, player: Player) -> int:
        here = player.vizier
        return (self.location.quadrant - here.quadrant - 1) % QUADRANTS if here else 0

    def make(self, game: Baghdad, player: Player) -> None:
        player.pay(Gain.STEPS, self._steps(player))
        player.vizier = self.location
        if game.ledger.kept:
            rivals = game.under_viziers(player) & game.quadrants[self.location.quadrant - 1]
            f.count(player, "Rival viziers in the quadrants entered", k.bit_count(rivals))

    def involves(self, game: Baghdad, player: Player) -> Iterator[Action | Tile]:
        return awaiting(game, player, self.location)

    def words(self, game: Baghdad, player: Player) -> str:
        paid = f" for {so_many('steps', self._steps(player))}" * (self._steps(player) > 0)
        return f"move the vizier to {self.location.label(game)}{paid}"


def awaiting(game: Baghdad, player: Player, location: Location) -> Iterator[Action | Tile]:
    """For `forbid` and `prefer`, going where an action could be taken counts as that action."""
    if not could_act(game, player, location):
        return
    if location.tile:
        yield tile_action(location.tile, 0, 0)
        yield location.tile
    elif location.line == Line.HOUSES:
        yield Build(0, 0, False)
    else:
        yield Palace(0, 0, game.pieces[0])


def tile_action(tile: Tile, space: int, students: int) -> Artifact | Patient | Student | Book:
    match Line(tile.kind):
        case Line.ARTIFACTS:
            return Artifact(space, students)
        case Line.PATIENTS:
            return Patient(space, students)
        case Line.STUDENTS:
            return Student(space, students)
    return Book(space, students)


def actions(game: Baghdad, player: Player) -> Iterator[Action]:
    location = action_location(game, player)
    if tile := location.tile:
        yield from (tile_action(tile, *way) for way in ways_to_place(game, player, Line(tile.kind)))
    elif location.line == Line.HOUSES:
        yield from builds(game, player)
    elif location.line == Line.ARCHITECTS:
        yield from palace_actions(game, player)


def visit(game: Baghdad, player: Player) -> None:
    """The action and the buildings, in either order, and one part wholly before the other."""

    def options() -> Iterator[Action]:
        if not (game.has_acted or (ready and game.spent_buildings)):
            yield from actions(game, player)
        yield from map(UseBuilding, k.members(ready))

    game.step = Step.VISIT
    while (ready := game.ready_buildings(player, player.location)) or not game.has_acted:
        is_obliged = bool(ready) or (game.must_act and can_act_unaided(game, player))
        if not acts(game, player, Pause.VISIT, options(), not is_obliged):
            f.count(player, "Idle turns")
            f.count(player, "Idle turns among the first three", game.round <= EARLY_ROUNDS)
            return


def can_act_unaided(game: Baghdad, player: Player) -> bool:
    """With no wild token or student (BG-G7)."""
    line = player.location.line
    if line is None or not any(True for _ in actions(game, player)):
        return False
    icons = min(player.icons[line.skill], MOST_ICONS_NEEDED)
    return bool(player.free_spaces(line) & player.board.met_by[icons])


@use.case
def tile(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    return extra_action(game, player, gain, tile_targets(game, player), 0)


@use.case
def cheap_tile(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    return extra_action(game, player, gain, tile_targets(game, player), game.discount)


@use.case
def building(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    return extra_action(game, player, gain, targets(game, player, Line.HOUSES), 0)


@use.case
def cheap_building(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    return extra_action(game, player, gain, targets(game, player, Line.HOUSES), game.discount)


def targets(game: Baghdad, player: Player, line: Line) -> int:
    return game.offering[line] & ~game.under_viziers(player) if player.free_spaces(line) else 0


def tile_targets(game: Baghdad, player: Player) -> int:
    lines = (Line.ARTIFACTS, Line.PATIENTS, Line.STUDENTS)
    return sum(targets(game, player, line) for line in lines)


def extra_action(game: Baghdad, player: Player, gain: Gain, locations: int, discount: int) -> bool:
    """Anywhere in the city, and without moving the vizier (BG-55 to BG-57, BG-G13)."""
    game.extra_discount, choices = discount, map(Target, among(game.locations, locations))
    is_taken = locations != 0 and acts(game, player, Pause.EXTRA_ACTION, choices)
    game.owed[gain] -= game.extra_action is not None
    while game.extra_action:
        if not acts(game, player, Pause.EXTRA_ACTION, actions(game, player)):
            break
    game.extra_action, game.extra_discount = None, 0
    return is_taken


class Target(Action):
    """Choose the location of an extra action."""

    location: Location

    def make(self, game: Baghdad, player: Player) -> None:
        game.extra_action = self.location

    def involves(self, game: Baghdad, player: Player) -> Iterator[Action | Tile]:
        return awaiting(game, player, self.location)

    def words(self, game: Baghdad, player: Player) -> str:
        tile = self.location.tile
        return f"take the extra action at {self.location}" + f" ({tile})" * bool(tile)


def neglect_patients(game: Baghdad, player: Player) -> None:
    game.step = Step.SHAME
    if due := game.favour_due(player.location):
        while takes_bonus_action(game, player, Pause.SHAME):
            pass
        f.say("{} owes {} favour for patients.", player, due)
        game.lose_favour(player, due)
        f.count(player, "Favour owed for patients", due)


def pay_tuition(game: Baghdad, player: Player) -> None:
    """Coins that are held must be paid (BG-G15), and the rest cost favour (BG-73)."""
    game.step = Step.TUITION
    if due := game.tuition_due(player.location):
        while takes_bonus_action(game, player, Pause.TUITION):
            pass
        paid = min(due, player.coins)
        f.say("{} owes {} in tuition, and pays {}.", player, due, paid)
        player.pay_coins(paid, Use.TUITION)
        game.lose_favour(player, (due - paid) * game.dues.favour_per_unpaid_coin)
        f.count(player, "Coins of tuition not paid", due - paid)


def refill_city(game: Baghdad) -> None:
    taken = game.under_viziers(None) | sum(game.offering.values())
    for slot in among(game.locations, game.grounds[Ground.SLOT] & ~taken):
        if game.bag or game.second_set:
            slot.tile = drawn = f.turn_up(game.bag, game.city, refill=game.second_set)
            game.offering[Line(drawn.kind)] |= slot.bit
            f.say("It goes on {}.", slot)
