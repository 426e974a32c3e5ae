"""The commands for a designer's own numbers and own game."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option, Typer

from . import options

FAULT_FOUND = 1

app = Typer()


@app.command(epilog="Example: simkit export nefertiti nefertiti.xlsx")
def export(
    game: options.Game,
    file: Annotated[
        Path, Argument(metavar="FILE", help="A new .xlsx workbook, or a new folder for CSV files.")
    ],
    changes: options.Set = None,
    data: options.Data = None,
    as_json: options.Json = False,
) -> None:
    """Write a game's data as sheets to edit, for --data."""
    from simkit.api.exporting import export

    path = export(game, file, set=changes or (), data=data or ())
    lines = [f"Wrote {path}. Edit it, and then:", _command("run", game, "--data", path)]
    _print({"path": str(path)}, lines, as_json)


@app.command(epilog="Example: simkit new climb")
def new(
    path: Annotated[Path, Argument(metavar="PATH", help="A new or empty folder.")],
    as_json: options.Json = False,
) -> None:
    """Write a small working game to start from."""
    from simkit.api.starting import new
    from simkit.registry.games import shipped_names

    folder = new(path)
    plain = str(folder).lower().replace("_", "-").replace(" ", "-")
    game = f"./{folder}" if plain in shipped_names() else folder
    lines = [
        f"Wrote a game in {folder}. Its rules are in __init__.py, and its numbers in data. Next:",
        *(_command(command, game) for command in ("run", "play", "verify")),
    ]
    _print({"path": str(folder)}, lines, as_json)


@app.command(epilog="Example: simkit verify climb")
def verify(
    game: options.Game,
    players: Annotated[
        str | None, Option(metavar="N", help="A count, or a range such as 2-4. Default: all.")
    ] = None,
    changes: options.Set = None,
    data: options.Data = None,
    no_compile: Annotated[
        bool, Option("--no-compile", help="Run the rules as plain Python, over fewer games.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Check a game for leaks, crashes and other faults."""
    import sys
    from contextlib import redirect_stdout
    from dataclasses import asdict

    from simkit.api.verifying import verify_game
    from simkit.report.terminal import print_lines

    with redirect_stdout(sys.stderr if as_json else sys.stdout):  # Plain rules may print.
        verdict = verify_game(
            game,
            players=players,
            set=changes or (),
            data=data or (),
            no_compile=no_compile,
            on_result=lambda result: print_lines(result.lines()),
        )
    _print({"passed": verdict.passed, **asdict(verdict)}, [verdict.summary], as_json)
    if not verdict.passed:
        raise Exit(FAULT_FOUND)


def _command(*words: object) -> str:
    return " ".join(["  simkit", *(f'"{one}"' if " " in str(one) else str(one) for one in words)])


def _print(facts: dict[str, object], lines: list[str], as_json: bool) -> None:
    import json

    from simkit.report.terminal import print_lines

    if as_json:
        print(json.dumps(facts, indent=1))
    else:
        print_lines(lines)
