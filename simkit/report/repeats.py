"""Whether findings held when their study was repeated with other bots, or on other stand-ins."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from simkit.analysis.ladder import Across, Repeat, is_weak
from simkit.schema.findings import FROM, TO, VARIED, Finding
from simkit.schema.manifest import CHANGED, FRESH, POOLED

from . import phrases, values
from .document import Figure, Paragraph, Section, Table
from .naming import counted, label
from .results import Results
from .strips import ranges, small_multiples, unit_of

Wanted = Callable[[Finding], bool]

_BRIEFLY = {
    "holds": "holds",
    "depends": "depends",
    "skill": "changes with skill",
    "alike": "looks alike",
    "unclear": "not settled",
}
_MOST_SAID, _MOST_PRINTED, _MOST_DRAWN, _MOST_LISTED = 4, 12, 12, 400
_NOTICEABLE = 0.05
_METHOD = (
    "The study was repeated on the same deals. A finding holds if every repeat gives it the same "
    "verdict, and depends on the {subject} if two verdicts differ. One without such verdicts holds "
    "if all the repeats are within its tolerance of each other, and depends on the {subject} if "
    "two are clearly further apart. It looks alike if the estimates are that close, but too few "
    "games were played to be sure."
)


@dataclass(frozen=True)
class _Repeats:
    title: str
    subject: str
    names: Mapping[Repeat, str]
    found: Sequence[Across]
    """Disagreements first, and then what any repeat finds beyond its tolerance."""

    def words(self, agreement: str) -> str:
        own = {"holds": "holds for all", "depends": f"depends on the {self.subject}"}
        own |= {"alike": "looks alike so far", "unclear": "cannot tell yet"}
        return (_BRIEFLY | own)[agreement]


def _label(found: Across) -> str:
    return "skill" if found.is_of_skill else "alike" if found.looks_alike else found.agreement


@dataclass(frozen=True)
class Repeated:
    """One finding with other bots, or on other stand-ins."""

    subject: str
    count: int
    found: Across

    @property
    def holds(self) -> bool:
        return self.found.agreement == "holds"

    @property
    def depends(self) -> bool:
        return self.found.agreement == "depends"

    @property
    def cause(self) -> str:
        return "skill" if self.found.is_of_skill else f"the {self.subject}"

    @property
    def across(self) -> str:
        return f"{self.count} {self.subject}s"

    @property
    def others(self) -> list[float]:
        return [one.estimate for repeat, one in self.found.findings.items() if repeat]


def held(results: Results, findings: Iterable[Finding]) -> str:
    """To follow a claim of these findings, the first of which matters most."""
    stated = [(one, own) for one in findings if (own := repeated(results, one))]
    return _agreement(results, stated) if stated else ""


def _agreement(results: Results, stated: Sequence[tuple[Finding, list[Repeated]]]) -> str:
    (first, of_first), *others = stated
    failing = [(one, own) for one, own in others if any(not each.holds for each in own)]
    if not failing and all(each.holds for each in of_first):
        return f"{'Each' if others else 'It'} {_told(results, of_first)}."
    subject = phrases.upper_first(label(results, first)) if others else "It"
    said = f"{subject} {_told(results, of_first)}."
    depending = [pair for pair in failing if any(each.depends for each in pair[1])]
    if len(depending) == 1:
        one, own = depending[0]
        told = _told(results, [each for each in own if each.depends])
        return f"{said} {phrases.upper_first(label(results, one))} {told}."
    if depending:
        subjects = {each.cause for _, own in depending for each in own if each.depends}
        which = "The others" if depending == others else f"{len(depending)} of the others"
        return f"{said} {which} depend on {' or '.join(sorted(subjects))}."
    if failing and all(one.holds or one.found.looks_alike for _, own in failing for one in own):
        return f"{said} {'The others look' if others[1:] else 'The other looks'} alike so far."
    if failing:
        which = "Not all of the others are" if others[1:] else "The other is not"
        return f"{said} {which} settled."
    return said + (" The others hold." if others[1:] else " The other holds." * bool(others))


def in_brief(results: Results, finding: Finding, name: str = "") -> str:
    """What the strong bots give for one finding, and a weak one if that differs."""
    found = next((one.found for one in repeated(results, finding) if one.subject == "bot"), None)
    if not found:
        return ""
    weak = {bot: one for bot, one in found.findings.items() if bot and is_weak(bot)}
    strong = {bot: one for bot, one in found.findings.items() if bot not in weak}
    said = []
    if len(strong) > 1:
        differ = found.agreement == "depends" and not found.is_of_skill
        differ &= _are_far_apart(strong.values())
        span = _span(results, replace(found, findings=strong))
        verb = "disagree, and give" if differ else "give"
        said.append(f"The {len(strong)} bots {verb} {span}{f' for {name}' * bool(name)}.")
    if found.is_of_skill and _are_far_apart(found.findings.values()):
        span = _span(results, replace(found, findings=dict(weak.items())))
        said.append(
            f"It changes with skill: {phrases.listed(weak)}, which plays worse, gives {span}."
        )
    return " ".join(said)


def _are_far_apart(findings: Iterable[Finding]) -> bool:
    """A steady metric has so small a tolerance that a difference nobody would notice is sure."""
    each = [one.estimate for one in findings]
    return max(each) - min(each) > _NOTICEABLE * max(map(abs, each))


def repeated(results: Results, finding: Finding) -> list[Repeated]:
    same = _repeats(results, lambda one: (one.variant, one.key) == (finding.variant, finding.key))
    return [Repeated(one.subject, len(one.names), one.found[0]) for one in same]


def _told(results: Results, repeats: Sequence[Repeated]) -> str:
    """Such as "holds across 3 bots, but depends on the stand-in set (17.9% to 33.2%)"."""
    holding = " and ".join(one.across for one in repeats if one.holds)
    depending = " and ".join(
        f"{'changes with' if one.found.is_of_skill else 'depends on'} {one.cause} "
        f"({_span(results, one.found)})"
        for one in repeats
        if one.depends
    )
    alike, unsettled = (
        joined.join(
            f"{one.across} ({_span(results, one.found)})"
            for one in repeats
            if one.others and _label(one.found) == word
        )
        for word, joined in (("alike", " and "), ("unclear", " or "))
    )
    doubts = [depending] * bool(depending)
    doubts += [f"looks alike so far across {alike}"] * bool(alike)
    doubts += [f"is not settled across {unsettled}"] * bool(unsettled)
    doubts += [f"exists for no other {one.subject}" for one in repeats if not one.others]
    parts = [holding and f"holds across {holding}", " and ".join(doubts)]
    return (", but " if depending or unsettled or not alike else " and ").join(filter(None, parts))


def with_repeats(results: Results, table: Table, findings: Sequence[Finding]) -> Table:
    """A table with a row for each of these findings gets a column for each kind of repeat."""
    cells = [
        {
            f"Across {one.across}": f"{_BRIEFLY[_label(one.found)]} ({_span(results, one.found)})"
            for one in repeated(results, finding)
            if one.others
        }
        for finding in findings
    ]
    added = list(dict.fromkeys(title for own in cells for title in own))
    rows = [
        [*row, *(own.get(title, phrases.NOTHING) for title in added)]
        for row, own in zip(table.rows, cells, strict=True)
    ]
    return replace(table, header=[*table.header, *added], rows=rows)


def agreements(results: Results) -> Iterator[tuple[str, str]]:
    """For each kind of repeat, what it was repeated across, and how its findings fared."""
    for repeats in _repeats(results):
        parts = (
            f"{repeats.words(word).capitalize()}: {phrases.some(names, _MOST_SAID, '; ')}."
            for word in _BRIEFLY
            if (names := [_name(results, one) for one in repeats.found if _label(one) == word])
        )
        yield phrases.listed(repeats.names.values()), " ".join(parts)


def tables(results: Results) -> Iterator[Table]:
    for repeats in _repeats(results):
        yield _table(results, repeats, _MOST_PRINTED).without_intervals()


def sections(results: Results) -> Iterator[Section]:
    for repeats in _repeats(results):
        about = Paragraph(_METHOD.format(subject=repeats.subject))
        draw = _differences if results.focus.spec.compares else _levels
        table = _table(results, repeats, _MOST_LISTED)
        yield Section(repeats.title, [about, *draw(results, repeats), table])


def folded_tables(results: Results, wanted: Wanted = lambda _finding: True) -> Iterator[Table]:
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
        names = {repeat: repeat or usual for one in every for repeat in one.findings}
        if found:
            weakest_first = sorted(names.items(), key=lambda pair: phrases.rung(pair[1]) or 0)
            yield _Repeats(title, subject, dict(weakest_first), found)


def _is_ever_beyond(found: Across) -> bool:
    return any(one.verdict == "beyond" for one in found.findings.values())


def _table(results: Results, repeats: _Repeats, most: int, folded: bool = False) -> Table:
    text = results.level_text if results.spec.repeats_levels else results.change_text
    rows = []
    for found in repeats.found[:most]:
        cells = [text(found.findings.get(repeat)) for repeat in repeats.names]
        rows.append([_name(results, found), repeats.words(_label(found)), *cells])
    return Table(repeats.title, ["Finding", "", *repeats.names.values()], rows, folded, 2)


def _rows(repeats: _Repeats, found: Across) -> list[tuple[str, Finding]]:
    names = repeats.names.items()
    return [(name, found.findings[repeat]) for repeat, name in names if repeat in found.findings]


def _depending(repeats: _Repeats, found: Sequence[Across]) -> str:
    count = sum(one.agreement == "depends" for one in found)
    return f"{count} of {len(found)} clearly depend{'s' * (count == 1)} on the {repeats.subject}."


def _levels(results: Results, repeats: _Repeats) -> Iterator[Figure]:
    for players in results.counts:
        if found := [one for one in repeats.found if one.by["players"] == players]:
            found.sort(key=lambda one: (one.metric != "win_share", one.metric, str(one.by)))
            panels = [
                (
                    phrases.upper_first(
                        f"{label(results, one.first)}: {repeats.words(_label(one))}"
                    ),
                    _rows(repeats, one),
                    results.is_share(one.first),
                )
                for one in found[:_MOST_DRAWN]
            ]
            caption = f"Main findings by {repeats.subject}, with {results.count_name(players)}."
            caption += phrases.the_first(_MOST_DRAWN, len(found))
            yield Figure(caption, small_multiples(panels), _depending(repeats, found))


def _differences(results: Results, repeats: _Repeats) -> Iterator[Figure]:
    for is_share in (True, False):
        if found := [one for one in repeats.found if results.is_share(one.first) == is_share]:
            panels = {
                f"{_name(results, one)}: {repeats.words(_label(one))}": _rows(repeats, one)
                for one in found[:_MOST_DRAWN]
            }
            kind = "shares" if is_share else "other findings"
            caption = f"The answer's {kind}, by {repeats.subject}."
            caption += phrases.the_first(_MOST_DRAWN, len(found))
            unit = unit_of(is_share, is_change=not results.spec.repeats_levels)
            yield Figure(caption, ranges(panels, "tolerance", unit), _depending(repeats, found))


def _span(results: Results, found: Across) -> str:
    phrase = phrases.brief if results.spec.repeats_levels else phrases.brief_change
    span = phrases.span(found.findings.values(), results.is_share(found.first), phrase)
    return " to ".join(dict.fromkeys(span.split(" to ")))


def _name(results: Results, found: Across) -> str:
    first = found.first
    name = counted(results, first)
    if VARIED in first.by:
        return f"{name}, {first.by[VARIED]} from {first.by[FROM]} to {first.by[TO]}"
    is_plain = first.variant in (CHANGED, POOLED) or not results.spec.names_variants
    if is_plain:
        return name
    variant = results.manifest.variant(first.variant)
    changes = " ".join(values.differences(results.data, results.manifest.values_of(variant)))
    return f"{name}. {changes}" if changes else f"{name}, {first.variant.removesuffix(FRESH)}"
