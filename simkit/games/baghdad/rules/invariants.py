"""What holds in every position (BG-I1 to BG-I9). Anything cached is counted again from scratch."""

from itertools import chain
from typing import Annotated

import simkit.kernel as k

from . import scoring
from .components import DECK_ROWS, LEVELS, among
from .player import Player
from .table import Baghdad
from .vocabulary import Ground, Icon, Kind, Line, Scored, Section, Step


class _Census(k.Record):
    cards: Annotated[list[k.Int16], 3 * DECK_ROWS]
    tiles: Annotated[list[k.Int16], 40]


def invariants(game: Baghdad) -> None:
    for player in game.players:
        _check_hand_and_row(game, player)
        _check_board(game, player)
        _check_multipliers(game, player)
        _check_points(game, player)
    _check_cards(game)
    _check_city(game)
    _check_buildings(game)
    _check_library(game)
    _check_ports(game)
    _check_palace(game)


def _check_hand_and_row(game: Baghdad, player: Player) -> None:
    step = game.step if player is game.active else Step.REFILL
    for icon in Icon:
        icons = sum(card.icons[icon] for card in player.row) + player.granted_icons[icon]
        icons += player.leaving.icons[icon] if player.leaving else 0
        icons += player.skill_tile is not None and player.skill_tile.icon == icon
        assert icons == player.icons[icon], "BG-I2: icons are miscounted"
    row = min(player.played, game.row_slots - step.is_before_play)
    assert len(player.row) == row, "BG-I2: the row has too many or too few cards"
    is_short = not (step.is_before_play or step.has_drawn)
    full = len(game.starting_cards) // len(game.boards) - is_short
    assert len(player.hand) <= full, "BG-I2: a hand is too large"
    assert len(player.hand) == full or not game.undrawn, "BG-I2: a hand is short"
    assert game.step != Step.OVER or not player.hand, "BG-I2: the game ended early"


def _check_board(game: Baghdad, player: Player) -> None:
    least = min(player.coins, player.wild_tokens, player.step_tokens, min(player.goods.values()))
    assert least >= 0, "BG-I8: a player owes coins, goods or tokens"
    assert abs(player.favour) <= game.top_favour, "BG-I8: favour is off the track"
    assert min(player.student_icons.values()) >= 0, "BG-I8: a student was flipped twice"
    assert not player.used & ~sum(player.board.lines.values()), "BG-I5: no such space"
    for line in Line:
        used = k.bit_count(player.used & player.board.lines[line])
        is_counted = line == Line.ARTIFACTS or used == player.counts[Scored(line)]
        assert is_counted, "BG-I4: a line is miscounted"
        if line not in (Line.HOUSES, Line.ARCHITECTS):
            tiles = sum(Line(tile.kind) == line for tile in player.tiles)
            assert tiles == used, "BG-I5: a tile is on no space of its kind"
    for level in range(LEVELS):
        is_built = player.buildings[level] is not None
        assert is_built == (level < player.counts[Scored.BUILDINGS]), "BG-I5: levels skip"
    tokens = max(player.counts[Scored.BOOKS] - 1, 0)
    assert player.library_tokens <= tokens, "BG-I4: a library token came too soon"


def _check_multipliers(game: Baghdad, player: Player) -> None:
    docked = sum(slot.boat is player for slot in game.port_slots)
    assert docked == player.counts[Scored.PORT_BOATS], "BG-I4: boats in port are miscounted"
    assert docked == sum(one.port is not None for one in player.boats), "BG-I4: a boat has no slot"
    assert 0 < len(player.boats) <= len(player.board.boats) + 1, "BG-I4: too many boats"
    own = [piece for piece in game.pieces if piece.architect is player]
    assert len(own) == player.counts[Scored.ARCHITECTS], "BG-I6: architects are miscounted"
    for place, tile in enumerate(game.scoring_tiles):
        assert game.scoring_tiles.count(tile) == 1, "BG-I9: a scoring tile lies in two places"
        worth = sum(one.spot * (one.place == place) for one in own)
        for slot in game.port_slots:
            worth += slot.points * (slot.boat is player and game.ports.index(slot.port) == place)
        assert worth == player.multipliers[tile], "BG-I9: a multiplier is miscounted"
        each = sum(one.each for one in player.buildings if one and one.counts == tile)
        assert each == player.points_each[tile], "BG-I9: the buildings' points are miscounted"


def _check_points(game: Baghdad, player: Player) -> None:
    types = sum(tile.kind == Kind.ARTIFACT for tile in player.tiles.kinds)
    assert types == player.counts[Scored.ARTIFACT_TYPES], "BG-I9: types are miscounted"
    assert types == k.bit_count(player.face_up & player.used), "BG-I9: one of each lies face up"
    points = sum(player.board.artifact_points[space] for space in k.members(player.face_up))
    points += sum(piece.points for piece in game.pieces if piece.architect is player)
    points += player.night_points + player.reward_points
    assert points == player.score, "BG-I9: the points scored in play are miscounted"
    total = player.score + sum(source[1] for source in scoring.points(game, player))
    assert total == scoring.score(game, player), "BG-I9: the total is not the sum of its parts"


