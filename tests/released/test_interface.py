"""Whatever a release named is still there. tests/fixtures/release-1/interface.json lists it."""

import json

import pytest

from tests.released import cases

RELEASED = json.loads((cases.RELEASE / "interface.json").read_text(encoding="utf-8"))
ADDED = {"names": {}, "keywords": {}, "flags": {}}
"""What has become public since. Each entry is a promise, so it is listed here on purpose."""
for part, data, blank in (("keywords", "data", "blank"), ("flags", "--data", "--blank")):
    for name in (name for name, own in RELEASED[part].items() if data in own):
        ADDED[part].setdefault(name, []).append(blank)
for part, prefix in (("keywords", ""), ("flags", "--")):
    for name in (name for name, own in RELEASED[part].items() if f"{prefix}retrain" in own):
        ADDED[part].setdefault(name, []).append(f"{prefix}trainings")
    for name in ("baseline", "accept"):
        ADDED[part].setdefault(name, []).append(f"{prefix}tolerance")
ADDED["names"]["simkit.Batch"] = ["view", "rewards"]
ADDED["names"]["simkit.Position"] = ["wins", "table", "call"]
ADDED["keywords"]["new"], ADDED["flags"]["new"] = ["like", "from_"], ["--like", "--from"]
ADDED["names"]["simkit.kernel"] = ["Measure", "Peak"]
ADDED["keywords"]["train"] += ["against", "features", "teacher", "width"]
ADDED["flags"]["train"] += ["--against", "--features", "--teacher", "--width"]
ADDED["names"]["simkit"] = ["audit"]
ADDED["keywords"]["audit"] = [
    *("game", "players", "bots", "set", "data", "blank", "seed", "tolerance", "minutes", "games"),
    *("training_games", "relearning_games", "vary", "no_fix"),
    *("out", "jobs", "scheduler", "dry_run", "no_compile", "no_report"),
]
ADDED["flags"]["audit"] = [
    f"--{one.replace('_', '-')}" for one in (*ADDED["keywords"]["audit"][1:], "json")
] + ["-h", "{GAME}"]
for name, own in (("balance", ["sets", "no_retrain"]), ("sweep", ["goal"])):
    ADDED["keywords"][name] += own
    ADDED["flags"][name] += [f"--{one.replace('_', '-')}" for one in own]
ADDED["keywords"]["Batch"] = ["data", "blank", "gigabytes"]


@pytest.mark.parametrize(
    ("part", "present"),
    [("names", cases.public_names), ("keywords", cases.keywords), ("flags", cases.flags)],
)
def test_the_public_interface_is_the_released_one_and_what_was_added(part, present):
    released, added = RELEASED[part], ADDED[part]
    listed = {name: {*released.get(name, ()), *added.get(name, ())} for name in released | added}
    assert {name: set(own) for name, own in present().items()} == listed


@pytest.mark.parametrize("game", cases.SHIPPED)
def test_a_game_keeps_its_data_keys_features_and_actions(game):
    assert cases.names(game) == RELEASED["games"][game]


def test_a_run_stores_every_released_key(run):
    ((game, keys),) = RELEASED["run.json"].items()
    assert set(keys) <= set(cases.stored_keys(run(game, bots="random", games=1).path))
