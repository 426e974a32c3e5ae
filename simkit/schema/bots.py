"""A bot, written down in full: enough to play again without the file that it came from."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class BotDefinition:
    name: str
    """As typed, options included."""
    method: Literal["random", "weighted", "policy"]
    about: str = ""
    policy: str | None = None
    options: dict[str, float] = field(default_factory=dict)
    weights: dict[str, float] = field(default_factory=dict)
    format: Literal[1] = 1
