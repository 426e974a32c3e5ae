"""Setting up (BG-1 to BG-15, BG-104 to BG-107)."""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Origin
from .buildings import turn_up_building
from .city import refill_city
from .components import DECK_ROWS, LEVELS, PORTS, Board
from .player import Player
from .table import Baghdad
from .vocabulary import Gain, Ground, Line, Luck, Placing, Scored

_DEALT = dict.fromkeys(Placing, 0) | {Placing.PALACE: 1, Placing.RIVER: 2, Placing.ANYWHERE: 3}


class _Letters(k.Record):
    boards: Annotated[list[k.Int16], k.Seats(4)]


def set_up(game: Baghdad) -> None:
    """Whoever is drawn to go first is called seat 1."""
    game.active, game.unbuilt = game.players[0], sum(game.pieces_of.values())
    deal_scoring_tiles(game)
    deal_cards(game)
    deal_boards(game)
    set_up_city(game)


def draw(game: Baghdad, numbers: list[int], stream: Luck) -> int:
    return numbers.pop(k.roll(game.dice, stream, len(numbers)))


def deal_scoring_tiles(game: Baghdad) -> None:
    """Tiles forced to a place go first, then those forced to an area, then the rest."""
    free = list(range(len(Scored)))
    for tile in sorted(Scored, key=lambda tile: _DEALT[game.layout[tile]]):
        place = draw(game, [one for one in free if allows(game.layout[tile], one)], Luck.LAYOUT)
        game.scoring_tiles[place] = tile
        free.remove(place)


def allows(placing: Placing, place: int) -> bool:
    area = Placing.RIVER if place < PORTS else Placing.PALACE
    return placing in (Placing.ANYWHERE, area, Placing(Placing.PORT_1 + place))


def deal_cards(game: Baghdad) -> None:
    for place, card in enumerate(game.cards):
        if (card.day or card.night) and card.players <= len(game.players):
            deck = game.day_deck if card.day else game.night_deck
            deck.copies[place % DECK_ROWS] = card.in_play = card.copies
            deck.size += card.copies
    game.undrawn = game.day_deck.size + game.night_deck.size
    for slot in range(game.display_slots):
        game.display[slot] = game.turn_up_card(is_day=True)


def deal_boards(game: Baghdad) -> None:
    """By the rules a hand goes with the board of its letter. The data's `traits` can part them."""
    dealt, left = k.fresh(_Letters).boards, list(range(len(game.boards)))
    for player in game.players:
        dealt[player.seat] = draw(game, left, Luck.BOARDS)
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
    player.receive_coins(game.start.coins[player], Origin.START)
    player.receive(Gain.FAVOUR, game.start.favour[player])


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
