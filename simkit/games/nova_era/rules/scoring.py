"""Era scoring and the result (NE-74, NE-81 to NE-85, NE-97 to NE-100)."""

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Origin
from .census import Census
from .components import NovaEra, Player
from .vocabulary import ERA_NAMES, Colour


def score_era(game: NovaEra) -> None:
    f.say("Era {} is scored.", ERA_NAMES[game.era - 1])
    game.scorings += 1
    census = k.fresh(Census)
    census.take(game)
    for player in game.players:
        add_points(game, player, census.variety(game, player), Origin.VARIETY)
        for colour in (one for one in Colour if census.leaders[one] == player.seat):
            f.say("{} has the most {} cards.", player, colour)
        add_points(game, player, census.majority(game, player), Origin.MAJORITY)
        for card in player.abilities:
            if points := census.objective(player, card):
                f.say("{} meets the objective of {}.", player, card)
                add_points(game, player, points, Origin.OBJECTIVES)
                f.note(player, "Objective met", player.source_of(card), points)
        if game.is_over:
            add_points(game, player, census.for_resources(game, player), Origin.RESOURCES)


def add_points(game: NovaEra, player: Player, points: int, origin: Origin) -> None:
    f.score(player, "Points: {}", points, origin)
    if game.era == 1:
        f.count(player, "Points in era I: {}", points, origin)
    elif game.era == 2:
        f.count(player, "Points in era II: {}", points, origin)
    else:
        f.count(player, "Points in era III: {}", points, origin)


def least_unrest(game: NovaEra, player: Player) -> int:
    return -player.unrest
