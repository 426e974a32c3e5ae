"""The functions behind the commands. `simkit` exports the public ones."""

from simkit.engine.batch import Batch
from simkit.schema.errors import BadInput, WorkFailed
from simkit.verify.position import Position

from .checking import accept, baseline, check
from .exporting import export
from .resuming import resume
from .starting import new
from .stored import Run, open_run, report
from .study_files import study
from .studying import balance, cards, compare, robust, run, sweep, tournament
from .training import train
from .verifying import verify_game

__all__ = [
    "BadInput",
    "Batch",
    "Position",
    "Run",
    "WorkFailed",
    "accept",
    "balance",
    "baseline",
    "cards",
    "check",
    "compare",
    "export",
    "new",
    "open_run",
    "report",
    "resume",
    "robust",
    "run",
    "study",
    "sweep",
    "tournament",
    "train",
    "verify_game",
]
