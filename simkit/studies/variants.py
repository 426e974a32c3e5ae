"""The variants that each kind of study plays."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, combinations_with_replacement
from random import Random

from simkit.analysis.robustness import WHOLE_SET
from simkit.analysis.worth import FORBID, GRANT
from simkit.data.changes import apply_changes
from simkit.data.rules import is_consistent
from simkit.schema.errors import BadInput
from simkit.schema.manifest import BASE, CHANGED, RunKind

from .brief import Brief
from .planning import GRANTED, VariantRequest
from .repeating import on_other_sets, with_other_bots
from .stand_in_sets import StandInSets
from .varying import Point, design, require_few


def list_variants(brief: Brief) -> list[VariantRequest]:
    question, own = brief.question, list(_LISTS[brief.kind](brief))
    requests = own + (with_other_bots(brief, own) if question.ladder or question.across else [])
    if question.sets and brief.kind != "robust":
        require_few(len(own) * question.sets, "Ask for fewer --sets.")
        requests += on_other_sets(brief, own)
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
    points = _possible(brief, points) if brief.kind == "balance" else points
    nearest = min(points, key=lambda point: point.distance)
    for point in points:
        against = nearest.name if brief.kind == "sweep" and point is not nearest else None
        marks = {"point": point.values, "distance": point.distance, "against": against}
        changes = [*brief.shared, *point.changes]
        yield replace(brief.base, name=point.name, changes=changes, marks=marks)


def _possible(brief: Brief, points: list[Point]) -> list[Point]:
    """Without values that cannot go together. One that goes with nothing is left to be refused."""

    def is_possible(point: Point) -> bool:
        try:
            dataset = apply_changes(brief.dataset, point.changes)
            return is_consistent(brief.loaded.game, dataset, brief.question.players)
        except BadInput:
            return True

    def values(some: list[Point]) -> set[tuple[int, str]]:
        return {pair for point in some for pair in enumerate(point.values)}

    possible = list(filter(is_possible, points))
    return possible if values(possible) == values(points) else points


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
    selectable = brief.catalog.selectable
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
    unknowns = StandInSets(brief.loaded, brief.shared, question.players)
    sets = unknowns.drawn_sets(max(question.sets, question.draws), brief.seed)
    yield base
    for number, drawn in enumerate(sets[: question.sets], start=1):
        marks = {"point": (WHOLE_SET,), "against": BASE}
        yield replace(base, name=f"set {number}", data=drawn, marks=marks)
    for keys, mixed in unknowns.parts(sets[: question.draws]):
        for number, drawn in enumerate(mixed, start=1):
            marks = {"point": (keys,), "against": BASE}
            yield replace(base, name=f"{keys} of set {number}", data=drawn, marks=marks)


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
