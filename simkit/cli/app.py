"""Makes each class of options a command of the command line."""

from inspect import Parameter, Signature
from typing import Annotated, Any

from typer import Argument, Exit, Typer
from typer import Option as Flag

from simkit.schema import commands
from simkit.schema.commands import Command, Placing
from simkit.schema.options import Option, Via
from simkit.schema.parsers import SWITCH
from simkit.studies.kinds import KINDS, commands_of
from simkit.studies.options import ReportOptions, ResumeOptions, StudyOptions
from simkit.training.options import TrainOptions

from .exits import exit_on_failure

COMMANDS: tuple[type[Command], ...] = (
    *(commands.GamesOptions, commands.ShowOptions),
    *(command for kind in KINDS for command in commands_of(kind).values()),
    *(StudyOptions, ReportOptions, ResumeOptions, commands.ReplayOptions, TrainOptions),
    *(commands.PlayOptions, commands.ExportOptions, commands.NewOptions, commands.VerifyOptions),
)

app = Typer(
    help="Monte Carlo balance analysis for board games.",
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"simkit {version('simkit-balance')}")
        raise Exit


@app.callback()
def _simkit(
    version: Annotated[
        bool, Flag("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


def flags_of(command: type[Command]) -> list[Option[Any, Any]]:
    """The arguments, then what decides the answer, and then how it is played and printed."""
    ranks = dict.fromkeys(command.arguments, -1) | dict.fromkeys(Placing.declared, 1) | {"json": 2}
    return sorted(command.taken(Via.FLAG).values(), key=lambda one: ranks.get(one.name, 0))


def described(option: Option[Any, Any]) -> str:
    return option.help + " Repeatable." * (option.parser.repeatable and not option.is_required)


def _add(command: type[Command]) -> None:
    def call(**given: Any) -> None:
        typed = {name: value for name, value in given.items() if value not in (None, False, [])}
        with exit_on_failure():  # Typer would give some errors the exit that means drift.
            from .commands import handle

            handle(command.of(command.parse(typed, Via.FLAG)))

    parameters = [_parameter(one, one.name in command.arguments) for one in flags_of(command)]
    vars(call).update(__signature__=Signature(parameters))
    call.__annotations__ = {one.name: one.annotation for one in parameters}
    name, about = command.command(), (command.__doc__ or "").partition("\n")[0]
    app.command(name, help=about, epilog=f"Example: simkit {name} {command.example}".strip())(call)


def _parameter(option: Option[Any, Any], is_argument: bool) -> Parameter:
    """Every value arrives as text, and no default is filled in: the option does both."""
    is_switch, default = option.parser is SWITCH, option.default_in_words
    about = described(option) + f" Default: {default}." * bool(default)
    if is_argument:
        names = _games_like if option.name == "game" else None
        mark = Argument(metavar=option.metavar, help=about, autocompletion=names)
    else:
        mark = Flag(option.flag, metavar=option.metavar or None, help=about)
    kind: Any = bool if is_switch else (list[str] if option.parser.repeatable else str) | None
    blank = Parameter.empty if option.is_required else False if is_switch else None
    return Parameter(
        option.name, Parameter.KEYWORD_ONLY, default=blank, annotation=Annotated[kind, mark]
    )


def _games_like(incomplete: str) -> list[str]:
    """With none, the shell offers paths."""
    from simkit.registry.games import game_names

    return [name for name in game_names() if name.startswith(incomplete)]


for _command in COMMANDS:
    _add(_command)
