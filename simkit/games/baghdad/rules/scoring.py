"""Final scoring and the tie-breaks (BG-91 to BG-103, BG-110 to BG-112).

Discarded night cards, artifacts, the base and the dome were scored in play.
"""

from collections.abc import Iterator

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Area, Focus, Points, Supply
from .cards import record_check
from .components import PORTS
from .player import Player
from .table import Baghdad
from .vocabulary import Kind, Line, Scored, Section


def is_over(game: Baghdad) -> bool:
    """Hands start equal, so nobody runs out of cards before the last round (BG-G11)."""
    return not any(player.hand for player in game.players)


def points(game: Baghdad, player: Player) -> Iterator[tuple[str, int, Scored | Points]]:
    nights, night_points = nights_in_row(player)
    for place in range(PORTS):
        tile = game.scoring_tiles[place]
        yield "At a port: {}", player.multipliers[tile] * counted(player, tile, nights), tile
    for place in range(PORTS, len(Scored)):
        tile = game.scoring_tiles[place]
        yield "In the palace: {}", player.multipliers[tile] * counted(player, tile, nights), tile
    buildings = sum(player.points_each[tile] * counted(player, tile, nights) for tile in Scored)
    yield "Points: {}", buildings, Points.BUILDINGS
    yield "Points: {}", night_points, Points.NIGHT_CARDS
    yield "Points: {}", game.favour_points(player.favour), Points.FAVOUR
    yield "Points: {}", -player.shame_tokens * game.shame_points, Points.SHAME


def nights_in_row(player: Player) -> tuple[int, int]:
    """How many night cards there are met, and their points (BG-99)."""
    cards = worth = 0
    for card in player.row:
        if card.night and player.meets(card):
            cards, worth = cards + 1, worth + card.points
    return cards, worth


def counted(player: Player, tile: Scored, nights: int) -> int:
    """What a scoring tile counts, given the night cards met in the row (BG-93 to BG-95)."""
    return player.counts[tile] + nights * (tile == Scored.NIGHT_CARDS)


def most_night_points(game: Baghdad, player: Player) -> int:
    return player.night_points + nights_in_row(player)[1]


def most_favour(game: Baghdad, player: Player) -> int:
    return player.favour


def score(game: Baghdad, player: Player) -> int:
    """If the game ended now. It adds up the same as `points`, and faster."""
    nights, total = nights_in_row(player)
    for tile in Scored:
        each = player.multipliers[tile] + player.points_each[tile]
        total += each * counted(player, tile, nights)
    total += game.favour_points(player.favour) - player.shame_tokens * game.shame_points
    return player.score + total


def record_turn(game: Baghdad, player: Player) -> None:
    if player.seat == len(game.players) - 1 or is_over(game):
        f.track("Score if the game ended", lambda one: score(game, one))
        f.track("Favour", lambda one: one.favour)
    if game.ledger.kept and is_over(game):
        _record_end(game)


def _record_end(game: Baghdad) -> None:
    for player in game.players:
        _record_tiles(game, player)
        _record_holdings(game, player)
    scores = sorted(score(game, player) for player in game.players)
    for place, tile in enumerate(game.scoring_tiles):
        area = len(Area) * tile + place // PORTS
        k.note(game.ledger.area_margin, k.NO_SEAT, area, scores[-1] - scores[-2])
    for piece in game.pieces:
        if piece.architect:
            f.count(None, "Palace pieces built by players")
            f.count(None, "Domes built", piece.part in (Section.DOME, Section.BASE_AND_DOME))


def _record_tiles(game: Baghdad, player: Player) -> None:
    ledger, nights = game.ledger, nights_in_row(player)[0]
    record = ledger.players[player.seat]
    for place, tile in enumerate(game.scoring_tiles):
        multiplier, area = player.multipliers[tile], place // PORTS
        record.count[tile] = count = counted(player, tile, nights)
        record.tiles_in[area] += multiplier * count
        k.note(ledger.area_points, player.seat, len(Area) * tile + area, multiplier * count)
        k.note(ledger.place_points, player.seat, len(Scored) * tile + place, multiplier * count)
        k.note(ledger.place_multiplier, player.seat, len(Scored) * tile + place, multiplier)
    river, palace = record.tiles_in[Area.RIVER], record.tiles_in[Area.PALACE]
    record.focus = Focus.BOTH
    if river > 2 * palace or palace > 2 * river:
        record.focus = Focus.RIVER if river > palace else Focus.PALACE
    for place, building in enumerate(player.buildings):
        if building and building.effect:
            f.note(player, "Owned", building, player.uses[place])
        if building and building.each:
            f.note(player, "Scored", building, building.each * record.count[building.counts])


def _record_holdings(game: Baghdad, player: Player) -> None:
    for card in player.row:
        if card.night:
            record_check(player, card, player.meets(card))
    record, skill = game.ledger.players[player.seat], player.skill_tile
    record.shame, record.turns_taken = player.shame_tokens, player.played
    record.skill_tile = game.skill_tiles.index(skill) + 1 if skill else 0
    record.boats_bought = len(player.boats) - 1
    left = record.left
    left[Supply.GOODS], left[Supply.COINS] = sum(player.goods.values()), player.coins
    left[Supply.WILDS], left[Supply.STEPS] = player.wild_tokens, player.step_tokens
    left[Supply.FAVOUR] = max(player.favour, 0)
    tiles = [k.bit_count(player.used & player.board.lines[Line(kind)]) for kind in Kind]
    record.main_kind = tiles.index(max(tiles)) if tiles.count(max(tiles)) == 1 else len(Kind)
