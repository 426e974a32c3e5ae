"""What a player of Outremer looks at: the features that a bot's weights name.

A name that ends in `_rounds` is something owned, times the later rounds in which it can work.
Projections, worths and holy lands are in tenths, and chances in hundredths (`prospects.py`).
"""

from typing import Annotated

from simkit.kernel import Int16, Record

from .vocabulary import Good, Order

ByOrder = Annotated[list[Int16], Order]


class Power(Record):
    """What anyone can see of one player."""

    projection: Int16
    """The final score without the bull, if the present income of influence went on."""
    closing_score: Int16
    """The same if the game ended with this round."""
    governors: Int16
    """Their influence in a round."""
    holy_lands: Int16
    cities: Int16
    near_supremacy: Int16
    near_sanctity: Int16
    """1 when one short of the condition, and 2 when it is met."""
    bishops: Int16
    spare_bishops: Int16
    """Those that share a city with another of their own."""
    units: Int16
    coins: Int16
    taxes: Int16
    turn_position: Int16
    tactic_power: Int16
    """The mean of the hand, as far as it is known."""
    building_worth: Int16
    rescripts: Int16
    attack_chance: Int16
    """Of the best attack in reach, with any muster that comes first."""
    attack_due: Int16
    """The same, where a march is still to come in this round."""
    bishop_actions: Int16
    """Those that are due, or that a pray order to come would reach with all it could pay."""
    supremacy_chance: Int16
    sanctity_chance: Int16
    """Of meeting each at the end of this round."""
    closing_outlook: Int16
    """The closing score, with what the orders to come can be expected to add."""
    outlook: Int16
    """The same with the later rounds too, as far as the game seems likely to last."""
    threat: Int16
    """The best chance of this player's attack on the seat that is looking."""
    raid_losses: Int16
    """Cities that the next raid would capture as things stand."""
    orders: ByOrder
    """Those still to come in this round."""
    enhanced: ByOrder
    """Those of them that are enhanced."""
    next_round: ByOrder
    """Enhanced orders that wait for a round that will be played."""


class Clock(Record):
    incomes_left: Int16
    last_round: Int16
    planning: Int16
    tokens_to_place: Int16
    before_raids: Int16
    saracen_strength: Int16
    would_end: Int16
    """Whether an end trigger holds now."""
    end_chance: Int16
    """That the game ends with this round."""


class Purse(Record):
    """After any payment that is due."""

    coins: Int16
    coins_rounds: Int16
    goods: Annotated[list[Int16], Good]
    ready: Annotated[list[Int16], Good]
    discount: Int16
    taxes_rounds: Int16
    goods_rounds: Int16
    funded: ByOrder
    """For each order to come, the goods of its type that could be paid, up to 4."""


class Church(Record):
    seniors: Int16
    bishops_rounds: Int16
    missionaries: Int16
    """Spare bishops next to a city that has none."""
    contested: Int16
    space: Int16
    free_actions: Int16
    paid_actions: Int16
    """The bishop actions that a pray order would reach for nothing, and with all its candles."""
    actions_due: Int16
    """The same for a pray order that is to come, with the candles that could be paid."""


class Army(Record):
    units_rounds: Int16
    reserve: Int16
    tactic_rounds: Int16
    best_margin: Int16
    attack_next_round: Int16
    """The chance of the best attack, where an enhanced march waits for the next round."""
    narrow_raids: Int16
    raid_shortfall: Int16
    """The units that the next raid's captures could be prevented with."""
    weak_cities: Int16
    """Those that a raid of their colour would capture, whatever is announced."""
    danger: Int16
    """The best chance of an attack on this seat by a rival whose march is to come."""
    open_cities: Int16
    """Adjacent cities of others."""


class Hand(Record):
    buildings: Int16
    building_rounds: Int16
    buildings_ready: Int16
    rescript_worth: Int16
    spies: Int16
    spy_rounds: Int16
    rival_spy_rounds: Int16


class Due(Record):
    """What waits in the queue for this seat."""

    worth: Int16
    """Of every effect that waits, in tenths of a good."""
    bishop_actions: Int16
    recruits: Int16
    rescripts: Int16
    governor: Int16
    """The incomes that a governor about to be appointed will work for."""
    unseen_cost: Int16
    purchases: Int16
    may_raise: Int16
    unsent: Int16
    to_move: Int16


class Fighting(Record):
    attacking: Int16
    defending: Int16
    commanding: Int16
    """For the Saracens."""
    chance: Int16
    """That this seat's side wins."""
    outlook: Int16
    """The marker that its side can expect at the end."""
    units: Int16
    half_worth: Int16
    """Of the tactic on the table, to this seat's side."""


class Features(Record):
    own: Power
    bull: Int16
    lead: Int16
    """Over the best rival, in projection."""
    rival_projections: Int16
    """Their mean."""
    closing_lead: Int16
    """Over the best rival if the game ended with this round, counting their bull as 5."""
    winning: Int16
    """The same, between -50 and 50, but only if the game would end."""
    outlook_lead: Int16
    """Over the best rival, in outlook, with the bulls as above."""
    clock: Clock
    purse: Purse
    church: Church
    army: Army
    hand: Hand
    due: Due
    fight: Fighting
    rivals: Annotated[list[Power], 3]
    """From the highest outlook."""
