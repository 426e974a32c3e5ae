"""The report of a plain run."""

from collections.abc import Iterator

from .document import Section
from .results import Results
from .sections import course, fairness, items, places, tracks

_FINDINGS = (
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
