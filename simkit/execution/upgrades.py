"""Whether today's code may take over a stored run. Where hashes differ, its games decide."""

import io
import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import chain, takewhile, zip_longest
from pathlib import Path

import polars as pl

from simkit.bots.plug_in_file import load_plug_in
from simkit.compiler.supervision import printing_aside
from simkit.data.rules import build_setting
from simkit.engine.compiling import engine_hash, library_versions
from simkit.engine.match import Match
from simkit.engine.rows import tables
from simkit.engine.series import play_deals
from simkit.registry.games import LoadedGame, load_game
from simkit.report import phrases
from simkit.report.terminal import notice
from simkit.schema.errors import BadInput, WorkFailed
from simkit.schema.ledger import Ledger
from simkit.schema.manifest import Chunk, Manifest, Part, Upgrade
from simkit.store.folders import RUN_SET
from simkit.store.reader import StoredRun

from .executor import Executor, Jobs, Progress, on_interrupt
from .match_spec import MatchSpec, stored_data
from .stored_bots import require_sound_bots

_FIRST_DEALS, _MOST_DEALS = 4, 4096


@dataclass(frozen=True)
class _Again:
    """Some deals of a chunk, as today's code plays them."""

    chunk: Chunk
    deals: range
    frames: dict[str, pl.DataFrame]
    crash: WorkFailed | None


def taken_over(
    run: StoredRun, executor: Executor, purpose: str, positions: Sequence[int], seconds: float
) -> tuple[StoredRun, LoadedGame]:
    """The run, with an `Upgrade` if its code has changed, and its game. Nothing is written.

    Stored games of the parts at `positions` are played again for about `seconds`, and some of
    each in any case. `purpose` is a word such as "replayed".
    """
    manifest, loaded = run.manifest, _game_of(run, purpose)
    stored = {name: file for name in manifest.bots if (file := run.bot(name).plug_in)}
    plug_ins = {
        name: load_plug_in(_outside(run, Path(one.path))).hash for name, one in stored.items()
    }
    before = manifest.upgrades[-1] if manifest.upgrades else manifest.hashes
    changed = [f"the rules of {manifest.game.title}"] * (before.rules != loaded.package.hash)
    changed += [f"the bot {name}" for name, one in stored.items() if one.hash != plug_ins[name]]
    changed += ["simkit's own code"] * (before.engine != engine_hash())
    require_sound_bots(run, loaded, positions)
    executor.prepare(loaded)
    if not changed:
        return run, loaded
    upgrade = Upgrade(
        loaded.package.hash, engine_hash(), plug_ins, library_versions(), manifest.games_played
    )

    def upgraded(checked: int) -> StoredRun:
        latest = replace(upgrade, games_checked=checked)
        return replace(run, manifest=replace(manifest, upgrades=(*manifest.upgrades, latest)))

    have = "has" if len(changed) == 1 and not changed[0].startswith("the rules") else "have"
    since = f"Since this run was played, {phrases.listed(changed)} {have} changed"
    notice(f"{since}. So stored games are played again, to see whether they come out the same.")
    try:
        with _quietly():
            checked = _same_games(upgraded(0), loaded, executor, positions, seconds)
    except BadInput as error:
        raise BadInput(
            f"{since}, and it cannot be {purpose}. It still opens and reports. {error}"
        ) from None
    notice(f"{checked:,} of {phrases.games(manifest.games_played)} were tried, and none differs.")
    return upgraded(checked), loaded


def _game_of(run: StoredRun, purpose: str) -> LoadedGame:
    if sources := run.manifest.question.runs:
        raise BadInput(
            f"The games of {run.folder} are copies, so it cannot be {purpose}. They come from "
            f"{' and '.join(sources)}."
        )
    loaded = load_game(run.manifest.game.name)  # This reads its files, and runs none.
    _outside(run, loaded.package.folder)
    return loaded


