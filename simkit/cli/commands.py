"""The commands: each parses, calls and prints."""

from typing import Annotated

from typer import Exit, Option, Typer

from simkit.schema.errors import BadInput, WorkFailed

from . import designer, options
from .studies import add_study_commands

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
        bool, Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    pass


@app.command(epilog="Example: simkit games")
def games(as_json: options.Json = False) -> None:
    """List the games."""
    from simkit.api.listing import list_games

    from .printing import print_games

    print_games(list_games(), as_json)


@app.command(epilog="Example: simkit show nefertiti")
def show(
    game: options.Game,
    changes: options.Set = None,
    data: options.Data = None,
    as_json: options.Json = False,
) -> None:
    """Show a game's values, bots, items and metrics."""
    from simkit.api.listing import describe_game

    from .printing import print_game

    print_game(describe_game(game, changes or (), data or ()), as_json)


add_study_commands(app)


@app.command(epilog="Example: simkit replay runs/first --game 17")
def replay(
    folder: options.RunFolder,
    game: Annotated[str | None, Option(metavar="K", help="The game's number, from 0.")] = None,
    longest: Annotated[bool, Option("--longest", help="The game with most turns.")] = False,
    widest_margin: Annotated[
        bool, Option("--widest-margin", help="The game that was won by most.")
    ] = False,
    variant: Annotated[
        str | None, Option(metavar="NAME", help="Where the run has several.")
    ] = None,
    players: Annotated[int | None, Option(metavar="N", help="Where the run has several.")] = None,
    no_compile: options.NoCompile = False,
    as_json: options.Json = False,
) -> None:
    """Tell one stored game in the rulebook's words."""
    from simkit.api.replaying import Striking, replay_game
    from simkit.schema.options import MAX_GAMES, whole_number

    from .printing import print_replay

    if (game is not None) + longest + widest_margin != 1:
        raise BadInput("Choose the game with one of --game K, --longest and --widest-margin.")
    striking: Striking = "turns" if longest else "margin"
    which = striking if game is None else whole_number("--game", game, 0, MAX_GAMES)
    told = replay_game(folder, which, variant, players, compiled=not no_compile)
    print_replay(told, as_json)
    if told["crash"]:
        raise WorkFailed(f"The game crashes at its next step: {told['crash']}.")


@app.command(
    epilog="Example: simkit train nefertiti --set seal_points=6 --from trained --minutes 1"
)
def train(
    game: options.Game,
    players: options.Players = None,
    games: Annotated[
        str | None, Option(metavar="N", help="The budget at each count. It repeats exactly.")
    ] = None,
    minutes: Annotated[str | None, Option(metavar="M", help="Or in minutes. Default: 2.")] = None,
    seed: options.Seed = "0",
    changes: options.Set = None,
    data: options.Data = None,
    margin: Annotated[
        str | None,
        Option(metavar="W", help="How much the score margin counts beside winning. Default: 3."),
    ] = None,
    earlier: Annotated[
        str | None, Option("--from", metavar="BOT", help="Go on from these weights.")
    ] = None,
    jobs: options.Jobs = None,
    scheduler: options.Scheduler = None,
    out: options.Out = None,
    no_report: options.NoReport = False,
    no_compile: options.NoCompile = False,
    as_json: options.Json = False,
) -> None:
    """Learn a game by self-play."""
    from simkit import api

    from .printing import print_trained

    trained = api.train(
        game,
        players=players,
        games=games,
        minutes=minutes,
        seed=seed,
        set=changes or (),
        data=data or (),
        margin=margin,
        from_=earlier,
        jobs=jobs,
        scheduler=scheduler,
        out=out,
        no_report=no_report,
        no_compile=no_compile,
    )
    print_trained(trained, as_json, has_report=not no_report)


@app.command(epilog="Example: simkit play nefertiti --players 3 --seat 2 --bots search")
def play(
    game: options.Game,
    players: Annotated[str | None, Option(metavar="N", help="Default: the largest count.")] = None,
    bots: options.Bots = None,
    seat: Annotated[str, Option(metavar="N", help="Your seat, from 1.")] = "1",
    seed: Annotated[str | None, Option(metavar="S", help="Default: a new deal each time.")] = None,
    changes: options.Set = None,
    data: options.Data = None,
    adviser: Annotated[
        str | None, Option(metavar="BOT", help="Who gives advice. Default: search.")
    ] = None,
    no_compile: options.NoCompile = False,
) -> None:
    """Take a seat against the bots, in the terminal."""
    from simkit.api.playing import take_a_seat

    from .table import converse

    chosen = {"players": players, "bots": bots, "seed": seed, "adviser": adviser}
    converse(
        take_a_seat(
            game, seat=seat, set=changes or (), data=data or (), no_compile=no_compile, **chosen
        )
    )


app.add_typer(designer.app)
