"""The order of play (NF-14, NF-25, NF-48, NF-52)."""

import simkit.flow as f

from .characters import recruit
from .components import Nefertiti
from .placing import place_servant
from .scoring import record_end


def play(game: Nefertiti) -> None:
    def is_over() -> bool:
        return not game.markets_open or game.turns >= game.turn_cap

    for player in game.take_turns(
        first=game.players[game.turns % len(game.players)], until=is_over
    ):
        player.placements = 1
        if player.seals or player.free_characters:
            recruit(game, player)
        while player.placements and game.markets_open:
            place_servant(game, player)
        player.placements = 0
    record_end(game)
    if game.markets_open:
        f.stall()
