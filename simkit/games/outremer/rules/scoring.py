"""What governors and bulls count, the end conditions, and the final score (OU-113, OU-119 on)."""

from collections.abc import Iterator

import simkit.kernel as k

from .components import Player
from .game import Outremer
from .printed import Bull, Governor
from .sets import among
from .vocabulary import Deck, Ending, Good, Origin, Tally

GOODS = {Tally[good.name]: good for good in Good}


def tally(game: Outremer, player: Player, counts: Tally, holy_lands: int) -> int:  # noqa: C901
    """Holy lands are given, since nobody knows them for sure between checks."""
    hand = player.hand
    match counts:
        case Tally.CITIES:
            return k.bit_count(player.cities)
        case Tally.CENTRAL_CITIES:
            return sum(city.central for city in game.cities_of(player))
        case Tally.CITY_LEVELS:
            return sum(city.level for city in game.cities_of(player))
        case Tally.UNITS:
            return game.units - player.reserve
        case Tally.KINDS_OF_GOODS:
            return sum(held > 0 for held in player.goods.values())
        case Tally.BISHOPS:
            return k.bit_count(player.bishops.placed)
        case Tally.HOLY_LANDS:
            return holy_lands
        case Tally.BUILDINGS:
            return k.bit_count(player.buildings)
        case Tally.BOUGHT_TACTICS:
            shown = k.bit_count(hand.shown_tactics & ~game.whole_decks[Deck.STARTING_TACTICS])
            return shown + hand.sizes[Deck.TACTICS] + hand.sizes[Deck.GREAT_TACTICS]
        case Tally.RESCRIPTS:
            return hand.rescript_count
        case Tally.ACTIVE_SPIES:
            return sum(spy is not None for spy in player.spies_on.values())
        case Tally.COINS:
            return player.coins
        case Tally.SAINTHOOD:
            return player.sainthood
    return player.goods[GOODS[counts]]


def governor_pays(game: Outremer, player: Player, governor: Governor, holy_lands: int) -> int:
    return tally(game, player, governor.counts, holy_lands) // governor.per * governor.influence


def bull_halves(game: Outremer, player: Player, bull: Bull, holy_lands: int) -> tuple[int, int]:
    upper = tally(game, player, bull.upper_counts, holy_lands) // bull.upper_per
    lower = tally(game, player, bull.lower_counts, holy_lands) // bull.lower_per
    upper, lower = upper * bull.upper_influence, lower * bull.lower_influence
    return min(upper, bull.most), min(lower, bull.most)


def bull_points(game: Outremer, player: Player, holy_lands: int) -> int:
    """The better half (OU-G27), and the same of any bull that was granted."""
    own = max(bull_halves(game, player, player.bull, holy_lands)) if player.has_bull else 0
    granted = among(game.bulls, player.granted_bulls)
    return own + sum(max(bull_halves(game, player, bull, holy_lands)) for bull in granted)


def has_supremacy(game: Outremer, player: Player) -> bool:
    return k.bit_count(player.cities) >= game.supremacy.needs


def has_sanctity(game: Outremer, player: Player) -> bool:
    return player.holy_lands >= game.sanctity.needs


def end_trigger(game: Outremer) -> Ending | None:
    """OU-118 to OU-122."""
    sanctity = any(has_sanctity(game, player) for player in game.players)
    if any(has_supremacy(game, player) for player in game.players):
        return Ending.SUPREMACY_AND_SANCTITY if sanctity else Ending.SUPREMACY
    if sanctity:
        return Ending.SANCTITY
    if not all(player.cities for player in game.players):
        return Ending.PLAYER_WITHOUT_A_CITY
    return Ending.ROUND_LIMIT if game.round == game.rounds else None


def points(game: Outremer, player: Player) -> Iterator[tuple[str, int, Origin]]:
    """With the holy lands of the last check (OU-124 to OU-126)."""
    yield "Influence: {}", bull_points(game, player, player.holy_lands), Origin.BULL
    yield "Influence: {}", has_supremacy(game, player) * game.supremacy.points, Origin.SUPREMACY
    yield "Influence: {}", has_sanctity(game, player) * game.sanctity.points, Origin.SANCTITY
    yield "Influence: {}", player.coins // game.coins_per_point, Origin.COINS


def conditions_met(game: Outremer, player: Player) -> int:
    return has_supremacy(game, player) + has_sanctity(game, player)


def furthest_along(game: Outremer, player: Player) -> int:
    return player.sainthood
