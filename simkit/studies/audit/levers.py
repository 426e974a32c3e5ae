"""The values that a fix may change, the likeliest first."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from simkit.analysis.prices import COST
from simkit.data.boards import COORDINATES
from simkit.data.changes import apply_changes
from simkit.data.dataset import DataSet
from simkit.data.guessing import numbers_in
from simkit.kernel import Game
from simkit.schema.changes import Change
from simkit.schema.errors import BadInput, naming
from simkit.schema.values import Value
from simkit.studies.options import Varying
from simkit.studies.usual_values import with_usual_values
from simkit.studies.varying import parse_vary, require_few

from .flaws import Check, Flaw

_PRICE, _OWN, _KIN, _GENERAL, _REMOTE = 0.5, 1, 1.25, 1.5, 2.5
"""How far from its problem a value lies. A change to it counts as that much larger."""
_LEAST_RISE, _SMALL, _SPREADS = 3, 5, 1.5
_MOST_SETTINGS = 400


@dataclass(frozen=True)
class Lever:
    key: str
    now: float
    changes: Mapping[float, Change]
    """By setting, without the present one."""
    remoteness: float = _OWN
    is_ordered: bool = True

    def distance(self, setting: float) -> float:
        span = max(self.now, *self.changes) - min(self.now, *self.changes)
        return self.remoteness * (abs(setting - self.now) / span if self.is_ordered else 0.5)

    @property
    def first_settings(self) -> list[float]:
        """Its ends."""
        return sorted({min(self.changes), max(self.changes)} if self.is_ordered else self.changes)


def asked_levers(
    vary: Sequence[str], game: Game, dataset: DataSet, counts: Sequence[int]
) -> Iterator[Lever]:
    """From `--vary`. A key by itself names each number inside it."""
    for text in vary:
        varied = parse_vary(text)
        with naming(f"--vary {text}"):
            own = [] if varied.values else [*_named(dataset, varied.key)]
        if not (own or varied.values):
            spelled = with_usual_values(
                Varying.of({"vary": (text,), "players": counts}), game, dataset
            )
            varied = parse_vary(spelled.vary[0])
        require_few(len(varied.values), "Give it fewer values.")
        with naming(f"--vary {text}"):
            yield from own or _listed([*map(varied.change, range(len(varied.values)))], dataset)


def _named(dataset: DataSet, key: str) -> Iterator[Lever]:
    pattern = re.compile(re.escape(key).replace(r"\*", r"[^.]+") + r"(\..*)?")
    return (one for one in _every_lever(dataset, True) if pattern.fullmatch(one.key))


def _listed(changes: Sequence[Change], dataset: DataSet) -> Iterator[Lever]:
    results = [apply_changes(dataset, [change]) for change in changes]
    if any(one.values.keys() != dataset.values.keys() for one in results):
        raise BadInput("an audit changes values, and does not add or remove rows.")
    is_ordered = all(type(one.value) is int for one in changes)
    settings = [one.value if is_ordered else place + 1 for place, one in enumerate(changes)]
    present = {one.key: one.now for one in _every_lever(dataset, True)}
    now = present.get(changes[0].key, 0) if is_ordered and not changes[0].adds else 0
    own = zip(settings, changes, results, strict=True)
    if moved := {setting: one for setting, one, result in own if result.data != dataset.data}:
        yield Lever(changes[0].key, now, moved, _OWN, is_ordered)


def likely_levers(
    dataset: DataSet, check: Check, kin: Collection[str], spread: float
) -> list[Lever]:
    """`kin` are the subjects of the problem's other checks, such as the other factions.

    A seat's or faction's own 0 may be a head start, so that rises with the `spread` of scores.
    """
    of_seats = check.flaw.kind == "seat"
    ranked = []
    for lever in _every_lever(dataset, of_seats):
        remoteness = _remoteness(dataset, lever.key, check, kin)
        if remoteness == _PRICE:
            lever = _as_a_price(lever, dataset, check.flaw is Flaw.STRONG_ITEM)
        elif remoteness <= _KIN and check.flaw.kind in ("seat", "start") and not lever.now:
            lever = _as_a_head_start(lever, dataset, round(_SPREADS * spread))
        if remoteness and lever.changes:
            ranked.append(replace(lever, remoteness=remoteness))
    return sorted(ranked, key=lambda one: (one.remoteness, not one.now))


def suggested_levers(dataset: DataSet, check: Check) -> list[Lever]:
    levers = (
        _of_numbers(key, dataset.values[key].value, own) for key, own in check.suggested.items()
    )
    ranked = (replace(one, remoteness=_remoteness(dataset, one.key, check, ())) for one in levers)
    return [one for one in ranked if one.changes]


def nearest(levers: Sequence[Lever]) -> list[Lever]:
    """An item's price; or else what belongs to the problem; or else what is in no table."""
    least = min((one.remoteness for one in levers), default=0)
    reach = next(one for one in (_PRICE, _KIN, _GENERAL, math.inf) if least <= one)
    return [one for one in levers if one.remoteness <= reach]


