"""A sweep's curves and heat maps."""

from collections.abc import Iterator, Sequence

from simkit.report import phrases
from simkit.report.changes import at_count, with_verdict
from simkit.report.document import Drawn, Figure
from simkit.report.naming import label, metric_name, slice_words
from simkit.report.results import Results
from simkit.report.what_if_figures import Grid, Lines, along, heat_maps
from simkit.schema.findings import Finding, Key, without_effect
from simkit.schema.manifest import Variant

from .answer import Influence

_MOST_PANELS, _MOST_WATCHED = 6, 12


def played_variants(results: Results) -> list[Variant]:
    evidence = results.analysis.evidence
    return [one for one in evidence.variants if evidence.of(one.name)]


def sweep_figures(results: Results, players: int, only_watched: bool = False) -> Iterator[Figure]:
    """Win shares, and then whatever is watched or moves most."""
    answer, focus = results.answer(Influence), results.focus
    if len(answer.axes) > 2:
        return
    first = results.analysis.evidence.of(played_variants(results)[0].name)
    own = [key for key in first if key[1][0] == ("players", players)]
    effects = {
        (one.metric, tuple(without_effect(one).items())): one
        for one in reversed(at_count(answer.key, players))
    }
    watched = [key for key in own if focus.is_watched(key[0], dict(key[1]))]
    headlines = [key for key in own if focus.is_headline(key[0], dict(key[1]))]
    others = dict.fromkeys(watched if only_watched else [*watched, *reversed(effects), *headlines])
    groups: dict[str, list[Key]] = {"seat": []}
    for key in (key for key in own if key in others and focus.is_fairness(key[0], dict(key[1]))):
        groups.setdefault(key[1][1][0], []).append(key)
        del others[key]

    def figure(caption: str, keys: Sequence[Key], together: bool) -> Figure:
        drawn = _drawn(results, keys, players, together)
        largest = _largest(results, [one for key, one in reversed(effects.items()) if key in keys])
        return Figure(f"{caption}, with {results.count_name(players)}.", drawn, largest)

    for by, keys in ((by, keys) for by, keys in groups.items() if keys):
        yield figure(f"Win share by {phrases.lower_first(metric_name(results, by))}", keys, True)
    if keys := list(others)[: max(_MOST_PANELS, min(len(watched), _MOST_WATCHED))]:
        which = "are watched" if only_watched else "are watched or move most"
        yield figure(f"The findings that {which}", keys, False)


def _largest(results: Results, effects: Sequence[Finding]) -> str:
    if moved := with_verdict(effects, "beyond"):
        change = results.change_text(moved[0])
        return phrases.upper_first(f"{label(results, moved[0])} moves most, by {change}.")
    if with_verdict(effects, "unclear") or not effects:
        return "None clearly moves."
    return "None moves by enough to matter."


def _drawn(results: Results, keys: Sequence[Key], players: int, together: bool) -> Drawn:
    axes, evidence, panels = results.answer(Influence).axes, results.analysis.evidence, []
    for key in keys:
        levels = ((one.point, evidence.of(one.name).get(key)) for one in played_variants(results))
        cells = {point: level.finding for point, level in levels if level}
        any_one = next(iter(cells.values()))
        fair = (1 / players, any_one.judgment.tolerance) if any_one.judgment else None
        title = phrases.upper_first(label(results, any_one))
        panels.append(Grid(title, cells, results.is_share(any_one), fair))
    if len(axes) == 2:
        return heat_maps(panels, [one.key for one in axes], [one.values for one in axes])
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
    return along(lines, axis.key, axis.values, axis.numbers)
