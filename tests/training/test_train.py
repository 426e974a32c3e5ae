import json
import signal
import subprocess

import pytest

import simkit
from tests.support import HIGH_CARD, finding, sends_ctrl_c, simkit_command


def test_weights_name_their_teacher_and_the_count_that_they_went_on_from(tmp_path):
    trained = simkit.train("nefertiti", players="3-4", games=50, out=tmp_path, no_report=True)
    three, four = (json.loads(trained.bot.read_text())["players"][n]["made"] for n in "34")
    assert three["teacher"] == "greedy" and four["from"] == three


def test_a_seed_and_a_budget_repeat_on_any_number_of_cores(tmp_path):
    def weights(folder, **options):
        return simkit.train(
            "pig", games=400, out=tmp_path / folder, no_report=True, **options
        ).bot.read_text()

    assert weights("one", jobs=1) == weights("three", jobs=3) != weights("other", seed=1)


def test_a_game_with_secrets_and_no_bots_is_learned_and_can_be_gone_on_from(tmp_path, cli, run):
    (tmp_path / "bonus.toml").write_text("factions.ants.bonus = 1")
    options = (HIGH_CARD, "--players", "2", "--data", "bonus.toml")
    done = cli("train", *options, "--games", 30_000, "--out", "first")
    assert done.code == 0 and "against random" in done.err and "first" in done.out
    assert "Win share as it learns" in (tmp_path / "first" / "report.html").read_text()
    stored = json.loads((tmp_path / "first" / "trained.json").read_text())
    assert (stored["set"], stored["players"]["2"]["made"]["games"]) == (
        ["factions.ants.bonus=1"],
        30_000,
    )
    for bot in ("first", "first:budget=16"):
        played = run(HIGH_CARD, players=2, bots=[bot, "random"], data="bonus.toml", games=4000)
        assert finding(played, "win_share", bot=bot)["low"] > 0.65
    more = json.loads(cli("train", *options, "--games", 50, "--from", "first", "--json").out)
    assert more["checkpoints"]["2"][0]["win_shares"]["random"][1] > 0.55


@sends_ctrl_c
def test_an_interrupted_training_keeps_a_bot_that_plays(tmp_path, run):
    command = simkit_command("train", "connect-four", "--games", 10**5, "--out", tmp_path / "bot")
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            checkpoints = (line for line in process.stderr if ": wins " in line)
            next(checkpoints), next(checkpoints)  # The first comes before anything is learned.
            process.send_signal(signal.SIGINT)
            errors = process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 130 and "best checkpoint is kept" in errors
    played = run("connect-four", bots=[tmp_path / "bot", "random"], games=400)
    assert finding(played, "win_share", bot="random")["high"] < 0.5


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--games 10 --minutes 1", "not both"),
        ("--minutes 0", "--minutes must be"),
        ("--from greedy", "no learned weights"),
        ("--players 3", "not 3"),
        ("--data missing.toml", "Cannot read missing.toml"),
        ("--margin -1", "--margin must be"),
    ],
)
def test_bad_training_input_writes_nothing(tmp_path, cli, arguments, message):
    refused = cli("train", "pig", *arguments.split())
    assert refused.code == 2 and message in refused.err
    assert not list(tmp_path.iterdir())
