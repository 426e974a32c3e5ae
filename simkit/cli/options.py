"""Options that several commands share. They arrive as text, and the layers below read them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option


def _games_like(incomplete: str) -> list[str]:
    """With none, the shell offers paths."""
    from simkit.registry.games import game_names

    return [name for name in game_names() if name.startswith(incomplete)]


Game = Annotated[
    str,
    Argument(
        metavar="GAME", help="A game's name, or the path of your own.", autocompletion=_games_like
    ),
]
RunFolder = Annotated[Path, Argument(metavar="DIR", help="The folder of a run.")]

Players = Annotated[
    str | None, Option(metavar="N", help="A count, or a range such as 2-4. Default: the largest.")
]
Bots = Annotated[
    str | None,
    Option(
        metavar="A,B",
        help="Names or paths, repeated to fill the seats. Default: trained, or else greedy.",
    ),
]
Seed = Annotated[str, Option(metavar="S", help="The same seed plays the same games.")]
Set = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Change a value; += adds to it. Repeatable."),
]
Data = Annotated[
    list[Path] | None,
    Option(metavar="FILE", help="A workbook, CSV file, folder of them, or TOML file. Repeatable."),
]
Jobs = Annotated[str | None, Option(metavar="N", help="Threads. Default: the cores available.")]
Scheduler = Annotated[str | None, Option(metavar="ADDRESS", help="Play on this Dask cluster.")]
Out = Annotated[
    Path | None, Option(metavar="DIR", help="A new or empty folder. Default: one under runs/.")
]
NoReport = Annotated[bool, Option("--no-report", help="Write the findings but no report.")]
NoCompile = Annotated[
    bool, Option("--no-compile", help="Run the rules as plain Python, for a debugger or print.")
]
Json = Annotated[bool, Option("--json", help="Print one JSON object and nothing else.")]
