"""What a player of Baghdad looks at: the features that a bot's weights name.

They describe the seat as it will be at the end of its turn (see `outlook.py`). Worths and
prospects are in tenths of a VP, and `heuristics.py` works most of them out.
"""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k
from simkit.kernel import Int16, Record

from ..rules.components import PORTS, QUADRANTS
from ..rules.player import Player
from ..rules.table import Baghdad
from ..rules.vocabulary import Gain, Good, Icon, Line, Scored, Step
from . import heuristics
from .detail import LARGEST, Rivals
from .heuristics import Boats, Cards, Palace, Plans, Reach
from .outlook import Outlook, foresee, growth
from .worths import TENTHS

_LAST_TURNS = 4
_TIME_TO_INVEST = 8
"""With fewer turns left than this, a free slot or spot is less and less likely to be taken."""


class Clock(Record):
    turns_left: Int16
    """The vizier moves that the seat has still to make."""
    late: Int16
    """Counts up through the last four turns."""
    turns_ahead: Int16
    """Seats that move before this one does again."""
    card_to_play: Int16
    """1 while this turn's card is still to be played."""
    vizier_to_move: Int16
    """1 between playing this turn's card and moving the vizier."""
    card_to_draw: Int16
    """1 while this turn's card is still to be drawn."""


class Holdings(Record):
    coins: Int16
    """Coins."""
    goods: Int16
    """Goods of all types."""
    wilds: Int16
    """Wild tokens."""
    steps: Int16
    """Step tokens."""
    students: Int16
    """Skill icons on students that are not yet flipped."""
    boat_students: Int16
    """Boat icons on students that are not yet flipped."""


class Owed(Record):
    boat_moves: Int16
    """Boat moves still to make."""
    idle_moves: Int16
    """Boat moves that no boat can use."""
    chosen_goods: Int16
    """Goods still to choose, which count among the goods too."""
    trades: Int16
    """Port actions still to take."""
    tiles: Int16
    """Extra actions that take a tile."""
    buildings: Int16
    """Extra actions that build."""
    action_worth: Int16
    """The worth of the best that those extra tiles and buildings could be."""
    skill_tile: Int16
    """The turns left, if a skill tile is still to choose."""
    other_worth: Int16
    """The worth of library and palace rewards still to choose."""


class Income(Record):
    worth: Int16
    """The worth of all that the buildings will give, at a visit every four turns."""
    coins: Int16
    """The coins that they will give, in quarters."""
    goods: Int16
    """The goods that they will give, in quarters."""
    wilds: Int16
    """The wild tokens that they will give, in quarters."""
    steps: Int16
    """The step tokens that they will give, in quarters."""
    favour: Int16
    """The favour that they will give, in quarters."""
    boat_moves: Int16
    """The boat moves that they will give, in quarters."""
    actions: Int16
    """The extra actions that they will give, in quarters."""
    next_quadrant: Int16
    """The worth of one use of those in the next quadrant."""


class Features(Record):
    points: Int16
    """The score if the game ended now, without favour, shame and the night cards in the row."""
    river_points: Int16
    """The part of `points` that comes from the ports."""
    palace_points: Int16
    """The part of `points` that comes from the palace's columns."""
    growth: Int16
    """What the multipliers would add, if the counts grew as usual."""
    potential: Int16
    """What the counts would add, with the best slot or spot still free for each."""
    favour: Int16
    """The marker's spaces above the start of the favour track, or below it."""
    favour_points: Int16
    """The VP of that space."""
    spendable_favour: Int16
    """Favour above the start that there is still time to spend."""
    deep_disfavour: Int16
    """Spaces beyond halfway to the bottom, while there is time to be shamed."""
    shame_points: Int16
    """The VP that shame tokens will cost."""
    clock: Clock
    """How far the game and the turn have come."""
    counts: Annotated[list[Int16], Scored]
    """What each scoring tile counts."""
    multipliers: Annotated[list[Int16], Scored]
    """What the seat's boats or architects multiply each scoring tile by."""
    openings: Annotated[list[Int16], Scored]
    """The value of the best slot or spot still free for each tile."""
    at_port: Annotated[list[Int16], Scored]
    """1 for each scoring tile that lies at a port."""
    river_multipliers: Int16
    """The multipliers at the ports, added."""
    palace_multipliers: Int16
    """The multipliers in the palace, added."""
    stock: Holdings
    """What the seat holds."""
    usable: Holdings
    """What there is still time to spend, up to a sensible stock."""
    good_types: Int16
    """Different types of goods held, while there is time to spend them."""
    night: Cards
    """The night cards in the row and in hand."""
    day: Cards
    """The day and starting cards in the row and in hand."""
    owed: Owed
    """Rewards that still await a choice."""
    boats: Boats
    """What the boats that are not in port will bring."""
    reach: Reach
    """The actions that the icons at the vizier's next move would allow."""
    palace: Palace
    """What there is to build in the palace."""
    income: Income
    """What the seat's buildings will give."""
    next_icons: Annotated[list[Int16], Icon]
    """The icons at the vizier's next move, with the best card in hand for each."""
    hand_icons: Annotated[list[Int16], Icon]
    """The icons on the cards in hand."""
    easiest: Annotated[list[Int16], Line]
    """The icons that the easiest free space of each line needs."""
    easy_turns: Int16
    """Free spaces that need one icon or none, times the turns left."""
    half_rewards: Int16
    """The worth of the board's rewards that lack one tile, while there is time."""
    skill_turns: Int16
    """The turns left, if the seat has a skill tile."""
    detail: Rivals
    """How the rivals stand."""


