"""Whatever a game does wrong ends in its cause, and never in a signal or a traceback."""

import json
import re
import threading

import pytest

import simkit
from tests.support import UNRULY, edited_copy

SOURCE = (UNRULY / "__init__.py").read_text(encoding="utf-8").splitlines()


def line_of(text):
    (number,) = [number for number, line in enumerate(SOURCE, start=1) if text in line]
    return rf"\(__init__\.py, line {number}\)"


def planted(fault, amount):
    return {"fault": fault, "amount": amount}


@pytest.mark.parametrize("no_compile", [False, True])
@pytest.mark.parametrize(
    ("fault", "amount", "cause"),
    [
        *(("mover", seat, f"mover returned seat {seat},") for seat in (2, 6, 10**6, -4)),
        ("count", 513, "legal counted 513 moves"),
        ("count", -1, "no legal move"),
        ("group", 44, "action_info named an item of group 44"),
        ("seat", 2, "seat 2 in took, where only -1 to 1"),
        ("seat", -2, "seat -2 in took"),
        ("item", 1, "item 1 in took, where only 0 to 0"),
        ("trait", 1, "1 as the ledger's ending"),
        ("trait", -1, "-1 as the ledger's ending"),
        ("channel", 8, "wrote to a channel.*" + line_of("k.note(")),
        ("division", 0, "ZeroDivisionError.*" + line_of("1 // amount")),
        ("unset", 0, "UnboundLocalError.*found.*" + line_of("found.score")),
        ("unset", 3, "IndexError.*" + line_of("found = ")),
        ("recursion", -1, "RecursionError.*" + line_of("3 * thirds")),
        ("each_other", -1, f"RecursionError.*({line_of('1 - is_odd')}|{line_of('n is_even(n')})"),
    ],
)
def test_a_fault_in_the_rules_is_named(run, fault, amount, cause, no_compile):
    options = {"bots": "random:forbid=take", "games": 2, "jobs": 1, "no_compile": no_compile}
    with pytest.raises(simkit.WorkFailed, match=cause):
        run(UNRULY, set=planted(fault, amount), **options)


def test_a_bot_that_looks_ahead_does_not_trust_the_mover_either(run, tmp_path):
    (tmp_path / "keen.toml").write_text("[weights]\nscore = 1")
    with pytest.raises(simkit.WorkFailed, match="mover returned seat 5,"):
        run(UNRULY, set=planted("mover_ahead", 5), bots=f"{tmp_path / 'keen.toml'}:budget=9")


def test_every_command_gives_the_cause(cli):
    game = (UNRULY, "--set", "fault=mover", "--set", "amount=2")
    commands = [
        ("run", *game, "--out", "failed"),
        ("resume", "failed"),
        ("replay", "failed", "--game", 0),
        ("train", *game, "--games", 100),
        ("play", *game),
    ]
    for done in (cli(*command) for command in commands):
        assert done.code == 4 and "mover returned seat 2," in done.err
        assert "Traceback" not in done.err
    verified = cli("verify", *game)
    assert verified.code == 1 and "mover returned seat 2," in verified.out


@pytest.mark.parametrize(
    ("fault", "amount", "cause"),
    [("mover", 2, "seat 2,"), ("offer", -1, "offered -1"), ("offer", 9, "kind 9.*Game.actions")],
)
def test_a_batch_gives_the_cause(fault, amount, cause):
    with pytest.raises(simkit.WorkFailed, match=cause):
        simkit.Batch(UNRULY, 2, set=planted(fault, amount)).legal_mask()


def test_a_batch_that_crashed_plays_no_further():
    batch = simkit.Batch(UNRULY, 2, set=planted("division", 0))
    with pytest.raises(simkit.WorkFailed, match="ZeroDivisionError"):
        batch.step([0, 0])
    with pytest.raises(simkit.WorkFailed, match=r"Call reset\(\)"):
        batch.step([0, 0])
    batch.reset()
    assert batch.mover.tolist() == [1, 1]


@pytest.mark.parametrize(
    ("fault", "amount", "value"),
    [
        ("recursion", 400_000, (pow(3, 400_000, 2002) - 1) // 2),  # The sum of a geometric series.
        ("each_other", 100_001, 0),
        ("each_other", 100_002, 1),
        ("large", 1_499_999, 7),
    ],
)
def test_deep_recursion_and_large_records_play_even_on_a_small_stack(fault, amount, value):
    scores = []

    def play():
        batch = simkit.Batch(UNRULY, 1, set=planted(fault, amount))
        while not batch.done.all():
            batch.step([0])
        scores.extend(batch.scores()[0])

    simkit.Batch(UNRULY, 1)  # It is loaded here, since importing needs a stack too.
    usual = threading.stack_size(512 << 10)
    try:
        (thread := threading.Thread(target=play)).start()
    finally:
        threading.stack_size(usual)
    thread.join()
    assert scores == [0, 10 * value]


def with_fields(folder, fields, before=""):
    game = edited_copy(folder, UNRULY, "__init__.py", "GAME = k", f"{before}\nGAME = k")
    with (game / "__init__.py").open("a", encoding="utf-8") as file:
        file.write(f"import dataclasses, sys\nGAME = dataclasses.replace(GAME, {fields})\n")
    return game


@pytest.mark.parametrize(
    ("fields", "before", "code", "cause"),
    [
        ("", "raise SystemExit(0)", 2, r"cannot be loaded. SystemExit: 0\n.*line \d+"),
        ("", "raise GeneratorExit", 2, "cannot be loaded. GeneratorExit"),
        ("players=2", "", 2, "players must be a range"),
        ("step_cap=1e6", "", 2, "step_cap must be a whole number"),
        ("actions={0: ()}", "", 2, "Each key of actions must be a member of a Words"),
        (
            "features_type=Many",
            "class Many(k.Record):\n    all: Annotated[list[Int16], 2049]",
            2,
            "2,048 features, not 2,049",
        ),
        ("check=lambda *_: sys.exit(0)", "", 4, r"check failed: SystemExit: 0 \(__init__.py, line"),
        ("check=lambda *_: None", "", 4, "check must give a list of Problems, not None"),
        ("check=lambda *_: ['bad']", "", 4, "check must give Problems, not a value of type str"),
        ("prepare=lambda _, data: data['x']", "", 4, "prepare failed: KeyError: 'x'"),
        ("prepare=lambda rules, _: setattr(rules, 'players', 9)", "", 4, "players from 2 to 9"),
        ("wording=k.Wording(print, print)", "", 4, r"Wording.\w+ must return text, not None"),
        ("wording=k.Wording(*[lambda *_: 1 / 0] * 2)", "", 4, "failed: ZeroDivisionError"),
    ],
)
def test_a_fault_outside_the_rules_is_named(cli, tmp_path, fields, before, code, cause):
    done = cli("play", with_fields(tmp_path, fields, before), "--no-compile")
    assert done.code == code and re.search(cause, done.err) and "Traceback" not in done.err


def test_what_a_game_prints_goes_to_standard_error(cli, tmp_path):
    chatty = '@rule\ndef chat(state: State, rules: Rules, ledger: Ledger):\n    print("rule")'
    fields = "set_up=chat, check=lambda *_: print('check') or []"
    game = with_fields(tmp_path, fields, f'print("import")\n{chatty}')
    done = cli("run", game, "--no-compile", "--games", 4, "--jobs", 2, "--json", "--no-report")
    assert json.loads(done.out)["games"] == 4
    assert all(word in done.err for word in ("import", "check", "rule"))
