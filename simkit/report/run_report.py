"""The report of a plain run."""

from collections.abc import Iterator

from .document import Section
from .results import Results
from .sections import course, fairness, items, ladder, places, tracks

_FINDINGS = (
    ladder.ladder,
    fairness.seats,
    fairness.bots,
    fairness.traits,
    places.maps,
    course.length,
    course.scores,
    course.closeness,
    course.lead,
    tracks.tracks,
    items.items,
    course.counters,
)


def run_sections(results: Results) -> Iterator[Section]:
    for part in _FINDINGS if results.counts else ():
        yield from part(results)
