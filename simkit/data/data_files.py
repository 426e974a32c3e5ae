"""`--data`: files of changes, applied in order, with all their problems found at once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simkit.kernel import Game
from simkit.schema.changes import Change, parse_changes
from simkit.schema.errors import BadInput

from .changes import apply_changes
from .dataset import MOST_ROWS, DataSet
from .files import read_document
from .reading import Reading, TooManyProblems, account, all_of
from .rules import build_setting
from .sheets.importing import read_sheets
from .sheets.slots import Slots

_KEY = re.compile(r"(?:each entry of )?([\w.]*\w)")


@dataclass
class Imported:
    """What some files make of a game's data."""

    dataset: DataSet
    changes: list[Change] = field(default_factory=list)
    told: list[str] = field(default_factory=list)
    places: dict[str, str] = field(default_factory=dict)

    def require_playable(self, game: Game, dataset: DataSet, later: Sequence[Change]) -> None:
        """Refuses data that no player count can play, by cell unless `later` changes set it."""
        for change in later:
            self.places[change.key] = "--set"
        faults = ""
        for players in reversed(game.players):
            try:
                build_setting(game, dataset, players)
            except BadInput as error:
                faults = faults or str(error)
            else:
                return
        raise all_of([self._placed(fault) for fault in faults.splitlines()])

    def _placed(self, fault: str) -> str:
        key = found[1] if (found := _KEY.match(fault)) else ""
        while key and key not in self.places:
            key = key.rpartition(".")[0]
        return f"{self.places[key]}: {fault}" if key else fault


def read_data_files(
    game: Game, shipped: DataSet, paths: Sequence[Path], blank_is_zero: bool
) -> Imported:
    files, problems, encodings = Imported(shipped), [], []
    for path in paths:
        before, reading = files.dataset, Reading(blank_is_zero)
        try:
            is_toml = path.suffix.lower() == ".toml"
            (_read_toml if is_toml else read_sheets)(path, game, shipped, before, reading)
        except BadInput as error:
            problems += str(error).splitlines()
            continue
        except TooManyProblems:
            problems += [f"{path} has so many that the rest of it was not read.", *reading.problems]
            continue
        finally:
            encodings += reading.encodings
        problems += reading.problems
        try:
            files.changes = _joined(shipped, files.changes, reading)
            files.dataset = apply_changes(shipped, files.changes)
        except BadInput as error:
            problems += [] if reading.problems else [f"{path}: {error}"]
        files.told += account(str(path), reading, before, files.dataset)
        files.places |= reading.places
    if problems:
        raise BadInput("\n".join([str(all_of(list(dict.fromkeys(problems)))), *encodings]))
    return files


def _joined(shipped: DataSet, earlier: list[Change], reading: Reading) -> list[Change]:
    """A stand-in that one file changes and the next puts back is still a stand-in."""
    both = [*earlier, *reading.changes]
    if not reading.restored:
        return both
    net = [change for change in both if change.key not in reading.restored]
    return net if apply_changes(shipped, both).data == apply_changes(shipped, net).data else both


def _read_toml(
    path: Path, game: Game, shipped: DataSet, dataset: DataSet, reading: Reading
) -> None:
    """Keys and values, as `--set` takes them."""
    before, document = dataset, read_document(path, str(path), reading.encodings.append)
    groups = {key[: dot.start()] for key in dataset.values for dot in re.finditer(r"\.", key)}
    changes = parse_changes(dict(_flattened(document, groups, "")))
    if sum(change.key.rpartition(".")[0] in dataset.tables for change in changes) > MOST_ROWS:
        raise BadInput(f"{path} adds or removes more than the limit of {MOST_ROWS:,} rows.")
    for change in changes:
        with reading.at(str(path)):
            dataset = apply_changes(dataset, [change])
            reading.changes.append(change)
    slots = Slots(game, shipped)
    for key, entry in dataset.values.items():
        if entry is not before.values.get(key):
            reading.places[key] = str(path)
            with reading.at(str(path)):
                slots.of(entry).meaning(entry.value, dataset.data)


def _flattened(section: dict[str, Any], groups: set[str], prefix: str) -> Iterator[tuple[str, Any]]:
    """A change for each value, so that one bad key does not hide the next."""
    for name, value in section.items():
        key = prefix + name
        if isinstance(value, dict) and key in groups:
            yield from _flattened(value, groups, f"{key}.")
        else:
            yield key, value
