"""Plays one game of a stored run again."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from simkit.components.rules import build_setting
from simkit.registry.games import LoadedGame, game_names, load_game
from simkit.schema.errors import BadInput
from simkit.store.reader import StoredRun

from .compiling import machine_code
from .match import Match
from .narration import narrate
from .stepping import SteppedGame


@dataclass(frozen=True)
class Replay:
    seated: tuple[str, ...]
    lines: list[str]
    scores: list[int]
    turns: int


def replay(run: StoredRun, part_index: int, game: int, on_compile: Callable[[], None]) -> Replay:
    manifest, part = run.manifest, run.manifest.parts[part_index]
    deal, seating = divmod(game, len(part.seatings))
    holding = [
        chunk
        for chunk in manifest.chunks_of(part_index)
        if chunk.first_deal <= deal < chunk.first_deal + chunk.deals
    ]
    if not holding:
        raise BadInput(
            f"The run has no game {game}. Its games are numbered from 0 to {part.games - 1}"
            + (", and that one was not finished." if game < part.games else ".")
        )
    row = run.read("games", holding[0]).row(by_predicate=pl.col("game") == game, named=True)
    scores = run.read("players", holding[0]).filter(game=game)["score"].to_list()

    played = SteppedGame(_match(run, part_index, on_compile), game)
    lines, outcome = list(narrate(played)), played.outcome
    again = [standing.score for standing in outcome.ranking.standings[: part.players]]
    if (again, outcome.turns, outcome.decisions) != (scores, row["turns"], row["decisions"]):
        raise BadInput(
            f"Game {game} does not come out as it was stored. The run was played by simkit "
            f"{manifest.libraries.get('simkit')}: replay it with that version."
        )
    return Replay(part.seatings[seating], lines, scores, outcome.turns)


def _match(run: StoredRun, part_index: int, on_compile: Callable[[], None]) -> Match:
    manifest, part = run.manifest, run.manifest.parts[part_index]
    loaded = _same_game(run)
    variant = next(one for one in manifest.variants if one.name == part.variant)
    values = {value.key: value for value in (*manifest.data, *variant.values)}
    setting = build_setting(loaded.game, loaded.dataset.with_values(values), part.players)
    bots = [run.bot(name) for name in part.seatings[0]]
    for bot in bots:
        if bot.plug_in:
            _require_outside(run, bot.plug_in.path)
    code = machine_code(loaded.package, on_compile=on_compile)
    return Match(setting, code, bots, manifest.seed, fixed_seats=variant.fixed_seats)


def _same_game(run: StoredRun) -> LoadedGame:
    """The hash is compared before any of the game's code runs."""
    stored = run.manifest.game
    if stored.name not in game_names():
        _require_outside(run, stored.name)
    loaded = load_game(stored.name)
    if loaded.package.hash != run.manifest.hashes.rules:
        raise BadInput(
            f"The rules of {stored.title} have changed since this run was played, so it cannot be "
            "replayed. It still opens and reports."
        )
    return loaded


def _require_outside(run: StoredRun, code: str) -> None:
    if Path(code).resolve().is_relative_to(run.folder.resolve()):
        raise BadInput(f"{code} lies inside the run's folder, and nothing in a run is executed.")
