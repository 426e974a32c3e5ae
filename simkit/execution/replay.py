"""Plays one game of a stored run again."""

from collections.abc import Callable
from dataclasses import dataclass

import polars as pl

from simkit.engine.compiling import machine_code
from simkit.engine.match import Match
from simkit.engine.narration import narrate
from simkit.engine.stepping import SteppedGame
from simkit.schema.errors import BadInput
from simkit.schema.manifest import Chunk
from simkit.store.reader import StoredRun

from .match_spec import MatchSpec
from .upgrades import same_game


@dataclass(frozen=True)
class Replay:
    seated: tuple[str, ...]
    lines: list[str]
    scores: list[int]
    turns: int
    crash: str | None = None


def replay(
    run: StoredRun, position: int, game: int, on_compile: Callable[[], None], compiled: bool = True
) -> Replay:
    """A game that was planned and not stored plays too, up to its crash if it has one."""
    manifest, part = run.manifest, run.manifest.parts[position]
    if game >= part.games:
        raise BadInput(
            f"The run has no game {game}. Its games are numbered from 0 to {part.games - 1}."
        )
    deal, seating = divmod(game, len(part.seatings))
    loaded = same_game(run, "replayed")
    code = machine_code(loaded.package, compiled, on_compile)
    match = MatchSpec.of(loaded, manifest, position, run.bot_of).match(loaded.game, code)
    told = _told(match, game, part.seatings[seating])
    for chunk in manifest.chunks_by_part()[position]:
        holds_it = chunk.first_deal <= deal < chunk.first_deal + chunk.deals
        if holds_it and (told.scores, told.turns) != _stored(run, chunk, game):
            raise BadInput(
                f"Game {game} does not come out as it was stored. The run was played by simkit "
                f"{manifest.libraries.get('simkit')}: replay it with that version."
            )
    return told


def _told(match: Match, game: int, seated: tuple[str, ...]) -> Replay:
    lines: list[str] = []
    try:
        played = SteppedGame(match, game)
        for line in narrate(played):
            lines.append(line)
    except Exception as error:
        return Replay(seated, lines, [], 0, f"{type(error).__name__}: {error}")
    standings = played.outcome.ranking.standings[: match.players]
    return Replay(seated, lines, [one.score for one in standings], played.outcome.turns)


def _stored(run: StoredRun, chunk: Chunk, game: int) -> tuple[list[int], int]:
    row = run.read("games", chunk).row(by_predicate=pl.col("game") == game, named=True)
    return run.read("players", chunk).filter(game=game)["score"].to_list(), row["turns"]
