"""The functions behind the commands. `simkit` exports the public ones."""

from simkit.play.batch import Batch
from simkit.schema.errors import BadInput, WorkFailed
from simkit.verify.position import Position

from .exporting import export
from .running import run, tournament
from .starting import new
from .stored import Run, open_run
from .training import train
from .verifying import verify_game

__all__ = ["BadInput", "Batch", "Run", "WorkFailed", "open_run", "run", "tournament", "train"]
__all__ += ["Position", "export", "new", "verify_game"]
