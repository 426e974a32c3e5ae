"""`simkit.run` and `simkit.tournament`: play, store, analyse, report."""

import os
from pathlib import Path

from joblib import cpu_count

from simkit.analysis.metrics import require_known_metrics
from simkit.bots.definitions import TRAINED
from simkit.components.changes import Changes
from simkit.components.rules import require_count
from simkit.play.planning import Plan, VariantRequest, plan_study
from simkit.play.runner import play_run
from simkit.play.shelf import bot_shelf
from simkit.registry.games import LoadedGame, load_game
from simkit.report.progress import compiling_notice, games_progress, notice
from simkit.schema import options
from simkit.schema.errors import WorkFailed
from simkit.schema.manifest import BASE
from simkit.store.reader import StoredRun
from simkit.store.writer import RunWriter, default_folder, require_unused
from simkit.studies.tallying import Tallies
from simkit.studies.variants import ladder_variants, tournament_variants

from .data import DataFiles, changed_data
from .stored import Outcome, Run

Place = str | os.PathLike[str]


def run(
    game: Place,
    *,
    players: options.Players | None = None,
    bots: options.Bots | None = None,
    games: options.Number = 10_000,
    seed: options.Number = 0,
    set: Changes = (),
    data: DataFiles = (),
    tolerance: options.Tolerances = 2,
    record: str = "full",
    fixed_seats: bool = False,
    ladder: bool = False,
    jobs: options.Number | None = None,
    out: Place | None = None,
    no_report: bool = False,
) -> Run:
    """Play a game many times into a new folder, and report on its balance.

    The arguments are the options of `simkit run`. Bad input raises `BadInput` before anything is
    written. `WorkFailed` and `KeyboardInterrupt` leave what was finished in the folder.
    """
    loaded = load_game(game)
    dataset, changes = changed_data(loaded, set, data)
    base = VariantRequest(
        BASE, changes, () if bots is None else options.parse_bots(bots), fixed_seats
    )
    plan = plan_study(
        loaded,
        ladder_variants(base, bot_shelf(loaded, dataset)) if ladder else [base],
        kind="ladder" if ladder else "run",
        players=player_counts(loaded, players),
        games=games,
        seed=seed,
        record=record,
        tolerance=tolerance,
    )
    return _carry_out(plan, jobs, out, no_report)


def tournament(
    game: Place,
    *,
    players: options.Players | None = None,
    bots: options.Bots | None = None,
    games: options.Number = 10_000,
    seed: options.Number = 0,
    set: Changes = (),
    data: DataFiles = (),
    tolerance: options.Tolerances = 2,
    record: str = "summary",
    jobs: options.Number | None = None,
    out: Place | None = None,
    no_report: bool = False,
) -> Run:
    """Play every mix of the bots in every seating, `games` times each, on shared deals.

    The arguments are the options of `simkit tournament`, and errors are as for `run`.
    """
    loaded = load_game(game)
    counts, (dataset, changes) = player_counts(loaded, players), changed_data(loaded, set, data)
    rungs = [
        bot for bot in bot_shelf(loaded, dataset).ladder() if not bot.startswith(f"{TRAINED}-")
    ]
    plan = plan_study(
        loaded,
        tournament_variants(options.parse_bots(rungs if bots is None else bots), counts, changes),
        kind="tournament",
        players=counts,
        games=games,
        seed=seed,
        record=record,
        tolerance=tolerance,
    )
    return _carry_out(plan, jobs, out, no_report)


def player_counts(loaded: LoadedGame, players: options.Players | None) -> list[int]:
    counts = options.parse_players(max(loaded.game.players) if players is None else players)
    for count in counts:
        require_count(loaded.game, count)
    return counts


def _carry_out(plan: Plan, jobs: options.Number | None, out: Place | None, no_report: bool) -> Run:
    manifest, workers = plan.manifest, cpu_count() if jobs is None else options.parse_jobs(jobs)
    folder = None if out is None else Path(out).expanduser()
    require_known_metrics(manifest.tolerances, manifest.ledger)
    if folder:
        require_unused(folder)
    matches = plan.matches(compiling_notice(manifest.game.title))
    folder = folder or default_folder(manifest.game.id)
    writer, tallies = (
        RunWriter.create(folder, manifest, list(plan.bots.values())),
        Tallies(manifest),
    )
    try:
        with games_progress(manifest.games_planned) as on_games:
            play_run(writer, matches, workers, on_games, tallies.add_tables)
    except (WorkFailed, KeyboardInterrupt):
        notice(
            f"{manifest.games_played:,} of {manifest.games_planned:,} games are kept. "
            f"For their report: simkit report {folder}"
        )
        raise
    outcome = Outcome(StoredRun(folder, manifest), tallies.analysis())
    outcome.write(with_report=not no_report)
    return Run(outcome)
