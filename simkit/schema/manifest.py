"""What `run.json` says about a run."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Field, PlainSerializer, PlainValidator

from .baseline import Baseline
from .ledger import Ledger, TraitMode
from .parsers import Recording
from .question import Question
from .sides import Contest, Sides
from .tables import table_names
from .values import Value

RUN_FORMAT = 1
BASE, CHANGED = "base", "changed"
FRESH = " on fresh deals"
"""It follows the name of a search's finalist, when that is measured again."""
POOLED = "all"
"""The variant of a finding that pools several, such as a tournament's mixes."""
TUNED = " (varied)"
"""After a bot's name, it marks the one seat whose options vary, at a table of that bot."""
OTHER_SET = "stand-in set "
"""With a number, it names a repeat on other stand-ins."""

Deals = Literal["run", "fresh", "check"]
"""Each names deals of its own, whatever the seed."""


@dataclass(frozen=True)
class GameInfo:
    id: str
    name: str
    """As typed: the id, or a path."""
    title: str
    version: int
    unofficial_players: tuple[int, ...] = ()
    rulings: int = 0
    contest: Contest = field(default_factory=Contest)


@dataclass(frozen=True)
class Hashes:
    rules: str
    engine: str
    data: str


@dataclass(frozen=True)
class Upgrade:
    """Other code took the run over, once it had played stored games again with the same rows."""

    rules: str
    engine: str
    plug_ins: dict[str, str]
    """The hash of each, by the bot's name."""
    libraries: dict[str, str]
    games_stored: int
    games_checked: int = 0


@dataclass(frozen=True)
class BotInfo:
    about: str
    restricted: bool = False
    """Whether it forbids itself anything."""
    notices: tuple[str, ...] = ()
    beats_greedy: dict[int, float] = field(default_factory=dict)
    """By player count, the win share that its learned value had when it was last tested."""
    learns: bool = False
    weights_of: str | None = None
    """An earlier bot, whose learned weights its file leaves out."""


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
    keys: tuple[str, ...] = ()
    """All its keys in order, if it has other rows than the run's data."""
    against: str | None = None
    """The variant that is subtracted from it."""
    point: tuple[str, ...] = ()
    """Its place in the study's design: each varied value, each item tried, or what was drawn."""
    distance: float = 0
    """How far it is from the present rules, where the whole range of one varied value is 1."""
    grants: tuple[str, ...] = ()
    """The items that its first bot is given."""
    repeat: Annotated[str | None, Field(alias="rung")] = None
    """The bot, or the set of stand-ins, with which it repeats another variant."""
    deals: Deals = "run"
    tuning: dict[str, dict[str, float]] = field(default_factory=dict)
    """By a bot's name, the options that it has here in place of its own."""
    relearns: int = 0
    """The games in which its bots relearn it, although those of other variants do not."""


def repeat_name(variant: str, repeat: str | None) -> str:
    """The name of the variant that repeats this one with another bot or set."""
    return f"{variant} ({repeat})" if repeat else variant


@dataclass(frozen=True)
class Part:
    """One variant at one player count."""

    variant: str
    players: int
    deals: int
    seatings: tuple[tuple[str, ...], ...]
    summary: bool = False
    """It keeps no item or track tables, although the run does."""
    trainings: int = 1
    """How many times its bots relearned the game. The deals fall to those trainings in turn."""
    by_team: bool = False
    """Whether each team has one bot in all its seats, in every seating."""

    @property
    def games(self) -> int:
        return self.deals * len(self.seatings)

    def with_games(self, games: int) -> "Part":
        """Rounded up to whole deals."""
        return replace(self, deals=-(-games // len(self.seatings)))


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
    files: dict[str, StoredFile]

    @property
    def span(self) -> range:
        return range(self.first_deal, self.first_deal + self.deals)

    @property
    def file_name(self) -> str:
        return f"{self.part:05}-{self.first_deal:012}.parquet"


@dataclass(frozen=True, kw_only=True)
class Manifest:
    format: int = RUN_FORMAT
    kind: str = "run"
    game: GameInfo
    hashes: Hashes
    libraries: dict[str, str]
    upgrades: tuple[Upgrade, ...] = ()
    seed: int
    games: int
    """As asked for, before rounding up to whole deals."""
    record: Recording
    tolerances: dict[str, float]
    question: Annotated[
        Question, PlainValidator(Question.read), PlainSerializer(lambda one: one.stored)
    ] = field(default_factory=lambda: Question.read({}))
    looks: int = 1
    """How many looks at its findings its intervals allow for, where a verdict may stop it."""
    more_rounds: bool = False
    """Whether it has yet to decide what else to play."""
    round_games: int = 0
    """Where it plays in rounds, the games that the variants still in play have by this one."""
    baseline: Baseline | None = None
    """What a check is judged against."""
    changed_since: tuple[str, ...] = ()
    """What differs from when that baseline was made."""
    own: dict[str, Any] = field(default_factory=dict)
    """What its kind of study has decided so far, where its variants do not say."""
    bots: dict[str, BotInfo]
    """By name. The files in `bots/` follow this order."""
    variants: tuple[Variant, ...]
    parts: tuple[Part, ...]
    ledger: Annotated[Ledger, PlainValidator(Ledger.read), PlainSerializer(Ledger.stored)]
    data: tuple[Value, ...]
    costs: Mapping[str, int | Mapping[str, int]] = field(default_factory=dict)
    """Those that the game gives for items, by table and id."""
    chunks: list[Chunk] = field(default_factory=list)

    @property
    def games_planned(self) -> int:
        return sum(part.games for part in self.parts)

    @property
    def games_played(self) -> int:
        return sum(chunk.deals * len(self.parts[chunk.part].seatings) for chunk in self.chunks)

    @property
    def is_partial(self) -> bool:
        return self.more_rounds or self.games_played < self.games_planned

    def sides(self, players: int | str) -> Sides:
        return self.game.contest.at(int(players))

    def variant(self, name: str) -> Variant:
        return next(one for one in self.variants if one.name == name)

    def relearning_games(self, part: Part) -> int:
        return self.question.retrain_games or self.variant(part.variant).relearns

    def values_of(self, variant: Variant) -> dict[str, Value]:
        values = {value.key: value for value in (*self.data, *variant.values)}
        return {key: values[key] for key in variant.keys or values}

    def with_costs(self, values: Mapping[str, Value]) -> dict[str, Value]:
        """As if those were a column of their tables."""
        own = (Value(f"{item}.cost", cost, "", "derived") for item, cost in self.costs.items())
        return {one.key: one for one in own} | dict(values)

    def record_of(self, part: Part) -> Recording:
        return "summary" if part.summary else self.record

    def tables_of(self, part: Part) -> tuple[str, ...]:
        return table_names(self.record_of(part), self.ledger)

    def chunks_by_part(self) -> defaultdict[int, list[Chunk]]:
        """In the order of their deals."""
        chunks = defaultdict(list)
        for chunk in sorted(self.chunks, key=lambda chunk: chunk.first_deal):
            chunks[chunk.part].append(chunk)
        return chunks

    def missing_deals(self) -> list[tuple[int, range]]:
        """Each gap, with the position of its part."""
        chunks, gaps = self.chunks_by_part(), []
        for position, part in enumerate(self.parts):
            starts = [0, *(chunk.span.stop for chunk in chunks[position])]
            stops = [*(chunk.first_deal for chunk in chunks[position]), part.deals]
            gaps += [(position, gap) for gap in map(range, starts, stops) if gap]
        return gaps
