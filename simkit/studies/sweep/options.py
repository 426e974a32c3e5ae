"""The options of `simkit sweep`."""

from simkit.schema.question import OnSets
from simkit.studies.options import Varying


class SweepOptions(OnSets, Varying):
    """See how the metrics move with some values."""

    example = "nefertiti --vary seal_points=0..6 --bots greedy"
    vary = Varying.vary.but(help=f"{Varying.vary.help} The key BOT:OPTION is a bot's option.")
