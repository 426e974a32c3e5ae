"""How the metrics move with the varied values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from simkit.analysis.influence import FROM, TO, VARIED, Influence, without_effect
from simkit.analysis.levels import Key
from simkit.schema.findings import Finding
from simkit.schema.manifest import Variant

from .. import phrases
from ..document import Block, Figure, Paragraph, Section, Table
from ..naming import counted, label, metric_name, slice_words
from ..results import Results
from .changes import at_count, with_verdict

_MOST_SAID, _MOST_PRINTED, _MOST_COLUMNS, _MOST_PANELS, _MOST_LISTED = 3, 25, 8, 6, 400


def sentences(results: Results) -> Iterator[str]:
    answer = _answer(results)
    if not answer.is_separable:
        yield "Too few variants were played to tell the values' effects apart. Give more --samples."
    for players in results.question.players:
        effects = at_count(answer.key, players)
        for key in list(dict.fromkeys(str(one.by[VARIED]) for one in effects))[:_MOST_SAID]:
            own = [one for one in effects if one.by[VARIED] == key]
            yield results.with_count(players, _effects_of(results, key, own))
        yield from _even_seats(results, players)
    if len(answer.axes) > 1 and answer.key:
        ranked = (str(one.by[VARIED]) for one in _ranked(results))
        yield (
            "By their largest effect on a headline finding, the values rank: "
            f"{phrases.some(ranked, 12, ', ')}."
        )


def tables(results: Results) -> Iterator[Table]:
    if len(_played(results)) <= _MOST_PRINTED:
        for players in results.question.players:
            table = variants_table(results, _played(results), players)
            rows = [[row[0], *(cell.partition(" (")[0] for cell in row[1:])] for row in table.rows]
            yield replace(table, title=f"{table.title} (the report has the intervals)", rows=rows)
    yield _effects_table(results, _answer(results).key[:10])


def sections(results: Results) -> Iterator[Section]:
    from .. import what_if_figures

    answer = _answer(results)
    for players in results.question.players if _played(results) else ():
        blocks = [
            *_figures(results, players),
            variants_table(
                results, _played(results), players, folded=len(_played(results)) > _MOST_PRINTED
            ),
        ]
        yield Section(results.count_name(players).capitalize(), blocks)
    if not answer.key:
        return
    shown = _ranked(results) if len(answer.axes) > 2 else answer.key[:20]
    rows = [(f"{_move(one)}: {counted(results, one)}", one) for one in shown[:40]]
    caption = f"{shown[0].by[VARIED]} has the largest effect, on {label(results, shown[0])}."
    method = (
        "An effect is the change between two values of one key, averaged over the others. Where "
        "only some of the grid was played it comes from a model that adds up a parabola for each "
        "key, and its interval leaves out how well that model fits."
    )
    drawn = what_if_figures.effects(rows, "Effect, in units of each finding's tolerance")
    yield Section(
        "Influence",
        [
            Paragraph(method),
            Figure(caption, drawn),
            _effects_table(results, answer.key[:_MOST_LISTED], folded=True),
        ],
    )


def variants_table(
    results: Results, variants: Sequence[Variant], players: int, folded: bool = False
) -> Table:
    """A row for each variant, with its watched and headline findings."""
    evidence, shown = results.analysis.evidence, variants[:_MOST_LISTED]
    columns = (
        [
            level
            for level in evidence.of(variants[0].name).values()
            if level.finding.by["players"] == players
            and results.focus.is_headline(*_named(level.key))
        ]
        if variants
        else []
    )
    columns.sort(
        key=lambda one: (
            not results.focus.is_watched(*_named(one.key)),
            "seat" not in one.finding.by,
        )
    )
    del columns[_MOST_COLUMNS:]
    rows = []
    for variant in shown:
        levels = (evidence.of(variant.name).get(column.key) for column in columns)
        cells = (
            one and phrases.level(one.finding, results.is_share(one.finding)) for one in levels
        )
        rows.append([variant.name, *(cell or phrases.NOTHING for cell in cells)])
    title = f"Each variant with {results.count_name(players)}" + f" (the first {_MOST_LISTED})" * (
        len(variants) > _MOST_LISTED
    )
    names = (phrases.upper_first(label(results, one.finding)) for one in columns)
    return Table(title, ["Variant", *names], rows, folded)


def _named(key: Key) -> tuple[str, dict[str, int | str]]:
    return key[0], dict(key[1])


def _answer(results: Results) -> Influence:
    assert isinstance(results.analysis.answer, Influence)
    return results.analysis.answer


def _played(results: Results) -> list[Variant]:
    evidence = results.analysis.evidence
    return [one for one in evidence.variants if evidence.of(one.name)]


def _ranked(results: Results) -> list[Finding]:
    """Each varied value's largest effect on a headline finding, the largest first."""
    largest: dict[object, Finding] = {}
    for one in _answer(results).key:
        if results.focus.is_headline(one.metric, without_effect(one)):
            largest.setdefault(one.by[VARIED], one)
    return list(largest.values())


def _move(effect: Finding) -> str:
    return f"{effect.by[VARIED]} from {effect.by[FROM]} to {effect.by[TO]}"


