"""The options of `simkit balance`."""

from dataclasses import replace

from simkit.schema.options import Count, Option, Switch, Texts
from simkit.schema.parsers import SWITCH, TEXTS, texts, whole
from simkit.schema.question import GAMES, OnSets
from simkit.schema.selectors import FAIR, FAIR_SEATS
from simkit.studies.options import Varying


class BalanceOptions(OnSets, Varying):
    """Find the values that meet your goals."""

    example = "nefertiti --vary purses.four.1=6..10 --vary purses.four.4=8..12 --goal fair-seats"
    goal: Texts = Option(
        replace(TEXTS, read=lambda given, flag: texts(given or FAIR_SEATS, flag)),
        f"{FAIR_SEATS}, {FAIR}TRAIT, or a range: turns=50..60.",
        "GOAL",
        (FAIR_SEATS,),
        FAIR_SEATS,
    )
    search_games: Count = Option(
        whole(1, 10**9),
        "The most that a candidate plays.",
        "N",
        lambda options: min(options.games, GAMES),
        f"--games, up to {GAMES:,}",
    )
    no_retrain: Switch = Option(SWITCH, "Do not confirm the winner with bots that relearn it.")
