import json

import numpy as np

from simkit.bots.neural.packing import unpacked
from simkit.bots.neural.wiring import Wiring
from simkit.training.strangers import Strangers
from tests.support import ROOT, shipped


def draws(game):
    weights = json.loads((ROOT / "strategies" / game / "trained.json").read_text())
    loaded, layout = shipped(game), unpacked(weights["numbers"]).layout
    strangers = Strangers(Wiring(loaded.game, loaded.dataset.data, 4, layout), layout.rows)
    random = np.random.default_rng(0)
    return layout, [strangers.drawn(random) for _ in range(50)]


def test_a_stranger_loses_every_weight_of_its_id_and_none_of_its_data():
    layout, rounds = draws("nova-era")
    assert 5 < rounds.count(None) < 45
    masks = np.concatenate(next(filter(None, rounds)))[:, 0]
    counts = dict(zip([*layout.inputs, *layout.heads], masks, strict=True))
    cards = shipped("nova-era").dataset.data.ids("cards")
    assert {counts[f"cards.{card}"] for card in cards} == {0, 1}
    for card in cards:
        own = (f"develop:cards.{card}", f"flip.1={card}", f"cards.{card}.owner=me")
        assert {counts[name] for name in own if name in counts} == {counts[f"cards.{card}"]}
    assert all(count for name, count in counts.items() if "/" in name or "_features" in name)


def test_the_rows_of_a_short_table_are_always_known():
    assert not any(draws("nefertiti")[1])
