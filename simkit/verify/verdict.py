"""Runs every check on a game. Each takes a `Subject`, and raises `Fault` with what it found."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from simkit.compiler.calling import RuleFault
from simkit.compiler.supervision import described
from simkit.engine.compiling import machine_code
from simkit.registry.games import load_game
from simkit.report.terminal import compiling_notice
from simkit.schema.commands import VerifyOptions
from simkit.schema.errors import BadInput

from . import fairness, repeatability, secrecy, soundness, storage
from .evidence import replay
from .subject import Doubt, Fault, Subject

Check = Callable[[Subject], str | None]
"""One that passes may give a note on what it tried."""
Status = Literal["passed", "doubtful", "failed", "skipped"]
_LEAST_STEPS = 600

CHECKS: dict[str, Check] = {
    check.__name__: check
    for check in (
        soundness.invariants_hold,
        soundness.stand_ins_are_valid,
        soundness.extreme_values_play,
        soundness.games_stop_at_the_cap,
        soundness.actions_are_well_formed,
        soundness.positions_have_words,
        soundness.ledger_is_never_read,
        soundness.grants_are_sound,
        secrecy.secrets_stay_secret,
        secrecy.order_of_play_keeps_secrets,
        secrecy.chance_is_a_step,
        repeatability.same_in_fresh_processes,
        repeatability.same_in_any_pieces,
        repeatability.no_stream_repeats,
        repeatability.extreme_seeds_repeat,
        repeatability.same_uncompiled,
        fairness.equal_moves_are_equally_likely,
        fairness.seatings_are_fair,
        fairness.ties_are_ranked_and_shared,
        storage.headlines_follow_from_rows,
    )
}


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
        if self.message and self.status == "passed":
            yield f"    {self.message}"
        elif self.message:
            count = f"{self.players} player{'s' * (self.players != 1)}"
            details = [f"Expected: {self.about}", f"With {count}, {self.message}"]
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
        players = f"{', '.join(map(str, self.players))} player{'s' * (max(self.players) > 1)}"
        return f"{self.game}, with {players}: {counts}."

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
            if (note := check(subject)) and result.status == "passed":
                result = replace(result, message=note)
        except Doubt as doubt:
            result = Result(name, "doubtful", about, subject.players, str(doubt))
        except Fault as fault:
            shown = list(replay(fault.scene, package)) if fault.scene else []
            return Result(name, "failed", about, subject.players, str(fault), shown)
        except Exception as error:
            places = [place] if (place := package.blame(error)) else []
            if not places and not isinstance(error, RuleFault):
                raise
            return Result(name, "failed", about, subject.players, described(error), places)
    return result


def verify(options: VerifyOptions) -> Verdict:
    loaded = load_game(options.game)
    counts = options.players or loaded.game.players
    dataset, changes = loaded.changed(options.set, options.data, blank=options.blank)
    typed = [str(change) for change in changes]
    subjects = [
        Subject(loaded, count, dataset, not options.no_compile, _LEAST_STEPS, typed)
        for count in counts
    ]
    for subject in subjects:  # Bad data and bad bot files are bad input, as in any command.
        assert subject.setting and subject.mixed_bots
    machine_code(loaded.package, False, compiling_notice("simkit's driver"))
    return run_checks(subjects, options.on_result or (lambda _result: None))
