"""What `--by` and `--where` show."""

from collections.abc import Iterator
from dataclasses import replace

from simkit.analysis import metrics
from simkit.analysis.slicing import WHERE
from simkit.analysis.tally import MOST_SLICES
from simkit.schema.findings import Finding

from . import figure_titles, phrases
from .document import Block, Figure, Paragraph, Section, Table
from .fairness import spread
from .figures import small_multiples
from .naming import label, slice_words
from .repeats import held
from .results import Results

Sliced = dict[tuple[str, int], dict[str, list[Finding]]]
"""By variant and player count, then by the slice's name: its main findings."""

_SHOWN = (metrics.WIN_SHARE, metrics.SCORE, metrics.TURNS, metrics.MARGIN)
_MOST_VARIANTS, _FEWEST_GAMES = 4, 30
_CAUTION = (
    "A slice that depends on how the game went shows correlation, not cause, so slices get no "
    "verdict. findings.json has every finding of each slice."
)


def sentences(results: Results) -> Iterator[str]:
    asked = " and ".join([*results.question.by, *filter(None, [results.question.where])])
    if any(tally.too_many_slices for tally in results.analysis.evidence.tallies):
        yield (
            f"{asked} has more than {MOST_SLICES} values. Group them, as in --by 'floor(turns / "
            "10)'."
        )
    elif asked and not results.analysis.sliced and results.manifest.games_played:
        yield f"No game has {asked}."
    several = len(results.analysis.evidence.variants) > 1
    where = f" where {results.question.where}" * bool(
        results.question.where and results.question.by
    )
    for (variant, players), slices in _sliced(results).items():
        for rows in _columns(results, _ample(slices) or slices)[
            : max(len(results.question.metrics), 1)
        ]:
            subject = _column(results, rows[0][1]) + f" in {variant}" * several + where
            said, stated = spread(subject, rows, results.is_share(rows[0][1]))
            yield results.with_count(players, said) + held(results, stated)


def _ample(slices: dict[str, list[Finding]]) -> dict[str, list[Finding]]:
    return {name: own for name, own in slices.items() if own[0].games >= _FEWEST_GAMES}


def _columns(results: Results, slices: dict[str, list[Finding]]) -> list[list[tuple[str, Finding]]]:
    """For each main finding, its value in every slice that has it."""
    columns: dict[str, list[tuple[str, Finding]]] = {}
    for name, found in slices.items():
        for one in found:
            columns.setdefault(_column(results, one), []).append((name, one))
    return list(columns.values())


def is_sliced(results: Results, finding: Finding) -> bool:
    return any(key in finding.by for key in _keys(results))


def tables(results: Results) -> Iterator[Table]:
    for (variant, players), slices in _sliced(results).items():
        cells = {
            name: {_column(results, one): one for one in found} for name, found in slices.items()
        }
        columns = list(dict.fromkeys(column for row in cells.values() for column in row))
        rows = [
            [
                name,
                f"{slices[name][0].games:,}",
                *(
                    phrases.level(row[one], results.is_share(row[one]))
                    if one in row
                    else phrases.NOTHING
                    for one in columns
                ),
            ]
            for name, row in cells.items()
        ]
        title = (
            f"Slices with {results.count_name(players)}"
            + f" where {results.question.where}" * bool(results.question.where)
            + f", in {variant}" * (len(results.analysis.evidence.variants) > 1)
        )
        yield Table(title, ["Slice", "Games", *map(phrases.upper_first, columns)], rows)


def sections(results: Results) -> Iterator[Section]:
    blocks: list[Block] = []
    for ((_, players), slices), table in zip(
        _sliced(results).items(), tables(results), strict=True
    ):
        panels = {
            phrases.upper_first(_column(results, rows[0][1])): rows
            for rows in _columns(results, _ample(slices))
        }
        if first := next(iter(panels), None):
            rows = panels[first]
            drawn = small_multiples(
                [(title, rows, results.is_share(rows[0][1])) for title, rows in panels.items()]
            )
            has_wins = any(own[0][1].metric == metrics.WIN_SHARE.name for own in panels.values())
            even = f" An even win share is {phrases.percent(1 / players)}." * has_wins
            blocks.append(
                Figure(
                    f"{table.title}, each of {_FEWEST_GAMES} games or more.{even}",
                    drawn,
                    f"{first}: {figure_titles.ends(rows, results.is_share(rows[0][1]))}",
                )
            )
        blocks.append(table)
    if blocks:
        yield Section("Slices", [Paragraph(_CAUTION), *blocks])


def _keys(results: Results) -> list[str]:
    return [*[WHERE] * bool(results.question.where), *results.question.by]


def _column(results: Results, finding: Finding) -> str:
    own = {key: value for key, value in finding.by.items() if key not in _keys(results)}
    return label(results, replace(finding, by=own))


def _sliced(results: Results) -> Sliced:
    """A player's slice shows its win share. A slice of whole games shows each seat's."""
    keys, found = _keys(results), Sliced()
    order = [*results.question.metrics, *(one.name for one in _SHOWN)]
    variants = [one.name for one in results.analysis.evidence.variants[:_MOST_VARIANTS]]
    for one in results.analysis.sliced:
        extra = one.by.keys() - {"players", *keys}
        by_seat = extra == {"seat"} and one.metric == metrics.WIN_SHARE.name
        if one.variant in variants and one.metric in order and (by_seat or not extra):
            name = ", ".join(
                slice_words(results, {key: one.by[key] for key in results.question.by or keys})
            )
            found.setdefault((one.variant, int(one.by["players"])), {}).setdefault(name, []).append(
                one
            )
    for slices in found.values():
        for own in slices.values():
            if any(
                one.metric == metrics.WIN_SHARE.name and len(one.by) == len(keys) + 1 for one in own
            ):
                own[:] = [one for one in own if len(one.by) == len(keys) + 1]
            own.sort(key=lambda one: order.index(one.metric))
    return found
