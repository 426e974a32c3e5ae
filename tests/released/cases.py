"""What is played to hold simkit to a release. Only the public interface is used, so that
tools/record_release.py plays the same with the released code."""

import contextlib
import hashlib
import inspect
import io
import json
import sys
from pathlib import Path
from unittest import mock

import simkit
from simkit import kernel
from simkit.cli import main

RELEASE = Path(__file__).parents[1] / "fixtures" / "release-1"
"""Work in this folder, and `trained` and `search` are the released bots in its `strategies`."""
HEAVY = ("ezra", "nova-era", "outremer", "nefertiti", "baghdad")
SHIPPED = (*HEAVY, "pig", "connect-four")
FROZEN = ("./games/starter", "./games/guilds", "./games/nefertiti")
GAMES = {"random": 400, "greedy": 40, "trained": 40, "search": 4}
TABLES = ("games", "players", "items", "tracks")

_GUILDS = {"game": "./games/guilds", "players": 3, "bots": "greedy", "games": 300}
_NEFERTITI = {"game": "./games/nefertiti", "players": 3, "bots": "greedy", "games": 200}
STUDIES = {
    "run": {
        "game": "./games/starter",
        "bots": "greedy,random",
        "games": 300,
        "limits": "turns=..9",
    },
    "compare": {"game": "pig", "bots": "hold", "set": "goal=25", "games": 400, "by": "seat"},
    "sweep": _GUILDS | {"vary": "war_points=1..5:2"},
    "balance": {"game": "pig", "bots": "hold", "vary": "goal=20..60", "goal": "turns=8..10"}
    | {"games": 1000},
    "cards": _NEFERTITI | {"items": "gold,thief", "experiment": "both", "pairs": True},
    "robust": _NEFERTITI | {"sets": 2, "draws": 0},
    "tournament": {"game": "pig", "bots": "random,hold,trained", "games": 200},
    "check": {"baselines": "../baseline-1.json", "set": "goal=90", "games": 800},
}

STORED = {
    **{game: ("run", game, {"bots": "trained,search", "games": 12}) for game in HEAVY},
    "starter": ("run", "./games/starter", {"games": 200}),
    "until": ("run", "pig", {"bots": "hold", "until": 2, "record": "summary"}),
    "retrain": ("compare", "pig", {"set": "goal=30", "games": 200, "retrain_games": 200}),
    "balance": ("balance", "pig", {"bots": "hold", "vary": "goal=20..40", "games": 800}),
}
"""Each is stored as it was when it was interrupted."""


def digest(value):
    return hashlib.sha256(repr(value).encode()).hexdigest()[:16]


def digests(run, **where):
    frames = (getattr(run, table).filter(True, **where).collect() for table in TABLES)
    return " ".join(digest((frame.columns, frame.rows())) for frame in frames)


def printed(*words):
    with (
        mock.patch.object(sys, "argv", ["simkit", *words]),
        contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO(), "utf-8")) as out,
        contextlib.suppress(SystemExit),
    ):
        main()
    out.seek(0)
    return out.read()


def shown(game):
    return json.loads(printed("show", game, "--json"))


def rows(game, out):
    """A digest of each table, for each bot and count, and with some items given or banned."""
    described, found = shown(game), {}
    counts, known = described["players"], [bot["name"] for bot in described["bots"]]
    usual = {"players": counts, "no_report": True}
    for bot in (bot for bot in GAMES if bot in known):
        run = simkit.run(game, bots=bot, games=GAMES[bot], out=out / bot, **usual)
        found |= {f"{bot}, {count} players": digests(run, players=count) for count in counts}
    usual |= {"bots": "random", "experiment": "both", "players": counts[0], "games": 2}
    for group, ids in described["items"].items():
        some = [f"{group}.{item}" for item in list(ids)[::7]]
        with contextlib.suppress(simkit.BadInput):  # Not every group can be granted.
            found[group] = digests(simkit.cards(game, items=some, out=out / group, **usual))
    return found


def names(game):
    described, batch = shown(game), simkit.Batch(game, 1)
    return {
        "data keys": digest([value["key"] for value in described["values"]]),
        "features": digest((described["features"], batch.feature_names)),
        "actions": digest((described["actions"], batch.action_count)),
    }


def answer(kind, out):
    """All of findings.json but its words."""
    run = getattr(simkit, kind)(**STUDIES[kind], out=out, no_report=True)
    worded = ("summary", "changed_since")
    return {key: one for key, one in run.answer.items() if key not in worded}, run.findings


def stored_keys(folder):
    """The dotted keys of run.json, down to where they become the names of a game's own things."""
    manifest = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    groups = {key: manifest[key] for key in ("game", "hashes", "question", "ledger")}
    groups |= {key: manifest[key][0] for key in ("variants", "parts", "data", "chunks")}
    groups |= {f"ledger.{key}": one[0] for key, one in manifest["ledger"].items() if one}
    return [*manifest, *(f"{name}.{key}" for name, group in groups.items() for key in group)]


def flags():
    """Each command's arguments, in order, and then its flags."""
    commands = printed("--help").partition("Commands:")[2].splitlines()
    found = {}
    for command in (line.split()[0] for line in commands if line[2:3].strip()):
        usage, *lines = printed(command, "--help").splitlines()
        options = sorted(line.split()[0].rstrip(",") for line in lines if line.startswith("  -"))
        found[command] = [usage.partition("[OPTIONS]")[2].strip(), *options]
    return found


def public_names():
    members = {
        f"simkit.{name}": [one for one in dir(getattr(simkit, name)) if not one.startswith("_")]
        for name in ("Run", "Batch", "Position")
    }
    return {"simkit": sorted(simkit.__all__), "simkit.kernel": sorted(kernel.__all__), **members}


def parameters(function):
    """Those that may be given by position, in order, and then the keywords."""
    positions, keywords = [], []
    for name, one in inspect.signature(function).parameters.items():
        if one.kind is one.VAR_KEYWORD:  # `Unpack` of a `TypedDict`.
            keywords += one.annotation.__args__[0].__annotations__
        else:
            (keywords if one.kind is one.KEYWORD_ONLY else positions).append(name)
    return [", ".join(positions), *sorted(keywords)]


def keywords():
    functions = (name for name in simkit.__all__ if name.islower() or name in ("Batch", "Position"))
    return {name: parameters(getattr(simkit, name)) for name in functions}