def _outside(run: StoredRun, code: Path) -> Path:
    folder = run.folder.resolve()
    outermost = folder.parent if (folder.parent / RUN_SET).exists() else folder
    if code.resolve().is_relative_to(outermost):
        raise BadInput(f"{code} lies inside the run's folder, and nothing in a run is executed.")
    return code


def _same_games(
    run: StoredRun, loaded: LoadedGame, executor: Executor, positions: Sequence[int], seconds: float
) -> int:
    """How many games were compared. The parts take turns, with ever more deals."""
    manifest, chunks = run.manifest, run.manifest.chunks_by_part()
    for position in positions:
        _require_same_ledger(loaded, manifest, manifest.parts[position])
    untried = {position for position in positions if chunks[position]}
    turns = zip_longest(*(_pieces(chunks[position]) for position in sorted(untried)))
    deadline, compared, faults = time.monotonic() + seconds, 0, list[BaseException]()
    spec_of = lru_cache(16)(partial(MatchSpec.of, loaded, manifest, bot_of=run.bot_of))

    def stopped() -> bool:
        return bool(faults) or (not untried and time.monotonic() > deadline)

    def jobs() -> Jobs[_Again]:
        pieces = filter(None, chain.from_iterable(turns))
        for chunk, deals in takewhile(lambda _: not stopped(), pieces):
            part = manifest.parts[chunk.part]
            yield spec_of(part), partial(_play_again, part.variant, chunk, deals, manifest.ledger)

    with on_interrupt(lambda: faults.append(KeyboardInterrupt())):
        for again in executor.play(jobs(), Progress(stopped)):
            faults += map(BadInput, _differences(run, again))
            compared += len(again.deals) * len(manifest.parts[again.chunk.part].seatings)
            untried.discard(again.chunk.part)
    if faults:
        raise faults[0]
    return compared


def _pieces(chunks: Iterable[Chunk]) -> Iterator[tuple[Chunk, range]]:
    size = _FIRST_DEALS
    for chunk in chunks:
        left = chunk.span
        while left:
            yield chunk, left[:size]
            left, size = left[size:], min(2 * size, _MOST_DEALS)


def _play_again(
    variant: str, chunk: Chunk, deals: range, ledger: Ledger, match: Match, progress: Progress
) -> _Again:
    played = play_deals(match, deals, len(chunk.files) > 2, lambda *_: not progress.stopped())
    frames = tables(variant, match, played, ledger) if played.deals else {}
    return _Again(chunk, played.deals, frames, played.crash)


def _differences(run: StoredRun, again: _Again) -> Iterator[str]:
    part = run.manifest.parts[again.chunk.part]
    for table, now in again.frames.items():
        stored = run.read(table, again.chunk).filter(pl.col("deal").is_in(again.deals))
        if not stored.equals(now.cast(stored.schema)):
            pairs = zip_longest(stored.iter_rows(named=True), now.iter_rows(named=True))
            first = next(pair for pair in pairs if pair[0] != pair[1])
            yield (
                f"Game {min(row['game'] for row in first if row)} of {part.variant}, with "
                f"{part.players} players, now has other rows in the {table} table."
            )
    if again.crash:
        yield str(again.crash)


def _require_same_ledger(loaded: LoadedGame, manifest: Manifest, part: Part) -> None:
    """The game may record more than it did, but not less, nor values that the run cannot name."""
    stored, data = manifest.ledger, stored_data(loaded, manifest, manifest.variant(part.variant))
    now = build_setting(loaded.game, data, part.players).ledger.declarations.within(stored)
    is_whole = len(now.columns) == len(stored.columns) and {*stored.outline()} <= {*now.outline()}
    if not is_whole or stored.joined(now) != stored:
        raise BadInput("The game no longer records what the run's tables hold.")


@contextmanager
def _quietly() -> Iterator[None]:
    """A designer's `print` or `breakpoint` is meant for the game that they asked for."""
    hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
    try:
        with printing_aside(io.StringIO()):
            yield
    finally:
        sys.breakpointhook = hook
