"""What a player of Outremer looks at: the features that a bot's weights name.

A name that ends in `_rounds` is something owned, times the later rounds in which it can work.
Projections, worths and holy lands are in tenths, and chances in hundredths (`heuristics.py`).
"""

from typing import Annotated

from simkit.kernel import Int16, Record

from ..rules.vocabulary import Good, Order

ByOrder = Annotated[list[Int16], Order]


class Power(Record):
    """What anyone can see of one player."""

    projection: Int16
    """The final score without the bull, if the present income of influence went on."""
    closing_score: Int16
    """The score without the bull, if the game ended with this round."""
    governors: Int16
    """The influence that their governors give in a round."""
    holy_lands: Int16
    """The holy lands that they seem to have."""
    cities: Int16
    """Cities controlled."""
    near_supremacy: Int16
    """1 when one city short of supremacy, and 2 when it is met."""
    near_sanctity: Int16
    """1 when one holy land short of sanctity, and 2 when it is met."""
    bishops: Int16
    """Bishops on the map."""
    spare_bishops: Int16
    """Bishops that share a city with another of their own."""
    units: Int16
    """Units on the map."""
    coins: Int16
    """Coins held."""
    taxes: Int16
    """The coins that their cities give in a round."""
    turn_position: Int16
    """Their place in turn order, from 0."""
    tactic_power: Int16
    """The mean worth of their tactics, as far as the hand is known."""
    building_worth: Int16
    """What their buildings give in a round."""
    rescripts: Int16
    """Rescripts held."""
    attack_chance: Int16
    """The chance of the best attack in reach, with any muster that comes first."""
    attack_due: Int16
    """That chance, where a march is still to come in this round."""
    bishop_actions: Int16
    """Bishop actions that are due, or that a pray order to come could reach."""
    supremacy_chance: Int16
    """The chance of having supremacy at the end of this round."""
    sanctity_chance: Int16
    """The chance of having sanctity at the end of this round."""
    closing_outlook: Int16
    """The closing score, with what the orders to come can be expected to add."""
    outlook: Int16
    """The closing outlook with the later rounds too, as far as the game seems likely to last."""
    threat: Int16
    """The best chance of this player's attack on the seat that is looking."""
    raid_losses: Int16
    """Cities that the next raid would capture as things stand."""
    orders: ByOrder
    """Orders still to come in this round."""
    enhanced: ByOrder
    """Enhanced orders still to come in this round."""
    next_round: ByOrder
    """Enhanced orders that wait for a round that will be played."""


class Clock(Record):
    incomes_left: Int16
    """Income phases still to come, if the game runs to its last round."""
    last_round: Int16
    """1 in the last round."""
    planning: Int16
    """1 in the planning phase."""
    tokens_to_place: Int16
    """Own order tokens still to place in this round."""
    before_raids: Int16
    """1 in the event phase."""
    saracen_strength: Int16
    """The strength that the Saracen track adds."""
    would_end: Int16
    """1 if an end trigger holds now."""
    end_chance: Int16
    """The chance that the game ends with this round."""


class Purse(Record):
    coins: Int16
    """Coins left after any payment that is due."""
    coins_rounds: Int16
    """Up to 12 of those coins, times up to two later rounds."""
    goods: Annotated[list[Int16], Good]
    """Goods owned, ready or spent."""
    ready: Annotated[list[Int16], Good]
    """Goods still ready after any payment that is due."""
    discount: Int16
    """What is left of the discount of the order in hand."""
    taxes_rounds: Int16
    """Taxes, times the later incomes that can still be spent."""
    goods_rounds: Int16
    """Goods owned, times the later rounds."""
    funded: ByOrder
    """For each order to come, the goods of its type that could be paid, up to 4."""


