"""What a game declares for analysis. A run stores these, so it reports without the game."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from types import GenericAlias
from typing import Any, Literal, Self, TypeVar

from .documents import adapter_of
from .entry_kinds import channel_kinds
from .errors import BadInput

Scope = Literal["game", "player"]
Role = Literal["offered", "taken", "other"]
TraitMode = Literal["rules", "dealt", "fixed", "mirrored"]

AT_RANDOM = ("dealt", "mirrored")
"""The modes in which neither seat nor choice has any say in a trait."""
ENDING = "ending"
"""The trait of a game that says what ended it."""
RESERVED_COLUMNS = {
    *("variant", "players", "game", "deal", "seating", "turns", "decisions", "capped"),
    *("margin", "tie_break", "gave_way"),
    *("track", "round", "value", "zone", "result", "event", "group", "item"),
    *("seat", "bot", "score", "rank", "win"),
}


@dataclass(frozen=True)
class Column:
    """A column of the games or players table that the game fills."""

    name: str
    label: str
    scope: Scope
    kind: str
    """The key of its `ColumnKind`."""
    values: dict[str, str] = field(default_factory=dict)
    """A trait's values as stored, each with its name for readers."""
    outcome: bool = False
    """A trait that play produces. It only correlates with winning, so it gets no verdict."""
    follows: str | None = None
    """The trait that decides this one, unless this one is dealt or fixed apart from it."""
    mirrors: bool = False
    """Whether data may give several seats the same value of a trait."""

    @property
    def modes(self) -> list[TraitMode]:
        """The words by which data settles a trait without naming its value."""
        is_mirrored = self.mirrors and self.scope == "player"
        return ["rules", "dealt", "mirrored"] if is_mirrored else ["rules", "dealt"]


@dataclass(frozen=True)
class Landmark:
    """A space of a track that matters, perhaps only in one round or for one value of a trait."""

    label: str
    space: int
    round: int | None = None
    when: str | None = None
    """A value of the trait that the track varies `by`."""


@dataclass(frozen=True)
class Place:
    """An item that lies on a map. `y` grows upwards, and an edge may be listed at either end."""

    item: str
    x: int
    y: int
    neighbours: tuple[str, ...] = ()


class Entry:
    """What a game declares of one channel. Each `ChannelKind` has a dataclass that extends this."""

    name: str
    label: str

    @property
    def outline(self) -> object:
        """What two games must share for their rows of it to mean the same."""
        return self.name

    def joined(self, other: Self) -> Self:
        """With whatever other data adds to it."""
        return self

    def within(self, columns: Collection[str | None]) -> Self | None:
        """As it is where only these columns are kept."""
        return self


_Entry = TypeVar("_Entry", bound=Entry)


@dataclass(frozen=True)
class Ledger:
    columns: tuple[Column, ...]
    entries: Mapping[str, tuple[Entry, ...]]
    """By the key of their kind. A run has no key, and no table, for a kind newer than it is."""

    @classmethod
    def read(cls, stored: Any) -> "Ledger":
        types = {"columns": Column} | {one.key: one.declared for one in channel_kinds()}
        found = {
            key: adapter_of(GenericAlias(tuple, (types[key], ...))).validate_python(listed)
            for key, listed in adapter_of(dict[str, Any]).validate_python(stored).items()
            if key in types
        }
        return cls(found.pop("columns", ()), found)

    def stored(self) -> dict[str, Any]:
        return {"columns": self.columns, **self.entries}

    def of(self, scope: Scope, kind: str) -> list[Column]:
        return [column for column in self.columns if (column.scope, column.kind) == (scope, kind)]

    def all(self, declared: type[_Entry]) -> list[_Entry]:
        return [one for own in self.entries.values() for one in own if isinstance(one, declared)]

    def outline(self) -> list[object]:
        """Of the entries that have rows."""
        logged = (self.entries.get(kind.key, ()) for kind in channel_kinds() if kind.table)
        return [one.outline for own in logged for one in own]

    def joined(self, other: "Ledger") -> "Ledger":
        """With the items and trait values that other data adds. They must fit one schema."""
        if self == other:
            return self
        values = {column.name: column.values for column in other.columns}
        if odd := {one.name for one in self.columns} ^ values.keys():
            raise BadInput(
                f"its tables would have other columns than the rest ({', '.join(sorted(odd))}). "
                "Play it as a run of its own, and compare the two stored runs."
            )
        theirs = {(type(one), one.name): one for one in other.all(Entry)}
        columns = (
            replace(one, values=one.values | values[one.name] | one.values) for one in self.columns
        )
        return self._with(columns, lambda one: one.joined(theirs.get((type(one), one.name), one)))

    def within(self, other: "Ledger") -> "Ledger":
        """With only the columns that the other has too."""
        theirs = {(one.name, one.scope, one.kind) for one in other.columns}
        columns = [one for one in self.columns if (one.name, one.scope, one.kind) in theirs]
        return self._with(columns, lambda one: one.within({None, *(c.name for c in columns)}))

    def without_entries(self) -> "Ledger":
        return self._with(self.columns, lambda _entry: None)

    def _with(
        self, columns: Iterable[Column], changed: Callable[[Entry], Entry | None]
    ) -> "Ledger":
        entries = {key: tuple(filter(None, map(changed, own))) for key, own in self.entries.items()}
        return Ledger(tuple(columns), entries)
