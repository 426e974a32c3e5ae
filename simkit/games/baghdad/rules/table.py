"""What lies on the table, and how far the turn has come."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..bot.worths import EFFORTS, LONGEST_WAIT, MOST_EFFORT, PACES, TENTHS, Chances, chance_of
from ..ledger import Ledger
from . import components as box
from .components import LEVELS, QUADRANTS, SPACES, Building, Card, Location
from .player import Player
from .vocabulary import Gain, Ground, Line, Luck, Pause, Placing, Scored, Section, Step, Tally

MOST_TURNS = box.MOST_CARDS // 2 + box.MOST_IN_HAND + 1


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


class Deck(f.Part):
    """It has no order until it is drawn from."""

    copies: Annotated[list[k.Int8], box.DECK_ROWS]
    size: k.Int16


class Stack(f.Part):
    """The buildings of one level."""

    face_down: k.Int64
    top: Building | None
    lower: Building | None


class Traits(k.Record):
    board: k.TraitPlan
    hand: k.TraitPlan


class Dice(k.GameState):
    draws: Annotated[list[k.Int32], Luck.STACKS + LEVELS]


Trigger = tuple[box.BoardReward | None, box.Tile | None]
"""An effect of placing a tile: a reward on the board, the tile's own gift, or else the library."""
Movement = tuple[k.Int16, k.Int16, bool]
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
    favour_track: f.Rows[box.FavourSpace]
    starting_cards: f.Rows[box.StartingCard]
    day_cards: f.Rows[box.DayCard]
    night_cards: f.Rows[box.NightCard]
    cards: Annotated[f.Rows[Card], f.Joining("day_cards", "night_cards", "starting_cards")]
    boards: f.Rows[box.Board]
    board_rewards: f.Rows[box.BoardReward]
    locations: f.Rows[Location]
    tiles: f.Rows[box.Tile]
    buildings: f.Rows[Building]
    library: f.Rows[box.LibraryReward]
    skill_tiles: f.Rows[box.Skill]
    river: f.Rows[box.RiverSpace]
    ports: f.Rows[box.Port]
    waters: Annotated[f.Rows[box.Water], f.Joining("river", "ports")]
    port_slots: f.Rows[box.PortSlot]
    pieces: f.Rows[box.Piece]
    palace_spaces: f.Rows[box.PieceSpace]

    dice: Dice
    ledger: Ledger
    scoring_tiles: f.Quiet[Annotated[list[Scored], len(Scored)]]
    """At the ports, then over the palace's columns."""
    day_deck: f.Quiet[Deck]
    night_deck: f.Quiet[Deck]
    display: f.Quiet[Annotated[list[Card | None], box.MOST_ON_DISPLAY]]
    undrawn: f.Quiet[k.Int16]
    """Cards on display and in both decks."""
    bag: Annotated[f.Pile[box.Tile], f.Stream(Luck.BAG)]
    second_set: f.Pile[box.Tile]
    city: f.Pile[box.Tile]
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
    triggered: f.Quiet[Annotated[list[Trigger], f.Room(box.MOST_TRIGGERS)]]
    movements: f.Quiet[Annotated[list[Movement], f.Room(box.MOST_BOATS + 2)]]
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
        used = [(at, one.part) for at, one in enumerate(self.pieces) if one.part not in absent]
        return {one: sum(1 << at for at, part in used if part == one) for one in Section}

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
    def chances(self) -> Annotated[list[Chances], LONGEST_WAIT + 1]:
        """For bots: that a requirement is met, by the turns left and the effort that it takes."""
        efforts = range(MOST_EFFORT + 1)
        return [[chance_of(turns, one) for one in efforts] for turns in range(LONGEST_WAIT + 1)]

    @f.derived
    def efforts(self) -> dict[Tally, k.Int8]:
        return dict(zip(Tally, EFFORTS, strict=True))

    @f.derived
    def growths(self) -> Annotated[list[Annotated[list[k.Int16], len(Scored)]], MOST_TURNS + 1]:
        """For bots: in tenths, how much each scoring tile's count can grow in the turns left."""
        return [[turns * pace // TENTHS for pace in PACES] for turns in range(MOST_TURNS + 1)]

    @property
    def round(self) -> int:
        return self.turns // len(self.players) + 1

    @property
    def start_space(self) -> box.Water:
        return self.waters[box.START]

    def begin_turn(self, player: Player) -> None:
        self.active, self.has_acted, self.spent_buildings = player, False, 0

    def turn_up_card(self, is_day: bool) -> Card:
        deck = self.day_deck if is_day else self.night_deck
        deck.size -= 1
        row = k.draw_from(self.dice, Luck.DAY_DECK if is_day else Luck.NIGHT_DECK, deck.copies)
        return self.cards[row if is_day else box.DECK_ROWS + row]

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

    def open_pieces(self, unbuilt: int) -> Iterator[box.Piece]:
        """The base waits for the foundations, and the dome for the base (BG-65, BG-66)."""
        waiting, of = 0, self.pieces_of
        if unbuilt & of[Section.FOUNDATION]:
            waiting |= of[Section.BASE] | of[Section.BASE_AND_DOME]
        if unbuilt & of[Section.BASE]:
            waiting |= of[Section.DOME]
        yield from box.among(self.pieces, unbuilt & ~waiting)


class Action(f.Move):
    """The base of every move."""

    def make(self, game: Baghdad, player: Player) -> None:
        pass
