"""Each game in docs/recipes.md is sound, and follows the rule that it is there to show."""

import re

import pytest

import simkit
from simkit.registry.games import load_game
from simkit.verify.soundness import plain_rules_play
from simkit.verify.subject import Subject
from simkit.verify.verdict import CHECKS
from tests.support import ROOT

from .support import written

PAGE = (ROOT / "docs" / "recipes.md").read_text(encoding="utf-8")
RECIPES = {
    title: (f"import simkit.flow as f\n\n\n{source}", data)
    for title, source, data in re.findall(
        r"^## (.*?)\n.*?```python\n(.*?)```.*?```toml\n(.*?)```", PAGE, re.DOTALL | re.MULTILINE
    )
}


@pytest.fixture
def start(tmp_path):
    def started(title):
        position = simkit.Position(written(tmp_path, *RECIPES[title]), 2)
        position.resolve_chance()
        return position

    return started


def scores(position):
    return [one.score for one in position.table.players]


@pytest.mark.parametrize("title", RECIPES)
def test_it_plays_and_keeps_its_secrets(tmp_path, title):
    subject = Subject(load_game(written(tmp_path, *RECIPES[title])), 2, compiled=False)
    plain_rules_play(subject)
    for check in ("secrets_stay_secret", "order_of_play_keeps_secrets"):
        CHECKS[check](subject)


def test_a_drafted_hand_moves_on_and_a_pair_scores(start):
    position = start("Draft")
    first, second = position.table.players
    first.hand, second.hand = ["glove", "pearl", "pearl"], ["shell", "glove", "shell"]
    position.play("keep Glove", "keep Shell", "keep Glove", "keep Pearl")
    assert scores(position) == [0 + 5, 1 + 2]


def test_the_highest_bidder_alone_pays(start):
    position = start("Bid")
    position.play("bid 3", "bid 5")
    assert [one.coins for one in position.table.players] == [12, 7]
    assert scores(position)[0] == 0 < scores(position)[1]


@pytest.mark.parametrize(("answer", "points"), [("block with Shield", 0), ("pass", 3)])
def test_a_shield_stops_a_hit(start, answer, points):
    position = start("React")
    first, second = position.table.players
    first.hand, second.hand = ["axe"], ["shield"]
    position.play("swing Axe", "hit Seat 2", answer)
    assert scores(position) == [points, 0]


def test_a_worker_needs_a_free_site_and_its_price(start):
    position = start("Place workers")
    position.play("work at the Forest")
    assert list(position.moves()) == ["work at the Copse", "work at the Well", "pass"]


def test_a_move_is_no_longer_than_the_roll(start):
    towns = {move.removeprefix("go to ") for move in start("Move on a map").moves()}
    assert towns in ({"Port", "Ford", "Mill"}, {"Port", "Ford", "Mill", "Keep", "Abbey"})
