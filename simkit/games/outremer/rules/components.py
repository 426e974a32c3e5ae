"""The map, and what each player has. `printed.py` has the cards."""

from typing import TYPE_CHECKING, Annotated

import simkit.flow as f
import simkit.kernel as k

from ..data.measures import distances_from
from .numbers import TOP_LEVEL
from .printed import MOST_STARTERS, Bull, Goods, Governor, Spy
from .sets import Bits, among, bit, members
from .vocabulary import Aspect, Deck, Good

if TYPE_CHECKING:
    from .game import Outremer

MOST_BISHOPS, SETS_IN_A_WORD = 16, 16


class City(f.Row, room=32):
    good: Good
    wall: k.Int8
    saracens: k.Int8
    central: bool
    second_good: bool
    roads: Annotated[list["City"], f.Room(12)]
    x: k.Int16
    y: k.Int16

    owner: f.Changing[f.Quiet["Player | None"]]
    """None for the Saracens."""
    units: f.Changing[k.Int16]
    """During a fight here, the defenders."""
    level: f.Changing[k.Int8] = 1
    governor: f.Changing[Governor | None]
    colour: f.Changing[f.Quiet[Good]]
    """Its good in this game, since a capital's can be dealt."""
    walls: f.Changing[k.Int8]

    @f.derived
    def neighbours(self, game: "Outremer") -> Bits:
        return sum(map(bit, {*self.roads, *(one for one in game.cities if self in one.roads)}))

    @f.derived
    def distances(self, game: "Outremer") -> dict["City", k.Int8]:
        roads = {city: set(among(game.cities, city.neighbours)) for city in game.cities}
        return distances_from(self, roads)

    @property
    def goods_shown(self) -> int:
        return 1 + (self.level == TOP_LEVEL and self.second_good)

    def describe(self, game: "Outremer") -> str:
        roads = ", ".join(map(str, among(game.cities, self.neighbours)))
        return (
            f"A {'central ' * self.central}{self.colour.word} city with a wall of {self.walls}"
            f"{', and a second good at level 3' * self.second_good}. Roads lead to {roads}."
        )


class State(f.Row, room=8):
    capital: City
    units: k.Int8
    coins: k.Int8
    sainthood: k.Int8
    governor: Governor
    plays_from: k.Int8

    def describe(self, game: "Outremer") -> str:
        return (
            f"Starts in {self.capital} with {self.units} units, {self.coins} coins and the "
            f"{self.governor}, on space {self.sainthood} of the sainthood track."
        )


class StarterSets(k.Record):
    """A bit for each set of starting tactics."""

    words: Annotated[list[k.Int32], (1 << MOST_STARTERS) // SETS_IN_A_WORD]


class Hand(f.Part):
    """Whatever is revealed in this game is revealed to all, so it has a secret and an open part."""

    secret: Annotated[dict[Deck, Bits], k.OWNER]
    sizes: dict[Deck, k.Int8]
    held_over: dict[Deck, k.Int8]
    """How many of the secret cards date from before their deck was last made anew."""
    shown_tactics: Bits
    """Bought from the market, or played."""
    possible_starters: StarterSets
    """What rivals could tell of the starting tactics at the last face-down change to them."""

    @property
    def tactics(self) -> int:
        bought = self.secret[Deck.TACTICS] | self.secret[Deck.GREAT_TACTICS]
        return self.shown_tactics | bought | self.secret[Deck.STARTING_TACTICS]

    @property
    def rescripts(self) -> int:
        return self.secret[Deck.RESCRIPTS] | self.secret[Deck.GREAT_RESCRIPTS]

    @property
    def bulls(self) -> int:
        return self.secret[Deck.BULLS]

    @property
    def rescript_count(self) -> int:
        return self.sizes[Deck.RESCRIPTS] + self.sizes[Deck.GREAT_RESCRIPTS]


class Bishops(f.Part):
    """Pieces are numbered as they reach the map, so that a number says nothing of a level."""

    cities: Bits
    placed: k.Int32
    revealed: k.Int32
    known_seniors: k.Int32
    """The revealed pieces of level 2."""
    secret_seniors: Annotated[k.Int32, k.OWNER]
    at: Annotated[list[City], MOST_BISHOPS]

    @property
    def seniors(self) -> int:
        return self.known_seniors | self.secret_seniors

    def pieces_in(self, city: City) -> int:
        return sum((self.at[piece] is city) << piece for piece in members(self.placed))


class Player(f.Seat):
    """The score is the influence gained in play."""

    state: State | None
    start: f.Quiet[dict[Aspect, State]]
    """The board from which each part of the start is taken."""
    capital: City | None
    cities: f.Quiet[Bits]
    coins: k.Int16
    sainthood: k.Int8
    reserve: k.Int8
    goods: Goods
    spent: Goods
    holy_lands: k.Int8
    """At the last check."""
    tokens_to_place: f.Quiet[k.Int8]
    buildings: f.Quiet[Bits]
    spent_buildings: f.Quiet[Bits]
    spies_on: f.Quiet[dict["Player", Spy | None]]
    watchers: f.Quiet[Bits]
    """The rivals' spies on this player."""
    hand: f.Quiet[Hand]
    bishops: f.Quiet[Bishops]
    bull: f.Quiet[Annotated[Bull, k.OWNER]]
    has_bull: f.Quiet[bool]
    granted_governors: f.Quiet[Bits]
    granted_bulls: f.Quiet[Bits]

    def ready(self, good: Good) -> int:
        return self.goods[good] - self.spent[good]

    @property
    def is_reader(self) -> bool:
        """For wording. Every player holds a bull, so a reader who sees none is someone else."""
        return self.hand.bulls != 0
