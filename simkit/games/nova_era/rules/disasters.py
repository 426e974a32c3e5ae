"""The disaster check (NE-28 to NE-33)."""

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Ability, Cause
from .choices import damage_by_colour, settle
from .components import Disaster, NovaEra
from .vocabulary import Colour, Gain


def check_disasters(game: NovaEra) -> None:
    for disaster in game.disasters:
        if game.track[disaster.colour] == disaster.last_space:
            strike(game, disaster)


def strike(game: NovaEra, disaster: Disaster) -> None:
    """Every loss is fixed before anyone chooses, so that bots can count those still to come."""
    f.say("Disaster: {}.", disaster)
    for player in game.in_order():
        if player.is_immune[disaster.colour]:
            f.say("{} ignores it.", player)
            f.note(player, "Used", Ability.IGNORE_DISASTER)
        elif player.active[Colour(disaster.colour)]:
            player.to_damage[Colour(disaster.colour)] = 1
        elif game.disasters_retire:
            player.owe(Gain.RETIRE, 1)
    game.track[disaster.colour] = 0
    f.count(None, "Disasters: {}", of=disaster)
    earlier = game.disasters.index(disaster) * game.eras * game.rounds_per_era
    k.note(game.ledger.disaster, k.NO_SEAT, earlier + game.round - 1)
    for player in game.in_order():
        damage_by_colour(game, player, Cause.DISASTER)
        settle(game, player, Cause.DISASTER)
