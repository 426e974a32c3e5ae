"""Pig, top to bottom. It plays the same games as the shipped one, on that game's data."""

from collections.abc import Iterator

import simkit.flow as f


class Player(f.Seat):
    pass


class Pig(f.Game[Player]):
    goal: f.Given[int]
    die_sides: f.Given[int]


def play(game: Pig) -> None:
    for player in game.take_turns():
        turn(game, player)
        if player.score >= game.goal:
            return


def options(at_stake: int) -> Iterator[str]:
    yield "roll"
    if at_stake:
        yield "hold"


def turn(game: Pig, player: Player) -> None:
    at_stake = 0
    while f.choose(player, "{}", options(at_stake)) == "roll":
        pips = f.roll(game.die_sides)
        if pips == 1:
            f.count(player, "Busts")
            return
        at_stake += pips
    f.score(player, "Points held", at_stake)


GAME = f.make_game(play, players=2, id="pig-twin")
