"""Play each game's study and publish its report. Run it again to resume one that was stopped.

python -m tools.make_reports [GAME ...]
"""

import re
import shutil
import sys

import simkit
from simkit.compiler.hashing import digest
from simkit.registry.games import load_game
from tests.support import ROOT

STUDIES = {file.parent.name: file for file in sorted(ROOT.glob("experiments/*/study.toml"))}
REPORTS = ROOT / "reports"
INDEX = """# Studies

One report for each game, made from `experiments/GAME/study.toml` by `make reports GAME=name`. \
Download `report.html` to sort its tables and save its numbers. Most components are invented \
stand-ins, so no finding is a fact about a retail game.
"""


def play(game):
    """Into a folder named for all that it rests on, so only the same study is resumed."""
    loaded, files = load_game(game), [STUDIES[game], *sorted(ROOT.glob(f"strategies/{game}/*.*"))]
    name = digest([loaded.package.hash, loaded.dataset.hash, *(one.read_bytes() for one in files)])
    folder = ROOT / "runs" / f"{game}-study-{name[:8]}"
    return simkit.resume(folder) if folder.exists() else simkit.study(STUDIES[game], out=folder)


def publish(game, folder):
    target = REPORTS / game
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(folder / "figures", target / "figures")
    for name in ("report.html", "report.md", "study.toml"):
        shutil.copyfile(folder / name, target / name)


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
        publish(game, play(game).path)
        write_index()
        print(f"reports/{game}/report.html")


if __name__ == "__main__":
    main(*sys.argv[1:])
