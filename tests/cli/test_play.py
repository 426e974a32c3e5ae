import io
import json
import re
from fnmatch import fnmatch
from itertools import chain, repeat

import pytest

import simkit
from simkit.engine.looking import look_at
from simkit.engine.narration import score_sheet
from simkit.engine.stepping import SteppedGame
from simkit.registry.games import game_names
from simkit.verify.subject import Subject
from tests.released.cases import HEAVY
from tests.support import ROOT, games_with, shipped


@pytest.fixture
def play(cli, monkeypatch):
    def sit(typed, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
        return cli("play", "--seed", 3, *arguments)

    return sit


@pytest.mark.parametrize("game", games_with("nefertiti"))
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


def test_a_move_says_what_it_costs_and_gives(play):
    told = play(["1", "1", "2", "quit"], "nefertiti", "--players", 3, "--bots", "random").out
    # NF-21 and NF-22: the first servant in a market takes the one Deben that its Reserve has.
    assert re.search(r"1\. bid \d+ .*in Gizeh +deben \+1\n", told)


def test_only_what_changed_is_shown_until_the_whole_is_asked_for(play):
    arguments = ("baghdad", "--players", 2, "--bots", "random")
    opening, changed, whole, _ = play(["1", "look", "quit"], *arguments).out.split("\n> ")
    position = [line for line in whole.splitlines() if line and not re.match(r" +\d+\. ", line)]
    kept = [line for line in position if line in opening.splitlines() and line[0] != " "]
    assert len(kept) > 3 and len([line for line in kept if line in changed.splitlines()]) < 3
    assert all(line in opening or line in changed for line in position)


@pytest.mark.parametrize("game", games_with("nefertiti", among=HEAVY))
def test_every_row_can_be_looked_at_in_words(game):
    position = simkit.Position(game, max(shipped(game).game.players))
    for table in shipped(game).game.items:
        for row in position.data.ids(table.word):
            said = "\n".join(look_at(position._setting, position.state, row))
            assert f"({table.word.replace('_', ' ')}): " in said and not re.search(r"\w_\w", said)


def test_looking_at_a_card_follows_the_data(play):
    typed = ["look at gold work", "look dragon", "quit"]
    told = play(typed, "nefertiti", "--set", "gifts.gold.one_holder=15").out
    assert "scores 15 if one player holds any" in told and "Nothing is called 'dragon'" in told


@pytest.mark.parametrize("game", sorted({*game_names()} - {"connect-four"}))
def test_the_score_sheet_adds_up_to_the_scores(game):
    for deal in range(3):
        subject = Subject(shipped(game), max(shipped(game).game.players))
        played = SteppedGame(subject.match(seed=1), deal)
        for _ in played.steps():
            pass
        head, *sources, total = filter(None, score_sheet(played))
        seats = head.count("Seat")
        rows = [[int(cell) for cell in line.split()[-seats:]] for line in (*sources, total)]
        scores = [one.score for one in played.outcome.ranking.standings[:seats]]
        assert [*map(sum, zip(*rows[:-1], strict=True))] == rows[-1] == scores


@pytest.mark.parametrize("game", [*game_names(), ROOT / "examples" / "borough"])
def test_show_explains_every_feature_and_kind_of_action(cli, game):
    shown = json.loads(cli("show", game, "--json").out)
    features, actions = shown["meanings"]["features"], shown["meanings"]["actions"]
    assert all(features.values()) and all(actions.values()) and [*actions] == shown["actions"]
    assert [
        one for one in shown["features"] if not any(fnmatch(one, key) for key in features)
    ] == []