@f.trusted
def features(game: Baghdad, player: Player, seen: Features) -> None:
    outlook, plans = k.fresh(Outlook), k.fresh(Plans)
    foresee(game, player, outlook)
    heuristics.weigh_cards(game, player, outlook, plans, seen.night, seen.day)
    heuristics.weigh_palace(game, player, outlook, plans, seen.palace)
    heuristics.weigh_boats(game, player, outlook, plans, seen.boats)
    seen.easy_turns = heuristics.weigh_lines(game, player, outlook, plans) * outlook.turns
    heuristics.weigh_reach(game, player, outlook, plans, seen.reach)
    if seen.boats.under_way and outlook.plays and plans.best_card[Icon.BOAT]:
        seen.boats.icons_next = plans.next_icons[Icon.BOAT]
    _describe_time(game, player, outlook.turns, seen.clock)
    _describe_income(player, outlook, seen.income)
    _describe_points(game, outlook, plans, seen)
    _describe_stock(game, outlook, seen)
    _describe_owed(player, outlook, plans, seen.owed)
    _describe_board(player, outlook, plans, seen)


def settled(game: Baghdad, player: Player) -> bool:
    """A move is unfinished while a reward awaits its choice, or the vizier its action."""
    is_midway = game.step in (Step.REWARD, Step.BOATS, Step.VISIT, Step.REFILL)
    return player is not game.active or not (is_midway or game.owed[Gain.GOOD])


def _describe_time(game: Baghdad, player: Player, turns: int, clock: Clock) -> None:
    clock.turns_left, clock.late = turns, max(_LAST_TURNS - turns, 0)
    ahead, step = player.seat - game.active.seat, game.step
    clock.turns_ahead = ahead + len(game.players) * (ahead < 0)
    if player is game.active:
        clock.card_to_play, clock.vizier_to_move = step.is_before_play, step.is_before_vizier
        clock.turns_ahead = 0 if step.is_before_play or step.is_before_vizier else len(game.players)
        clock.card_to_draw = game.undrawn > 0 and not step.has_drawn


def _describe_points(game: Baghdad, outlook: Outlook, plans: Plans, seen: Features) -> None:
    nights = TENTHS * outlook.counts[Scored.NIGHT_CARDS] + seen.night.likely
    nights += growth(
        game, Scored.NIGHT_CARDS, max(outlook.plays - game.row_slots, 0), outlook.plays
    )
    outlook.finals[Scored.NIGHT_CARDS] = nights
    for place in range(PORTS):
        seen.at_port[game.scoring_tiles[place]] = 1
    points, grown, potential = outlook.points + outlook.stock[Gain.VP], 0, 0
    river = palace = at_ports = in_palace = 0
    for tile in Scored:
        count, multiplier = outlook.counts[tile], outlook.multipliers[tile]
        seen.counts[tile], seen.multipliers[tile] = count, multiplier
        seen.openings[tile] = plans.openings[tile]
        boats = multiplier * seen.at_port[tile]
        river, at_ports = river + boats * count, at_ports + boats
        palace, in_palace = palace + (multiplier - boats) * count, in_palace + multiplier - boats
        points += outlook.points_each[tile] * count
        grown += (multiplier + outlook.points_each[tile]) * (outlook.finals[tile] - TENTHS * count)
        potential += plans.openings[tile] * count
    seen.river_points, seen.river_multipliers = river, at_ports
    seen.palace_points, seen.palace_multipliers = palace, in_palace
    seen.points, seen.growth = points + river + palace, min(grown, LARGEST)
    seen.potential = _while_there_is_time(TENTHS * potential, outlook)


