"""What a player of Ezra and Nehemiah looks at: the features that a bot's weights name.

`measuring.py` fills them in. Worths and prospects are rough guesses, from `heuristics.py`.
"""

from typing import Annotated

from simkit.kernel import Int16, Record, Rows

from ..rules.board import ROWS
from ..rules.values import CHARACTERS, SCROLLS
from ..rules.vocabulary import Blessing, Colour, Good, TileType

ByColour = Annotated[list[Int16], Colour]
ByCharacter = Annotated[list[Int16], Rows("characters", CHARACTERS)]


class Clock(Record):
    players: Int16
    """The number of players."""
    turns_left: Int16
    """Cards that the player has still to play in the game."""
    days_to_sabbath: Int16
    """Cards that the player has still to play in this round."""
    sabbaths_left: Int16
    """Sabbaths still to be scored."""
    seats_after_shofar: Int16
    """How many players act before this one on each day of the round."""
    in_prep: Int16
    """1 during the player's own prep."""
    in_turn: Int16
    """1 during the player's own turn."""
    last_round: Int16
    """1 in the last round."""
    judgment_due: Int16
    """1 while the player's prep has the judgment still to face."""
    bonuses_due: Int16
    """Bonuses of scrolls and tiles that the player's prep has still to take."""


class Tucks(Record):
    income: Int16
    """What the tucked cards would score at the Sabbaths left."""
    outlook: Int16
    """What the tucks to come would score, if each took the best card left."""
    best_on_board: Int16
    """What the best card played this round would score at the Sabbaths left."""
    best_in_hand: Int16
    """What the best card in hand would score at the Sabbaths left."""


class Larder(Record):
    mouths: Int16
    """Workers to feed at the next Sabbath, counting the free ones as Farmers."""
    meals: Int16
    """Workers to feed, times the feedings left."""
    gap: Int16
    """Food owed at the next feeding and not yet in hand."""
    short: Int16
    """Food that would still be lacking at the next feeding, if every free worker farmed."""
    farmer_yield: Int16
    """The most food that one Farmer yields."""


class AltarView(Record):
    space: Int16
    """The marker's space on the altar track."""
    space_turns: Int16
    """The marker's space, times the turns left."""
    rank: Int16
    """The player's place in altar order, from 1 for the leader."""
    lead: Int16
    """Spaces ahead of the best rival, negative when behind."""
    reward_due: Int16
    """The leader's rewards still to come, while the player leads."""
    to_middle: Int16
    """Steps needed to be between the prophets at the next judgment."""
    to_right: Int16
    """Steps needed to be beyond both prophets at the next judgment."""
    next_judgment: Int16
    """The next judgment's worth if the marker moved no further, in tenths of a VP."""
    later_judgments: Int16
    """The later judgments' worth if the marker moved no further, in tenths of a VP."""
    bonuses_ahead: Int16
    """The worth of the next two spaces' bonuses, in tenths of a VP."""


class TurnView(Record):
    card_to_play: Int16
    """1 while this turn's card is still to be played."""
    colour_to_choose: Int16
    """1 once the card is played, until the main action is chosen."""
    chosen: ByColour
    """1 for the colour of this turn's main action."""
    banners: ByColour
    """Banners left for each colour of action that is still open."""
    prospect: ByColour
    """What those banners could still buy, in tenths of a VP above the cost."""
    best_prospect: Int16
    """The prospect of the best colour that is still open."""
    elder_gain: Int16
    """How much an Elder would add to the best prospect, less a worker's usual yield."""
    can_build: Int16
    """1 if the grey banners could clear and build a wall or a gate."""
    scribe_row: Int16
    """The highest row that the blue banners could put a Scribe in."""
    idle_levites: Int16
    """Levites that have yet to work in this red action."""
    auxiliary_open: Int16
    """1 while this turn's trade or flip is unused."""
    trader_open: Int16
    """1 while a free worker could still be this turn's Trader."""
    elder_open: Int16
    """1 while a free worker could still be this turn's Elder."""


class Owed(Record):
    basics: Int16
    """Basic resources earned and still to be chosen."""
    blessings: Int16
    """Blessings earned and still to be taken."""
    steps: Int16
    """Steps earned and still to be taken, on the altar or the map."""
    retrievals: Int16
    """Retrievals of a Trader or an Elder earned and still to be made."""
    flips: Int16
    """Free flips earned and still to be made."""
    walls: Int16
    """1 while a new wall awaits its card."""
    connections: Int16
    """The worth of the connections that a new wall or gate has yet to pay, in tenths of a VP."""
    other_choices: Int16
    """Further sales, and the choices that scrolls give, still to come."""


