"""What is in the box, and what lies on the table. The files in `data` describe each value."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..bot.worths import Yield, yields
from ..card_text import card_text, disaster_text
from ..ledger import Cause, Ledger
from .vocabulary import Back, Colour, Condition, DieColour, Flips, Gain, Reset, Resource

ERAS, MOST_COLUMNS, MOST_ZONES, MOST_DICE, MOST_IN_A_DECK = 3, 10, 5, 4, 62
MOST_ACTIONS = 36
"""For a player in a game, which keeps any hand and tableau within its room."""

Die = tuple[DieColour, k.Int8]
Dice = Annotated[list[Die], f.Room(MOST_DICE)]
Cards = Annotated[list["Card"], f.Room(48)]


class Disaster(f.Row, room=4):
    colour: DieColour
    last_space: k.Int8

    def describe(self, game: "NovaEra") -> str:
        return disaster_text(self, game.disasters_retire)


class Card(f.Row, room=320):
    deck: Back
    era: k.Int8
    colour: Colour | None
    or_colour: Colour | None
    cost: k.Int8
    needs: dict[Colour, k.Int8]
    instant: f.Amounts[Gain]
    instant_condition: Condition
    production: f.Amounts[Gain]
    production_condition: Condition
    flips: Flips | None
    ignores: Disaster | None
    discount: dict[Colour, k.Int8]
    objective_vp: k.Int8
    objective_needs: dict[Colour, k.Int8]
    objective_card: "Card | None"
    objective_condition: Condition
    evolves_into: Annotated[list["Card"], f.Room(2)]
    makes_obsolete: Annotated[list["Card"], f.Room(4)]

    is_seen: f.Changing[f.Quiet[bool]]
    """Everyone knows that it has left its deck."""
    promised_to: f.Changing[f.Quiet["Player | None"]]
    """By a grant (NE-G26)."""
    owner: f.Changing[f.Quiet["Player | None"]]
    """In whose tableau it lies. Bots ask this too often to look through the piles."""
    played_as: f.Changing[f.Quiet[Colour | None]]
    is_damaged: f.Changing[bool]

    @property
    def is_territory(self) -> bool:
        return self.colour == Colour.PURPLE

    @property
    def is_personality(self) -> bool:
        return self.colour is None

    def is_active_for(self, player: "Player") -> bool:
        return self.owner is player and not self.is_damaged

    @f.derived
    def paid_in(self) -> Annotated[list[Resource], f.Room(2)]:
        colours = (self.colour, self.or_colour)
        return [Resource(one) for one in colours if one is not None and one != Colour.PURPLE]

    @f.derived
    def ongoing(self) -> k.Int16:
        """How many ongoing effects it has, with one for each pip of discount."""
        return (self.flips is not None) + bool(self.ignores) + sum(self.discount.values())

    @f.derived
    def has_ability(self) -> bool:
        return bool(self.ongoing or self.production or self.objective_vp)

    @f.derived
    def evolutions(self, game: "NovaEra") -> Annotated[list[k.Int8], ERAS + 1]:
        """How many cards it would bring at the end of each era, by that era's number."""
        return [sum(one.era == era + 1 for one in self.evolves_into) for era in range(game.eras)]

    @f.derived
    def once(self) -> dict[Yield, k.Int16]:
        return yields(self.instant)

    @f.derived
    def each_round(self) -> dict[Yield, k.Int16]:
        return yields(self.production)

    def describe(self, game: "NovaEra") -> str:
        return card_text(self)


