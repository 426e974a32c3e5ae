"""Whether audits find flaws that were planted in a fair game, and how long real ones take."""

import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np

import simkit
from simkit.data.changes import apply_changes
from simkit.registry.games import load_game
from simkit.schema.changes import parse_changes

from .measure import ROOT
from .tables import heading, row

BAZAAR, AUDITS, MINUTES = ROOT / "tests" / "bazaar", 40, 0.25
FAIRNESS = ("seat", "start", "item")


def _priced(data):
    return all(ware["cost"] == ware["points"] for ware in data["wares"].values())


def halfway_leader_wins(data, games=200_000):
    """Worked out apart from simkit: each takes the better die, and spends all but an odd coin."""
    rolls = np.random.default_rng(0).integers(1, 7, (data["rounds"], 2, 2, games))
    worth, coins, leads = np.zeros((2, games), int), np.zeros((2, games), int), []
    for earned in rolls.max(axis=1):
        coins += earned
        worth, coins = worth + coins * (coins > 1), coins * (coins == 1)
        worth += (worth - worth.min(axis=0)) * data["interest"] // 100
        leads.append(np.sign(worth[0] - worth[1]))
    halfway = leads[data["rounds"] // 2 - 1]
    return np.mean((1 + halfway * leads[-1])[halfway != 0] / 2)


PLANTED = {
    "A seat's bonus": (
        {"head_start.1": 3},
        ("seat", "seat 1"),
        lambda data: data["head_start"][0] == data["head_start"][1],
    ),
    "An underpriced card": ({"wares.silk.cost": 3}, ("item", "silk"), _priced),
    "A dead card": ({"wares.wine.cost": 7}, ("item", "wine"), _priced),
    "A dominant action": (
        {"farm_bonus": 5},
        ("action", "farm"),
        lambda data: abs(data["farm_bonus"] - data["fish_bonus"]) <= 1,
    ),
    "Interest on a lead": (
        {"interest": 40},
        ("snowball", "score_track"),
        lambda data: halfway_leader_wins(data) < 0.8125,
    ),
    "A stall": (
        {"closing_roll": 2},
        ("stall", "endless games"),
        lambda data: not data["closing_roll"],
    ),
}
"""The change, the problem, and what it takes to mend it. That follows from the rules."""


def audited(game, **options):
    began = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder:
        answer = simkit.audit(game, out=folder, **options).answer
    return answer, time.perf_counter() - began


def _audits(changes, count):
    """Two at a time, each on one core."""
    options = {"players": 2, "set": changes, "minutes": MINUTES, "jobs": 1}
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        runs = [pool.submit(audited, BAZAAR, seed=seed, **options) for seed in range(count)]
    return [one.result() for one in runs]


def planted(_repeats, audits=AUDITS):
    audited(BAZAAR, players=2, minutes=0.02, no_fix=True)  # It compiles.
    heading("Planted flaw", "Named first", "Confirmed fixes", "That mend it", "Longest, seconds")
    for name, (changes, wanted, is_mended) in PLANTED.items():
        counts, (answers, seconds) = Counter(), zip(*_audits(changes, audits), strict=True)
        for first in (problem for one in answers for problem in one["problems"][:1]):
            if (first["kind"], first["subject"]) != wanted:
                continue
            counts["first"] += 1
            if (fix := first["fix"]) and fix["confirmed"]:
                data = apply_changes(load_game(BAZAAR).dataset, parse_changes(changes | fix["set"]))
                counts.update(confirmed=1, mended=is_mended(data.data))
        found = (counts[key] for key in ("confirmed", "mended"))
        row(name, f"{counts['first']} of {audits}", *found, f"{max(seconds):.0f}")
    answers = (answer for answer, _ in _audits({}, audits))
    false = sum(any(one["kind"] in FAIRNESS for one in own["problems"]) for own in answers)
    print(f"\nWith no flaw, {false} of {audits} audits report a problem of fairness or of an item.")


def audits(_repeats):
    heading(
        "Game", "Minutes asked", "Taken", "Problems", "Fixes", "Unclear: seats, starts", "Others"
    )
    for game, minutes in {ROOT / "examples" / "borough": 10, "nefertiti": 10, "ezra": 27}.items():
        answer, seconds = audited(game, minutes=minutes)
        checked = [one for one in answer["checked"] if one["result"] != "not applicable"]
        groups = ([one for one in checked if (one["kind"] in FAIRNESS[:2]) == it] for it in (1, 0))
        unclear = (
            f"{sum(one['result'] == 'unclear' for one in own)} of {len(own)}" for own in groups
        )
        fixes = sum(bool(one["fix"] and one["fix"]["confirmed"]) for one in answer["problems"])
        row(
            Path(game).name,
            minutes,
            f"{seconds / 60:.1f}",
            len(answer["problems"]),
            fixes,
            *unclear,
        )