class Rivals(Record):
    margin: Int16
    """The player's lead over the best rival, in score with the tucked cards' income."""
    best: Int16
    """The highest of the rivals' scores if the game ended now, with their tucked cards' income."""
    mean: Int16
    """The mean of the rivals' scores if the game ended now, with their tucked cards' income."""
    most_levites: Int16
    """The most Levites that a rival has."""
    workers: Int16
    """The rivals' mean number of workers out of the reserve, in tenths."""
    scribes: Int16
    """The rivals' mean number of Scribes, in tenths."""
    goods: Int16
    """The rivals' mean goods, in tenths of a silver."""


class Features(Record):
    points: Int16
    """The score if the game ended now, without the altar's lead and the goods."""
    lead_points: Int16
    """The VP for leading on the altar, while the player does."""
    silver_points: Int16
    """The VP that the goods would score if the game ended now."""
    goods_worth: Int16
    """What the goods would score in tenths of a VP, not rounded down to whole points."""
    working_goods: Int16
    """The goods' worth, times the share of the player's turns still to come."""
    clock: Clock
    """How far the game has come."""
    tucks: Tucks
    """What characters will score."""
    goods: Annotated[list[Int16], Good]
    """Goods held of each kind."""
    usable: Annotated[list[Int16], Good]
    """Goods that there is still time to spend, up to a sensible stock."""
    excess: Int16
    """Resources beyond the spaces of the Guards tile."""
    food: Larder
    """How well the workers can be fed."""
    free_workers: Int16
    """Workers with no job."""
    reserve: Int16
    """Workers still in the bank."""
    work: Int16
    """Jobs that the player's workers can still do: one each in every round."""
    levites: Int16
    """The player's Levites."""
    gatekeepers: Int16
    """The player's Gatekeepers, those on corners too."""
    walls: Int16
    """Walls built."""
    scribes: Annotated[list[Int16], ROWS]
    """Scribes in each row, from the bottom."""
    blessings: Annotated[list[Int16], Blessing]
    """Blessings of each colour."""
    blessing_sets: Int16
    """Complete sets of blessings."""
    next_set: Int16
    """The colours already there for the next set of blessings."""
    altar: AltarView
    """Where the player stands on the altar."""
    offerings: Int16
    """Resources burned so far, for a style to favour or to shun."""
    next_tent_bonus: Int16
    """The worth of the tent's next step, in tenths of a VP."""
    next_wall_card: Int16
    """The worth of a wall card that was left on top of the deck, in tenths of a VP."""
    actions: ByColour
    """Main actions taken so far of each colour."""
    showing: ByColour
    """Banners on the piles and tucked cards, while the round has a turn left to use them."""
    strongest_colour: Int16
    """The most banners showing of one colour."""
    in_hand: ByColour
    """Banners on all the cards in hand."""
    next_banners: ByColour
    """The most banners that could show after the next card, while the round has a turn left."""
    levite_affordable: Int16
    """1 if the player has the worker and the food for another Levite."""
    flips_affordable: Int16
    """Tiles that the player could pay to flip."""
    flip_gaps: Annotated[list[Int16], TileType]
    """The goods that the player lacks to flip each tile."""
    levite_turns: Int16
    """Levites, times the turns left."""
    banner_turns: ByColour
    """Permanent banners, times the turns left."""
    developed_turns: Annotated[list[Int16], TileType]
    """For each developed tile, the turns and preps left."""
    storage: Int16
    """The spaces on the front of the Guards tile."""
    open_sites: Int16
    """Wall and gate spaces that are still unbuilt."""
    open_scrolls: Int16
    """Scrolls that a Scribe could go on."""
    temple_spaces: Int16
    """Empty spaces in the temple."""
    turn: TurnView
    """The turn in progress, or all zero outside the player's own."""
    owed: Owed
    """What the player has earned and not yet collected."""
    scrolls: Annotated[list[Int16], Rows("scrolls", SCROLLS)]
    """For each scroll that the player has, the turns and preps left."""
    tucked: ByCharacter
    """For each character that the player has tucked, the Sabbaths left."""
    unplayed: ByCharacter
    """1 for each character in hand."""
    trades: ByCharacter
    """1 for the card just played, until the turn's auxiliary action is used."""
    detail: Rivals
    """How the rivals stand."""
