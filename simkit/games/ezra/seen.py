"""What a player of Ezra and Nehemiah looks at: the features that a bot's weights name.

A name that ends in `_turns` is something owned, times the turns in which it can still work.
Worths and prospects are in tenths of a VP, from `prospects.py`.
"""

from typing import Annotated

from simkit.kernel import Int16, Record

from .components import CHARACTERS, ROWS, SCROLLS
from .vocabulary import Blessing, Colour, Good, TileType


class Clock(Record):
    players: Int16
    turns_left: Int16
    days_to_sabbath: Int16
    sabbaths_left: Int16
    seats_after_shofar: Int16
    in_prep: Int16
    in_turn: Int16
    last_round: Int16
    judgment_due: Int16
    bonuses_due: Int16
    """These two are what the seat's prep in progress has yet to take."""


class Tucks(Record):
    income: Int16
    """What the tucked cards would score at the Sabbaths left."""
    outlook: Int16
    """The same for the tucks to come, if each took the best card left."""
    best_on_board: Int16
    """The best of the cards played this round, for the Sabbaths left."""
    best_in_hand: Int16


class Larder(Record):
    mouths: Int16
    meals: Int16
    """Mouths times the feedings left."""
    gap: Int16
    """Food owed at the next feeding and not yet in hand."""
    short: Int16
    """Food that would still be lacking then, if every free worker farmed."""
    farmer_yield: Int16


class AltarView(Record):
    space: Int16
    space_turns: Int16
    rank: Int16
    lead: Int16
    """Spaces ahead of the best rival, negative when behind."""
    reward_due: Int16
    """The leader's rewards still to come, while the seat leads."""
    to_middle: Int16
    to_right: Int16
    """Steps to those columns of the next judgment."""
    next_judgment: Int16
    later_judgments: Int16
    """Their worth if the marker moved no further."""
    bonuses_ahead: Int16
    """The worth of the next two spaces."""


class TurnView(Record):
    """All zero outside the seat's own turn. Once a colour is chosen, the others count nothing."""

    card_to_play: Int16
    colour_to_choose: Int16
    chosen: Annotated[list[Int16], Colour]
    banners: Annotated[list[Int16], Colour]
    prospect: Annotated[list[Int16], Colour]
    best_prospect: Int16
    elder_gain: Int16
    """How much better it would be with an Elder, less a worker's usual yield."""
    can_build: Int16
    scribe_row: Int16
    idle_levites: Int16
    auxiliary_open: Int16
    trader_open: Int16
    elder_open: Int16


class Owed(Record):
    """What waits for the seat in the queue."""

    basics: Int16
    blessings: Int16
    steps: Int16
    """On the altar or the map."""
    retrievals: Int16
    flips: Int16
    walls: Int16
    connections: Int16
    """Their worth."""
    other_choices: Int16


class Rivals(Record):
    margin: Int16
    """The seat's lead over `best`, on the same terms."""
    best: Int16
    """The highest `points`, lead, silver and tuck income together."""
    mean: Int16
    most_levites: Int16
    workers: Int16
    scribes: Int16
    goods: Int16
    """These three are means, in tenths."""


class Features(Record):
    points: Int16
    """The score if the game ended now, without the altar's lead and the goods."""
    lead_points: Int16
    silver_points: Int16
    goods_worth: Int16
    """The same in tenths of a VP, not rounded down to whole points."""
    working_goods: Int16
    """`goods_worth`, times the share of the seat's turns still to come."""
    clock: Clock
    tucks: Tucks
    goods: Annotated[list[Int16], Good]
    usable: Annotated[list[Int16], Good]
    """Goods that there is still time to spend, up to a sensible stock."""
    excess: Int16
    food: Larder
    free_workers: Int16
    reserve: Int16
    work: Int16
    """Jobs that the seat's workers can still do: one each in every round."""
    levites: Int16
    gatekeepers: Int16
    walls: Int16
    scribes: Annotated[list[Int16], ROWS]
    blessings: Annotated[list[Int16], Blessing]
    blessing_sets: Int16
    next_set: Int16
    """The colours already there for the next set."""
    altar: AltarView
    offerings: Int16
    """Resources burned so far, for a style to favour or to shun."""
    next_tent_bonus: Int16
    next_wall_card: Int16
    actions: Annotated[list[Int16], Colour]
    showing: Annotated[list[Int16], Colour]
    """Banners on the piles and tucked cards, while the round has a turn left to use them."""
    strongest_colour: Int16
    in_hand: Annotated[list[Int16], Colour]
    next_banners: Annotated[list[Int16], Colour]
    """The most that a card in hand could show on the next turn, while the round has one."""
    levite_affordable: Int16
    flips_affordable: Int16
    flip_gaps: Annotated[list[Int16], TileType]
    """The goods that the seat lacks to flip each tile."""
    levite_turns: Int16
    banner_turns: Annotated[list[Int16], Colour]
    developed_turns: Annotated[list[Int16], TileType]
    storage: Int16
    open_sites: Int16
    open_scrolls: Int16
    temple_spaces: Int16
    turn: TurnView
    owed: Owed
    scrolls: Annotated[list[Int16], SCROLLS]
    """For each that the seat owns, its turns and preps left."""
    tucked: Annotated[list[Int16], CHARACTERS]
    """For each that the seat has tucked, the Sabbaths left."""
    unplayed: Annotated[list[Int16], CHARACTERS]
    """In hand."""
    trades: Annotated[list[Int16], CHARACTERS]
    """The card just played, until the turn's auxiliary action is used."""
    detail: Rivals
