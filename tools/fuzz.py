"""Gives simkit odd options and damaged files. It may refuse them, but only in words, and soon.

python -m tools.fuzz parsers|options|files [CASES [SEED]]
"""

import contextlib
import copy
import faulthandler
import io
import json
import random
import shutil
import sys
import tempfile
import time
import traceback
from collections import Counter
from datetime import date
from functools import partial
from pathlib import Path

import simkit
from simkit.cli.app import COMMANDS
from simkit.data.changes import apply_changes
from simkit.data.rules import build_setting
from simkit.execution.replay import replay
from simkit.registry.games import load_game
from simkit.schema.changes import parse_changes
from simkit.schema.commands import ReplayOptions
from simkit.schema.options import Via
from simkit.schema.selectors import Bounds, Selector, parse_goal
from simkit.schema.values import as_toml
from simkit.studies.answers import open_answers
from simkit.studies.varying import parse_vary

LUCKY_ROLL = Path(__file__).parents[1] / "tests" / "lucky_roll"
SLOW_SECONDS, _STUCK_SECONDS = 5, 60
PIECES = [
    *"=.,:[]{}()*+-%\"' \t\n\\/#~_e019",
    *("..", "+=", "\0", "\x1b[2J", "\udcff", "\u202e", "é", "²", "٣", "１", "😀"),  # noqa: RUF001
    *("nan", "inf", "-inf", "1e308", "1e-320", "1e999999999", "0.5", "-1", "0x10", "1_0", "true"),
    *("1979-05-27", "07:32:00", "1979-05-27T07:32:00Z", "{a=1}", "[[1]]", "[]", "{}", "remove"),
    *("9" * 20, "9" * 400, "9" * 5000, "0x" + "f" * 5000, "0." + "0" * 400 + "1"),
    *("[" * 400 + "]" * 400, "[" * 3000, "a." * 3000, " " * 3000, "=" * 3000, "x" * 300),
    *("seat", "players", "turns", "win_share", "bot", "goal", "fair:", "~nobody"),
]
VALUES = [
    *(None, True, 0, -1, 1, 7, 2**31, 2**63, 10**30, 10**99, 10**400),
    *(0.5, 1e49, 1e-49, 1e308, -1e308, 1e-320),
    *(float("nan"), float("inf"), "", "x", "a\x1b\0\nb", "\udcff", "../x", "9" * 5000),
    *([], [[]], [None], [0], ["x"], {}, {"x": 1}, {"x": None}),
]
SOUND = {
    "set": [
        *("purses.four=[8,9,9,10]", "squares.*.bid+=1", "purses.four.1=9", "seal_points=5"),
        *("traits.layout=llrr", "purses={four=[1,2,3,4]}", "goal=30", "cards.egg=remove"),
    ],
    "vary": ["goal=20..40:10", "goal+=-1..1", "goal=20,30", "purses.four=[8,9,9,10],[9,9,9,9]"],
    "limits": ["turns=5..60", "win_share[seat=1]=..30%", "score[players=2]=1.5.."],
    "goal": ["fair-seats", "fair:bot", "turns=8..10", "win_share[seat]=40%..60%"],
    "watch": ["win_share[seat=1]", "turns", "score[bot=hold,players=2]"],
    "tolerance": ["2", "turns=1.5"],
    "until": ["20", "turns=3"],
    "players": ["2", "2-3", "2,3"],
    "items": ["egg,gem", "egg"],
    "by": ["seat", "turns", "bot"],
}
_NOT_FUZZED = {"scheduler", "where", "metrics", "bots", "across", "changed_bots", "no_compile"}
"""An address is not to be guessed at. Expressions and bots have property tests of their own."""
_OF_WORK = {"games", "sets", "draws", "retrain_games", "search_games", "samples"}
_PIG = {"game": "pig", "bots": "hold", "games": 6}
ASKED = {
    "run": _PIG,
    "compare": _PIG | {"set": "goal=30"},
    "sweep": _PIG | {"vary": "goal=20,30"},
    "balance": _PIG | {"vary": "goal=20,30"},
    "cards": {"game": str(LUCKY_ROLL), "bots": "random", "games": 6, "items": "egg"},
    "robust": {"game": str(LUCKY_ROLL), "bots": "random", "games": 6, "sets": 1, "draws": 1},
    "tournament": _PIG | {"bots": "hold,random"},
    "audit": _PIG,
}


