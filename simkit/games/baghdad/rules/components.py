"""What is in the box, and what lies on the table. The files in `data` describe each column.

Sets that bots go through for every move are bits: spaces, locations, pieces and buildings.
"""

from collections.abc import Iterator
from typing import Annotated, TypeVar

import simkit.flow as f
import simkit.kernel as k

from ..bot.worths import EFFORTS, GOOD_BITS, LONGEST_WAIT, MOST_EFFORT, TENTHS, chance_of, worth_of
from ..ledger import Ledger, Origin, Points, Supply, Use
from ..names import NAMES, listed, so_many, spoken
from .vocabulary import (
    Gain,
    Ground,
    Icon,
    Kind,
    Line,
    Luck,
    Pause,
    Placing,
    Scored,
    Section,
    Step,
    Tally,
    Ware,
)

QUADRANTS, LEVELS, PORTS = 4, 5, 4
SPACES = 10
"""On each line of a board. A space's number counts on from the lines before it."""
DECK_ROWS, RIVER_ROWS = 60, 40
START = RIVER_ROWS + PORTS
FAR = START + 1
"""More moves than any voyage takes."""
MOST_CARDS, MOST_IN_HAND, MOST_IN_ROW, MOST_ON_DISPLAY = 240, 6, 6, 12
MOST_BOATS, MOST_IN_PORT, MOST_REWARDS_ON_A_BOARD, MOST_TRIGGERS = 10, 8, 30, 32
MOST_GRANTS = 2
MOST_BUILDINGS = LEVELS + MOST_GRANTS
"""A player's buildings have a place for each level, then for any that an experiment gave them."""

Reward = f.Amounts[Gain]
Needs = f.Amounts[Tally]
Icons = dict[Icon, k.Int8]
Spaces = Annotated[list[k.Int8], f.Room(SPACES)]
R = TypeVar("R", bound=f.Row)
T = TypeVar("T")


def among(table: f.Rows[R], bits: int) -> Iterator[R]:
    for position in k.members(bits):
        yield table[position]


class Rewarding(f.Row):
    reward: Reward

    @f.derived
    def worth(self) -> k.Int16:
        return worth_of(self.reward)


def _shown(icons: Icons) -> str:
    return f"It shows {listed(icons)}."


class StartingCard(f.Row, room=24):
    hand: "Board"
    icons: Icons
    reward: Reward
    __str__ = NAMES["starting_cards"]

    def describe(self, game: "Baghdad") -> str:
        return f"{_shown(self.icons)} On sliding off, it gives {listed(self.reward)}."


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
        return f"{_shown(self.icons)} On sliding off, {gives}."


class NightCard(DeckCard):
    points: k.Int8
    __str__ = NAMES["night_cards"]

    def describe(self, game: "Baghdad") -> str:
        scores = f"it scores {self.points} VP if you have {listed(self.needs)}"
        return f"{_shown(self.icons)} On sliding off, or at the end, {scores}."


class Card(f.Row, room=2 * DECK_ROWS + 24):
    """Any of the three kinds."""

    day: DayCard | None
    night: NightCard | None
    starting: StartingCard | None
    icons: Icons
    needs: Needs
    reward: Reward
    points: k.Int8
    in_play: f.Changing[f.Quiet[k.Int8]]
    """Its copies that have not slid off a row."""

    @f.derived
    def worth(self) -> k.Int16:
        return worth_of(self.reward) + TENTHS * self.points

    def __str__(self) -> str:
        icons = " ".join(icon.word for icon, count in self.icons.items() for _ in range(count))
        return f"{self.day or self.night or self.starting} [{icons or 'none'}]"

    def describe(self, game: "Baghdad") -> str:
        face = self.day or self.night or self.starting
        return face.describe(game) if face else ""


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

    def label(self) -> str:
        scores = f"{self.each} VP per {so_many(self.counts, 1)[2:]}"
        return f"{self} (level {self.level}: {scores if self.each else listed(self.effect)})"

    def describe(self, game: "Baghdad") -> str:
        said = f"It is of level {self.level}, and costs {so_many('coins', self.cost)}."
        said += f" Each visit to its quadrant gives {listed(self.effect)}." * bool(self.effect)
        scores = f" It scores {self.each} VP per {so_many(self.counts, 1)[2:]}."
        return said + scores * bool(self.each)


class Stack(f.Part):
    """The buildings of one level."""

    face_down: k.Int64
    top: Building | None
    lower: Building | None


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

    def label(self) -> str:
        holds = self.tile or self.building
        return f"{self} ({holds})" if holds else str(self)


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


