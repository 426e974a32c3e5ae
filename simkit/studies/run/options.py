"""The options of `simkit run`."""

from simkit.schema.options import Option, Texts
from simkit.schema.parsers import TEXTS
from simkit.schema.question import OnSets, Seated


class RunOptions(OnSets, Seated):
    """Play many games, and report on their balance."""

    example = "nefertiti --players 3-4 --games 1e5 --set seal_points=5"
    limits: Texts = Option(TEXTS, "An absolute limit, such as win_share[seat]=..30%.", "RANGE")
