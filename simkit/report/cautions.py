"""What a reader must know before any verdict: capped games, unequal bots and a lone training."""

from collections.abc import Iterator

from simkit.analysis import metrics
from simkit.analysis.tally import Tally
from simkit.schema.manifest import Part
from simkit.schema.parsers import SHARES
from simkit.schema.question import USUAL_TOLERANCES

from . import phrases, values
from .catalogue import Says
from .claims import say
from .document import Claim
from .naming import metric_name
from .results import Results

_MOST_SAID = 3
_EFFECTS = {
    "mostly capped": " Where most games were capped, no verdict is given.",
    "capped": " Where over a tenth were capped, nothing is called even, unchanged or in range.",
    None: "",
}


def around(results: Results, answer: list[Claim]) -> list[Claim]:
    """Capped games come first if they hold a verdict back, or if the study has one variant."""
    capped = [pair for pair in _told(results) if metrics.capped_games(pair[1]).y]
    said = [_capped(results, capped)] if capped else []
    is_grave = any(metrics.doubt_of_cap(tally) for _, tally in capped)
    return [*said, *answer] if is_grave or len(results.manifest.variants) == 1 else [*answer, *said]


def _told(results: Results) -> list[tuple[Part, Tally]]:
    """Without the candidates of a search, on which no verdict rests."""
    fresh = {one.name for one in results.manifest.variants if one.deals == "fresh"}
    every = zip(results.manifest.parts, results.analysis.evidence.tallies, strict=True)
    return [(part, tally) for part, tally in every if not fresh or part.variant in fresh]


def _capped(results: Results, capped: list[tuple[Part, Tally]]) -> Claim:
    counted = [(part, metrics.capped_games(tally), tally) for part, tally in capped]
    counted.sort(key=lambda one: -one[1].y / one[1].x)
    each = (
        f"{games.y:,} of {phrases.games(games.x)}{_where(results, part)}"
        for part, games, _ in counted[:_MOST_SAID]
    )
    rest = sum(games.y for _, games, _ in counted[_MOST_SAID:])
    told = phrases.listed([*each, *[f"{rest:,} others"] * bool(rest)])
    effect = _EFFECTS[metrics.doubt_of_cap(counted[0][2])]
    return say(Says.CAPPED, results, games=told, effect=effect)


def _where(results: Results, part: Part) -> str:
    variant = f" in {part.variant}" * (len(results.manifest.variants) > 1)
    return variant + f" with {results.count_name(part.players)}" * (
        len(results.question.players) > 1
    )


def own_tolerances(results: Results) -> Iterator[str]:
    given, usual = results.manifest.tolerances, USUAL_TOLERANCES[SHARES]
    if given[SHARES] != usual:
        own = phrases.points(given[SHARES] / 100)
        yield f"Here a share must differ by {own} to matter, and not by the usual {usual:g}."
    for name in (name for name in given if name != SHARES and name in results.focus.metrics):
        size = (
            phrases.points(given[name] / 100)
            if results.focus.is_share(name)
            else f"{given[name]:g}"
        )
        yield f"Here {metric_name(results, name)} must differ by {size} to matter."


def _guessed_ranges(results: Results) -> Iterator[str]:
    """For each key that `--vary` named without values, and whose data gives no range."""
    manifest = results.manifest
    ranged = tuple(f"{one.key}." for one in manifest.data if one.range or one.plausible)
    for place, key in enumerate(map(str.strip, results.question.stored.get("vary") or ())):
        tried = {one.point[place] for one in manifest.variants if one.point}
        are_numbers = all(value.lstrip("-").isdecimal() for value in tried)
        if "=" not in key and tried and are_numbers and not f"{key}.".startswith(ranged):
            how = "upwards from 0" if "0" in tried else "between half and double its present value"
            yield (
                f"“{values.name_of(key, results.data)}” has no range, so it was "
                f"tried {how}: from {min(map(int, tried))} to {max(map(int, tried))}."
            )


def _guessed_stand_ins(results: Results) -> Iterator[str]:
    """A drawn value has the range that it was drawn in, where the present one has none."""
    manifest = results.manifest
    bare = {one.key for one in manifest.data if not (one.plausible or one.range)}
    drawn = (value for variant in manifest.variants for value in variant.values)
    guessed = bare & {one.key for one in drawn if one.plausible}
    present = results.data
    if names := [values.name_of(key, present) for key in sorted(guessed)]:
        yield (
            "These stand-ins have no range, so they were drawn between half and double their "
            f"present values: {phrases.some(names, _MOST_SAID, '; ')}."
        )


def notes(results: Results) -> Iterator[str]:
    yield from own_tolerances(results)
    yield from _guessed_ranges(results)
    yield from _guessed_stand_ins(results)
    if any(one.judgment and one.judgment.doubt == "skill" for one in results.analysis.answer.key):
        yield (
            "The bots are so unequal that skill may hide what a seat is worth, so no seat is "
            "called even or unchanged. Put one bot in every seat to find out."
        )
    if results.question.trainings == 1:
        yield (
            "Each variant was learned only once, and the luck of one training can be larger than "
            "any effect here. The intervals leave it out: --trainings 8 puts it in."
        )