class Player(f.Seat):
    resources: dict[Resource, int]
    unrest: k.Int8
    dice: f.Quiet[Dice]
    tableau: Annotated[f.Pile[Card], f.Ordered(48)]
    past: Annotated[f.Pile[Card], f.Ordered(48)]
    hand: Annotated[f.Pile[Card], f.Ordered(64)]
    """Researched cards and evolutions, which everyone saw taken (NE-G22)."""
    start_cards: f.Quiet[Annotated[list[Card], f.Room(4), k.OWNER]]
    """The secret part of the hand. Everyone knows its size."""
    start_size: f.Quiet[k.Int8]
    start_boxed: f.Quiet[Annotated[list[Card], f.Room(4), k.OWNER]]
    actions: f.Quiet[k.Int8]
    copier: f.Quiet[Card | None]
    copying: Card | None
    """The personality on which Cleopatra's token lies."""

    # In this round.
    picked: f.Quiet[k.Int8]
    has_dropped: f.Quiet[bool]
    has_produced: f.Quiet[bool]
    flipped_with: f.Quiet[Cards]
    produced_with: f.Quiet[Cards]
    last_score: f.Quiet[int]  # For the ledger.

    # What the player has still to choose.
    owing: f.Quiet[Gain]
    owed: f.Quiet[k.Int16]
    to_damage: f.Quiet[dict[Colour, k.Int8]]
    enlisting: f.Quiet[Card | None]
    """Its instant effect waits for the end of a Civil War."""

    # `tableau.recount` works these out.
    abilities: f.Quiet[Cards]
    """The cards whose abilities the player has now, a copied one too."""
    active: f.Quiet[dict[Colour, k.Int8]]
    personalities: f.Quiet[k.Int8]
    damaged: f.Quiet[k.Int8]
    evolutions: f.Quiet[k.Int8]
    is_immune: f.Quiet[dict[DieColour, bool]]
    discounts: f.Quiet[dict[Resource, k.Int16]]

    @property
    def stock(self) -> int:
        return sum(self.resources.values())

    @property
    def active_cards(self) -> Iterator[Card]:
        return (card for card in self.tableau if not card.is_damaged)

    @property
    def copied(self) -> Card | None:
        """The copy lapses while either card is damaged (NE-G18)."""
        own, other = self.copier, self.copying
        return other if own and other and not (own.is_damaged or other.is_damaged) else None

    @property
    def hand_size(self) -> int:
        return len(self.hand) + self.start_size

    def gain(self, resource: Resource, amount: int) -> None:
        self.resources[resource] += amount
        f.count(self, "Resources gained, with the start", amount)

    def pay(self, resource: Resource, amount: int) -> None:
        self.resources[resource] -= amount
        f.count(self, "Resources spent or lost", amount)

    def owe(self, gain: Gain, amount: int) -> None:
        self.owing, self.owed = gain, amount

    def price(self, card: Card, paid_in: Resource) -> int:
        return max(card.cost - self.discounts[paid_in], 0)

    def shortfall(self, card: Card, paid_in: Resource, die: Die) -> int:
        """Resources cover just what the die does not (NE-41 to NE-43, NE-G6)."""
        return max(self.price(card, paid_in) - die[1] * (die[0] == paid_in.die), 0)

    def lacks(self, territory: Card) -> int:
        """How many more active technologies it needs (NE-49)."""
        return sum(
            max(territory.needs[one.colour] - self.active[one.colour], 0) for one in Resource
        )

    def source_of(self, card: Card) -> Card:
        """The player's own card that gives them an ability, which the ledger credits."""
        return self.copier if self.copier and card is self.copying else card


class Layout(f.Part):
    columns: k.Int8
    personalities: k.Int8


class Layouts(f.Part):
    two: Layout
    three: Layout
    four: Layout
    column_height: k.Int8


class Start(f.Part):
    resources: k.Int8
    cards_dealt: k.Int8
    cards_kept: k.Int8


class DiceSet(f.Part):
    bag: dict[DieColour, k.Int8]
    sides: k.Int8
    in_a_zone: k.Int8


class Order(f.Part):
    spend_reversed: bool
    passes_each_round: k.Int8
    passes_each_era: k.Int8


class Unrest(f.Part):
    threshold: k.Int8
    last_space: k.Int8
    zone_start: k.Int8
    drop: k.Int8
    reduction: k.Int8
    civil_war_damage: k.Int8


class DarkAge(f.Part):
    last_space: k.Int8
    dice_lost: k.Int8
    drop: k.Int8
    resets: Reset


class Scoring(f.Part):
    variety: k.Int8
    majority: k.Int8
    upgrade: k.Int8
    resources_per_vp: k.Int8


