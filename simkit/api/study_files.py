"""`simkit.study`: questions that are written down in a TOML file."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack, cast

from simkit.data.changes import parse_changes
from simkit.registry.games import game_names
from simkit.registry.library import library_files
from simkit.schema.documents import MAX_TOML_BYTES, parse_toml, read_limited, require_format
from simkit.schema.errors import BadInput, unknown
from simkit.schema.manifest import RunKind
from simkit.schema.study_file import STUDY_FORMAT, study_text
from simkit.schema.values import as_toml
from simkit.studies.planning import Plan

from . import arguments
from .arguments import Place
from .asking import ask, given_options, named_texts
from .conducting import Conductor
from .stored import Run
from .studying import compare_stored

MAX_QUESTIONS = 200

_ABOUT = ("format", "kind", "game", "title", "about", "runs")
_ALIASES = {"goals": "goal", "metric": "metrics", "limit": "limits", "questions": "question"}
_SWITCHES = ("fixed_seats", "ladder", "retrain", "pairs", "no_report", "no_compile", "dry_run")
_TEXTS = ("kind", "game", "title", "about", "where", "record", "experiment", "out", "scheduler")
_LISTS = ("set", "base_set", "data", "base_data", "bots", "changed_bots", "across", "runs")
_OF_THE_COMMAND = ("scheduler",)
"""A file that somebody sent must not be able to choose where the work goes."""


@dataclass(frozen=True)
class Written:
    """One question of a file."""

    kind: RunKind
    game: str
    title: str
    options: dict[str, Any]
    runs: list[str]
    place: str
    about: str = ""


def study(file: Place, **options: Unpack[arguments.StudyOptions]) -> Run:
    """Answer the questions of a study file. Options given here replace the file's in all of them.

    `set` and `data` are added to the file's own.
    """
    given, path = given_options(options, arguments.StudyOptions), find_file(file, ".toml")
    title, questions = read_study(path)
    merged = [_layered(one.options, _for_all(given, one.kind)) for one in questions]
    if title is None and questions[0].runs:
        with naming(questions[0].place):
            return compare_stored(questions[0].runs[0], questions[0].runs[1], merged[0])
    conductor = Conductor(merged[0])
    plans = [plan_question(one, own) for one, own in zip(questions, merged, strict=True)]
    text = study_text(*(plan.manifest for plan in plans), title=title)
    return conductor.carry_out(plans, title, text)


def plan_question(question: Written, given: Mapping[str, Any], **fields: Any) -> Plan:
    with naming(question.place):
        if question.runs:
            raise BadInput("two stored runs are compared in a file of their own.")
        return ask(question.kind, question.game, given, question.title, question.about, **fields)


def find_file(file: Place, ending: str) -> Path:
    """A path, or GAME/NAME for a file under experiments, yours or simkit's."""
    path = Path(file).expanduser()
    if not path.exists() and len(path.parts) == 2:
        name = path.name.removesuffix(ending)
        return library_files("experiments", path.parts[0], (ending,)).get(name, path)
    return path


def read_study(path: Path) -> tuple[str | None, list[Written]]:
    """The title of a file that has [[question]] sections, and its questions."""
    document = parse_toml(read_limited(path, MAX_TOML_BYTES), str(path))
    require_format(document, STUDY_FORMAT, str(path))
    with naming(str(path)):
        top = _tidied(document)
    sections = top.pop("question", None)
    if sections is None:
        return None, [written_question(top, path.parent, str(path))]
    if not isinstance(sections, list) or not all(isinstance(one, dict) for one in sections):
        raise BadInput(f"{path}: begin each question with [[question]], in double brackets.")
    if not 0 < len(sections) <= MAX_QUESTIONS:
        raise BadInput(f"{path} must have 1 to {MAX_QUESTIONS} questions, not {len(sections):,}.")
    title, questions = top.pop("title", path.stem), []
    with naming(str(path)):
        given_options({key: top[key] for key in top.keys() - _ABOUT}, *arguments.OPTIONS.values())
    for number, section in enumerate(sections, start=1):
        place = f"{path}, question {number}"
        with naming(place):
            own = {"title": f"Question {number}"} | _tidied(section)
            for key in own.keys() & arguments.Placing.__annotations__.keys():
                raise BadInput(f"{key} is for the whole file. Move it above the first question.")
        kind = own.get("kind", top.get("kind", "run"))
        takes = arguments.OPTIONS.get(kind, arguments.RunOptions)
        inherited = {key: top[key] for key in top if key in (*_ABOUT, *takes.__annotations__)}
        with naming(place):
            section = _layered(_for_all(inherited, kind), own)
        questions.append(written_question(section, path.parent, place))
    return title, questions


