"""What a player has, and what lies on the table. The files in `data` describe each value."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..bot.worths import worth_of
from ..ledger import Ledger
from . import values as v
from .board import (
    ROWS,
    AltarSide,
    BlessingSet,
    Gate,
    Hero,
    Judgment,
    LeviteSpace,
    ScribeRow,
    Scroll,
    Site,
    TempleRow,
    TentMove,
    Wall,
    WallCard,
)
from .cards import Character, Development, Scoring, Tile, TileSpace, Trade
from .vocabulary import (
    JOBS_THAT_EAT,
    RESOURCES,
    Blessing,
    Colour,
    Due,
    Good,
    Job,
    Luck,
    Origin,
    Power,
    TileType,
)


class Pile(f.Part):
    top: Character | None
    height: k.Int8
    banners: dict[Colour, k.Int8]
    """Those of its top card."""

    def cover(self, card: Character) -> None:
        self.top, self.height = card, self.height + 1
        for colour, count in card.banners.items():
            self.banners[colour] = count

    def clear(self) -> None:
        self.top, self.height = None, 0
        self.banners.clear()


class Player(f.Seat):
    """Its `score` is the VP on the track, before final scoring."""

    banners: dict[Colour, k.Int16]
    banners_of_any_colour: k.Int16
    goods: dict[Good, k.Int16]
    workers: dict[Job, k.Int8]
    blessing_track: dict[Blessing, k.Int8]
    altar_space: k.Int8
    tent_space: k.Int8
    permanent_banners: dict[Colour, k.Int8]
    characters: k.Deck
    wall_cards: k.Deck
    piles: f.Quiet[Annotated[list[Pile], v.PILES]]
    board: f.Quiet[k.Int32]
    """The characters played this round, covered or not, as a set like those of `decks.py`."""
    tucked: f.Quiet[Annotated[list[Character], f.Room(v.CHARACTERS)]]
    tiles: f.Quiet[dict[TileType, Development]]
    scrolls: f.Quiet[list[Scroll]]
    """In the data's order."""
    powers: f.Quiet[dict[Power, k.Int8]]
    is_exempt: f.Quiet[dict[Job, bool]]
    scribes: f.Quiet[Annotated[list[k.Int8], ROWS]]
    """In each row, from the bottom."""
    altar_arrival: f.Quiet[k.Int16]
    tent_steps: f.Quiet[k.Int16]
    """In this turn or prep."""
    tent_pushed: f.Quiet[bool]
    walls: f.Quiet[k.Int8]
    gates: f.Quiet[k.Int8]
    """Those built, so not the corners."""
    wall_points: f.Quiet[k.Int16]
    gate_points: f.Quiet[k.Int16]
    flips: f.Quiet[k.Int8]
    actions: f.Quiet[dict[Colour, k.Int8]]
    offerings: f.Quiet[k.Int16]
    granted_tucks: f.Quiet[k.Int8]
    cards_played: f.Quiet[k.Int8]
    times_judged: f.Quiet[k.Int8]
    judged_at: f.Quiet[k.Int8]
    times_fed: f.Quiet[k.Int8]

    def receive(self, good: Good, amount: int) -> None:
        self.goods[good] += amount
        f.count(self, "Gained, with the start: {}", amount, good)

    def pay(self, good: Good, amount: int, owner: "Player | None" = None) -> None:
        """To the bank, if nobody owns what it is for."""
        self.goods[good] -= amount
        f.count(self, "Paid or discarded: {}", amount, good)
        if owner:
            owner.receive(good, amount)

    def pay_food(self, food: int, bought: int) -> None:
        """Silver stands for the part that is `bought`."""
        self.pay(Good.SILVER, bought * self.tiles[TileType.FARMERS].tile.silver_for_food)
        self.pay(Good.FOOD, food - bought)

    @property
    def food_from_silver(self) -> int:
        """How much food the player's silver could stand for (EZ-R19)."""
        rate = self.tiles[TileType.FARMERS].tile.silver_for_food
        return self.goods[Good.SILVER] // rate if rate else 0

    def add_points(self, points: int, origin: Origin) -> None:
        f.score(self, "Points: {}", points, origin)

    def employ(self, job: Job, source: Job = Job.FREE, count: int = 1) -> None:
        self.workers[source] -= count
        self.workers[job] += count

    def banners_for(self, colour: Colour) -> int:
        return self.banners[colour] + self.banners_of_any_colour

    def spend_banners(self, colour: Colour, count: int) -> None:
        coloured = min(count, self.banners[colour])
        self.banners[colour] -= coloured
        self.banners_of_any_colour -= count - coloured
        f.count(self, "Banners spent: {}", count, colour)

    def banners_showing(self, colour: Colour) -> int:
        """On the top card of each pile, and on tucked characters and heroes (EZ-20, EZ-21)."""
        return self.permanent_banners[colour] + sum(pile.banners[colour] for pile in self.piles)

    @property
    def altar_order(self) -> int:
        """Higher for a marker further ahead, or earlier on the same space (EZ-119)."""
        return (self.altar_space << 15) - self.altar_arrival

    @property
    def blessing_sets(self) -> int:
        return min(self.blessing_track.values())

    @property
    def excess(self) -> int:
        """Resources beyond the spaces of the Guards tile, whose developed side has no limit."""
        guards, held = self.tiles[TileType.GUARDS], sum(self.goods[one] for one in RESOURCES)
        return 0 if guards.is_developed else max(held - guards.tile.storage, 0)

    @property
    def mouths(self) -> int:
        """The food owed at a Sabbath for the workers where they now stand (EZ-91)."""
        return sum(self.workers[job] * (not self.is_exempt[job]) for job in JOBS_THAT_EAT)


