"""Checks that a seed decides every game, and nothing else does."""

import os
import subprocess
import sys
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor

from simkit.kernel.package import digest
from simkit.play.match import Match
from simkit.play.stepping import SteppedGame
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from simkit.schema.options import MAX_SEED, parse_seed

from .subject import Fault, Subject, game_digests, play, require

_GAMES = 12


def _games(match: Match, deals: range = range(_GAMES)) -> list[str]:
    return game_digests(match, play(match, deals))


def fingerprint(subject: Subject) -> str:
    return digest(_games(subject.match(subject.mixed_bots)) + _games(subject.match(), range(200)))


def fingerprint_elsewhere(subject: Subject, environment: Mapping[str, str]) -> str:
    command = [sys.executable, "-m", __name__, subject.loaded.name, str(subject.players)]
    process = subprocess.run(
        command, env={**os.environ, **environment}, capture_output=True, text=True, check=False
    )
    require(process.returncode == 0, f"a fresh process could not play:\n{process.stderr}")
    return process.stdout.strip()


def same_in_fresh_processes(subject: Subject) -> None:
    here = fingerprint(subject)
    for hash_seed in ("1", "2"):
        there = fingerprint_elsewhere(subject, {"PYTHONHASHSEED": hash_seed})
        require(there == here, "another process played other games from the same seed")


def same_in_any_pieces(subject: Subject) -> None:
    """Also shows that no game leaves anything behind for the next: each is played alone too."""
    match = subject.match(subject.mixed_bots)
    whole = _games(match)
    for size in (1, 5):
        pieces = [range(_GAMES)[start : start + size] for start in range(0, _GAMES, size)]
        with ThreadPoolExecutor(3) as pool:
            parts = pool.map(lambda deals: _games(match, deals), pieces)
        joined = [game for part in parts for game in part]
        require(joined == whole, f"games differ when played {size} at a time on three threads")


def no_stream_repeats(subject: Subject) -> None:
    seeds: list[int] = []
    for run_seed in (0, 1):
        match = subject.match(seed=run_seed)
        for index in range(200):
            begun = SteppedGame(match, index)
            seeds += [begun.state.seed, *(one.seed for one in begun.table.streams[: match.players])]
    require(len(set(seeds)) == len(seeds), "two deals, seats or run seeds share a random stream")
    first, second = (_games(subject.match(seed=run_seed), range(50)) for run_seed in (0, 1))
    for shift in (-1, 0, 1):
        shifted = second[shift:] + second[:shift]
        same = sum(one == other for one, other in zip(first, shifted, strict=True))
        require(same < len(first) - 1, "seeds 0 and 1 play the same games")


def extreme_seeds_repeat(subject: Subject) -> None:
    for seed in (0, MAX_SEED):
        once, again = (_games(subject.match(seed=parse_seed(seed))) for _ in range(2))
        require(once == again, f"seed {seed} does not repeat")
    try:
        parse_seed(-1)
    except BadInput:
        return
    raise Fault("seed -1 is accepted")


def same_uncompiled(subject: Subject) -> None:
    """Uncompiled rules also refuse an overflow, which compiled ones would wrap round."""
    for bots, deals in (([subject.random], range(10)), (subject.mixed_bots, range(1))):
        compiled, plain = (
            _games(subject.match(bots, compiled=way), deals) for way in (True, False)
        )
        for index, (one, other) in enumerate(zip(compiled, plain, strict=True)):
            require(one == other, f"game {index} differs between compiled and plain rules")


if __name__ == "__main__":
    print(fingerprint(Subject(load_game(sys.argv[1]), int(sys.argv[2]))))
