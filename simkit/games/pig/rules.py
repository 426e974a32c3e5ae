"""The rules of Pig."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k


class Ending(f.Words):
    GOAL_REACHED = 0


class PlayerLedger(k.Record):
    banked: Annotated[k.Int32, k.Score("Points held")]
    busts: Annotated[k.Int32, k.Counter("Turns lost to a 1")]


class Ledger(k.GameLedger):
    ending: Annotated[k.Int8, k.Trait("What ended the game", Ending, outcome=True)]
    score: Annotated[k.Channel, k.Track("Score", shows_lead=True)]
    players: Annotated[list[PlayerLedger], k.Seats(2)]


class Player(f.Seat):
    turn_total: int


class Pig(f.Game[Player]):
    """A reference game: roll on, or hold what you have."""

    goal: f.Given[k.Int16]
    die_sides: f.Given[k.Int16]
    ledger: Ledger


class Roll(f.Move):
    """Roll the die. A 1 loses the turn total."""


class Hold(f.Move):
    """Add the turn total to your score, and end the turn."""

    def words(self, game: Pig, player: Player) -> str:
        return f"hold {player.turn_total}"


def play(game: Pig) -> None:
    for player in game.take_turns():
        turn(game, player)
        player.turn_total, has_won = 0, player.score >= game.goal
        if has_won or player is game.players[-1]:
            f.track("Score", lambda one: one.score)
        if has_won:
            return


def options(player: Player) -> Iterator[Roll | Hold]:
    yield Roll()
    if player.turn_total:
        yield Hold()


def turn(game: Pig, player: Player) -> None:
    while f.choose(player, "{}", options(player)) == Roll():
        pips = roll_the_die(game)
        if pips == 1:
            f.count(player, "Turns lost to a 1")
            return
        player.turn_total += pips
    f.score(player, "Points held", player.turn_total)


def roll_the_die(game: Pig) -> int:
    return f.roll(game.die_sides)


def invariants(game: Pig) -> None:
    assert not game.players[1 - game.turns % 2].turn_total, "only the player to move has a total"
    assert sum(one.score >= game.goal for one in game.players) <= 1, "one player reaches the goal"