def odd_text(chance, sound=("2",)):
    text = chance.choice(sound)
    if chance.random() < 0.4:
        return text[: text.rfind("=") + 1] + chance.choice(PIECES)
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(text))
        text = text[:start] + chance.choice(PIECES) + text[start + chance.choice((0, 0, 1, 3)) :]
    return text


def parsers(chance):
    """Text alone, with nothing played."""
    loaded = load_game("nefertiti")

    def change(text):
        build_setting(loaded.game, apply_changes(loaded.dataset, parse_changes(text)), 4)

    own = {"set": change, "vary": parse_vary, "limits": Bounds.parse, "watch": Selector.parse}
    own["goal"] = partial(parse_goal, sides=2, tolerance=0.02)
    flags = {name: one for each in COMMANDS for name, one in each.taken(Via.FLAG).items()}

    def read(option, text):
        option.parser.read(text, option.flag)
        own.get(option.name, str)(text)

    while True:
        name = chance.choice(list(chance.choice((flags, own))))
        text = odd_text(chance, SOUND.get(name, ("2",)))
        yield f"--{name} {text!r}", partial(read, flags[name], text)


def options(chance):
    """A whole small study, with one odd option: typed, or in a study file."""
    commands = {one.command(): one for one in COMMANDS}
    while True:
        kind = chance.choice(list(ASKED))
        taken = sorted(commands[kind].taken(Via.FILE).keys() - _NOT_FUZZED)
        name = chance.choice(chance.choice((taken, [one for one in taken if one in SOUND])))
        value = odd_text(chance, SOUND.get(name, ("2",)))
        asked = ASKED[kind] | {"no_report": chance.random() > 0.03, "dry_run": name in _OF_WORK}
        if name == "out":  # It stays inside the working folder.
            value = "./run" + value.replace("..", "")
        if chance.random() < 0.3 or name not in commands[kind].taken(Via.KEYWORD):
            value = value if name == "out" else chance.choice([value, date.min, *VALUES])
            yield f"{kind}: {name} = {value!r}", partial(_from_a_file, kind, asked | {name: value})
        else:
            study = partial(getattr(simkit, kind), **asked | {name: value})
            yield f"{kind} --{name} {value!r}", study


def _from_a_file(kind, asked):
    lines = (f"{key} = {as_toml(value)}\n" for key, value in {"kind": kind, **asked}.items())
    Path("study.toml").write_bytes("".join(lines).encode(errors="replace"))
    simkit.study("study.toml")


def files(chance):
    """A stored run, a baseline or a history, with one value changed or taken out."""
    with contextlib.redirect_stderr(io.StringIO()):
        _store_sound_files()
    stored = [one for one in sorted(Path("sound").rglob("*.json*")) if one.stem != "findings"]
    stored = [one for one in stored if not one.name.startswith(".")]
    stored += [one for one in stored if one.parts[1] == "kept" or one.name == "run.json"] * 2
    while True:
        file = chance.choice(stored)
        document = json.loads(file.read_text(encoding="utf-8"))
        what = _damage(chance, document)
        shutil.rmtree("damaged", ignore_errors=True)
        shutil.copytree(Path(*file.parts[:2]), "damaged")
        text = json.dumps(document).replace(f'"{"9" * 5000}"', "9" * 5000)
        Path("damaged", *file.parts[2:]).write_text(text, encoding="utf-8")
        uses = [_check] if file.parts[1] == "kept" else [_read, _resume, _replay, _compare]
        use = chance.choice(uses)
        yield (
            f"{use.__name__} {file}: {what}",
            partial(use, "damaged", no_report=chance.random() > 0.1),
        )


