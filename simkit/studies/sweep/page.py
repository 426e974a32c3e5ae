"""How the metrics move with the varied values."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from simkit.analysis.estimate import Kind
from simkit.analysis.verdicts import overall
from simkit.report import phrases, values, what_if_figures
from simkit.report.catalogue import Says
from simkit.report.changes import at_count, watched_among, with_verdict
from simkit.report.claims import change, goals, of_candidate, say, wins_first
from simkit.report.document import Block, Claim, Drawn, Figure, Paragraph, Picker, Section, Table
from simkit.report.naming import bot_name, label, metric_name, slice_words
from simkit.report.repeats import with_repeats
from simkit.report.results import ReportSpec, Results
from simkit.report.what_if_figures import Grid, Lines, along, heat_maps
from simkit.schema.findings import FROM, TO, VARIED, Finding, Key, Verdict, without_effect
from simkit.schema.manifest import TUNED, Variant
from simkit.schema.parsers import SHARES
from simkit.schema.sides import Sides
from simkit.studies.options import bot_option

from .answer import Influence, goals_of
from .best import Curve

_MOST_SAID, _MOST_PRINTED, _MOST_COLUMNS, _MOST_LISTED = 3, 25, 8, 400
_MOST_PANELS, _MOST_WATCHED, _MOST_PICKED = 6, 12, 16


def claims(results: Results) -> Iterator[Claim]:
    answer = results.answer(Influence)
    if not answer.is_separable:
        yield say(Says.INSEPARABLE, results)
    for players in results.question.players:
        for curve in [one for one in answer.curves if one.players == players][:_MOST_SAID]:
            yield _best_setting(results, curve)
    if len(answer.axes) > 1 and (
        ranked := [_name(results, str(one.by[VARIED])) for one in _ranked(results)]
    ):
        yield say(Says.RANKED, results, first=ranked[0], names=phrases.some(ranked, 6, "; "))
    for players in results.question.players:
        effects = at_count(answer.key, players)
        for key in list(dict.fromkeys(str(one.by[VARIED]) for one in effects))[:_MOST_SAID]:
            yield from _effects_of(results, key, [one for one in effects if one.by[VARIED] == key])
        if not all(bot_option(axis.key) for axis in answer.axes):
            yield from _even_seats(results, players)


def about(results: Results) -> Iterator[str]:
    if own := goals_of(results.question):
        yield f"The goal is {goals(results, own)}."


def answer_json(results: Results) -> dict[str, Any]:
    if not (best := results.answer(Influence).best):
        return {}
    return {
        "sweep": {"best": best.variant.name, "set": [*best.variant.set], "verdict": best.verdict}
    }


def _name(results: Results, key: str) -> str:
    if option := bot_option(key):
        return f"“{option[1].replace('_', ' ')}” of {bot_name(option[0])}"
    return f"“{values.name_of(key, results.data)}”"


def _setting(results: Results, variant: Variant) -> str:
    names = (_name(results, one.key) for one in results.answer(Influence).axes)
    return phrases.listed(
        f"{value} for {name}" for name, value in zip(names, variant.point, strict=True)
    )


def _subject(curve: Curve, sides: Sides) -> str:
    name, is_one_seat = bot_name(curve.bot.removesuffix(TUNED)), curve.bot.endswith(TUNED)
    measure = f"the {curve.metric.words}"
    if not sides.has_rivals:
        return f"{measure} with {name}"
    if sides.has_teams:
        team = f"the team in which one {name} changes" if is_one_seat else f"a team with {name}"
        return f"{measure} of {team}"
    if is_one_seat:
        return f"{measure} of one {name} that changes, against {name} as it is,"
    return f"{measure} of {name}"


def _course(curve: Curve, sides: Sides) -> str:
    """Such as "the win share of money rises from 41.0% for late=2 to 52.3% for late=4"."""
    subject = f"with {curve.given}, " * bool(curve.given) + _subject(curve, sides)
    first, last, best, worst = curve.trials[0], curve.trials[-1], curve.best, curve.worst
    is_share = curve.metric.kind is Kind.SHARE
    start, stop, top, bottom = (
        f"{phrases.brief(one.result.estimate, is_share)} for {one.setting}"
        for one in (first, last, best, worst)
    )
    improves, worsens = ("rises", "falls")[:: curve.direction]
    if worst.result.estimate == best.result.estimate:
        return f"{subject} is {phrases.brief(best.result.estimate, is_share)} for every value."
    if not any(one.is_worse for one in curve.trials):
        span = phrases.span((one.result for one in curve.trials), is_share)
        return f"{subject} runs from {span}, which may be luck."
    if not curve.is_ordered or (worst.is_worse and not (first.is_worse or last.is_worse)):
        return f"{subject} runs from {bottom} to {top}."
    if first.is_worse and last.is_worse:
        return f"{subject} {improves} from {start} to {top}, then {worsens} to {stop}."
    if first.is_worse:
        return f"{subject} {improves} from {start} to {top}."
    return f"{subject} {worsens} from {top} to {stop}."


def _best_setting(results: Results, curve: Curve) -> Claim:
    best, rows = curve.best, [(one.setting, one.result) for one in curve.trials]
    close = [one.setting for one in curve.trials if not one.is_worse and one is not best]
    course = _course(curve, results.sides(curve.players))
    if len(close) == len(curve.trials) - 1:
        return say(Says.NO_BEST_SETTING, results, curve.players, rows, course=course)
    is_at_an_end = curve.is_ordered and best in (curve.trials[0], curve.trials[-1])
    rest = ", clearly ahead of the rest." + " It is at an end of the range." * is_at_an_end
    if close:
        rest = (
            f", but {phrases.some(close, 4, None if curve.is_ordered else ' / ')} may be as good."
        )
    result = phrases.level(best.result, curve.metric.kind is Kind.SHARE)
    slots: dict[str, Any] = {
        "setting": best.setting,
        "course": course,
        "result": result,
        "rest": rest,
    }
    return say(Says.BEST_SETTING, results, curve.players, rows, **slots)


def _effect(results: Results, effect: Finding) -> Claim:
    def ends(effect: Finding) -> tuple[float | None, float | None]:
        """With several varied values, an effect is an average and has no one pair of ends."""
        names = {one.point: one.name for one in played_variants(results)}
        like = replace(effect, by=dict(without_effect(effect)))
        before, after = (
            results.level(names.get((str(effect.by[end]),), ""), like) for end in (FROM, TO)
        )
        return (before.estimate, after.estimate) if before and after else (None, None)

    return change(results, f"changing {_move(results, effect)}", effect, ends)


def watched(results: Results) -> Iterator[Claim]:
    answer = results.answer(Influence)
    if best := answer.best:
        says = Says.BEST_VALUE if best.verdict == "within" else Says.NEAREST_VALUE
        yield of_candidate(says, results, best, value=_setting(results, best.variant))
    for players in reversed(results.question.players):
        effects = watched_among(results, at_count(answer.key, players))
        for key in dict.fromkeys(one.by[VARIED] for one in effects):
            own = [one for one in effects if one.by[VARIED] == key][:_MOST_SAID]
            yield from (_effect(results, one) for one in own)


def _picker(results: Results, players: int) -> Picker:
    focus, variants = results.focus, played_variants(results)[:_MOST_LISTED]
    every = _of_any_variant(results, players).values()
    shown = [
        one
        for one in every
        if focus.is_headline(one.metric, one.by) or focus.is_main(one.metric, one.by)
    ]
    shown.sort(key=lambda one: not focus.is_headline(one.metric, one.by))
    shown = wins_first(results, shown)[:_MOST_PICKED]
    rows = [
        [
            ", ".join(variant.point),
            *(results.level_text(results.level(variant.name, one)) for one in shown),
        ]
        for variant in variants
    ]
    answer = results.answer(Influence)
    varied = "; ".join(
        _name(results, one.key).replace("“", "").replace("”", "") for one in answer.axes
    )
    header = [varied, *(phrases.upper_first(label(results, one)) for one in shown)]
    first = answer.best.variant if answer.best else min(variants, key=lambda one: one.distance)
    title = f"Main findings for each value, with {results.count_name(players)}"
    return Picker(
        Table(title, header, rows, folded=True), variants.index(first) if first in variants else 0
    )


def watched_blocks(results: Results) -> Iterator[Block]:
    for players in results.question.players:
        yield _picker(results, players)
        yield from sweep_figures(results, players, only_watched=True)
        yield _variants_table(results, players, folded=True)
    found = watched_among(results, results.answer(Influence).key)
    yield with_repeats(results, _effects_table(results, found, len(found) > _MOST_PRINTED), found)


def tables(results: Results) -> Iterator[Table]:
    if len(played_variants(results)) <= _MOST_PRINTED:
        for players in results.question.players:
            table = _variants_table(results, players).without_intervals()
            yield replace(table, title=f"{table.title} (the report has the intervals)")
    yield _effects_table(results, results.answer(Influence).key[:10])


def sections(results: Results) -> Iterator[Section]:
    answer = results.answer(Influence)
    for players in results.question.players if played_variants(results) else ():
        table = _variants_table(results, players, len(played_variants(results)) > _MOST_PRINTED)
        blocks: list[Block] = [_picker(results, players), *sweep_figures(results, players), table]
        yield Section(results.count_name(players).capitalize(), blocks)
    if not answer.key:
        return
    shown = (_ranked(results) if len(answer.axes) > 2 else None) or answer.key
    rows = [(f"{_move(results, one)}: {label(results, one)}", one) for one in shown[:_MOST_WATCHED]]
    caption = "The effects, the largest first." + phrases.the_first(_MOST_WATCHED, len(shown))
    method = (
        "An effect is the change between two values of one key, averaged over the others. Where "
        "only some of the grid was played it comes from a model that adds up a parabola for each "
        "key, and its interval leaves out how well that model fits."
    )
    drawn = what_if_figures.effects(rows, results.is_share)
    table = _effects_table(results, answer.key[:_MOST_LISTED], folded=True)
    yield Section("Influence", [Paragraph(method), Figure(caption, drawn), table])


def _variants_table(results: Results, players: int, folded: bool = False) -> Table:
    """A row for each variant, with its watched and headline findings."""
    focus, variants = results.focus, played_variants(results)
    columns = [
        one
        for one in _of_any_variant(results, players).values()
        if focus.is_headline(one.metric, one.by)
    ]
    first = _first_slice(results, players)
    columns.sort(key=lambda one: (not focus.is_watched(one.metric, one.by), first not in one.by))
    del columns[_MOST_COLUMNS:]
    rows = [
        [name, *(results.level_text(results.level(name, one)) for one in columns)]
        for name in (variant.name for variant in variants[:_MOST_LISTED])
    ]
    title = f"Each variant with {results.count_name(players)}"
    title += f" (the first {_MOST_LISTED})" * (len(variants) > _MOST_LISTED)
    names = (phrases.upper_first(label(results, one)) for one in columns)
    return Table(title, ["Variant", *names], rows, folded)


def _first_slice(results: Results, players: int) -> str:
    return "bot" if results.variant.tuning else results.sides(players).key


def _ranked(results: Results) -> list[Finding]:
    """Each varied value's largest effect on a headline finding, the largest first."""
    largest: dict[object, Finding] = {}
    for one in results.answer(Influence).key:
        if results.focus.is_headline(one.metric, without_effect(one)):
            largest.setdefault(one.by[VARIED], one)
    return list(largest.values())


