"""What is in the box, and what lies on the table. The files in `data` describe each column."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..bot.worths import GATE, VP, worth_of
from ..ledger import Ledger
from . import values as v
from .phrases import POWERS, TRIGGERS, counts, gains, listed, spaced
from .vocabulary import (
    BANNER_OF,
    JOBS_THAT_EAT,
    RESOURCES,
    ROW_WIDTHS,
    Back,
    Blessing,
    Colour,
    Column,
    Due,
    Gain,
    Good,
    Job,
    Luck,
    OnProphet,
    Origin,
    Power,
    Reward,
    Tally,
    TileType,
    Trigger,
)

ROWS = len(ROW_WIDTHS)
TOP_ROW = ROWS - 1
Bookkeeping = f.Changing[f.Quiet[k.Int8]]


class Scoring(f.Row, room=v.CHARACTERS):
    counts: Tally
    each: k.Int8
    base: k.Int8

    def __str__(self) -> str:
        return f"{self.base} VP and " * bool(self.base) + f"{self.each} VP x {spaced(self.counts)}"


class Trade(f.Row, room=v.CHARACTERS):
    """A sale, if it names no gate."""

    gate: "Gate | None"
    rates: v.ByGood
    offer: Reward
    dearer_offer: Reward
    price: k.Int8

    def __str__(self) -> str:
        if not self.gate:
            rates = (f"{good.word} for {rate}" for good, rate in self.rates.items() if rate)
            return f"buys {listed(rates)} silver"
        dearer = f"{gains(self.dearer_offer)} at {self.price} silver"
        return f"trades at {self.gate} for {gains(self.offer)}, or {dearer}"


class Character(f.Row, room=v.CHARACTERS):
    banners: dict[Colour, k.Int8]
    permanent: Colour
    trade: Trade
    scoring: Scoring

    def describe(self, game: "Ezra") -> str:
        tucked = f"keeps a {self.permanent.word} banner and scores {self.scoring} each Sabbath"
        return f"Banners: {counts(self.banners.items())}. It {self.trade}. Tucked, it {tucked}."


class TempleRow(f.Row, room=10):
    banners: k.Int8
    reward: Reward
    filled: f.Changing[k.Int8]

    def __str__(self) -> str:
        return f"temple row {self.number}"

    @f.derived
    def number(self, game: "Ezra") -> k.Int8:
        return game.temple_rows.index(self) + 1


class LeviteSpace(f.Row, room=11):
    food: k.Int8
    reward: Reward

    @f.derived
    def worth(self) -> k.Int16:
        return worth_of(self.reward)


class AltarSide(f.Row, room=8):
    judgments: f.Referring["Judgment"]
    """Round by round."""


class Judgment(f.Row, room=24):
    side: AltarSide
    round: k.Int8
    first_prophet: k.Int8
    second_prophet: k.Int8
    behind: Reward
    between: Reward
    beyond: Reward

    @f.derived
    def middle_from(self, game: "Ezra") -> k.Int8:
        return self.first_prophet + (game.altar.on_prophet == OnProphet.NOT_PASSED)

    @f.derived
    def right_from(self, game: "Ezra") -> k.Int8:
        return self.second_prophet + (game.altar.on_prophet != OnProphet.PASSED)

    @f.derived
    def worths(self) -> dict[Column, k.Int16]:
        return {column: worth_of(self.effect(column)) for column in Column}

    def column_at(self, space: int) -> Column:
        if space < self.middle_from:
            return Column.BEHIND
        return Column.BETWEEN if space < self.right_from else Column.BEYOND

    def effect(self, column: Column) -> Reward:
        if column == Column.BEHIND:
            return self.behind
        return self.between if column == Column.BETWEEN else self.beyond

    def describe(self, game: "Ezra") -> str:
        effects = listed(f"{column.word} them {gains(self.effect(column))}" for column in Column)
        return f"prophets on {self.first_prophet} and {self.second_prophet}; {effects}."


class BlessingSet(f.Row, room=14):
    bonus: Reward


class TentMove(f.Row, room=8):
    spaces: k.Int8
    banners: k.Int8
    costs_basic: bool


class Plot(f.Row):
    """What the spaces for gates and for walls have in common."""

    rubble: k.Int8
    neutral_up_to: k.Int8
    cubes: f.Changing[v.ByGood]
    toil: Bookkeeping
    """The banners that clearing all its cubes would take."""
    is_built: f.Changing[f.Quiet[bool]]
    owner: f.Changing["Player | None"]
    """None where it is built and neutral."""

    @property
    def is_clear(self) -> bool:
        return not sum(self.cubes[resource] for resource in RESOURCES)

    @f.derived
    def is_neutral(self, game: "Ezra") -> bool:
        return len(game.players) <= self.neutral_up_to

    def beside(self, game: "Ezra") -> list["Site"]:
        """Before it and after it, clockwise. This is plain Python."""
        ring = list(game.ring())
        place = next(place for place, site in enumerate(ring) if site is self)
        return [ring[place - 1], ring[(place + 1) % len(ring)]]

    @f.derived
    def walls_beside(self, game: "Ezra") -> Annotated[list["Wall"], f.Room(2)]:
        return [wall for site in self.beside(game) for wall in game.walls if wall is site]


class Gate(Plot, room=v.GATES):
    name: str
    corner: bool
    connection: Reward
    bonus: Reward
    points: k.Int8
    walls_after: f.Referring["Wall"]
    silver: f.Changing[k.Int16]

    @f.derived
    def banners(self, game: "Ezra") -> k.Int8:
        return game.city.gate_banners

    @f.derived
    def wood(self, game: "Ezra") -> k.Int8:
        return game.city.gate_wood

    @f.derived
    def stone(self, game: "Ezra") -> k.Int8:
        return game.city.gate_stone

    @f.derived
    def number(self, game: "Ezra") -> k.Int8:
        """Among the sites, of which the gates come first."""
        return game.gates.index(self)

    @f.derived
    def worth(self) -> k.Int16:
        return GATE + VP * self.points + worth_of(self.bonus)

    @f.derived
    def connection_worth(self) -> k.Int16:
        return worth_of(self.connection)

    def has_piece(self, player: "Player") -> bool:
        return player.workers[Job.FREE] > 0

    def connections(self) -> Iterator[tuple["Gate", "Player"]]:
        """Those that building here makes: the gate that pays, and the neighbour's owner."""
        yield from ((self, wall.owner) for wall in self.walls_beside if wall.owner)

    def __str__(self) -> str:
        return f"the {self.name}"

    def describe(self, game: "Ezra") -> str:
        built = f"Building gives {gains(self.bonus)}, and {self.points} VP at the end. "
        return f"{built * (not self.corner)}A connection gives {gains(self.connection)}."


