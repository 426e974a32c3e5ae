"""`simkit study`: questions that are written down in a TOML file."""

from collections import ChainMap
from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, Self

from simkit.registry.games import game_names, library_files
from simkit.report.terminal import notice
from simkit.schema.commands import Placing, Playing
from simkit.schema.documents import read_toml, require_format
from simkit.schema.errors import BadInput, naming, unknown
from simkit.schema.options import Via
from simkit.schema.parsers import TEXT, Place
from simkit.schema.question import GameStudy
from simkit.schema.syntax import require_plain_paths
from simkit.store.run_sets import RunSet, Topic

from .answers import Answers
from .kinds import askable
from .options import StudyOptions
from .planning import Plan, plan_study
from .running import carry_out, play_plans
from .written import STUDY_FORMAT, study_text

MAX_QUESTIONS = 200
_ALIASES = {
    "goals": "goal",
    "metric": "metrics",
    "limit": "limits",
    "questions": "question",
    "parts": "part",
}


@dataclass(frozen=True)
class Written:
    """One question of a file, and the place to name in a refusal."""

    options: GameStudy
    place: str
    topic: Topic | None = None

    def plan(self, kind: str = "", **fields: Any) -> Plan:
        with naming(self.place):
            return plan_study(self.options, kind, **fields)

    def but(self, **parsed: Any) -> Self:
        return replace(self, options=self.options.but(**parsed))


def study(options: StudyOptions) -> Answers:
    title, questions = read_study(find_file(options.file, ".toml"), options.given)
    first = questions[0]
    if title is None and first.options.given.get("runs"):
        with naming(first.place):
            return carry_out(first.options)
    plans = [one.plan() for one in questions]
    manifests, topics = [one.manifest for one in plans], [one.topic for one in questions]
    run_set = None if title is None else RunSet.of(title, manifests, topics)
    return play_plans(plans, first.options, run_set, study_text(*manifests, run_set=run_set))


def find_file(file: Place, ending: str) -> Path:
    """A path, or GAME/NAME for a file under experiments, yours or simkit's."""
    path = Path(file).expanduser()
    if not path.exists() and len(path.parts) == 2:
        name = path.name.removesuffix(ending)
        return library_files("experiments", path.parts[0], (ending,)).get(name, path)
    return path


def read_study(
    path: Path, later: Mapping[str, Any] | None = None
) -> tuple[str | None, list[Written]]:
    """The title of a file that has [[question]] sections, and its questions.

    `later` are parsed options that apply to every question, over the file's own.
    """
    document = read_toml(path, notice)
    require_format(document, STUDY_FORMAT, str(path))
    with naming(str(path)):
        top, old = _tidied(document), {"no_retrain": True} if document.get("format", 1) == 1 else {}
        if (sections := top.pop("question", None)) is None:
            return None, [Written(_options([old], top, later or {}, path.parent), str(path))]
        _require_sections("question", sections)
        _require_known(top)
        title = TEXT.typed("title", top.pop("title", path.stem))
    _require_few(len(sections), path)
    questions = [
        written
        for number, section in enumerate(sections, start=1)
        for written in _question(number, section, old | top, later or {}, path)
    ]
    _require_few(len(questions), path)
    return title, questions


def _require_few(count: int, path: Path) -> None:
    if not 0 < count <= MAX_QUESTIONS:
        raise BadInput(f"{path} must have 1 to {MAX_QUESTIONS} questions, not {count:,}.")


def _question(
    number: int, section: dict[str, Any], top: dict[str, Any], later: Mapping[str, Any], path: Path
) -> Iterator[Written]:
    """Itself, or each of its parts, which inherit its keys."""
    with naming(place := f"{path}, question {number}"):
        own: dict[str, Any] = {"title": f"Question {number}"} | _below_the_top(section)
        if (parts := own.pop("part", None)) is None:
            yield Written(_options([top], own, later, path.parent), place)
            return
        _require_sections("question.part", parts or None)
        topic = Topic(number, *(TEXT.typed(key, own.pop(key, "")) for key in ("title", "about")))
        _require_known(own)
    _require_few(len(parts), path)
    for at, part in enumerate(parts, start=1):
        with naming(inner := f"{place}, part {at}"):
            keys = {"title": f"Part {at}"} | _below_the_top(part)
            yield Written(_options([top, own], keys, later, path.parent), inner, topic)


