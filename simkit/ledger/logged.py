"""The entries that some games logged, and help with making columns of them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from simkit.schema.errors import WorkFailed
from simkit.schema.ledger import Entry, Ledger
from simkit.schema.sides import Sides


@dataclass(frozen=True)
class Logged:
    entries: NDArray[Any]
    ledger: Ledger
    numbers: Mapping[str, int]
    """Of the channels that are to be stored."""
    sides: Sides

    def of(self, declared: Sequence[Entry]) -> tuple[NDArray[Any], NDArray[Any]]:
        """Where these channels' entries lie, and those entries, whose `channel` indexes them."""
        positions = np.full(128, -1, np.int8)
        for position, one in enumerate(declared):
            if one.name in self.numbers:
                positions[self.numbers[one.name]] = position
        channels = positions.take(self.entries["channel"])
        places = np.flatnonzero(channels >= 0)
        own = rows_at(self.entries, places)
        own["channel"] = channels.take(places)
        return places, own


def as_words(words: Iterable[str | None], positions: NDArray[Any]) -> pl.Series:
    """As an Enum, which is quick to group by. The store writes it as plain strings."""
    listed = list(words)
    vocabulary = pl.Enum([word for word in dict.fromkeys(listed) if word is not None])
    series = pl.Series(listed, dtype=vocabulary)
    if len(listed) == 1:
        return series.new_from_index(0, len(positions))
    return series.gather(pl.Series(positions.astype(np.uint32)))


def require_within(numbers: NDArray[Any], low: Any, high: Any, what: Callable[[int], str]) -> None:
    """Of what a game recorded. `what` names the number at a position, with `{}` for its value."""
    for row in np.flatnonzero((numbers < low) | (numbers > high))[:1].tolist():
        most = np.broadcast_to(high, numbers.shape)[row]
        recorded = what(row).replace("{}", str(numbers[row]))
        raise WorkFailed(f"The game recorded {recorded}, where only {low} to {most} can be.")


def nested_words(
    groups: Mapping[str, list[Any]], group: NDArray[Any], entry: NDArray[Any], what: str
) -> pl.Series:
    """For each row, word number `entry` of the list of channel number `group`."""
    names, sizes = list(groups), np.array([len(words) for words in groups.values()], np.int32)
    group, entry = group.astype(np.intp), entry.astype(np.int32)  # Side by side, they are quicker.
    require_within(
        entry, 0, (sizes - 1).take(group), lambda row: f"{what} {{}} in {names[group[row]]}"
    )
    entry += (np.cumsum(sizes, dtype=np.int32) - sizes).take(group)
    return as_words([word for words in groups.values() for word in words], entry)


def rows_at(log: NDArray[Any], rows: NDArray[Any]) -> NDArray[Any]:
    """As `log[rows]`, which NumPy does a field at a time."""
    return log.view(np.dtype((np.void, log.itemsize))).take(rows).view(log.dtype)
