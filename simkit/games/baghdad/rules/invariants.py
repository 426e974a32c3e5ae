"""What holds in every position (BG-I1 to BG-I9). Anything cached is counted again from scratch."""

from typing import Annotated

import simkit.kernel as k

from .components import DECK_ROWS, LEVELS, Baghdad, Card, Player, among
from .vocabulary import Ground, Icon, Kind, Line, Scored, Section, Step


class _Census(k.Record):
    cards: Annotated[list[k.Int16], 3 * DECK_ROWS]
    tiles: Annotated[list[k.Int16], 40]


def invariants(game: Baghdad) -> None:
    for player in game.players:
        _check_hand_and_row(game, player)
        _check_board(game, player)
        _check_multipliers(game, player)
    _check_cards(game)
    _check_city(game)
    _check_buildings(game)
    _check_library(game)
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
    full = len(game.starting_cards) // len(game.boards) - (
        not (step.is_before_play or step.has_drawn)
    )
    assert len(player.hand) <= full, "BG-I2: a hand is too large"
    assert len(player.hand) == full or not game.undrawn, "BG-I2: a hand is short"


def _check_board(game: Baghdad, player: Player) -> None:
    least = min(player.coins, player.wild_tokens, player.step_tokens, min(player.goods.values()))
    assert least >= 0, "BG-I8: a player owes coins, goods or tokens"
    assert abs(player.favour) <= game.top_favour, "BG-I8: favour is off the track"
    assert min(player.student_icons.values()) >= 0, "BG-I8: a student was flipped twice"
    assert not player.used & ~sum(player.board.lines.values()), "BG-I5: no such space"
    types = sum(tile.kind == Kind.ARTIFACT for tile in player.tiles.kinds)
    assert types == player.counts[Scored.ARTIFACT_TYPES], "BG-I9: types are miscounted"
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
    slots = (slot for slot in game.port_slots if slot.boat is player)
    docked = sum(1 for _ in slots)
    assert docked == player.counts[Scored.PORT_BOATS], "BG-I4: boats in port are miscounted"
    assert docked == sum(one.port is not None for one in player.boats), "BG-I4: a boat has no slot"
    assert 0 < len(player.boats) <= len(player.board.boats) + 1, "BG-I4: too many boats"
    architects = sum(piece.architect is player for piece in game.pieces)
    assert architects == player.counts[Scored.ARCHITECTS], "BG-I6: architects are miscounted"
    for place, tile in enumerate(game.scoring_tiles):
        assert game.scoring_tiles.count(tile) == 1, "BG-I9: a scoring tile lies in two places"
        worth = sum(
            one.spot for one in game.pieces if one.architect is player and one.place == place
        )
        for slot in game.port_slots:
            worth += slot.points * (slot.boat is player and game.ports.index(slot.port) == place)
        assert worth == player.multipliers[tile], "BG-I9: a multiplier is miscounted"


def _check_cards(game: Baghdad) -> None:
    census = k.fresh(_Census).cards

    def find(card: Card | None) -> None:
        if card:
            census[game.cards.index(card)] += 1

    shown, hidden = sum(map(bool, game.display)), len(game.day_deck) + len(game.night_deck)
    assert shown + hidden == game.undrawn, "BG-I2: the cards to draw are miscounted"
    is_full = shown == game.display_slots or game.step == Step.REFILL
    assert is_full or not hidden, "BG-I2: the display was not refilled"
    for card in (*game.display, *map(game.card_of_day, game.day_deck)):
        find(card)
    for night in game.night_deck:
        find(game.card_of_night(night))
    for player in game.players:
        for card in (*player.hand, *player.row, player.leaving):
            find(card)
    is_whole = all(census[place] == card.in_play for place, card in enumerate(game.cards))
    assert is_whole, "BG-I1: a card is lost, or lies in two places"


def _check_city(game: Baghdad) -> None:
    census, located = k.fresh(_Census).tiles, 0
    viziers = game.under_viziers(None)
    is_due = game.step == Step.CHECK or (game.step == Step.PLAY and game.round <= game.row_slots)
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
        found = (
            k.has(stack.face_down, position) + (stack.top is building) + (stack.lower is building)
        )
        assert owners + found == (not building.banned), "BG-I5: a building was made or lost"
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
