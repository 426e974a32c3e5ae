"""The options of the commands that serve every kind of study, and of kinds that vary values."""

from collections.abc import Iterable, Mapping
from typing import Any

from simkit.schema.commands import Command, OfRun, Playing
from simkit.schema.options import Count, Option, Options, required
from simkit.schema.parsers import MAX_VARIANTS, PLACE, Parser, Place, texts, whole
from simkit.schema.question import Asking, Reading, Seated, Sized
from simkit.schema.values import as_toml


def _varied(given: Any, flag: str, prefix: str = "") -> tuple[str, ...]:
    """A mapping gives each key a text, a range or a list. Tables inside it continue the key."""
    if not isinstance(given, Mapping):
        return texts(given, flag)
    listed: list[str] = []
    for key, values in given.items():
        if isinstance(values, Mapping):
            listed += _varied(values, flag, f"{prefix}{key}.")
        elif isinstance(values, range) and values.step > 0 and values:
            listed.append(f"{prefix}{key}={values[0]}..{values[-1]}:{values.step}")
        elif isinstance(values, Iterable) and not isinstance(values, str):
            listed.append(f"{prefix}{key}={','.join(map(as_toml, values))}")
        else:
            listed.append(f"{prefix}{key}={values}")
    return tuple(listed)


def bot_option(key: str) -> tuple[str, str] | None:
    """The bot and its option, where a varied key is `BOT:OPTION`."""
    bot, colon, option = key.removesuffix("+").rpartition(":")
    return (bot.strip(), option.strip()) if colon else None


class Sampled(Options):
    samples: Count = Option(
        whole(1, MAX_VARIANTS), "Play only this many variants, spread evenly.", "N"
    )


class Varying(Sampled, Seated):
    vary: Option[str | Iterable[str] | Mapping[str, Any], tuple[str, ...]] = Option(
        Parser(_varied, (), repeatable=True),
        "The values to try. Also KEY=A..B:STEP, KEY=A,B,C, KEY+=-1..1 and just KEY.",
        "KEY=A..B",
    )


class OfStudyFile(Command, kw_only=False):
    file: Option[Place, Place] = required(
        PLACE, "A TOML file, or GAME/NAME under experiments.", "FILE"
    )


class Resized(Playing):
    games: Count = Sized.games.but(default=None, usual="as it was asked")


class StudyOptions(Asking, OfStudyFile):
    """Answer the questions of a study file.

    Options replace the file's in every question, but `set`, `data` and `metrics` add to them.
    """

    example = "nefertiti/study --dry-run"


class ReportOptions(Reading, OfRun):
    """Write a stored run's findings and report again."""

    example = "runs/first --by bot_before"


class ResumeOptions(Resized, OfRun):
    """Finish an interrupted run, or extend it.

    Its rows are those of an unbroken one. Chunks that are missing or damaged are played again.
    """

    example = "runs/first --games 50000"
    games = Resized.games.but(help="Extend the run to this many games.", usual="")
