"""What is in the box. The files in `data` describe each column.

Sets that bots go through for every move are bits: spaces, locations, pieces and buildings.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated, TypeVar

import simkit.flow as f
import simkit.kernel as k

from ..bot.worths import GOOD_BITS, TENTHS, worth_of
from ..names import NAMES, listed, so_many
from .vocabulary import Gain, Good, Ground, Icon, Kind, Line, Scored, Section, Tally

if TYPE_CHECKING:
    from .player import Player
    from .table import Baghdad

QUADRANTS, LEVELS, PORTS = 4, 5, 4
SPACES = 10
"""On each line of a board. A space's number counts on from the lines before it."""
DECK_ROWS, RIVER_ROWS = 60, 40
START = RIVER_ROWS + PORTS
FAR = START + 1
"""More moves than any voyage takes."""
MOST_CARDS, MOST_IN_HAND, MOST_IN_ROW, MOST_ON_DISPLAY = 240, 6, 6, 12
MOST_BOATS, MOST_IN_PORT, MOST_REWARDS_ON_A_BOARD, MOST_TRIGGERS = 10, 8, 30, 32
MOST_ICONS_NEEDED, MOST_GRANTS = 9, 2
MOST_BUILDINGS = LEVELS + MOST_GRANTS
"""A player's buildings have a place for each level, then for any that an experiment gave them."""

Reward = f.Amounts[Gain]
Needs = f.Amounts[Tally]
Icons = dict[Icon, k.Int8]
Spaces = Annotated[list[k.Int8], f.Room(SPACES)]
R = TypeVar("R", bound=f.Row)


def among(table: f.Rows[R], bits: int) -> Iterator[R]:
    for position in k.members(bits):
        yield table[position]


class Rewarding(f.Row):
    reward: Reward

    @f.derived
    def worth(self) -> k.Int16:
        return worth_of(self.reward)


class StartingCard(f.Row, room=24):
    hand: "Board"
    icons: Icons
    reward: Reward
    __str__ = NAMES["starting_cards"]

    def describe(self, game: "Baghdad") -> str:
        return f"It shows {listed(self.icons)}. On sliding off, it gives {listed(self.reward)}."


class DeckCard(f.Row, room=DECK_ROWS):
    icons: Icons
    needs: Needs
    players: k.Int8
    copies: k.Int8


class DayCard(DeckCard):
    reward: Reward
    __str__ = NAMES["day_cards"]

    def describe(self, game: "Baghdad") -> str:
        gives = f"it gives {listed(self.reward)} if you have {listed(self.needs)}"
        return f"It shows {listed(self.icons)}. On sliding off, {gives}."


class NightCard(DeckCard):
    points: k.Int8
    scored: f.Changing[f.Quiet[k.Int8]]
    """Its copies in discard piles."""
    __str__ = NAMES["night_cards"]

    def describe(self, game: "Baghdad") -> str:
        scores = f"it scores {self.points} VP if you have {listed(self.needs)}"
        return f"It shows {listed(self.icons)}. On sliding off, or at the end, {scores}."


class Card(f.Row, room=2 * DECK_ROWS + 24):
    """Any of the three kinds."""

    day: DayCard | None
    night: NightCard | None
    starting: StartingCard | None
    icons: Icons
    needs: Needs
    reward: Reward
    points: k.Int8
    players: k.Int8
    copies: k.Int8
    in_play: f.Changing[f.Quiet[k.Int8]]
    """Its copies that have not slid off a row."""

    @f.derived
    def worth(self) -> k.Int16:
        return worth_of(self.reward) + TENTHS * self.points

    def __str__(self) -> str:
        icons = " ".join(icon.word for icon, count in self.icons.items() for _ in range(count))
        return f"{self.day or self.night or self.starting} [{icons or 'none'}]"


class Board(f.Row, room=8):
    artifacts: Spaces
    artifact_points: Spaces
    patients: Spaces
    students: Spaces
    books: Spaces
    houses: Annotated[list[k.Int8], LEVELS]
    architects: Spaces
    boats: Annotated[list[k.Int8], f.Room(MOST_BOATS - 1)]
    rewards: f.Referring["BoardReward"]

    @f.derived
    def prices(self) -> Annotated[list[k.Int8], f.Room(MOST_BOATS - 1)]:
        """The cheapest boat is bought first (BG-G4)."""
        return sorted(self.boats)

    @f.derived
    def lines(self) -> dict[Line, k.Int64]:
        return {line: (1 << len(getattr(self, line.word))) - 1 << line * SPACES for line in Line}

    @f.derived
    def needs(self) -> Annotated[list[k.Int8], len(Line) * SPACES]:
        return [n for line in Line for n in [*getattr(self, line.word), *[0] * SPACES][:SPACES]]

    @f.derived
    def met_by(self) -> Annotated[list[k.Int64], MOST_ICONS_NEEDED + 1]:
        """The spaces for which each number of icons is enough."""
        spaces, icons = list(enumerate(self.needs)), range(MOST_ICONS_NEEDED + 1)
        return [sum(1 << space for space, needs in spaces if needs <= held) for held in icons]


