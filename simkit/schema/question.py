"""The options that kinds of study share, and the question that a run keeps of them."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, ClassVar, Self, TypeVar, cast, get_args

from .changes import Change
from .commands import Changing, Counted, OfGame, Placing, Seeded, WithBots
from .errors import BadInput, unknown
from .options import BotList, Count, Option, Options, Switch, Text, Texts, Via
from .parsers import (
    BOTS,
    FILES,
    MAX_GAMES,
    NAMED_TEXTS,
    SHARES,
    SWITCH,
    TEXT,
    TEXTS,
    TOLERANCES,
    Parser,
    Recording,
    Tolerances,
    choice,
    whole,
    whole_number,
)
from .selectors import SLOT, SLOTS

GAMES, GAMES_UNTIL, RETRAIN_GAMES, TRAININGS = 10_000, 1_000_000, 5_000, 8
MOST_TRAININGS = 64
USUAL_TOLERANCES = {SHARES: 2.0}

_Own = TypeVar("_Own", bound=Options)


def _trainings(given: Any, flag: str) -> int:
    """A power of two, so that each group of deals falls to one training."""
    count = whole_number(flag, given, 1, MOST_TRAININGS)
    if MOST_TRAININGS % count:
        raise BadInput(f"{flag} must be 1, 2, 4, 8, 16, 32 or 64, not '{given}'.")
    return count


def _sentence(given: Any, flag: str) -> str:
    sentence = TEXT.read(given, flag)
    for slot in (slot for slot in SLOT.findall(sentence) if slot not in SLOTS):
        raise unknown(f"slot in {flag.lstrip('-')}", slot, SLOTS)
    return sentence


class Reading(Options):
    """These apply to a stored run too."""

    tolerance: Option[Tolerances, dict[str, float]] = Option(
        TOLERANCES,
        "What matters in a share, in percentage points, or in another metric: turns=1.5.",
        "POINTS",
        usual=f"{USUAL_TOLERANCES[SHARES]:g}, and a tenth of a standard deviation",
        recorded=False,
    )
    by: Texts = Option(TEXTS, "Slice the findings by a column, or by an SQL expression.", "COLUMN")
    where: Text = Option(
        TEXT, 'Slice out the rows for which this SQL holds: "turns > 60".', "CONDITION"
    )
    metrics: Option[str | Iterable[str] | Mapping[str, str], dict[str, str]] = Option(
        NAMED_TEXTS, "A metric of your own.", "NAME=SQL", adds=True
    )


class Sized(Options):
    games: Count = Option(
        whole(1, MAX_GAMES),
        "For each variant and count, rounded up to whole deals.",
        "N",
        lambda options: GAMES_UNTIL if options.until else GAMES,
        f"{GAMES:,}, or {GAMES_UNTIL:,} with --until",
        recorded=False,
    )


class Asking(Placing, Reading, Changing, Seeded, Sized, WithBots, Counted):
    """What every study takes."""

    record: Option[str, Recording | None] = Option(
        choice(get_args(Recording), None),
        "summary keeps no item or track tables.",
        "full|summary",
        usual="full where the answer can use them",
        recorded=False,
    )
    until: Option[Tolerances, dict[str, float]] = Option(
        TOLERANCES,
        "Stop at this precision, or at turns=0.2. --games is then the budget.",
        "POINTS",
    )
    retrain: Switch = Option(SWITCH, "Let trained bots relearn each variant first.", recorded=False)
    retrain_games: Count = Option(
        whole(1, 10**9),
        "The budget of --retrain, for each training.",
        "N",
        lambda options: RETRAIN_GAMES * options.retrain,
        f"{RETRAIN_GAMES:,}",
    )
    trainings: Count = Option(
        Parser(_trainings, 0),
        "How many times --retrain learns each variant, to measure the luck of learning.",
        "N",
        lambda options: TRAININGS * bool(options.retrain_games),
        f"{TRAININGS}",
    )


class _Titled(Options):
    title = Text(TEXT, "The question, in the report.", via=Via.FILE)
    about = Text(TEXT, "A paragraph beneath it.", via=Via.FILE)
    yes_if = Text(TEXT, "The test by which it is answered Yes or No.", via=Via.FILE)
    no_if = Text(TEXT, "Or the test by which it is answered No or Yes.", via=Via.FILE)
    says = Text(replace(TEXT, read=_sentence), "Its finding, in your own words.", via=Via.FILE)


class GameStudy(Asking, _Titled, OfGame):
    """The base of every kind of study that a study file can ask for."""

    common: ClassVar[tuple[str, str]] = ("set", "data")
    """The options that hold the changes, and the data files, that every variant has."""

    @property
    def unsettled(self) -> tuple[str, ...]:
        """The options that it has yet to work out for itself."""
        return ()


class Repeated(GameStudy):
    ladder: Switch = Option(SWITCH, "Repeat it with greedy, each trained bot and search.")
    across: BotList = Option(BOTS, "Repeat it with each of these bots.", "A,B", paths=True)


class Seated(Repeated):
    fixed_seats: Switch = Option(SWITCH, "Seat the bots as listed, not in every order.")
    watch: Texts = Option(TEXTS, "Treat it as a main finding, as in win_share[seat=1].", "FINDING")


class OnSets(Options):
    sets: Count = Option(whole(0, 1000), "Repeat it on this many other sets of stand-ins.", "N")


class Copied(Options):
    runs = Texts(
        FILES, "The two stored runs that its games are copied from.", via=Via.FILE, paths=True
    )


class Question(Copied, OnSets, Seated):
    """The recorded options of a run. Its data files are spelled out as changes.

    The shared ones are attributes, and are blank where its kind lacks them. `of_kind` has the rest.
    """

    def _keep(self, stored: dict[str, Any], *own: Options) -> Self:
        self.stored, self._own = stored, {type(one): one for one in own}
        return self

    @classmethod
    def asked(cls, options: Options, kinds: Iterable[type[Options]]) -> Self:
        """Every run stores the keys of all these kinds. It goes to workers, so it keeps no more."""
        stored = {name: one.parser.blank for kind in kinds for name, one in recorded(kind).items()}
        own = {name: getattr(options, name) for name in recorded(type(options))}
        return cls.of(own)._keep(as_written(stored | own), options.of(own))

    @classmethod
    def read(cls, stored: Any) -> Self:
        if not isinstance(stored, dict):
            raise BadInput("it must hold the options by name")
        if stored.get("retrain_games"):
            stored = {"trainings": 1} | stored  # A run that does not say how many had one.
        stored = {"no_retrain": True} | stored  # A run from before winners were confirmed.
        return cls.of(_parsed(cls, stored))._keep(stored)

    def of_kind(self, kind: type[_Own]) -> _Own:
        if kind not in self._own:
            self._own[kind] = kind.of(_parsed(kind, self.stored))
        return cast(_Own, self._own[kind])

    def but(self, **parsed: Any) -> Self:
        return super().but(**parsed)._keep(self.stored | as_written(parsed))

    def value_of(self, option: Option[Any, Any]) -> Any:
        assert option.recorded, f"{option.name} is not part of the question: see the manifest"
        return self.given.get(option.name, option.parser.blank)


def recorded(kind: type[Options]) -> dict[str, Option[Any, Any]]:
    return {name: one for name, one in kind.declared.items() if one.recorded}


def as_written(parsed: Mapping[str, Any]) -> dict[str, Any]:
    """As run.json and study files hold them."""
    return {
        name: [str(one) if isinstance(one, Change) else one for one in value]
        if isinstance(value, tuple)
        else value
        for name, value in parsed.items()
    }


def _parsed(kind: type[Options], stored: Mapping[str, Any]) -> dict[str, Any]:
    own = {name: one for name, one in recorded(kind).items() if name in stored}
    return {
        name: one.parser.read(one.parser.typed(name, stored[name]), one.flag)
        if stored[name]
        else one.parser.blank
        for name, one in own.items()
    }
