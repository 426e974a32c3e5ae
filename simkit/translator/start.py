"""What is worked out from a game's data before any game is played."""

from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from simkit import flow
from simkit import kernel as k
from simkit.flow.boards import MOST_NEIGHBOURS, UNREACHABLE
from simkit.flow.classes import MIXED
from simkit.flow.primitives import EVERYONE
from simkit.kernel.records import Shape, shape_of

from . import storage
from .deriving import names_in
from .mistakes import nearest
from .model import is_a
from .outline import Outline
from .program import Program
from .types import Array, Scalar, Slot, Struct, Table, Type
from .views import Names


@dataclass(frozen=True)
class Found:
    """A number, a pile or a `Secret` in the state, with where it lies."""

    table: Table | None
    row: int
    path: tuple[str | int, ...]
    holder: Any
    slot: Slot
    shape: Shape
    offset: int
    """From the start of the table."""

    @property
    def value(self) -> Any:
        last = self.path[-1]
        return self.holder[last] if isinstance(last, int) else getattr(self.holder, last)

    def set(self, value: int) -> None:
        last = self.path[-1]
        self.holder.__setitem__(last, value) if isinstance(last, int) else setattr(
            self.holder, last, value
        )


def everything(program: Program, table_record: Any) -> Iterator[Found]:
    """In the order in which sources of chance are numbered, with all the room of each table."""

    def within(found: Found) -> Iterator[Found]:
        kind: Type = found.slot.type
        inner: list[tuple[str | int, Slot]] = []
        if isinstance(kind, Array):
            element = Slot(kind.element, None, start=found.slot.start)
            inner = [(place, element) for place in range(kind.shape.length)]
        elif isinstance(kind, Struct) and issubclass(kind.cls, flow.Part):
            inner = list(kind.slots.items())
        else:
            yield found
        for key, slot in inner:
            slot = replace(slot, is_quiet=True) if not found.slot.is_told else slot
            path, lying = (*found.path, key), _inside(found.shape, found.offset, key)
            yield from within(Found(found.table, found.row, path, found.value, slot, *lying))

    whole = shape_of(program.table_type)
    for name, slot in program.model.changing.items():
        yield from within(Found(None, 0, (name,), table_record, slot, *_inside(whole, 0, name)))
    for table in program.tables:
        for row in range(table.room if table.changing else 0):
            holder = getattr(table_record, table.name)[row]
            own = _inside(*_inside(whole, 0, table.name), row)
            for name, slot in table.changing.items():
                yield from within(Found(table, row, (name,), holder, slot, *_inside(*own, name)))


def _inside(shape: Shape, offset: int, key: str | int) -> tuple[Shape, int]:
    if isinstance(key, int):
        assert shape.element
        return shape.element, offset + key * shape.element.size
    field = shape.field(key)
    assert field
    return field.shape, offset + field.offset


def name_of_use(found: Found) -> str:
    """Of the ledger's entry for a pile's peak."""
    assert isinstance(found.slot.type, Struct)
    words = "_".join(one for one in found.path if isinstance(one, str))
    return (
        f"{storage.table_of(found.slot.type).name}_in_{'one_' * bool(found.table)}{words}".lower()
    )


def look_up(program: Program, outline: Outline, names: Names, rules: Any, data: k.Data) -> None:
    """The rows that the rules name, the rows that name each other, and the boards."""
    derived = rules.derived
    for place, (table, row_id) in enumerate(outline.named_rows):
        derived.named[place] = [*names[table]].index(row_id)
    for field, (table, cases) in outline.cases.items():
        numbers = {case: place for place, case in enumerate(cases, start=1)}
        for row, row_id in enumerate(names[table]):
            getattr(derived, field)[row] = numbers.get(row_id, 0)
    for (own, name), (other, column) in program.model.referring.items():
        named = [row[column] for row in data[other.name].values()]
        for row, row_id in zip(getattr(rules, own.name), data.ids(own.name), strict=False):
            rows = [place for place, one in enumerate(named) if one == row_id]
            getattr(row, name)[: len(rows)] = rows
            setattr(row, f"{name}_count", len(rows))
    for name in program.boards:
        _link(getattr(derived, f"board_{name}"), neighbours_in(program.model.tables[name], data))


