"""The limit: one compiled loop over a game's rules. No driver, ledger or store."""

import time
from pathlib import Path

from simkit.compiler import entries as game
from simkit.compiler.cache import compiled
from simkit.compiler.entries import Engine
from simkit.compiler.hashing import digest
from simkit.compiler.primitives import address_of, call
from simkit.compiler.ranking import Ranking
from simkit.compiler.routine import Routine
from simkit.kernel import fresh, rule
from simkit.kernel.primitives import mix
from simkit.registry.games import load_game

from .language import random_match
from .measure import Measured, pinned


@rule
def play(engine: Engine, state: int, unkept: int, games: int) -> int:
    routine = fresh(Routine)
    routine.players, routine.step_cap = engine.players, engine.step_cap
    for seat in range(engine.players):
        routine.at_random[seat], routine.streams[seat].seed = True, seat
    for index in range(games):
        game.set_up(engine, state, unkept, mix(1, index))
        routine.steps, routine.last_step = 0, engine.step_cap
        game.play_routine(engine, state, unkept, address_of(routine))
        game.rank(engine, state, fresh(Ranking))
    return routine.decisions


class _BareLoop:
    hash = digest([Path(__file__).read_bytes()])

    def entries(self):
        return {"play": play}


def measure_bare(name, games):
    match, (entries,) = random_match(load_game(name)), compiled([_BareLoop()])
    state, unkept = fresh(match.setting.game.state_type), fresh(match.setting.game.ledger_type)
    with pinned(1):
        began = time.perf_counter()
        decisions = call(
            entries["play"], *map(address_of, (match.bound.engine, state, unkept)), games
        )
        return Measured(time.perf_counter() - began, games=games, decisions=decisions)
