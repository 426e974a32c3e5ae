"""The options of `simkit tournament`."""

from simkit.schema.question import GameStudy


class TournamentOptions(GameStudy):
    """Find who beats whom, and whether one plan dominates.

    Every mix of the bots plays `games` times in every seating, on shared deals.
    """

    example = "nefertiti --bots greedy,hoarder,spoiler --games 2000"
    bots = GameStudy.bots.but(
        help="Names or paths.", metavar="A,B,C", usual="random, greedy, trained and search"
    )
