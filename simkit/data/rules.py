"""Builds the rules record from a data set, refusing data that the game cannot play."""

import linecache
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, cast

from simkit.compiler.hooks import call_hook
from simkit.compiler.primitives import address_of, clear_bytes
from simkit.kernel import Game, GameRules, TraitPlan, fresh
from simkit.kernel.records import Shape, shape_of
from simkit.schema.errors import BadInput, unknown
from simkit.schema.values import Value, as_toml

from .cells import encode, encode_trait, is_list_of
from .dataset import DataSet
from .fields import COUNT_SUFFIX, is_single_value, wanted_by
from .files import LONGEST_NAME, NAME_COLUMN
from .ledger_layout import LedgerLayout, ledger_layout

_MISFITS = (TypeError, KeyError)


@dataclass(frozen=True)
class Setting:
    """One game with checked data at one player count."""

    game: Game
    dataset: DataSet
    rules: GameRules
    ledger: LedgerLayout

    def tell_state(self, state: Any) -> str:
        return self.game.wording.state(state, self.rules, self.dataset.data)

    def tell_action(self, state: Any, action: int) -> str:
        return self.game.wording.action(state, self.rules, self.dataset.data, action)

    def tell_outcome(self, before: Any, after: Any) -> str:
        return self.game.wording.outcome(before, after, self.rules, self.dataset.data)

    @property
    def translation(self) -> Any:
        """None, unless the game is written top to bottom."""
        return getattr(self.game, "translation", None)


@dataclass(frozen=True)
class _Filled:
    """A rules record as its data alone makes it. It never changes, so threads can share it."""

    values: Mapping[str, Value]
    record: bytes
    traits: Sequence[str]


_last_filled: dict[type[GameRules], _Filled] = {}


def require_count(game: Game, players: int) -> None:
    if players not in game.players:
        counts = " or ".join(map(str, game.players))
        raise BadInput(f"{game.title} is played by {counts} players, not {players}.")


def build_setting(game: Game, dataset: DataSet, players: int) -> Setting:
    require_count(game, players)
    for group in game.items:
        if group.word not in dataset.tables:
            raise BadInput(
                f"{game.title}, in Game.items: {unknown('table', group.word, dataset.tables)}"
            )
    rules, filler = _filled(game, dataset)
    rules.players = players
    _require_each_seat(game, dataset, players)
    if faults := list(game.check(dataset.data, players)):
        raise BadInput("\n".join(f"{fault.key}: {fault.cause}." for fault in faults))
    # The ledger's labels are worked out from the data, so they wait until it is known to be sound.
    try:
        ledger = call_hook(
            "ledger", ledger_layout, game.ledger_type, dataset.data, expected=_MISFITS
        )
    except TypeError as error:
        raise BadInput(f"{game.title}: {error}.") from error
    except KeyError as error:
        raise BadInput(
            f"{game.title}: the ledger names {error}, which is not in the data."
        ) from error
    for record, name, entry in filler.traits:
        _assign(record, name, _trait_plan(ledger, name, entry, players))
    game.prepare(rules, dataset.data)
    return Setting(game, dataset, rules, ledger)


def _require_each_seat(game: Game, dataset: DataSet, players: int) -> None:
    """A list with no count beside it is always full."""
    for column in dataset.seats:
        shape, table = shape_at(game, dataset, column), column.partition(".*.")[0]
        if not (shape and shape.element and shape_at(game, dataset, column + COUNT_SUFFIX)):
            continue
        rows = dataset.data.ids(table) if table in dataset.tables else [""]
        for entry in (dataset.values[column.replace("*", row)] for row in rows):
            if is_list_of(entry.value, shape.element) and len(entry.value) < players:
                raise BadInput(
                    f"{entry.key} is {as_toml(entry.value)}, which is too short for {players} "
                    "players. Give a value for each seat, or one value for them all."
                )


def is_consistent(game: Game, dataset: DataSet, counts: Sequence[int]) -> bool:
    """Whether the game's own checks pass. Any other fault in the data raises."""
    _filled(game, dataset)
    return not any(any(game.check(dataset.data, players)) for players in counts)


def _filled(game: Game, dataset: DataSet) -> tuple[GameRules, "_Filler"]:
    """A study's variants differ in a few values, so each starts from the record of the last."""
    rules, last = fresh(game.rules_type), _last_filled.get(game.rules_type)
    keys = list(dataset.values)
    if last and list(last.values) == keys:
        rules = type(cast(Any, rules)).from_buffer_copy(last.record)
        keys = [key for key in keys if dataset.values[key] is not last.values[key]]
        filler = _Filler(dataset, [*keys, *last.traits])
    else:
        filler = _Filler(dataset, None)
    filler.fill(rules, shape_of(game.rules_type), "")
    if filler.errors:
        raise BadInput("\n".join(filler.errors[:20]))
    for key in keys:
        if key not in filler.used:
            check_text(dataset.values[key])
    traits = [entry.key for _, _, entry in filler.traits]
    _last_filled[game.rules_type] = _Filled(dict(dataset.values), bytes(cast(Any, rules)), traits)
    return rules, filler


