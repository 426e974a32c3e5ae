"""How long a bot trains, and how far it has come."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Budget:
    """One of the two, for each player count."""

    games: int | None = None
    minutes: float | None = None

    def share_used(self, games: int, seconds: float) -> float:
        return games / self.games if self.games else seconds / (60 * (self.minutes or 1))


@dataclass(frozen=True)
class Checkpoint:
    games: int
    seconds: float
    win_shares: dict[str, tuple[float, float, float]]
    """Against each opponent: the estimate, and the ends of its 95% interval."""
