"""Setting up (BG-1 to BG-15, BG-104 to BG-107), and granting an experiment's items."""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Origin
from .board import count_tile
from .buildings import own_building, turn_up_building
from .city import refill_city
from .components import (
    DECK_ROWS,
    LEVELS,
    PORTS,
    SPACES,
    Baghdad,
    Board,
    Building,
    Card,
    DayCard,
    LibraryReward,
    NightCard,
    Player,
    Skill,
    Tile,
)
from .vocabulary import Gain, Ground, Line, Luck, Placing, Scored


class _Dealt(k.Record):
    boards: Annotated[list[k.Int16], k.Seats(4)]


def set_up(game: Baghdad) -> None:
    """Whoever is drawn to go first is called seat 1."""
    game.unbuilt = sum(game.pieces_of.values())
    deal_scoring_tiles(game)
    deal_cards(game)
    deal_boards(game)
    set_up_city(game)


def deal_scoring_tiles(game: Baghdad) -> None:
    """Tiles forced to a place go first, then those forced to an area, then the rest."""
    free = list(range(len(Scored)))
    for tile in sorted(Scored, key=lambda tile: -game.layout[tile]):
        place = game.draw([one for one in free if allows(game.layout[tile], one)], Luck.LAYOUT)
        game.scoring_tiles[place] = tile
        free.remove(place)


def allows(placing: Placing, place: int) -> bool:
    area = Placing.RIVER if place < PORTS else Placing.PALACE
    return placing in (Placing.ANYWHERE, area, Placing(Placing.PORT_1 + place))


def deal_cards(game: Baghdad) -> None:
    for day in game.day_cards:
        for _ in range(day.copies * (day.players <= len(game.players))):
            game.day_deck.append(day)
            game.card_of_day(day).in_play += 1
    for night in game.night_cards:
        for _ in range(night.copies * (night.players <= len(game.players))):
            game.night_deck.append(night)
            game.card_of_night(night).in_play += 1
    game.undrawn = len(game.day_deck) + len(game.night_deck)
    for slot in range(game.display_slots):
        game.display[slot] = game.card_of_day(game.draw(game.day_deck, Luck.DAY_DECK))


def deal_boards(game: Baghdad) -> None:
    """By the rules a hand goes with the board of its letter. The data's `traits` can part them."""
    dealt, left = k.fresh(_Dealt).boards, list(range(len(game.boards)))
    for player in game.players:
        dealt[player.seat] = game.draw(left, Luck.BOARDS)
    k.seat_traits(game.dice, game.traits.board, Luck.BOARDS, len(game.players), dealt)
    for player in game.players:
        game.ledger.players[player.seat].board = dealt[player.seat]
        player.board = game.boards[dealt[player.seat]]
    k.seat_traits(game.dice, game.traits.hand, Luck.HANDS, len(game.players), dealt)
    for player in game.players:
        game.ledger.players[player.seat].hand = dealt[player.seat]
        set_up_player(game, player, game.boards[dealt[player.seat]])


def set_up_player(game: Baghdad, player: Player, letter: Board) -> None:
    for position, starting in enumerate(game.starting_cards):
        if starting.hand is letter:
            card = game.cards[2 * DECK_ROWS + position]
            player.hand.append(card)
            card.in_play += 1
    player.boats.append(game.start_space)
    player.receive(Gain.COINS, game.start.coins[player], Origin.START)
    player.receive(Gain.FAVOUR, game.start.favour[player], Origin.START)


def set_up_city(game: Baghdad) -> None:
    game.offering[Line.HOUSES] = game.grounds[Ground.SITE]
    game.offering[Line.ARCHITECTS] = game.grounds[Ground.PALACE]
    for tile in game.tiles:
        f.add(tile, game.bag, tile.copies[0])
    refill_city(game)
    for tile in game.tiles:
        f.add(tile, game.bag, tile.copies[1])
        f.add(tile, game.second_set, tile.copies[2])
    for position, building in enumerate(game.buildings):
        game.stacks[building.level - 1].face_down |= (not building.banned) << position
    for level in range(LEVELS):
        game.stacks[level].lower = turn_up_building(game, level)
        game.stacks[level].top = turn_up_building(game, level)


# Each grant is an extra copy, so that the rest of the deal stays as it was.


def grant_day_card(game: Baghdad, player: Player, card: DayCard) -> None:
    """An extra copy, in hand from set-up in place of the last starting card."""
    swap_in(player, game.card_of_day(card))


def grant_night_card(game: Baghdad, player: Player, card: NightCard) -> None:
    """An extra copy, in hand from set-up in place of the last starting card."""
    swap_in(player, game.card_of_night(card))


def swap_in(player: Player, card: Card) -> None:
    place = max((place for place, one in enumerate(player.hand) if one.starting), default=0)
    player.hand[place].in_play -= 1
    player.hand[place] = card
    card.in_play += 1


def grant_building(game: Baghdad, player: Player, building: Building) -> None:
    """An extra copy, free, in quadrant 1 from set-up, that no count includes."""
    own_building(player, building, LEVELS + (player.buildings[LEVELS] is not None), 1)


def grant_tile(game: Baghdad, player: Player, tile: Tile) -> None:
    """An extra copy, free, on the first space of its kind from set-up."""
    space = next(k.members(player.free_spaces(Line(tile.kind))))
    player.used |= 1 << space
    f.add(tile, player.tiles)
    count_tile(player, tile, space % SPACES)
    player.grants.append((tile, None))


def grant_library_reward(game: Baghdad, player: Player, reward: LibraryReward) -> None:
    """Its reward, with no token, once the seat has played its first card."""
    player.grants.append((None, reward))


def grant_skill_tile(game: Baghdad, player: Player, skill: Skill) -> None:
    """An extra copy's icon from set-up, beside any tile taken later."""
    player.icons[skill.icon] += 1
    player.granted_icons[skill.icon] += 1


GRANTS = (
    *(grant_day_card, grant_night_card, grant_building),
    *(grant_tile, grant_library_reward, grant_skill_tile),
)
