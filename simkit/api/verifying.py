"""`simkit.verify_game`: the checks that every game must pass."""

from simkit.engine.compiling import machine_code
from simkit.registry.games import load_game
from simkit.report.progress import compiling_notice
from simkit.schema.commands import VerifyOptions
from simkit.verify.subject import Subject
from simkit.verify.verdict import Verdict, run_checks

_LEAST_STEPS = 600


def verify(options: VerifyOptions) -> Verdict:
    loaded = load_game(options.game)
    counts = options.players or loaded.game.players
    dataset, _ = loaded.changed(options.set, options.data)
    subjects = [
        Subject(loaded, count, dataset, compiled=not options.no_compile, least_steps=_LEAST_STEPS)
        for count in counts
    ]
    for subject in subjects:  # Bad data and bad bot files are bad input, as in any command.
        assert subject.setting and subject.mixed_bots
    machine_code(loaded.package, False, compiling_notice("simkit's driver"))
    return run_checks(subjects, options.on_result or (lambda _result: None))
