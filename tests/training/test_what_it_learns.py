"""Each game here has an answer that is known without simkit."""

import json
from pathlib import Path

import pytest

from simkit.bots.catalog import bot_catalog
from simkit.registry.games import load_game
from tests.support import ROOT, finding
from tests.training import kuhn

KUHN = ROOT / "examples" / "kuhn"
ALWAYS = "priorities = ['{}']"
DITHERING = """
import simkit.flow as f


class Player(f.Seat):
    pass


class Dither(f.Game[Player]):
    penalty: f.Given[int]


def play(game: Dither) -> None:
    for player in game.players:
        f.score(player, "Pips", f.roll())
    for player in game.players:
        while f.may(player, "dither"):
            pass
        if f.may(player, "burn a chip"):
            f.score(player, "Pips", -game.penalty)


GAME = f.make_game(play, players=2)
"""


def test_the_measure_of_kuhn_poker_is_0_at_its_equilibrium_and_not_elsewhere():
    bets = {"": (0, 0, 0), "p": (1 / 3, 0, 1), "b": (0, 1 / 3, 1), "pb": (0, 1 / 3, 1)}
    best = {(history, rank): own[rank] for history, own in bets.items() for rank in range(3)}
    assert kuhn.first_players_chips(best, best) == pytest.approx(-1 / 18)
    assert kuhn.exploitability(best) == pytest.approx(0)
    assert kuhn.exploitability(dict.fromkeys(best, 0.5)) == pytest.approx(11 / 24)


@pytest.mark.slow
def test_it_learns_to_bluff(ask):
    loaded, trained = load_game(KUHN), ask("train", KUHN, games=3_000_000)
    bot = bot_catalog(loaded, loaded.dataset).define(str(trained.bot))
    assert (
        kuhn.exploitability(kuhn.chances(loaded, bot)) < 0.05
    )  # With no mixing, 1/6 is the least.


@pytest.mark.slow
def test_it_finds_an_exploit_and_says_what_it_is(ask, run, tmp_path):
    """Against a player who folds to every bet, always betting wins every game."""
    (timid := tmp_path / "timid.toml").write_text(ALWAYS.format("pass"))
    trained = ask("train", KUHN, against=timid, teacher="random", games=6000, no_report=False)
    played = run(KUHN, bots=[trained.bot, timid], games=400)
    assert finding(played, "score", bot=str(trained.bot))["estimate"] > 0.9
    assert any(line.startswith("It chooses “bet”") for line in trained.summary)
    assert "What it does differently" in (trained.path / "report.html").read_text(encoding="utf-8")
    assert json.loads(trained.bot.read_text())["made"]["rival"] == "timid.toml"


@pytest.mark.slow
def test_a_game_that_does_not_end_is_lost_and_a_useless_move_is_named(ask, run, tmp_path):
    """Whoever has rolled the lower number could put off the loss for ever, by dithering."""
    game = tmp_path / "dither"
    (game / "data").mkdir(parents=True)
    (game / "data" / "rules.toml").write_text("penalty = 9")
    (game / "__init__.py").write_text(DITHERING)
    trained = ask("train", game, games=12_000, width=1)
    played = run(game, bots=trained.bot, games=400)
    assert not played.games.collect()["capped"].any()
    assert any("never chooses" in line and "“burn a chip”" in line for line in trained.summary)
    assert "after 12,000 games" in trained.summary[0]  # An earlier self gains nothing by stalling.


@pytest.mark.slow
def test_search_is_stronger_than_the_network_that_it_uses(run):
    bot, game = ROOT / "tests" / "fixtures" / "bot-2.json", "connect-four"
    played = run(game, bots=[f"{bot}:budget=100:mistakes=0.05", f"{bot}:mistakes=0.05"], games=400)
    assert finding(played, "win_share", bot=f"{bot}:mistakes=0.05")["high"] < 0.5


def test_a_network_relearns_a_what_if(ask):
    first = ask("train", "pig", games=5000, set="goal=20", width=1).bot
    options = {"retrain_games": 100, "trainings": 2, "games": 100, "base_set": "goal=20"}
    played = ask("compare", "pig", bots=first, set="goal=30", **options)
    files = sorted((played.path / "bots" / "relearned").glob("*.json"))
    learned = [json.loads(file.read_text())["trained"] for file in files]
    assert len({one["numbers"] for one in learned}) == 4
    made = json.loads(Path(first).read_text())["made"]
    assert made["games"] and all(one["made"]["from"] == made for one in learned)
