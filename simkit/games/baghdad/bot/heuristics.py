"""Guesses, in tenths of a VP, at what cards, boats and icons will bring. No rule reads them."""

from typing import Annotated

import simkit.kernel as k
from simkit.kernel import Int16, Int32, Record

from ..ledger import PERCENT
from ..rules.components import FAR, PORTS, QUADRANTS, Card, Water
from ..rules.player import Player
from ..rules.table import Baghdad
from ..rules.vocabulary import Gain, Icon, Line, Scored, Step, Tally
from .outlook import Outlook, building_worth, piece_worth
from .worths import LONGEST_WAIT, MOST_EFFORT, TENTHS

_EFFORT_FROM_HAND = 3
_TILE_WORTHS = (25, 14, 12, 25)
"""Of each kind of city tile, apart from the scoring tiles."""
_HELPER = 22
"""A wild token or a student."""
_NO_SPACE = 6
_DETOUR = 5
"""The moves that a boat needs after a full port has turned it away."""


class Cards(Record):
    in_row: Int16
    """The worth of those in the row, each times the chance that it is met in time."""
    in_hand: Int16
    """The worth of those in hand, each times the chance that it is met in time."""
    secure: Int16
    """The worth of those in the row that are met already."""
    at_stake: Int16
    """The worth of those in the row that are not yet met."""
    due_next: Int16
    """The part of `at_stake` that is checked before the vizier moves twice more."""
    held: Int16
    """How many are in hand."""
    likely: Int16
    """In tenths, how many of them all will be met."""


class Boats(Record):
    prospect: Int16
    """The worth of the best port for each boat under way, less for distance and lack of time."""
    at_risk: Int16
    """The part of `prospect` that would go to rival boats that are as near to those ports."""
    under_way: Int16
    """Boats on the start space or on their way to a port."""
    distance: Int16
    """The moves that those boats need to reach their best ports."""
    spare: Int16
    """The prospect of one more boat, if it could be paid for."""
    icons_next: Int16
    """Moves that the next card could give, while there is a boat to make them."""


class Reach(Record):
    best: Int16
    """The worth of the best action in the next quadrant that the icons would allow."""
    second: Int16
    """The worth of the second best kind of action there."""
    anywhere: Int16
    """The worths of all the kinds of action that the icons would allow, added."""
    later: Int16
    """As `anywhere`, for the icons that will still be in the row or the hand after that move."""


class Palace(Record):
    affordable: Int16
    """The worth of the best piece that the goods pay for."""
    one_short: Int16
    """The worth of the best piece that one more good would pay for."""
    pieces_left: Int16
    """Pieces that nobody has built yet."""


class Plans(Record):
    """Working space that one guess leaves for the next."""

    pull: Annotated[list[Int32], Tally]
    """What one more of each would add to the cards' prospects."""
    in_hand: Annotated[list[Int32], Icon]
    best_card: Annotated[list[Int32], Icon]
    next_icons: Annotated[list[Int32], Icon]
    later_icons: Annotated[list[Int32], Icon]
    openings: Annotated[list[Int32], Scored]
    ports: Annotated[list[Int32], PORTS]
    runners_up: Annotated[list[Int32], PORTS]
    """The worth of each port's next slot, and of the one after it."""
    worths: Annotated[list[Int32], Line]
    """Of one more placement on each line, or 0 if it could not be paid for."""
    easiest: Annotated[list[Int32], Line]


def weigh_cards(
    game: Baghdad, player: Player, outlook: Outlook, plans: Plans, nights: Cards, days: Cards
) -> None:
    """A day card counts only if it has time to slide off."""
    for card in player.hand:
        for icon, shown in card.icons.items():
            plans.in_hand[icon] += shown
            plans.best_card[icon] = max(plans.best_card[icon], shown)
    is_own, last = player is game.active, game.row_slots - 1
    unmoved = is_own and game.step.is_before_vizier

    def weigh(card: Card, kept: int, plays: int, turns: int) -> None:
        effort, lacking = _effort(game, player, card, kept, plays, outlook, plans)
        chances = game.chances[min(turns, LONGEST_WAIT)]
        chance = chances[min(effort, MOST_EFFORT)]
        if lacking is not None:
            nearer = chances[min(effort - game.efforts[lacking], MOST_EFFORT)]
            plans.pull[lacking] += card.worth * (nearer - chance) // PERCENT
        _add_card(nights if card.night else days, card.worth, chance, kept > 0, turns)

    for slot in range(len(player.row) + (is_own and game.step == Step.CHECK)):
        held = player.row[slot] if slot < len(player.row) else player.leaving
        if held and (held.night or last - slot < outlook.plays):
            plays, turns = min(last - slot, outlook.plays), last - slot + unmoved
            weigh(held, game.row_slots - plays, plays, min(turns, outlook.turns))
    for card in player.hand:
        if card.night or outlook.plays > game.row_slots:
            weigh(card, 0, min(last, outlook.plays - 1), min(outlook.turns, game.row_slots + 2))


