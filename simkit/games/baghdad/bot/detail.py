"""What a player sees of the rivals. Bots that give it no weight are spared the work."""

import simkit.flow as f
from simkit.kernel import Int16, Record

from ..rules.player import Player
from ..rules.scoring import score
from ..rules.table import Baghdad
from ..rules.vocabulary import Scored
from .outlook import growth
from .worths import TENTHS

LARGEST = 30_000
_USUAL_ROOM = 5


class Rivals(Record):
    best: Int16
    """The highest of the rivals' scores if the game ended now, each with its `growth`."""
    mean: Int16
    """The mean of those scores."""
    margin: Int16
    """This seat's lead over the best, on the same terms."""
    stock: Int16
    """The rivals' mean coins and goods, in tenths."""


@f.trusted
def detail(game: Baghdad, player: Player, seen: Rivals) -> None:
    turns, rivals = game.undrawn // len(game.players) + len(player.hand), len(game.players) - 1
    own, best, added, stock = 0, -LARGEST, 0, 0
    for other in game.players:
        grown = 0
        for tile in Scored:
            room = turns if tile == Scored.NIGHT_CARDS else _USUAL_ROOM - other.counts[tile]
            grown += other.multipliers[tile] * growth(game, tile, turns, max(room, 0))
        points = score(game, other) + grown // TENTHS
        if other is player:
            own = points
        else:
            best, added = max(best, points), added + points
            stock += other.coins + sum(other.goods.values())
    seen.best, seen.mean, seen.margin = best, added // rivals, own - best
    seen.stock = min(TENTHS * stock // rivals, LARGEST)
