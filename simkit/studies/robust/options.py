"""The options of `simkit robust`."""

from simkit.schema.options import Count, Option
from simkit.schema.parsers import whole
from simkit.schema.question import OnSets, Seated


class RobustOptions(OnSets, Seated):
    """See which findings survive other stand-in values."""

    example = "nefertiti --sets 10 --games 5000"
    sets = OnSets.sets.but(parser=whole(1, 1000), help="Other sets of stand-ins.", default=20)
    draws: Count = Option(whole(0, 100), "Draws of each part by itself, to rank them.", "N", 3)
