"""Cities: their dials, goods and governors, and changing hands (OU-23, OU-G7, OU-G20, OU-G25)."""

from collections.abc import Iterator

import simkit.flow as f

from .components import City, Player
from .decks import chance_for, put_under, take_from_market, turn_up
from .game import Outremer
from .printed import Governor
from .sets import bit, members
from .taking import Take
from .vocabulary import Deck, Good, Group


def spare_units(game: Outremer, city: City, owner: Player | None) -> int:
    """Those that could come from its neighbours, each of which keeps one (OU-24)."""
    return sum(other.units - 1 for other in game.beside(city, owner))


def frontier(game: Outremer, player: Player) -> int:
    """Every city that is adjacent to one of the player's, their own included."""
    reached = 0
    for city in game.cities_of(player):
        reached |= city.neighbours
    return reached


def lower_level(city: City, levels: int) -> None:
    shown = city.goods_shown
    city.level = max(city.level - levels, 1)
    if city.owner:
        _lose_goods(city.owner, city.colour, shown - city.goods_shown)


def _lose_goods(player: Player, good: Good, amount: int) -> None:
    player.goods[good] -= amount
    player.spent[good] = max(player.spent[good] - amount, 0)


def change_hands(game: Outremer, city: City, owner: Player | None, units: int) -> None:
    """The goods follow the dial. In Saracen hands the dial and the governor go back."""
    if city.owner:
        city.owner.cities ^= bit(city)
        _lose_goods(city.owner, city.colour, city.goods_shown)
    else:
        game.saracen_cities ^= bit(city)
    city.owner, city.units = owner, units
    if owner:
        owner.cities |= bit(city)
        owner.goods[city.colour] += city.goods_shown
    else:
        game.saracen_cities |= bit(city)
        city.level = 1
        _dismiss_governor(game, city)


def _dismiss_governor(game: Outremer, city: City) -> None:
    if city.governor:
        put_under(game, city.governor)
    city.governor = None


def appoint(game: Outremer, city: City, governor: Governor) -> None:
    _dismiss_governor(game, city)
    take_from_market(game, governor)
    city.governor = governor
    f.note(city.owner, "Appointed", governor)


def appointments(game: Outremer, city: City) -> Iterator[Take]:
    market = members(game.decks[Deck.GOVERNORS].market)
    return (Take(Group.GOVERNORS, card, city) for card in market)


def govern_conquest(game: Outremer, player: Player, city: City) -> None:
    """OU-110."""
    has_market = game.decks[Deck.GOVERNORS].market != 0
    if city.governor and has_market:
        swaps = appointments(game, city)
        if move := f.may_choose(player, "{}", swaps, passing="keep the governor"):
            appoint(game, city, game.governors[move.card])
    elif not city.governor and game.battle.conquest_gives_governor:
        if has_market:
            fill_post(game, player, city)
            return
        chance_for(game, player, Deck.GOVERNORS)
        if governor := turn_up(game, game.governors, Deck.GOVERNORS):
            appoint(game, city, governor)


def fill_post(game: Outremer, player: Player, city: City) -> None:
    appoint(game, city, game.governors[f.choose(player, "{}", appointments(game, city)).card])


def swap_governor(game: Outremer, player: Player) -> None:
    """OU-84."""
    swaps = (
        one for city in game.cities_of(player) if city.governor for one in appointments(game, city)
    )
    if any(swaps) and (move := f.may_choose(player, "{}", swaps, passing="keep every governor")):
        appoint(game, move.city, game.governors[move.card])
