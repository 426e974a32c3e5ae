"""A tournament of a solo or co-operative game. Each bot plays the same deals by itself."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from simkit.analysis import metrics
from simkit.analysis.contrast import Contrast
from simkit.analysis.evidence import Claim, Evidence
from simkit.analysis.levels import Level
from simkit.report import document, figure_titles, phrases, strips, together
from simkit.report.catalogue import Says
from simkit.report.claims import say
from simkit.report.document import Figure, Section, Table
from simkit.report.naming import bot_name
from simkit.report.results import Results


def claims(evidence: Evidence) -> Iterator[Claim]:
    """Each bot's result, less that of each which did worse."""
    for players in evidence.manifest.question.players:
        for better, worse in combinations(_ranked(evidence, players), 2):
            found, other = better.finding, worse.finding
            if contrast := Contrast.of([(1, better.estimate), (-1, worse.estimate)]):
                yield Claim(
                    *(found.metric, found.variant, found.by, contrast),
                    *(worse.tolerance(evidence.manifest), min(found.games, other.games)),
                    *(min(better.played, worse.played), other.variant),
                )


def _ranked(evidence: Evidence, players: int) -> list[Level]:
    """The best first. There are none at a count that has rivals."""
    sides = evidence.manifest.sides(players)
    key = together.measure_of(sides).name, (("players", players),)
    found = (evidence.of(one.name).get(key) for one in evidence.variants if not sides.has_rivals)
    sign = 1 if sides.has_win_rate else sides.direction
    return sorted(filter(None, found), key=lambda one: -sign * one.finding.estimate)


def conclusions(results: Results) -> Iterator[document.Claim]:
    for players in results.question.players:
        ranked = [one.finding for one in _ranked(results.analysis.evidence, players)]
        if len(ranked) < 2:
            continue
        rows, best = [(bot_name(one.variant), one) for one in ranked], ranked[0]
        each = phrases.listed(f"{results.level_text(one)} for {bot}" for bot, one in rows)
        name = together.measure_of(results.sides(players)).words
        said = partial(
            say, results=results, players=players, rows=rows, name=name, levels=each, bot=rows[0][0]
        )
        leads = [one for one in results.analysis.answer.key if one.key == best.key]
        leads = [one for one in leads if one.variant == best.variant]
        for verdict, says in (("within", Says.NO_BETTER), ("unclear", Says.MAYBE_BETTER)):
            if own := [one for one in leads if one.verdict == verdict]:
                others = phrases.listed(bot_name(str(one.against)) for one in own)
                yield said(says, others=others, forward=phrases.way_forward(own))
        if leads and all(one.verdict == "beyond" for one in leads):
            yield said(Says.DOES_BEST)


def tables(results: Results) -> Iterator[Table]:
    evidence = results.analysis.evidence
    for players in results.question.players:
        columns = together.columns(results.sides(players).can_be_lost)
        rows = []
        for bot in (one.finding.variant for one in _ranked(evidence, players)):
            found = (
                evidence.of(bot).get((one.name, (("players", players),)))
                for one in columns.values()
            )
            rows.append([bot, *(results.level_text(one.finding if one else None) for one in found)])
        if rows:
            yield Table(
                f"Each bot by itself, {results.count_name(players)}", ["Bot", *columns], rows
            )


def sections(results: Results) -> Iterator[Section]:
    ranked = {one: _ranked(results.analysis.evidence, one) for one in results.question.players}
    panels = {
        results.count_name(players): [(one.finding.variant, one.finding) for one in own]
        for players, own in ranked.items()
        if own
    }
    if panels:
        metric = together.measure_of(results.sides(next(one for one in ranked if ranked[one])))
        name, is_share = phrases.upper_first(metric.words), metric is metrics.WIN_RATE
        drawn = strips.intervals(panels, name, shares=is_share)
        caption = f"{name} of each bot, playing every seat, with 95% intervals."
        figure = Figure(caption, drawn, figure_titles.of_rows(panels, is_share))
        yield Section("Each bot by itself", [figure, *tables(results)])