def _remoteness(dataset: DataSet, key: str, check: Check, kin: Collection[str]) -> float:
    """0 for a value that cannot matter, or that says where a place is."""
    first, *rest = path = key.split(".")
    if first in dataset.tables and rest[1] in COORDINATES:
        return 0
    if check.flaw.kind == "seat" and rest and rest[-1].isdecimal() and first not in dataset.tables:
        listed = dataset.values.get(owner := key.rpartition(".")[0])
        size = len(listed.value) if listed and isinstance(listed.value, list) else 0
        if dataset.column_key(owner) in dataset.seats or size == check.players:
            return _OWN * (int(rest[-1]) <= check.players)
        return _GENERAL * (1 + (size < check.players))
    if first in dataset.tables and rest[0] == check.subject:
        return _PRICE if check.flaw.kind == "item" and COST.fullmatch(rest[1]) else _OWN
    words = {word.removesuffix("s") for part in path for word in part.split("_")}
    if {word.removesuffix("s") for word in check.subject.split("_")} <= words:
        return _OWN
    if {*path} & {*kin}:
        return _KIN
    return _REMOTE if first in dataset.tables else _GENERAL


def _as_a_price(lever: Lever, dataset: DataSet, is_to_rise: bool) -> Lever:
    """It moves one way only, and may rise to above the highest in its table."""
    now, highest = int(lever.now), _largest(dataset)[dataset.column_key(lever.key)]
    dearer = range(now, max(highest + _LEAST_RISE, 3 * now) + 1)
    return _of_numbers(lever.key, now, dearer if is_to_rise else range(now))


def _as_a_head_start(lever: Lever, dataset: DataSet, most: int) -> Lever:
    entry = dataset.values.get(lever.key) or dataset.values.get(lever.key.rpartition(".")[0])
    if not entry or type(entry.value) is bool:
        return lever
    most = min(most, entry.range[1]) if entry.range else most
    return _of_numbers(lever.key, 0, range(most + 1)) if most > max(lever.changes) else lever


def _largest(dataset: DataSet) -> Counter[str]:
    """Of the numbers in each value, or in each column of a table."""
    largest = Counter[str]()
    for key, entry in dataset.values.items():
        column = dataset.column_key(key)
        largest[column] = max([largest[column], *map(abs, numbers_in(entry.value))])
    return largest


def _every_lever(dataset: DataSet, by_seat: bool) -> Iterator[Lever]:
    """With `by_seat`, a number that all seats share is one for each."""
    largest = _largest(dataset)
    for key, entry in dataset.values.items():
        value, seats = entry.value, dataset.seats.get(dataset.column_key(key), 0)
        if by_seat and seats and not isinstance(value, list):
            value = [value] * seats
        if type(value) is bool:
            yield Lever(key, value, {int(not value): Change(key, not value)})
        for place, number in _numbers(key, value):
            if settings := _settings(entry, number, largest[dataset.column_key(key)]):
                yield _of_numbers(place, number, settings)


def _of_numbers(key: str, now: int, settings: range) -> Lever:
    step = len(settings) // _MOST_SETTINGS + 1
    return Lever(key, now, {one: Change(key, one) for one in settings[::step] if one != now})


def _numbers(key: str, value: Any) -> Iterator[tuple[str, int]]:
    if isinstance(value, list | dict):
        for place, part in value.items() if isinstance(value, dict) else enumerate(value, 1):
            yield from _numbers(f"{key}.{place}", part)
    elif type(value) is int:
        yield key, value


def _settings(entry: Value, number: int, largest: int) -> range:
    """From 0 to about double. It keeps its sign, since the rules may not expect another."""
    rise = max(abs(number), _LEAST_RISE, largest * (abs(number) <= _SMALL))
    low, high = sorted((0, (abs(number) + rise) * (-1 if number < 0 else 1)))
    least, most = entry.range or (low, high)
    own = range(max(low, least), min(high, most) + 1)
    return own if len(own) > 1 else range(0)