class Wall(Plot, room=v.WALLS):
    after: Gate
    banners: k.Int8
    wood: k.Int8
    stone: k.Int8
    blessing: Blessing
    card: f.Changing[f.Quiet["WallCard | None"]]

    @f.derived
    def number(self, game: "Ezra") -> k.Int8:
        return len(game.gates) + game.walls.index(self)

    @f.derived
    def gates_beside(self, game: "Ezra") -> Annotated[list[Gate], f.Room(2)]:
        return [gate for site in self.beside(game) for gate in game.gates if gate is site]

    def has_piece(self, player: "Player") -> bool:
        return player.wall_cards.cards != 0

    def connections(self) -> Iterator[tuple[Gate, "Player"]]:
        yield from ((gate, gate.owner) for gate in self.gates_beside if gate.owner)

    def __str__(self) -> str:
        return f"wall {self.after.walls_after.index(self) + 1} after {self.after}"

    def describe(self, game: "Ezra") -> str:
        return f"Its last cube gives the {self.blessing.word} blessing."


Site = Gate | Wall


class WallCard(f.Row, room=k.MAX_CARDS):
    benefit: Reward
    points: k.Int8

    @f.derived
    def number(self, game: "Ezra") -> k.Int8:
        return game.wall_cards.index(self) + 1

    @f.derived
    def worth(self) -> k.Int16:
        return VP * self.points + worth_of(self.benefit)

    def __str__(self) -> str:
        return f"wall card {self.number} ({self.points} VP, {gains(self.benefit)})"

    def describe(self, game: "Ezra") -> str:
        return f"Laying it gives {gains(self.benefit)}. It scores {self.points} VP at the end."


class Hero(f.Row, room=6):
    banner: Colour
    round_1: Reward
    round_2: Reward
    round_3: Reward

    def describe(self, game: "Ezra") -> str:
        later = f"from round 2 also {gains(self.round_2)}, in round 3 also {gains(self.round_3)}"
        return f"Gives {gains(self.round_1)}, {later}, and a permanent {self.banner.word} banner."


