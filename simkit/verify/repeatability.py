"""Checks that a seed decides every game, and nothing else does."""

import os
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from simkit.compiler.hashing import digest
from simkit.engine.stepping import SteppedGame
from simkit.kernel.records import shape_of
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from simkit.schema.parsers import MAX_SEED, parse_seed

from .subject import Doubt, Fault, Scene, Subject, Trial, game_digests, play, require, steps_of

_GAMES = 12
_PLAIN = "plain"
_DIFFER = "compiled and plain play differ"


def _games(match: Trial, deals: range = range(_GAMES)) -> list[str]:
    return game_digests(match, play(match, deals))


def fingerprint(subject: Subject) -> str:
    at_random = _games(subject.match(), range(subject.afford(200)))
    return digest(_games(subject.match(subject.mixed_bots)) + at_random)


def fingerprint_elsewhere(subject: Subject, environment: Mapping[str, str]) -> str:
    command = [sys.executable, "-m", __name__, subject.loaded.name, str(subject.players)]
    command += [_PLAIN] * (not subject.compiled)
    process = subprocess.run(
        command, env={**os.environ, **environment}, capture_output=True, text=True, check=False
    )
    require(process.returncode == 0, f"a fresh process could not play:\n{process.stderr}")
    return process.stdout.strip()


def same_in_fresh_processes(subject: Subject) -> None:
    """A seed plays the same games in another process."""
    here = fingerprint(subject)
    for hash_seed in ("1", "2"):
        there = fingerprint_elsewhere(subject, {"PYTHONHASHSEED": hash_seed})
        require(there == here, "another process played other games from the same seed")


def same_in_any_pieces(subject: Subject) -> None:
    """Games are the same alone, in batches and on threads, so none leaves anything behind."""
    match = subject.match(subject.mixed_bots)
    whole = _games(match)
    for size in (1, 5):
        pieces = [range(_GAMES)[start : start + size] for start in range(0, _GAMES, size)]
        with ThreadPoolExecutor(3) as pool:
            parts = pool.map(lambda deals: _games(match, deals), pieces)
        joined = [game for part in parts for game in part]
        require(joined == whole, f"games differ when played {size} at a time on three threads")


def no_stream_repeats(subject: Subject) -> None:
    """Each deal, seat and seed has random numbers of its own."""
    seeds: list[int] = []
    for run_seed in (0, 1):
        match = subject.match(seed=run_seed)
        for index in range(200):
            begun = SteppedGame(match, index)
            seeds += [begun.state.seed, *(one.seed for one in begun.slot.streams[: match.players])]
    require(len(set(seeds)) == len(seeds), "two deals, seats or run seeds share a random stream")
    first, second = (_games(subject.match(seed=run_seed), range(50)) for run_seed in (0, 1))
    for shift in (-1, 0, 1):
        shifted = second[shift:] + second[:shift]
        same = sum(one == other for one, other in zip(first, shifted, strict=True))
        if same >= len(first) - 1:
            raise Doubt("seeds 0 and 1 play the same games")


def extreme_seeds_repeat(subject: Subject) -> None:
    """The lowest and highest seeds repeat like any other."""
    for seed in (0, MAX_SEED):
        once, again = (_games(subject.match(seed=parse_seed(seed))) for _ in range(2))
        require(once == again, f"seed {seed} does not repeat")
    try:
        parse_seed(-1)
    except BadInput:
        return
    raise Fault("seed -1 is accepted")


def same_uncompiled(subject: Subject) -> None:
    """Compiled and plain rules play the same games."""
    if not subject.compiled:
        return
    decisions = play(subject.match(), range(10)).outcomes["decisions"].mean()
    more = int(5 * subject.least_steps / (1 + decisions))
    for bots, games in (([subject.random], 10 + more), (subject.mixed_bots, 1 + more // 10)):
        deals = range(games)
        compiled = _games(subject.match(bots), deals)
        plain = _games(subject.match(bots, compiled=False), deals)
        for index, (one, other) in enumerate(zip(compiled, plain, strict=True)):
            if one != other:
                _find_parting(subject.match(bots), index)


def _find_parting(match: Trial, game: int) -> None:
    """Raises at the first step where the two ways differ, naming a field that does."""
    plain = match.again(compiled=False)
    fields = list(shape_of(match.setting.game.state_type).numbers(match.setting.dataset.data.ids))
    both_ways = zip(steps_of(match, game), steps_of(plain, game), strict=False)
    for (_, fast, _), (_, slow, where) in both_ways:
        require(fast.action == slow.action, f"{_DIFFER} in the move chosen", where)
        states = bytes(fast.after), bytes(slow.after)
        for field in fields if states[0] != states[1] else ():
            one, other = (
                np.frombuffer(state, field.shape.dtype, 1, field.offset)[0] for state in states
            )
            fault = f"{_DIFFER}: {field.name} is {one} compiled, and {other} plain"
            require(one == other, fault, where)
    require(False, f"{_DIFFER} in the score or the ledger", Scene(plain, game))


if __name__ == "__main__":
    name, players, *flags = sys.argv[1:]
    print(fingerprint(Subject(load_game(name), int(players), compiled=_PLAIN not in flags)))
