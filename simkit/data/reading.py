"""What was understood of one `--data` file, and how to tell its owner."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from simkit.schema.changes import Change
from simkit.schema.errors import BadInput
from simkit.schema.values import as_toml

from .dataset import DataSet

_MOST_LISTED = 20


@dataclass
class Reading:
    changes: list[Change] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)
    """Where in the file each key's value, row or table is."""
    restored: set[str] = field(default_factory=set)
    """The keys that it only puts back as the game has them, after an earlier file's change."""

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        """Keeps any bad input as a problem of this place, so that reading can go on."""
        try:
            yield
        except BadInput as error:
            self.problems.append(f"{place}: {str(error).removesuffix('.')}.")


def listed(names: Iterable[str]) -> str:
    every = list(names)
    rest = len(every) - _MOST_LISTED
    return ", ".join(every[:_MOST_LISTED]) + f" and {rest:,} more" * (rest > 0)


def account(file: str, reading: Reading, before: DataSet, after: DataSet) -> Iterator[str]:
    """Lines that say what a file did to the data."""
    pairs = [(before.values[key], now) for key, now in after.values.items() if key in before.values]
    changed = [
        f"{now.key} from {as_toml(old.value)} to {as_toml(now.value)}"
        for old, now in pairs
        if as_toml(old.value) != as_toml(now.value)
    ]
    confirmed = [
        now.key
        for old, now in pairs
        if old.value == now.value and old.provenance == "stand-in" != now.provenance
    ]
    added, removed = _rows_only_in(after, before), _rows_only_in(before, after)
    kinds = {"changed": changed, "added": added, "removed": removed, "confirmed": confirmed}
    counts = ", ".join(f"{len(found):,} {kind}" for kind, found in kinds.items() if found)
    yield f"Read {file}: {counts or 'no value changed'}."
    yield from (f"  Changed {line}." for line in changed[:_MOST_LISTED])
    if len(changed) > _MOST_LISTED:
        yield f"  Changed {len(changed) - _MOST_LISTED:,} more, which run.json will list."
    for kind in ("added", "removed", "confirmed"):
        if kinds[kind]:
            yield f"  {kind.capitalize()} {listed(kinds[kind])}."
    yield from (f"  Ignored {what}." for what in reading.ignored)
    yield from (f"  {note}" for note in reading.notes)
    if before.stand_ins():
        yield f"  Stand-ins left: {len(after.stand_ins()):,} of {len(before.stand_ins()):,}."


def _rows_only_in(one: DataSet, other: DataSet) -> list[str]:
    return [
        f"{table}.{row}"
        for table in one.tables
        for row in one.data[table]
        if row not in other.data[table]
    ]
