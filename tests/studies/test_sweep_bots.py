import re

import pytest

import simkit
from simkit.schema.errors import BadInput
from tests.support import SMALL_DECK, finding, same_rows


def rows(run, variant):
    return run.players.filter(variant=variant).select("seat", "score").collect()


def test_a_variant_plays_as_the_bot_with_that_option(ask, run):
    played = ask("sweep", "pig", bots="hold,greedy", vary="hold:at=5,20,60", games=1000)
    for at in (5, 20, 60):
        plain = run("pig", bots=[f"hold:at={at}", "greedy"], games=1000)
        assert rows(played, f"hold:at={at}").equals(rows(plain, "base"))
    assert re.fullmatch(
        r"The best was at=20. The win share of hold rises from \S+ for at=5 to \S+ for at=20, "
        r"then falls to \S+ for at=60. It reaches .*, clearly ahead of the rest.",
        played.answer["summary"][0],
    )


def test_at_a_table_of_one_bot_a_single_seat_changes(ask):
    played = ask("sweep", SMALL_DECK, players=3, vary="money:duchy+=-4,0", games=900)
    seated = played.players.filter(variant="money:duchy+=0", game=0).collect()["bot"]
    assert sorted(seated) == ["money", "money", "money (varied)"]
    changed = finding(
        played, "win_share", "money:duchy+=-4", "money:duchy+=0", bot="money (varied)"
    )
    assert changed["high"] < 0
    assert "one money that changes, against money as it is, rises" in played.answer["summary"][0]


def test_a_number_that_changes_nothing_has_no_best(ask):
    played = ask("sweep", SMALL_DECK, players=[1, 2], vary="money:duchy=8..10", games=40)
    assert "No value is clearly best" in played.answer["summary"][0]


def test_with_values_of_the_game_and_other_rivals_it_resumes(ask):
    vary = ["hold:at=10,20", "goal=20,40"]
    asked = {"bots": "hold:mistakes=0.1,random", "vary": vary, "across": "greedy"}
    whole, half = (ask("sweep", "pig", games=games, **asked) for games in (40, 20))
    assert same_rows(whole, simkit.resume(half.path, games=40, no_report=True))
    repeat = whole.players.filter(variant="hold:at=10,goal=20 (greedy)").collect()
    assert set(repeat["bot"]) == {"hold:mistakes=0.1", "greedy"}
    assert "With goal=40, the win share" in whole.answer["summary"][1]


@pytest.mark.parametrize(
    ("command", "options", "message"),
    [
        ("sweep", {"vary": "hold:it=1..3"}, "Did you mean 'at'"),
        ("sweep", {"vary": "hold:at=0..3"}, "--vary hold:at=0..3: .*whole number from 1"),
        ("sweep", {"vary": "hold:at=1..3", "bots": "greedy"}, "Add it to --bots"),
        ("sweep", {"vary": "hold:at=1..3", "bots": "hold:at=2,hold:at=3"}, "could be"),
        ("sweep", {"vary": "hold:forbid=roll,hold"}, "not a number"),
        ("sweep", {"vary": ["hold:at=1,2", "hold:at+=1,2"]}, "twice"),
        ("sweep", {"vary": "hold:at=1,2", "bots": "hold,random", "across": "hold"}, "rivals"),
        ("balance", {"vary": "hold:at=1..3", "bots": "hold"}, "only sweep"),
    ],
)
def test_refusals(ask, command, options, message):
    with pytest.raises(BadInput, match=message):
        ask(command, "pig", **options)
