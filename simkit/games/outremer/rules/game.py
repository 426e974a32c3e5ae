"""The whole table: the data, the decks, the tracks, and what follows from the data."""

from collections.abc import Iterator
from statistics import fmean
from typing import Annotated, Any

import simkit.flow as f
import simkit.kernel as k

from ..data.measures import WORTH
from ..ledger import Ledger
from . import numbers
from .components import City, Player, State
from .numbers import MOST_RAID_SPACES
from .printed import (
    Building,
    Bull,
    Event,
    Governor,
    Rescript,
    SaracenTactic,
    Spy,
    StartingTactic,
    Tactic,
    TacticForSale,
)
from .progress import Effect, Fight, OrderInHand, Quadrant
from .sets import Bits, among, bit
from .vocabulary import Aspect, Boost, Deck, Deed, Gain, Good, Luck, Order, Phase, Symbol

SYMBOL_SENDS = {Symbol.SEND_TWO: 2, Symbol.SEND_THREE: 3}
BySymbols = Annotated[list[k.Int8], MOST_RAID_SPACES + 1]
"""By the number of symbols uncovered."""


class Stock(f.Part):
    """The cards of one deck."""

    unseen: Bits
    """Face down in the deck or in somebody's hand, which is all that everyone knows."""
    returned: Bits
    """Face up under the deck, or in its discard pile."""
    market: Bits
    held_over: Bits
    """The unseen cards that were in hands when the deck was last made anew."""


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
    """An octal digit for each seat, from 1, so that a loop can keep it while cards change it."""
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
    spent_spies: f.Quiet[Bits]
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

    def in_turn_order(self, first: Player | None = None) -> Iterator[Player]:
        """As it stands when the loop begins (OU-22, OU-G9), but for one who may go `first`."""
        seats = self.turn_order
        if first:
            yield first
        while seats:
            player, seats = self.players[(seats & 7) - 1], seats >> 3
            if player is not first:
                yield player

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

    @f.derived
    def own_buildings_for(self) -> dict[Deed, Bits]:
        return _by_trigger([one for one in self.buildings if not one.by_rival])

    @f.derived
    def rival_buildings_for(self) -> dict[Deed, Bits]:
        return _by_trigger([one for one in self.buildings if one.by_rival])

    @f.derived
    def spies_for(self) -> dict[Deed, Bits]:
        return _by_trigger([*self.spies])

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
        levels = sorted((sum(card.cost.values()), card.deck) for card in cards)
        return {deck: level for level, deck in levels}

    @f.derived
    def mean_worths(self) -> dict[Deck, k.Int16]:
        return {deck: _mean_worth(cards) for deck, cards in self.by_deck().items()}

    @f.derived
    def saracen_worth(self) -> k.Int16:
        return _mean_worth([one for one in self.all_tactics if one.saracen])

    @f.derived
    def gain_worths(self) -> dict[Gain, k.Int16]:
        return {gain: WORTH[gain.word] for gain in Gain}


def _by_trigger(cards: list[Building | Spy]) -> dict[Deed, int]:
    return {deed: sum(bit(card) for card in cards if card.trigger == deed) for deed in Deed}


def _mean_worth(cards: list[Any]) -> int:
    return round(fmean([getattr(card, "worth", 0) for card in cards] or [0]))
