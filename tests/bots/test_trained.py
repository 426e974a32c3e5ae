import json
import signal
import subprocess

import numpy as np
import pytest

import simkit
from simkit.bots.bot import FeatureValues, Network, Recall
from simkit.bots.building import feature_positions
from simkit.bots.trained import fill_network
from simkit.bots.value import network_value
from simkit.kernel import NOBODY, fresh
from simkit.kernel.records import shape_of
from simkit.play.driver_records import Outcome
from simkit.play.shelf import bot_shelf
from simkit.play.trail import Trail
from simkit.registry.games import game_names
from simkit.studies.learner import Learner, returns
from tests.support import HIGH_CARD, ROOT, finding, games_and_counts, shipped, simkit_command

SHIPPED = ROOT / "strategies"


def notices(run, bot):
    return " ".join(json.loads((run.path / "run.json").read_text())["bots"][str(bot)]["notices"])


@pytest.mark.parametrize(("name", "players"), games_and_counts())
def test_shipped_weights_were_learned_on_the_shipped_game(run, name, players):
    rungs = bot_shelf(shipped(name), shipped(name).dataset).ladder()
    trained = [bot for bot in rungs if bot.startswith("trained")]
    for bot in trained:
        assert notices(run(name, players=players, bots=bot, games=1), bot) == ""


@pytest.mark.parametrize("name", game_names())
def test_trained_beats_greedy(run, name):
    seats = max(shipped(name).game.players)
    games = 200 if shipped(name).dataset.stand_ins() else 20_000
    played = run(name, bots=["trained", *["greedy"] * (seats - 1)], games=games, record="summary")
    assert finding(played, "win_share", bot="trained")["low"] > 1 / seats


def test_search_beats_a_value_that_it_does_not_know(run):
    played = run("nefertiti", bots=["search", *["trained-2"] * 3], games=400, record="summary")
    assert finding(played, "win_share", bot="search")["low"] > 0.25


def test_search_is_not_fooled_by_the_dice(run):
    played = run("pig", bots="search,hold:at=20", games=4000, record="summary")
    assert finding(played, "win_share", bot="search")["estimate"] > 0.49


def test_whole_numbers_give_the_networks_value_in_any_order():
    loaded = shipped("nefertiti")
    learned = bot_shelf(loaded, loaded.dataset).define("trained").trained.players[4]
    positions = feature_positions(loaded.game, loaded.dataset.data)
    network, recall, random = fresh(Network), fresh(Recall), np.random.default_rng(0)
    fill_network(network, learned, positions)
    for _ in range(10):
        seen, sums = (
            fresh(FeatureValues),
            np.array([*learned.hidden_bias, learned.output_bias]) / 4096,
        )
        for name, one in learned.inputs.items():
            seen.values[positions[name]] = raw = int(random.integers(one.low - 2, one.high + 3))
            standard = (np.clip(raw, one.low, one.high) * 4096 - one.mean) / one.spread
            sums = sums + standard * np.array([*one.hidden, one.skip]) / 4096
        exact = np.maximum(sums[:-1], 0) @ np.array(learned.output) / 4096 + sums[-1]
        count = max(positions.values()) + 1
        found = network_value(network, recall, seen, count)
        assert found / network.win == pytest.approx(exact, abs=0.02)
        assert found == network_value(network, fresh(Recall), seen, count)


def test_targets_blend_what_followed_and_leave_out_an_exploring_move():
    values = np.array([[1], [2], [4], [8], [10], [20], [40]], np.float32)
    erred = np.array([0, 0, 0, 0, 0, 0, 1], bool)
    targets = returns(values, np.array([4, 3]), erred, np.array([[16], [100]]), 0.5)
    assert targets.ravel().tolist() == [6, 10, 16, 16, 20, 20, 100]
    # The fall from 8 to 0 is the explorer's own doing, but the rise of 4 after it still counts.
    values, erred = np.array([[8], [0], [0]], np.float32), np.array([0, 1, 0], bool)
    assert returns(values, np.array([3]), erred, np.array([[4]]), 0.5).ravel().tolist() == [
        10,
        4,
        4,
    ]


