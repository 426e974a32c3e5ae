"""A question, with what its words refer to. Each kind of study extends `Study`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import ClassVar, Generic, TypeVar

from simkit.bots.catalog import RANDOM, bot_catalog
from simkit.data.changes import apply_changes
from simkit.data.dataset import DataSet
from simkit.registry.games import load_game
from simkit.schema.changes import Change
from simkit.schema.errors import BadInput
from simkit.schema.manifest import BASE, OTHER_SET, Deals, repeat_name
from simkit.schema.question import GameStudy, Question

from .kinds import askable
from .rounds import Rounds
from .stand_in_sets import StandInSets
from .varying import Point, require_few

GRANTED = " (granted)"
"""After a bot's name, it marks the one that is given the variant's items."""
RESTRICTIONS = re.compile(r":\s*(?:forbid|prefer|mistakes)\s*=[^:\\/]*")

Asked = TypeVar("Asked", bound=GameStudy)


@dataclass(frozen=True)
class VariantRequest:
    """The fields from `against` on are those of its `Variant`."""

    name: str
    bots: Sequence[str]
    changes: Sequence[Change] = ()
    """Besides those that every variant has."""
    data: DataSet | None = None
    """All its data, where that is made already."""
    fixed_seats: bool = False
    players: Sequence[int] = ()
    """Where it is not played at all of the study's counts."""
    summary: bool = False
    lone: bool = False
    """The first bot has one seat, and the second has all the others."""
    against: str | None = None
    point: tuple[str, ...] = ()
    distance: float = 0
    grants: tuple[str, ...] = ()
    repeat: str | None = None
    deals: Deals = "run"
    tuning: dict[str, dict[str, float]] = field(default_factory=dict)


class Study(Generic[Asked]):
    """As it stands it plays one variant, and repeats that with other bots and stand-ins."""

    is_detailed: ClassVar[bool] = False
    """Whether it keeps item and track tables even if it names nothing that comes from them."""
    rounds: ClassVar[Rounds] = Rounds()

    def __init__(self, options: Asked) -> None:
        self.loaded = load_game(options.game)
        changes, files = (getattr(options, name) for name in options.common)
        self.dataset, self.shared = self.loaded.changed(changes, files, blank=options.blank)
        self.catalog = bot_catalog(self.loaded, self.dataset)
        self.options = options.but(
            players=self.loaded.counts(options.players),
            bots=options.bots or self.default_bots(),
            **{options.common[0]: self.shared},
        )

    @cached_property
    def question(self) -> Question:
        return Question.asked(self.options, askable().values())

    @cached_property
    def base(self) -> VariantRequest:
        return VariantRequest(BASE, self.options.bots, fixed_seats=self.question.fixed_seats)

    @cached_property
    def stand_in_sets(self) -> StandInSets:
        return StandInSets(self.loaded, self.dataset, self.shared, self.options.players)

    def default_bots(self) -> tuple[str, ...]:
        return (self.catalog.default(),)

    def variants(self) -> Iterable[VariantRequest]:
        return [self.base]

    def at_point(self, point: Point) -> VariantRequest:
        named = replace(self.base, name=point.name, changes=point.changes)
        return replace(named, point=point.values, distance=point.distance)

    def all_variants(self) -> Iterator[VariantRequest]:
        own = list(self.variants())
        repeated = self.with_other_bots(own) if self.other_bots else []
        on_sets = self.sets and len(self.playable_on(own, self.dataset)) * self.sets
        require_few(on_sets, "Ask for fewer --sets.")
        total = len(own) + on_sets + len(repeated)
        require_few(total, "Ask for fewer, with --samples or without --ladder.")
        return chain(own, repeated, self._on_other_sets(own) if self.sets else ())

    @property
    def sets(self) -> int:
        """How many other sets of stand-ins repeat its variants."""
        return self.question.sets

    @cached_property
    def other_bots(self) -> list[str]:
        """Each repeats the study, apart from the one that it is played by."""
        question = self.question
        ladder = [one for one in self.catalog.ladder() if one != RANDOM.name]
        if question.ladder and len(ladder) < 2:
            raise BadInput(
                "--ladder needs a trained bot. Make one with `simkit train`, and put its "
                "trained.json in the game's folder under strategies."
            )
        asked = dict.fromkeys([*ladder * question.ladder, *question.across])
        return [bot for bot in asked if {bot} != self.plain_bots]

    @property
    def plain_bots(self) -> set[str]:
        return {RESTRICTIONS.sub("", bot) for bot in self.options.bots}

    def with_other_bots(self, own: Sequence[VariantRequest]) -> list[VariantRequest]:
        return [
            replace(self.repeated(request, other), bots=[_as(other, bot) for bot in request.bots])
            for other in self.other_bots
            for request in own
        ]

    def playable_on(
        self, own: Sequence[VariantRequest], _data: DataSet
    ) -> Sequence[VariantRequest]:
        return own

    def repeated(self, request: VariantRequest, repeat: str) -> VariantRequest:
        against = request.against and repeat_name(request.against, repeat)
        return replace(
            request, name=repeat_name(request.name, repeat), repeat=repeat, against=against
        )

    def _on_other_sets(self, own: Sequence[VariantRequest]) -> Iterator[VariantRequest]:
        sets = self.stand_in_sets
        for number, drawn in enumerate(sets.drawn_sets(self.sets, self.options.seed), start=1):
            data = sets.with_changes(drawn)
            for request in self.playable_on(own, data):
                repeated = self.repeated(request, f"{OTHER_SET}{number}")
                yield replace(repeated, data=apply_changes(data, request.changes))


def _as(other: str, bot: str) -> str:
    """The other bot keeps this one's restrictions."""
    restrictions = RESTRICTIONS.findall(bot.removesuffix(GRANTED))
    return "".join([other, *restrictions, GRANTED * bot.endswith(GRANTED)])
