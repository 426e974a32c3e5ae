"""The report of a plain run."""

from . import headlines
from .document import Document
from .results import Results
from .sections import course, fairness, items, ladder, method, places, tracks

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


def run_report(results: Results, sentences: list[str]) -> Document:
    parts = (*(_FINDINGS if results.counts else ()), method.stand_ins, method.method)
    return Document(
        f"{results.manifest.game.title}: balance report",
        sentences,
        headlines.basis(results),
        [section for part in parts for section in part(results)],
    )
