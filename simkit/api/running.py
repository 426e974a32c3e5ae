"""`simkit.run`: play, store, analyse, report."""

import os
from pathlib import Path

from joblib import cpu_count

from simkit.analysis.metrics import require_known_metrics
from simkit.components.changes import Changes, parse_changes
from simkit.play.planning import Plan, VariantRequest, plan_study
from simkit.play.runner import play_run
from simkit.registry.games import load_game
from simkit.report.progress import compiling_notice, games_progress, notice
from simkit.schema import options
from simkit.schema.errors import WorkFailed
from simkit.schema.manifest import BASE
from simkit.store.reader import StoredRun
from simkit.store.writer import RunWriter, default_folder, require_unused
from simkit.studies.tallying import Tallies

from .stored import Outcome, Run


def run(
    game: str | os.PathLike[str],
    *,
    players: options.Players | None = None,
    bots: options.Bots | None = None,
    games: options.Number = 10_000,
    seed: options.Number = 0,
    set: Changes = (),
    tolerance: options.Tolerances = 2,
    record: str = "full",
    fixed_seats: bool = False,
    jobs: options.Number | None = None,
    out: str | os.PathLike[str] | None = None,
    no_report: bool = False,
) -> Run:
    """Play a game many times into a new folder, and report on its balance.

    The arguments are the options of `simkit run`. Bad input raises `BadInput` before anything is
    written. `WorkFailed` and `KeyboardInterrupt` leave what was finished in the folder.
    """
    loaded = load_game(game)
    named_bots = [] if bots is None else options.parse_bots(bots)
    plan = plan_study(
        loaded,
        [VariantRequest(BASE, parse_changes(set), named_bots, fixed_seats)],
        players=options.parse_players(max(loaded.game.players) if players is None else players),
        games=options.parse_games(games),
        seed=options.parse_seed(seed),
        record=options.parse_recording(record),
        tolerances=options.parse_tolerances(tolerance),
    )
    workers = cpu_count() if jobs is None else options.parse_jobs(jobs)
    outcome = play_plan(plan, workers, None if out is None else Path(out))
    outcome.write(with_report=not no_report)
    return Run(outcome)


def play_plan(plan: Plan, jobs: int, out: Path | None) -> Outcome:
    manifest, folder = plan.manifest, out and out.expanduser()
    require_known_metrics(manifest.tolerances, manifest.ledger)
    if folder:
        require_unused(folder)
    matches = plan.matches(compiling_notice(manifest.game.title))
    folder = folder or default_folder(manifest.game.id)
    writer = RunWriter.create(folder, manifest, list(plan.bots.values()))
    tallies = Tallies(manifest)
    try:
        with games_progress(manifest.games_planned) as on_games:
            play_run(writer, matches, jobs, on_games, tallies.add_tables)
    except (WorkFailed, KeyboardInterrupt):
        notice(
            f"{manifest.games_played:,} of {manifest.games_planned:,} games are kept. "
            f"For their report: simkit report {folder}"
        )
        raise
    return Outcome(StoredRun(folder, manifest), tallies.analysis())
