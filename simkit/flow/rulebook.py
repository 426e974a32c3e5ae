"""What a game hands to simkit, as `GAME`."""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from simkit.kernel import Data, Problem

OfGame = Callable[[Any], object]
OfPlayer = Callable[[Any, Any], int]
WithThird = Callable[[Any, Any, Any], object]


@dataclass(frozen=True)
class Rulebook:
    play: OfGame
    players: range
    hooks: Mapping[str, Any]
    nesting: int
    details: Mapping[str, Any]
    """Fields of the kernel's `Game`."""
    made_at: tuple[str, int]


def make_game(
    play: OfGame,
    *,
    players: range | int,
    set_up: OfGame | None = None,
    points: Callable[[Any, Any], Iterable[tuple[str, int] | tuple[str, int, Any]]] | None = None,
    tie_breaks: Sequence[OfPlayer] = (),
    grant: WithThird | Sequence[WithThird] = (),
    sees: Sequence[Callable[..., int]] = (),
    invariants: OfGame | None = None,
    describe: Callable[..., str] | None = None,
    moves: Sequence[type] = (),
    features: WithThird | None = None,
    detail: WithThird | None = None,
    settled: OfPlayer | None = None,
    redeal: Callable[[Any, Any], object] | None = None,
    check: Callable[[Data, int], Iterable[Problem]] = lambda _data, _players: (),
    nesting: int = 24,
    **details: Any,
) -> Rulebook:
    """`play` takes the game, and is the whole order of play. docs/language.md has the rest."""
    hooks = {
        "play": play,
        "set_up": set_up,
        "points": points,
        "tie_breaks": tuple(tie_breaks),
        "grant": tuple(grant) if isinstance(grant, Sequence) else (grant,),
        "moves": tuple(moves),
        "features": features,
        "detail": detail,
        "settled": settled,
        "redeal": redeal,
        "sees": tuple(sees),
        "invariants": invariants,
        "describe": describe,
        "check": check,
    }
    counts = range(players, players + 1) if isinstance(players, int) else players
    caller = sys._getframe(1)
    return Rulebook(
        play, counts, hooks, nesting, details, (caller.f_code.co_filename, caller.f_lineno)
    )