def _effort(
    game: Baghdad, player: Player, card: Card, kept: int, plays: int, outlook: Outlook, plans: Plans
) -> tuple[int, Tally | None]:
    """That of meeting a card, and the last count that it lacks.

    It is checked after so many `plays`, beside the first `kept` cards of the row: 0 if in hand.
    """
    effort, lacking = 0, None
    for what, least in card.needs:
        if what.is_icon:
            icon = what.icon
            own = 0 if kept else card.icons[icon]
            gap = least - own - _icons_kept(game, player, kept, icon)
            if gap > 0:
                from_hand = min(gap, plans.in_hand[icon] - own, plays * plans.best_card[icon])
                drawn = (gap - from_hand) * game.efforts[what]
                effort += from_hand * _EFFORT_FROM_HAND + drawn if plays > 0 else MOST_EFFORT
        elif least > outlook.counts[what]:
            effort += (least - outlook.counts[what]) * game.efforts[what]
            lacking = what
    return effort, lacking


def _add_card(cards: Cards, worth: int, chance: int, is_in_row: bool, turns: int) -> None:
    cards.likely += chance // TENTHS
    if not is_in_row:
        cards.in_hand += worth * chance // PERCENT
        cards.held += 1
        return
    cards.in_row += worth * chance // PERCENT
    cards.secure += worth if chance == PERCENT else 0
    cards.at_stake += 0 if chance == PERCENT else worth
    cards.due_next += worth if chance < PERCENT and turns == 1 else 0


def _icons_kept(game: Baghdad, player: Player, kept: int, icon: Icon) -> int:
    """Those now in sight that will still count when a card is checked."""
    lost = sum(player.row[slot].icons[icon] for slot in range(kept, len(player.row)))
    if player.leaving and kept < game.row_slots:
        lost += player.leaving.icons[icon]
    return player.icons[icon] - lost


def weigh_palace(
    game: Baghdad, player: Player, outlook: Outlook, plans: Plans, view: Palace
) -> None:
    held, affordable, one_short = outlook.goods_as_bits(), 0, 0
    can_build = outlook.turns and player.board.lines[Line.ARCHITECTS] & ~outlook.used
    for piece in game.open_pieces(outlook.unbuilt):
        tile = game.scoring_tiles[piece.place]
        plans.openings[tile] = max(plans.openings[tile], piece.spot)
        lacking = k.bit_count(piece.cost_bits & ~held) - outlook.stock[Gain.GOOD]
        if can_build and lacking <= 1:
            worth = piece_worth(game, piece, outlook)
            one_short = max(one_short, worth)
            affordable = max(affordable, worth if lacking <= 0 else 0)
    plans.worths[Line.ARCHITECTS] = view.affordable = affordable
    view.one_short, view.pieces_left = one_short, k.bit_count(outlook.unbuilt)


def _weigh_ports(game: Baghdad, outlook: Outlook, plans: Plans) -> int:
    """Gives the worth of the best."""
    docking = TENTHS * (outlook.multipliers[Scored.PORT_BOATS] + 1) + plans.pull[Tally.PORT_BOATS]
    for number, port in enumerate(game.ports):
        tile = game.scoring_tiles[number]
        for place in range(port.docked, min(port.docked + 2, len(port.open_slots))):
            slot = port.open_slots[place]
            worth = slot.points * outlook.finals[tile] + slot.worth + docking
            if place == port.docked:
                plans.openings[tile], plans.ports[number] = slot.points, worth
            else:
                plans.runners_up[number] = worth
    return max(max(plans.ports), 0)


