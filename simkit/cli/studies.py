"""The commands that play or read a study. Each hands its options to the function of its name."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from inspect import Parameter, Signature
from typing import Annotated, Any, get_args

from typer import Argument, Exit, Option, Typer

from . import options
from .study_options import OPTIONS

_PLAYING = "jobs scheduler no_report no_compile"
_READING = "tolerance by where metrics"
_STUDY = (
    f"players bots games seed set data until retrain retrain_games record {_READING} {_PLAYING} "
    "out dry_run"
)
_SEATED = f"{_STUDY} fixed_seats ladder across watch"

_GAME = {"game": options.Game}
_STUDY_FILE = Annotated[
    str, Argument(metavar="FILE", help="A TOML file, or GAME/NAME under experiments.")
]


@dataclass(frozen=True)
class _Command:
    about: str
    example: str
    arguments: Mapping[str, Any]
    options: str
    reworded: Mapping[str, Any] = field(default_factory=dict)


_COMMANDS = {
    "run": _Command(
        "Play many games, and report on their balance.",
        "nefertiti --players 3-4 --games 1e5 --set seal_points=5",
        _GAME,
        f"{_SEATED} sets limits",
    ),
    "compare": _Command(
        "See what a change does to every metric.",
        "nefertiti --set seal_points=5 --until 1",
        {
            "game": Annotated[
                str, Argument(metavar="GAME", help="A game, or the first of two stored runs.")
            ],
            "other": Annotated[
                str | None, Argument(metavar="[DIR]", help="The second stored run.")
            ],
        },
        f"{_SEATED} sets base_set base_data changed_bots",
    ),
    "sweep": _Command(
        "See how the metrics move with some values.",
        "nefertiti --vary seal_points=0..6 --bots greedy",
        _GAME,
        f"{_SEATED} sets vary samples",
    ),
    "balance": _Command(
        "Find the values that meet your goals.",
        "nefertiti --vary purses.four.1=6..10 --vary purses.four.4=8..12 --goal fair-seats",
        _GAME,
        f"{_SEATED} vary samples goal search_games",
    ),
    "cards": _Command(
        "Measure what each card, tile or building is worth.",
        "nefertiti --items characters --games 4000",
        _GAME,
        f"{_STUDY} ladder across sets items experiment pairs samples",
    ),
    "robust": _Command(
        "See which findings survive other stand-in values.",
        "nefertiti --sets 10 --games 5000",
        _GAME,
        f"{_SEATED} sets draws",
    ),
    "tournament": _Command(
        "Find who beats whom, and whether one plan dominates.",
        "nefertiti --bots greedy,hoarder,spoiler --games 2000",
        _GAME,
        _STUDY,
        {
            "bots": Annotated[
                str | None,
                Option(metavar="A,B,C", help="Default: random, greedy, trained and search."),
            ]
        },
    ),
    "study": _Command(
        "Answer the questions of a study file.",
        "experiments/nefertiti/study.toml --dry-run",
        {"file": _STUDY_FILE},
        _STUDY,
    ),
    "report": _Command(
        "Write a stored run's findings and report again.",
        "runs/first --by bot_before",
        {"path": options.RunFolder},
        _READING,
    ),
    "resume": _Command(
        "Finish an interrupted run, or extend it.",
        "runs/first --games 50000",
        {"path": options.RunFolder},
        f"games {_PLAYING}",
        {"games": Annotated[str | None, Option(metavar="N", help="Extend it to this many.")]},
    ),
    "baseline": _Command(
        "Store a study's main metrics, to check against later.",
        "study.toml --out baseline.json",
        {"file": _STUDY_FILE},
        f"games out {_PLAYING}",
        {
            "out": Annotated[
                str, Option(metavar="FILE", help="The new baseline, such as baseline.json.")
            ]
        },
    ),
    "check": _Command(
        "Check whether balance has drifted from baselines.",
        "baseline.json --set seal_points=5 --junit junit.xml",
        {
            "baselines": Annotated[
                list[str],
                Argument(metavar="BASELINE...", help="JSON files, or GAME/NAME under experiments."),
            ]
        },
        f"games seed set data tolerance widen junit summary history out dry_run {_PLAYING}",
        {
            "games": Annotated[
                str | None,
                Option(metavar="N", help="The budget. Default: twice the baseline's games."),
            ]
        },
    ),
    "accept": _Command(
        "Accept a drift: make a baseline again from the game as it is.",
        "baseline.json",
        {"file": Annotated[str, Argument(metavar="BASELINE", help="The file to replace.")]},
        f"games {_PLAYING}",
    ),
}


def add_study_commands(app: Typer) -> None:
    for name, command in _COMMANDS.items():
        example = f"Example: simkit {name} {command.example}"
        app.command(name, help=command.about, epilog=example)(_function(name, command))


def _function(name: str, command: _Command) -> Any:
    def call(as_json: bool, **given: Any) -> None:
        from simkit import api

        from .printing import print_run

        arguments = [given.pop(key) for key in command.arguments]
        typed = {key: value for key, value in given.items() if value not in (None, False, [])}
        run = getattr(api, name)(*arguments, **typed)
        print_run(run, as_json, has_report="no_report" not in typed)
        if name in ("check", "resume") and (code := run.answer.get("exit")):
            raise Exit(code)

    wanted = {*command.options.split(), "as_json"}
    kinds = {**command.arguments, **{key: kind for key, kind in OPTIONS.items() if key in wanted}}
    kinds |= command.reworded
    parameters = [
        Parameter(key, Parameter.KEYWORD_ONLY, default=_default(kind), annotation=kind)
        for key, kind in kinds.items()
    ]
    vars(call).update(__signature__=Signature(parameters))
    call.__annotations__ = kinds
    return call


def _default(kind: Any) -> Any:
    """Nothing is filled in here, so each default lives in one place, below."""
    plain = get_args(kind)[0]
    return False if plain is bool else None if type(None) in get_args(plain) else Parameter.empty
