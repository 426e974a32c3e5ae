"""The order of play (NE-1, NE-12, NE-36, NE-37)."""

import simkit.flow as f

from .actions import spend_dice
from .components import NovaEra
from .dice import advance_tracks, check_dark_age, pick_zones, roll_zones
from .disasters import check_disasters
from .effects import production
from .eras import begin_new_era
from .grants import keep_promises
from .records import record_end, record_round
from .scoring import score_era
from .set_up import box_spare_cards


def play(game: NovaEra) -> None:
    box_spare_cards(game)
    while not game.is_over:
        keep_promises(game)
        roll_zones(game)
        pick_zones(game)
        advance_tracks(game)
        check_dark_age(game)
        spend_dice(game)
        check_disasters(game)
        production(game)
        record_round(game)
        if game.era_rounds_left:
            clean_up(game, game.order.passes_each_round)
        elif game.rounds_left:
            f.chance()  # So that a bot values its last move before the new cards are dealt.
            score_era(game)
            begin_new_era(game)
            clean_up(game, game.order.passes_each_era)
        else:
            score_era(game)
    record_end(game)


def clean_up(game: NovaEra, seats_passed: int) -> None:
    game.round += 1
    game.first = game.players[(game.first.seat + seats_passed) % len(game.players)]
    game.have_picked = False
    for player in game.players:
        player.has_produced = False
        player.flipped_with.clear()
        player.produced_with.clear()
