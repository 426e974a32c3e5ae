"""Play each game's study and publish its report. Run it again to resume one that was stopped.

python -m tools.make_reports [GAME ...]
"""

import re
import shutil
import sys
from dataclasses import replace

from simkit.compiler.hashing import digest
from simkit.report.render import write_report
from simkit.report.run_set import run_set_report
from simkit.schema.commands import Placing
from simkit.store.reader import StoredRun
from simkit.store.run_sets import RunSet
from simkit.studies.answers import Answered
from simkit.studies.files import read_study
from simkit.studies.options import ResumeOptions
from simkit.studies.running import play_plans, resume
from simkit.studies.written import study_options
from tests.support import ROOT

STUDIES = {file.parent.name: file for file in sorted(ROOT.glob("experiments/*/study.toml"))}
REPORTS, RUNS = ROOT / "reports", ROOT / "runs" / "reports"
INDEX = """# Five verdicts

Each report opens with an audit of its game, and then answers twelve questions about it. \
`make reports GAME=name` makes one from its [study file](../experiments). The Markdown has the \
answers. Download the HTML for the evidence behind them. Most components are invented stand-ins, \
so no finding is a fact about a retail game.
"""
WORDING = ("title", "about", "yes_if", "no_if", "says")
READING = ("watch", "by", "where", "metrics", "tolerance")
"""These change no game, except in a search."""


def answered(plan):
    """Questions that need the same games share them, and one that is reworded keeps its own."""
    asked, game = plan.manifest, plan.manifest.game.id
    unplayed = WORDING + READING * (asked.kind not in ("audit", "balance"))
    played = {key: one for key, one in study_options(asked).items() if key not in unplayed}
    bots = [one.read_bytes() for one in sorted(ROOT.glob(f"strategies/{game}/*.*"))]
    name = digest([asked.hashes.rules, asked.hashes.data, repr(sorted(played.items())), *bots])
    folder = RUNS / game / name[:12]
    if not folder.exists():
        play_plans([plan], Placing.of({"out": folder, "no_report": True}))
    elif StoredRun.open(folder).manifest.is_partial:
        resume(ResumeOptions.of({"path": folder, "no_report": True}))
    run = StoredRun.open(folder)
    own = {key: getattr(asked.question, key) for key in unplayed if key != "tolerance"}
    question = run.manifest.question.but(**own)
    manifest = replace(run.manifest, question=question, tolerances=asked.tolerances)
    return Answered(replace(run, manifest=manifest))


def publish(game):
    title, questions = read_study(STUDIES[game])
    plans, results = [one.plan() for one in questions], []
    for place, plan in enumerate(plans, start=1):
        print(f"{place} of {len(plans)}: {plan.manifest.question.title}", flush=True)
        results.append(answered(plan).results)
    run_set = RunSet.of(title, [one.manifest for one in plans], [one.topic for one in questions])
    document, target = run_set_report(run_set, results), REPORTS / game
    shutil.rmtree(target, ignore_errors=True)
    target.mkdir()
    write_report(target, document)
    shutil.copyfile(STUDIES[game], target / "study.toml")


def write_index():
    parts = [INDEX]
    for game in STUDIES:
        page = REPORTS / game / "report.md"
        if not page.exists():
            continue
        title, *answer = re.match(
            r"# (.*)\n(?s:.*?)\n(?:-|1\.) (.*)\n(?:  - (.*))?", page.read_text("utf-8")
        ).groups("")
        links = f"[Markdown]({game}/report.md), [HTML]({game}/report.html)"
        parts.append(f"## {title}\n\n{' '.join(answer).strip()}\n\n{links}\n")
    (REPORTS / "README.md").write_text("\n".join(parts), "utf-8")


def main(*games):
    if unknown := set(games) - STUDIES.keys():
        sys.exit(f"There is no study of {unknown.pop()}. Choose from {', '.join(STUDIES)}.")
    for game in games or STUDIES:
        publish(game)
        write_index()
        print(f"reports/{game}/report.html")


if __name__ == "__main__":
    main(*sys.argv[1:])
