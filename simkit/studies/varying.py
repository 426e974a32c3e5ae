"""`--vary`: the values that a key takes, and the points of a design over several keys."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Any

from simkit.data.changes import apply_changes
from simkit.data.dataset import DataSet
from simkit.schema.changes import Change, read_value
from simkit.schema.errors import BadInput, naming
from simkit.schema.parsers import MAX_VARIANTS
from simkit.schema.values import as_toml

from .options import Varying, bot_option

_RANGE = re.compile(r"([+-]?\d{1,12})\s*\.\.\s*([+-]?\d{1,12})\s*(?::\s*([+-]?\d{1,12}))?")
_MOST_KEYS = 300
_FORMS = "write KEY=A..B, KEY=A..B:STEP or KEY=A,B,C"


@dataclass(frozen=True)
class VariedKey:
    key: str
    adds: bool
    values: Sequence[Any]

    def change(self, place: int) -> Change:
        return Change(self.key, self.values[place], self.adds)


@dataclass(frozen=True)
class Point:
    name: str
    values: tuple[str, ...]
    changes: list[Change]
    distance: float
    of_bots: list[Change]
    """Changes to bots' options, which `changes` leaves out."""


def parse_vary(text: str) -> VariedKey:
    """A key by itself has no values, until `with_usual_values` has given it some."""
    key, equals, written = (part.strip() for part in text.partition("="))
    if key and not equals:
        return VariedKey(key, False, ())
    if not (key and equals and written):
        raise BadInput(f"--vary {text}: {_FORMS}.")
    pieces = [_piece(piece, text) for piece in _split(written)]
    values = pieces[0]
    if len(pieces) > 1:
        require_few(sum(map(len, pieces)))
        values = [value for piece in pieces for value in piece]
        if len(set(map(as_toml, values))) < len(values):
            raise BadInput(f"--vary {text} gives a value twice.")
    return VariedKey(key.removesuffix("+").strip(), key.endswith("+"), values)


def require_few(variants: int, cure: str = "Use --samples N to play some of them.") -> None:
    if variants > MAX_VARIANTS:
        raise BadInput(
            f"That makes {variants:,} variants, and {MAX_VARIANTS:,} is the most. {cure}"
        )


def _no_bots(_change: Change) -> tuple[float, float]:
    raise BadInput("only sweep can vary a bot's option.")


def design(
    options: Varying, present: DataSet, tune: Callable[[Change], tuple[float, float]] = _no_bots
) -> list[Point]:
    """The full grid, or that many points which fill it evenly.

    `tune` gives a bot's option before and after a change.
    """
    vary, samples, seed = options.vary, options.samples, options.seed
    if not vary:
        raise BadInput(f"A {options.command()} study needs --vary KEY=A..B.")
    if len(vary) > _MOST_KEYS:
        raise BadInput(f"--vary is given {len(vary):,} times, and {_MOST_KEYS} is the most.")
    axes = [parse_vary(text) for text in vary]
    if len({axis.key for axis in axes}) < len(axes):
        raise BadInput("--vary names one key twice. Give all its values at once: KEY=A,B,C.")
    sizes = [len(axis.values) for axis in axes]
    if 0 < samples < math.prod(sizes):
        places = sorted(_sampled(sizes, samples, seed))
    else:
        require_few(math.prod(sizes))
        places = list(product(*map(range, sizes)))

    @cache
    def changed(axis: int, place: int) -> dict[str, Any]:
        with naming(f"--vary {vary[axis]}"):
            values = apply_changes(present, [axes[axis].change(place)]).values
        own = {key: one.value for key, one in values.items() if present.values.get(key) is not one}
        return own | dict.fromkeys(present.values.keys() - values.keys())

    @cache
    def distance(axis: int, place: int) -> float:
        if bot_option(axes[axis].key):
            with naming(f"--vary {vary[axis]}"):
                (usual, new), (_, low), (_, high) = (
                    tune(axes[axis].change(one)) for one in (place, 0, -1)
                )
            return abs(new - usual) / (abs(high - low) or 1)
        own, first, last = changed(axis, place), changed(axis, 0), changed(axis, sizes[axis] - 1)
        now = {key: present.values[key].value for key in own if key in present.values}
        return _apart(now, own) / max(_apart(first, last), 1)

    points = []
    for point in places:
        changes = [axis.change(place) for axis, place in zip(axes, point, strict=True)]
        values = tuple(
            one.value if isinstance(one.value, str) else as_toml(one.value) for one in changes
        )
        names = (
            f"{one.key}{'+' * one.adds}={value}" for one, value in zip(changes, values, strict=True)
        )
        moved = round(sum(distance(axis, place) for axis, place in enumerate(point)), 9)
        of_data = [one for one in changes if not bot_option(one.key)]
        of_bots = [one for one in changes if bot_option(one.key)]
        points.append(Point(",".join(names), values, of_data, moved, of_bots))
    return points


def _split(written: str) -> Iterator[str]:
    """At the commas that are outside brackets and quotes."""
    depth, start = 0, 0
    for found in re.finditer(r"\"[^\"]*\"|'[^']*'|[\[\]{},]", written):
        depth += (found[0] in "[{") - (found[0] in "]}")
        if found[0] == "," and depth == 0:
            yield written[start : found.start()].strip()
            start = found.end()
    yield written[start:].strip()


def _piece(piece: str, text: str) -> Sequence[Any]:
    if found := _RANGE.fullmatch(piece):
        low, high, step = int(found[1]), int(found[2]), int(found[3] or 1)
        if low > high or step < 1:
            raise BadInput(
                f"--vary {text}: a range runs upwards, from A to B, in steps of 1 or more."
            )
        return range(low, high + 1, step)
    if not piece or (".." in piece and piece[0] not in "\"'"):
        raise BadInput(f"--vary {text}: {_FORMS}, where a range has whole numbers.")
    try:
        return [read_value(piece, text)]
    except BadInput as error:
        raise BadInput(str(error).replace("--set", "--vary", 1)) from None


def _sampled(sizes: Sequence[int], samples: int, seed: int) -> set[tuple[int, ...]]:
    from scipy.stats import qmc

    sequence = qmc.Halton(len(sizes), rng=seed)
    found: dict[tuple[int, ...], None] = {}
    while len(found) < samples:
        found |= dict.fromkeys(map(tuple, (sequence.random(samples) * sizes).astype(int).tolist()))
    return set(list(found)[:samples])


def _apart(one: Any, other: Any) -> float:
    """Numbers by their difference, and anything else that differs by 1."""
    if type(one) is int and type(other) is int:
        return abs(one - other)
    if isinstance(one, dict) and isinstance(other, dict):
        return sum(_apart(one.get(key, 0), other.get(key, 0)) for key in sorted(one | other))
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        return sum(map(_apart, one, other))
    if type(one) is int and isinstance(other, list):  # One value for every seat.
        return sum(_apart(one, part) for part in other)
    return float(one != other)
