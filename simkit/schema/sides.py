"""Who plays against whom, and what winning means. A run stores it, to report without the game."""

from collections.abc import Iterator
from dataclasses import dataclass, field

SEAT, TEAM = "seat", "team"


@dataclass(frozen=True)
class Sides:
    """At one player count. A side wins or loses as one: a seat, a team, or the whole table."""

    members: tuple[tuple[int, ...], ...]
    """Each side's seats, counted from 1."""
    lowest_wins: bool
    can_be_lost: bool

    @property
    def count(self) -> int:
        return len(self.members)

    @property
    def players(self) -> int:
        return sum(map(len, self.members))

    @property
    def has_rivals(self) -> bool:
        return self.count > 1

    @property
    def has_teams(self) -> bool:
        return 1 < self.count < self.players

    @property
    def has_win_rate(self) -> bool:
        """Whether the players win or lose together, against the game."""
        return self.can_be_lost and not self.has_rivals

    @property
    def has_wins(self) -> bool:
        """Otherwise every game is finished alike, and only its score and length tell of it."""
        return self.can_be_lost or self.has_rivals

    @property
    def even(self) -> float:
        """A fair share of the wins, where there are rivals."""
        return 1 / self.count

    @property
    def direction(self) -> int:
        """A score times this is higher where it is better."""
        return -1 if self.lowest_wins else 1

    @property
    def key(self) -> str:
        """What findings call a side."""
        return TEAM if self.has_teams else SEAT

    @property
    def of_seats(self) -> list[int]:
        """Each seat's side, both counted from 0."""
        found = {seat: side for side, seats in enumerate(self.members) for seat in seats}
        return [found[seat] for seat in sorted(found)]

    @property
    def firsts(self) -> list[int]:
        """A seat of each side, counted from 0. Its rank and its win are those of all the others."""
        return [seats[0] - 1 for seats in self.members]

    def name(self, number: int) -> str:
        """Of a side, counted from 1."""
        if not self.has_teams:
            return f"seat {number}"
        *most, last = map(str, self.members[number - 1])
        seats = f"seats {', '.join(most)} and {last}" if most else f"seat {last}"
        return f"team {number} ({seats})"


@dataclass(frozen=True)
class Contest:
    """The fields of `Game` that have these names."""

    lowest_wins: bool = False
    cooperative: bool = False
    teams: dict[int, tuple[tuple[int, ...], ...]] = field(default_factory=dict)
    can_be_lost: bool = False

    def at(self, players: int) -> Sides:
        seats = tuple(range(1, players + 1))
        members = (seats,) if self.cooperative else self.teams.get(players, ())
        if len(members) in (0, players):
            members = tuple((seat,) for seat in seats)
        return Sides(members, self.lowest_wins, self.can_be_lost)

    def faults(self) -> Iterator[str]:
        if self.cooperative and self.teams:
            yield "a cooperative game is one side, so it cannot have teams as well"
        for players, teams in self.teams.items():
            seats = sorted(seat for team in teams for seat in team)
            if not all(teams) or len(seats) != players or seats != [*range(1, players + 1)]:
                yield (
                    f"the teams for {players} players must have each seat from 1 to {players} "
                    f"exactly once, and no team may be empty: they are {[*teams]}"
                )
