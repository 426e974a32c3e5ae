"""Other values for a game's stand-ins: whole sets, and sets that differ in one part alone."""

import copy
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, islice
from random import Random
from typing import Any

from simkit.data.changes import apply_changes
from simkit.data.dataset import DataSet
from simkit.data.fields import number_limits
from simkit.data.files import NAME_COLUMN
from simkit.data.guessing import likely_range, numbers_in, with_each_number
from simkit.data.rules import build_setting, shape_at
from simkit.kernel import Game
from simkit.registry.games import LoadedGame
from simkit.schema.changes import Change
from simkit.schema.errors import BadInput, WorkFailed
from simkit.schema.values import Value

_TRIES_A_SET = 10


def draw_stand_ins(game: Game, dataset: DataSet, seed: int) -> DataSet:
    """The same known values, with other inventions. Tables may gain and lose invented rows."""
    if game.draw_stand_ins is None:
        random = Random(seed)
        drawn = {one.key: _drawn(game, dataset, one, random) for one in dataset.stand_ins()}
        return dataset.with_values({**dataset.values, **drawn})
    data = copy.deepcopy(dataset.data)
    try:
        game.draw_stand_ins(data, Random(seed))
    except ValueError as error:  # The known values leave no valid set.
        raise BadInput(f"No stand-ins can be drawn for this data: {error}") from None
    values: dict[str, Value] = {}
    for key, entry in dataset.values.items():
        if key.partition(".")[0] not in dataset.tables:
            values[key] = replace(entry, value=_lookup(data, key))
    for name, table in dataset.tables.items():
        for row, cells in data[name].items():
            for column, declaration in table.columns.items():
                key = f"{name}.{row}.{column}"
                invented = replace(declaration, key=key, provenance="stand-in", source=None)
                value = table.cell(row, column, cells)
                values[key] = replace(dataset.values.get(key, invented), value=value)
    for key, entry in dataset.values.items():
        if entry.provenance != "stand-in" and values.get(key) != entry:
            raise WorkFailed(f"{game.title} drew stand-ins over {key}, which is known.")
    return dataset.with_values(values)


def _drawn(game: Game, dataset: DataSet, entry: Value, random: Random) -> Value:
    """Each of its numbers by itself. Words stay, since nothing says which others are likely."""
    shape = shape_at(game, dataset, entry.key)
    if not (fits := shape and number_limits(shape)):
        return entry
    ranges = {one: likely_range(entry, one, fits) for one in numbers_in(entry.value)}
    drawn = with_each_number(entry.value, lambda one: random.randint(*ranges[one]))
    ends = [*chain(*ranges.values())]
    return replace(entry, value=drawn, plausible=(min(ends), max(ends)) if ends else None)


def _lookup(data: Any, key: str) -> Any:
    for part in key.split("."):
        data = data[part]
    return data


class StandInSets:
    """The user's changes apply on top of whatever is drawn, so what they typed in stays."""

    def __init__(
        self, loaded: LoadedGame, present: DataSet, changes: Sequence[Change], counts: Sequence[int]
    ) -> None:
        self._game, self._shipped = loaded.game, loaded.dataset
        self._changes, self._counts = changes, counts
        self._present = present

    def with_changes(self, drawn: DataSet) -> DataSet:
        return apply_changes(drawn, self._changes)

    def drawn_sets(self, count: int, seed: int) -> list[DataSet]:
        title = self._game.title
        stand_ins = self._present.stand_ins()
        has_numbers = any(True for one in stand_ins for _ in numbers_in(one.value))
        if not (has_numbers or (stand_ins and self._game.draw_stand_ins)):
            raise BadInput(
                f"{title} has no stand-in values that it can draw again. Mark each number that "
                'you are unsure of, as in { value = 3, provenance = "stand-in" }.'
            )
        seeds = range(seed << 32, (seed << 32) + _TRIES_A_SET * count)
        drawn = (draw_stand_ins(self._game, self._shipped, one) for one in seeds)
        # A game's own drawer keeps to its constraints, and `verify` holds it to that.
        is_fit = self._is_playable if self._game.draw_stand_ins else self._is_allowed
        sets = list(islice(filter(is_fit, drawn), count))
        if len(sets) < count:
            raise BadInput(
                f"Only {len(sets)} of {len(seeds)} drawn sets of {title} can be played. Ask for "
                "fewer with --sets, change less, or give the stand-ins narrower plausible ranges."
            )
        return sets

    def parts(self, sets: Sequence[DataSet]) -> Iterator[tuple[str, list[DataSet]]]:
        """The smallest parts that can be drawn alone: a column, else a table, else several."""
        tables: dict[str, dict[str, None]] = {}
        for drawn in sets:
            now, present = self.with_changes(drawn).values, self._present.values
            for key in (key for key in (*now, *present) if now.get(key) != present.get(key)):
                tables.setdefault(key.partition(".")[0], {})[self._shipped.column_key(key)] = None
        covered: set[str] = set()
        for table, own in tables.items():
            columns = [one for one in own if not one.endswith(f".{NAME_COLUMN}")]
            ids = (one.data.ids(table) for one in (self._shipped, *sets))
            rows_differ = table in self._shipped.tables and len(set(map(tuple, ids))) > 1
            for column in () if rows_differ else columns:
                if column not in covered and (mixed := self._mixed(sets, [column])):
                    covered.add(column)
                    yield column, mixed
            if tied := [column for column in columns if column not in covered]:
                others = [list(more) for name, more in tables.items() if name != table]
                joined = (
                    [*own, *chain(*more)] for size in (1, 2) for more in combinations(others, size)
                )
                for together in chain([tied, list(own)], joined, [[*own, *chain(*others)]]):
                    if mixed := self._mixed(sets, together):
                        covered.update(together)
                        yield self._name(together), mixed
                        break

    def _name(self, columns: Sequence[str]) -> str:
        tables = dict.fromkeys(column.partition(".")[0] for column in columns)
        return " + ".join(columns if len(columns) <= 3 else tables)

    def _mixed(self, sets: Sequence[DataSet], columns: Collection[str]) -> list[DataSet] | None:
        mixed = []
        for drawn in sets:
            mixed.append(self._with_columns(drawn, columns))
            if not self._is_allowed(mixed[-1]):
                return None
        return mixed

    def _with_columns(self, drawn: DataSet, columns: Collection[str]) -> DataSet:
        """A table whose rows differ comes whole, or its rows would lack cells."""
        shipped = self._shipped
        tables = {column.partition(".")[0] for column in columns} & shipped.tables.keys()
        whole = {name for name in tables if drawn.data.ids(name) != shipped.data.ids(name)}
        values = {
            key: drawn.values[key] if shipped.column_key(key) in columns else one
            for key, one in shipped.values.items()
            if key.partition(".")[0] not in whole
        }
        values |= {key: one for key, one in drawn.values.items() if key.partition(".")[0] in whole}
        return shipped.with_values(values)

    def _is_allowed(self, dataset: DataSet) -> bool:
        return self._is_playable(dataset) and not any(self._game.check_stand_ins(dataset.data))

    def _is_playable(self, dataset: DataSet) -> bool:
        try:
            changed = self.with_changes(dataset)
            return all(build_setting(self._game, changed, count) for count in self._counts)
        except BadInput:
            return False