def written_question(section: Mapping[str, Any], beside: Path, place: str) -> Written:
    """Files are looked for beside the study first, and then in the working folder."""
    with naming(place):
        section = _tidied(section)
        kind, runs = section.get("kind", "run"), section.get("runs", [])
        if kind not in arguments.OPTIONS:
            raise unknown("kind", kind, arguments.OPTIONS)
        if runs and (kind != "compare" or not isinstance(runs, list) or len(runs) != 2):
            raise BadInput('runs is for kind = "compare", and lists two folders.')
        given = {key: value for key, value in section.items() if key not in _ABOUT}
        given = given_options(given, arguments.OPTIONS[kind])
        if not (runs or section.get("game")):
            raise BadInput('it needs a game, such as game = "nefertiti".')
    for key in given.keys() & {"data", "base_data", "bots", "changed_bots", "across"}:
        listed = given[key]
        if isinstance(listed, str):
            listed = [listed] if "data" in key else listed.split(",")
        given[key] = [_beside(beside, name.strip()) for name in listed]
    game = section.get("game", "")
    return Written(
        cast(RunKind, kind),
        game if game.lower() in game_names() or not game else _beside(beside, game, bare=True),
        section.get("title", ""),
        given,
        [_beside(beside, run, bare=True) for run in runs],
        place,
        section.get("about", ""),
    )


@contextmanager
def naming(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


def _layered(*layers: Mapping[str, Any]) -> dict[str, Any]:
    """Later options replace earlier ones, but changes, data files and metrics add up."""
    merged: dict[str, Any] = {}
    for key, value in (pair for layer in layers for pair in layer.items()):
        if key in merged and key in ("set", "base_set"):
            value = [str(one) for part in (merged[key], value) for one in parse_changes(part)]
        elif key in merged and key in ("data", "base_data"):
            value = [*_listed(merged[key]), *_listed(value)]
        elif key in merged and key == "metrics":
            value = named_texts("metrics", merged[key]) | named_texts("metrics", value)
        merged[key] = value
    return merged


def _for_all(options: Mapping[str, Any], kind: str) -> dict[str, Any]:
    """Changes that are meant for every question are no part of what a comparison compares."""
    shared = {f"base_{key}": options[key] for key in ("set", "data") if key in options}
    others = {key: value for key, value in options.items() if key not in ("set", "data")}
    return _layered(shared, others) if kind == "compare" else dict(options)


def _listed(files: Any) -> list[Any]:
    return [files] if isinstance(files, str | os.PathLike) else list(files)


def _tidied(section: Mapping[str, Any]) -> dict[str, Any]:
    """Keys as the options spell them, and values of the types that they take."""
    tidy: dict[str, Any] = {}
    for typed, value in section.items():
        key = typed.strip().lower().replace("-", "_").replace(" ", "_")
        key = _ALIASES.get(key, key)
        if key in tidy:
            raise BadInput(f"{key} is given twice.")
        if key in _OF_THE_COMMAND:
            raise BadInput(f"give --{key} on the command line, not in a file.")
        if wanted := _wrong_type(key, value):
            raise BadInput(f"{key} must be {wanted}, not {as_toml(value)[:80]}.")
        tidy[key] = value
    return tidy


def _wrong_type(key: str, value: Any) -> str | None:
    if key in _SWITCHES:
        return None if isinstance(value, bool) else "true or false"
    if key in _TEXTS:
        return None if isinstance(value, str) else "text in quotes"
    if key in _LISTS and not (key.endswith("set") and isinstance(value, dict)):
        texts = value if isinstance(value, list) else [value]
        return None if all(isinstance(one, str) for one in texts) else "text, or a list of texts"
    return None if type(value) in (int, float, str, list, dict) else "a number or text"


def _beside(folder: Path, name: str, bare: bool = False) -> str:
    """A bot's options stay on. A word with no slash or ending is a bot's name, unless `bare`."""
    file = name.partition(":")[0]
    is_path = bare or "/" in file or "\\" in file or "." in file
    if is_path and file and (folder / file).exists() and folder != Path():
        return (folder / name).as_posix()
    return name