def laid_table(program: Program, outline: Outline, sides: list[int]) -> Any:
    """As it is before set-up. `sides` has each seat's team."""
    table, sources, pools = k.fresh(program.table_type), 0, Counter[str]()
    for found in everything(program, table):
        kind = found.slot.type
        if isinstance(kind, Scalar) and found.slot.start:
            found.set(found.slot.start)
        elif isinstance(kind, Struct) and "_source" in kind.slots:
            found.value._source = sources + len(program.model.traits) * bool(found.table)
            if found.slot.stream is not None:
                found.value._source = found.slot.stream + found.row - program.first_source
            if "_use" in kind.slots and outline.ledger.peaks:
                found.value._use = outline.ledger.peaks.index(name_of_use(found))
            sources += 1
            _settle(program, sides, found, table, pools)
    for seat, side in enumerate(sides):
        table.players[seat]._team = side
    return table


def _settle(
    program: Program, sides: list[int], found: Found, table: Any, pools: Counter[str]
) -> None:
    kind, record = found.slot.type, found.value
    assert isinstance(kind, Struct)
    owner = found.row if found.table is program.model.players else MIXED
    if kind.cls is flow.Secret:
        record._owners = record._viewers = 0 if owner == MIXED else 1 << owner
        return
    name = storage.table_of(kind).name
    if storage.is_secret(kind):
        record._pool = pools[name]
        getattr(table, f"_stock_{name}").owners[pools[name]] = owner
        pools[name] += 1
    if issubclass(kind.cls, flow.Hand) and owner < len(sides):
        team = sum(1 << seat for seat, side in enumerate(sides) if side == sides[owner])
        viewers = {flow.SeenBy.TEAM: team, flow.SeenBy.OTHERS: EVERYONE ^ 1 << owner}
        record._viewers = viewers.get(program.model.seen_by[kind], 1 << owner)


def neighbours_in(table: Table, data: k.Data) -> list[list[int]]:
    rows, ids = list(data[table.name].values()), data.ids(table.name)
    if is_a(table.cls, flow.Space):
        return [
            [one for one in (row - 1, row + 1) if 0 <= one < len(rows)] for row in range(len(rows))
        ]
    if is_a(table.cls, flow.Square):
        at = {(row["x"], row["y"]): place for place, row in enumerate(rows)}
        steps = table.cls._steps  # type: ignore[attr-defined]
        return [
            [at[x + dx, y + dy] for dx, dy in steps if (x + dx, y + dy) in at]
            for x, y in ((row["x"], row["y"]) for row in rows)
        ]
    return [
        [
            other
            for other, row in enumerate(rows)
            if other != place and (ids[other] in own["borders"] or ids[place] in row["borders"])
        ]
        for place, own in enumerate(rows)
    ]


def _link(board: Any, neighbours: list[list[int]]) -> None:
    for start, links in enumerate(board[: len(neighbours)]):
        links.count = len(neighbours[start])
        links.neighbours[: links.count] = neighbours[start]
        distances, queue = {start: 0}, deque([start])
        while queue:
            place = queue.popleft()
            for other in neighbours[place]:
                if other not in distances:
                    distances[other] = distances[place] + 1
                    queue.append(other)
        links.distances[:] = [
            distances.get(place, UNREACHABLE) for place in range(len(links.distances))
        ]


def problems(program: Program, outline: Outline, data: k.Data) -> Iterator[k.Problem]:
    names = names_in(program, data)
    for (table, row_id), line in outline.named_rows.items():
        if row_id not in names[table]:
            where = f", in line {line.number} of {Path(line.file).name}," if line else ""
            advice = nearest(row_id, names[table], "")
            yield k.Problem(
                table,
                f"the rules{where} name the row {row_id}, which is not there. {advice}".strip(
                    " .?"
                ),
            )
    for name in program.boards:
        yield from _board_problems(program.model.tables[name], data)


def _board_problems(table: Table, data: k.Data) -> Iterator[k.Problem]:
    rows = data[table.name]
    if is_a(table.cls, flow.Square):
        at: dict[tuple[int, int], str] = {}
        for row_id, row in rows.items():
            if (other := at.setdefault((row["x"], row["y"]), row_id)) != row_id:
                yield k.Problem(f"{table.name}.{row_id}", f"it has the same x and y as {other}")
        if is_a(table.cls, flow.Hex) and len({(x + y) % 2 for x, y in at}) > 1:
            yield k.Problem(
                table.name,
                "hexes in a line are 2 apart in x, and those of the next line lie between them",
            )
    for row_id, own in zip(rows, neighbours_in(table, data), strict=True):
        if len(own) > MOST_NEIGHBOURS:
            yield k.Problem(
                f"{table.name}.{row_id}", f"a place can have {MOST_NEIGHBOURS} neighbours"
            )
