"""The variants that each kind of study plays."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, combinations_with_replacement
from random import Random

from simkit.analysis.robustness import WHOLE_SET
from simkit.analysis.worth import FORBID, GRANT
from simkit.bots.definitions import RANDOM, BotShelf
from simkit.components.changes import Change, apply_changes
from simkit.components.dataset import DataSet
from simkit.play.planning import GRANTED, VariantRequest
from simkit.play.shelf import bot_shelf
from simkit.registry.games import LoadedGame
from simkit.schema.errors import BadInput
from simkit.schema.manifest import BASE, CHANGED, RunKind, on_rung
from simkit.schema.question import Question

from .unknowns import Unknowns
from .varying import design, require_few

_RESTRICTIONS = re.compile(r":\s*(?:forbid|prefer|mistakes)\s*=[^:\\/]*")


@dataclass(frozen=True)
class Brief:
    """A question, with what its words refer to."""

    kind: RunKind
    loaded: LoadedGame
    question: Question
    seed: int
    shared: Sequence[Change]
    """The changes that every variant has."""
    compared: Sequence[Change] = ()

    @cached_property
    def dataset(self) -> DataSet:
        return apply_changes(self.loaded.dataset, self.shared)

    @cached_property
    def shelf(self) -> BotShelf:
        return bot_shelf(self.loaded, self.dataset)

    @cached_property
    def base(self) -> VariantRequest:
        bots = self.question.bots or (self.shelf.default(),)
        return VariantRequest(BASE, self.shared, bots, self.question.fixed_seats)


def list_variants(brief: Brief) -> list[VariantRequest]:
    requests = list(_LISTS[brief.kind](brief))
    if brief.question.ladder:
        requests += _up_the_ladder(brief, requests)
    require_few(len(requests), "Ask for fewer, with --samples or without --ladder.")
    return requests


def _run(brief: Brief) -> Iterator[VariantRequest]:
    yield replace(brief.base, marks={"deals": "check"}) if brief.kind == "check" else brief.base


def _tournament(brief: Brief) -> Iterator[VariantRequest]:
    """Every way to fill the table with at least two of the bots."""
    bots, counts = brief.question.bots, brief.question.players
    if len(set(bots)) < max(len(bots), 2):
        raise BadInput("A tournament needs two or more bots, each named once in --bots.")
    if min(counts) < 2:
        raise BadInput("A tournament needs two or more players.")
    mixes = sum(math.comb(len(bots) + players - 1, players) - len(bots) for players in counts)
    require_few(mixes, "Each is a mix of the bots: name fewer.")
    for players in counts:
        for mix in combinations_with_replacement(bots, players):
            if len(set(mix)) > 1:
                yield VariantRequest(",".join(mix), brief.shared, mix, players=[players])


def _compare(brief: Brief) -> Iterator[VariantRequest]:
    base, bots = brief.base, brief.question.changed_bots
    if not (brief.compared or bots):
        raise BadInput(
            "Say what to change, with --set, --data or --changed-bots, or give two runs."
        )
    yield base
    changes = [*brief.shared, *brief.compared]
    yield replace(
        base, name=CHANGED, changes=changes, bots=bots or base.bots, marks={"against": BASE}
    )


def _points(brief: Brief) -> Iterator[VariantRequest]:
    question = brief.question
    if not question.vary:
        raise BadInput(f"A {brief.kind} study needs --vary KEY=A..B.")
    points = design(question.vary, question.samples, brief.seed, brief.dataset)
    nearest = min(points, key=lambda point: point.distance)
    for point in points:
        against = nearest.name if brief.kind == "sweep" and point is not nearest else None
        marks = {"point": point.values, "distance": point.distance, "against": against}
        changes = [*brief.shared, *point.changes]
        yield replace(brief.base, name=point.name, changes=changes, marks=marks)


def _balance(brief: Brief) -> Iterator[VariantRequest]:
    """The present rules wait for the search to end, and are measured beside its finalists."""
    yield replace(brief.base, marks={"deals": "fresh"})
    yield from _points(brief)


def _cards(brief: Brief) -> Iterator[VariantRequest]:
    question, (bot, *others) = brief.question, dict.fromkeys(brief.base.bots)
    if others:
        raise BadInput("cards plays one bot in every seat, so that only the item differs.")
    items = _chosen_items(brief)
    tried: list[tuple[str, ...]] = [(item,) for item in items]
    if question.pairs:
        pairs = list(combinations(items, 2))
        if 0 < question.samples < len(pairs):
            pairs = sorted(Random(brief.seed).sample(pairs, question.samples))
        require_few(len(pairs), "Choose some with --items, or use --samples N.")
        tried += pairs
    yield brief.base
    for experiment in (GRANT, FORBID) if question.experiment == "both" else (question.experiment,):
        for some in tried:
            marked = f"{bot}{GRANTED}" if experiment == GRANT else f"{bot}:forbid={'+'.join(some)}"
            marks = {"point": (experiment, *some), "grants": some * (experiment == GRANT)}
            name = f"{experiment} {' + '.join(some)}"
            yield VariantRequest(
                name, brief.shared, (marked, bot), summary=True, lone=True, marks=marks
            )


def _chosen_items(brief: Brief) -> list[str]:
    selectable = brief.shelf.selectable
    if not selectable.items:
        raise BadInput(f"{brief.loaded.game.title} has no cards or other items to measure.")
    chosen: list[str] = []
    for typed in brief.question.items:
        group = [item for item in selectable.items if item.startswith(f"{typed.lower()}.")]
        try:
            chosen += group or [selectable.resolve(typed)]
        except BadInput as error:
            raise BadInput(f"--items: {error}") from None
        if chosen[-1] not in selectable.items:
            raise BadInput(f"--items: {typed} is a kind of action. Name an item, or its table.")
    return [item for item in selectable.items if item in chosen or not chosen]


def _robust(brief: Brief) -> Iterator[VariantRequest]:
    question, base = brief.question, brief.base
    unknowns = Unknowns(brief.loaded, brief.shared, question.players)
    sets = unknowns.drawn_sets(max(question.sets, question.draws), brief.seed)
    yield base
    for number, drawn in enumerate(sets[: question.sets], start=1):
        marks = {"point": (WHOLE_SET,), "against": BASE}
        yield replace(base, name=f"set {number}", data=drawn, marks=marks)
    for keys, mixed in unknowns.parts(sets[: question.draws]):
        for number, drawn in enumerate(mixed, start=1):
            marks = {"point": (keys,), "against": BASE}
            yield replace(base, name=f"{keys} of set {number}", data=drawn, marks=marks)


def _up_the_ladder(brief: Brief, requests: Sequence[VariantRequest]) -> list[VariantRequest]:
    """Each rung above random repeats the study, apart from the one that it is played by."""
    rungs = [bot for bot in brief.shelf.ladder() if bot != RANDOM.name]
    if len(rungs) < 2:
        raise BadInput(
            "--ladder needs a trained bot. Make one with `simkit train`, and put its trained.json "
            "in the game's folder under strategies."
        )
    rungs = [bot for bot in rungs if {bot} != set(brief.base.bots)]
    if brief.kind == "run":
        return [replace(brief.base, name=bot, bots=[bot]) for bot in rungs]
    if brief.kind == "balance":  # Only the finalists climb it.
        requests = requests[:1]
    if brief.kind == "robust":
        requests = [one for one in requests if one.marks.get("point") in (None, (WHOLE_SET,))]
    repeated = [_on_rung(request, rung) for rung in rungs for request in requests]
    if brief.kind == "compare" and not brief.compared and repeated[0].bots == repeated[1].bots:
        raise BadInput("--ladder replaces the bots, which are all that this comparison changes.")
    return repeated


def _on_rung(request: VariantRequest, rung: str) -> VariantRequest:
    """The bots keep their restrictions."""
    bots = [
        rung
        + "".join(_RESTRICTIONS.findall(bot.removesuffix(GRANTED)))
        + GRANTED * bot.endswith(GRANTED)
        for bot in request.bots
    ]
    against = request.marks.get("against")
    marks = {**request.marks, "rung": rung, "against": against and on_rung(against, rung)}
    return replace(request, name=on_rung(request.name, rung), bots=bots, marks=marks)


_LISTS: dict[RunKind, Callable[[Brief], Iterator[VariantRequest]]] = {
    "run": _run,
    "check": _run,
    "tournament": _tournament,
    "compare": _compare,
    "sweep": _points,
    "balance": _balance,
    "cards": _cards,
    "robust": _robust,
}
