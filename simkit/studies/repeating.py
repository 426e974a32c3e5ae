"""Repeats a study's variants with other bots, and on other sets of stand-ins."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from simkit.analysis.robustness import WHOLE_SET
from simkit.bots.catalog import RANDOM
from simkit.bots.selections import Selectable
from simkit.data.changes import apply_changes
from simkit.schema.errors import BadInput
from simkit.schema.manifest import OTHER_SET, repeat_name

from .brief import Brief
from .planning import GRANTED, VariantRequest
from .stand_in_sets import StandInSets

_RESTRICTIONS = re.compile(r":\s*(?:forbid|prefer|mistakes)\s*=[^:\\/]*")


def with_other_bots(brief: Brief, requests: Sequence[VariantRequest]) -> list[VariantRequest]:
    """Each bot repeats the study, apart from the one that it is played by."""
    own = {_RESTRICTIONS.sub("", bot) for bot in brief.base.bots}
    repeats = [bot for bot in _other_bots(brief) if {bot} != own]
    if brief.kind == "run" and len(own) > 1:  # Different bots have no part for one to take over.
        requests = [replace(brief.base, bots=[RANDOM.name])]
    if brief.kind == "balance":  # Only the finalists climb it.
        requests = requests[:1]
    if brief.kind == "robust":
        requests = [one for one in requests if one.marks.get("point") in (None, (WHOLE_SET,))]
    repeated = [
        replace(_repeated(brief, request, repeat), bots=[_as(repeat, bot) for bot in request.bots])
        for repeat in repeats
        for request in requests
    ]
    is_same = len(repeated) > 1 and repeated[0].bots == repeated[1].bots
    if brief.kind == "compare" and not brief.compared and is_same:
        option = "--across" if brief.question.across else "--ladder"
        raise BadInput(f"{option} replaces the bots, which are all that this comparison changes.")
    return repeated


def on_other_sets(brief: Brief, requests: Sequence[VariantRequest]) -> Iterator[VariantRequest]:
    """An item that a set lacks is not tried there."""
    question = brief.question
    unknowns = StandInSets(brief.loaded, brief.shared, question.players)
    for number, drawn in enumerate(unknowns.drawn_sets(question.sets, brief.seed), start=1):
        items = Selectable(brief.loaded.game, apply_changes(drawn, brief.shared).data).items
        for request in requests:
            tried = request.marks.get("point", ())[1:] if brief.kind == "cards" else ()
            if all(item in items for item in tried):
                yield replace(_repeated(brief, request, f"{OTHER_SET}{number}"), data=drawn)


def _other_bots(brief: Brief) -> list[str]:
    question, ladder = brief.question, [one for one in brief.catalog.ladder() if one != RANDOM.name]
    if question.ladder and len(ladder) < 2:
        raise BadInput(
            "--ladder needs a trained bot. Make one with `simkit train`, and put its trained.json "
            "in the game's folder under strategies."
        )
    return list(dict.fromkeys([*ladder * question.ladder, *question.across]))


def _as(repeat: str, bot: str) -> str:
    """The other bot keeps this one's restrictions."""
    restrictions = _RESTRICTIONS.findall(bot.removesuffix(GRANTED))
    return "".join([repeat, *restrictions, GRANTED * bot.endswith(GRANTED)])


def _repeated(brief: Brief, request: VariantRequest, repeat: str) -> VariantRequest:
    against = request.marks.get("against")
    marks = {**request.marks, "repeat": repeat, "against": against and repeat_name(against, repeat)}
    name = repeat if brief.kind == "run" else repeat_name(request.name, repeat)
    return replace(request, name=name, marks=marks)