class BoardReward(Rewarding, room=120):
    board: Board
    above: Kind
    above_space: k.Int8
    below: Kind
    below_space: k.Int8
    __str__ = NAMES["board_rewards"]

    @f.derived
    def spaces(self) -> k.Int64:
        ends = (self.above, self.above_space), (self.below, self.below_space)
        return sum(1 << kind * SPACES + space - 1 for kind, space in ends)

    def describe(self, game: "Baghdad") -> str:
        ends = f"{self.above.word} {self.above_space} and {self.below.word} {self.below_space}"
        return f"{listed(self.reward)} between {ends}"


class Tile(f.Row, room=40):
    kind: Kind
    gives: Reward
    icons: Icons
    copies: Annotated[list[k.Int8], 3]
    __str__ = NAMES["tiles"]

    def describe(self, game: "Baghdad") -> str:
        said = f"It goes on a space for {Line(self.kind).word}."
        said += f" Placing it gives {listed(self.gives)}." * bool(self.gives)
        return said + f" Flip it once for {listed(self.icons)}." * any(self.icons.values())


class Building(f.Row, room=60):
    level: k.Int8
    cost: k.Int8
    effect: Reward
    counts: Scored
    each: k.Int8
    banned: bool

    @f.derived
    def worth(self) -> k.Int16:
        return worth_of(self.effect)

    def _scores(self) -> str:
        return f"{self.each} VP per {so_many(self.counts, 1).removeprefix('1 ')}"

    def label(self) -> str:
        gives = self._scores() if self.each else listed(self.effect)
        return f"{self} (level {self.level}: {gives})"

    def describe(self, game: "Baghdad") -> str:
        said = f"It is of level {self.level}, and costs {so_many('coins', self.cost)}."
        said += f" Each visit to its quadrant gives {listed(self.effect)}." * bool(self.effect)
        return said + f" At the end it scores {self._scores()}." * bool(self.each)


class Location(f.Row, room=k.MAX_BITS):
    quadrant: k.Int8
    ground: Ground
    players: k.Int8
    connected: Annotated[list["Location"], f.Room(8)]
    tile: f.Changing[f.Quiet[Tile | None]]
    building: f.Changing[Building | None]
    __str__ = NAMES["locations"]

    @f.derived
    def is_open(self, game: "Baghdad") -> bool:
        """BG-105."""
        return self.ground != Ground.SITE or self.players <= len(game.players)

    @f.derived
    def bit(self, game: "Baghdad") -> k.Int64:
        return 1 << game.locations.index(self)

    @f.derived
    def neighbours(self) -> k.Int64:
        return sum({slot.bit for slot in self.connected})

    @property
    def line(self) -> Line | None:
        """That its action uses. An empty slot has no action, nor has a built site."""
        if self.ground == Ground.SLOT:
            return Line(self.tile.kind) if self.tile else None
        if self.ground == Ground.SITE:
            return None if self.building else Line.HOUSES
        return Line.ARCHITECTS

    def label(self, game: "Baghdad") -> str:
        dues = {"favour": game.favour_due(self), "coins": game.tuition_due(self)}
        notes = [str(one) for one in (self.tile, self.building) if one]
        notes += [f"dues of {listed(dues)}"] * any(dues.values())
        return f"{self} ({', '.join(notes)})" if notes else str(self)

    def describe(self, game: "Baghdad") -> str:
        if not self.is_open:
            return "It is closed with this many players."
        connected = ", ".join(map(str, self.connected)) or "no slot"
        return f"It is in quadrant {self.quadrant}, and connected to {connected}."


class LibraryReward(Rewarding, room=30):
    books: k.Int8
    spaces: k.Int8
    covered: f.Changing[f.Quiet[k.Int8]]
    __str__ = NAMES["library"]

    def describe(self, game: "Baghdad") -> str:
        said = f"Cover it on placing book {self.books}, for {listed(self.reward)}."
        return f"{said} It has {so_many('spaces', self.spaces)}."


