"""Where a range is needed and the data gives none."""

import shutil

import pytest

from simkit.data.guessing import half_to_double
from simkit.registry.games import load_game
from simkit.schema.errors import BadInput
from simkit.studies.planning import plan_study
from simkit.studies.stand_in_sets import draw_stand_ins
from simkit.studies.sweep.options import SweepOptions
from simkit.verify.soundness import extreme_values_play, stand_ins_are_valid
from simkit.verify.subject import Fault, Subject
from tests.data.bare import bare_game
from tests.flow.support import DATA, body, source_of, written
from tests.support import ROOT


@pytest.mark.parametrize(
    ("number", "ends"),
    [(8, (4, 16)), (3, (2, 6)), (1, (1, 2)), (0, (0, 2)), (-5, (-3, -10)), (100, (50, 127))],
)
def test_half_to_double_keeps_the_sign_and_fits_the_field(number, ends):
    assert half_to_double(number, (-128, 127)) == ends


def tried(game, key):
    variants = plan_study(SweepOptions(game, vary=key, bots="random")).manifest.variants
    (present,) = [one.point[0] for one in variants if one.against is None]
    return " ".join(one.point[0] for one in variants), present


@pytest.mark.parametrize(
    ("top", "key", "values", "present"),
    [
        ("sides = 6", "pair_bonus", "2 3 4 5 6", "3"),
        ("sides = 32", "sides", "16 22 28 32 34 40 46 52 58 64", "32"),
        ("sides = { value = 6, range = [5, 8] }", "sides", "5 6 7 8", "6"),
        ("sides = 6", "factions.red.deck.rock", "2 3 4 5 6 7 8", "4"),
        ("sides = 6", "factions.blue.deck.rock", "0 1 2", "0"),
        ("sides = 6\nhead_start = 2", "head_start.3", "1 2 3 4", "2"),
        ("sides = 6", "hard", "false true", "false"),
        ("sides = 6", "factions.red.emblem", "rock old_key none", "none"),
    ],
)
def test_a_key_is_varied_without_values(tmp_path, top, key, values, present):
    assert tried(bare_game(tmp_path, top), key) == (values, present)


@pytest.mark.parametrize(
    ("key", "message"),
    [
        ("sids", "Did you mean 'sides'"),
        ("charms.*.cost", r"such as charms.\*.cost\+=-1..1"),
        ("factions.red.deck", "Name one number in it"),
        ("factions.red.deck.rok", "Did you mean 'rock'"),
        ("prices", "a group of values"),
    ],
)
def test_a_key_that_suggests_no_values_is_refused(tmp_path, key, message):
    with pytest.raises(BadInput, match=message):
        tried(bare_game(tmp_path), key)


@pytest.mark.parametrize("command", ["sweep", "balance"])
def test_the_answer_says_that_the_range_was_guessed(tmp_path, cli, command):
    options = ("--games", 6, "--bots", "random", "--no-compile", "--no-report")
    said = " ".join(
        cli(command, bare_game(tmp_path), "--vary", "charms.rock.cost", *options).out.split()
    )
    assert "has no range, so it was tried between half and double" in said
    assert "from 1 to 4" in said


def test_verify_tries_half_and_double_and_says_so(tmp_path):
    game = bare_game(tmp_path)
    assert "half and at double" in extreme_values_play(Subject(load_game(game), 2, compiled=False))
    bare_game(tmp_path, "sides = 6\nhead_start = 20000")
    with pytest.raises(Fault, match="with head_start doubled, since it has no range"):
        extreme_values_play(Subject(load_game(game), 2, compiled=False))


def borough(folder, declared):
    """With the cost of a crown, which is 6, as its one stand-in."""
    game = shutil.copytree(ROOT / "examples" / "borough", folder / "borough")
    data = game / "data" / "rules.toml"
    cost = f'cost = {{ value = 6, provenance = "stand-in"{declared} }}'
    data.write_text(data.read_text(encoding="utf-8").replace("cost = 6", cost), encoding="utf-8")
    return load_game(game)


@pytest.mark.parametrize(
    ("declared", "values"),
    [("", range(3, 13)), (", range = [5, 8]", range(5, 9)), (", plausible = [6, 7]", range(6, 8))],
)
def test_a_stand_in_is_drawn_within_what_is_known_of_it(tmp_path, declared, values):
    game = borough(tmp_path, declared)
    drawn = [draw_stand_ins(game.game, game.dataset, seed).values for seed in range(100)]
    assert {one["cards.crown.cost"].value for one in drawn} == set(values)
    assert {one["cards.shilling.cost"].value for one in drawn} == {3}


@pytest.mark.parametrize(("declared", "is_guessed"), [("", True), (", plausible = [5, 7]", False)])
def test_robust_says_when_it_guessed_a_range(tmp_path, cli, declared, is_guessed):
    borough(tmp_path, declared)
    options = ("--players", 2, "--sets", 3, "--draws", 1, "--games", 40, "--bots", "money")
    said = " ".join(cli("robust", tmp_path / "borough", *options, "--no-report").out.split())
    assert "in all 3 other sets" in said
    assert ("between half and double their present values: Crown" in said) == is_guessed


def test_verify_plays_the_stand_ins_that_simkit_would_draw(tmp_path):
    data = DATA.replace("3", '{ value = 3, provenance = "stand-in", plausible = [0, 0] }', 1)
    rules = body("f.may(game.players[0], 'go')", "game.pot = 6 // game.prize")
    subject = Subject(load_game(written(tmp_path, source_of(rules), data)), 2, compiled=False)
    with pytest.raises(Fault, match=r"with other stand-ins \(--set prize=0\)"):
        stand_ins_are_valid(subject)
