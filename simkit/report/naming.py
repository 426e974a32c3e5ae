"""A finding's name, in the game's own words."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from simkit.analysis import metrics
from simkit.analysis.slicing import WHERE
from simkit.analysis.winning import RESULT
from simkit.schema.entry_kinds import column_kinds, entry_kinds
from simkit.schema.findings import Finding, without_effect
from simkit.schema.ledger import Column

from . import phrases
from .results import Results

_OPTIONS = {
    "forbid": "without {moves}",
    "prefer": "preferring {moves}",
    "mistakes": "with mistakes at a rate of {value}",
}
_RESULTS: dict[object, str] = {(RESULT, "won"): "when won", (RESULT, "lost"): "when lost"}


def label(results: Results, finding: Finding) -> str:
    """Such as "seat 1's win share", or "times a game (Recruited, Scribe)"."""
    name, by = metric_name(results, finding.metric), without_effect(finding)
    parts = list(slice_words(results, by))
    is_result = finding.metric in (metrics.WIN_SHARE.name, metrics.SCORE.name, metrics.RANK.name)
    if len(parts) == 1 and is_result and by.keys() & results.focus.contenders:
        if shared := _shared_trait(results, by, parts[0]):
            return f"the {name} of {parts[0]} ({phrases.lower_first(shared)})"
        is_plain = re.fullmatch(r"\w+( \d+)?", parts[0]) and not parts[0].endswith("s")
        return f"{parts[0]}'s {name}" if is_plain else f"the {name} of {parts[0]}"
    own = (one.label(results, finding, parts) for one in (results.spec, *entry_kinds()))
    return next(filter(None, own), with_slices(name, parts))


def apart(results: Results, findings: Sequence[Finding]) -> tuple[str, list[tuple[str, Finding]]]:
    """What findings of one metric have in common, and each under what sets it apart."""
    first = findings[0]
    if not findings[1:]:
        return label(results, first), [(label(results, first), first)]
    fixed = {
        key: own for key, own in first.by.items() if all(one.by[key] == own for one in findings)
    }
    shared = [*slice_words(results, fixed)]
    names = (
        [word for word in slice_words(results, one.by) if word not in shared] for one in findings
    )
    rows = [*zip(map(", ".join, names), findings, strict=True)]
    return label(results, replace(first, by=fixed)), rows


def with_slices(name: str, parts: Sequence[str]) -> str:
    opening = f"{name[:-1]}; " if name.endswith(")") else f"{name} ("
    return f"{opening}{', '.join(parts)})" if parts else name


def _shared_trait(results: Results, by: Mapping[str, int | str], value: str) -> str | None:
    """The trait's label, if another start position has a value of the same name."""
    starts = (one for one in results.ledger.columns if one.name in results.focus.starts)
    alike = [one for one in starts if value in one.values.values()]
    return next((one.label for one in alike if one.name in by and len(alike) > 1), None)


def bot_name(bot: str) -> str:
    """With its options in words, such as "trained without altar"."""
    name, *options = re.split(r":(?=\s*\w+\s*=[^\\/]*$)", bot)
    said = [re.sub(r".*[\\/]|\.(toml|py|json)$", "", name.rstrip("\\/"))]
    for key, _, value in (map(str.strip, one.partition("=")) for one in options):
        moves = phrases.some(
            (one.rpartition(".")[2].replace("_", " ") for one in value.split("+")), 2
        )
        said.append(_OPTIONS.get(key, "({key} {value})").format(key=key, value=value, moves=moves))
    return " ".join(said)


def counted(results: Results, finding: Finding) -> str:
    """The label, with the player count where the study has several."""
    players = int(finding.by["players"])
    several = len(results.question.players) > 1
    return label(results, finding) + f", {results.count_name(players)}" * several


def metric_name(results: Results, metric: str) -> str:
    for column in results.ledger.columns:
        if column.name == metric:
            return column_kinds()[column.kind].name(column)
    known = results.focus.metrics.get(metric)
    return (known and known.words) or metric.replace("_", " ")


def column_name(column: Column) -> str:
    return re.sub(r": (.*)", r" (\1)", phrases.lower_first(column.label))


def mean_name(column: Column) -> str:
    return column_name(column) + " per player" * (column.scope == "player")


def slice_words(results: Results, by: Mapping[str, int | str]) -> Iterator[str]:
    for key in (key for key in by if key not in ("players", "group")):
        own = (one.slice_words(results, by, key) for one in (*entry_kinds(), results.spec))
        usual = bot_name(str(by[key])) if key == "bot" else _slice_of_own(key, str(by[key]))
        yield next(filter(None, own), _RESULTS.get((key, by[key]), usual))


def _slice_of_own(key: str, value: str) -> str:
    """An expression that gives phrases has named its own slices."""
    if key.isidentifier() and key != WHERE:
        return f"{key.replace('_', ' ')} {value}"
    return value if key == WHERE or " " in value else f"{key}: {value}"
