"""The rules record: every number and card. The files in `data` describe each field."""

from typing import Annotated

from simkit.kernel import (
    DERIVED,
    Amounts,
    Flag,
    GameRules,
    Int8,
    Int16,
    Record,
    RowOf,
    Rows,
    Seats,
    TraitPlan,
)

from .piles import Pile
from .vocabulary import RESOURCES, Back, Banner, Colour, Condition, DieColour, Flips, Gain, Reset

SEATS = Seats(4)
CARDS = Rows("cards", 320)
DISASTERS = Rows("disasters", RESOURCES)

ERAS = 3
DECKS = len(Back) * ERAS
MOST_COLUMNS = 10
TALLEST_COLUMN = 6
MOST_DICE = 4
"""In a zone."""
MOST_ACTIONS = 36
"""For a player in a game, which keeps any hand and tableau within a `Pile`."""

Effects = Annotated[Amounts, Gain]
ByColour = Annotated[list[Int8], Colour]
CardRow = Annotated[Int16, RowOf("cards")]


class Yield(Record):
    """An effect, summed up for the features. Nothing else reads it."""

    resources: Int16
    points: Int16
    calm: Int16
    repairs: Int16
    attacks: Int16
    losses: Int16
    worth: Int16
    """Roughly, in tenths of a VP."""


class Card(Record):
    deck: Annotated[Int8, Back]
    era: Int8
    colour: Annotated[Int8, Banner]
    or_colour: Annotated[Int8, Banner]
    cost: Int8
    needs: ByColour
    instant: Effects
    instant_condition: Annotated[Int8, Condition]
    production: Effects
    production_condition: Annotated[Int8, Condition]
    flips: Annotated[Int8, Flips]
    ignores: Annotated[Int8, RowOf("disasters", optional=True)]
    discount: ByColour
    objective_vp: Int8
    objective_needs: ByColour
    objective_card: Annotated[Int16, RowOf("cards", optional=True)]
    objective_condition: Annotated[Int8, Condition]
    evolves_into: Annotated[list[CardRow], 2]
    evolves_into_count: Int8
    makes_obsolete: Annotated[list[CardRow], 4]
    makes_obsolete_count: Int8

    number: Annotated[Int8, DERIVED]
    """Its place among the rows of its deck."""
    has_ability: Annotated[Flag, DERIVED]
    """Whether it has anything but an instant effect."""
    evolutions: Annotated[list[Int8], ERAS, DERIVED]
    """How many cards it would bring at the end of each era."""
    once: Annotated[Yield, DERIVED]
    each_round: Annotated[Yield, DERIVED]
    ongoing_worth: Annotated[Int16, DERIVED]


class Layout(Record):
    columns: Int8
    personalities: Int8


class Layouts(Record):
    two: Layout
    three: Layout
    four: Layout
    column_height: Int8


class Start(Record):
    resources: Int8
    cards_dealt: Int8
    cards_kept: Int8


class Dice(Record):
    bag: Annotated[list[Int8], DieColour]
    sides: Int8
    in_a_zone: Int8


class Order(Record):
    spend_reversed: Flag
    passes_each_round: Int8
    passes_each_era: Int8


class Unrest(Record):
    threshold: Int8
    last_space: Int8
    zone_start: Int8
    drop: Int8
    reduction: Int8
    civil_war_damage: Int8


class Disaster(Record):
    colour: Annotated[Int8, DieColour]
    last_space: Int8


class DarkAge(Record):
    last_space: Int8
    dice_lost: Int8
    drop: Int8
    resets: Annotated[Int8, Reset]


class Scoring(Record):
    variety: Int8
    majority: Int8
    upgrade: Int8
    resources_per_vp: Int8


class Traits(Record):
    first_card: TraitPlan
    second_card: TraitPlan


class Rules(GameRules):
    eras: Int8
    rounds_per_era: Int8
    repairs: Int8
    disasters_retire: Flag
    effects_damage_personalities: Flag
    grant_round: Int8
    layout: Layouts
    start: Start
    dice: Dice
    order: Order
    unrest: Unrest
    dark_age: DarkAge
    scoring: Scoring
    traits: Traits
    disasters: Annotated[list[Disaster], DISASTERS]
    """From left to right."""
    cards: Annotated[list[Card], CARDS]
    cards_count: Int16

    table: Annotated[Layout, DERIVED]
    """The layout for this number of players."""
    last_spaces: Annotated[list[Int8], DieColour, DERIVED]
    decks: Annotated[list[Pile], DECKS, DERIVED]
    """By back, and within a back by era."""
