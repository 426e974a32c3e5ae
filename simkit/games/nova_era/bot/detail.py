"""The plain facts that only trained bots look at."""

import simkit.flow as f

from ..rules.components import NovaEra, Player, pips
from ..rules.vocabulary import DieColour
from .features import USABLE, waits_to_pick
from .heuristics import LARGEST, TENTHS, capped
from .seen import Detail


@f.trusted
def detail(game: NovaEra, player: Player, seen: Detail) -> None:
    seen.pick_place = game.pick_place(player)
    seen.next_pick_place = (seen.pick_place or len(game.players)) - 1
    seen.waits_to_pick, seen.is_moving = waits_to_pick(game, player), game.to_act is player
    seen.is_producing = game.have_picked and not game.to_act
    for colour, space in game.track.items():
        seen.tracks[colour] = TENTHS * space // game.last_spaces[colour]
    seen.dark_age_ahead = seen.tracks[DieColour.BLACK] * game.era_rounds_left
    for colour, value in player.dice:
        seen.pips[colour] += value
    for resource, amount in player.resources.items():
        seen.resources[resource], seen.cheapest[resource] = capped(amount), USABLE
    for card in game.in_reach(player):
        for paid_in in card.paid_in:
            lacking = max(player.price(card, paid_in) - player.resources[paid_in], 0)
            seen.cheapest[paid_in] = min(seen.cheapest[paid_in], lacking)
    for rival in player.others:
        seen.rival_dice += len(rival.dice)
        seen.rival_pips += pips(rival.dice)
        seen.rival_cards += len(rival.tableau) - rival.damaged - rival.personalities
        seen.rival_damaged += rival.damaged
        seen.rival_hands += rival.hand_size
        seen.rival_abilities += len(rival.abilities)
        seen.rival_resources += min(rival.stock, LARGEST // len(game.players))
        seen.rival_unrest += rival.unrest
