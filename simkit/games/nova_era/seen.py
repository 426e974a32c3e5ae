"""What a player of Nova Era looks at: the features that a bot's weights name.

No feature says which card anyone has, only what cards do, so a bot can value a card that it has
never seen. Cards, points and unrest are counted as they will stand after the disasters and effects
that are due. A name that ends in `_eras` or `_rounds` is something owned, times the scorings or
rounds in which it can still work. Worths are in tenths of a VP, from `prospects.py`.
"""

from typing import Annotated

from simkit.kernel import Int16, Record

from .vocabulary import Colour, DieColour, Resource


class Clock(Record):
    rounds_left: Int16
    """After this one."""
    era_rounds_left: Int16
    eras_left: Int16
    actions_left: Int16
    era_actions_left: Int16


class EraScore(Record):
    variety: Int16
    majority: Int16
    objectives: Int16


class Tableau(Record):
    cards: Annotated[list[Int16], Colour]
    leads: Annotated[list[Int16], Colour]
    """Cards ahead of the best rival, from -3 to 3."""
    card_eras: Int16
    territory_eras: Int16
    spare_eras: Int16
    """Colours with a second card, which survive a disaster."""
    safe_lead_eras: Int16
    """Majorities by two cards or more."""
    tie_eras: Int16
    """Colours in which the seat is level with the best rival."""
    damaged: Int16
    damaged_eras: Int16
    """While an action is left to repair with."""
    repair_worth: Int16
    """Of the cards that one repair would best restore."""
    personalities: Int16
    evolutions: Int16
    """The cards that the end of this era would bring."""
    exposure: Int16
    """For each colour that rests on one card, how far along its disaster is, in tenths."""
    threat: Int16
    """The same, for every disaster that the seat does not ignore."""
    variety_rounds: Int16
    majority_rounds: Int16
    """This era's points, times the rounds in which they can still change."""
    near_objectives: Int16
    """The worth of unmet objectives, by how few cards they lack."""
    objective_cover: Int16
    """The VP of met objectives, times the rounds in which they can still be lost."""


class Engine(Record):
    """What production and ongoing effects will give in the rest of the game, as things stand."""

    resources: Int16
    points: Int16
    calm: Int16
    repairs: Int16
    attacks: Int16
    losses: Int16
    idle_worth: Int16
    """Of effects whose condition is not met."""
    immunity_rounds: Int16
    flip_rounds: Int16
    discount_rounds: Int16


class Stock(Record):
    total: Int16
    points: Int16
    """VP at the end, for full sets."""
    usable: Int16
    """Up to a card's cost of each kind, as far as the actions left could spend them."""
    small_change: Int16
    """The same, up to 3 of each kind."""
    largest: Int16
    total_rounds: Int16
    spare: Int16
    """In the last round, those beyond a full set."""


class UnrestView(Record):
    space: Int16
    space_rounds: Int16
    """Three rounds at most."""
    danger: Int16
    """The space squared, in tenths, while a pick is left."""
    coming_drop: Int16
    war_risk: Int16
    """The colours held, times the spaces by which the next picks will near Civil War."""


class Hand(Record):
    """All 0 once no action is left."""

    cards: Int16
    worth: Int16
    """Of its two best cards, less the resources that they lack."""
    ready: Int16
    """Cards that a die of any colour could play."""
    territories: Int16
    upgrades: Int16
    """The seat's own active cards that its hand would make obsolete."""
    total_worth: Int16
    """Of every card."""


class TableView(Record):
    """The available cards and the offer. All 0 once no action is left in the era."""

    worth: Int16
    """Of the two best cards, as for the hand."""
    ready: Int16
    personality: Int16
    """The worth of the best."""
    gift: Int16
    """The worth of the best card to a rival who still has a die, leaving colours aside."""


class DiceView(Record):
    held: Int16
    pips: Int16
    picked: Int16
    """The total picked in this round."""
    excess: Int16
    """The unrest that it brought."""
    prospect: Int16
    """The worth of a good use for each die held."""
    plays: Int16
    """How many of those uses play a card."""


class Owed(Record):
    resources: Int16
    """To be chosen, or if negative to be returned."""
    repairs: Int16
    losses: Int16
    ruins: Int16
    """The losses that send a card to the past."""
    copy: Int16
    """The worth of the best personality to copy."""


class Rivals(Record):
    best: Int16
    mean: Int16
    """Their outlooks in tenths: VP, this era's scoring, and six tenths of it for each later era."""
    strongest: Int16
    """The best outlook once cards, resources, dice and unrest are roughly priced in."""


class Detail(Record):
    pick_place: Int16
    next_pick_place: Int16
    waits_to_pick: Int16
    is_moving: Int16
    is_producing: Int16
    dark_age_ahead: Int16
    """How far along the black track is, in tenths, times the era's rounds left."""
    tracks: Annotated[list[Int16], DieColour]
    resources: Annotated[list[Int16], Resource]
    pips: Annotated[list[Int16], DieColour]
    cheapest: Annotated[list[Int16], Resource]
    """What the cheapest card in reach of each colour costs beyond the seat's resources, up to 8."""
    rival_dice: Int16
    rival_pips: Int16
    rival_cards: Int16
    rival_damaged: Int16
    rival_hands: Int16
    rival_abilities: Int16
    rival_resources: Int16
    rival_unrest: Int16
    """These eight are summed over the rivals."""


class Features(Record):
    clock: Clock
    score: Int16
    """In tenths, if the game ended now, with resources counted as fractions of a VP."""
    points: Int16
    now: EraScore
    """What this era's scoring would give."""
    later_variety: Int16
    later_majority: Int16
    """The same, times the eras after this one."""
    rivals: Rivals
    margin: Int16
    """The seat's outlook less the best rival's."""
    strength_margin: Int16
    """The same, against `rivals.strongest`."""
    closing_margin: Int16
    """That margin, up to 4 VP either way, divided by one more than the rounds left."""
    tableau: Tableau
    engine: Engine
    stock: Stock
    unrest: UnrestView
    hand: Hand
    table: TableView
    dice: DiceView
    owed: Owed
    detail: Detail