def _move(results: Results, effect: Finding) -> str:
    return f"{_name(results, str(effect.by[VARIED]))} from {effect.by[FROM]} to {effect.by[TO]}"


def _effects_of(results: Results, key: str, effects: Sequence[Finding]) -> Iterator[Claim]:
    """Its largest effect on wins, and its largest on anything else."""
    moved, unclear = with_verdict(effects, "beyond"), with_verdict(effects, "unclear")
    players, cause = effects[0].by["players"], f"changing {_name(results, key)}"
    if not (moved or unclear):
        claim = say(Says.NOTHING_MOVED, results, players, cause=cause, count=len(effects))
        yield replace(claim, rows=_effect(results, wins_first(results, effects)[0]).rows)
    wins = [one for one in moved if results.is_of_wins(one)]
    said = [*wins[:1], *(one for one in moved if not results.is_of_wins(one))][:2]
    yield from (_effect(results, one) for one in said or wins_first(results, unclear)[:1])
    if unclear:
        forward = phrases.way_forward(unclear[:1])
        claim = say(
            Says.REST_UNCLEAR,
            results,
            players,
            count=len(unclear),
            of=len(effects),
            forward=forward,
        )
        yield replace(claim, aside=f"{claim.aside} That is of {cause}.".strip(), is_detail=True)


