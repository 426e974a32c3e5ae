"""`simkit baseline`, `simkit accept` and `simkit check`."""

import os
import shutil
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from simkit.analysis.estimate import Kind
from simkit.analysis.selection import Focus
from simkit.report.render import write_report
from simkit.report.terminal import notice
from simkit.schema.baseline import Baseline
from simkit.schema.bots import GENERATION
from simkit.schema.commands import Placing
from simkit.schema.errors import BadInput, naming
from simkit.schema.parsers import SHARES
from simkit.schema.selectors import Selector
from simkit.schema.shell import command_line
from simkit.store.checks import add_to_history, baseline_json, read_baseline, read_history
from simkit.store.folders import default_folder, require_writable, write_named
from simkit.store.run_sets import RunSet
from simkit.studies.answers import Answers, open_answers
from simkit.studies.files import Written, find_file, read_study, written_question
from simkit.studies.planning import Plan, with_least_record
from simkit.studies.running import play_plans
from simkit.studies.tallying import focus_of
from simkit.studies.written import study_options

from . import outputs
from .answer import BUDGET_A_BASELINE_GAME
from .baselines import baseline_of, changed_since
from .expectations import checkable
from .options import ASKED_AS, AcceptOptions, BaselineOptions, CheckOptions, Storing

_NOT_IN_A_BASELINE = {"until", "ladder", "across", "sets", "by", "where"}


def baseline(options: BaselineOptions) -> Answers:
    title, questions = read_study(find_file(options.file, ".toml"))
    if options.out.exists():
        accepting = command_line("accept", options.out)
        raise BadInput(f"{options.out} exists already. To replace it: {accepting}")
    if title is not None or not isinstance(questions[0].options, ASKED_AS):
        raise BadInput(f'{options.file}: a baseline is made from one study of kind = "run".')
    return _store(questions[0], options.out, options)


def accept(options: AcceptOptions) -> Answers:
    question = written_question(read_baseline(options.file, notice).study, options.file)
    return _store(question, options.file, options)


def check(options: CheckOptions) -> Answers:
    if not options.baselines:
        raise BadInput("Name a baseline to check.")
    for output in filter(None, (options.junit, options.summary, options.history)):
        require_writable(output)
    if options.history:
        read_history(options.history, notice)
    plans = [_plan_check(file, options) for file in options.baselines]
    run_set = RunSet.of("Balance check", [one.manifest for one in plans]) if plans[1:] else None
    answers = play_plans(plans, options, run_set)
    if options.dry_run:
        return answers
    results = [one.results for one in answers.each]
    for path, write in ((options.junit, outputs.junit), (options.summary, outputs.summary)):
        if path:
            write_named(path, write(results))
    if options.history:
        history = add_to_history(
            options.history, [outputs.history_entry(one) for one in results], notice
        )
        if not options.no_report:
            from .history import history_report

            write_report(answers.folder, history_report(history), "history/")
    return answers


def _store(question: Written, target: Path, options: Storing) -> Answers:
    require_writable(target)
    if unfit := question.options.given.keys() & _NOT_IN_A_BASELINE:
        raise BadInput(f"{question.place}: a baseline's study cannot have {min(unfit)}.")
    tolerance = question.options.tolerance | options.tolerance
    plan = question.but(games=options.games or question.options.games, tolerance=tolerance).plan()
    if not question.options.record:
        plan = replace(plan, manifest=with_least_record(plan.manifest))
    # It plays in a scratch folder, so that a refusal leaves nothing behind.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        played = play_plans([plan], Placing.of(options.given | {"out": Path(scratch) / "run"}))
        with naming(question.place):
            expected = checkable(played.each[0].analysis.evidence)
        study = _moved(study_options(plan.manifest), target.parent)
        write_named(target, baseline_json(baseline_of(plan, study, expected)))
        notice(f"{len(expected)} metrics are stored in {target}.")
        folder = default_folder(plan.manifest.game.id)
        shutil.copytree(played.folder, folder, dirs_exist_ok=True)
    return open_answers(folder)


def _moved(study: dict[str, Any], folder: Path) -> dict[str, Any]:
    """A game of one's own is named from the baseline's folder, so the two can move together."""
    game = Path(study["game"])
    if not (game / "__init__.py").is_file():
        return study
    try:
        return study | {"game": "./" + Path(os.path.relpath(game, folder)).as_posix()}
    except ValueError:  # On Windows, no relative path leads to another drive.
        return study | {"game": game.absolute().as_posix()}


def _plan_check(file: str, options: CheckOptions) -> Plan:
    path = find_file(file, ".json")
    stored = read_baseline(path, notice)
    question = written_question(stored.study, path)
    question = question.but(
        title=Path(file).as_posix() if not Path(file).is_absolute() else path.name,
        games=options.games or BUDGET_A_BASELINE_GAME * question.options.games,
        seed=options.seed,
        data=options.data,
        blank=options.blank,
        set=question.options.set + options.set,
    )
    plan = question.plan(options.command(), generation=stored.generation, baseline=stored)
    is_older = stored.generation < GENERATION and any(bot.trained for bot in plan.bots.values())
    if is_older and question.plan().bots != plan.bots:
        notice(
            f"{file} was made with earlier weights than simkit now ships, and is checked with "
            f"those. To move on to the new ones: {command_line('accept', file)}"
        )
    with naming(str(path)):
        stored = _with_tolerances(stored, focus_of(plan.manifest), options)
    changed = tuple(changed_since(stored, plan))
    return replace(plan, manifest=replace(plan.manifest, baseline=stored, changed_since=changed))


def _with_tolerances(stored: Baseline, focus: Focus, options: CheckOptions) -> Baseline:
    widen, typed, metrics = options.widen, options.tolerance, {}
    focus.require_metrics(typed)
    for name, expected in stored.metrics.items():
        metric = focus.metrics.get(Selector.parse(name).metric)
        size = typed.get(metric.name) if metric else None
        if metric and metric.kind is Kind.SHARE:
            if not (0 <= expected.estimate <= 1 and expected.error <= 1):
                raise BadInput(f"{name} is a share, so its estimate and error lie from 0 to 1.")
            size = (size or typed.get(SHARES, 0)) / 100
        metrics[name] = replace(expected, tolerance=widen * (size or expected.tolerance))
    return replace(stored, metrics=metrics)