class Skill(f.Row, room=8):
    icon: Icon
    is_taken: f.Changing[f.Quiet[bool]]
    __str__ = NAMES["skill_tiles"]

    def describe(self, game: "Baghdad") -> str:
        return f"It adds {so_many(self.icon, 1)} for the rest of the game."


class RiverSpace(f.Row, room=RIVER_ROWS):
    after: "RiverSpace | None"
    gives: Reward
    __str__ = NAMES["river"]

    def route(self) -> list["RiverSpace"]:
        """From the start space to here."""
        return [*(self.after.route() if self.after else ()), self]


class Port(f.Row, room=PORTS):
    after: RiverSpace
    slots: f.Referring["PortSlot"]
    docked: f.Changing[f.Quiet[k.Int8]]
    __str__ = NAMES["ports"]

    @f.derived
    def open_slots(self, game: "Baghdad") -> Annotated[list["PortSlot"], f.Room(MOST_IN_PORT)]:
        """From the furthest, without any that a neutral boat blocks (BG-107)."""
        return [slot for slot in self.slots if not (slot.neutral and game.has_neutrals)]

    @f.derived
    def approaches(self, game: "Baghdad") -> Annotated[list[k.Int64], 2 * FAR]:
        """For bots: the spaces of the river that lie within each number of moves."""
        spaces = [1 << game.river.index(space) for space in reversed(self.after.route())]
        return [sum(spaces[:moves]) for moves in range(2 * FAR)]

    @property
    def next_slot(self) -> "PortSlot | None":
        return self.open_slots[self.docked] if self.docked < len(self.open_slots) else None


class PortSlot(Rewarding, room=32):
    port: Port
    points: k.Int8
    neutral: bool
    boat: f.Changing["Player | None"]
    __str__ = NAMES["port_slots"]


class Water(f.Row, room=START + 1):
    """Where a boat can be: on a space of the river, in a port, or else on the start space."""

    space: RiverSpace | None
    port: Port | None
    after: RiverSpace | None
    gives: Reward

    @f.derived
    def bit(self, game: "Baghdad") -> k.Int64:
        return 1 << game.waters.index(self)

    @f.derived
    def distance(self) -> k.Int8:
        """From the start space."""
        return (len(self.after.route()) if self.after else 0) + bool(self.space or self.port)

    @f.derived
    def downstream(self, game: "Baghdad") -> Annotated[list["Water"], f.Room(START)]:
        if self is game.start_space:
            return [one for one in game.waters if one.distance]
        later = game.waters if self.space else ()
        return [one for one in later if one.after and self.space in one.after.route()]

    @f.derived
    def moves_to(self, game: "Baghdad") -> Annotated[list[k.Int8], PORTS]:
        """For a port that is out of its way, `FAR`."""
        ahead = {one.port: one.distance - self.distance for one in self.downstream}
        return [ahead.get(port, FAR) for port in game.ports]

    def __str__(self) -> str:
        return str(self.space or self.port or "the start")


class Piece(f.Row, room=30):
    part: Section
    cost: dict[Good, k.Int8]
    columns: Annotated[list[k.Int8], 2]
    spots: Annotated[list[k.Int8], 2]
    points: k.Int8
    architect: f.Changing["Player | None"]
    __str__ = NAMES["pieces"]

    @f.derived
    def place(self, game: "Baghdad") -> k.Int8:
        """Of its column's scoring tile. The ports' come first."""
        return PORTS + self.columns[game.side] - 1

    @f.derived
    def spot(self, game: "Baghdad") -> k.Int8:
        return self.spots[game.side]

    @f.derived
    def cost_bits(self) -> k.Int64:
        """For bots: a byte for each good, with as many bits set as the piece costs."""
        return sum((1 << cost) - 1 << GOOD_BITS * good for good, cost in self.cost.items())

    def describe(self, game: "Baghdad") -> str:
        spot = f"Its architect's spot is worth {self.spot} in column {self.place - PORTS + 1}."
        scores = f" It scores {self.points} VP." * bool(self.points)
        return f"It costs {listed(self.cost)}. {spot}{scores}"


class PieceSpace(Rewarding, room=24):
    part: Section
    is_filled: f.Changing[f.Quiet[bool]]
    __str__ = NAMES["palace_spaces"]


class FavourSpace(f.Row, room=19):
    points: k.Int8
    __str__ = NAMES["favour_track"]
