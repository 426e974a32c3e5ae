"""What each player has."""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Origin, Supply, Use
from . import components as box
from .vocabulary import Gain, Good, Icon, Line, Scored, Tally

Grant = tuple[box.Tile | None, box.LibraryReward | None]


class Player(f.Seat):
    board: f.Quiet[box.Board]
    hand: f.Quiet[Annotated[list[box.Card], f.Room(box.MOST_IN_HAND)]]
    """It is no secret: every card was dealt by a board's letter, or drawn in the open."""
    row: f.Quiet[Annotated[list[box.Card], f.Room(box.MOST_IN_ROW)]]
    """From the left."""
    leaving: f.Quiet[box.Card | None]
    """It has slid off the row, and is not yet discarded."""
    played: f.Quiet[k.Int16]
    coins: k.Int16
    wild_tokens: k.Int16
    step_tokens: k.Int16
    favour: k.Int8
    """From the start space, and negative below it."""
    shame_tokens: k.Int16
    goods: dict[Good, k.Int16]
    icons: f.Quiet[box.Icons]
    """In the row and on the skill tile."""
    student_icons: f.Quiet[box.Icons]
    """On those not yet flipped."""
    counts: f.Quiet[dict[Scored, k.Int8]]
    """Night cards are those discarded."""
    multipliers: f.Quiet[dict[Scored, k.Int16]]
    points_each: f.Quiet[dict[Scored, k.Int8]]
    """What buildings score for each thing counted."""
    night_points: f.Quiet[k.Int16]
    reward_points: f.Quiet[k.Int16]
    vizier: f.Quiet[box.Location | None]
    skill_tile: f.Quiet[box.Skill | None]
    library_tokens: f.Quiet[k.Int8]
    tiles: f.Pile[box.Tile]
    used: f.Quiet[k.Int64]
    """The spaces that hold a tile, or have given up their house or architect."""
    face_up: f.Quiet[k.Int16]
    """The spaces whose artifacts score."""
    boats: Annotated[list[box.Water], f.Room(box.MOST_BOATS)]
    """Where each one is that has left the board."""
    buildings: f.Quiet[Annotated[list[box.Building | None], box.MOST_BUILDINGS]]
    uses: f.Quiet[Annotated[list[k.Int16], box.MOST_BUILDINGS]]
    working: f.Quiet[Annotated[list[k.Int8], box.QUADRANTS]]
    """The places in `buildings` of those in each quadrant that have an effect, as bits."""
    grants: f.Quiet[Annotated[list[Grant], f.Room(box.MOST_GRANTS)]]
    """What an experiment gave, whose rewards wait for the first card."""
    granted_icons: f.Quiet[box.Icons]

    def receive(self, gain: Gain, amount: int) -> None:
        f.count(self, "Gained, with the start: {}", amount, self._add(gain, amount))

    def receive_coins(self, coins: int, origin: Origin) -> None:
        self.receive(Gain.COINS, coins)
        f.count(self, "Coins from {}", coins, origin)

    def pay(self, gain: Gain, amount: int) -> None:
        f.count(self, "Spent or lost: {}", amount, self._add(gain, -amount))

    def pay_coins(self, coins: int, use: Use) -> None:
        self.pay(Gain.COINS, coins)
        f.count(self, "Coins for {}", coins, use)

    def _add(self, gain: Gain, amount: int) -> Supply:
        match gain:
            case Gain.COINS:
                self.coins += amount
                return Supply.COINS
            case Gain.WILDS:
                self.wild_tokens += amount
                return Supply.WILDS
            case Gain.STEPS:
                self.step_tokens += amount
                return Supply.STEPS
            case Gain.FAVOUR:
                self.favour += amount
                return Supply.FAVOUR
        self.goods[Good(gain)] += amount
        return Supply.GOODS

    def count_icons(self, card: box.Card, copies: int) -> None:
        for icon in Icon:
            self.icons[icon] += copies * card.icons[icon]

    def flip_students(self, icon: Icon, students: int) -> None:
        self.student_icons[icon] -= students
        f.count(self, "Students flipped", students)

    def tally(self, what: Tally) -> int:
        match what:
            case Tally.FAVOUR:
                return self.favour
            case Tally.RIVER_BOATS:
                return len(self.boats)
            case Tally.COINS:
                return self.coins
            case Tally.GOODS:
                return sum(self.goods.values())
        return self.icons[what.icon] if what.is_icon else self.counts[Scored(what)]

    def meets(self, card: box.Card) -> bool:
        """A requirement is a threshold, and costs nothing (BG-G9)."""
        return all(self.tally(what) >= least for what, least in card.needs)

    def free_spaces(self, line: Line) -> int:
        return self.board.lines[line] & ~self.used

    @property
    def location(self) -> box.Location:
        assert self.vizier
        return self.vizier

    def building(self, place: int) -> box.Building:
        building = self.buildings[place]
        assert building
        return building

    @property
    def has_boat_for_sale(self) -> bool:
        return len(self.boats) <= len(self.board.prices)

    @property
    def boat_price(self) -> int:
        return self.board.prices[len(self.boats) - 1]

    def can_sail(self, boat: int, halted: int) -> bool:
        return not (k.has(halted, boat) or self.boats[boat].port)