def shape_at(game: Game, dataset: DataSet, key: str) -> Shape | None:
    """The field that a key fills. Names and other text fill none."""
    first, *rest = key.split(".")
    field = shape_of(game.rules_type).field(first)
    shape = field.shape if field else None
    if first in dataset.tables:
        shape, rest = shape.element if shape else None, rest[1:]
    for name in rest:
        field = shape.field(name) if shape else None
        shape = field.shape if field else None
    return shape


def check_text(entry: Value) -> None:
    if not entry.key.endswith(f".{NAME_COLUMN}"):
        raise BadInput(f"{entry.key} is in the data, but the game's rules have no such field.")
    if not isinstance(entry.value, str) or not 0 < len(entry.value) <= LONGEST_NAME:
        raise BadInput(
            f"{entry.key} must be 1 to {LONGEST_NAME} letters of text, not {as_toml(entry.value)}."
        )


class _Filler:
    def __init__(self, dataset: DataSet, only: Sequence[str] | None) -> None:
        """With `only`, it fills just those keys, in a record that has all the others."""
        self._dataset = dataset
        self._wanted = None if only is None else {one for key in only for one in _path_to(key)}
        self.traits: list[tuple[Any, str, Value]] = []
        self.used: set[str] = set()
        self.errors: list[str] = []

    def fill(self, record: Any, shape: Shape, prefix: str) -> None:
        wanted = wanted_by(shape)
        for field in shape.fields:
            key = prefix + field.name
            if field.name not in wanted or not self._wants(key):
                continue
            if key in self._dataset.values:
                clear_bytes(address_of(record) + field.offset, field.shape.size)
            counted = wanted[field.name].is_counted
            try:
                length = self._fill_field(record, field.name, field.shape, key, counted)
            except BadInput as error:
                self.errors.append(str(error))
                continue
            if counted:
                setattr(record, field.name + COUNT_SUFFIX, length)

    def _wants(self, key: str) -> bool:
        return self._wanted is None or key in self._wanted

    def _fill_field(self, record: Any, name: str, shape: Shape, key: str, counted: bool) -> int:
        if key in self._dataset.tables:
            return self._fill_table(getattr(record, name), shape, key, counted)
        if not is_single_value(shape):
            self.fill(getattr(record, name), shape, f"{key}.")
            return 0
        if key not in self._dataset.values:
            raise BadInput(f"The rules need {key}, which no data file gives.")
        self.used.add(key)
        entry = self._dataset.values[key]
        if shape.record is TraitPlan:
            self.traits.append((record, name, entry))
            return 0
        numbers = encode(entry, shape, self._dataset.data, counted)
        _assign(record, name, numbers)
        return len(numbers) if counted else 0

    def _fill_table(self, rows: Any, shape: Shape, table: str, counted: bool) -> int:
        assert shape.element is not None, f"the field of the table {table} is a list of records"
        ids = self._dataset.data.ids(table)
        if len(ids) > shape.length or (len(ids) < shape.length and not counted):
            room = f"{'at most' if counted else 'exactly'} {shape.length}"
            advice = _where_to_make_room(table, shape) if counted else ""
            raise BadInput(f"{table} has {len(ids)} rows, and must have {room}.{advice}")
        for row, row_id in zip(rows, ids, strict=False):
            if self._wants(f"{table}.{row_id}"):
                self.fill(row, shape.element, f"{table}.{row_id}.")
        return len(ids)


def _where_to_make_room(table: str, shape: Shape) -> str:
    record = shape.element and shape.element.record
    if advice := getattr(record, "more_room", None):
        return f" For more, {advice}."
    package = record.__module__.partition(".")[0] if record else None
    modules = (one for name, one in list(sys.modules.items()) if name.split(".")[0] == package)
    places = (
        f"{file}, line {number}"
        for file in (one.__file__ or "" for one in modules)
        for number, line in enumerate(linecache.getlines(file), start=1)
        if re.search(rf"Rows\(\s*.{re.escape(table)}\b", line)
    )
    place = next(places, "the game's rules")
    return f' For more, raise the number in Rows("{table}", {shape.length}), in {place}.'


def _path_to(key: str) -> Iterator[str]:
    return accumulate(key.split("."), "{}.{}".format)


def _trait_plan(ledger: LedgerLayout, name: str, entry: Value, players: int) -> dict[str, Any]:
    for column in ledger.declarations.columns:
        if column.name == name and column.kind == "trait":
            return encode_trait(entry, column, players)
    raise BadInput(f"{entry.key} settles a trait that the ledger does not declare.")


def _assign(holder: Any, place: str | int, numbers: Any) -> None:
    if isinstance(numbers, list | dict):
        inner = holder[place] if isinstance(place, int) else getattr(holder, place)
        for part, value in numbers.items() if isinstance(numbers, dict) else enumerate(numbers):
            _assign(inner, part, value)
    elif isinstance(place, int):
        holder[place] = numbers
    else:
        setattr(holder, place, numbers)
