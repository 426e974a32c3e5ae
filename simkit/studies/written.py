"""A study written down: as the file that repeats it, and as the command that does."""

from typing import Any

from simkit.schema.manifest import Manifest
from simkit.schema.options import Option, Via
from simkit.schema.parsers import CHANGES, SHARES
from simkit.schema.question import Reading, as_written, recorded
from simkit.schema.shell import command_line, with_single_quotes
from simkit.schema.values import toml_item
from simkit.store.run_sets import RunSet

from .kinds import asked_as

STUDY_FORMAT = 2
"""From 2, `balance` confirms its winner unless it is told not to."""
_OF_COPIES = ("kind", "title", "runs", *Reading.declared)


def study_options(manifest: Manifest) -> dict[str, Any]:
    """Under the options' names. What could change with a later simkit's defaults is spelled out."""
    kind = asked_as(manifest.kind)
    asked = manifest.question.of_kind(kind)
    written = {
        "kind": kind.command(),
        "game": manifest.game.name,
        "games": manifest.games,
        "seed": manifest.seed,
        "record": manifest.record,
        "tolerance": manifest.tolerances,
    }
    for name, option in recorded(kind).items():
        value, has_default = getattr(asked, name), option.default and not callable(option.default)
        if value != option.parser.blank or has_default:
            written |= as_written({name: value})
    kept = _OF_COPIES if manifest.question.runs else ("kind", *kind.taken(Via.FILE))
    return {key: one for key, one in written.items() if key in kept and key not in asked.unsettled}


def study_text(*manifests: Manifest, run_set: RunSet | None = None) -> str:
    """Of one run, or of all those in a set."""
    import tomlkit

    each = [
        {key: toml_item(value) for key, value in _storable(study_options(one)).items()}
        for one in manifests
    ]
    if not run_set:
        return tomlkit.dumps({"format": STUDY_FORMAT, **each[0]})
    questions = [
        {"title": topic.title, "about": topic.about, "part": own} if topic else own[0]
        for topic, own in run_set.questions(each)
    ]
    return tomlkit.dumps({"format": STUDY_FORMAT, "title": run_set.title, "question": questions})


def _storable(options: dict[str, Any]) -> dict[str, Any]:
    is_huge = options.get("seed", 0) >= 2**63  # TOML's integers end there.
    return options | {"seed": str(options["seed"])} if is_huge else options


def study_command(manifest: Manifest) -> str:
    options, flags = study_options(manifest), asked_as(manifest.kind).taken(Via.FLAG)
    words = [options.pop("kind"), *(options.pop("runs", None) or [options.pop("game")])]
    for option, value in ((flags[key], one) for key, one in options.items() if key in flags):
        typed = (word for text in _typed(option, value) for word in (option.flag, text))
        words += [option.flag] if value is True else typed
    return command_line(*words)


def _typed(option: Option[Any, Any], value: Any) -> list[str]:
    if option.parser.commas:
        return [",".join(map(str, value))]
    if option.parser is CHANGES or option.name == "vary":
        return [*map(with_single_quotes, value)]
    if isinstance(value, dict):
        texts = {key: one if isinstance(one, str) else f"{one:.12g}" for key, one in value.items()}
        return [text if name == SHARES else f"{name}={text}" for name, text in texts.items()]
    return value if isinstance(value, list) else [str(value)]