class Port(f.Row, room=PORTS):
    after: RiverSpace
    slots: f.Referring["PortSlot"]
    docked: f.Changing[f.Quiet[k.Int8]]

    @f.derived
    def open_slots(self, game: "Baghdad") -> Annotated[list["PortSlot"], f.Room(MOST_IN_PORT)]:
        """From the furthest, without any that a neutral boat blocks (BG-107)."""
        return [slot for slot in self.slots if not (slot.neutral and game.has_neutrals)]

    @f.derived
    def approaches(self, game: "Baghdad") -> Annotated[list[k.Int64], 2 * FAR]:
        """For bots: the spaces of the river that lie within each number of moves."""
        spaces, space = [0], self.after if self else None
        while space:
            spaces.append(1 << game.river.index(space))
            space = space.after
        return [sum(spaces[: moves + 1]) for moves in range(2 * FAR)]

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
    def distance(self, game: "Baghdad") -> k.Int8:
        """From the start space."""
        before = game.waters[game.river.index(self.after)].distance if self.after else 0
        return before + bool(self.space or self.port)

    @f.derived
    def downstream(self, game: "Baghdad") -> Annotated[list["Water"], f.Room(START)]:
        if not self.space and self is not game.start_space:
            return []
        near = [one for one in game.waters if one.after is self.space and one.distance]
        return sorted(
            [*near, *(far for one in near for far in one.downstream)], key=game.waters.index
        )

    @f.derived
    def moves_to(self, game: "Baghdad") -> Annotated[list[k.Int8], PORTS]:
        """For a port that is out of its way, `FAR`."""
        ahead = {one.port: one.distance - self.distance for one in self.downstream}
        return [ahead.get(port, FAR) for port in game.ports]

    def __str__(self) -> str:
        named = self.space or self.port
        return spoken(named.id) if named else "the start"


class Piece(f.Row, room=30):
    part: Section
    cost: dict[Ware, k.Int8]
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
        return sum((1 << cost) - 1 << GOOD_BITS * ware for ware, cost in self.cost.items())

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


class Player(f.Seat):
    board: f.Quiet[Board]
    hand: f.Quiet[Annotated[list[Card], f.Room(MOST_IN_HAND)]]
    """It is no secret: every card was dealt by a board's letter, or drawn in the open."""
    row: f.Quiet[Annotated[list[Card], f.Room(MOST_IN_ROW)]]
    """From the left."""
    leaving: f.Quiet[Card | None]
    """It has slid off the row, and is not yet discarded."""
    played: f.Quiet[k.Int16]
    coins: k.Int16
    wild_tokens: k.Int16
    step_tokens: k.Int16
    favour: k.Int8
    """From the start space, and negative below it."""
    shame_tokens: k.Int16
    goods: dict[Ware, k.Int16]
    icons: Icons
    """In the row and on the skill tile."""
    student_icons: Icons
    """On those not yet flipped."""
    counts: dict[Scored, k.Int8]
    """Night cards are those discarded."""
    multipliers: dict[Scored, k.Int16]
    night_points: f.Quiet[k.Int16]
    vizier: f.Quiet[Location | None]
    skill_tile: f.Quiet[Skill | None]
    library_tokens: f.Quiet[k.Int8]
    tiles: f.Pile[Tile]
    used: f.Quiet[k.Int64]
    """The spaces that hold a tile, or have given up their house or architect."""
    boats: Annotated[list[Water], f.Room(MOST_BOATS)]
    """Where each one is that has left the board."""
    buildings: f.Quiet[Annotated[list[Building | None], MOST_BUILDINGS]]
    uses: f.Quiet[Annotated[list[k.Int16], MOST_BUILDINGS]]
    working: f.Quiet[Annotated[list[k.Int8], QUADRANTS]]
    """The places in `buildings` of those in each quadrant that have an effect, as bits."""
    grants: f.Quiet[Annotated[list[tuple[Tile | None, LibraryReward | None]], f.Room(MOST_GRANTS)]]
    """What an experiment gave, whose rewards wait for the first card."""
    granted_icons: f.Quiet[Icons]

    def receive(self, gain: Gain, amount: int, origin: Origin) -> None:
        """Of anything that needs no choice."""
        if gain == Gain.VP:
            f.score(self, "Points: {}", amount, Points.REWARDS)
            return
        f.count(self, "Gained, with the start: {}", amount, self._add(gain, amount))
        if gain == Gain.COINS:
            f.count(self, "Coins from {}", amount, origin)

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
        self.goods[Ware(gain)] += amount
        return Supply.GOODS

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

    def meets(self, card: Card) -> bool:
        """A requirement is a threshold, and costs nothing (BG-G9)."""
        return all(self.tally(what) >= least for what, least in card.needs)

    def free_spaces(self, line: Line) -> int:
        return self.board.lines[line] & ~self.used

    @property
    def location(self) -> Location:
        assert self.vizier
        return self.vizier

    @property
    def has_boat_for_sale(self) -> bool:
        return len(self.boats) <= len(self.board.prices)

    @property
    def boat_price(self) -> int:
        return self.board.prices[len(self.boats) - 1]

    def can_sail(self, boat: int, halted: int) -> bool:
        return not (k.has(halted, boat) or self.boats[boat].port)


