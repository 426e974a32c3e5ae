"""Questions that are answered Yes, No, It depends or Cannot tell."""

import re

import pytest

import simkit
from tests.support import LUCKY_ROLL, finding

UNFAIR = 'set = "head_start.1=4"\n'
LARGER_DIE = 'kind = "compare"\nset = "sides=30"\n'


@pytest.fixture
def asked(ask, tmp_path):
    def answer(lines, games=20_000, players=2):
        usual = f'game = "{LUCKY_ROLL.as_posix()}"\nbots = "random"\ngames = {games}\n'
        (tmp_path / "study.toml").write_text(f'{usual}players = "{players}"\n{lines}')
        return ask("study", tmp_path / "study.toml").answer

    return answer


@pytest.mark.parametrize(
    ("lines", "reply"),
    [
        ('yes_if = "fair-seats"', "yes"),
        (UNFAIR + 'yes_if = "fair-seats"', "no"),
        (UNFAIR + 'no_if = "fair-seats"', "yes"),
        (UNFAIR + 'yes_if = "win_share[seat=1]=60%.."', "yes"),
        (LARGER_DIE + 'yes_if = "score rises"', "yes"),
        (LARGER_DIE + 'yes_if = "score falls"', "no"),
        (LARGER_DIE + 'yes_if = "turns changes"', "no"),
        ('kind = "sweep"\nvary = "head_start.1=0,4"\nyes_if = "win_share[seat=2] falls"', "yes"),
        ('kind = "balance"\n' + UNFAIR + 'vary = "head_start.2=0..1"\nyes_if = "met"', "no"),
        ('kind = "cards"\nset = "charms.egg.points=9"\nyes_if = "strong"', "yes"),
        ('kind = "tournament"\nbots = "random,random:mistakes=1"\nyes_if = "dominates"', "no"),
    ],
)
def test_the_stated_test_gives_the_reply(asked, lines, reply, tmp_path):
    lines = f"[[question]]\n{lines}"
    (answer,) = asked(lines)["questions"]
    assert (answer["reply"], answer["summary"][0]) == (reply, f"{reply.capitalize()}.")


@pytest.mark.parametrize(
    ("lines", "grounds"),
    [
        ('kind = "compare"\nset = "head_start.1=4"\nyes_if = "turns changes"', "turns"),
        ('kind = "compare"\nset = "head_start.1=4"\nyes_if = "win_share[seat] falls"', "seat 2"),
        ('kind = "compare"\nset = "head_start.1=4"\nyes_if = "fair-seats"', "changed game"),
        ('kind = "sweep"\nvary = "head_start.1=0,4"\nyes_if = "score rises"', "score"),
        (UNFAIR + 'yes_if = "score=1..2"', "Yes means from 1 to 2"),
        (UNFAIR + 'yes_if = "fair:faction"', "faction"),
    ],
)
def test_what_was_tested_is_said_first(asked, lines, grounds):
    assert grounds in asked(lines)["summary"][1]


def test_a_stated_test_is_not_widened_for_findings_that_it_does_not_name(ask, tmp_path):
    head = f'game = "{LUCKY_ROLL.as_posix()}"\nbots = "random"\nplayers = 2\ngames = 500\n'
    found = {}
    for key in ('yes_if = "score rises"', 'watch = "score"'):
        (tmp_path / "s.toml").write_text(head + LARGER_DIE + key)
        found[key[:3]] = finding(ask("study", tmp_path / "s.toml"), "score", "changed", "base")
    assert found["yes"]["judged_low"] == pytest.approx(found["yes"]["low"])
    assert found["wat"]["judged_low"] < found["wat"]["low"] == found["yes"]["low"]


def test_too_few_games_cannot_tell(asked):
    assert asked('yes_if = "fair-seats"', games=100)["summary"][0] == "Cannot tell."


def test_it_can_depend_on_the_count(asked):
    answer = asked('set = "head_start.3=4"\nyes_if = "fair-seats"', players="2-3")
    assert answer["summary"][0] == "It depends on the number of players. Yes with 2, and no with 3."


@pytest.mark.parametrize(
    ("others", "reply", "said"),
    [
        ("hold:at=25", "yes", "The answer is the same with 2 bots."),
        ("hold:at=2", "it depends", "Yes with hold, and no with hold (at 2)."),
        (
            "hold:at=25,random",
            "yes",
            "It changes with skill: weaker play, by random, gives the opposite",
        ),
    ],
)
def test_each_bot_is_put_to_the_test(ask, tmp_path, others, reply, said):
    """Holding at 20 makes 8.1 points a turn and one roll 3.3, so 100 take about 12 turns or 30."""
    (tmp_path / "s.toml").write_text(
        f'game = "pig"\nplayers = 2\nbots = "hold:at=20"\nacross = "{others}"\ngames = 400\n'
        'yes_if = "turns=..28"'
    )
    answer = ask("study", tmp_path / "s.toml").answer
    summary = " ".join(answer["summary"])
    assert answer["reply"] == reply and said in summary
    assert ("changes with skill" in summary) == ("random" in others)


def test_another_bot_may_settle_what_the_first_cannot(ask, tmp_path):
    """Holding at 20 takes about 20 turns in all, and holding after one roll about 55."""
    (tmp_path / "s.toml").write_text(
        'game = "pig"\nplayers = 2\nbots = "hold:at=20"\nacross = "hold:at=2"\ngames = 60\n'
        'yes_if = "turns=..20"'
    )
    answer = ask("study", tmp_path / "s.toml").answer
    assert answer["reply"] == "cannot tell"
    assert "With hold (at 2), the answer is no." in " ".join(answer["summary"])


@pytest.mark.parametrize(
    ("lines", "pattern"),
    [
        (
            UNFAIR + 'yes_if = "fair-seats"\nsays = "{top} beats {bottom}: {each}."',
            r"Seat 1 beats seat 2: [6-9]\d\.\d% for seat 1 and [1-3]?\d\.\d% for seat 2\.",
        ),
        (
            UNFAIR + 'yes_if = "win_share[seat]=45%.."\nsays = "{name}, {missed}."',
            r"Seat 2, 1 of the 2\. Yes means at least 45%\.",
        ),
        (
            LARGER_DIE + 'watch = "turns"\nsays = "From {before} to {after} } {."',
            r"From (\S+) to \1 } \{\.",
        ),
        ('watch = "turns"\nsays = "Now {after}."', "Length in turns: "),
    ],
)
def test_a_question_s_own_sentence_gets_the_findings(asked, lines, pattern):
    assert any(re.match(pattern, line) for line in asked(lines)["summary"][:2])


def test_direction_is_apart_from_size_and_an_unusual_tolerance_is_said(asked):
    answer = asked(
        'kind = "compare"\nset = "head_start.1=1"\ntolerance = 15\n'
        'yes_if = "win_share[seat=1] rises"'
    )
    assert answer["summary"][0] == "Yes." and "by too little to matter" in answer["summary"][1]
    assert any("differ by 15 points to matter" in line for line in answer["summary"])


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ('yes_if = "score rises"', "fair-seats"),
        (LARGER_DIE + 'yes_if = "scor rises"', "Did you mean 'score'"),
        ('yes_if = "fair-seats"\nno_if = "fair-seats"', "not both"),
        ('kind = "cards"\nyes_if = "strng"', "Did you mean 'strong'"),
        ('says = "It is {valeu}."', "Did you mean 'value'"),
        ('says = "It is {value.__class__}."', "Unknown slot"),
    ],
)
def test_a_test_that_cannot_be_put_is_refused(asked, lines, message):
    with pytest.raises(simkit.BadInput, match=message):
        asked(lines)
