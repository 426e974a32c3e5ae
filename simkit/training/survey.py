"""From a sample of play to a layout: how each number is read, and which inputs get weights."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.bots.neural.building import field_names, row_names
from simkit.bots.neural.fields import FEATURES, PLAYERS, Seen, View
from simkit.bots.neural.heads import APPEAL, OWN, PURPOSE, WORTH, Part, parts_of
from simkit.bots.neural.inputs import (
    BIAS,
    MOST_LEVELS,
    Facts,
    Inputs,
    Layout,
    Reading,
    facts_of,
    is_of_one_rival,
)
from simkit.kernel import MAX_BITS, Data
from simkit.schema.meanings import Bits
from simkit.translator.types import NO_NUMBER

_LONGEST_THERMOMETER = 12
"""Of a game's own feature. A wider one changes with most moves, and a line costs less."""
_FEW_INPUTS = 3000
"""Inputs about one particular rival are added only up to so many in all."""


@dataclass(frozen=True)
class Sample:
    view: View
    views: NDArray[np.uint8]
    """A row for each. Rows that were not filled have no players."""
    offers: NDArray[Any]


@dataclass(frozen=True)
class _Found:
    seen: Seen
    viewer: int
    values: list[int]
    counts: list[int]


def first_layout(has_features: bool) -> Layout:
    """Of a network that sees nothing, and so plays at random."""
    return Layout(has_features, {}, {}, [BIAS], [WORTH, APPEAL], [], [], [])


def grown(known: Layout, samples: Sequence[Sample], most: int) -> tuple[Layout, dict[str, float]]:
    """With up to `most` inputs, and all that it had. Also each input's mean."""
    view = max((one.view for one in samples), key=lambda one: one.players)
    found = [list(_numbers(one)) for one in samples]
    readings = _readings(known, [one for own in found for one in own], view)
    scales = _scales(view.data) | known.scales
    facts = Facts(view.data, scales)
    uses, sums, views = Counter[str](), Counter[str](), 0
    for sample, own in zip(samples, found, strict=True):
        inputs = Inputs(sample.view, facts)
        views += sum(sum(one.counts) for one in own if one.seen.name.exact == PLAYERS)
        for (seen, level, viewer), count in _levels(own, readings, inputs).items():
            for name, amount in inputs.terms(seen, readings[seen.name.pattern], level, viewer):
                uses[name] += count
                sums[name] += count * amount * (not name.endswith("~"))  # type: ignore[assignment]
    new = sorted(uses.keys() - {*known.inputs}, key=lambda name: (-uses[name], name))
    chosen = [name for name in new if not is_of_one_rival(name)][: max(most - len(known.inputs), 0)]
    particular = sorted(filter(is_of_one_rival, new), key=lambda name: abs(2 * uses[name] - views))
    chosen += particular[: max(_FEW_INPUTS - len(known.inputs) - len(chosen), 0)]
    layout = Layout(
        known.has_features,
        readings,
        scales,
        [*known.inputs, *sorted(chosen)],
        list(dict.fromkeys([*known.heads, *_heads(samples, facts)])),
        field_names(view),
        row_names(view.game, view.data),
        [one.word for one in view.game.actions],
    )
    return layout, {name: total / max(views, 1) for name, total in sums.items()}


