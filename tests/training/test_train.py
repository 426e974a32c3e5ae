import json
import signal
import subprocess

import pytest

import simkit
from simkit.bots.neural.packing import unpacked
from tests.support import HIGH_CARD, ROOT, edited_copy, finding, sends_ctrl_c, simkit_command


@pytest.mark.slow
def test_one_network_learns_every_count_and_says_how_it_was_made(ask):
    trained = ask("train", "nefertiti", players="3-4", games=20, seed=5)
    stored = json.loads(trained.bot.read_text())
    assert [*stored["players"]] == ["3", "4"] and stored["format"] == 2
    wanted = {"seed": 5, "games": 20, "teacher": "greedy", "features": "own"}
    assert wanted.items() <= stored["made"].items()
    assert [points[-1].games for points in trained.checkpoints.values()] == [20, 20]


@pytest.mark.parametrize(("greedy", "wanted"), [("", (0, 16)), ("finish = 1", (6, 8))])
def test_it_finishes_a_few_moves_if_greedy_has_to_or_else_judges_more(
    cli, tmp_path, greedy, wanted
):
    usual = (ROOT / "strategies" / "pig" / "greedy.toml").read_text()
    (own := tmp_path / "strategies" / "pig").mkdir(parents=True)
    (own / "greedy.toml").write_text(f"{greedy}\n{usual}")
    assert cli("train", "pig", "--games", 20, "--no-report", "--out", "bot").code == 0
    style = json.loads((tmp_path / "bot" / "trained.json").read_text())["style"]
    assert (style["finish"], style["width"]) == wanted


def test_auto_ignores_a_game_s_features_and_its_greedy(ask):
    stored = json.loads(ask("train", "pig", games=20, features="auto").bot.read_text())
    assert stored["made"]["features"] == "auto" and "teacher" not in stored["made"]
    assert not [one for one in unpacked(stored["numbers"]).layout.inputs if "_features" in one]


def test_a_seed_and_a_budget_repeat_on_any_number_of_cores(tmp_path):
    def weights(folder, **options):
        return simkit.train(
            "pig", games=400, out=tmp_path / folder, no_report=True, **options
        ).bot.read_text()

    assert weights("one", jobs=1) == weights("three", jobs=3) != weights("other", seed=1)


def test_a_game_with_secrets_and_no_bots_is_learned_and_can_be_gone_on_from(tmp_path, cli, run):
    (tmp_path / "bonus.toml").write_text("factions.ants.bonus = 1")
    options = (HIGH_CARD, "--players", "2", "--data", "bonus.toml")
    done = cli("train", *options, "--games", 8000, "--out", "first")
    assert done.code == 0 and "against random" in done.err and "first" in done.out
    assert "Win share as it learns" in (tmp_path / "first" / "report.html").read_text()
    stored = json.loads((tmp_path / "first" / "trained.json").read_text())
    assert (stored["set"], stored["made"]["games"]) == (["factions.ants.bonus=1"], 8000)
    options += ("--games", 50, "--from", "first", "--out", "more", "--json")
    start = json.loads(cli("train", *options).out)["checkpoints"]["2"][0]
    assert start["games"] == 0 and start["win_shares"]["random"][1] > 0.55
    for bot in ("first", "first:budget=16", "more"):
        played = run(HIGH_CARD, players=2, bots=[bot, "random"], data="bonus.toml", games=4000)
        assert finding(played, "win_share", bot=bot)["low"] > 0.65


@sends_ctrl_c
def test_an_interrupted_training_keeps_a_bot_that_plays(tmp_path, run):
    command = simkit_command("train", "connect-four", "--games", 20_000, "--out", tmp_path / "bot")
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
        ("--against nobody", "nobody"),
        ("--features all", "--features"),
        ("--teacher optimal", "written in Python"),
        ("--from trained --teacher hold", "not both"),
        ("--from trained --width 2", "--width cannot change"),
        ("--margin -1", "--margin must be"),
    ],
)
def test_bad_training_input_writes_nothing(tmp_path, cli, arguments, message):
    refused = cli("train", "pig", *arguments.split())
    assert refused.code == 2 and message in refused.err
    assert not list(tmp_path.iterdir())


def test_in_a_game_with_no_chance_it_does_not_play_one_game_over_and_over(ask, run):
    trained = ask("train", "connect-four", games=600, width=1)
    assert run("connect-four", bots=trained.bot, games=50).games.collect()["turns"].n_unique() > 3


@pytest.mark.slow
def test_a_game_whose_grants_crash_it_is_learned_without_them(ask, tmp_path):
    old = "GAME = f.make_game(play, players=2)"
    new = """def give(game: Kuhn, player: Player, card: Card) -> None:
    assert card.rank > 99, "there are only three cards"


GAME = f.make_game(play, players=2, grant=[give])"""
    game = edited_copy(tmp_path, ROOT / "examples" / "kuhn", "__init__.py", old, new)
    assert ask("train", game, games=300).checkpoints[2][-1].games == 300