def _check_cards(game: Baghdad) -> None:
    shown, hidden = sum(map(bool, game.display)), game.day_deck.size + game.night_deck.size
    assert shown + hidden == game.undrawn, "BG-I2: the cards to draw are miscounted"
    is_full = shown == game.display_slots or game.step == Step.REFILL
    assert is_full or not hidden, "BG-I2: the display was not refilled"
    for deck in (game.day_deck, game.night_deck):
        assert sum(deck.copies) == deck.size, "BG-I1: a deck is miscounted"
    census = k.fresh(_Census).cards
    for place, copies in enumerate(chain(game.day_deck.copies, game.night_deck.copies)):
        census[place] = copies
    held = (card for one in game.players for card in chain(one.hand, one.row, [one.leaving]))
    for card in chain(game.display, held):
        if card:
            census[game.cards.index(card)] += 1
    is_whole = all(census[place] == card.in_play for place, card in enumerate(game.cards))
    assert is_whole, "BG-I1: a card is lost, or lies in two places"
    nights = sum(player.counts[Scored.NIGHT_CARDS] for player in game.players)
    assert nights == sum(card.scored for card in game.night_cards), "BG-I9: a discard is astray"
    points = sum(card.scored * card.points for card in game.night_cards)
    assert points == sum(one.night_points for one in game.players), "BG-I9: a discard is astray"


def _check_city(game: Baghdad) -> None:
    census, located = k.fresh(_Census).tiles, 0
    viziers = game.under_viziers(None)
    is_early = game.step == Step.PLAY and game.round <= game.row_slots
    is_due = is_early or game.step in (Step.CHECK, Step.OVER)
    for location in among(game.locations, sum(game.quadrants)):
        if (line := location.line) is not None:
            assert game.offering[line] & location.bit, "BG-I3: a location's action is astray"
            located += 1
        elif is_due and location.ground == Ground.SLOT and not viziers & location.bit:
            assert not (game.bag or game.second_set), "BG-I3: a slot was not refilled"
        if location.tile:
            census[game.tiles.index(location.tile)] += 1
    assert located == sum(map(k.bit_count, game.offering.values())), "BG-I3: a stray tile"
    is_whole = all(census[place] == game.city.count(one) for place, one in enumerate(game.tiles))
    assert is_whole, "BG-I3: the city's tiles are miscounted"
    placed = sum(player.vizier is not None for player in game.players)
    assert k.bit_count(viziers) == placed, "BG-I5: two viziers share a location"
    assert not viziers & ~sum(game.quadrants), "BG-I5: a vizier stands on a closed site"


def _check_buildings(game: Baghdad) -> None:
    for position, building in enumerate(game.buildings):
        stack = game.stacks[building.level - 1]
        owners = sum(player.buildings[building.level - 1] is building for player in game.players)
        shown = (stack.top is building) + (stack.lower is building)
        found = owners + shown + k.has(stack.face_down, position)
        assert found == (not building.banned), "BG-I5: a building was made or lost"
        if owners:
            sites = sum(site.building is building and site.is_open for site in game.locations)
            assert sites == 1, "BG-I5: a building has no site"


def _check_library(game: Baghdad) -> None:
    assert all(one.covered <= one.spaces for one in game.library), "BG-I5: a space is covered twice"
    tokens = sum(player.library_tokens for player in game.players)
    assert tokens == sum(one.covered for one in game.library), "BG-I4: a library token is astray"
    for skill in game.skill_tiles:
        holders = sum(player.skill_tile is skill for player in game.players)
        assert holders == skill.is_taken, "BG-I4: a skill tile was made or lost"


def _check_ports(game: Baghdad) -> None:
    for port in game.ports:
        for place, slot in enumerate(port.open_slots):
            assert (slot.boat is not None) == (place < port.docked), "BG-I7: a port has a gap"


def _check_palace(game: Baghdad) -> None:
    of, built = game.pieces_of, sum(game.pieces_of.values()) ^ game.unbuilt
    for place, piece in enumerate(game.pieces):
        is_neutral = game.has_neutrals and piece.part.has_spaces and not piece.architect
        is_sound = is_neutral or k.has(built, place) == (piece.architect is not None)
        assert is_sound, "BG-I6: a piece and its architect are apart"
    has_base = built & (of[Section.BASE] | of[Section.BASE_AND_DOME])
    assert not (has_base and game.unbuilt & of[Section.FOUNDATION]), "BG-I6: the base came too soon"
    assert has_base or not built & of[Section.DOME], "BG-I6: the dome came too soon"
    for part in Section:
        if part.has_spaces and not game.is_placing_piece:
            left = k.bit_count(game.unbuilt & of[part])
            free = sum(space.part == part and not space.is_filled for space in game.palace_spaces)
            assert left == free, "BG-I6: a piece has no space"
            assert left != 1 or not game.has_neutrals, "BG-I6: no neutral came"
