import io
import re
from itertools import chain, repeat

import pytest

from simkit.registry.games import game_names


@pytest.fixture
def play(cli, monkeypatch):
    def sit(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
        return cli("play", "--seed", 3, *arguments)

    return sit


@pytest.mark.parametrize("game", game_names())
def test_a_whole_game_can_be_played(play, game):
    done = play(chain(["advice"], repeat("2\n1", 2000)), game, "--seat", 2)
    assert done.code == 0 and "search would play" in done.out
    assert re.search(r"(wins|share the win)\. Scores", done.out.splitlines()[-1])


def test_undo_returns_to_the_same_position_and_advice_changes_nothing(play):
    arguments = ("nefertiti", "--bots", "random")
    straight = play(["1", "2", "quit"], *arguments).out
    winding = play(
        ["undo", "1", "advice", "5", "undo", "nonsense", "99", "bid", "2", "quit"], *arguments
    ).out
    assert straight.split("> ")[2] == winding.split("> ")[-2]
    for words in ("nothing to undo", "The moves are 1 to", "That fits several", "You left"):
        assert words in winding


def test_moves_can_be_named_by_their_words(play):
    assert "Seat 1: drop a disc in column 6" in play(["Column  6"], "connect-four").out


def test_a_person_is_told_no_secret(play):
    told = play(repeat("2\n1", 2000), "ezra", "--players", 2, "--bots", "greedy").out
    during = told[: told.rindex("Round 3")]
    hands = re.findall(r"^Seat (\d): .*\n(?:  .*\n)*?  Hand: (.*?)\. Showing", during, re.MULTILINE)
    assert {(seat, "hidden" in hand) for seat, hand in hands} == {("1", False), ("2", True)}
    assert "Seat 1 draws: " in during and "Seat 2 draws: " not in during
    assert "Seat 2: a secret choice" in during


@pytest.mark.parametrize(
    "arguments", ["--seat 5", "--players 3-4", "--bots a,b,c,d", "--adviser x"]
)
def test_bad_input(play, arguments):
    assert play([], "nefertiti", *arguments.split()).code == 2
