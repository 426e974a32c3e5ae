"""What a player of Baghdad looks at: the features that a bot's weights name.

They describe the seat as it will be at the end of its turn (see `foresight.py`). Worths and
prospects are in tenths of a VP. A name that ends in `_turns` is something owned, times the turns
in which it can still work.
"""

from typing import Annotated

from simkit.kernel import Int16, Record

from .vocabulary import Icon, Line, Scored


class Clock(Record):
    turns_left: Int16
    late: Int16
    """Counts up through the last four turns."""
    turns_ahead: Int16
    """Seats that move before this one does again."""
    card_to_play: Int16
    vizier_to_move: Int16
    card_to_draw: Int16


class Holdings(Record):
    coins: Int16
    goods: Int16
    wilds: Int16
    steps: Int16
    students: Int16
    boat_students: Int16


class Cards(Record):
    """The night cards, or the day and starting cards."""

    in_row: Int16
    """Their worth, each times the chance that it is met in time."""
    in_hand: Int16
    secure: Int16
    """The worth of those in the row that are met already."""
    at_stake: Int16
    """The worth of the rest of the row."""
    due_next: Int16
    """The part of `at_stake` that is checked before the vizier moves twice more."""
    held: Int16
    """How many are in hand."""
    likely: Int16
    """In tenths, how many of them all will be met."""


class Owed(Record):
    """Rewards that still await a choice."""

    boat_moves: Int16
    idle_moves: Int16
    """Those that no boat can use."""
    chosen_goods: Int16
    """These count among the goods too."""
    trades: Int16
    tiles: Int16
    buildings: Int16
    action_worth: Int16
    """Of the best that those extra tiles and buildings could be."""
    skill_tile: Int16
    other_worth: Int16


class Boats(Record):
    prospect: Int16
    """Of the best port for each boat under way, less for its distance and for lack of time."""
    at_risk: Int16
    """The part of it that would go to rival boats that are as near to those ports."""
    under_way: Int16
    distance: Int16
    spare: Int16
    """The prospect of one more boat, if it could be paid for."""
    icons_next: Int16
    """Moves that the next card could give, while there is a boat to make them."""


class Reach(Record):
    """The worth of actions that the icons at the vizier's next move would allow."""

    best: Int16
    second: Int16
    """These two are in the next quadrant."""
    anywhere: Int16
    later: Int16
    """As `anywhere`, for all the icons that will still be in the row or the hand after that."""


class Palace(Record):
    affordable: Int16
    """The worth of the best piece that the goods pay for."""
    one_short: Int16
    pieces_left: Int16


class Income(Record):
    """From buildings, at a visit every four turns."""

    worth: Int16
    coins: Int16
    goods: Int16
    wilds: Int16
    steps: Int16
    favour: Int16
    boat_moves: Int16
    actions: Int16
    next_quadrant: Int16
    """The worth of one use of those in the next quadrant."""


class Rivals(Record):
    """Their score if the game ended now, with their `growth`."""

    best: Int16
    mean: Int16
    margin: Int16
    """This seat's lead over the best, on the same terms."""
    stock: Int16
    """Their mean coins and goods, in tenths."""


class Features(Record):
    points: Int16
    """The score if the game ended now, without favour, shame and the night cards in the row."""
    river_points: Int16
    palace_points: Int16
    """These two are part of `points`."""
    growth: Int16
    """What the multipliers would add, if the counts grew as usual."""
    potential: Int16
    """What the counts would add, with the best slot or spot still free for each."""
    favour: Int16
    favour_points: Int16
    spendable_favour: Int16
    deep_disfavour: Int16
    """Spaces beyond halfway to the bottom, while there is time to be shamed."""
    shame_points: Int16
    clock: Clock
    counts: Annotated[list[Int16], Scored]
    multipliers: Annotated[list[Int16], Scored]
    openings: Annotated[list[Int16], Scored]
    """The value of the best slot or spot still free for each tile."""
    at_port: Annotated[list[Int16], Scored]
    river_multipliers: Int16
    palace_multipliers: Int16
    stock: Holdings
    usable: Holdings
    """What there is still time to spend, up to a sensible stock."""
    good_types: Int16
    night: Cards
    day: Cards
    owed: Owed
    boats: Boats
    reach: Reach
    palace: Palace
    income: Income
    next_icons: Annotated[list[Int16], Icon]
    """At the vizier's next move, with the best card in hand for each."""
    hand_icons: Annotated[list[Int16], Icon]
    easiest: Annotated[list[Int16], Line]
    """The icons that the easiest free space needs."""
    easy_turns: Int16
    """Free spaces that need one icon or none."""
    half_rewards: Int16
    """The worth of the board's rewards that lack one tile, while there is time."""
    skill_turns: Int16
    detail: Rivals
