"""What goes into the ledger at the start, after each round, and at the end."""

import simkit.flow as f
import simkit.kernel as k

from .components import Player
from .game import Outremer
from .pray import turn_position
from .scoring import bull_halves, has_sanctity, has_supremacy, points
from .sets import number
from .vocabulary import Aspect, Ending


def record_start(game: Outremer, player: Player) -> None:
    record, start = game.ledger.players[player.seat], player.start
    record.state, record.capital = number(player.state), number(start[Aspect.CAPITAL])
    record.good = number(start[Aspect.GOOD])
    record.sainthood_start = number(start[Aspect.SAINTHOOD])
    record.starting_units = number(start[Aspect.UNITS])
    record.starting_coins = number(start[Aspect.COINS])


def record_round(game: Outremer) -> None:
    ledger, now = game.ledger, game.round
    for player in game.players if ledger.kept else ():
        seat, total = player.seat, player.score + sum(one[1] for one in points(game, player))
        k.sample(ledger.score, seat, now, total)
        k.sample(ledger.influence, seat, now, player.score)
        k.sample(ledger.cities, seat, now, k.bit_count(player.cities))
        k.sample(ledger.holy_lands, seat, now, player.holy_lands)
        k.sample(ledger.sainthood, seat, now, player.sainthood, 1 + turn_position(game, player))


def record_end(game: Outremer, ending: Ending) -> None:
    if not game.ledger.kept:
        return
    game.ledger.ending, game.ledger.rounds = ending, game.round
    for city in game.cities:
        f.note(city.owner, "Held at the end", city, city.level)
    for player in game.players:
        conditions = has_supremacy(game, player) + 2 * has_sanctity(game, player)
        game.ledger.players[player.seat].conditions = conditions
        upper, lower = bull_halves(game, player, player.bull, player.holy_lands)
        if upper >= lower:
            f.note(player, "Upper half scored", player.bull, upper)
        else:
            f.note(player, "Lower half scored", player.bull, lower)
        f.count(player, "Cities at the end", k.bit_count(player.cities))
        f.count(player, "Holy lands at the end", player.holy_lands)
        f.count(player, "Coins at the end", player.coins)
        waiting = sum(quadrant.enhanced is player for quadrant in game.quadrants.values())
        f.count(player, "Enhanced orders never resolved", waiting)