class Traits(k.Record):
    first_card: k.TraitPlan
    second_card: k.TraitPlan


class Luck(k.GameState):
    draws: Annotated[list[k.Int32], 2 + len(Back) * ERAS]
    """The bag, the dice's faces, and each deck."""


class NovaEra(f.Game[Player]):
    """Draft dice to build a civilization over three eras, through disasters and unrest."""

    eras: f.Given[k.Int8]
    rounds_per_era: f.Given[k.Int8]
    repairs: f.Given[k.Int8]
    disasters_retire: f.Given[bool]
    effects_damage_personalities: f.Given[bool]
    grant_round: f.Given[k.Int8]
    layout: f.Given[Layouts]
    start: f.Given[Start]
    dice: f.Given[DiceSet]
    order: f.Given[Order]
    unrest: f.Given[Unrest]
    dark_age: f.Given[DarkAge]
    scoring: f.Given[Scoring]
    traits: f.Given[Traits]
    disasters: f.Rows[Disaster]
    cards: f.Rows[Card]

    luck: Luck
    ledger: Ledger
    track: dict[DieColour, k.Int8]
    display: Annotated[list[Annotated[f.Pile[Card], f.Ordered(6)]], MOST_COLUMNS]
    """Each column begins with its lowest card."""
    offer: Annotated[f.Pile[Card], f.Ordered(20)]
    bag: f.Quiet[dict[DieColour, k.Int8]]
    zones: f.Quiet[Annotated[list[Dice], MOST_ZONES]]
    era: f.Quiet[k.Int8] = 1
    round: f.Quiet[k.Int8] = 1
    """Counted through the whole game."""
    dark_ages: f.Quiet[k.Int8]
    scorings: f.Quiet[k.Int8]
    first: f.Quiet[Player]
    have_picked: f.Quiet[bool]
    to_act: f.Quiet[Player | None]
    """Who will spend the next die."""

    # What is being resolved. Bots read it, to count ahead.
    effects_due: f.Quiet[Annotated[list[tuple[Gain, k.Int16]], f.Room(6)]]
    effects_of: f.Quiet[Card]
    effects_for: f.Quiet[Player]
    answering: f.Quiet[Player | None]
    """Who is making a choice that has been forced on them."""
    cause: f.Quiet[Cause]

    def _layout(self) -> Layout:
        return (self.layout.two, self.layout.three, self.layout.four)[len(self.players) - 2]

    @f.derived
    def columns(self) -> k.Int8:
        return self._layout().columns

    @f.derived
    def offer_size(self) -> k.Int8:
        return self._layout().personalities

    @f.derived
    def last_spaces(self) -> dict[DieColour, k.Int8]:
        disasters = {one.colour: one.last_space for one in self.disasters}
        return disasters | {DieColour.BLACK: self.dark_age.last_space}

    @f.derived
    def start_deck(self) -> Annotated[list[Card], f.Room(MOST_IN_A_DECK)]:
        return [card for card in self.cards if card.deck == Back.START]

    @property
    def is_over(self) -> bool:
        return self.scorings == self.eras

    @property
    def rounds_left(self) -> int:
        return self.eras * self.rounds_per_era - self.round

    @property
    def era_rounds_left(self) -> int:
        return self.era * self.rounds_per_era - self.round

    @property
    def round_in_era(self) -> int:
        return self.rounds_per_era - self.era_rounds_left

    def in_order(self) -> Iterator[Player]:
        """Clockwise from the first player (NE-13)."""
        player = self.first
        for _ in self.players:
            yield player
            player = player.left

    def pick_place(self, player: Player) -> int:
        return (player.seat - self.first.seat) % len(self.players)

    def available(self) -> Iterator[Card]:
        """The lowest card of each column (NE-39)."""
        return (self.display[one][0] for one in range(self.columns) if self.display[one])

    @f.trusted
    def in_reach(self, player: Player) -> list[Card]:
        """What a player might develop or expand: the available cards, and then the hand."""
        return [*self.available(), *player.hand, *player.start_cards]


def pips(dice: list[Die]) -> int:
    return sum(value for _, value in dice)
