"""A game's plain Python: its wording, checks and preparing. A fault gets its cause and its line."""

import traceback
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import Any

from simkit.kernel.data import Problem
from simkit.kernel.game import Game, Wording
from simkit.schema.errors import WorkFailed

from .supervision import described, is_interruption, supervised

GAME_MODULES = "simkit_game_"
"""How the name of every module of a game begins."""
Place = tuple[str, int]
"""A file within a game's folder, and a line."""
_END = object()
_MOST_CALLERS = 12


def with_safe_hooks(game: Game) -> Game:
    told, draw = vars(game.wording).items(), game.draw_stand_ins
    return replace(
        game,
        wording=Wording(**{name: partial(_words, name, one) for name, one in told}),
        prepare=partial(_prepare, game.prepare),
        costs=partial(_costs, game.costs),
        check=partial(_problems, "check", game.check),
        check_stand_ins=partial(_problems, "check_stand_ins", game.check_stand_ins),
        # A ValueError is how it says that no set fits the known values.
        draw_stand_ins=draw and partial(call_hook, "draw_stand_ins", draw, expected=ValueError),
    )


def call_hook(hook: str, function: Any, *arguments: Any, expected: Any = ()) -> Any:
    """Errors of the `expected` classes are the caller's to explain."""
    try:
        return supervised(function, *arguments)
    except expected:
        raise
    except BaseException as error:
        if is_interruption(error):
            raise
        cause = with_places(error, plain_places(error)[:1])
        raise WorkFailed(f"The game's {hook} failed: {cause}.") from error


def plain_places(error: BaseException) -> list[Place]:
    """The lines of a game's uncompiled code that an error passed through, innermost first."""
    places = []
    for frame, line in traceback.walk_tb(error.__traceback__):
        names = frame.f_globals
        is_of_game = str(names.get("__name__")).startswith(GAME_MODULES)
        if is_of_game and line and frame.f_code.co_filename == names.get("__file__"):
            places.append((names["__spec__"].loader_state, line))
    return places[::-1]


def with_places(error: BaseException, places: Sequence[Place]) -> str:
    said = [f"{file}, line {line}" for file, line in places[:1]]
    for (inner, _), (file, line) in pairwise(places[: _MOST_CALLERS + 1]):
        said.append(f"called from {f'{file}, ' * (file != inner)}line {line}")
    return described(error) + f" ({'; '.join(said)})" * bool(said)


def _words(name: str, function: Any, *arguments: Any) -> str:
    words = call_hook(f"Wording.{name}", function, *arguments)
    if not isinstance(words, str):
        raise WorkFailed(f"The game's Wording.{name} must return text, not {_kind(words)}.")
    return words


def _prepare(function: Any, rules: Any, data: Any) -> None:
    players = rules.players
    call_hook("prepare", function, rules, data)
    if rules.players != players:
        raise WorkFailed(f"The game's prepare changed players from {players} to {rules.players}.")


def _costs(function: Any, data: Any) -> dict[str, int | dict[str, int]]:
    if (found := call_hook("costs", function, data)) == {}:
        return {}
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(dict[str, int | dict[str, int]]).validate_python(found)
    except ValidationError:
        example = '{"cards.harp": 3, "cards.lyre": {"silver": 2}}'
        raise WorkFailed(f"The game's costs must give a dictionary such as {example}.") from None


def _problems(hook: str, function: Any, *arguments: Any) -> Iterator[Problem]:
    """One at a time, since a check may rely on its earlier ones having passed."""
    found = call_hook(hook, function, *arguments)
    if not isinstance(found, Iterable):
        raise WorkFailed(f"The game's {hook} must give a list of Problems, not {_kind(found)}.")
    problems = iter(found)
    while (problem := call_hook(hook, next, problems, _END)) is not _END:
        if not (hasattr(problem, "key") and hasattr(problem, "cause")):
            raise WorkFailed(f"The game's {hook} must give Problems, not {_kind(problem)}.")
        yield problem


def _kind(value: object) -> str:
    return "None" if value is None else f"a value of type {type(value).__name__}"