def test_a_trial_overrules_a_sign_that_only_goes_with_winning():
    """Seats that are ahead, which no feature shows, mostly wear a hat. Wearing it costs a point."""
    random, learner, games = np.random.default_rng(0), Learner({"hat": 0}, [0], 3, {}), 4000
    for done in np.arange(0, 1, 0.01):
        ahead, by_lot, lot = random.random((3, games)) < 0.5
        hats = np.where(by_lot, lot, ahead)
        outcomes = np.zeros(games, shape_of(Outcome).dtype)
        outcomes["ranking"]["standings"]["score"][:, 0] = 6 * ahead - hats
        trail = Trail(
            outcomes,
            lengths=np.ones(games, np.intp),
            erred=np.zeros(games, bool),
            features=hats.astype(np.int16).reshape(games, 1, 1),
            choosers=np.where(by_lot, 0, NOBODY),
            alternatives=(~hats[by_lot, None]).astype(np.int16),
        )
        learner.learn([trail], done)
    # Over all the games, those with a hat score 2 more.
    learned, network, seen = learner.learned({}), fresh(Network), fresh(FeatureValues)
    fill_network(network, learned, {"hat": 0})
    bare = network_value(network, fresh(Recall), seen, 1)
    seen.values[0] = 1
    gain = network_value(network, fresh(Recall), seen, 1) - bare
    assert gain / network.margin == pytest.approx(-1, abs=0.25)


def test_weights_name_their_teacher_and_the_count_that_they_went_on_from(tmp_path):
    trained = simkit.train("nefertiti", players="3-4", games=50, out=tmp_path, no_report=True)
    three, four = (json.loads(trained.bot.read_text())["players"][n]["made"] for n in "34")
    assert three["teacher"] == "greedy" and four["from"] == three


def edited_weights(tmp_path, change):
    weights = json.loads((SHIPPED / "nefertiti" / "trained.json").read_text())
    change(weights)
    (tmp_path / "edited.json").write_text(json.dumps(weights))
    return tmp_path / "edited.json"


def test_weights_play_with_a_notice_when_the_game_has_moved_on(tmp_path, run):
    def rename(weights):
        del weights["players"]["3"]
        inputs = weights["players"]["4"]["inputs"]
        inputs["camels"] = inputs.pop("types")

    bot = edited_weights(tmp_path, rename)
    played = run(
        "nefertiti", players=3, bots=[bot, "random"], games=60, set="seal_points=4", no_report=False
    )
    for words in ("new: types", "gone: camels", "other data", "with 4 players, not 3"):
        assert words in notices(played, bot)
        assert words in (played.path / "report.html").read_text(encoding="utf-8")
    assert finding(played, "win_share", bot="random")["high"] < 1 / 3


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda weights: weights.update(game="pig"), "weights for pig, not for nefertiti"),
        (lambda weights: weights.update(format=2), "Upgrade simkit"),
        (lambda weights: weights["players"]["4"]["output"].pop(), r"players\.4\.output"),
        (
            lambda weights: weights["players"]["4"]["inputs"]["score"].update(spread=0),
            "score.spread",
        ),
        (lambda weights: weights.clear(), "not a file of trained weights"),
    ],
)
def test_unfit_weights_are_refused(tmp_path, run, change, message):
    with pytest.raises(simkit.BadInput, match=message):
        run("nefertiti", bots=edited_weights(tmp_path, change))


@pytest.mark.parametrize(
    "file", sorted((ROOT / "tests" / "fixtures").glob("bot-*")), ids=lambda f: f.name
)
def test_bots_of_every_released_format_still_play(run, file):
    played = run("connect-four", bots=[file, "random"], games=200)
    assert finding(played, "win_share", bot=str(file))["low"] > 0.5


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
