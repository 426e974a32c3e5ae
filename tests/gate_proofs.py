"""Baselines and checks of Lucky Roll, repeated, where the true drift is known exactly."""

import contextlib
import json

import simkit
from tests.exact import lucky_share
from tests.support import LUCKY_ROLL

SIDES = 50
SHIFT = lucky_share(4, SIDES) - lucky_share(0, SIDES)
"""What a head start of four does to seat 1's share. The tolerance is half of it."""


def study_file(folder, games, **more):
    options = {"game": LUCKY_ROLL.as_posix(), "players": 2, "bots": "random", "games": games}
    lines = [f"{key} = {json.dumps(value)}" for key, value in (options | more).items()]
    folder.mkdir(exist_ok=True)
    (folder / "study.toml").write_text("\n".join(lines), encoding="utf-8")
    return folder / "study.toml"


def the_gate(folder, seed):
    """The baseline has about the fewest games that it accepts, and only the shares can drift."""
    tolerances = [str(100 * SHIFT / 2), "score=9", "margin=9"]
    study = study_file(folder, 16_000, seed=seed, set=[f"sides={SIDES}"], tolerance=tolerances)
    options = {"no_report": True, "jobs": 1}
    with contextlib.chdir(folder):
        simkit.baseline(study, out="b.json", **options)
        same, shifted = (
            simkit.check("b.json", seed=seed, set=changes, **options).answer["exit"]
            for changes in ([], ["head_start.1=4"])
        )
    return {
        "an unchanged game passes its check": same == 0,
        "an unchanged game is said to drift": same == 1,
        "a shift of twice the tolerance is caught": shifted == 1,
    }
