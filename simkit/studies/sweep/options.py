"""The options of `simkit sweep`."""

from simkit.schema.options import Option, Texts
from simkit.schema.parsers import TEXTS
from simkit.schema.question import OnSets
from simkit.schema.selectors import FAIR, FAIR_SEATS
from simkit.studies.options import Varying


class SweepOptions(OnSets, Varying):
    """See how the metrics move with some values."""

    example = "nefertiti --vary seal_points=0..6 --bots greedy"
    vary = Varying.vary.but(help=f"{Varying.vary.help} The key BOT:OPTION is a bot's option.")
    goal: Texts = Option(
        TEXTS,
        f"Name the best value for {FAIR_SEATS}, {FAIR}TRAIT, or a range: turns=50..60.",
        "GOAL",
    )
