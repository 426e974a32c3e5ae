"""The map, the players' boards, and what lies on the table. `printed.py` has the cards."""

from collections.abc import Iterator
from statistics import fmean
from typing import Annotated, Any

import simkit.flow as f
import simkit.kernel as k

from ..data.measures import WORTH, distances_from
from ..ledger import Ledger
from . import numbers
from .numbers import MOST_RAID_SPACES, TOP_LEVEL
from .printed import (
    MOST_STARTERS,
    Building,
    Bull,
    Event,
    Goods,
    Governor,
    Rescript,
    SaracenTactic,
    Spy,
    StartingTactic,
    Tactic,
    TacticForSale,
)
from .sets import Bits, among, bit, members
from .vocabulary import (
    Aspect,
    Boost,
    Deck,
    Gain,
    Good,
    Half,
    Luck,
    Order,
    Origin,
    Phase,
    Side,
    Stage,
    Symbol,
)

MOST_BISHOPS, SETS_IN_A_WORD = 16, 16
SYMBOL_SENDS = {Symbol.SEND_TWO: 2, Symbol.SEND_THREE: 3}
BySymbols = Annotated[list[k.Int8], MOST_RAID_SPACES + 1]
"""By the number of symbols uncovered."""
CommanderKnows = Annotated[Bits, k.Secret(shown_to="shown_to")]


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
            f"A {'central ' * self.central}{self.good.word} city with a wall of {self.wall}"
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


class Stock(f.Part):
    """The cards of one deck."""

    unseen: Bits
    """Face down in the deck or in somebody's hand, which is all that everyone knows."""
    returned: Bits
    """Face up under the deck, or in its discard pile."""
    market: Bits
    held_over: Bits
    """The unseen cards that were in hands when the deck was last made anew."""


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

    @f.trusted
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
    buildings: Annotated[list[Building], f.Room(12)]
    """In the data's order."""
    spies_on: f.Quiet[dict["Player", Spy | None]]
    hand: f.Quiet[Hand]
    bishops: f.Quiet[Bishops]
    bull: Annotated[Bull, k.OWNER]
    has_bull: f.Quiet[bool]
    granted_governors: f.Quiet[Bits]
    granted_bulls: f.Quiet[Bits]

    def ready(self, good: Good) -> int:
        return self.goods[good] - self.spent[good]

    @property
    def is_reader(self) -> bool:
        """For wording. Every player holds a bull, so a reader who sees none is someone else."""
        return self.hand.secret[Deck.BULLS] != 0


class Quadrant(f.Part):
    """The slots for one order's tokens."""

    stack: Annotated[list[Player], f.Room(4)]
    """The inner slot, from the bottom."""
    outer: Player | None
    enhanced: Player | None
    """Whose token in the stack came from the outer slot."""


class OrderInHand(f.Part):
    player: Player | None
    kind: Order
    is_enhanced: bool
    is_begun: bool
    may_raise: bool
    """A city's level in a build order, or troops in a muster."""
    purchases: k.Int8
    """The basic ones left."""
    has_extra: bool
    """The further purchase of an enhanced order, or its rescript."""
    discount: k.Int8
    is_discounted: bool
    """Whether the discount applies to what is being paid for."""
    owed: Goods
    unsent: k.Int8

    @property
    def has_parts_left(self) -> bool:
        return self.may_raise or self.purchases > 0 or self.has_extra


class Army(f.Part):
    """One side of a fight. The Saracens' cards are numbered within their own deck."""

    owner: Player | None
    commander: Player | None
    """Who chooses for it. Nobody does for raiders."""
    strength: k.Int16
    """Beyond its units and walls."""
    withdrawing: k.Int16
    played: Bits
    forfeited: Bits
    """Played, and then drawn for a forced discard."""
    covers: CommanderKnows
    cover_count: k.Int8
    saracen_hand: CommanderKnows
    has_saracen_hand: bool
    shown_to: k.Int8


