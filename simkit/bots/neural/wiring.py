"""Joins a layout's names to one game, data and player count: the tables that compiled code reads.

A row of a table is a sum of named weights. So whatever values share, such as the steps of a
thermometer or the data of two cards, costs nothing in play.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import chain, count, starmap, zip_longest
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simkit.compiler.binding import copy_of
from simkit.compiler.primitives import address_of
from simkit.compiler.secrets import Secrets, cover, secret_spans
from simkit.kernel import Data, Game, Record, fresh
from simkit.kernel.records import shape_of
from simkit.schema.errors import BadInput
from simkit.schema.networks import NARROW, ONE, WIDE, Aim, Style

from ..bot import MAX_ROWS
from .fields import Item, Seen, View
from .heads import APPEAL, OWN, PAIRS, PURPOSE, WORTH, parts_of
from .inputs import Facts, Inputs, Layout, Reading, Terms, is_of_data
from .records import BLOCK, LOTS, MAX_CHANGES, PARTS, Copy, Form, Network, Place
from .watching import Watch

_editions = count(1)


class Rows:
    """Each as a sum of named weights. Amounts are whole numbers of `PARTS`, and row 0 is empty."""

    def __init__(self, names: Sequence[str]) -> None:
        self.places = {name: place for place, name in enumerate(names)}
        self._numbers: dict[tuple[tuple[int, int], ...], int] = {(): 0}
        self._items: dict[int, Item] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def of(self, terms: Terms, item: Item | None = None) -> int:
        places = self.places
        known = tuple((places[name], round(size * PARTS)) for name, size in terms if name in places)
        row = self._numbers.setdefault(known, len(self._numbers))
        if item:
            self._items[row] = item
        return row

    def owners(self) -> dict[int, Item]:
        """Of the weights that go by an item's id."""
        shared = {place for name, place in self.places.items() if is_of_data(name)}
        rows = list(self._numbers)
        return {
            place: item
            for row, item in self._items.items()
            for place, _ in rows[row]
            if place not in shared
        }

    @cached_property
    def arrays(self) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int64]]:
        """The amounts, the weights that they are of, and where each row starts among them."""
        flat = np.fromiter(chain(*chain(*self._numbers)), np.int64).reshape(-1, 2)
        return flat[:, 1], flat[:, 0], np.cumsum([0, *map(len, self._numbers)])

    def table(self, weights: NDArray[np.int16]) -> NDArray[np.int16]:
        """Exactly, so that it is the same on every machine."""
        amounts, places, starts = self.arrays
        sums, lengths = np.zeros((len(self), weights.shape[1]), np.int64), np.diff(starts)
        for term in range(lengths.max()):
            rows = np.flatnonzero(lengths > term)
            sums[rows] += amounts[starts[rows] + term, None] * weights[places[starts[rows] + term]]
        return ((sums + PARTS // 2) // PARTS).clip(-32767, 32767).astype(np.int16)


class Wiring:
    """Owns all that a network's record points to, but for its weights."""

    def __init__(self, game: Game, data: Data, players: int, layout: Layout) -> None:
        self.view = view = View(game, data, players, layout.has_features)
        self.inputs, self.heads = Rows(layout.inputs), Rows(layout.heads)
        self._layout, self._facts = layout, Facts(data, layout.scales)
        self._lookup, self._owned = [0] * MAX_ROWS, list[Any]()
        self._starts: dict[tuple[str, int], tuple[int, range]] = {}
        self.record = network = fresh(Network)
        network.extras_at, network.extras_size = view.extras_at, view.extras_size
        network.features_at, network.lots[:] = view.features_at, _lots()
        network.sums, network.sum_count = self._array(Copy, view.sums), len(view.sums)
        network.needs_redeal = layout.has_features or not getattr(game, "is_score_public", False)
        self._wire_frames()
        inputs = Inputs(view, self._facts)
        for viewer in range(players):
            self._wire_sight(inputs, viewer)
        self.named_rows: dict[int, tuple[int, str | None]] = {}
        """The heads of each kind, and of each item with each kind."""
        self._wire_heads()
        network.lookup = self._own(np.array([*self._lookup, *[0] * MAX_ROWS], np.int32))

    def _own(self, array: NDArray[Any]) -> int:
        self._owned.append(array)
        return int(array.ctypes.data)

    def _array(self, record: type[Record], rows: Sequence[tuple[Any, ...]]) -> int:
        return self._own(np.array(rows, shape_of(record).dtype))

    def _wire_frames(self) -> None:
        view, network = self.view, self.record
        progress = shape_of(view.game.state_type).field("progress")
        if not (view.flags and progress):
            return
        at = {one.name: progress.offset + one.offset for one in progress.shape.fields}
        places, copies = [], list[tuple[int, int, int]]()
        for frame, flag_at in zip(getattr(view.game, "frames", ()), view.flags, strict=False):
            own = [
                (at["slots"] + 8 * one.slot, view.variables[one.name], 1)
                for one in frame.variables
                if one.name in view.variables
            ]
            caller_at = 0 if frame.caller_slot is None else at["slots"] + 8 * frame.caller_slot
            places.append(
                (flag_at, frame.caller, caller_at, len(copies), len(own), frame.is_recursive)
            )
            copies += own
        network.site_at, network.place_count = at["site"], len(places)
        network.places, network.copies = self._array(Place, places), self._array(Copy, copies)

    def _wire_sight(self, inputs: Inputs, viewer: int) -> None:
        groups: dict[int, list[tuple[Any, ...]]] = defaultdict(list)
        ends: dict[int, int] = defaultdict(int)
        changes = 0
        for seen in self.view.seen_by(viewer):
            reading = self._layout.readings.get(seen.name.pattern)
            if reading and (cell := self._cell(inputs, seen, reading, viewer)):
                listed = seen.listed
                start = listed.length_at if listed else seen.at
                size = listed.stride * (listed.room - 1) if listed else 0
                groups[start].append(cell)
                ends[start] = max(ends[start], seen.at + size + seen.size)
                changes += 2 * (listed.room if listed else 1) + 64 * (reading.form == "set")
        if changes >= MAX_CHANGES:
            raise BadInput(f"The state of {self.view.game.title} is too large for a bot to learn.")
        watch = Watch({(at, ends[at]): own for at, own in groups.items()}, self.view.size)
        sight = self.record.sights[viewer]
        sight.cells, sight.cell_count = self._own(watch.cells), len(watch.cells)
        sight.cell_of, sight.number_of = self._own(watch.cell_of), self._own(watch.number_of())
        kinds = sight.numbers, sight.lines, sight.others
        for blocks, own in zip(kinds, watch.blocks(), strict=True):
            blocks.first, blocks.count = self._own(own), len(own)
        sight.secrets = self._shown_secrets(watch.cell_of, viewer)

    def _shown_secrets(self, cell_of: NDArray[np.int32], viewer: int) -> int:
        self._owned.append(secrets := fresh(Secrets))
        others = (one for one in secret_spans(self.view.game.state_type) if one.owner != viewer)
        cover(secrets, [one for one in others if cell_of[one.offset :][: one.size].max() >= 0])
        return address_of(secrets)

    def _cell(
        self, inputs: Inputs, seen: Seen, reading: Reading, viewer: int
    ) -> tuple[Any, ...] | None:
        """The fields of a `Cell`, unless no value of it has any weight."""
        key = seen.name.exact, viewer * inputs.depends_on_viewer(seen, reading)
        shift, scale = reading.shift, 1.0
        if reading.form == "line":
            shift = 15 - max((reading.high - reading.low + 1) // 2, 1).bit_length()
            scale = 2 ** (16 - shift) / reading.spread
        if key not in self._starts:
            levels = inputs.levels(seen, reading)

            def row(level: int) -> int:
                terms = inputs.terms(seen, reading, level, viewer)
                scaled = [(name, size * scale) for name, size in terms]
                return self.inputs.of(scaled, inputs.item_of(seen, level))

            rows = map(row, levels[: 1 if reading.form == "line" else None])
            self._starts[key] = self._listed(rows), levels
        (start, levels), listed = self._starts[key], seen.listed
        form = {"set": Form.SET, "line": Form.LINE}.get(reading.form, Form.NUMBER)
        if not start:
            return None
        own = seen.at, levels.start, len(levels), start
        if not listed:
            return *own, 0, 0, 0, 0, 0, form, seen.size, 0, shift
        form = Form.ENTRIES if listed.place is None else Form.ENTRY
        lying = listed.length_at, 0, listed.stride, listed.place or 0, listed.room
        return *own, *lying, form, seen.size, listed.length_size, shift

    def _listed(self, rows: Iterable[int], room: int = 0) -> int:
        """Where these rows start in the lookup. Its start is empty."""
        own = list(rows)
        if not any(own):
            return 0
        start = len(self._lookup)
        self._lookup += [*own, *[0] * (room - len(own))]
        return start

    def _wire_heads(self) -> None:
        game, heads = self.view.game, self.heads
        for name in (WORTH, APPEAL):
            heads.of([(name, 1)])
        for part in parts_of(game, self.view.data, self._facts):
            kind = self.record.kinds[part.kind]
            if part.group is not None and f"{part.kind.word}/{part.which}" not in heads.places:
                continue
            rows = list(starmap(heads.of, zip_longest(part.terms, part.items)))
            start = self._listed(rows, 0 if part.which == OWN else MAX_ROWS)
            if part.group is not None:
                kind.items[part.group], kind.is_described = start, True
                names = (f"{part.which}.{one}" for one in self.view.data.ids(str(part.which)))
                self.named_rows |= {
                    row: (part.kind, one) for row, one in zip(rows, names, strict=False)
                }
            elif part.which == OWN:
                kind.own, self.named_rows[rows[0]] = start, (part.kind, None)
            elif part.which == PURPOSE:
                kind.purposes, kind.is_described = start, kind.is_described or start != 0
            elif part.which == PAIRS:
                kind.pairs, kind.second_size = start, game.actions[part.kind][1]
            else:
                kind.arguments[int(part.which)] = start

    def network(
        self, first: NDArray[Any], second: NDArray[Any], heads: NDArray[Any], aim: Aim, style: Style
    ) -> Any:
        """A record that plays by these tables, and keeps them alive."""
        network = copy_of(self.record)
        paired = second.reshape(WIDE // 2, 2, NARROW).transpose(0, 2, 1)
        tables = [aligned(one, np.int16) for one in (first, paired, heads)]
        vars(network)["owned"] = self, tables
        network.first, network.second, network.heads = (one.ctypes.data for one in tables)
        network.edition, network.width = next(_editions), style.width
        network.win, network.point, network.turn = aim.win, aim.point, aim.turn
        network.gap, network.trust = round(style.gap * ONE), round(style.trust * PARTS)
        network.mixing = round(style.mixing * PARTS)
        network.needs_redeal |= style.width > 1
        return network


def aligned(array: NDArray[Any], dtype: Any) -> NDArray[Any]:
    """A copy whose rows lie on as few of the processor's cache lines as they can."""
    size = array.size * np.dtype(dtype).itemsize
    room = np.empty(size + BLOCK, np.uint8)
    copy: NDArray[Any] = room[-room.ctypes.data % BLOCK :][:size].view(dtype).reshape(array.shape)
    np.copyto(copy, array, casting="unsafe")
    return copy


@cache
def _lots() -> list[int]:
    """Gumbel's quantiles, rounded so coarsely that no library's last digit can matter."""
    quantiles = (-math.log(-math.log((place + 0.5) / LOTS)) for place in range(LOTS))
    return [round(one * PARTS) * (ONE // PARTS) for one in quantiles]
