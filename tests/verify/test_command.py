"""`simkit verify` on the starter game, with each kind of fault planted in turn."""

import json
import re

import pytest

import simkit
from simkit.registry.games import load_game
from simkit.verify import storage, verdict
from simkit.verify.evidence import replay
from simkit.verify.repeatability import same_uncompiled
from simkit.verify.subject import Fault, Subject
from tests.support import KERNEL_STARTER, edited_copy

STARTER = KERNEL_STARTER
A_MOVE = r"\d+  Seat \d: (play|rest)"


def planted(folder, old, new):
    return edited_copy(folder, STARTER, "__init__.py", old, new)


@pytest.mark.parametrize(
    ("old", "new", "check", "shown"),
    [
        (
            "    state.turns += 1",
            "    while player.height > 10:\n        player.held += 0\n    state.turns += 1",
            "plain_rules_play",
            rf"{A_MOVE}.*endless loop.*line \d+:\s+while player.height > 10",
        ),
        (
            "rules.cards[card].cost <= player.food",
            "True",
            "plain_rules_play",
            rf"{A_MOVE}.*Next, seat \d: play.*nobody owes food.*line \d+:\s+assert",
        ),
        (
            "ledger.players[seat].trail",
            "ledger.players[seat + state.turns // 3].trail",
            "plain_rules_play",
            rf"{A_MOVE}.*IndexError.*line \d+:\s+ledger.players\[seat \+",
        ),
        (
            "player.score += steps + trail",
            "player.score += 1500 * steps",
            "plain_rules_play",
            rf"{A_MOVE}.*OverflowError: Player.score cannot hold.*line \d+:\s+player.score",
        ),
        (
            "ledger.players[seat].trail += trail",
            "pass",
            "invariants_hold",
            rf"do not add up.*{A_MOVE}",
        ),
        (
            "state.highest - player.height\n",
            "state.players[1].hand[0]\n",
            "secrets_stay_secret",
            r"features leak players\.2\.hand.*changes behind.*Replay.*Seat 2: 0 points",
        ),
    ],
)
def test_a_fault_is_shown_with_a_short_replay(tmp_path, cli, old, new, check, shown):
    done = cli("verify", planted(tmp_path, old, new), "--no-compile", "--players", 2, "--json")
    verdict = json.loads(done.out)
    (failed,) = [result for result in verdict["results"] if result["status"] == "failed"]
    assert (done.code, verdict["passed"], failed["check"]) == (1, False, check)
    assert re.search(shown, "\n".join([failed["message"], *failed["replay"]]), re.DOTALL), failed
    assert len(failed["replay"]) < 20


def test_a_game_that_never_ends_is_shown_going_round(tmp_path, cli):
    game = planted(tmp_path, "    player.hand[card] -= 1\n", "    if kind:\n        return\n")
    source = (game / "__init__.py").read_text().replace("version=1", "version=1, step_cap=300")
    (game / "__init__.py").write_text(source.replace("rules.cards[card].cost <=", "99 <"))
    done = cli("verify", game)
    assert done.code == 1 and "1 failed, 21 skipped" in done.out
    assert re.search(r"(?s)endless loop of moves.*Seat 1: rest.*After step 300", done.out)


def test_compiled_and_plain_play_that_differ(tmp_path):
    """Compiled, a number has 64 bits."""
    game = planted(tmp_path, "+= rules.rest_food", "+= rules.rest_food + ((card << 64) > 2**62)")
    subject = Subject(load_game(game), 2)
    with pytest.raises(Fault, match=r"players\.\d\.food is \d+ compiled, and \d+ plain") as found:
        same_uncompiled(subject)
    told = list(replay(found.value.scene, subject.loaded.package))
    assert "rest, and discard" in [line for line in told if re.search(A_MOVE, line)][-1]


def test_an_endless_loop_stops_compiled_play_too(tmp_path, cli):
    game = planted(tmp_path, "    state.turns += 1", "    while state.turns >= 0:\n        pass")
    done = cli("run", game, "--games", 1)
    assert done.code == 4 and re.search(r"endless loop: __init__\.py, line \d+", done.err)


def test_a_rule_that_does_not_compile_is_a_fault(tmp_path, cli):
    game = planted(tmp_path, "state.turns += 1", "state.turns += len({1: 2})")
    done = cli("verify", game, "--players", 2)
    assert done.code == 1 and re.search(r"(?s)failed +rules_compile.*dictionary", done.out)


def test_stored_rows_are_checked_on_the_data_that_was_given(monkeypatch):
    monkeypatch.setattr(verdict, "_FIRST", ())
    monkeypatch.setattr(verdict, "CHECKS", {"only": storage.headlines_follow_from_rows})
    results, lyre = [], 'cards.lyre={name = "lyre", gift = "harp", copies = 4}'
    simkit.verify_game("nefertiti", players=3, set=lyre, on_result=results.append)
    assert [one.status for one in results] == ["passed"]
