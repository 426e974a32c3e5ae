"""The options of `simkit baseline`, `check` and `accept`."""

from pathlib import Path

from simkit.schema.commands import Changing, Command, Placing, Seeded
from simkit.schema.options import NewPath, Option, required
from simkit.schema.parsers import FILES, PATH, Number, Place, Places, Tolerances, fraction
from simkit.schema.question import Reading
from simkit.studies.options import OfStudyFile, Resized
from simkit.studies.run.options import RunOptions

ASKED_AS = RunOptions


class Storing(Resized):
    tolerance: Option[Tolerances, dict[str, float]] = Reading.tolerance.but(usual="the study's")


class BaselineOptions(Storing, OfStudyFile):
    """Store a study's main metrics, to check against later."""

    example = "study.toml --out baseline.json"
    out: Option[Place, Path] = required(PATH, "The new baseline, such as baseline.json.", "FILE")


class _OfBaselines(Command, kw_only=False):
    baselines: Option[Places, tuple[str, ...]] = required(
        FILES, "JSON files, or GAME/NAME under experiments.", "BASELINE..."
    )


class CheckOptions(Placing, Changing, Seeded, Resized, _OfBaselines):
    """Check whether balance has drifted from baselines.

    The result's `answer["exit"]` is 0 for no drift, 1 for drift and 3 for cannot tell.
    """

    example = "baseline.json --set seal_points=5 --junit junit.xml"
    games = Resized.games.but(help="The budget.", usual="twice the baseline's games")
    tolerance: Option[Tolerances, dict[str, float]] = Reading.tolerance.but(usual="the baseline's")
    widen: Option[Number, float] = Option(
        fraction(0.01, 1000), "Multiply every tolerance, for a quick check.", "FACTOR", 1
    )
    junit: NewPath = Option(PATH, "Write JUnit XML.", "FILE")
    summary: NewPath = Option(PATH, "Write a Markdown summary.", "FILE")
    history: NewPath = Option(PATH, "Add to this history, and draw each metric over time.", "FILE")


class AcceptOptions(Storing, Command, kw_only=False):
    """Accept a drift: make a baseline again from the game as it is."""

    example = "baseline.json"
    file: Option[Place, Path] = required(PATH, "The file to replace.", "BASELINE")
