"""Points, and whatever else a report or a replay should tell. Each label is a fixed text."""

from collections.abc import Callable
from typing import Any

from simkit.kernel import Words

from .classes import Row, Seat
from .primitives import number_of, record, tell, the_game


def score(player: Seat, source: str, points: int, of: Row | Words | None = None) -> None:
    """With `of`, each row or word is a source of its own, and fills the `{}` in the text."""
    player.score += points
    record("score", source, player, points, of)
    tell("scored", player, source, points, of)


def count(player: Seat | None, label: str, amount: int = 1, of: Row | Words | None = None) -> None:
    """Add to a count of a player's, or with None, of the game's."""
    record("counter", label, player, amount, of)


def note(player: Seat | None, label: str, item: Row | Words, amount: int = 0) -> None:
    """Record that something happened to a row or a word."""
    record("event", label, player, amount, item)


def track(label: str, position: Callable[[Any], int]) -> None:
    """Record where every player stands. Each call with this label is the next round."""
    if record("round", label, None, 0):
        for player in the_game().players:
            record("sample", label, player, number_of(position(player)))


def say(words: str, *values: Any, to: Seat | None = None) -> None:
    """A line for replays and `simkit play`, with a value for each `{}`. It may be `to` one seat."""
    if to is None:
        tell("said", words, *values)
    else:
        tell("whispered", to, words, *values)
