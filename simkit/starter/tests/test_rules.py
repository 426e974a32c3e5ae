"""Run these with `pytest`. A `Position` plays the rules as plain Python, so nothing compiles."""

from pathlib import Path

import simkit

GAME = Path(__file__).parents[1]


def with_only(card: str, *changes: str) -> simkit.Position:
    """Two players, a pile of one kind of card, and the first hand drawn."""
    position = simkit.Position(GAME, 2, ["cards.*.copies=0", f"cards.{card}.copies=30", *changes])
    position.resolve_chance()
    return position


def test_only_steps_above_everyone_break_trail() -> None:
    position = with_only("walk", "cards.walk.steps=3", "trail_points=2")
    position.play("play Walk", "play Walk")
    assert position.scores() == [3 + 3 * 2, 3]


def test_a_card_cannot_be_played_without_its_food() -> None:
    position = with_only("walk", "cards.walk.cost=2", "starting_food.1=1", "rest_food=4")
    assert list(position.moves()) == ["pass"]
    position.play("pass", "discard Walk")
    assert position.table.players[0].food == 1 + 4


def test_the_generic_checks_pass() -> None:
    verdict = simkit.verify_game(GAME, players=2, no_compile=True)
    assert verdict.passed, str(verdict)
