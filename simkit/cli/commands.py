"""The commands: each parses, calls and prints."""

from typing import Annotated

from typer import Exit, Option, Typer

from simkit.schema.errors import BadInput

from . import designer, options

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
    from simkit.api.catalogue import list_games

    from .printing import print_games

    print_games(list_games(), as_json)


@app.command(epilog="Example: simkit show nefertiti")
def show(game: options.Game, changes: options.Set = None, as_json: options.Json = False) -> None:
    """Show a game's values, bots, items and metrics."""
    from simkit.api.catalogue import describe_game

    from .printing import print_game

    print_game(describe_game(game, changes or ()), as_json)


@app.command(epilog="Example: simkit run nefertiti --players 3-4 --games 1e5 --set seal_points=5")
def run(
    game: options.Game,
    players: options.Players = None,
    bots: options.Bots = None,
    games: options.Games = "10000",
    seed: options.Seed = "0",
    changes: options.Set = None,
    data: options.Data = None,
    tolerance: options.Tolerance = None,
    record: options.Record = "full",
    fixed_seats: options.FixedSeats = False,
    ladder: Annotated[
        bool, Option("--ladder", help="Repeat it with greedy, each trained bot and search.")
    ] = False,
    jobs: options.Jobs = None,
    out: options.Out = None,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Play many games, and report on their balance."""
    from simkit import api

    from .printing import print_outcome

    played = api.run(
        game,
        players=players,
        bots=bots,
        games=games,
        seed=seed,
        set=changes or (),
        data=data or (),
        tolerance=tolerance or (),
        record=record,
        fixed_seats=fixed_seats,
        ladder=ladder,
        jobs=jobs,
        out=out,
        no_report=no_report,
    )
    print_outcome(played._outcome, as_json, has_report=not no_report)


@app.command(epilog="Example: simkit report runs/first --tolerance 1")
def report(
    folder: options.RunFolder, tolerance: options.Tolerance = None, as_json: options.Json = False
) -> None:
    """Write a stored run's findings and report again."""
    from simkit.api.stored import report_again

    from .printing import print_outcome

    print_outcome(report_again(folder, tolerance or ()), as_json, has_report=True)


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
    print_replay(replay_game(folder, which, variant, players), as_json)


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
    out: options.Out = None,
    no_report: options.NoReport = False,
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
        out=out,
        no_report=no_report,
    )
    print_trained(trained, as_json, has_report=not no_report)


@app.command(
    epilog="Example: simkit tournament nefertiti --bots greedy,hoarder,spoiler --games 2000"
)
def tournament(
    game: options.Game,
    players: options.Players = None,
    bots: Annotated[
        str | None, Option(metavar="A,B,C", help="Default: random, greedy, trained and search.")
    ] = None,
    games: Annotated[str, Option(metavar="N", help="Games of each mix of the bots.")] = "10000",
    seed: options.Seed = "0",
    changes: options.Set = None,
    data: options.Data = None,
    tolerance: options.Tolerance = None,
    record: options.Record = "summary",
    jobs: options.Jobs = None,
    out: options.Out = None,
    no_report: options.NoReport = False,
    as_json: options.Json = False,
) -> None:
    """Find who beats whom, and whether one plan dominates."""
    from simkit import api

    from .printing import print_outcome

    played = api.tournament(
        game,
        players=players,
        bots=bots,
        games=games,
        seed=seed,
        set=changes or (),
        data=data or (),
        tolerance=tolerance or (),
        record=record,
        jobs=jobs,
        out=out,
        no_report=no_report,
    )
    print_outcome(played._outcome, as_json, has_report=not no_report)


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
) -> None:
    """Take a seat against the bots, in the terminal."""
    from simkit.api.playing import take_a_seat

    from .table import converse

    chosen = {"players": players, "bots": bots, "seed": seed, "adviser": adviser}
    converse(take_a_seat(game, seat=seat, set=changes or (), data=data or (), **chosen))


app.add_typer(designer.app)