def _even_seats(results: Results, players: int) -> Iterator[Claim]:
    kinds: dict[Verdict, list[str]] = {"within": [], "beyond": [], "unclear": []}
    variants, sides = played_variants(results), results.sides(players)
    keys = [(SHARES, (("players", players), (sides.key, one + 1))) for one in range(sides.count)]
    for variant in variants:
        levels = results.analysis.evidence.of(variant.name)
        if found := [levels[key].finding for key in keys if key in levels]:
            kinds[overall(found)].append(", ".join(variant.point))
    said = []
    for words, names in zip(("even", "not even", "unclear"), kinds.values(), strict=True):
        which = " / ".join(names) if len(names) <= 4 else f"{len(names):,} of the values"
        if names:
            said.append(f"{words} for {'every value' if len(names) == len(variants) else which}")
    if said:
        yield say(
            Says.EVEN_FOR, results, players, subject=f"the {sides.key}s", where="; ".join(said)
        )


def _effects_table(results: Results, effects: Sequence[Finding], folded: bool = False) -> Table:
    rows = []
    for one in effects:
        named = [str(one.by["players"]), _move(results, one), label(results, one)]
        rows.append([*named, phrases.change_verdict(one), results.change_text(one)])
    header = ["Players", "Value", "Finding", "Verdict", "Effect"]
    return Table("Largest effects", header, rows, folded, text_columns=4)


