from dataclasses import replace

import pytest

from simkit.bots.catalog import bot_catalog
from simkit.registry.games import load_game
from simkit.schema.bots import BotDefinition
from simkit.training import testing
from simkit.training.checkpoints import Checkpoint
from simkit.training.recipe import BY_POLICY
from simkit.training.self_play import SelfPlay
from simkit.training.task import Budget, Task
from simkit.training.trainer import Trainer
from simkit.training.workers import Workers
from tests.support import ROOT
from tests.training import kuhn


def test_it_learns_the_answer_to_its_sparring_partner(tmp_path):
    """The lowest card should bet against a player who always folds, but not one who calls."""
    loaded = load_game(ROOT / "examples" / "kuhn")
    task = Task(loaded, loaded.dataset, [2], 0, Budget(400_000))

    def jack_bets(move):
        (file := tmp_path / f"{move}.toml").write_text(f"priorities = ['{move}']")
        partner = bot_catalog(loaded, loaded.dataset).define(str(file))
        with Workers(1) as workers:
            play = SelfPlay(task, replace(BY_POLICY, sparring=1), workers)
            play.spar_with(partner)
            while play.games < 400_000:
                play.play_round(play.games / 400_000)
            learner = BotDefinition("learner", "network", trained=play.trained())
        return kuhn.chances(loaded, learner)["", 0]

    assert (jack_bets("pass"), jack_bets("call")) == (1, 0)


def test_it_spars_with_the_kept_weights_only_while_they_are_stronger(ask, monkeypatch):
    verdicts, partners, spar_with = iter([False, True, True]), [], SelfPlay.spar_with

    def watched(play, bot):
        partners.append(bot and bot.trained.made["games"])
        spar_with(play, bot)

    monkeypatch.setattr(Trainer, "_is_worse", lambda *_: next(verdicts, False))
    monkeypatch.setattr(SelfPlay, "spar_with", watched)
    first = ask("train", "pig", players=2, games=6000, width=1).checkpoints[2][1].games
    assert partners[:4] == [None, first, first, None]


@pytest.mark.parametrize(("behind", "share"), [(0, 0), (1, 1 / 4), (99, 3 / 4)])
def test_a_best_response_plays_itself_until_it_has_caught_up(ask, monkeypatch, behind, share):
    """It is behind at so many checkpoints, which come 1,000 games apart."""
    met, face, shares = [], SelfPlay.face, iter([0.49] * behind)

    def checkpoint(_tester, _trained, _players, others):
        names, won = [one.name for one, _ in others], next(shares, 0.5)
        return Checkpoint(0, 0, dict.fromkeys(names, (won, 0, 1)), dict.fromkeys(names, 0))

    def watched(play, bot):
        seats = play.standings[2].course.seats
        face(play, bot)
        met.append((play.games / 4000, seats, play.standings[2].course.seats))

    monkeypatch.setattr(testing.Tester, "checkpoint", checkpoint)
    monkeypatch.setattr(SelfPlay, "face", watched)
    ask("train", "pig", players=2, against="hold", games=4000, width=1)
    assert met == [(pytest.approx(share, abs=0.03), 2, 1)]