def _effects_of(results: Results, key: str, effects: Sequence[Finding]) -> str:
    moved, unclear = with_verdict(effects, "beyond"), with_verdict(effects, "unclear")
    tail = f" Cannot tell yet for {len(unclear)}." * bool(unclear)
    if not moved:
        return (
            f"{key} {'clearly ' * bool(unclear)}moves none of the {len(effects)} main findings by "
            f"enough to matter.{tail}"
        )
    said = "; ".join(
        f"{label(results, one)} by {phrases.change(one, results.is_share(one))} from "
        f"{one.by[FROM]} to {one.by[TO]}"
        for one in moved[:_MOST_SAID]
    )
    return (
        f"{key} moves {len(moved)} of the {len(effects)} main findings. Most of all: {said}.{tail}"
    )


def _even_seats(results: Results, players: int) -> Iterator[str]:
    kinds: dict[str, list[str]] = {"even": [], "not even": [], "unclear": []}
    for variant in _played(results):
        levels = results.analysis.evidence.of(variant.name)
        keys = (
            ("win_share", (("players", players), ("seat", seat + 1))) for seat in range(players)
        )
        if verdicts := {levels[key].finding.verdict for key in keys if key in levels}:
            kind = (
                "not even"
                if "beyond" in verdicts
                else "even"
                if verdicts == {"within"}
                else "unclear"
            )
            kinds[kind].append(variant.name)
    said = [
        f"{kind} in "
        + (
            "every variant"
            if len(names) == len(_played(results))
            else phrases.some(names, 4, " / ")
            if len(names) <= 4
            else phrases.count(len(names), "variant")
        )
        for kind, names in kinds.items()
        if names
    ]
    if said:
        yield results.with_count(players, f"the seats are {'; '.join(said)}.")


def _effects_table(results: Results, effects: Sequence[Finding], folded: bool = False) -> Table:
    rows = [
        [
            str(one.by["players"]),
            _move(one),
            label(results, one),
            phrases.change_verdict(one),
            phrases.change(one, results.is_share(one)),
        ]
        for one in effects
    ]
    return Table(
        "Largest effects", ["Players", "Value", "Finding", "Verdict", "Effect"], rows, folded, 4
    )


def _figures(results: Results, players: int) -> Iterator[Block]:
    """Win shares, and then whatever is watched or moves most."""
    answer, focus = _answer(results), results.focus
    if len(answer.axes) > 2:
        return
    first = results.analysis.evidence.of(_played(results)[0].name)
    own = [key for key in first if key[1][0] == ("players", players)]
    moved = [
        (one.metric, tuple(without_effect(one).items())) for one in at_count(answer.key, players)
    ]
    watched = [key for key in own if focus.is_watched(*_named(key))]
    others = dict.fromkeys(
        [*watched, *moved, *(key for key in own if focus.is_headline(*_named(key)))]
    )
    groups: dict[str, list[Key]] = {"seat": []}
    for key in (key for key in own if focus.is_fairness(*_named(key))):
        groups.setdefault(key[1][1][0], []).append(key)
        others.pop(key, None)
    for by, keys in ((by, keys) for by, keys in groups.items() if keys):
        effects = [
            one
            for one in at_count(answer.key, players)
            if (one.metric, tuple(without_effect(one).items())) in keys
        ]
        subject = f"Win share by {phrases.lower_first(metric_name(results, by))}"
        yield _figure(
            results, f"{subject}: {_largest(results, effects)}", keys, players, together=True
        )
    if keys := list(others)[: max(_MOST_PANELS, min(len(watched), 12))]:
        yield _figure(
            results,
            "The findings that are watched, or that move most.",
            keys,
            players,
            together=False,
        )


def _largest(results: Results, effects: Sequence[Finding]) -> str:
    if moved := with_verdict(effects, "beyond"):
        return f"{label(results, moved[0])} moves most, by {phrases.change(moved[0], True)}."
    return (
        "none clearly moves."
        if with_verdict(effects, "unclear") or not effects
        else "none moves by enough to matter."
    )


def _figure(
    results: Results, caption: str, keys: Sequence[Key], players: int, together: bool
) -> Figure:
    from ..what_if_figures import Grid, Lines, along, heat_maps

    axes, evidence, panels = _answer(results).axes, results.analysis.evidence, []
    for key in keys:
        levels = ((one.point, evidence.of(one.name).get(key)) for one in _played(results))
        cells = {point: level.finding for point, level in levels if level}
        any_one = next(iter(cells.values()))
        fair = (1 / players, any_one.judgment.tolerance) if any_one.judgment else None
        panels.append(
            Grid(
                phrases.upper_first(label(results, any_one)), cells, results.is_share(any_one), fair
            )
        )
    if len(axes) == 2:
        return Figure(
            caption, heat_maps(panels, [one.key for one in axes], [one.values for one in axes])
        )
    (axis,) = axes
    curves = [
        {value: one.cells[value,] for value in axis.values if (value,) in one.cells}
        for one in panels
    ]
    lines = [
        Lines(one.title, {"": curve}, one.is_share, one.fair)
        for one, curve in zip(panels, curves, strict=True)
    ]
    if together:
        names = (", ".join(slice_words(results, dict(key[1]))) for key in keys)
        lines = [Lines("Win share", dict(zip(names, curves, strict=True)), True, panels[0].fair)]
    return Figure(caption, along(lines, axis.key, axis.values, axis.numbers))
