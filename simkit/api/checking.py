"""The regression gate: `simkit.baseline`, `simkit.check` and `simkit.accept`."""

import os
import shutil
import tempfile
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any, Unpack

from simkit.analysis.drift import BUDGET_A_BASELINE_GAME, expectations, games_for_a_baseline
from simkit.analysis.estimate import Kind
from simkit.analysis.selection import Focus
from simkit.data.changes import parse_changes
from simkit.report import gate_files
from simkit.report.progress import notice
from simkit.schema import options as parse
from simkit.schema.baseline import Baseline
from simkit.schema.errors import BadInput
from simkit.schema.selectors import Selector
from simkit.schema.study_file import study_options
from simkit.store.baselines import baseline_json, read_baseline
from simkit.store.files import write_whole
from simkit.store.folders import default_folder, require_writable
from simkit.store.history import add_to_history, read_history
from simkit.studies.baselines import baseline_of, changed_since
from simkit.studies.planning import Plan

from .arguments import CheckOptions, Place, Playing
from .asking import given_options, with_least_record
from .conducting import Conductor
from .stored import Run, open_run
from .study_files import Written, find_file, naming, plan_question, read_study, written_question


def baseline(
    file: Place, *, out: Place, games: parse.Number | None = None, **options: Unpack[Playing]
) -> Run:
    """Play a study, and store its main metrics in the new file `out`, for `check`."""
    target, (title, questions) = Path(out).expanduser(), read_study(find_file(file, ".toml"))
    if target.exists():
        raise BadInput(f"{target} exists already. To replace it: simkit accept {target}")
    if title is not None or questions[0].kind != "run":
        raise BadInput(f'{file}: a baseline is made from one study of kind = "run".')
    return _store(questions[0], target, games, given_options(options, Playing))


def accept(file: Place, *, games: parse.Number | None = None, **options: Unpack[Playing]) -> Run:
    """Accept a drift: play a baseline's study with the game as it is now, and replace the file."""
    path = Path(file).expanduser()
    question = written_question(read_baseline(path).study, path.parent, str(path))
    return _store(question, path, games, given_options(options, Playing))


def check(baselines: Place | Iterable[Place], **options: Unpack[CheckOptions]) -> Run:
    """Play each baseline's study on other deals, for as long as it is unclear whether it drifted.

    The result's `answer["exit"]` is 0 for no drift, 1 for drift and 3 for cannot tell.
    """
    given = given_options(options, CheckOptions)
    files = [baselines] if isinstance(baselines, str | os.PathLike) else list(baselines)
    if not files:
        raise BadInput("Name a baseline to check.")
    outputs: dict[str, Path] = {
        key: Path(given[key]).expanduser()
        for key in ("junit", "summary", "history")
        if key in given
    }
    for output in outputs.values():
        require_writable(output)
    if "history" in outputs:
        read_history(outputs["history"])
    conductor, plans = Conductor(given), [_plan_check(file, given) for file in files]
    run = conductor.carry_out(plans, "Balance check" if len(plans) > 1 else None)
    if given.get("dry_run"):
        return run
    results = [one.results for one in run._outcomes.each]
    for key, write in (("junit", gate_files.junit), ("summary", gate_files.summary)):
        if path := outputs.get(key):
            write_whole(path.parent, path.name, write(results))
    if path := outputs.get("history"):
        history = add_to_history(path, [gate_files.history_entry(one) for one in results])
        if not given.get("no_report"):
            from simkit.report.history import history_report
            from simkit.report.render import render

            for name, content in render(history_report(history)).items():
                write_whole(run.path, f"history/{name}", content)
    return run


def _store(question: Written, target: Path, games: Any, given: Mapping[str, Any]) -> Run:
    require_writable(target)
    if unfit := question.options.keys() & {"until", "ladder", "across", "sets", "by", "where"}:
        raise BadInput(f"{question.place}: a baseline's study cannot have {min(unfit)}.")
    asked = question.options | ({} if games is None else {"games": games})
    plan = plan_question(question, asked)
    if "record" not in asked:
        plan = replace(plan, manifest=with_least_record(plan.manifest))
    # It plays in a scratch folder, so that a refusal leaves nothing behind.
    with tempfile.TemporaryDirectory() as scratch:
        played = Conductor({**given, "out": Path(scratch) / "run"}).carry_out([plan])
        outcome = played._outcomes.each[0]
        expected = expectations(outcome.analysis.evidence)
        if not expected:
            raise BadInput(
                f"{question.place}: its games show none of the findings that it watches."
            )
        name, needed = games_for_a_baseline(expected, plan.manifest.games)
        if needed > plan.manifest.games:
            raise BadInput(
                f"{plan.manifest.games:,} games are too few to check {name} against a tolerance of "
                f"{expected[name].tolerance:g}. Use --games {needed} or wider tolerances."
            )
        study = _moved(study_options(plan.manifest), target.parent)
        write_whole(target.parent, target.name, baseline_json(baseline_of(plan, study, expected)))
        notice(f"{len(expected)} metrics are stored in {target}.")
        folder = default_folder(plan.manifest.game.id)
        shutil.copytree(played.path, folder, dirs_exist_ok=True)
    return open_run(folder)


def _moved(study: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A game of one's own is named from the baseline's folder, so the two can move together."""
    game = Path(study["game"])
    if (game / "__init__.py").is_file():
        return study | {"game": "./" + Path(os.path.relpath(game, folder)).as_posix()}
    return study


def _plan_check(file: Place, given: Mapping[str, Any]) -> Plan:
    path = find_file(file, ".json")
    stored = read_baseline(path)
    question = written_question(stored.study, path.parent, str(path))
    own = question.options
    with naming(str(path)):
        budget = BUDGET_A_BASELINE_GAME * parse.parse_games(own.get("games", 10_000))
    asked = {
        **own,
        "games": given.get("games", budget),
        "seed": given.get("seed", 0),
        "data": given.get("data", ()),
        "set": [*own.get("set", ()), *map(str, parse_changes(given.get("set", ())))],
    }
    question = replace(
        question,
        kind="check",
        title=Path(file).as_posix() if not Path(file).is_absolute() else path.name,
    )
    plan = plan_question(question, asked, baseline=stored)
    stored = _with_tolerances(stored, Focus(plan.manifest), given)
    manifest = replace(
        plan.manifest, baseline=stored, changed_since=tuple(changed_since(stored, plan))
    )
    return replace(plan, manifest=manifest)


def _with_tolerances(stored: Baseline, focus: Focus, given: Mapping[str, Any]) -> Baseline:
    widen = parse.number("--widen", given.get("widen", 1), 0.01, 1000)
    typed, metrics = parse.parse_tolerances(given.get("tolerance", ()), {}), {}
    focus.require_metrics(typed)
    for name, expected in stored.metrics.items():
        metric = focus.metrics.get(Selector.parse(name).metric)
        size = typed.get(metric.name) if metric else None
        if metric and metric.kind is Kind.SHARE and (points := size or typed.get(parse.SHARES)):
            size = points / 100
        metrics[name] = replace(expected, tolerance=widen * (size or expected.tolerance))
    return replace(stored, metrics=metrics)
