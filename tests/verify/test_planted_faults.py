"""Each generic check passes on a sound game with secrets, and fails on the fault that it is for."""

import pytest

from simkit.registry.games import load_game
from simkit.schema.errors import WorkFailed
from simkit.verify.subject import Fault, Subject
from simkit.verify.verdict import CHECKS
from tests.support import HIGH_CARD, edited_copy


@pytest.mark.parametrize("check", sorted(CHECKS.keys() - {"extreme_values_play"}))
def test_the_sound_game_passes(check):
    CHECKS[check](Subject(load_game(HIGH_CARD), 3))


@pytest.mark.parametrize(
    ("check", "old", "new", "message"),
    [
        (
            "secrets_stay_secret",
            "if knows(state, seat, following):",
            "if seat >= 0:",
            "features leak",
        ),
        (
            "secrets_stay_secret",
            "if not knows(state, seat, other):",
            "if not knows(state, seat, other) and other != 3:",
            r"forgets or reads players\.4\.card",
        ),
        (
            "secrets_stay_secret",
            "if not knows(state, seat, other):",
            "if other != seat:",
            "changes something that the seat knows",
        ),
        (
            "secrets_stay_secret",
            "        offer(moves, kind)",
            "        if kind or state.players[0].card > 3:\n            offer(moves, kind)",
            "legal moves depend on a secret",
        ),
        (
            "chance_is_a_step",
            "state.swapping = True",
            "state.swapping = draw(state, rules) > 0",
            "drew at random",
        ),
        ("invariants_hold", "deck[state.players[seat].card] = 0", "deck[0] = 0", "of their own"),
        ("invariants_hold", "= card, state.factions[seat]", "= card + 1, 0", "do not add up"),
        ("invariants_hold", "state.turns == ROUNDS * rules.players", "state.turns < 0", "its cap"),
        ("same_uncompiled", "|= 1 << seat", "|= 257 << seat", "OverflowError"),
        ("ledger_is_never_read", "|= 1 << seat", "|= ledger.kept << seat", "depends on the ledger"),
        ("actions_are_well_formed", "offer(moves, kind)", "offer(moves, kind // 2)", "both read"),
    ],
)
def test_a_planted_fault_is_found(tmp_path, check, old, new, message):
    game = load_game(edited_copy(tmp_path, HIGH_CARD, "__init__.py", old, new))
    subject = Subject(game, 3, compiled=check == "same_uncompiled" or message == "its cap")
    with pytest.raises(Fault, match=message):
        CHECKS[check](subject)


def test_wording_that_fails_in_one_late_position_is_found(tmp_path):
    words = "lambda state, *_: str(1 / (state.turns - 5))"
    copy = edited_copy(
        tmp_path, HIGH_CARD, "__init__.py", 'lambda *_: "Cards are face down."', words
    )
    with pytest.raises(WorkFailed, match="ZeroDivisionError"):
        CHECKS["positions_have_words"](Subject(load_game(copy), 3, compiled=False))
