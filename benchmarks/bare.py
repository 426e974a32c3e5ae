"""The limit: one compiled loop that calls a game's rules itself. No driver, ledger or store."""

import time
from dataclasses import dataclass
from pathlib import Path

from simkit.compiler.cache import compiled
from simkit.compiler.package import Package, digest
from simkit.compiler.primitives import address_of, call, clear_bytes
from simkit.data.rules import build_setting
from simkit.kernel import CHANCE, Moves, Standing, fresh, rule
from simkit.kernel.chance import Stream, pick
from simkit.kernel.primitives import mix, view
from simkit.kernel.records import shape_of
from simkit.registry.games import load_game

from .measure import Measured, pinned


@dataclass(frozen=True)
class _BareLoop:
    package: Package

    @property
    def hash(self):
        return digest([self.package.hash, Path(__file__).read_bytes()])

    def entries(self):
        game = self.package.game
        state_type, rules_type, ledger_type = game.state_type, game.rules_type, game.ledger_type
        set_up, mover, legal, apply = game.set_up, game.mover, game.legal, game.apply
        resolve_chance, standing, size = (
            game.resolve_chance,
            game.standing,
            shape_of(state_type).size,
        )

        @rule
        def play(rules_at: int, games: int, result: Standing) -> int:
            rules, state, unkept = view(rules_type, rules_at), fresh(state_type), fresh(ledger_type)
            moves, stream, decisions = fresh(Moves), fresh(Stream), 0
            for index in range(games):
                clear_bytes(address_of(state), size)
                state.seed = mix(1, index)
                set_up(state, rules, unkept)
                seat = mover(state, rules)
                while seat >= CHANCE:
                    if seat == CHANCE:
                        resolve_chance(state, rules, unkept)
                    else:
                        moves.count = 0
                        legal(state, rules, moves)
                        decisions += moves.count > 1
                        place = pick(stream, moves.count) if moves.count > 1 else 0
                        apply(state, rules, unkept, moves.actions[place])
                    seat = mover(state, rules)
                for seat in range(rules.players):
                    standing(state, rules, seat, result)
            return decisions

        return {"play": play}


def measure_bare(name, games):
    loaded = load_game(name)
    rules = build_setting(loaded.game, loaded.dataset, max(loaded.game.players)).rules
    (entries,), result = compiled([_BareLoop(loaded.package)]), fresh(Standing)
    with pinned(1):
        began = time.perf_counter()
        decisions = call(entries["play"], address_of(rules), games, address_of(result), 0)
        return Measured(time.perf_counter() - began, games=games, decisions=decisions)
