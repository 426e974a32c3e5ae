"""Games written top to bottom: their speed beside hand-written twins, and an edit's cost."""

import random
import shutil
import statistics
import tempfile
import time
from functools import partial
from pathlib import Path

from simkit.bots.catalog import RANDOM
from simkit.compiler.package import SHIPPED_GAMES, Package
from simkit.data.rules import build_setting
from simkit.engine.compiling import machine_code
from simkit.engine.driver_records import Status
from simkit.engine.match import Match
from simkit.engine.pool import GamePool
from simkit.registry.games import LoadedGame, load_game
from tests.flow import plain_twins

from .measure import ROOT, Measured, in_turns, measure, pinned
from .tables import heading, row, spread

_GAMES = {"pig": 40_000, "nefertiti": 10_000}
_ROUNDS = 10
"""For each repeat. Many short turns about cancel the machine's noise."""


def by_hand(name):
    """The same game against the kernel. It counts as shipped, so that its loops go unwatched."""
    sources = Package.read(ROOT / "tests" / "fixtures" / "release-1" / "games" / name).sources
    # The empty file gives it a hash, and so a place in the cache, of its own.
    return LoadedGame(Package(SHIPPED_GAMES / name, {**sources, "unwatched.py": b""}), name)


def random_match(loaded):
    players = max(loaded.game.players)
    setting = build_setting(loaded.game, loaded.dataset, players)
    return Match(setting, machine_code(loaded.package), [RANDOM] * players, 0)


def played(match, games):
    pool = GamePool(match, range(games))
    while pool.play_slice() != Status.FINISHED:
        pass
    return pool.outcomes


def _rate(match, games):
    began = time.thread_time()
    played(match, games)
    return games / (time.thread_time() - began)


def twins(repeats):
    heading("Random play on one core", "By hand, games/s", "Top to bottom", "Share")
    for name, games in _GAMES.items():
        matches = random_match(by_hand(name)), random_match(load_game(name))
        with pinned(1):
            pairs = [[_rate(one, games) for one in matches] for _ in range(repeats * _ROUNDS)]
        rates = (f"{statistics.median(own):,.0f}" for own in zip(*pairs, strict=True))
        row(name, *rates, f"{statistics.median(twin / own for own, twin in pairs):.0%}")
    _plain_twin(repeats)


def _plain_twin(repeats):
    def plain(games=5000):
        buyers = [plain_twins.buyer("county", "crown", "shilling")] * 2
        with pinned(1):
            began, lots = time.perf_counter(), random.Random(0)
            for _ in range(games):
                plain_twins.borough(lots, buyers)
            return Measured(time.perf_counter() - began, games=games)

    command = f"run {ROOT}/examples/borough --players 2 --bots money --no-report"
    measure(command, 2)
    kept = {"summary": 800_000, "full": 80_000}
    timed = [partial(measure, f"{command} --record {one} --games {kept[one]}") for one in kept]
    twin, *ours = in_turns([plain, *timed], repeats)
    heading("The example deck-builder, by `money`", "Games/s", "Times its plain Python twin's")
    for record, runs in zip(kept, ours, strict=True):
        ratios = (own.rate / other.rate for own, other in zip(runs, twin, strict=True))
        row(
            f"`--record {record}`",
            spread((run.rate for run in runs), ",.0f"),
            spread(ratios, ".1f"),
        )


def edits(repeats):
    heading("From an edit of the example deck-builder's", "Seconds to its findings, on two cores")
    with tempfile.TemporaryDirectory() as scratch:
        game = shutil.copytree(ROOT / "examples" / "borough", Path(scratch, "borough"))
        command = f"run {game} --players 2 --bots money --no-report"
        measure(command, 2)
        for part, name, old in (
            ("Rules", "__init__.py", "- 3)"),
            ("Data", "data/rules.toml", "= 46"),
        ):
            text, seconds = (game / name).read_text(encoding="utf-8"), []
            for _ in range(repeats):
                new = (
                    f"- 3 + 0 * {time.time_ns()})" if part == "Rules" else f"= {47 + len(seconds)}"
                )
                (game / name).write_text(text.replace(old, new), encoding="utf-8")
                seconds.append(measure(command, 2).seconds)
            row(part, spread(seconds, ".1f"))
