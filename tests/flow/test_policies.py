"""A game's own compiled bots."""

import pytest

from simkit.schema.errors import WorkFailed

from .support import source_of, written


@pytest.mark.parametrize("no_compile", [False, True])
def test_each_seat_plays_its_own_policy_with_its_own_options(tmp_path, run, no_compile):
    rules = """
class Take(f.Move):
    card: Card

def play(game: Game) -> None:
    for player in game.players:
        taken = f.choose(player, "{}", (Take(card) for card in game.cards[:3])).card
        f.score(player, "Cards", taken.cost)

def first(game, player):
    return Take(game.cards[0])

def nth(game, player, n):
    return Take(game.cards[n])

POLICIES = {"first": k.Policy(first, ""), "nth": k.Policy(nth, "", {"n": k.Option(1, 0, 3)})}
"""
    game = written(tmp_path, source_of(rules, more="players=3, policies=POLICIES"))
    played = run(game, bots="first,nth,nth:n=2", games=6, no_compile=no_compile)
    scores = played.players.select("bot", "score").unique().collect()
    assert sorted(scores.rows()) == [("first", 1), ("nth", 2), ("nth:n=2", 3)]
    with pytest.raises(WorkFailed, match="the policy chose a move that is not legal"):
        run(game, bots="nth:n=3", games=6, no_compile=no_compile)