def weigh_boats(game: Baghdad, player: Player, outlook: Outlook, plans: Plans, view: Boats) -> None:
    best = _weigh_ports(game, outlook, plans)
    rivals = 0
    for other in game.players:
        for boat in other.boats if other is not player else ():
            rivals |= boat.bit
    moves = outlook.stock[Gain.BOAT_MOVES] + outlook.students[Icon.BOAT] + outlook.plays
    for boat in player.boats:
        if not boat.port:
            worth, safe, distance = _best_voyage(game, boat, moves, best, rivals, plans)
            view.prospect += worth
            view.at_risk += max(worth - safe, 0)
            view.under_way += 1
            view.distance += distance
            moves = max(moves - distance, 0)
    if player.has_boat_for_sale and player.boat_price <= outlook.stock[Gain.COINS]:
        view.spare = _best_voyage(game, game.start_space, moves, best, rivals, plans)[0]


def _best_voyage(
    game: Baghdad, here: Water, moves: int, best: int, rivals: int, plans: Plans
) -> tuple[int, int, int]:
    """With so many moves likely to come: its worth, its worth if races are lost, and its length."""
    most, safe, length = -1, 0, 0
    for port, distance in enumerate(here.moves_to):
        if distance != FAR:
            distance += 0 if plans.ports[port] else _DETOUR
            nearness = max(90 - 9 * distance, 10)
            in_time = min(max(60 + 15 * (moves - distance), 0), 30 * moves, PERCENT)
            worth = (plans.ports[port] or best) * nearness * in_time
            is_raced = rivals & game.ports[port].approaches[distance]
            safe = max(safe, plans.runners_up[port] * nearness * in_time if is_raced else worth)
            if worth > most:
                most, length = worth, distance
    return max(most, 0) // (PERCENT * PERCENT), safe // (PERCENT * PERCENT), length


def weigh_lines(game: Baghdad, player: Player, outlook: Outlook, plans: Plans) -> int:
    """Gives how many free spaces need one icon or none."""
    for is_lower in (False, True):
        building = game.on_offer(outlook.counts[Tally.BUILDINGS], is_lower)
        if building and building.cost <= outlook.stock[Gain.COINS]:
            worth = max(building_worth(building, outlook), 1)
            plans.worths[Line.HOUSES] = max(plans.worths[Line.HOUSES], worth)
    for kind, worth in enumerate(_TILE_WORTHS):
        plans.worths[kind] = worth
    board, hope, easy = player.board, min(outlook.turns, TENTHS) // 2, 0
    for line in Line:
        spaces, worth = board.lines[line] & ~outlook.used, plans.worths[line]
        if worth:
            worth += TENTHS * outlook.multipliers[line] + hope * plans.openings[line]
        plans.worths[line] = worth + plans.pull[line] if worth and spaces else 0
        plans.easiest[line] = sum(not spaces & board.met_by[icons] for icons in range(_NO_SPACE))
        easy += k.bit_count(spaces & board.met_by[1])
    return easy


def weigh_reach(game: Baghdad, player: Player, outlook: Outlook, plans: Plans, view: Reach) -> None:
    unmoved = player is game.active and game.step.is_before_vizier
    leaving = player.row[-1] if len(player.row) == game.row_slots else player.leaving
    for icon in Icon:
        staying = outlook.icons(icon) - (leaving.icons[icon] if leaving else 0)
        plans.later_icons[icon] = staying + plans.in_hand[icon]
        after_playing = staying + plans.best_card[icon]
        plans.next_icons[icon] = outlook.icons(icon) if unmoved else after_playing
    if not outlook.turns:
        return
    ahead = game.quadrants[player.vizier.quadrant % QUADRANTS] if player.vizier else -1
    best = second = anywhere = later = 0
    for line in Line:
        is_met_later = plans.later_icons[line.skill] >= plans.easiest[line]
        later += plans.worths[line] * is_met_later
        worth = worth_with(line, plans.next_icons[line.skill], outlook, plans)
        anywhere += worth
        if line == Line.ARCHITECTS or game.offering[line] & ahead:
            best, second = max(best, worth), max(second, min(best, worth))
    view.best, view.second, view.anywhere = best, second, anywhere
    view.later = later if outlook.turns > 1 else 0


def worth_with(line: Line, icons: int, outlook: Outlook, plans: Plans) -> int:
    """Of a placement on a line, less the wild tokens and students for the icons that it lacks."""
    lacking = plans.easiest[line] - icons
    is_met = lacking <= outlook.stock[Gain.WILDS] + outlook.students[line.skill]
    return is_met * max(plans.worths[line] - _HELPER * max(lacking, 0), 0)