class Church(Record):
    seniors: Int16
    """Own level-2 bishops on the map."""
    bishops_rounds: Int16
    """Bishops on the map, times the later rounds."""
    missionaries: Int16
    """Spare bishops next to a city that has none."""
    contested: Int16
    """Cities in which own bishops meet a rival's."""
    space: Int16
    """The marker's space on the sainthood track."""
    free_actions: Int16
    """The bishop actions that a pray order would reach for nothing."""
    paid_actions: Int16
    """The bishop actions that a pray order would reach with all its candles."""
    actions_due: Int16
    """The bishop actions that a pray order to come would reach with what could be paid."""


class Army(Record):
    units_rounds: Int16
    """Units on the map, times up to two later rounds."""
    reserve: Int16
    """Units in the reserve."""
    tactic_rounds: Int16
    """The mean worth of the tactics, times the marches that could still use them."""
    best_margin: Int16
    """The marker that the best attack in reach can be expected to end on."""
    attack_next_round: Int16
    """The chance of the best attack, where an enhanced march waits for the next round."""
    narrow_raids: Int16
    """Cities that would hold off the next raid by 1 to 3."""
    raid_shortfall: Int16
    """The units that the next raid's captures could be prevented with."""
    weak_cities: Int16
    """Cities that a raid of their colour would capture, whatever is announced."""
    danger: Int16
    """The best chance of an attack on this seat by a rival whose march is to come."""
    open_cities: Int16
    """Adjacent cities of others."""


class Hand(Record):
    buildings: Int16
    """Buildings held."""
    building_rounds: Int16
    """What the buildings give in a round, times the later rounds."""
    buildings_ready: Int16
    """The worth of the buildings that can still work in this round."""
    rescript_worth: Int16
    """The worth of the rescripts in hand."""
    spies: Int16
    """Spies in hand."""
    spy_rounds: Int16
    """What own active spies give in a round, times the rounds in which they can still pay."""
    rival_spy_rounds: Int16
    """What rivals' spies on this seat give in a round, times the later rounds."""


class Due(Record):
    worth: Int16
    """The worth of the effects that are earned and not counted elsewhere."""
    bishop_actions: Int16
    """Bishop actions that are earned."""
    recruits: Int16
    """Recruits still to be stationed."""
    rescripts: Int16
    """Rescripts still to be drawn, with one of level 2 as two."""
    governor: Int16
    """The incomes that a governor about to be appointed will work for."""
    unseen_cost: Int16
    """The most that a card about to be bought unseen can cost."""
    purchases: Int16
    """Purchases left in the order in hand."""
    may_raise: Int16
    """1 if the order in hand can still upgrade a city or recruit."""
    unsent: Int16
    """Units of a march whose cities of origin are still to be chosen."""
    to_move: Int16
    """1 if the next choice or draw is this seat's."""


class Fighting(Record):
    attacking: Int16
    """1 while this seat attacks."""
    defending: Int16
    """1 while a city of this seat's is attacked or raided."""
    commanding: Int16
    """1 while this seat plays the Saracens."""
    chance: Int16
    """The chance that this seat's side wins."""
    outlook: Int16
    """The marker that its side can expect at the end."""
    units: Int16
    """Its side's units in the fight."""
    half_worth: Int16
    """The worth, to its side, of the tactic on the table."""


class Features(Record):
    own: Power
    """This seat, as anyone can see it."""
    bull: Int16
    """What the bull would score now."""
    lead: Int16
    """The lead over the best rival, in projection."""
    rival_projections: Int16
    """The mean of the rivals' projections."""
    closing_lead: Int16
    """The lead if the game ended with this round, counting a rival's bull as 5."""
    winning: Int16
    """That lead, between -50 and 50, but only if the game would end."""
    outlook_lead: Int16
    """The lead over the best rival in outlook, counting a rival's bull as 5."""
    clock: Clock
    """How far the game has come."""
    purse: Purse
    """Own coins and goods."""
    church: Church
    """Own bishops and sainthood."""
    army: Army
    """Own units, and the threats to them."""
    hand: Hand
    """Own cards."""
    due: Due
    """What this seat has earned or begun, and not yet had."""
    fight: Fighting
    """The raid or battle in which this seat chooses."""
    rivals: Annotated[list[Power], 3]
    """The rivals, from the highest outlook."""
