"""What a player of Nova Era looks at: the features that a bot's weights name.

No feature says which card anyone has, only what cards do, so a bot can value a card that it has
never seen. Cards, points and unrest are counted as they will stand after the disasters and effects
that are due. A name that ends in `_eras` or `_rounds` is something owned, times the scorings or
rounds in which it can still work. Worths are in tenths of a VP, from `heuristics.py`.
"""

from typing import Annotated

from simkit.kernel import Int16, Record

from ..rules.vocabulary import Colour, DieColour, Resource


class Clock(Record):
    rounds_left: Int16
    """Rounds still to come after this one."""
    era_rounds_left: Int16
    """Rounds still to come in this era, after this one."""
    eras_left: Int16
    """Eras still to come after this one."""
    actions_left: Int16
    """Dice that the player can still spend in the game, if there is no Dark Age."""
    era_actions_left: Int16
    """Dice that the player can still spend in this era."""


class EraScore(Record):
    variety: Int16
    """VP for variety, if the era ended now."""
    majority: Int16
    """VP for majorities, if the era ended now."""
    objectives: Int16
    """VP for objectives, if the era ended now."""


class Tableau(Record):
    cards: Annotated[list[Int16], Colour]
    """Active cards of each colour."""
    leads: Annotated[list[Int16], Colour]
    """Cards of each colour ahead of the best rival, from -3 to 3."""
    card_eras: Int16
    """Active technologies and territories, times the scorings that can still change."""
    territory_eras: Int16
    """Active territories, times the scorings that can still change."""
    spare_eras: Int16
    """Colours with a card to spare for a disaster, times the scorings that can still change."""
    safe_lead_eras: Int16
    """Majorities by two cards or more, times the scorings that can still change."""
    tie_eras: Int16
    """Colours that are level with the best rival's, times the scorings that can still change."""
    damaged: Int16
    """Damaged cards."""
    damaged_eras: Int16
    """Damaged cards, times the scorings that can still change."""
    repair_worth: Int16
    """The worth of the cards that one repair would best restore."""
    personalities: Int16
    """Active personalities."""
    evolutions: Int16
    """The cards that the end of this era would bring."""
    exposure: Int16
    """For each colour that rests on one card, how far along its disaster is, in tenths."""
    threat: Int16
    """For each disaster that the player does not ignore, how far along it is, in tenths."""
    variety_rounds: Int16
    """This era's VP for variety, times the rounds in which they can still change."""
    majority_rounds: Int16
    """This era's VP for majorities, times the rounds in which they can still change."""
    near_objectives: Int16
    """The worth of unmet objectives, by how few cards they lack."""
    objective_cover: Int16
    """The VP of met objectives, times the rounds in which they can still be lost."""


class Engine(Record):
    resources: Int16
    """Resources that production will give in the rest of the game, less those it takes."""
    points: Int16
    """VP that production will give."""
    calm: Int16
    """Unrest that production will shed, less what it will add."""
    repairs: Int16
    """Repairs that production will give."""
    attacks: Int16
    """Harm that production will do to each rival: 1 for a resource, and 5 for a card."""
    losses: Int16
    """Own cards that production will cost: 1 if damaged, and 2 if sent to the past."""
    idle_worth: Int16
    """The worth of production effects whose condition is not met."""
    immunity_rounds: Int16
    """Cards that ignore a disaster, times the rounds in which they will work."""
    flip_rounds: Int16
    """Flips of a die that are still to be had."""
    discount_rounds: Int16
    """Pips of discount, times the rounds in which they will work."""


class Stock(Record):
    total: Int16
    """Resources of all kinds."""
    points: Int16
    """VP that the resources would score at the end."""
    usable: Int16
    """Resources, up to 8 of each kind, as far as the actions left could spend them."""
    small_change: Int16
    """Resources, up to 3 of each kind, while an action is left."""
    largest: Int16
    """The most resources of one kind, up to 10, while an action is left."""
    total_rounds: Int16
    """Resources, up to 32, times the rounds still to come."""
    spare: Int16
    """In the last round, the resources beyond those that score."""


class UnrestView(Record):
    space: Int16
    """The space on the unrest track."""
    space_rounds: Int16
    """Unrest, times the rounds still to come, up to three."""
    danger: Int16
    """Unrest squared, in tenths of the track's length, while a pick is left."""
    coming_drop: Int16
    """1 if the player is in unrest, so that the next dice picked will drop."""
    war_risk: Int16
    """The colours held, times the spaces by which the next picks will near Civil War."""