class Start(f.Part):
    coins: dict[Player, k.Int8]
    favour: dict[Player, k.Int8]


class Rates(f.Part):
    coin: k.Int8
    good: k.Int8
    wild: k.Int8


class Dues(f.Part):
    favour_per_patient: k.Int8
    coins_per_student: k.Int8
    favour_per_unpaid_coin: k.Int8


class Trade(f.Part):
    sale_bonus: k.Int8
    empty_sale: bool
    prices: Annotated[list[k.Int8], 2]


class Traits(k.Record):
    board: k.TraitPlan
    hand: k.TraitPlan


class Dice(k.GameState):
    draws: Annotated[list[k.Int32], Luck.STACKS + LEVELS]


Trigger = tuple[BoardReward | None, Tile | None]
"""An effect of placing a tile: a reward on the board, the tile's own gift, or else the library."""
Movement = tuple[int, int, bool]
"""The moves left, the boats that have halted as bits, and whether students may add moves."""


class Baghdad(f.Game[Player]):
    """Slide cards for skills, collect in the city, and multiply it by boats and architects."""

    start: f.Given[Start]
    row_slots: f.Given[k.Int8]
    display_slots: f.Given[k.Int8]
    goods: f.Given[k.Int8]
    most_steps: f.Given[k.Int8]
    must_act: f.Given[bool]
    discount: f.Given[k.Int8]
    shame_points: f.Given[k.Int8]
    neutral_up_to: f.Given[k.Int8]
    rates: f.Given[Rates]
    dues: f.Given[Dues]
    trade: f.Given[Trade]
    layout: f.Given[dict[Scored, Placing]]
    traits: f.Given[Traits]
    favour_track: f.Rows[FavourSpace]
    starting_cards: f.Rows[StartingCard]
    day_cards: f.Rows[DayCard]
    night_cards: f.Rows[NightCard]
    cards: Annotated[f.Rows[Card], f.Joining("day_cards", "night_cards", "starting_cards")]
    boards: f.Rows[Board]
    board_rewards: f.Rows[BoardReward]
    locations: f.Rows[Location]
    tiles: f.Rows[Tile]
    buildings: f.Rows[Building]
    library: f.Rows[LibraryReward]
    skill_tiles: f.Rows[Skill]
    river: f.Rows[RiverSpace]
    ports: f.Rows[Port]
    waters: Annotated[f.Rows[Water], f.Joining("river", "ports")]
    port_slots: f.Rows[PortSlot]
    pieces: f.Rows[Piece]
    palace_spaces: f.Rows[PieceSpace]

    dice: Dice
    ledger: Ledger
    round: f.Quiet[k.Int16] = 1
    scoring_tiles: f.Quiet[Annotated[list[Scored], len(Scored)]]
    """At the ports, then over the palace's columns."""
    day_deck: f.Quiet[Annotated[list[DayCard], f.Room(MOST_CARDS)]]
    night_deck: f.Quiet[Annotated[list[NightCard], f.Room(MOST_CARDS)]]
    """Both are in the data's order, and drawn from at random."""
    display: f.Quiet[Annotated[list[Card | None], MOST_ON_DISPLAY]]
    undrawn: f.Quiet[k.Int16]
    """Cards on display and in both decks."""
    bag: Annotated[f.Pile[Tile], f.Stream(Luck.BAG)]
    second_set: f.Pile[Tile]
    city: f.Pile[Tile]
    offering: f.Quiet[dict[Line, k.Int64]]
    """The locations whose action uses each line."""
    stacks: f.Quiet[Annotated[list[Stack], LEVELS]]
    unbuilt: f.Quiet[k.Int32]

    # The turn in progress.
    active: f.Quiet[Player]
    step: f.Quiet[Step]
    pause: f.Quiet[Pause]
    has_acted: f.Quiet[bool]
    spent_buildings: f.Quiet[k.Int8]
    """The places of those that can no longer be used in this turn, as bits."""
    owed: f.Quiet[dict[Gain, k.Int16]]
    """What rewards have given that still awaits a choice."""
    triggered: f.Quiet[Annotated[list[Trigger], f.Room(MOST_TRIGGERS)]]
    movements: f.Quiet[Annotated[list[Movement], f.Room(MOST_BOATS + 2)]]
    """One may interrupt another. Of these two lists, the last entry is resolved first."""
    extra_action: f.Quiet[Location | None]
    extra_discount: f.Quiet[k.Int8]
    is_placing_piece: f.Quiet[bool]

    @f.derived
    def top_favour(self) -> k.Int8:
        """The bottom of the track is as far below the start."""
        return len(self.favour_track) // 2

    @f.derived
    def has_neutrals(self) -> bool:
        return len(self.players) <= self.neutral_up_to

    @f.derived
    def side(self) -> k.Int8:
        """Of the palace: 0 for two players, and 1 for more (BG-1)."""
        return int(len(self.players) > 2)

    @f.derived
    def pieces_of(self) -> dict[Section, k.Int32]:
        """Those on that side (BG-106)."""
        absent = (Section.BASE_AND_DOME,) if self.side else (Section.BASE, Section.DOME)
        pieces = [(place, one.part) for place, one in enumerate(self.pieces)]
        used = [(place, part) for place, part in pieces if part not in absent]
        return {one: sum(1 << place for place, part in used if part == one) for one in Section}

    @f.derived
    def quadrants(self) -> Annotated[list[k.Int64], QUADRANTS]:
        """The open locations of each."""
        used = [one for one in self.locations if one.is_open]
        return [sum(one.bit for one in used if one.quadrant == n + 1) for n in range(QUADRANTS)]

    @f.derived
    def grounds(self) -> dict[Ground, k.Int64]:
        """The open locations of each sort."""
        used = [one for one in self.locations if one.is_open]
        return {own: sum(one.bit for one in used if one.ground == own) for own in Ground}

    @f.derived
    def library_worths(self) -> Annotated[list[k.Int16], SPACES + 1]:
        """For bots: the mean of each area, by the books that open it."""
        rewards = [(one.books, one.worth) for one in self.library if one.spaces]
        areas = [[worth for own, worth in rewards if own == books] for books in range(SPACES + 1)]
        return [sum(area) // max(len(area), 1) for area in areas]

    @f.derived
    def chances(
        self,
    ) -> Annotated[list[Annotated[list[k.Int8], MOST_EFFORT + 1]], LONGEST_WAIT + 1]:
        efforts = range(MOST_EFFORT + 1)
        return [[chance_of(turns, one) for one in efforts] for turns in range(LONGEST_WAIT + 1)]

    @f.derived
    def efforts(self) -> dict[Tally, k.Int8]:
        return dict(zip(Tally, EFFORTS, strict=True))

    @property
    def start_space(self) -> Water:
        return self.waters[START]

    def card_of_day(self, card: DayCard) -> Card:
        return self.cards[self.day_cards.index(card)]

    def card_of_night(self, card: NightCard) -> Card:
        return self.cards[DECK_ROWS + self.night_cards.index(card)]

    def draw(self, things: list[T], stream: int) -> T:
        """Take one at random."""
        return things.pop(k.roll(self.dice, stream, len(things)))

    def lose_favour(self, player: Player, amount: int) -> None:
        """What cannot be lost at the bottom of the track is shame (BG-74)."""
        lost = min(amount, player.favour + self.top_favour)
        player.pay(Gain.FAVOUR, lost)
        player.shame_tokens += amount - lost

    def favour_points(self, favour: int) -> int:
        return self.favour_track[self.top_favour + favour].points

    def favour_due(self, location: Location) -> int:
        """BG-71."""
        patients = k.bit_count(location.neighbours & self.offering[Line.PATIENTS])
        return patients * self.dues.favour_per_patient

    def tuition_due(self, location: Location) -> int:
        """BG-72."""
        students = k.bit_count(location.neighbours & self.offering[Line.STUDENTS])
        return students * self.dues.coins_per_student

    def under_viziers(self, but: Player | None) -> int:
        return sum(one.vizier.bit for one in self.players if one.vizier and one is not but)

    def on_offer(self, built: int, is_lower: bool) -> Building | None:
        """A visible tile of the next level, for one who has built so many (BG-60)."""
        if built >= LEVELS:
            return None
        return self.stacks[built].lower if is_lower else self.stacks[built].top

    def ready_buildings(self, player: Player, location: Location) -> int:
        return player.working[location.quadrant - 1] & ~self.spent_buildings

    def open_pieces(self, unbuilt: int) -> Iterator[Piece]:
        """The base waits for the foundations, and the dome for the base (BG-65, BG-66)."""
        waiting, of = 0, self.pieces_of
        if unbuilt & of[Section.FOUNDATION]:
            waiting |= of[Section.BASE] | of[Section.BASE_AND_DOME]
        if unbuilt & of[Section.BASE]:
            waiting |= of[Section.DOME]
        yield from among(self.pieces, unbuilt & ~waiting)


class Action(f.Move):
    """The base of every move."""

    def make(self, game: Baghdad, player: Player) -> None:
        pass
