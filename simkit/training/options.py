"""The options of `simkit train`."""

from simkit.schema.commands import Changing, Counted, OfGame, Seeded, Writing
from simkit.schema.options import Count, Option
from simkit.schema.parsers import MAX_GAMES, PLACE, Number, Place, fraction, whole

MARGIN_AGAINST_THE_GAME = 0.1
"""Where only a win counts, points may show the way to it, but must never outweigh it."""


class TrainOptions(Writing, Changing, Seeded, Counted, OfGame):
    """Learn a game by self-play.

    Without `from_`, each player count goes on from the one before. After a `KeyboardInterrupt`
    or `WorkFailed` the folder holds the best checkpoint so far.
    """

    example = "nefertiti --set seal_points=6 --from trained --minutes 1"
    games: Count = Option(whole(1, MAX_GAMES), "The budget at each count. It repeats exactly.", "N")
    minutes: Option[Number, float] = Option(fraction(0.01, 100_000), "The time to take.", "M", 2)
    margin: Option[Number, float] = Option(
        fraction(0, 10),
        "How much the score margin counts beside winning. In a solo or co-operative game that "
        f"can be lost, the default is {MARGIN_AGAINST_THE_GAME}.",
        "W",
        3,
    )
    from_: Option[Place, Place | None] = Option(PLACE, "Go on from these weights.", "BOT")
