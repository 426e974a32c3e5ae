"""The order of play (OU-21, OU-27, OU-118)."""

import simkit.flow as f

from .decks import refill
from .game import Outremer
from .granting import make_room_for_grants
from .income import income_phase
from .orders import order_phase
from .planning import planning_phase
from .raids import event_phase
from .recording import record_end, record_round
from .scoring import end_trigger
from .set_up import choose_starts
from .vocabulary import MARKETS, Phase


def play(game: Outremer) -> None:
    make_room_for_grants(game)
    choose_starts(game)
    while game.phase != Phase.OVER:
        event_phase(game)
        planning_phase(game)
        order_phase(game)
        income_phase(game)
        end_round(game)


def end_round(game: Outremer) -> None:
    record_round(game)
    if (ending := end_trigger(game)) is not None:
        f.say("The game ends: {}.", ending)
        game.phase = Phase.OVER
        record_end(game, ending)
        return
    for deck in MARKETS:
        refill(game, deck)
    game.round, game.phase, game.event = game.round + 1, Phase.EVENT, None
