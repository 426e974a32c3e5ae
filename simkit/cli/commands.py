"""What each command calls and prints. Each imports only what it needs, to start sooner."""

import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from dataclasses import asdict
from typing import Any, TypeVar

from simkit.report.terminal import print_lines
from simkit.schema import commands
from simkit.schema.commands import Command
from simkit.schema.shell import command_line
from simkit.studies import answers
from simkit.studies.options import ReportOptions, ResumeOptions, StudyOptions
from simkit.training.options import TrainOptions

from . import printing

FAULT_FOUND = 1
_Found = TypeVar("_Found")


def handle(options: Command) -> None:
    if isinstance(options, ReportOptions):
        _study(answers.report, options)
    elif isinstance(options, commands.Playing) and not isinstance(options, TrainOptions):
        from simkit.studies import files, running

        work: dict[type, Callable[[Any], answers.Answers]]
        work = {StudyOptions: files.study, ResumeOptions: running.resume}
        _study(work.get(type(options), running.carry_out), options)
    else:
        _other(options)


def _other(options: Command) -> None:
    from simkit.api import listing, new_files, playing
    from simkit.execution.replay import replay

    from .conversation import converse

    match options:
        case commands.GamesOptions():
            printing.print_games(listing.list_games(), options.json)
        case commands.ShowOptions():
            printing.print_game(listing.describe_game(options), options.json)
        case commands.ReplayOptions():
            printing.print_replay(_aside(replay, options), options.json)
        case TrainOptions():
            from simkit.training.command import train

            printing.print_trained(
                _aside(train, options), options.json, has_report=not options.no_report
            )
        case commands.PlayOptions():
            converse(playing.take_a_seat(options))
        case commands.ExportOptions():
            path = new_files.export(options)
            following = _command("run", options.game, "--data", path)
            lines = [f"Wrote {path}. Edit it, and then:", following]
            printing.print_either({"path": str(path)}, lines, options.json)
        case commands.NewOptions():
            _new(options)
        case commands.VerifyOptions():
            _verify(options)


def _aside(work: Callable[[Any], _Found], options: Command) -> _Found:
    """Only the answer goes to standard output, even if a plug-in has threads of its own."""
    with redirect_stdout(sys.stderr):
        return work(options)


def _study(work: Callable[[Any], answers.Answers], options: Command) -> None:
    found = _aside(work, options)
    printing.print_answers(found, options.json, has_report=not options.given.get("no_report"))
    if isinstance(options, commands.Playing) and (code := found.head.get("exit")):
        sys.exit(code)


def _new(options: commands.NewOptions) -> None:
    from simkit.api import new_files
    from simkit.registry.games import shipped_names

    folder = new_files.new(options)
    plain = str(folder).lower().replace("_", "-").replace(" ", "-")
    game = f"./{folder}" if plain in shipped_names() else folder
    lines = [
        f"Wrote a game in {folder}. Its rules are in __init__.py, and its numbers in data. Next:",
        *(_command(command, game) for command in ("run", "play", "verify")),
    ]
    printing.print_either({"path": str(folder)}, lines, options.json)


def _verify(options: commands.VerifyOptions) -> None:
    from simkit.verify.verdict import verify

    options = options.but(on_result=lambda result: print_lines(result.lines()))
    with redirect_stdout(sys.stderr if options.json else sys.stdout):  # Plain rules may print.
        verdict = verify(options)
    facts = {"passed": verdict.passed, **asdict(verdict)}
    printing.print_either(facts, [verdict.summary], options.json)
    if not verdict.passed:
        sys.exit(FAULT_FOUND)


def _command(*words: object) -> str:
    return f"  {command_line(*words)}"
