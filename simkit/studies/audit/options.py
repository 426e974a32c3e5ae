"""The options of `simkit audit`."""

from simkit.schema.options import Count, Option, Switch, Via
from simkit.schema.parsers import MAX_GAMES, SWITCH, Number, fraction, whole
from simkit.schema.question import GameStudy
from simkit.studies.options import Varying

MINUTES = 10
NOT_TAKEN = ("record", "until", "retrain", "retrain_games", "trainings", "by", "where", "metrics")
"""It decides these for itself, test by test."""
_BY_THE_CLOCK = "what the minutes allow"


class AuditOptions(GameStudy):
    """Find what is wrong with a game, and what would mend it.

    It needs only the rules, and trains a bot if the game has none.
    """

    example = "nefertiti --minutes 10"
    players = GameStudy.players.but(usual="all")
    bots = GameStudy.bots.but(help="The one bot that plays.", usual="trained, or else a new one")
    minutes: Option[Number, float] = Option(
        fraction(0.01, 100_000), "About how long to take.", "M", usual=f"{MINUTES}"
    )
    vary = Varying.vary.but(help="A value that a fix may change. Also KEY=A,B,C and just KEY.")
    no_fix: Switch = Option(SWITCH, "Only find the problems.")
    games = GameStudy.games.but(
        help="For all its tests together, in place of --minutes. It then repeats exactly.",
        default=lambda _options: 1,
        usual=_BY_THE_CLOCK,
    )
    training_games: Count = Option(
        whole(1, MAX_GAMES), "For its bot to learn each count.", "N", usual=_BY_THE_CLOCK
    )
    relearning_games: Count = Option(
        whole(1, MAX_GAMES), "For each time that a bot relearns a count.", "N", usual=_BY_THE_CLOCK
    )
    record, until = GameStudy.record.but(via=Via(0)), GameStudy.until.but(via=Via(0))
    retrain, trainings = GameStudy.retrain.but(via=Via(0)), GameStudy.trainings.but(via=Via(0))
    retrain_games, by = GameStudy.retrain_games.but(via=Via(0)), GameStudy.by.but(via=Via(0))
    where, metrics = GameStudy.where.but(via=Via(0)), GameStudy.metrics.but(via=Via(0))

    @property
    def unsettled(self) -> tuple[str, ...]:
        return ("games",) if self.minutes else ()
