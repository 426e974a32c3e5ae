import json

import numpy as np
import pytest

import simkit
from simkit.bots import trained
from simkit.bots.bot import FeatureValues, Network, Recall
from simkit.bots.building import feature_positions
from simkit.bots.catalog import bot_catalog
from simkit.bots.value import network_value
from simkit.kernel import fresh
from simkit.registry.games import game_names
from tests.released.cases import RELEASE
from tests.support import ROOT, finding, games_and_counts, shipped

VERSION_1 = RELEASE / "strategies" / "nefertiti" / "trained.json"


def notices(run, bot):
    return " ".join(json.loads((run.path / "run.json").read_text())["bots"][str(bot)]["notices"])


def trained_bots(name):
    ladder = bot_catalog(shipped(name), shipped(name).dataset).ladder()
    return [one for one in ladder if one.startswith("trained")]


@pytest.mark.parametrize(("name", "players"), games_and_counts())
def test_shipped_weights_were_learned_on_the_shipped_game(name, players):
    loaded = shipped(name)
    catalog = bot_catalog(loaded, loaded.dataset)
    for bot in map(catalog.define, trained_bots(name)):
        assert not [*trained.notices(bot, loaded.game, loaded.dataset, catalog.features, players)]


@pytest.mark.slow
@pytest.mark.parametrize("name", game_names())
def test_trained_beats_greedy(run, name):
    seats = max(shipped(name).game.players)
    games, least = (200, 0.55) if seats > 2 else (20_000, 0.5)
    for bot in trained_bots(name):
        played = run(name, bots=[bot, *["greedy"] * (seats - 1)], games=games, record="summary")
        assert finding(played, "win_share", bot=bot)["low"] > least, bot


@pytest.mark.slow
def test_search_beats_a_value_that_it_does_not_know(run):
    played = run("nefertiti", bots=["search", *["trained-2"] * 3], games=400, record="summary")
    assert finding(played, "win_share", bot="search")["low"] > 0.25


@pytest.mark.parametrize("bot", ["search", "trained-v1:budget=24"])
def test_search_is_not_fooled_by_the_dice(run, bot):
    played = run("pig", bots=[bot, "hold:at=20"], games=4000, record="summary")
    assert finding(played, "win_share", bot=bot)["estimate"] > 0.49


def test_whole_numbers_give_the_networks_value_in_any_order():
    loaded = shipped("nefertiti")
    learned = bot_catalog(loaded, loaded.dataset).define(str(VERSION_1)).trained.players[4]
    positions = feature_positions(loaded.game, loaded.dataset.data)
    network, recall, random = fresh(Network), fresh(Recall), np.random.default_rng(0)
    trained.fill_network(network, learned, positions)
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


def edited_weights(tmp_path, change):
    weights = json.loads(VERSION_1.read_text())
    change(weights)
    (tmp_path / "edited.json").write_text(json.dumps(weights))
    return tmp_path / "edited.json"


@pytest.mark.slow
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
        (lambda weights: weights.update(format=3), "Upgrade simkit"),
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