class Scroll(f.Row, room=v.SCROLLS):
    back: Back
    hero: Hero | None
    when_taken: Reward
    trigger: Trigger
    reward: Reward
    counts: Tally
    per: k.Int8
    power: Power
    amount: k.Int8
    exempts: Annotated[list[Job], f.Room(len(Job))]
    banned: bool
    place: k.Int8
    scribe: f.Changing[f.Quiet["Player | None"]]
    has_white_scribe: f.Changing[bool]

    @property
    def is_link(self) -> bool:
        return self.scribe is not None or self.has_white_scribe

    def describe(self, game: "Ezra") -> str:
        said = [self.hero.describe(game)] if self.hero else []
        said += [f"Taking it gives {gains(self.when_taken)}."] * bool(self.when_taken)
        if self.trigger != Trigger.NEVER:
            times = f" x {spaced(self.counts)}" * (self.counts != Tally.ONCE)
            share = f" / {self.per}" * (self.per > 1)
            said.append(f"{TRIGGERS[self.trigger]}: {gains(self.reward)}{times}{share}.")
        said += [POWERS[self.power].format(self.amount)] if self.power in POWERS else []
        eaters = " and ".join(f"{job.word.title()}s" for job in self.exempts)
        return " ".join(said + [f"{eaters} need no food."] * bool(eaters))


class ScribeRow(f.Row, room=ROWS):
    banners: k.Int8
    silver: k.Int8
    gold: k.Int8
    food: k.Int8
    points: k.Int8
    scrolls: f.Changing[f.Quiet[Annotated[list[Scroll], f.Room(max(ROW_WIDTHS))]]]
    food_left: Bookkeeping
    open_scrolls: Bookkeeping
    """How many of them a Scribe could go on."""

    @f.derived
    def level(self, game: "Ezra") -> k.Int8:
        """The number of rows beneath it."""
        return game.scribe_rows.index(self)

    def __str__(self) -> str:
        return f"row {self.level + 1}"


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
            f"Front: {'; '.join(front)}. Flipping costs {counts(self.cost.items(), 'nothing')} "
            f"and gives {gains(self.flip_reward)}. Back: {'; '.join(back)}."
        ) + f" {self.silver_for_food} silver may stand for 1 food." * bool(self.silver_for_food)


class Development(f.Part):
    """A player's tile of one type."""

    tile: Tile
    is_developed: bool
    has_given_bonus: bool
    """In this round's prep."""
    is_staffed: Annotated[list[bool], v.SPACES_ON_A_TILE]

    @property
    def size(self) -> int:
        return self.tile.sizes[self.is_developed]

    def reward(self, space: int) -> Reward:
        return self.tile.spaces[space].back if self.is_developed else self.tile.spaces[space].front

    @property
    def has_bonus_due(self) -> bool:
        return self.is_developed and bool(self.tile.prep_bonus) and not self.has_given_bonus


class Pile(f.Part):
    top: Character | None
    height: k.Int8


class Player(f.Seat):
    """Its `score` is the VP on the track, before final scoring."""

    banners: dict[Colour, k.Int16]
    banners_of_any_colour: k.Int16
    goods: dict[Good, k.Int16]
    workers: dict[Job, k.Int8]
    blessings: dict[Blessing, k.Int8]
    altar_space: k.Int8
    tent_space: k.Int8
    permanent_banners: dict[Colour, k.Int8]
    characters: k.Deck
    wall_cards: k.Deck
    piles: f.Quiet[Annotated[list[Pile], v.PILES]]
    board: f.Quiet[Annotated[list[Character], f.Room(12)]]
    """The characters played this round, covered or not."""
    tucked: f.Quiet[Annotated[list[Character], f.Room(v.CHARACTERS)]]
    tiles: f.Quiet[dict[TileType, Development]]
    scrolls: f.Quiet[list[Scroll]]
    """In the data's order."""
    powers: f.Quiet[dict[Power, k.Int8]]
    is_exempt: f.Quiet[dict[Job, bool]]
    scribes: f.Quiet[dict[ScribeRow, k.Int8]]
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
        on_piles = sum(pile.top.banners[colour] for pile in self.piles if pile.top)
        return self.permanent_banners[colour] + on_piles

    @property
    def altar_order(self) -> int:
        """Higher for a marker further ahead, or earlier on the same space (EZ-119)."""
        return (self.altar_space << 15) - self.altar_arrival

    @property
    def blessing_sets(self) -> int:
        return min(self.blessings.values())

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
    on_turn: f.Quiet[Player | None]
    turn: f.Quiet[Turn]
    preparing: f.Quiet[Player | None]
    unused_scrolls: f.Quiet[list[Scroll]]
    """Those that have yet to give their reward in this prep."""
    owed: f.Quiet[Annotated[list[tuple[Due, Player, k.Int16, Origin]], f.Room(40)]]
    """In the order earned (EZ-R4). The first stays there while it is collected."""
    finishing: f.Quiet[Player | None]
    """Who is in the middle of something, such as a reward, a sale or a draw."""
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
