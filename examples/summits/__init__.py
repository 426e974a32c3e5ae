from collections.abc import Iterator

import simkit.flow as f

from .hints import HINTS


class Column(f.Row):
    height: int
    is_won: f.Changing[bool]
    runner: f.Changing[int]  # 0 while no runner is on it.


class Player(f.Seat):
    camps: dict[Column, int]


class Summits(f.Game[Player]):
    """Pair four dice to climb the columns, and stop before a roll fails you."""

    columns: f.Rows[Column]  # For the sums from 2 to 12, in order.
    runners: f.Given[int]
    goal: f.Given[int]


class Climb(f.Move, words="climb {}"):
    column: Column


class ClimbBoth(f.Move, words="climb {} and {}"):
    lower: Column
    higher: Column


def play(game: Summits) -> None:
    for player in game.take_turns():
        while climbs(game, player):
            if f.choose(player, "{}", ("roll", "stop")) == "stop":
                camp(game, player)
                break
        for column in game.columns:
            column.runner = 0
        if player.score >= game.goal:
            f.win(player)


def climbs(game: Summits, player: Player) -> bool:
    a, b, c, d = f.roll(), f.roll(), f.roll(), f.roll()
    if not any(options(game, a, b, c, d)):
        f.count(player, "Falls")
        return False
    match f.choose(player, "{}", options(game, a, b, c, d)):
        case Climb(column):
            advance(player, column)
        case ClimbBoth(lower, higher):
            advance(player, lower)
            advance(player, higher)
    return True


def options(game: Summits, a: int, b: int, c: int, d: int) -> Iterator[Climb | ClimbBoth]:
    free = game.runners - sum(column.runner > 0 for column in game.columns)
    for sums in ((a + b, c + d), (a + c, b + d), (a + d, b + c)):
        one, other = game.columns[min(sums) - 2], game.columns[max(sums) - 2]
        needed = (not one.runner) + (not other.runner and other is not one)
        if is_open(one, free) and is_open(other, free) and needed <= free:
            yield ClimbBoth(one, other)
        else:
            yield from (Climb(column) for column in (one, other) if is_open(column, free))


def is_open(column: Column, free: int) -> bool:
    return not column.is_won and column.runner < column.height and bool(column.runner or free)


def advance(player: Player, column: Column) -> None:
    column.runner = min((column.runner or player.camps[column]) + 1, column.height)


def camp(game: Summits, player: Player) -> None:
    for column in game.columns:
        player.camps[column] = column.runner or player.camps[column]
        if column.runner == column.height:
            column.is_won = True
            f.score(player, "Summits", 1)


GAME = f.make_game(play, players=range(1, 5), sees=HINTS)
