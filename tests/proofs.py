"""Whole studies, repeated on seed after seed, against answers that are known exactly.

Each function plays one repeat in a scratch folder, and says what happened in it.
"""

import tempfile
from bisect import bisect
from collections import defaultdict
from pathlib import Path
from statistics import fmean

from scipy.special import betaincinv

import simkit
from tests.exact import exact_pig, pig_lengths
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


def right_size(share, half_width):
    """The fewest games whose interval is that narrow, if they show exactly the true share."""

    def is_enough(games):
        hits = share * games
        low, high = betaincinv([hits, hits + 1], [games - hits + 1, games - hits], [0.025, 0.975])
        return high - low <= 2 * half_width

    return bisect(range(1, 10**7), False, key=is_enough) + 1


def stopping_early(folder, seed):
    share = simkit.run("pig", until=3, seed=seed, out=folder / "share", **PIG)
    mean = simkit.run("pig", until="turns=0.3", seed=seed, out=folder / "mean", **PIG)
    variance = sum(chance * (turns - TURNS) ** 2 for turns, chance in pig_lengths().items())
    return {
        "a share is covered after --until": covers(finding(share, "win_share", seat=1), FIRST_WINS),
        "its games, against the right size": share.answer["games"] / right_size(FIRST_WINS, 0.03),
        "a mean is covered after --until": covers(finding(mean, "turns"), TURNS),
        "its games too": mean.answer["games"] / (variance * (1.96 / 0.3) ** 2),
    }


def stopping_a_comparison_early(folder, seed):
    played = simkit.compare("pig", set="goal=90", until=2, seed=seed, out=folder, **PIG)
    found = finding(played, "win_share", against="base", seat=1)
    exact = exact_pig(90, (20, 20))[0] - FIRST_WINS
    return {"a difference is covered after --until": covers(found, exact)}


OWN_METRICS = {
    "if(turns > 36, 1, 0)": lambda turns: turns > 36,
    "100 - 1000 * (turns > 36)": lambda turns: 100 - 1000 * (turns > 36),
    "greatest(turns - 36, 0)": lambda turns: max(turns - 36, 0),
    "floor(turns / 37) / 1000": lambda turns: turns // 37 / 1000,
    "1000 / 7": lambda turns: 1000 / 7,
    "pow(10, 30) * turns": lambda turns: 1e30 * turns,
    "1e12 + turns": lambda turns: 1e12 + turns,
}


def exact_mean(text):
    of, lengths = OWN_METRICS[text], pig_lengths()
    return of(20) + sum(chance * (of(turns) - of(20)) for turns, chance in lengths.items())


def own_metrics(folder, seed):
    found, named = {}, {f"own_{place}": text for place, text in enumerate(OWN_METRICS)}
    for games in (20, 300, 5000):
        out = folder / str(games)
        played = simkit.run("pig", metrics=named, games=games, seed=seed, out=out, **PIG)
        for name, text in named.items():
            found[f"{text} in {games} games"] = covers(finding(played, name), exact_mean(text))
    return found


def games_needed(folder, seed):
    """The true difference is anywhere from nothing to twice the tolerance."""
    options = {"set": f"head_start.1={seed % 3}", "tolerance": 2.5 + seed % 5, **LUCKY}
    played = simkit.run(LUCKY_ROLL, games=300 * (1 + seed % 7), seed=seed, out=folder, **options)
    needed = finding(played, "win_share", seat=1)["games_needed"]
    if not needed:
        return {}
    longer = simkit.resume(folder, games=played.answer["games"] + needed, no_report=True)
    verdict = finding(longer, "win_share", seat=1)["verdict"]
    return {"the games needed settle it": verdict != "unclear"}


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
    """For each thing, its mean over the repeats that spoke of it, and how many did."""
    seen = defaultdict(list)
    for seed in range(repeats):
        with tempfile.TemporaryDirectory() as scratch:
            for name, value in proof(Path(scratch) / "a", seed).items():
                seen[name].append(value)
    return {name: (fmean(values), len(values)) for name, values in seen.items()}


PROOFS = (
    levels_and_differences,
    rotated_bots,
    stopping_early,
    stopping_a_comparison_early,
    own_metrics,
    games_needed,
    a_game_against_itself,
    planted_cards,
    planted_handicap,
)
