"""The public functions, each named after its command. `simkit` exports them.

Each takes its command's options. Bad input raises `BadInput` before anything is written.
`WorkFailed` and `KeyboardInterrupt` leave what was finished, for `resume`.
"""

from collections.abc import Callable
from typing import ParamSpec, TypeVar, cast

from simkit.engine.batch import Batch as Batch
from simkit.schema.commands import Command, ExportOptions, NewOptions, VerifyOptions
from simkit.schema.errors import BadInput as BadInput
from simkit.schema.errors import WorkFailed as WorkFailed
from simkit.schema.errors import system_failures
from simkit.studies import files, running
from simkit.studies.answers import Answers
from simkit.studies.audit.options import AuditOptions
from simkit.studies.balance.options import BalanceOptions
from simkit.studies.cards.options import CardsOptions
from simkit.studies.check.options import AcceptOptions, BaselineOptions, CheckOptions
from simkit.studies.compare.options import CompareOptions
from simkit.studies.options import ResumeOptions, StudyOptions
from simkit.studies.robust.options import RobustOptions
from simkit.studies.run.options import RunOptions
from simkit.studies.sweep.options import SweepOptions
from simkit.studies.tournament.options import TournamentOptions
from simkit.training import command as training
from simkit.training.options import TrainOptions
from simkit.verify.position import Position as Position
from simkit.verify.verdict import verify

from . import new_files
from .stored import Run as Run
from .stored import open_run as open_run

_Given = ParamSpec("_Given")
_Options = TypeVar("_Options", bound=Command)
_Result = TypeVar("_Result")


def _function(
    options: Callable[_Given, _Options], work: Callable[[_Options], _Result], name: str = ""
) -> Callable[_Given, _Result]:
    def function(*arguments: _Given.args, **keywords: _Given.kwargs) -> _Result:
        with system_failures():
            return work(options(*arguments, **keywords))

    declared = cast(type[Command], options)
    function.__name__ = function.__qualname__ = name or declared.command()
    function.__doc__, vars(function)["__signature__"] = declared.__doc__, declared.signature()
    return function


def _study(
    options: Callable[_Given, _Options], work: Callable[[_Options], Answers] = running.carry_out
) -> Callable[_Given, Run]:
    return _function(options, lambda parsed: Run(work(parsed)))


audit = _study(AuditOptions)
run = _study(RunOptions)
compare = _study(CompareOptions)
sweep = _study(SweepOptions)
balance = _study(BalanceOptions)
cards = _study(CardsOptions)
robust = _study(RobustOptions)
tournament = _study(TournamentOptions)
baseline = _study(BaselineOptions)
check = _study(CheckOptions)
accept = _study(AcceptOptions)
study = _study(StudyOptions, files.study)
resume = _study(ResumeOptions, running.resume)
train = _function(TrainOptions, training.train)
export = _function(ExportOptions, new_files.export)
new = _function(NewOptions, new_files.new)
verify_game = _function(VerifyOptions, verify, "verify_game")