def _while_there_is_time(worth: int, outlook: Outlook) -> int:
    return min(worth * min(outlook.turns, _TIME_TO_INVEST) // _TIME_TO_INVEST, LARGEST)


def _describe_stock(game: Baghdad, outlook: Outlook, seen: Features) -> None:
    stock, usable = seen.stock, seen.usable
    turns, favour = outlook.turns, outlook.stock[Gain.FAVOUR]
    seen.favour, seen.favour_points = favour, game.favour_points(favour)
    seen.spendable_favour = min(max(favour, 0), 2 * turns)
    seen.deep_disfavour = min(max(-favour - game.top_favour // 2, 0), turns)
    seen.shame_points = outlook.shame * game.shame_points
    stock.coins, stock.goods = outlook.stock[Gain.COINS], outlook.goods()
    stock.wilds, stock.steps = outlook.stock[Gain.WILDS], outlook.stock[Gain.STEPS]
    types = sum(outlook.stock[good] > 0 for good in Good) + outlook.stock[Gain.GOOD]
    seen.good_types = min(types, len(Good), 2 * turns)
    stock.boat_students = outlook.students[Icon.BOAT]
    stock.students = sum(outlook.students) - stock.boat_students
    usable.coins, usable.goods = min(stock.coins, 7, 3 * turns), min(stock.goods, 5, 2 * turns)
    usable.wilds, usable.steps = min(stock.wilds, 3, turns), min(stock.steps, 3, turns)
    usable.students = min(stock.students, 3, turns)
    usable.boat_students = min(stock.boat_students, outlook.plays)


def _describe_owed(player: Player, outlook: Outlook, plans: Plans, owed: Owed) -> None:
    def worth(line: Line) -> int:
        return heuristics.worth_with(line, outlook.icons(line.skill), outlook, plans)

    stock = outlook.stock
    owed.boat_moves, owed.idle_moves = stock[Gain.BOAT_MOVES], outlook.idle_moves
    owed.chosen_goods, owed.trades = stock[Gain.GOOD], stock[Gain.TRADE]
    owed.tiles = stock[Gain.TILE] + stock[Gain.CHEAP_TILE]
    owed.buildings = stock[Gain.BUILDING] + stock[Gain.CHEAP_BUILDING]
    owed.skill_tile = outlook.turns if stock[Gain.SKILL_TILE] and not player.skill_tile else 0
    owed.other_worth = outlook.unchosen
    if owed.tiles or owed.buildings:
        best_tile = max(worth(Line.ARTIFACTS), worth(Line.PATIENTS), worth(Line.STUDENTS))
        owed.action_worth = owed.tiles * best_tile + owed.buildings * worth(Line.HOUSES)


def _describe_income(player: Player, outlook: Outlook, income: Income) -> None:
    turns, worth, each = outlook.turns, outlook.income_worth, outlook.income
    income.coins, income.favour = turns * each[Gain.COINS], turns * each[Gain.FAVOUR]
    income.wilds, income.steps = turns * each[Gain.WILDS], turns * each[Gain.STEPS]
    income.goods = turns * (each[Gain.GOOD] + sum(each[good] for good in Good))
    income.boat_moves = turns * each[Gain.BOAT_MOVES]
    actions = (Gain.TILE, Gain.CHEAP_TILE, Gain.BUILDING, Gain.CHEAP_BUILDING)
    income.actions = turns * sum(each[gain] for gain in actions)
    income.worth = min(worth * max(2 * turns - 3, 0) // (2 * QUADRANTS), LARGEST)
    if player.vizier and turns:
        ahead = k.members(player.working[player.vizier.quadrant % QUADRANTS])
        income.next_quadrant = sum(player.building(place).worth for place in ahead)


def _describe_board(player: Player, outlook: Outlook, plans: Plans, seen: Features) -> None:
    rewards = player.board.rewards
    half = sum(one.worth * (k.bit_count(one.spaces & outlook.used) == 1) for one in rewards)
    seen.half_rewards = _while_there_is_time(half, outlook)
    seen.skill_turns = outlook.turns if player.skill_tile else 0
    for icon in Icon:
        seen.next_icons[icon], seen.hand_icons[icon] = plans.next_icons[icon], plans.in_hand[icon]
    for line in Line:
        seen.easiest[line] = plans.easiest[line]
