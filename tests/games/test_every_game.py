"""Registering a game enrols it in all of these."""

import ast
import re
from itertools import product

import pytest

from simkit.bots.catalog import bot_catalog
from simkit.engine.narration import narrate
from simkit.engine.stepping import SteppedGame
from simkit.registry.games import game_names
from simkit.verify.soundness import count_actions
from simkit.verify.subject import Subject, play
from simkit.verify.verdict import CHECKS
from tests.support import folder_of_tests, games_and_counts, games_with, shipped

every_game = pytest.mark.parametrize("name", game_names())
SLOW_CHECKS = ("same_in_fresh_processes", "same_uncompiled")
COSTLY_CHECKS = (
    "stand_ins_are_valid",
    "extreme_values_play",
    "actions_are_well_formed",
    "positions_have_words",
    "grants_are_sound",
)


def largest(name):
    return Subject(shipped(name), max(shipped(name).game.players))


def checks_at_each_count():
    for (name, players), check in product(games_and_counts(), CHECKS):
        marks = pytest.mark.slow if players == largest(name).players else pytest.mark.repeat
        if check not in SLOW_CHECKS:
            yield pytest.param(name, players, check, marks=marks if check in COSTLY_CHECKS else ())


@pytest.mark.slow
@pytest.mark.parametrize("check", SLOW_CHECKS)
@pytest.mark.parametrize("name", games_with("ezra", "nefertiti"))
def test_generic_check_at_the_largest_count(name, check):
    CHECKS[check](largest(name))


@pytest.mark.parametrize(("name", "players", "check"), [*checks_at_each_count()])
def test_generic_check(name, players, check):
    CHECKS[check](Subject(shipped(name), players))


@every_game
def test_every_kind_of_action_is_played(name):
    subject = largest(name)
    assert set(count_actions(subject, 40)) == {kind.word for kind in subject.game.actions}


@every_game
def test_every_shipped_bot_finishes_its_games(name):
    subject = largest(name)
    catalog = bot_catalog(subject.loaded, subject.dataset)
    for bot in sorted({*catalog.names()} - {"optimal"}):  # Slow, and tested apart.
        played = play(subject.match([catalog.define(bot)], checked=True), range(2))
        assert not played.outcomes["capped"].any(), bot


@every_game
def test_golden_playthrough(name, request):
    """Random play, so that only a change of the rules or their wording shows as a difference."""
    told = "\n".join(narrate(SteppedGame(largest(name).match(seed=1), 0))) + "\n"
    golden = folder_of_tests(name) / "golden.txt"
    if request.config.getoption("--rewrite-golden"):
        golden.write_text(told, encoding="utf-8", newline="\n")
    assert told == golden.read_text(encoding="utf-8")


def listed_rules(name):
    text = (shipped(name).package.folder / "RULES.md").read_text(encoding="utf-8")
    return re.findall(r"^- \*\*([A-Z][\w-]*\d)\*\*", text, re.MULTILINE)


def claimed_rules(name):
    return {
        argument.value
        for path in folder_of_tests(name).glob("test_*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func).endswith("mark.rules")
        for argument in node.args
    }


@every_game
def test_every_rule_is_claimed_by_a_test(name):
    listed = listed_rules(name)
    assert listed and len(listed) == len(set(listed))
    assert claimed_rules(name) == set(listed)
