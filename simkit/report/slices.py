"""What `--by` and `--where` show."""

from collections.abc import Iterator
from dataclasses import replace

from simkit.analysis import metrics
from simkit.analysis.slicing import WHERE
from simkit.analysis.tally import MOST_SLICES
from simkit.schema.findings import Finding

from . import figure_titles, phrases
from .catalogue import Says
from .claims import say, spread
from .document import Block, Claim, Figure, Paragraph, Section, Table
from .naming import label, slice_words
from .results import Results
from .strips import small_multiples

Slices = dict[str, list[Finding]]
"""Each slice's main findings, by its name."""

_SHOWN = (
    metrics.WIN_SHARE,
    metrics.WIN_RATE,
    metrics.NOBODY_WINS,
    metrics.SCORE,
    metrics.TURNS,
    metrics.MARGIN,
)
_MOST_VARIANTS, _FEWEST_GAMES = 4, 30
_CAUTION = (
    "A slice that depends on how the game went shows correlation, not cause, so slices get no "
    "verdict. findings.json has every finding of each slice."
)


def claims(results: Results) -> Iterator[Claim]:
    question = results.question
    asked = " and ".join([*question.by, *filter(None, [question.where])])
    if any(tally.too_many_slices for tally in results.analysis.evidence.tallies):
        yield say(Says.TOO_MANY_SLICES, results, asked=asked, most=MOST_SLICES)
    elif asked and not results.analysis.sliced and results.manifest.games_played:
        yield say(Says.NO_SLICE, results, asked=asked)
    several = len(results.analysis.evidence.variants) > 1
    where = f" where {question.where}" * bool(question.where and question.by)
    for (variant, _), slices in _sliced(results).items():
        columns = _columns(results, _ample(slices) or slices)
        for column, rows in list(columns.items())[: max(len(question.metrics), 1)]:
            yield spread(results, column + f" in {variant}" * several + where, rows)


def _ample(slices: Slices) -> Slices:
    return {name: own for name, own in slices.items() if own[0].games >= _FEWEST_GAMES}


def _columns(results: Results, slices: Slices) -> dict[str, list[tuple[str, Finding]]]:
    """For each main finding, its value in every slice that has it."""
    keys = _keys(results)
    columns: dict[str, list[tuple[str, Finding]]] = {}
    for name, found in slices.items():
        for one in found:
            own = {key: value for key, value in one.by.items() if key not in keys}
            columns.setdefault(label(results, replace(one, by=own)), []).append((name, one))
    return columns


def is_sliced(results: Results, finding: Finding) -> bool:
    return any(key in finding.by for key in _keys(results))


def tables(results: Results) -> Iterator[Table]:
    for (variant, players), slices in _sliced(results).items():
        columns = {column: dict(rows) for column, rows in _columns(results, slices).items()}
        rows = []
        for name, found in slices.items():
            cells = [results.level_text(column.get(name)) for column in columns.values()]
            rows.append([name, f"{found[0].games:,}", *cells])
        title = (
            f"Slices with {results.count_name(players)}"
            + f" where {results.question.where}" * bool(results.question.where)
            + f", in {variant}" * (len(results.analysis.evidence.variants) > 1)
        )
        yield Table(title, ["Slice", "Games", *map(phrases.upper_first, columns)], rows)


def sections(results: Results) -> Iterator[Section]:
    blocks: list[Block] = []
    sliced = _sliced(results)
    for ((_, players), slices), table in zip(sliced.items(), tables(results), strict=True):
        columns = _columns(results, _ample(slices))
        titled = {phrases.upper_first(column): rows for column, rows in columns.items()}
        panels = [(title, rows, results.is_share(rows[0][1])) for title, rows in titled.items()]
        if panels:
            first, rows, is_share = panels[0]
            has_wins = any(own[0][1].metric == metrics.WIN_SHARE.name for own in titled.values())
            even = (
                f" An even win share is {phrases.percent(results.sides(players).even)}." * has_wins
            )
            caption = f"{table.title}, each of {_FEWEST_GAMES} games or more.{even}"
            finding = f"{first}: {figure_titles.ends(rows, is_share)}"
            blocks.append(Figure(caption, small_multiples(panels), finding))
        blocks.append(table)
    if blocks:
        yield Section("Slices", [Paragraph(_CAUTION), *blocks])


def _keys(results: Results) -> list[str]:
    return [*[WHERE] * bool(results.question.where), *results.question.by]


def _sliced(results: Results) -> dict[tuple[str, int], Slices]:
    """By variant and player count.

    A player's slice shows its win share. A slice of whole games shows each seat's.
    """
    keys = _keys(results)
    found: dict[tuple[str, int], Slices] = {}
    order = [*results.question.metrics, *(one.name for one in _SHOWN)]
    variants = [one.name for one in results.analysis.evidence.variants[:_MOST_VARIANTS]]
    for one in results.analysis.sliced:
        extra = one.by.keys() - {"players", *keys}
        by_seat = (
            extra == {results.sides(one.by["players"]).key} and one.metric == metrics.WIN_SHARE.name
        )
        if one.variant in variants and one.metric in order and (by_seat or not extra):
            by = {key: one.by[key] for key in results.question.by or keys}
            slices = found.setdefault((one.variant, int(one.by["players"])), {})
            slices.setdefault(", ".join(slice_words(results, by)), []).append(one)
    for slices in found.values():
        for own in slices.values():
            whole = [one for one in own if len(one.by) == len(keys) + 1]
            if any(one.metric == metrics.WIN_SHARE.name for one in whole):
                own[:] = whole
            own.sort(key=lambda one: order.index(one.metric))
    return found
