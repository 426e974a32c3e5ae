"""What `run.json` says about a run."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from .ledger import Ledger, TraitMode
from .options import Recording
from .values import Value

RUN_FORMAT = 1
BASE = "base"
ALL_MIXES = "all"
"""The variant of a finding that pools a tournament's mixes."""

RunKind = Literal["run", "ladder", "tournament"]
TableName = Literal["games", "players", "items", "tracks"]


@dataclass(frozen=True)
class GameInfo:
    id: str
    name: str
    """As typed: the id, or a path."""
    title: str
    version: int
    unofficial_players: tuple[int, ...] = ()


@dataclass(frozen=True)
class Hashes:
    rules: str
    engine: str
    data: str


@dataclass(frozen=True)
class BotInfo:
    about: str
    restricted: bool = False
    """Whether it forbids itself anything."""
    notices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Variant:
    name: str
    bots: tuple[str, ...]
    fixed_seats: bool
    set: tuple[str, ...]
    """The changes asked for, as `--set` takes them."""
    traits: dict[str, TraitMode]
    values: tuple[Value, ...] = ()
    """Where its data differs from the run's."""


@dataclass(frozen=True)
class Part:
    """One variant at one player count."""

    variant: str
    players: int
    deals: int
    seatings: tuple[tuple[str, ...], ...]

    @property
    def games(self) -> int:
        return self.deals * len(self.seatings)


@dataclass(frozen=True)
class StoredFile:
    size: int
    crc32: int


@dataclass(frozen=True)
class Chunk:
    """A range of whole deals of the part at position `part`, with a file in each table."""

    part: int
    first_deal: int
    deals: int
    files: dict[TableName, StoredFile]

    @property
    def file_name(self) -> str:
        return f"{self.part:05}-{self.first_deal:012}.parquet"


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: int = RUN_FORMAT
    kind: RunKind = "run"
    game: GameInfo
    hashes: Hashes
    libraries: dict[str, str]
    seed: int
    games: int
    """As asked for, before rounding up to whole deals."""
    record: Recording
    tolerances: dict[str, float]
    bots: dict[str, BotInfo]
    """By name. The files in `bots/` follow this order."""
    variants: tuple[Variant, ...]
    parts: tuple[Part, ...]
    ledger: Ledger
    data: tuple[Value, ...]
    chunks: list[Chunk] = field(default_factory=list)

    @property
    def games_planned(self) -> int:
        return sum(part.games for part in self.parts)

    @property
    def games_played(self) -> int:
        return sum(chunk.deals * len(self.parts[chunk.part].seatings) for chunk in self.chunks)

    def chunks_of(self, part: int) -> list[Chunk]:
        own = (chunk for chunk in self.chunks if chunk.part == part)
        return sorted(own, key=lambda chunk: chunk.first_deal)

    def missing_deals(self, part: int) -> Iterator[range]:
        start = 0
        for chunk in self.chunks_of(part):
            if start < chunk.first_deal:
                yield range(start, chunk.first_deal)
            start = chunk.first_deal + chunk.deals
        if start < self.parts[part].deals:
            yield range(start, self.parts[part].deals)
