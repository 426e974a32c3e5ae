"""`simkit replay`: chooses one game of a stored run, plays it again, and tells it."""

from dataclasses import asdict
from typing import Any

import polars as pl

from simkit.engine.match import Match
from simkit.engine.narration import narrate
from simkit.engine.stepping import SteppedGame
from simkit.schema.commands import ReplayOptions
from simkit.schema.errors import BadInput, unknown
from simkit.schema.manifest import Chunk, Manifest
from simkit.store.reader import StoredRun

from .executor import Threads
from .match_spec import MatchSpec
from .upgrades import taken_over

_SECONDS_TO_CHECK = 5


def replay(options: ReplayOptions) -> dict[str, Any]:
    """A game that was planned and not stored plays too, up to its crash if it has one."""
    if ("game" in options.given) + options.longest + options.widest_margin != 1:
        raise BadInput("Choose the game with one of --game K, --longest and --widest-margin.")
    run = StoredRun.open(options.path)
    parts = _matching_parts(run.manifest, options.variant or None, options.players or None)
    if options.widest_margin:
        parts = [
            one for one in parts if run.manifest.sides(run.manifest.parts[one].players).has_rivals
        ]
        if not parts:
            raise BadInput(
                "Nobody had a rival in these games, so none has a margin. Try --longest."
            )
    if "game" in options.given:
        position, game = _only(run.manifest, parts), options.game
    else:
        position, game = _largest(run, parts, "turns" if options.longest else "margin")
    stored, part = run.manifest, run.manifest.parts[position]
    if game >= part.games:
        raise BadInput(
            f"The run has no game {game}. Its games are numbered from 0 to {part.games - 1}."
        )
    compiled = not options.no_compile
    run, loaded = taken_over(run, Threads(1, compiled), "replayed", [position], _SECONDS_TO_CHECK)
    told = _told(MatchSpec.of(loaded, run.manifest, part, run.bot_of).match(compiled), game)
    deal, seating = divmod(game, len(part.seatings))
    for chunk in stored.chunks_by_part()[position]:
        if deal in chunk.span and (told["scores"], told["turns"]) != _stored(run, chunk, game):
            raise BadInput(
                f"Game {game} does not come out as it was stored. The run was played by simkit "
                f"{stored.libraries.get('simkit')}: replay it with that version, and its rules."
            )
    new = run.manifest.upgrades[len(stored.upgrades) :]
    return {
        "title": stored.game.title,
        "variant": part.variant,
        "players": part.players,
        "game": game,
        "bots": part.seatings[seating],
        **told,
        "stand_ins": any(value.provenance == "stand-in" for value in stored.data),
        **({"upgrade": asdict(new[0])} if new else {}),
    }


def _told(match: Match, game: int) -> dict[str, Any]:
    lines: list[str] = []
    try:
        played = SteppedGame(match, game)
        for line in narrate(played):
            lines.append(line)
    except Exception as error:
        return {"turns": 0, "scores": [], "lines": lines, "crash": match.cause_of(error)}
    scores = [one.score for one in played.outcome.ranking.standings[: match.players]]
    return {"turns": played.outcome.turns, "scores": scores, "lines": lines, "crash": None}


def _stored(run: StoredRun, chunk: Chunk, game: int) -> tuple[list[int], int]:
    row = run.read("games", chunk).row(by_predicate=pl.col("game") == game, named=True)
    return run.read("players", chunk).filter(game=game)["score"].to_list(), row["turns"]


def _matching_parts(manifest: Manifest, variant: str | None, players: int | None) -> list[int]:
    variants = [one.name for one in manifest.variants]
    counts = sorted({part.players for part in manifest.parts})
    if variant is not None and variant not in variants:
        raise unknown("variant", variant, variants)
    if players is not None and players not in counts:
        raise BadInput(f"The run has {' and '.join(map(str, counts))} players, not {players}.")
    return [
        position
        for position, part in enumerate(manifest.parts)
        if variant in (None, part.variant) and players in (None, part.players)
    ]


def _only(manifest: Manifest, parts: list[int]) -> int:
    for option, attribute in (("--variant", "variant"), ("--players", "players")):
        values = dict.fromkeys(str(getattr(manifest.parts[one], attribute)) for one in parts)
        if len(values) > 1:
            raise BadInput(f"The run has several such games. Add {option} {' or '.join(values)}.")
    return parts[0]


def _largest(stored: StoredRun, parts: list[int], column: str) -> tuple[int, int]:
    """The part and game with the largest value. Of equals, the first."""
    found, chunks = [], stored.manifest.chunks_by_part()
    for position in parts:
        for chunk in chunks[position]:
            games = stored.read("games", chunk)
            if (row := games[column].arg_max()) is not None:
                found.append((-games[column][row], position, games["game"][row]))
    if not found:
        raise BadInput(f"{stored.folder} holds no finished game.")
    return min(found)[1:]