class Turn(f.Part):
    """How far the turn in progress has come."""

    card: Character | None
    colour: Colour | None
    gate: Gate | None
    wall: Wall | None
    trader_space: k.Int8
    auxiliary_used: bool
    trader_used: bool
    elder_used: bool
    levite_added: bool
    idle_levites: k.Int8
    placements: k.Int8
    scribe_placed: bool
    tent_moved: bool

    def site(self) -> Iterator[Site]:
        """The one that a grey action concerns, once it is chosen."""
        if self.wall:
            yield self.wall
        elif self.gate:
            yield self.gate

    def clear(self) -> None:
        self.card = self.colour = self.gate = self.wall = None
        self.auxiliary_used = self.trader_used = self.elder_used = False
        self.levite_added = self.scribe_placed = self.tent_moved = False
        self.idle_levites = self.placements = 0


class Dice(k.GameState):
    draws: Annotated[list[k.Int32], len(Luck) + 2 * v.SEATS]


class Ezra(f.Game[Player]):
    """Play cards for banners, to build the temple and the walls and to teach the Torah."""

    start: f.Given[v.Start]
    workers: f.Given[k.Int8]
    days: f.Given[k.Int8]
    hand_size: f.Given[k.Int8]
    pile_height: f.Given[k.Int8]
    tucks: f.Given[Annotated[list[k.Int8], v.ROUNDS]]
    hunger_penalty: f.Given[k.Int8]
    shofar_passes: f.Given[k.Int8]
    link_fee: f.Given[k.Int8]
    temple: f.Given[v.Temple]
    altar: f.Given[v.Altar]
    tent: f.Given[v.Tent]
    city: f.Given[v.City]
    final: f.Given[v.FinalScoring]
    traits: f.Given[v.Traits]
    characters: f.Rows[Character]
    scorings: f.Rows[Scoring]
    trades: f.Rows[Trade]
    temple_rows: f.Rows[TempleRow]
    levites: f.Rows[LeviteSpace]
    """The first is a player's second Levite."""
    altar_sides: f.Rows[AltarSide]
    judgments: f.Rows[Judgment]
    blessing_sets: f.Rows[BlessingSet]
    tent_moves: f.Rows[TentMove]
    gates: f.Rows[Gate]
    walls: f.Rows[Wall]
    wall_cards: f.Rows[WallCard]
    scribe_rows: f.Rows[ScribeRow]
    scrolls: f.Rows[Scroll]
    heroes: f.Rows[Hero]
    tiles: f.Rows[Tile]
    tile_spaces: f.Rows[TileSpace]

    dice: Dice
    ledger: Ledger
    round: f.Quiet[k.Int8] = 1
    sabbaths_scored: f.Quiet[k.Int8]
    shofar: f.Quiet[Player]
    altar_side: f.Quiet[AltarSide]
    altar_moves: f.Quiet[k.Int16]
    open_sites: f.Quiet[k.Int8]
    full_temple_rows: f.Quiet[k.Int8]
    on_turn: f.Quiet[Player | None]
    turn: f.Quiet[Turn]
    preparing: f.Quiet[Player | None]
    unused_scrolls: f.Quiet[list[Scroll]]
    """Those that have yet to give their reward in this prep."""
    owed: f.Quiet[Annotated[list[tuple[Due, Player, k.Int16, Origin]], f.Room(40)]]
    """In the order earned (EZ-R4). The first stays there while it is collected."""
    is_selling: f.Quiet[bool]
    food_due: f.Quiet[k.Int16]

    @f.derived
    def corners(self) -> Annotated[list[Gate], v.CORNERS]:
        return [gate for gate in self.gates if gate.corner]

    @f.derived
    def sector_ends(self) -> v.SectorWidths:
        """The numbers of full columns that complete a sector."""
        sectors = self.temple.sectors
        return [*accumulate((sectors.two, sectors.three, sectors.four)[len(self.players) - 2])]

    @f.derived
    def temple_width(self) -> k.Int8:
        return self.sector_ends[-1]

    @f.derived
    def golden_reached(self) -> Annotated[list[k.Int8], v.ALTAR_SPACES + 1]:
        """By a marker on each space."""
        return [*accumulate(int(one in self.altar.golden) for one in range(v.ALTAR_SPACES + 1))]

    @f.derived
    def altar_worths(self) -> Annotated[list[k.Int16], v.ALTAR_SPACES + 1]:
        """Of all the bonuses up to each space."""
        worths = [worth_of(bonus) for bonus in self.altar.bonuses]
        return [sum(worths[:space]) for space in range(v.ALTAR_SPACES + 1)]

    @f.derived
    def map_worths(self) -> Annotated[list[k.Int16], v.MAP_SPACES]:
        return [worth_of(bonus) for bonus in self.tent.map]

    @property
    def judgment(self) -> Judgment:
        return self.altar_side.judgments[self.round - 1]

    @property
    def altar_leader(self) -> Player:
        return max(self.players, key=lambda player: player.altar_order)

    def altar_rank(self, player: Player) -> int:
        return 1 + sum(other.altar_order > player.altar_order for other in self.players)

    def sites(self) -> Iterator[Site]:
        yield from self.gates
        yield from self.walls

    def ring(self) -> Iterator[Site]:
        for gate in self.gates:
            yield gate
            yield from gate.walls_after

    def clockwise_from(self, first: Player) -> Iterator[Player]:
        for later in range(len(self.players)):
            yield self.players[first.seat + later - len(self.players)]

    def owe(self, player: Player, due: Due, amount: int = 1, origin: Origin = Origin.TENT) -> None:
        """`rewards.collect` gives it, after all that was earned earlier."""
        if amount:
            self.owed.append((due, player, amount, origin))

    def is_collecting(self, due: Due) -> bool:
        return bool(self.owed) and self.owed[0][0] == due