def _require_sections(name: str, sections: Any) -> None:
    if not isinstance(sections, list) or not all(isinstance(one, dict) for one in sections):
        raise BadInput(f"begin each {name.rpartition('.')[2]} with [[{name}]], in double brackets.")


def _require_known(inherited: Mapping[str, Any]) -> None:
    known = {name: 0 for kind in askable().values() for name in kind.taken(Via.FILE)}
    for key in (key for key in inherited if key not in ("kind", *known)):
        raise unknown("option", key, known)


def _below_the_top(section: Mapping[str, Any]) -> dict[str, Any]:
    tidy = _tidied(section)
    for key in tidy.keys() & Placing.declared.keys():
        raise BadInput(f"{key} is for the whole file. Move it above the first question.")
    return tidy


def written_question(section: Mapping[str, Any], path: Path) -> Written:
    with naming(str(path)):
        return Written(_options([], _tidied(section), {}, path.parent), str(path))


def _options(
    above: Sequence[Mapping[str, Any]], own: dict[str, Any], later: Mapping[str, Any], beside: Path
) -> GameStudy:
    """Later options replace earlier ones, but changes, data files and metrics add up."""
    name = TEXT.typed("kind", own.pop("kind", ChainMap(*map(dict, above[::-1])).get("kind", "run")))
    if name not in askable():
        raise unknown("kind", name, askable())
    kind, merged, inherited = askable()[name], dict[str, Any](), list[tuple[str, Any]]()
    for depth, keys in enumerate(above, start=1):
        shared = {key: keys[key] for key in keys if key in kind.taken(Via.FILE)}
        replaced = {*chain(*above[depth:]), *own, *later}
        inherited += _for_all(kind, _parsed(kind, shared, beside, replaced))
    written = _parsed(kind, own, beside, replaced=later)
    for key, value in chain(inherited, written.items(), _for_all(kind, later)):
        if key in merged and kind.declared[key].adds:
            value = merged[key] | value if isinstance(value, dict) else merged[key] + value
        merged[key] = value
    if not (merged.get("game") or merged.get("runs")):
        raise BadInput('it needs a game, such as game = "nefertiti".')
    return kind.of(merged)


def _for_all(kind: type[GameStudy], parsed: Mapping[str, Any]) -> list[tuple[str, Any]]:
    """Changes that are meant for every question are those that every variant has."""
    common = dict(zip(GameStudy.common, kind.common, strict=True))
    ordered = sorted(parsed, key=lambda key: key not in common)
    return [(common.get(key, key), parsed[key]) for key in ordered]


def _parsed(
    kind: type[GameStudy], section: Mapping[str, Any], beside: Path, replaced: Container[str]
) -> dict[str, Any]:
    """Files are looked for beside the study first, and then in the working folder."""
    taken, in_force = kind.taken(Via.FILE), dict(section)
    for key in (key for key in section if key in taken):
        taken[key].parser.typed(key, section[key])
        if taken[key].paths or key in ("game", "out"):
            require_plain_paths(key, section[key])
        if key in replaced and not taken[key].adds:
            del in_force[key]  # It need not suit this kind, as `sets = 0` does not suit robust.
    parsed = kind.parse(in_force, Via.FILE)
    for key in (key for key in parsed if taken[key].paths):
        parsed[key] = tuple(_beside(beside, one.strip(), key == "runs") for one in parsed[key])
    if parsed.get("game") and parsed["game"].lower() not in game_names():
        parsed["game"] = _beside(beside, parsed["game"], bare=True)
    return parsed


def _tidied(section: Mapping[str, Any]) -> dict[str, Any]:
    """With keys as the options spell them."""
    tidy: dict[str, Any] = {}
    for typed, value in section.items():
        key = typed.strip().lower().replace("-", "_").replace(" ", "_")
        key = _ALIASES.get(key, key)
        if key in tidy:
            raise BadInput(f"{key} is given twice.")
        if key in Playing.declared.keys() - Playing.taken(Via.FILE):
            raise BadInput(f"give --{key} on the command line, not in a file.")
        tidy[key] = value
    tidy.pop("format", None)
    if tidy.get("runs") in ([], ""):  # Any kind may say that it copies none.
        del tidy["runs"]
    return tidy


def _beside(folder: Path, name: str, bare: bool = False) -> str:
    """A bot's options stay on. A word with no slash or ending is a bot's name, unless `bare`."""
    file = name.partition(":")[0]
    is_path = bare or "/" in file or "\\" in file or "." in file
    if is_path and file and (folder / file).exists() and folder != Path():
        return (folder / name).as_posix()
    return name
