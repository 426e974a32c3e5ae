"""The functions behind the commands. `simkit` exports the public ones."""

from simkit.play.batch import Batch
from simkit.schema.errors import BadInput, WorkFailed

from .checking import accept, baseline, check
from .resuming import resume
from .stored import Run, open_run, report
from .study_files import study
from .studying import balance, cards, compare, robust, run, sweep, tournament
from .training import train

__all__ = [
    "BadInput",
    "Batch",
    "Run",
    "WorkFailed",
    "accept",
    "balance",
    "baseline",
    "cards",
    "check",
    "compare",
    "open_run",
    "report",
    "resume",
    "robust",
    "run",
    "study",
    "sweep",
    "tournament",
    "train",
]
