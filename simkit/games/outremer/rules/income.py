"""The income phase (OU-111 to OU-116, OU-G26)."""

from collections.abc import Iterator

import simkit.flow as f

from .bishops import check_holy_lands
from .components import Player
from .game import Outremer
from .printed import Governor
from .scoring import governor_pays
from .sets import among, bit
from .vocabulary import Boost, Good, Origin, Phase


def income_phase(game: Outremer) -> None:
    """It is a step of chance, since it turns up bishops."""
    game.phase = Phase.INCOME
    f.chance()
    f.say("The income of round {}.", game.round)
    check_holy_lands(game)
    for player in game.players:
        player.coins += taxes(game, player) + game.boost(Boost.TAXES)
        refresh(game, player)
        for governor in governors(game, player):
            influence = governor_pays(game, player, governor, player.holy_lands)
            f.say("{}'s {} gives {} influence.", player, governor, influence)
            f.score(player, "Influence: {}", influence, Origin.GOVERNORS)
            f.note(player, "Paid", governor, influence)
        influence = player.holy_lands * game.holy_land_influence
        f.score(player, "Influence: {}", influence, Origin.HOLY_LANDS)


def taxes(game: Outremer, player: Player) -> int:
    return sum(
        game.dials.coins[city.level - 1] + game.capital_coins * (city is player.capital)
        for city in game.cities_of(player)
    )


def refresh(game: Outremer, player: Player) -> None:
    for good in Good:
        f.count(player, "Goods idle at income: {}", player.ready(good), good)
    player.spent.clear()
    player.spent_buildings = 0
    game.spent_spies &= ~player.watchers


def governors(game: Outremer, player: Player) -> Iterator[Governor]:
    posted = sum(bit(city.governor) for city in game.cities_of(player) if city.governor)
    yield from among(game.governors, posted)
    yield from among(game.governors, player.granted_governors)