def played_variants(results: Results) -> list[Variant]:
    evidence = results.analysis.evidence
    return [one for one in evidence.variants if evidence.of(one.name)]


def _of_any_variant(results: Results, players: int) -> dict[Key, Finding]:
    """One of each finding at a player count. A variant whose games were all capped has few."""
    each = (results.analysis.evidence.of(one.name) for one in played_variants(results))
    levels = (pair for own in sorted(each, key=len, reverse=True) for pair in own.items())
    return {key: level.finding for key, level in levels if level.finding.by["players"] == players}


def sweep_figures(
    results: Results, players: int, only_watched: bool = False, most: int = _MOST_WATCHED
) -> Iterator[Figure]:
    """Win shares, and then whatever is watched or moves most."""
    answer, focus = results.answer(Influence), results.focus
    if len(answer.axes) > 2:
        return
    own = list(_of_any_variant(results, players))
    effects = {
        (one.metric, tuple(without_effect(one).items())): one
        for one in reversed(at_count(answer.key, players))
    }
    watched = [key for key in own if focus.is_watched(key[0], dict(key[1]))]
    headlines = [key for key in own if focus.is_headline(key[0], dict(key[1]))]
    others = dict.fromkeys(watched if only_watched else [*watched, *reversed(effects), *headlines])
    groups: dict[str, list[Key]] = {_first_slice(results, players): []}
    for key in (key for key in own if key in others and focus.is_fairness(key[0], dict(key[1]))):
        groups.setdefault(key[1][1][0], []).append(key)
        del others[key]

    def figure(caption: str, keys: Sequence[Key], together: bool) -> Figure:
        drawn = _drawn(
            results, keys[: None if together and not answer.axes[1:] else most], together
        )
        largest = _largest(results, [one for key, one in reversed(effects.items()) if key in keys])
        return Figure(f"{caption}, with {results.count_name(players)}.", drawn, largest)

    for by, keys in ((by, keys) for by, keys in groups.items() if keys):
        yield figure(f"Win share by {phrases.lower_first(metric_name(results, by))}", keys, True)
    if keys := list(others)[: max(_MOST_PANELS, min(len(watched), _MOST_WATCHED))][:most]:
        which = "are watched" if only_watched else "are watched or move most"
        yield figure(f"{len(keys)} of the {len(others)} findings that {which}", keys, False)


def first_figure(results: Results) -> Figure | None:
    """One curve or grid, at the largest count."""
    is_watching = bool(results.focus.watched)
    each = sweep_figures(results, results.question.players[-1], is_watching, 1)
    return next(each, None) if played_variants(results) else None


def _largest(results: Results, effects: Sequence[Finding]) -> str:
    if moved := with_verdict(effects, "beyond"):
        size = phrases.size_of_change(moved[0], results.is_share(moved[0]))
        return phrases.upper_first(f"{label(results, moved[0])} moves most, by {size}.")
    if with_verdict(effects, "unclear") or not effects:
        return "None clearly moves."
    return "None moves by enough to matter."


def _drawn(results: Results, keys: Sequence[Key], together: bool) -> Drawn:
    axes, evidence, panels = results.answer(Influence).axes, results.analysis.evidence, []
    for key in keys:
        levels = ((one.point, evidence.of(one.name).get(key)) for one in played_variants(results))
        cells = {point: level.finding for point, level in levels if level}
        any_one = next(iter(cells.values()))
        judged = any_one.judgment
        fair = (judged.reference, judged.tolerance) if judged else None
        title = phrases.upper_first(label(results, any_one))
        panels.append(Grid(title, cells, results.is_share(any_one), fair))
    if len(axes) == 2:
        return heat_maps(
            panels, [_name(results, one.key) for one in axes], [one.values for one in axes]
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
    return along(lines, _name(results, axis.key), axis.values, axis.numbers)


REPORT = ReportSpec(
    title="a sweep",
    claims=claims,
    about=about,
    figure=first_figure,
    answer_json=answer_json,
    tables=tables,
    sections=sections,
    watched=watched,
    watched_blocks=watched_blocks,
)
