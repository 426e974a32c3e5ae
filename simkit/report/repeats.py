"""Whether findings held when their study was repeated with other bots, or on other stand-ins."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from simkit.analysis.influence import FROM, TO, VARIED
from simkit.analysis.ladder import Across, Rung
from simkit.schema.findings import Finding
from simkit.schema.manifest import CHANGED, FRESH, POOLED

from . import phrases
from .document import Block, Figure, Paragraph, Section, Table
from .naming import counted, label
from .results import Results

Wanted = Callable[[Finding], bool]

_AGREEMENTS = ("holds", "depends", "unclear")
_MOST_SAID, _MOST_PRINTED, _MOST_DRAWN, _MOST_LISTED = 4, 12, 12, 400
_METHOD = (
    "The study was repeated on the same deals. A finding holds if every repeat gives it the same "
    "verdict, and depends on the {subject} if two verdicts differ. One that has no verdict holds "
    "if all the repeats are within its tolerance of each other, and depends on the {subject} if "
    "two are clearly further apart."
)


@dataclass(frozen=True)
class _Repeats:
    title: str
    subject: str
    names: Mapping[Rung, str]
    found: Sequence[Across]
    """Disagreements first, and then what any repeat finds beyond its tolerance."""

    def words(self, agreement: str) -> str:
        said = ("holds for all", f"depends on the {self.subject}", "cannot tell yet")
        return said[_AGREEMENTS.index(agreement)]


def held(results: Results, findings: Iterable[Finding]) -> str:
    """To follow a sentence that states these findings. It is empty where nothing was repeated."""
    stated, said = [_identity(one) for one in findings], ""
    for repeats in _repeats(results, lambda one: _identity(one) in stated):
        across, count = f"across {len(repeats.names)} {repeats.subject}s", len(repeats.found)
        others = [one for one in repeats.found if one.agreement != "holds"]
        if not others:
            said += f" It holds {across}."
            continue
        worst = min(
            others, key=lambda one: (one.agreement != "depends", stated.index(_identity(one.first)))
        )
        which = f"{label(results, worst.first)}: " * (count > 1)
        verdict = f"depends on the {repeats.subject}"
        if worst.agreement == "unclear":
            alike = "looks alike, but is not settled," if _looks_alike(worst) else "is not settled"
            verdict = alike.rstrip(",") if len(others) < count else f"{alike} {across}"
        subject = "It"
        if holding := count - len(others):
            subject = (
                f"Of these {count}, {holding} hold{'s' * (holding == 1)} {across}, and another"
            )
        said += f" {subject} {verdict} ({which}{_span(results, worst)})."
    return said


def _looks_alike(found: Across) -> bool:
    """Whether the estimates would all get one verdict, if they were exact."""
    judged = [(one.estimate, one.judgment) for one in found.findings.values() if one.judgment]
    sides = {
        (value > one.reference + one.tolerance) - (value < one.reference - one.tolerance)
        for value, one in judged
    }
    return len(sides) == 1


def _identity(finding: Finding) -> object:
    return finding.variant, finding.metric, *finding.by.items()


def sentences(results: Results) -> Iterator[str]:
    for repeats in _repeats(results):
        holding, depending, unclear = (
            [_name(results, one) for one in repeats.found if one.agreement == word]
            for word in _AGREEMENTS
        )
        parts = (
            f"{repeats.words(word).capitalize()}: {phrases.some(names, _MOST_SAID, '; ')}."
            for word, names in zip(_AGREEMENTS, (holding, depending, unclear), strict=True)
            if names
        )
        yield f"Across {phrases.listed(repeats.names.values())}. {' '.join(parts)}"


def tables(results: Results) -> Iterator[Table]:
    for repeats in _repeats(results):
        table = _table(results, repeats, _MOST_PRINTED)
        rows = [[*row[:2], *(cell.partition(" (")[0] for cell in row[2:])] for row in table.rows]
        yield Table(table.title, table.header, rows, text_columns=2)


def sections(results: Results) -> Iterator[Section]:
    for repeats in _repeats(results):
        about = Paragraph(_METHOD.format(subject=repeats.subject))
        draw = _levels if results.manifest.kind == "run" else _differences
        yield Section(
            repeats.title, [about, *draw(results, repeats), _table(results, repeats, _MOST_LISTED)]
        )


def folded_tables(results: Results, wanted: Wanted) -> Iterator[Block]:
    for repeats in _repeats(results, wanted):
        yield _table(results, repeats, _MOST_LISTED, folded=True)


def _repeats(results: Results, wanted: Wanted = lambda _finding: True) -> Iterator[_Repeats]:
    analysis, own = results.analysis, ",".join(dict.fromkeys(results.question.bots))
    for title, subject, usual, every in (
        ("Across bots", "bot", own, analysis.ladder),
        ("Across stand-in sets", "stand-in set", "the present data", analysis.sets),
    ):
        found = [one for one in every if wanted(one.first)]
        found.sort(key=lambda one: (one.agreement != "depends", not _is_ever_beyond(one)))
        names = {rung: rung or usual for one in every for rung in one.findings}
        if found:
            weakest_first = sorted(names.items(), key=lambda pair: phrases.rung(pair[1]) or 0)
            yield _Repeats(title, subject, dict(weakest_first), found)


def _is_ever_beyond(found: Across) -> bool:
    return any(one.verdict == "beyond" for one in found.findings.values())


def _table(results: Results, repeats: _Repeats, most: int, folded: bool = False) -> Table:
    phrase = phrases.level if _shows_levels(results) else phrases.change
    rows = [
        [
            _name(results, found),
            repeats.words(found.agreement),
            *(
                phrase(one, results.is_share(one)) if one else phrases.NOTHING
                for one in map(found.findings.get, repeats.names)
            ),
        ]
        for found in repeats.found[:most]
    ]
    return Table(repeats.title, ["Finding", "", *repeats.names.values()], rows, folded, 2)


def _rows(repeats: _Repeats, found: Across) -> list[tuple[str, Finding]]:
    names = repeats.names.items()
    return [(name, found.findings[rung]) for rung, name in names if rung in found.findings]


def _depending(repeats: _Repeats, found: Sequence[Across]) -> str:
    count = sum(one.agreement == "depends" for one in found)
    return f"{count} of {len(found)} clearly depend{'s' * (count == 1)} on the {repeats.subject}."


def _levels(results: Results, repeats: _Repeats) -> Iterator[Figure]:
    from .figures import small_multiples

    for players in results.counts:
        if found := [one for one in repeats.found if one.by["players"] == players]:
            found.sort(key=lambda one: (one.metric != "win_share", one.metric, str(one.by)))
            panels = [
                (
                    f"{label(results, one.first)}\n{repeats.words(one.agreement)}",
                    _rows(repeats, one),
                    results.is_share(one.first),
                )
                for one in found[: 2 * _MOST_DRAWN]
            ]
            caption = f"Main findings by {repeats.subject}, with {results.count_name(players)}."
            yield Figure(caption, small_multiples(panels), _depending(repeats, found))


def _differences(results: Results, repeats: _Repeats) -> Iterator[Figure]:
    from .what_if_figures import ranges

    for is_share in (True, False):
        if found := [one for one in repeats.found if results.is_share(one.first) == is_share]:
            panels = {
                f"{_name(results, one)}: {repeats.words(one.agreement)}": _rows(repeats, one)
                for one in found[:_MOST_DRAWN]
            }
            caption = (
                f"The answer's {'shares' if is_share else 'other findings'}, by {repeats.subject}."
            )
            yield Figure(caption, ranges(panels, "tolerance", is_share), _depending(repeats, found))


def _shows_levels(results: Results) -> bool:
    return results.manifest.kind in ("run", "balance")


def _span(results: Results, found: Across) -> str:
    estimates, is_share = (
        [one.estimate for one in found.findings.values()],
        results.is_share(found.first),
    )
    phrase = phrases.brief if _shows_levels(results) else phrases.brief_change
    return " to ".join(phrase(end, is_share) for end in (min(estimates), max(estimates)))


def _name(results: Results, found: Across) -> str:
    first = found.first
    name = counted(results, first)
    if VARIED in first.by:
        return f"{name}, {first.by[VARIED]} from {first.by[FROM]} to {first.by[TO]}"
    is_plain = first.variant in (CHANGED, POOLED) or results.manifest.kind in ("cards", "run")
    return name if is_plain else f"{name}, {first.variant.removesuffix(FRESH)}"
