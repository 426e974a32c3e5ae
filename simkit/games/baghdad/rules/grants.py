"""An experiment's items. Each is an extra copy, so that the rest of the deal stays as it was."""

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Origin
from . import components as box
from .board import count_tile, resolve_trigger
from .buildings import own_building
from .player import Player
from .rewards import claim_all, earn
from .table import Baghdad
from .vocabulary import Line


def grant_day_card(game: Baghdad, player: Player, card: box.DayCard) -> None:
    """An extra copy, in hand from set-up in place of the last starting card."""
    swap_in(player, next(one for one in game.cards if one.day is card))


def grant_night_card(game: Baghdad, player: Player, card: box.NightCard) -> None:
    """An extra copy, in hand from set-up in place of the last starting card."""
    swap_in(player, next(one for one in game.cards if one.night is card))


def swap_in(player: Player, card: box.Card) -> None:
    place = max((place for place, one in enumerate(player.hand) if one.starting), default=0)
    player.hand[place].in_play -= 1
    player.hand[place] = card
    card.in_play += 1


def grant_building(game: Baghdad, player: Player, building: box.Building) -> None:
    """An extra copy, free, in quadrant 1 from set-up, that no count includes."""
    own_building(player, building, box.LEVELS + (player.buildings[box.LEVELS] is not None), 1)


def grant_tile(game: Baghdad, player: Player, tile: box.Tile) -> None:
    """An extra copy, free, on the first space of its kind from set-up."""
    space = next(k.members(player.free_spaces(Line(tile.kind))))
    player.used |= 1 << space
    f.add(tile, player.tiles)
    count_tile(player, tile, space % box.SPACES)
    player.grants.append((tile, None))


def grant_library_reward(game: Baghdad, player: Player, reward: box.LibraryReward) -> None:
    """Its reward, with no token, once the seat has played its first card."""
    player.grants.append((None, reward))


def grant_skill_tile(game: Baghdad, player: Player, skill: box.Skill) -> None:
    """An extra copy's icon from set-up, beside any tile taken later."""
    player.icons[skill.icon] += 1
    player.granted_icons[skill.icon] += 1


GRANTS = (
    *(grant_day_card, grant_night_card, grant_building),
    *(grant_tile, grant_library_reward, grant_skill_tile),
)


def resolve_grants(game: Baghdad, player: Player) -> None:
    """The rewards of an experiment's items, the last first, and then any between its tiles."""
    for between in player.board.rewards:
        if not between.spaces & ~player.used:
            game.triggered.append((between, None))
    for tile, chosen in player.grants:
        if chosen:
            earn(game, player, chosen.reward, Origin.LIBRARY)
        else:
            game.triggered.append((None, tile))
    while player.grants or game.triggered:
        if chosen := player.grants.pop()[1] if player.grants else None:
            claim_all(game, player, chosen.reward)
        else:
            resolve_trigger(game, player)