def _numbers(sample: Sample) -> Iterator[_Found]:
    view = sample.view
    seats, players = sample.views.view(np.int16)[:, view.extras_at // 2 :][:, :2].T
    for viewer in range(view.players):
        own = sample.views[(seats == viewer) & (players > 0)]
        by_size = {size: own.view(f"i{size}").T.copy() for size in (1, 2, 4, 8)}
        for seen in view.seen_by(viewer) if len(own) else ():
            values = by_size[seen.size][seen.at // seen.size]
            if listed := seen.listed:
                lengths = by_size[listed.length_size][listed.length_at // listed.length_size]
                places = np.arange(min(listed.room, lengths.max()))[:, None]
                values = by_size[seen.size][(seen.at + places[:, 0] * listed.stride) // seen.size]
                wanted = (
                    places if listed.place is None else listed.place + lengths * (listed.place < 0)
                )
                values = values[(places < lengths) & (places == wanted)]
            if len(values):
                distinct, counts = np.unique(values, return_counts=True)
                yield _Found(seen, viewer, distinct.tolist(), counts.tolist())


def _readings(known: Layout, found: Sequence[_Found], view: View) -> dict[str, Reading]:
    counts: dict[str, Counter[int]] = defaultdict(Counter)
    examples = {one.seen.name.pattern: one.seen for one in found}
    for one in found:
        counts[one.seen.name.pattern].update(dict(zip(one.values, one.counts, strict=True)))
    readings = dict(known.readings)
    for pattern, own in counts.items():
        seen = examples[pattern]
        if len(own) > 1 or seen.listed or pattern == PLAYERS:
            is_vague = not hasattr(view.game, "frames") and not pattern.startswith("_")
            readings[pattern] = _reading(seen, own, readings.get(pattern), is_vague)
    return readings


def _reading(seen: Seen, counts: Counter[int], known: Reading | None, is_vague: bool) -> Reading:
    values = np.array([-1 if one == NO_NUMBER else one for one in counts])
    low, high, weights = int(values.min()), int(values.max()), list(counts.values())
    form = _form(seen, values, weights)
    if known and (known.form != "amount" or form != "line"):
        form = known.form
    if form == "set":
        bits = 8 * seen.size if low < 0 else high.bit_length()
        return Reading(form, 0, min(max(bits, known.high + 1 if known else 1), MAX_BITS) - 1)
    if form == "line":
        mean = float(np.average(values, weights=weights))
        spread = float(np.average((values - mean) ** 2, weights=weights)) ** 0.5
        half = min(int(1.3 * max(high - mean, mean - low)) + 1, 2**14 - 1)
        middle = round(mean)
        return Reading(form, middle - half, middle + half, spread=round(max(spread, half / 8), 2))
    shift = max(max(high, -low).bit_length() - 8, 0) * (form == "amount")
    known = known or Reading(form, shift=shift, is_vague=is_vague and form == "amount")
    low, high = low >> known.shift, (high >> known.shift) + bool(seen.item and form == "amount")
    return replace(
        known,
        low=max(min(low, known.low), -MOST_LEVELS),
        high=min(max(high, known.high), MOST_LEVELS),
    )


def _form(seen: Seen, values: NDArray[np.int64], weights: list[int]) -> Any:
    """A large number that nothing explains is a set, if it often has only a bit or two."""
    if seen.name.exact.startswith(FEATURES) and not seen.mark:
        return "line" if np.ptp(values) > _LONGEST_THERMOMETER else "amount"
    if seen.mark and not isinstance(seen.mark, Bits):
        return "name"
    if seen.listed or seen.name.exact.startswith(("_scores", "_lead", "_over_most")):
        return "amount"
    large = values >= 256
    sparse = large & (np.bitwise_count(values) <= 3)
    is_sparse = large.any() and sparse @ weights > (large @ weights) / 2 and not values.min() < 0
    return "set" if seen.mark or is_sparse or abs(values).max() >= 2**18 else "amount"


def _levels(
    found: Sequence[_Found], readings: dict[str, Reading], inputs: Inputs
) -> dict[tuple[Seen, int, int], int]:
    """How often each level was seen, with one field standing for all that have its name."""
    counts, firsts, distinct = Counter[tuple[str, int, int]](), dict[str, Seen](), defaultdict(set)
    for one in found:
        distinct[one.seen.name.exact].update(one.values)
    for one in found:
        name, reading = one.seen.name.exact, readings.get(one.seen.name.pattern)
        if not reading or not (len(distinct[name]) > 1 or one.seen.listed or name == PLAYERS):
            continue
        firsts.setdefault(name, one.seen)
        viewer = one.viewer * inputs.depends_on_viewer(one.seen, reading)
        for value, count in zip(one.values, one.counts, strict=True):
            levels = [0 if reading.form == "line" else value >> reading.shift]
            if reading.form == "set":
                levels = [bit for bit in range(reading.high + 1) if value >> bit & 1]
            elif reading.form == "amount":
                levels = [min(max(levels[0], reading.low), reading.high)]
            for level in levels:
                counts[name, level, viewer] += count
    return {(firsts[name], level, viewer): count for (name, level, viewer), count in counts.items()}


def _scales(data: Data) -> dict[str, float]:
    """Of the facts that several rows have, and not all alike. Any other says no more than an id."""
    numbers: dict[str, list[int]] = defaultdict(list)
    sizes = {}
    for table, rows in data.items():
        if isinstance(rows, dict) and all(isinstance(row, dict) for row in rows.values()):
            for key, number in (fact for row in rows.values() for fact in facts_of(row, table)):
                numbers[key].append(number)
                sizes[key] = len(rows)
    return {
        key: round(max(float(np.sqrt(np.mean(np.square(own, dtype=float)))), 1), 2)
        for key, own in numbers.items()
        if (len(own) > 1 or "=" not in key) and (len(own) < sizes[key] or len({*own}) > 1)
    }


def _heads(samples: Sequence[Sample], facts: Facts) -> Iterator[str]:
    view = samples[0].view
    offers = np.concatenate([one.offers[one.offers["is_made"]] for one in samples])
    by_kind = {kind: offers[offers["action"] & 255 == kind] for kind in view.game.actions}
    for part in parts_of(view.game, view.data, facts):
        if _is_telling(part, by_kind[part.kind]):
            yield from (name for terms in part.terms for name, _ in terms)


def _is_telling(part: Part, offers: NDArray[Any]) -> bool:
    """An argument that only says which item it is would mislead once the rows have moved."""
    if part.which == OWN or not len(offers):
        return part.which == OWN
    if part.which == PURPOSE:
        return bool((offers["info"]["kind"] != part.kind).any())
    items = offers["info"]["items"]
    is_used = np.arange(items.shape[1]) < offers["info"]["item_count"][:, None]
    if part.group is not None:
        return bool((is_used & (items["group"] == part.group)).any())
    codes = np.where(is_used, 1 + items["group"] * np.int64(2048) + items["row"], 0)
    keys = codes @ (1_000_003 ** np.arange(codes.shape[1]))
    return all(
        len(np.unique(keys * 256 + (offers["action"] >> 8 * (place + 1) & 255)))
        > len(np.unique(keys))
        for place in ([part.which] if isinstance(part.which, int) else [0, 1])
    )