def _store_sound_files():
    for kind, asked in ASKED.items():
        getattr(simkit, kind)(**asked, out=f"sound/{kind}", no_report=True)
    simkit.run("pig", bots="trained", games=6, out="sound/trained", no_report=True)
    study = 'game = "pig"\nbots = "hold"\ngames = 400\nwatch = "turns"\ntolerance = "turns=9"\n'
    Path("one.toml").write_text(study, encoding="utf-8")
    Path("two.toml").write_text(study + "[[question]]\n[[question]]\n", encoding="utf-8")
    simkit.study("two.toml", out="sound/two", no_report=True)
    simkit.baseline("one.toml", out="sound/kept/baseline.json", no_report=True)
    _check("sound/kept", out="sound/check", no_report=True)


def _damage(chance, document):
    holder, path = document, []
    while True:
        path.append(chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder))))
        inner = holder[path[-1]]
        if not (inner and isinstance(inner, dict | list)) or chance.random() < 0.1:
            break
        holder = inner
    if chance.random() < 0.15:
        del holder[path[-1]]
        return f"{path} taken out"
    alike = [one for one in VALUES if isinstance(one, type(inner))]
    holder[path[-1]] = copy.deepcopy(chance.choice(chance.choice((alike, alike, VALUES))))
    return f"{path} = {holder[path[-1]]!r}"


def _check(folder, **given):
    simkit.check(f"{folder}/baseline.json", games=50, history=f"{folder}/history.jsonl", **given)


def _read(folder, no_report):
    open_answers(Path(folder)).write(with_report=not no_report)


def _resume(folder, no_report):
    """A count that is merely large would be played, so it is only opened."""
    manifests = [one.stored.manifest for one in open_answers(Path(folder)).each]
    if all(max(one.games, one.games_planned) < 1000 for one in manifests):
        simkit.resume(folder, games=500, no_report=no_report)


def _replay(folder, no_report):
    replay(ReplayOptions(folder, longest=True))


def _compare(folder, no_report):
    simkit.compare(folder, "sound/run", no_report=no_report)


def fuzz(cases, count, seed):
    """Each case's name, outcome and seconds. It writes in the working folder."""
    for _, (name, attempt) in zip(range(count), cases(random.Random(seed)), strict=False):
        faulthandler.dump_traceback_later(_STUCK_SECONDS, file=sys.__stderr__)
        began, outcome = time.process_time(), "accepted"
        try:
            with contextlib.redirect_stderr(io.StringIO()):
                attempt()
        except (simkit.BadInput, simkit.WorkFailed) as error:
            outcome = "refused" if isinstance(error, simkit.BadInput) else f"failed: {error}"
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            last = [one for one in frames if "simkit" in Path(one.filename).parts][-1]
            outcome = f"{type(error).__name__} in {last.name}, {Path(last.filename).name}"
        faulthandler.cancel_dump_traceback_later()
        yield name, outcome, time.process_time() - began
        shutil.rmtree("runs", ignore_errors=True)


def main(target, count="2000", seed="0"):
    cases, seen = {"parsers": parsers, "options": options, "files": files}[target], Counter()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        for name, outcome, seconds in fuzz(cases, int(count), int(seed)):
            outcome = "slow" if seconds > SLOW_SECONDS else outcome[:100]
            seen[outcome] += 1
            if outcome not in ("accepted", "refused") and seen[outcome] <= 3:
                print(ascii(f"{outcome}: {name[:160]}"), flush=True)
    print(ascii(dict(seen)))
    sys.exit(not seen.keys() <= {"accepted", "refused"})


if __name__ == "__main__":
    main(*sys.argv[1:])
