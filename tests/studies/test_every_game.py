"""Each what-if, on each shipped game and up the ladder, at the smallest size."""

import pytest

from simkit.bots.restrict import Selectable
from simkit.data.changes import apply_changes
from simkit.data.rules import build_setting
from simkit.schema.changes import parse_changes
from simkit.schema.errors import BadInput
from tests.support import games_with, shipped


def movable_key(loaded):
    for key, entry in loaded.dataset.values.items():
        if type(entry.value) is int:
            try:
                changed = apply_changes(loaded.dataset, parse_changes(f"{key}+=1"))
                build_setting(loaded.game, changed, max(loaded.game.players))
            except BadInput:
                continue
            return key
    raise AssertionError("no number can be raised by one")


def questions(loaded):
    key = movable_key(loaded)
    yield "compare", {"set": f"{key}+=1"}
    yield "sweep", {"vary": f"{key}+=0..1"}
    yield "balance", {"vary": f"{key}+=0..1"}
    if items := list(Selectable(loaded.game, loaded.dataset.data).items):
        yield "cards", {"items": [items[0], items[-1]], "experiment": "both"}
    if loaded.dataset.stand_ins():
        yield "robust", {"sets": 1, "draws": 0}


@pytest.mark.parametrize("name", games_with("nefertiti", "baghdad"))
def test_every_what_if_works_on_every_game(ask, name):
    for kind, options in questions(shipped(name)):
        played = ask(kind, name, bots="random", games=24, **options)
        assert played._answers.each[0].analysis.answer.key, kind
        assert not played.answer["partial"]


@pytest.mark.slow
def test_every_what_if_climbs_the_ladder(ask):
    for kind, options in questions(shipped("nefertiti")):
        played = ask(kind, "nefertiti", players=3, games=6, ladder=True, **options)
        assert {len(one["estimates"]) for one in played.answer["ladder"]} == {5}, kind
        assert "across greedy, trained, trained-2, trained-3 and search" in str(played.answer)