class Fight(f.Part):
    """The raid or battle in progress."""

    stage: Stage
    city: City
    armies: dict[Side, Army]
    attackers: k.Int16
    tactic: Tactic | None
    uncovered: Half | None
    """These two are of the manoeuvre in progress."""
    resolved: Annotated[list[tuple[Side, Tactic, Half]], f.Room(8)]
    winner: Side

    def units(self, side: Side) -> int:
        return self.attackers if side == Side.ATTACKER else self.city.units

    def add_units(self, side: Side, units: int) -> None:
        if side == Side.ATTACKER:
            self.attackers += units
        else:
            self.city.units += units

    def side_of(self, commander: Player) -> Side:
        is_attacker = self.armies[Side.ATTACKER].commander is commander
        return Side.ATTACKER if is_attacker else Side.DEFENDER

    @property
    def active_side(self) -> Side:
        """In the manoeuvre in progress (OU-90)."""
        return Side.ATTACKER if len(self.resolved) % 2 else Side.DEFENDER

    @property
    def is_battle(self) -> bool:
        return self.stage not in (Stage.PEACE, Stage.RAID)

    @property
    def both_stand(self) -> bool:
        return self.attackers > 0 and self.city.units > 0

    @property
    def has_stopped(self) -> bool:
        """Once a side is gone, only hourglass effects are left to act (OU-95)."""
        return self.stage == Stage.MANOEUVRES and not self.both_stand


class Effect(f.Part):
    """One part of a reward that has been earned."""

    player: Player
    gain: Gain
    amount: k.Int8
    """What is left of it."""
    origin: Origin | None
    is_begun: bool

    def take(self) -> int:
        amount, self.amount = self.amount, 0
        return amount


class Dice(k.GameState):
    draws: Annotated[list[k.Int32], Luck.ASPECTS + len(Aspect)]


