"""A tiny game that is fair by construction, with a value for each flaw that can be planted.

All players act on their own coins, and none sees a turn's end before the others. Every ware gives a
point for each coin of its cost, and each way to earn is the best on some rolls.
"""

from collections.abc import Iterator

import simkit.flow as f


class Ware(f.Row):
    cost: int
    points: int


class Player(f.Seat):
    head_start: f.Given[int]
    coins: int
    wares: f.Pile[Ware]
    earned: int
    field: int
    river: int


class Bazaar(f.Game[Player]):
    """Earn coins, and spend them on wares."""

    wares: f.Rows[Ware]
    rounds: f.Given[int]
    farm_bonus: f.Given[int]
    fish_bonus: f.Given[int]
    interest: f.Given[int]
    closing_roll: f.Given[int]


def worth(player: Player) -> int:
    return player.head_start + player.earned + sum(ware.points for ware in player.wares)


def play(game: Bazaar) -> None:
    for _ in range(game.rounds):
        for player in game.players:
            game.turns += 1
            earn(game, player)
            shop(game, player)
        last = min(worth(player) for player in game.players)
        for player in game.players:
            player.earned += (worth(player) - last) * game.interest // 100
        f.track("Score", worth)
    if f.roll(20) <= game.closing_roll:
        f.stall()


def earn(game: Bazaar, player: Player) -> None:
    player.field, player.river = f.roll(6), f.roll(6)
    if f.choose(player, "{}", ("farm", "fish")) == "farm":
        player.coins += player.field + game.farm_bonus
    else:
        player.coins += player.river + game.fish_bonus


def shop(game: Bazaar, player: Player) -> None:
    while ware := f.may_choose(player, "buy {}", game.wares, lambda it: it.cost <= player.coins):
        player.coins -= ware.cost
        f.add(ware, player.wares)


def points(_game: Bazaar, player: Player) -> Iterator[tuple[str, int]]:
    yield "Wares", worth(player)


GAME = f.make_game(play, players=range(2, 4), points=points)
