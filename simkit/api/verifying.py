"""`simkit.verify_game`: the checks that every game must pass."""

import os
from collections.abc import Callable

from simkit.data.changes import Changes
from simkit.engine.compiling import machine_code
from simkit.registry.games import load_game
from simkit.report.progress import compiling_notice
from simkit.schema import options
from simkit.verify.subject import Subject
from simkit.verify.verdict import Result, Verdict, run_checks

from .data import DataFiles, changed_data

_LEAST_STEPS = 600


def verify_game(
    game: str | os.PathLike[str],
    *,
    players: options.Players | None = None,
    set: Changes = (),
    data: DataFiles = (),
    no_compile: bool = False,
    on_result: Callable[[Result], None] = lambda _result: None,
) -> Verdict:
    """Run the generic checks on a game, by default at every player count.

    The arguments are those of `simkit verify`. A fault in play is a result, not an error.
    `on_result` is given each check's result as it ends.
    """
    loaded = load_game(game)
    counts = loaded.game.players if players is None else options.parse_players(players)
    dataset, _ = changed_data(loaded, set, data)
    subjects = [
        Subject(loaded, count, dataset, compiled=not no_compile, least_steps=_LEAST_STEPS)
        for count in counts
    ]
    for subject in subjects:  # Bad data and bad bot files are bad input, as in any command.
        assert subject.setting and subject.mixed_bots
    machine_code(loaded.package, False, compiling_notice("simkit's driver"))
    return run_checks(subjects, on_result)
