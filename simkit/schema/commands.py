"""The options that commands share, and those of the commands that play no study."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

from .changes import Change, Changes
from .errors import BadInput
from .options import BotList, Count, NewPath, Option, Options, Switch, Text, Via, required
from .parsers import (
    AS_GIVEN,
    BOTS,
    CHANGES,
    FILES,
    MAX_GAMES,
    MAX_SEED,
    PATH,
    PLACE,
    PLAYERS,
    SWITCH,
    TEXT,
    Number,
    Parser,
    Place,
    Places,
    Players,
    whole,
)

MAX_JOBS = 1024


def _cores(_options: Options) -> int:
    from joblib import cpu_count

    return int(cpu_count())


class Command(Options):
    """`NameOptions` is the command `name`, and the first line of its docstring is its help."""

    example: ClassVar[str] = ""
    json = Switch(SWITCH, "Print one JSON object and nothing else.", via=Via.FLAG, recorded=False)

    @classmethod
    def command(cls) -> str:
        return cls.__name__.removesuffix("Options").lower()


class OfGame(Command, kw_only=False):
    game: Option[Place, Place] = required(PLACE, "A game's name, or the path of your own.", "GAME")


class OfRun(Command, kw_only=False):
    path: Option[Place, Path] = required(PATH, "The folder of a run.", "DIR")


class Counted(Options):
    players: Option[Players, tuple[int, ...]] = Option(
        PLAYERS, "A count, or counts such as 2-4 or 2,4.", "N", usual="the largest"
    )


class Seeded(Options):
    seed: Count = Option(
        whole(0, MAX_SEED), "The same seed plays the same games.", "S", 0, recorded=False
    )


class WithBots(Options):
    bots: BotList = Option(
        BOTS,
        "Names or paths, repeated to fill the seats.",
        "A,B",
        usual="trained, or else greedy",
        paths=True,
    )


def _zero(given: Number, flag: str) -> int:
    if str(given).strip() not in ("0", "0.0"):
        raise BadInput(f"{flag} takes only 0, not '{given}'.")
    return 0


class Changing(Options):
    set: Option[Changes, tuple[Change, ...]] = Option(
        CHANGES, "Change a value; += adds to it.", "KEY=VALUE", adds=True
    )
    data: Option[Places, tuple[str, ...]] = Option(
        FILES,
        "A workbook, CSV file, folder of them, or TOML file.",
        "FILE",
        recorded=False,
        adds=True,
        paths=True,
    )
    blank: Option[Number, int | None] = Option(
        Parser(_zero, None),
        "With --data: a blank cell where a number is needed is 0.",
        "0",
        recorded=False,
    )


class Compiling(Options):
    no_compile: Switch = Option(
        SWITCH, "Run the rules as plain Python, for a debugger or print.", recorded=False
    )


class Playing(Compiling):
    """These change no row and no finding."""

    jobs: Count = Option(
        whole(1, MAX_JOBS), "Threads.", "N", _cores, "the cores available", recorded=False
    )
    # A file that somebody sent must not be able to choose where the work goes.
    scheduler: Option[str, str | None] = Option(
        AS_GIVEN, "Play on this Dask cluster.", "ADDRESS", via=Via.CALL, recorded=False
    )
    no_report: Switch = Option(SWITCH, "Write the findings but no report.", recorded=False)


class Writing(Playing):
    out: NewPath = Option(
        PATH, "A new or empty folder.", "DIR", usual="one under runs/", recorded=False
    )


class Placing(Writing):
    dry_run: Switch = Option(
        SWITCH, "State the variants, games and time, and stop.", recorded=False
    )


class GamesOptions(Command):
    """List the games."""


class ShowOptions(Changing, OfGame):
    """Show a game's values, bots, items and metrics."""

    example = "nefertiti"


class ReplayOptions(Compiling, OfRun):
    """Tell one stored game in the rulebook's words."""

    example = "runs/first --game 17"
    game: Count = Option(whole(0, MAX_GAMES), "The game's number, from 0.", "K")
    longest: Switch = Option(SWITCH, "The game with most turns.")
    widest_margin: Switch = Option(SWITCH, "The game that was won by most.")
    variant: Text = Option(TEXT, "The game's variant, if the run has several.", "NAME")
    players: Count = Option(whole(1, 999), "The game's count, if the run has several.", "N")


class PlayOptions(Compiling, Changing, WithBots, OfGame):
    """Take a seat against the bots, in the terminal."""

    example = "nefertiti --players 3 --seat 2 --bots search"
    json = Command.json.but(via=Via(0))
    players = Counted.players.but(help="One count.")
    seed = Seeded.seed.but(default=lambda _: secrets.randbelow(10**6), usual="a new deal each time")
    seat: Count = Option(whole(1, 999), "Your seat, from 1.", "N", 1)
    adviser: Text = Option(TEXT, "Who gives advice.", "BOT", usual="search")


class _OfSheets(OfGame, kw_only=False):
    file: Option[Place, Path] = required(
        PATH, "A new .xlsx workbook, or a new folder for CSV files.", "FILE"
    )


class ExportOptions(Changing, _OfSheets):
    """Write a game's data as sheets to edit, for --data.

    Nothing is ever overwritten.
    """

    example = "nefertiti nefertiti.xlsx"


class _OfNewFolder(Command, kw_only=False):
    path: Option[Place, Path] = required(PATH, "A new or empty folder.", "PATH")


class NewOptions(_OfNewFolder):
    """Write a small working game to start from.

    It is named after its folder.
    """

    example = "climb"
    like: Option[str, str] = Option(
        TEXT, "Start from an example: borough, guilds, kuhn, summits or wildfire.", "NAME"
    )
    from_: Option[Place, Path | None] = Option(
        PATH, "Make its cards the rows and columns of this sheet, which stays its data.", "SHEET"
    )


class VerifyOptions(Changing, Counted, Compiling, OfGame):
    """Check a game for leaks, crashes and other faults.

    A fault in play is a result, not an error.
    """

    example = "climb"
    players = Counted.players.but(usual="all")
    no_compile = Compiling.no_compile.but(help="Run the rules as plain Python, over fewer games.")
    on_result: Option[Callable[[Any], None], Callable[[Any], None] | None] = Option(
        AS_GIVEN, "It is given each check's result as it ends.", via=Via.KEYWORD
    )
