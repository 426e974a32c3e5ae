"""What a bot does when it has the choice: how often it takes each kind of action, and each item."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from simkit.kernel import Data, Game
from simkit.report import phrases
from simkit.report.document import Table

from .rounds import Round

_OFTEN = 50
"""So many chances, with none taken, put a rate under 6%."""
_MOST_NAMED = 8
_LEAST_DIFFERENCE = 0.1


@dataclass(frozen=True)
class Habit:
    words: str
    is_item: bool
    offered: int
    played: int
    games: float
    """Of one seat."""

    @property
    def rate(self) -> float:
        return self.played / max(self.offered, 1)

    @property
    def a_game(self) -> float:
        return self.played / self.games


def habits_of(played: Round, game: Game, data: Data) -> dict[int, Habit]:
    """By the row of the heads."""
    kinds = {int(kind): kind.word.replace("_", " ") for kind in game.actions}
    found, games = {}, played.course.seats * len(played.outcomes)
    for row, (kind, item) in played.course.wiring.named_rows.items():
        words = kinds[kind]
        if item:
            table, _, row_id = item.partition(".")
            words += f" {data.names(table)[row_id]}"
        counts = int(played.offered[row]), int(played.played[row])
        found[row] = Habit(f"“{words}”", bool(item), *counts, games)
    return found


def never(habits: Sequence[Habit]) -> str:
    """Items are left out where their whole kind is never chosen."""
    unused = [one for one in habits if one.offered >= _OFTEN and not one.played]
    kinds = tuple(one.words[:-1] + " " for one in unused if not one.is_item)
    unused = [one for one in unused if not (one.is_item and one.words.startswith(kinds))]
    if not unused:
        return (
            "It sometimes makes every kind of move, and with every item, that it is often offered."
        )
    unused.sort(key=lambda one: (one.is_item, -one.offered))
    named = phrases.some((one.words for one in unused), _MOST_NAMED)
    return f"Though it often could, it never chooses {named}."


def differences(own: dict[int, Habit], theirs: dict[int, Habit]) -> list[tuple[Habit, Habit]]:
    """Those that are beyond chance, by how many of a game's moves they account for."""

    def is_clear(one: Habit, other: Habit) -> bool:
        error = sum((it.rate * (1 - it.rate) + 0.01) / max(it.offered, 1) for it in (one, other))
        gap = abs(one.rate - other.rate)
        return min(one.offered, other.offered) >= _OFTEN and gap > max(
            4 * error**0.5, _LEAST_DIFFERENCE * max(one.rate, other.rate)
        )

    pairs = [(one, theirs[row]) for row, one in own.items() if is_clear(one, theirs[row])]
    return sorted(
        pairs,
        key=lambda pair: (
            -abs(pair[0].rate - pair[1].rate) * min(one.offered / one.games for one in pair)
        ),
    )


def in_words(pairs: Sequence[tuple[Habit, Habit]], rival: str) -> Iterator[str]:
    if not pairs:
        yield f"It takes each kind of action, and each item, about as often as {rival} does."
    for own, theirs in pairs[:3]:
        yield (
            f"It chooses {own.words} {phrases.percent(own.rate)} of the times that it can, where "
            f"{rival} does so {phrases.percent(theirs.rate)} of the time."
        )


def differences_table(pairs: Sequence[tuple[Habit, Habit]], rival: str) -> Table:
    header = [
        "Move",
        "Its share of chances",
        f"That of {rival}",
        "Its moves a game",
        f"Those of {rival}",
    ]
    rows = [
        [
            own.words[1:-1],
            *(phrases.percent(one.rate) for one in pair),
            *(f"{one.a_game:.2f}" for one in pair),
        ]
        for pair in pairs
        for own in pair[:1]
    ]
    return Table("Every clear difference, the largest first", header, rows)


def habits_table(habits: Sequence[Habit]) -> Table:
    rows = [
        [
            one.words[1:-1],
            f"{one.offered / one.games:.2f}",
            phrases.percent(one.rate),
            f"{one.a_game:.2f}",
        ]
        for one in habits
        if one.offered and not one.is_item
    ]
    return Table("Kinds of move", ["Move", "Chances a game", "Share taken", "Moves a game"], rows)