class Hand(Record):
    cards: Int16
    """Cards in hand, which like the rest of this group is 0 once no action is left."""
    worth: Int16
    """The worth of the hand's two best cards, less for what is lacking to play them."""
    ready: Int16
    """Cards in hand that a die of any colour could play."""
    territories: Int16
    """Territories in hand."""
    upgrades: Int16
    """The player's own active cards that the hand would make obsolete."""
    total_worth: Int16
    """The worth of every card in hand."""


class TableView(Record):
    worth: Int16
    """The worth of the two best available cards, while an action is left in the era."""
    ready: Int16
    """Available cards that a die of any colour could play."""
    personality: Int16
    """The worth of the best personality on offer, less its unrest."""
    gift: Int16
    """The worth of the best card to a rival who still has a die, leaving colours aside."""


class DiceView(Record):
    held: Int16
    """Dice held."""
    pips: Int16
    """The total of the dice held."""
    picked: Int16
    """The total picked in this round."""
    excess: Int16
    """The unrest that this round's pick brought."""
    prospect: Int16
    """The worth of a good use for each die held."""
    plays: Int16
    """How many of the dice held would best be used to play a card."""


class Owed(Record):
    resources: Int16
    """Resources that are about to be gained, or if negative returned."""
    repairs: Int16
    """Cards that are about to be repaired."""
    losses: Int16
    """Cards that are about to be damaged or sent to the past."""
    ruins: Int16
    """Cards that are about to be sent to the past."""
    copy: Int16
    """The worth of the best personality to copy, while that choice is due."""


class Rivals(Record):
    best: Int16
    """The best rival's outlook in tenths: VP, this era's scoring, and 6 tenths for later eras."""
    mean: Int16
    """The rivals' mean outlook."""
    strongest: Int16
    """The best outlook once cards, resources, dice and unrest are roughly priced in."""


class Detail(Record):
    pick_place: Int16
    """The player's place in this round's order of picking, from 0."""
    next_pick_place: Int16
    """The player's place in the order of picking once the lead has passed by one seat."""
    waits_to_pick: Int16
    """1 until the player has picked in this round."""
    is_moving: Int16
    """1 if the player spends the next die."""
    is_producing: Int16
    """1 once all of this round's dice are spent."""
    dark_age_ahead: Int16
    """How far along the black track is, in tenths, times the era's rounds left."""
    tracks: Annotated[list[Int16], DieColour]
    """How far along each track is, in tenths."""
    resources: Annotated[list[Int16], Resource]
    """Resources of each kind."""
    pips: Annotated[list[Int16], DieColour]
    """The total of the dice held in each colour."""
    cheapest: Annotated[list[Int16], Resource]
    """What the cheapest card in reach of each colour costs beyond the resources held, up to 8."""
    rival_dice: Int16
    """Dice that the rivals hold."""
    rival_pips: Int16
    """The total of the rivals' dice."""
    rival_cards: Int16
    """The rivals' active technologies and territories."""
    rival_damaged: Int16
    """The rivals' damaged cards."""
    rival_hands: Int16
    """Cards in the rivals' hands."""
    rival_abilities: Int16
    """Cards that give the rivals a lasting ability."""
    rival_resources: Int16
    """The rivals' resources."""
    rival_unrest: Int16
    """The rivals' unrest, added."""


class Features(Record):
    clock: Clock
    """How much of the game is left."""
    score: Int16
    """The score in tenths if the game ended now, with resources counted as fractions of a VP."""
    points: Int16
    """VP scored so far."""
    now: EraScore
    """What this era's scoring would give."""
    later_variety: Int16
    """This era's VP for variety, times the eras after it."""
    later_majority: Int16
    """This era's VP for majorities, times the eras after it."""
    rivals: Rivals
    """How the rivals stand."""
    margin: Int16
    """The player's outlook less the best rival's."""
    strength_margin: Int16
    """The margin over the best rival with cards, resources, dice and unrest roughly priced in."""
    closing_margin: Int16
    """The strength margin, up to 4 VP either way, divided by one more than the rounds left."""
    tableau: Tableau
    """The cards played."""
    engine: Engine
    """What production and ongoing effects will give in the rest of the game, as things stand."""
    stock: Stock
    """The resources held."""
    unrest: UnrestView
    """The unrest track."""
    hand: Hand
    """The cards in hand."""
    table: TableView
    """The available cards and the offer."""
    dice: DiceView
    """The dice held."""
    owed: Owed
    """What effects and disasters that are already due will do."""
    detail: Detail
