"""A player's board: skill requirements, city tiles and what they trigger (BG-46 to BG-59)."""

from collections.abc import Iterator
from typing import Annotated, ClassVar

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Origin, Points
from ..names import listed, so_many
from .components import (
    MOST_BUILDINGS,
    MOST_ICONS_NEEDED,
    MOST_TRIGGERS,
    SPACES,
    LibraryReward,
    Location,
    Tile,
)
from .player import Player
from .rewards import gain_reward
from .table import Action, Baghdad
from .vocabulary import Gain, Icon, Kind, Line, Scored


def action_location(game: Baghdad, player: Player) -> Location:
    return game.extra_action or player.location


def shortfall(game: Baghdad, player: Player, line: Line, space: int) -> int:
    """The icons that students and wild tokens must make up (BG-47, BG-86, BG-87)."""
    needs = player.board.needs[line * SPACES + space] - game.extra_discount
    return max(needs - player.icons[line.skill], 0)


def ways_to_place(game: Baghdad, player: Player, line: Line) -> Iterator[tuple[int, int]]:
    """Each free space of a line, with each number of students that could help to meet it."""
    students, offered = player.student_icons[line.skill], 0
    for space in k.members(player.free_spaces(line) >> line * SPACES):
        if line in (Line.HOUSES, Line.ARCHITECTS):  # Those of one need are alike.
            needs = player.board.needs[line * SPACES + space]
            if k.has(offered, needs):
                continue
            offered |= 1 << needs
        lacking = shortfall(game, player, line, space)
        for flipped in range(max(lacking - player.wild_tokens, 0), min(lacking, students) + 1):
            yield space, flipped


class Placement(Action):
    """The action of a location. It uses a space, for which wild tokens pay what students do not."""

    line: ClassVar[Line]
    space: Annotated[int, range(SPACES)]
    students: Annotated[int, range(MOST_ICONS_NEEDED + 1)]

    def space_words(self, game: Baghdad, player: Player) -> str:
        wilds = shortfall(game, player, self.line, self.space) - self.students
        needs = so_many(self.line.skill, player.board.needs[self.line * SPACES + self.space])
        spent = f", spending {listed({'students': self.students, 'wilds': wilds})}"
        return f"{self.space + 1} (needs {needs})" + spent * bool(wilds or self.students)


def use_space(game: Baghdad, player: Player, line: Line, space: int, students: int) -> Location:
    """Begin an action, and give where it is taken."""
    location = action_location(game, player)
    player.pay(Gain.WILDS, shortfall(game, player, line, space) - students)
    player.flip_students(line.skill, students)
    player.used |= 1 << line * SPACES + space
    f.count(player, "Placed: {}", 1, line)
    if game.extra_action:
        game.extra_action, game.extra_discount = None, 0
        f.count(player, "Of those, by extra actions")
    else:
        game.has_acted = True
        # If the buildings came first, their part is over, also for one that is built now (BG-G8).
        game.spent_buildings = (1 << MOST_BUILDINGS) - 1 if game.spent_buildings else 0
    return location


class TakeTile(Placement):
    def make(self, game: Baghdad, player: Player) -> None:
        take_tile(game, player, self.line, self.space, self.students)

    def involves(self, game: Baghdad, player: Player) -> Iterator[Tile | None]:
        yield action_location(game, player).tile

    def words(self, game: Baghdad, player: Player) -> str:
        tile = action_location(game, player).tile
        return f"put the {tile} on space {self.space_words(game, player)}"


class Artifact(TakeTile):
    """Put the artifact on a space of your board whose anvils you have."""

    line = Line.ARTIFACTS


class Patient(TakeTile):
    """Put the patient on a space of your board whose medical icons you have."""

    line = Line.PATIENTS


class Student(TakeTile):
    """Put the student on a space of your board whose abacuses you have."""

    line = Line.STUDENTS


class Book(TakeTile):
    """Put the book on a space of your board whose quills you have."""

    line = Line.BOOKS


def take_tile(game: Baghdad, player: Player, line: Line, space: int, students: int) -> None:
    slot = use_space(game, player, line, space, students)
    tile, number, earlier = slot.tile, line * SPACES + space, len(game.triggered)
    assert tile
    slot.tile = None
    game.offering[line] ^= slot.bit
    f.move(tile, game.city, player.tiles)
    count_tile(player, tile, space)
    f.note(player, "Taken", tile, player.board.needs[number])
    for between in player.board.rewards:  # BG-58
        if k.has(between.spaces, number) and not between.spaces & ~player.used:
            game.triggered.append((between, None))
    if tile.kind == Kind.BOOK and any(open_rewards(game, player)):  # BG-52
        game.triggered.append((None, None))
    if tile.gives:  # BG-50
        game.triggered.append((None, tile))
    for left in range(len(game.triggered) - earlier, 0, -1):
        if left > 1:
            f.choose(player, "{}", map(Order, range(left))).make(game, player)
        resolve_trigger(game, player)


def count_tile(player: Player, tile: Tile, space: int) -> None:
    if tile.kind != Kind.ARTIFACT:
        player.counts[Scored(tile.kind)] += 1
    elif player.tiles.count(tile) == 1:
        player.counts[Scored.ARTIFACT_TYPES] += 1
        player.face_up |= 1 << space
        f.score(player, "Points: {}", player.board.artifact_points[space], Points.ARTIFACTS)
    else:  # BG-49
        f.say("It is a second {}, and lies face down.", tile)
    for icon in Icon:
        player.student_icons[icon] += tile.icons[icon]


class Order(Action):
    """Choose which of the effects of one placement comes next."""

    place: Annotated[int, range(MOST_TRIGGERS)]

    def make(self, game: Baghdad, player: Player) -> None:
        chosen = game.triggered[-1 - self.place]
        game.triggered[-1 - self.place] = game.triggered[-1]
        game.triggered[-1] = chosen

    def words(self, game: Baghdad, player: Player) -> str:
        between, tile = game.triggered[-1 - self.place]
        effect = f"the gift of the {tile}" if tile else "the library"
        return f"resolve {f'board reward {between}' if between else effect} next"


def resolve_trigger(game: Baghdad, player: Player) -> None:
    between, tile = game.triggered[-1]
    if between:
        game.triggered.pop()
        f.say("Board reward {} now lies between two tiles.", between)
        f.note(player, "Gained", between)
        gain_reward(game, player, between.reward, Origin.BOARD)
    elif tile:
        game.triggered.pop()
        gain_reward(game, player, tile.gives, Origin.BOARD)
    else:
        f.choose(player, "{}", map(Library, open_rewards(game, player))).make(game, player)


def open_rewards(game: Baghdad, player: Player) -> Iterator[LibraryReward]:
    """Those with a space uncovered, in the library's area for the books held (BG-G12)."""
    books = player.counts[Scored.BOOKS]
    return (one for one in game.library if one.books == books and one.covered < one.spaces)


class Library(Action, words="cover the reward for {}"):
    """Cover a reward in the library with your token, and gain it."""

    chosen: LibraryReward

    def make(self, game: Baghdad, player: Player) -> None:
        for one in open_rewards(game, player):
            f.note(player, "Open to a reader", one)
        f.note(player, "Covered", self.chosen, game.round)
        game.triggered.pop()
        self.chosen.covered += 1
        player.library_tokens += 1
        gain_reward(game, player, self.chosen.reward, Origin.LIBRARY)

    def involves(self, game: Baghdad, player: Player) -> Iterator[LibraryReward]:
        yield self.chosen