class Outremer(f.Game[Player]):
    """Plan orders to build, pray, muster and march, between rivals and Saracen raids."""

    rounds: f.Given[k.Int8]
    units: f.Given[k.Int8]
    bishops: f.Given[Annotated[list[k.Int8], 2]]
    coins_per_good: f.Given[k.Int8]
    coins_per_point: f.Given[k.Int8]
    capital_wall: f.Given[k.Int8]
    capital_coins: f.Given[k.Int8]
    holy_land_influence: f.Given[k.Int8]
    supremacy: f.Given[numbers.Condition]
    sanctity: f.Given[numbers.Condition]
    planning: f.Given[numbers.Planning]
    build: f.Given[numbers.Build]
    pray: f.Given[numbers.Pray]
    muster: f.Given[numbers.Muster]
    march: f.Given[numbers.March]
    battle: f.Given[numbers.Battle]
    markets: f.Given[numbers.Markets]
    expert: f.Given[numbers.Expert]
    dials: f.Given[numbers.Dials]
    sainthood: f.Given[numbers.Sainthood]
    saracens: f.Given[numbers.Saracens]
    traits: f.Given[numbers.Traits]
    states: f.Rows[State]
    cities: f.Rows[City]
    events: f.Rows[Event]
    buildings: f.Rows[Building]
    starting_tactics: f.Rows[StartingTactic]
    tactics: f.Rows[TacticForSale]
    saracen_tactics: f.Rows[SaracenTactic]
    spies: f.Rows[Spy]
    rescripts: f.Rows[Rescript]
    governors: f.Rows[Governor]
    bulls: f.Rows[Bull]
    all_tactics: Annotated[
        f.Rows[Tactic], f.Joining("tactics", "starting_tactics", "saracen_tactics")
    ]

    dice: Dice
    ledger: Ledger
    round: f.Quiet[k.Int8] = 1
    phase: f.Quiet[Phase]
    turn_order: f.Quiet[k.Int16]
    """An octal digit for each player, the first lowest: their seat, from 1."""
    event: f.Quiet[Event | None]
    past_events: f.Quiet[Bits]
    raid_colour: f.Quiet[Good | None]
    raid_tokens: f.Quiet[Annotated[list[k.Int8], len(Good)]]
    """Those not yet seen."""
    tokens_turned: f.Quiet[k.Int8]
    tokens_discarded: f.Quiet[k.Int8]
    saracen_cities: f.Quiet[Bits]
    free_states: f.Quiet[k.Int16]
    decks: f.Quiet[dict[Deck, Stock]]
    quadrants: f.Quiet[dict[Order, Quadrant]]
    order: f.Quiet[OrderInHand]
    fight: f.Quiet[Fight]
    effects: f.Quiet[Annotated[list[Effect], 64]]
    effects_earned: f.Quiet[k.Int8]
    effects_claimed: f.Quiet[k.Int8]
    grants: f.Quiet[Annotated[list[tuple[Player, Deck, Building | None]], f.Room(4)]]
    drawer: f.Quiet[Player | None]
    drawn_unseen: f.Quiet[Deck | None]
    """These two say what a step of chance is for, which only bots need."""

    def in_turn_order(self) -> Iterator[Player]:
        """As it stands when the loop begins (OU-22, OU-G9)."""
        seats = self.turn_order
        while seats:
            yield self.players[(seats & 7) - 1]
            seats >>= 3

    def effects_due(self) -> Iterator[Effect]:
        return (self.effects[place] for place in range(self.effects_earned))

    def boost(self, kind: Boost) -> int:
        return self.event.all_round[kind] if self.event else 0

    def held_by(self, owner: Player | None) -> int:
        return owner.cities if owner else self.saracen_cities

    def cities_of(self, player: Player) -> Iterator[City]:
        return among(self.cities, player.cities)

    def beside(self, city: City, owner: Player | None) -> Iterator[City]:
        """Its neighbours that a player, or the Saracens, control."""
        return among(self.cities, city.neighbours & self.held_by(owner))

    @property
    def symbols_uncovered(self) -> int:
        return self.tokens_turned if self.saracens.symbols_count_early else self.tokens_discarded

    @f.derived
    def track_strengths(self) -> BySymbols:
        track = self.saracens.track
        return [track[:seen].count(Symbol.STRENGTH) for seen in range(len(track) + 1)]

    @f.derived
    def track_raiders(self) -> BySymbols:
        """How many each city sends."""
        sent = [1, *(SYMBOL_SENDS.get(symbol, 1) for symbol in self.saracens.track)]
        return [max(sent[: seen + 1]) for seen in range(len(sent))]

    @f.derived
    def bishop_spaces(self) -> Bits:
        return sum(map(bit, set(self.sainthood.bishop_spaces)))

    @f.derived
    def rescript_spaces(self) -> Bits:
        return sum(map(bit, set(self.sainthood.rescript_spaces)))

    @f.derived
    def rescripts_of(self) -> dict[Good, Bits]:
        return {good: sum(bit(one) for one in self.rescripts if one.good == good) for good in Good}

    def by_deck(self) -> dict[Deck, list[Any]]:
        """The governors are those that belong to no state."""
        lords = [state.governor for state in self.states]
        tactics = [one for one in self.all_tactics if one.for_sale or one.starter]
        governors = [one for one in self.governors if one not in lords]
        found: dict[Deck, list[Any]] = {deck: [] for deck in Deck}
        tables: list[Any] = [self.buildings, tactics, governors, self.spies, self.rescripts]
        for card in (card for table in (*tables, self.bulls) for card in table):
            found[card.deck].append(card)
        return found

    @f.derived
    def whole_decks(self) -> dict[Deck, Bits]:
        return {deck: sum(map(bit, cards)) for deck, cards in self.by_deck().items()}

    @f.derived
    def market_sizes(self) -> dict[Deck, k.Int8]:
        return {
            deck: getattr(self.markets, deck.word, deck == Deck.FREE_BUILDINGS) for deck in Deck
        }

    @f.derived
    def highest_costs(self) -> dict[Deck, k.Int8]:
        cards: list[Building | TacticForSale] = [*self.buildings, *self.tactics]
        return {card.deck: sum(card.cost.values()) for card in sorted(cards, key=_level)}

    @f.derived
    def mean_worths(self) -> dict[Deck, k.Int16]:
        return {deck: _mean_worth(cards) for deck, cards in self.by_deck().items()}

    @f.derived
    def saracen_worth(self) -> k.Int16:
        return _mean_worth([one for one in self.all_tactics if one.saracen])

    @f.derived
    def gain_worths(self) -> dict[Gain, k.Int16]:
        return {gain: WORTH[gain.word] for gain in Gain}


def _level(card: Building | TacticForSale) -> int:
    return sum(card.cost.values())


def _mean_worth(cards: list[Any]) -> int:
    return round(fmean([getattr(card, "worth", 0) for card in cards] or [0]))
