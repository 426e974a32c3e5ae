"""Chooses one game of a stored run, and tells it."""

from pathlib import Path
from typing import Any, Literal

from simkit.execution.replay import replay
from simkit.report.progress import compiling_notice
from simkit.schema.errors import BadInput, unknown
from simkit.schema.manifest import Manifest
from simkit.store.reader import StoredRun

Striking = Literal["turns", "margin"]


def replay_game(
    path: Path, game: int | Striking, variant: str | None, players: int | None, compiled: bool
) -> dict[str, Any]:
    """`game` is an index, or the column whose largest value picks the game."""
    stored = StoredRun.open(path)
    manifest = stored.manifest
    parts = _matching_parts(manifest, variant, players)
    if isinstance(game, str):
        position, game = _largest(stored, parts, game)
    else:
        position = _only(manifest, parts)
    told = replay(stored, position, game, compiling_notice(manifest.game.title), compiled)
    part = manifest.parts[position]
    return {
        "title": manifest.game.title,
        "variant": part.variant,
        "players": part.players,
        "game": game,
        "bots": told.seated,
        "turns": told.turns,
        "scores": told.scores,
        "stand_ins": any(value.provenance == "stand-in" for value in manifest.data),
        "lines": told.lines,
        "crash": told.crash,
    }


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


def _largest(stored: StoredRun, parts: list[int], column: Striking) -> tuple[int, int]:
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
