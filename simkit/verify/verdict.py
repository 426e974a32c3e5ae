"""Runs every check on a game, and keeps what each found."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from simkit.schema.errors import BadInput

from . import repeatability, soundness
from .checks import CHECKS
from .evidence import replay
from .subject import Doubt, Fault, Subject, described

Check = Callable[[Subject], None]
Status = Literal["passed", "doubtful", "failed", "skipped"]


@dataclass(frozen=True)
class Result:
    check: str
    status: Status
    about: str
    players: int | None = None
    """The first count at which it did not pass."""
    message: str = ""
    replay: list[str] = field(default_factory=list)

    def lines(self) -> Iterator[str]:
        yield f"{self.status:<9}{self.check}"
        if self.message:
            details = [f"Expected: {self.about}", f"With {self.players} players, {self.message}"]
            for detail in (*details, *self.replay):
                yield from (f"    {line}" for line in detail.splitlines())


@dataclass(frozen=True)
class Verdict:
    """What `simkit verify` found."""

    game: str
    players: list[int]
    results: list[Result]

    @property
    def passed(self) -> bool:
        return all(result.status != "failed" for result in self.results)

    @property
    def summary(self) -> str:
        statuses = [result.status for result in self.results]
        counts = ", ".join(f"{statuses.count(one)} {one}" for one in dict.fromkeys(statuses))
        return f"{self.game}, with {', '.join(map(str, self.players))} players: {counts}."

    def __str__(self) -> str:
        return "\n".join([*(line for one in self.results for line in one.lines()), self.summary])


def rules_compile(subject: Subject) -> None:
    """The rules compile."""
    try:
        subject.match()
    except BadInput as error:
        raise Fault(str(error).replace("The rules", "the rules", 1)) from None


_FIRST = (soundness.plain_rules_play, rules_compile, soundness.invariants_hold)
"""Every other check would only repeat a failure of one of these."""
_COMPILED_ONLY = (rules_compile, repeatability.same_uncompiled)
_ON_SHIPPED_DATA = (soundness.stand_ins_are_valid, repeatability.same_in_fresh_processes)


def run_checks(subjects: Sequence[Subject], on_result: Callable[[Result], None]) -> Verdict:
    """`subjects` are one game at each player count."""
    results, halted = [], False
    for check in dict.fromkeys((*_FIRST, *CHECKS.values())):
        if halted or (check in _COMPILED_ONLY and not subjects[0].compiled):
            results.append(Result(check.__name__, "skipped", check.__doc__ or ""))
            continue
        shipped = [replace(subject, changed_data=None) for subject in subjects]
        results.append(_result(check, shipped if check in _ON_SHIPPED_DATA else subjects))
        halted = check in _FIRST and results[-1].status == "failed"
        on_result(results[-1])
    return Verdict(subjects[0].game.title, [subject.players for subject in subjects], results)


def _result(check: Check, subjects: Sequence[Subject]) -> Result:
    name, about = check.__name__, check.__doc__ or ""
    result = Result(name, "passed", about)
    for subject in subjects:
        package = subject.loaded.package
        try:
            check(subject)
        except Doubt as doubt:
            result = Result(name, "doubtful", about, subject.players, str(doubt))
        except Fault as fault:
            shown = list(replay(fault.scene, package)) if fault.scene else []
            return Result(name, "failed", about, subject.players, str(fault), shown)
        except Exception as error:
            if not (place := package.blame(error)):
                raise
            return Result(name, "failed", about, subject.players, described(error), [place])
    return result
