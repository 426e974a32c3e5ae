"""The order of play (EZ-17, EZ-96 to EZ-101)."""

import simkit.flow as f

from .city import choose_corners
from .components import Ezra, Player
from .decks import shuffle_in_board
from .gains import gain
from .rewards import collect
from .sabbath import keep_sabbath
from .scoring import record_day, record_end
from .tracks import restart_tent_counts
from .turn import take_turn
from .values import ROUNDS
from .vocabulary import JOBS_FOR_A_ROUND, Due, Job, Origin


def play(game: Ezra) -> None:
    choose_corners(game)
    collect(game)  # Whatever a head start or a granted item has earned.
    for number in range(1, ROUNDS + 1):
        f.say("Round {} begins, and {} has the shofar.", number, game.shofar)
        for day in range(1, game.days + 1):
            for player in game.take_turns(first=game.shofar, rounds=1):
                take_turn(game, player)
            if day < game.days:
                record_day(game)
        keep_sabbath(game)
        record_day(game)
        if number < ROUNDS:
            begin_next_round(game)
    record_end(game)


def begin_next_round(game: Ezra) -> None:
    game.round += 1
    game.shofar = game.players[(game.shofar.seat + game.shofar_passes) % len(game.players)]
    restart_tent_counts(game)
    f.say("The workers come home, and the cards on the boards make the new decks.")
    for player in game.players:
        clear_board(game, player)
    f.say("{} leads on the altar.", game.altar_leader)
    gain(game, game.altar_leader, game.altar.leader_reward, Origin.ALTAR_LEAD)
    for player in game.players:
        game.owe(player, Due.DRAW)
    collect(game)


def clear_board(game: Ezra, player: Player) -> None:
    for job in JOBS_FOR_A_ROUND:
        player.employ(Job.FREE, job, player.workers[job])
    for tile in player.tiles.values():
        tile.has_given_bonus, tile.staffed = False, 0
    for pile in player.piles:
        pile.clear()
    shuffle_in_board(game, player)
