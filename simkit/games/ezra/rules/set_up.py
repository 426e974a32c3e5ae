"""Setting up (EZ-1 to EZ-16, EZ-109 to EZ-113, EZ-117), and granting an item (EZ-R29)."""

from typing import Annotated

import simkit.kernel as k

from .auxiliary import develop
from .board import Gate, Scroll
from .cards import Character, Tile
from .city import Corner
from .components import Ezra, Player
from .decks import can_draw, deal
from .gains import gain
from .sabbath import tuck
from .torah import count_open_scrolls, gain_scroll
from .tracks import advance_altar, put_marker
from .values import SEATS
from .vocabulary import RESOURCES, ROW_BACKS, ROW_WIDTHS, Due, Good, Job, Luck, Origin, TileType


class _Lots(k.Record):
    """The kernel draws from, and deals into, lists of a fixed length."""

    by_seat: Annotated[list[k.Int16], SEATS]
    bag: Annotated[list[k.Int16], len(RESOURCES)]


def set_up(game: Ezra) -> None:
    """Whoever is drawn to take the shofar is called seat 1."""
    side = k.roll(game.dice, Luck.ALTAR_SIDE, len(game.altar_sides))
    side = k.game_trait(game.dice, game.traits.altar_side, Luck.ALTAR_SIDE, side)
    game.ledger.altar_side, game.altar_side = side, game.altar_sides[side]
    game.shofar = game.players[0]
    set_up_ring(game)
    deal_scrolls(game)
    deal_tiles(game, TileType.GUARDS, game.traits.guards, Luck.GUARDS)
    deal_tiles(game, TileType.FARMERS, game.traits.farmers, Luck.FARMERS)
    deal_tiles(game, TileType.LABOURERS, game.traits.labourers, Luck.LABOURERS)
    deal_tiles(game, TileType.TRADERS, game.traits.traders, Luck.TRADERS)
    deal_tiles(game, TileType.ELDERS, game.traits.elders, Luck.ELDERS)
    for player in game.players:
        set_up_player(game, player)
        next_on_top = game.players[-1 - player.seat] if game.altar.last_seat_leads else player
        put_marker(game, next_on_top, 0)
    deal_corners(game)
    for player in game.players:
        advance_altar(game, player, game.start.altar[player.seat])


def set_up_ring(game: Ezra) -> None:
    bag = k.fresh(_Lots).bag
    for place, resource in enumerate(RESOURCES):
        bag[place] = game.city.bag[resource]
    for site in game.sites():
        site.is_built = site.is_neutral or (isinstance(site, Gate) and site.corner)
        game.open_sites += not site.is_built
        for _ in range(0 if site.is_built else site.rubble):
            cube = RESOURCES[k.draw_from(game.dice, Luck.RUBBLE, bag)]
            site.cubes[cube] += 1
            site.toil += game.city.clearing[cube]
    for gate in game.gates:
        gate.silver = 0 if gate.is_built else game.city.gate_silver[len(game.players) - 2]


def deal_scrolls(game: Ezra) -> None:
    """Places count from 1 at the bottom left."""
    place, placed = 0, [scroll for scroll in game.scrolls if scroll.place]
    left = [scroll for scroll in game.scrolls if not (scroll.place or scroll.banned)]
    for row in game.scribe_rows:
        row.food_left = row.food
        pile = [scroll for scroll in left if scroll.back == ROW_BACKS[row.level]]
        for _ in range(ROW_WIDTHS[row.level]):
            place += 1
            scroll = next((one for one in placed if one.place == place), None)
            if not scroll:
                scroll = pile.pop(k.roll(game.dice, Luck.SCROLLS, len(pile)))
                left.remove(scroll)
            row.scrolls.append(scroll)
            k.note(game.ledger.scroll_dealt, k.NO_SEAT, game.scrolls.index(scroll), place)
    bottom = game.scribe_rows[0].scrolls
    bottom[0].has_white_scribe = bottom[-1].has_white_scribe = len(game.players) == 2
    count_open_scrolls(game)


def deal_tiles(game: Ezra, kind: TileType, plan: k.TraitPlan, stream: Luck) -> None:
    """A trait counts only among the tiles of its own type."""
    tiles = [tile for tile in game.tiles if tile.type == kind]
    dealt, left = k.fresh(_Lots).by_seat, list(tiles)
    for player in game.players:
        dealt[player.seat] = left.pop(k.roll(game.dice, stream, len(left))).number
    k.seat_traits(game.dice, plan, stream, len(game.players), dealt)
    for player in game.players:
        player.tiles[kind].tile = tile = tiles[dealt[player.seat]]
        k.note(game.ledger.tile_dealt, player.seat, game.tiles.index(tile))


def record_tiles(game: Ezra, player: Player) -> None:
    record, tiles = game.ledger.players[player.seat], player.tiles
    record.guards = tiles[TileType.GUARDS].tile.number
    record.farmers = tiles[TileType.FARMERS].tile.number
    record.labourers = tiles[TileType.LABOURERS].tile.number
    record.traders = tiles[TileType.TRADERS].tile.number
    record.elders = tiles[TileType.ELDERS].tile.number


def set_up_player(game: Ezra, player: Player) -> None:
    record_tiles(game, player)
    player.workers[Job.RESERVE] = game.workers
    player.employ(Job.FREE, Job.RESERVE, game.start.free_workers)
    player.employ(Job.LEVITE, Job.RESERVE)
    player.add_points(game.start.vp, Origin.START)
    player.receive(Good.FOOD, game.start.food)
    player.receive(Good.SILVER, game.start.silver[player.seat])
    gain(game, player, player.tiles[TileType.GUARDS].tile.starts_with, Origin.START)
    deal(game, player)


def deal_corners(game: Ezra) -> None:
    """Only if the trait says so. By the rules, players choose them (EZ-R28)."""
    if game.traits.corner.mode != k.Settled.RULES:
        dealt = k.fresh(_Lots).by_seat
        k.seat_traits(game.dice, game.traits.corner, Luck.CORNERS, len(game.players), dealt)
        for player in reversed(game.players):
            Corner(dealt[player.seat]).make(game, player)


def grant_scroll(game: Ezra, player: Player, scroll: Scroll) -> None:
    """An extra copy's ability, free and with no Scribe, from set-up."""
    gain_scroll(game, player, scroll)
    if can_draw(game, player):
        game.owe(player, Due.DRAW)


def grant_character(game: Ezra, player: Player, card: Character) -> None:
    """An extra copy, tucked from set-up, so that it scores three times."""
    tuck(player, card)
    player.granted_tucks += 1


def grant_tile(game: Ezra, player: Player, tile: Tile) -> None:
    """In place of the seat's own of that type, flipped for free at set-up."""
    player.tiles[tile.type].tile = tile
    record_tiles(game, player)
    develop(game, player, tile.type)
