"""The functions behind the commands. `simkit` exports the public ones."""

from simkit.play.batch import Batch
from simkit.schema.errors import BadInput, WorkFailed

from .running import run, tournament
from .stored import Run, open_run
from .training import train

__all__ = ["BadInput", "Batch", "Run", "WorkFailed", "open_run", "run", "tournament", "train"]
