"""Whole studies, repeated on seed after seed, against answers that are known exactly.

Each function plays one repeat in a scratch folder, and says what happened in it.
"""

import tempfile
from collections import Counter
from pathlib import Path

import simkit
from tests.exact import exact_pig
from tests.support import LUCKY_ROLL, finding

QUIET = {"no_report": True, "jobs": 1}
PIG = {"record": "summary", "bots": "hold:at=20", **QUIET}
LUCKY = {"players": 2, "bots": "random", **QUIET}
FIRST_WINS, TURNS = exact_pig(100, (20, 20))


def covers(found, exact):
    return found["low"] <= exact <= found["high"]


def levels_and_differences(folder, seed):
    played = simkit.compare("pig", set="goal=90", games=1000, seed=seed, out=folder, **PIG)
    wins, turns = exact_pig(90, (20, 20))
    return {
        "a win share is covered": covers(finding(played, "win_share", "base", seat=1), FIRST_WINS),
        "a mean is covered": covers(finding(played, "turns", "base"), TURNS),
        "a difference of shares is covered": covers(
            finding(played, "win_share", against="base", seat=1), wins - FIRST_WINS
        ),
        "a difference of means is covered": covers(
            finding(played, "turns", against="base"), turns - TURNS
        ),
    }


def rotated_bots(folder, seed):
    options = PIG | {"bots": "hold:at=15,hold:at=25"}
    played = simkit.run("pig", games=1000, seed=seed, out=folder, **options)
    exact = (exact_pig(100, (15, 25))[0] + 1 - exact_pig(100, (25, 15))[0]) / 2
    found = finding(played, "win_share", bot="hold:at=15")
    return {"a rotated bot's share is covered": covers(found, exact)}


def stopping_early(folder, seed):
    played = simkit.run("pig", until=3, games=10_000, seed=seed, out=folder, **PIG)
    found = finding(played, "win_share", seat=1)
    return {"a share is covered after --until": covers(found, FIRST_WINS)}


def a_game_against_itself(folder, seed):
    """With tolerances of next to nothing, every false alarm that could be raised is."""
    options = {**PIG, "record": "full", "games": 500}
    runs = [simkit.run("pig", seed=2 * seed + n, out=folder / str(n), **options) for n in (0, 1)]
    tiny = {one["metric"]: 1e-9 for one in runs[0].findings}
    both = simkit.compare(*runs, tolerance=tiny, out=folder / "both", no_report=True)
    judged = [one for one in both.findings if "against" in one]
    return {"anything is called changed": any(one["verdict"] == "beyond" for one in judged)}


def planted_cards(folder, seed):
    planted = {"charms.acorn.points": 7, "charms.bell.points": 0}
    played = simkit.cards(LUCKY_ROLL, set=planted, games=1000, seed=seed, out=folder, **LUCKY)
    worths = {one["by"]["item"]: one for one in played.findings if one["metric"] == "worth"}
    flagged = {item for item, one in worths.items() if one["verdict"] == "beyond"}
    return {
        "cards finds the strong card and the blank": {"acorn", "bell"} <= flagged,
        "cards flags any other": bool(flagged - {"acorn", "bell"}),
        "twin cards come out equal": worths["coin"]["estimate"] == worths["dice"]["estimate"],
    }


def planted_handicap(folder, seed):
    options = {"set": "head_start.1=7", "vary": "head_start.2=0..15", "games": 4000}
    played = simkit.balance(LUCKY_ROLL, seed=seed, out=folder, **options, **LUCKY)
    return {"balance finds the compensation": played.answer["balance"]["best"] == "head_start.2=7"}


def repeated(proof, repeats):
    """How often each thing happened, as a share of the repeats."""
    counts = Counter()
    for seed in range(repeats):
        with tempfile.TemporaryDirectory() as scratch:
            counts.update(
                {name: int(hit) for name, hit in proof(Path(scratch) / "a", seed).items()}
            )
    return {name: count / repeats for name, count in counts.items()}


PROOFS = (
    levels_and_differences,
    rotated_bots,
    stopping_early,
    a_game_against_itself,
    planted_cards,
    planted_handicap,
)
