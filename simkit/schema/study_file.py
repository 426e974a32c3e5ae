"""A study written down: as the file that repeats it, and as the command that does."""

import shlex
from dataclasses import asdict
from typing import Any

from .manifest import Manifest
from .options import SHARES
from .question import Question
from .values import as_toml_pair

STUDY_FORMAT = 1

_LISTED_WITH_COMMAS = ("players", "bots", "changed_bots", "across", "items")
_OF_STORED_RUNS = ("kind", "title", "runs", "tolerance", "by", "where", "metrics")


def study_options(manifest: Manifest) -> dict[str, Any]:
    """Under the options' names. What could change with a later simkit's defaults is spelled out."""
    usual, asked = asdict(Question()), asdict(manifest.question)
    written = {
        "kind": "run" if manifest.kind == "check" else manifest.kind,
        "game": manifest.game.name,
        "games": manifest.games,
        "seed": manifest.seed,
        "record": manifest.record,
        "tolerance": manifest.tolerances,
        **{key: value for key, value in asked.items() if value != usual[key]},
        **({"draws": manifest.question.draws} if manifest.kind == "robust" else {}),
    }
    kept = _OF_STORED_RUNS if manifest.question.runs else written
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in written.items()
        if key in kept
    }


def study_text(*manifests: Manifest, title: str | None = None) -> str:
    """With a title, each is a question of one file."""
    lines = [f"format = {STUDY_FORMAT}", *([] if title is None else [as_toml_pair("title", title)])]
    for manifest in manifests:
        lines += [] if title is None else ["", "[[question]]"]
        options = study_options(manifest)
        if manifest.seed >= 2**63:  # TOML's integers end there.
            options["seed"] = str(manifest.seed)
        lines += [as_toml_pair(*pair) for pair in options.items()]
    return "\n".join(lines) + "\n"


def study_command(manifest: Manifest) -> str:
    options = study_options(manifest)
    if manifest.kind == "check":
        asked = ("--games", str(manifest.games), "--seed", str(manifest.seed))
        stored = manifest.baseline.study.get("set", ()) if manifest.baseline else ()
        changes = [word for one in manifest.question.set[len(stored) :] for word in ("--set", one)]
        return shlex.join(["simkit", "check", manifest.question.title, *asked, *changes])
    words = ["simkit", options.pop("kind"), *(options.pop("runs", None) or [options.pop("game")])]
    for key, value in options.items():
        flag = "--" + key.replace("_", "-")
        if value is True:
            words.append(flag)
        elif key not in ("title", "about"):
            words += [word for text in _typed(key, value) for word in (flag, text)]
    return shlex.join(words)


def _typed(key: str, value: Any) -> list[str]:
    if key in _LISTED_WITH_COMMAS:
        return [",".join(map(str, value))]
    if isinstance(value, dict):
        texts = {
            name: one if isinstance(one, str) else f"{one:.12g}" for name, one in value.items()
        }
        return [text if name == SHARES else f"{name}={text}" for name, text in texts.items()]
    return value if isinstance(value, list) else [str(value)]
