"""A bot, written down in full: enough to play again without the file that it came from."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Literal

from pydantic import Discriminator, Field, Tag

from .networks import TrainedNetwork

GENERATION = 2
"""Of the shipped weights. Those of an earlier one have names that end as `-v1` does."""
UNITS = 32
"""As many as one of the kernel's vector operations takes."""
WEIGHT_UNIT = 4096
"""A learned weight is stored as a whole number of these parts, as are means and spreads."""

Weight = Annotated[int, Field(ge=-(2**24), le=2**24)]
Layer = Annotated[tuple[Weight, ...], Field(min_length=UNITS, max_length=UNITS)]
Bound = Annotated[int, Field(ge=-(2**15), lt=2**15)]


@dataclass(frozen=True)
class LearnedInput:
    """A feature is held to `low` and `high`, and standardised, before it meets its weights."""

    low: Bound
    high: Bound
    mean: Annotated[int, Field(ge=-(2**27), le=2**27)]
    spread: Annotated[int, Field(ge=WEIGHT_UNIT // 16, le=2**28)]
    skip: Weight
    hidden: Layer


@dataclass(frozen=True)
class LearnedValue:
    """One layer of ReLU units and a linear skip, which estimate win share plus `margin` a point."""

    made: dict[str, Any]
    margin: Annotated[float, Field(ge=0, le=10)]
    hidden_bias: Layer
    output: Layer
    output_bias: Weight
    inputs: dict[str, LearnedInput]


@dataclass(frozen=True, kw_only=True)
class TrainedBot:
    """A file of learned weights, with a value for each player count."""

    format: int = 1
    game: str
    game_version: int
    data_hash: str
    set: tuple[str, ...] = ()
    """How the data that it learned on differed from the shipped data."""
    players: Annotated[dict[int, LearnedValue], Field(min_length=1)]


def _format_of(weights: Any) -> str:
    found = weights.get("format") if isinstance(weights, dict) else getattr(weights, "format", 1)
    return "format 2" if found == 2 else "format 1"


Trained = Annotated[
    Annotated[TrainedBot, Tag("format 1")] | Annotated[TrainedNetwork, Tag("format 2")],
    Discriminator(_format_of),
]


@dataclass(frozen=True)
class PlugIn:
    path: str
    hash: str


@dataclass(frozen=True)
class Priority:
    """One entry of a priority list. With neither a kind nor an item, it is `any`."""

    written: str
    kind: str | None = None
    item: str | None = None
    declines: bool = False
    """It passes, where a move of its kind is legal."""
    condition: str = ""
    literals: tuple[str, ...] = ()
    """The option that stands for each number in its condition."""
    argument: int | None = None
    """The first argument of a move of its kind that involves no item."""


@dataclass(frozen=True)
class PriorityList:
    entries: tuple[Priority, ...] = ()
    kinds: tuple[str, ...] = ()
    """Those that have a list of their own, even an empty one."""
    numbers: tuple[str, ...] = ()
    """The options that its conditions can name."""

    @property
    def option_names(self) -> list[str]:
        return [*self.numbers, *(name for entry in self.entries for name in entry.literals)]


@dataclass(frozen=True)
class BotDefinition:
    name: str
    """As typed, options included."""
    method: Literal["random", "weighted", "network", "policy", "python", "priorities"]
    about: str = ""
    policy: str | None = None
    options: dict[str, float] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    forbid: tuple[str, ...] = ()
    prefer: tuple[str, ...] = ()
    trained: Trained | None = None
    plug_in: PlugIn | None = None
    priorities: PriorityList | None = None
    """With any method but its own, that method makes the choices which the list leaves."""
    format: Literal[1] = 1

    def tuned(self, options: Mapping[str, float]) -> "BotDefinition":
        return replace(self, options=self.options | dict(options)) if options else self
