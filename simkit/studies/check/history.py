"""Each metric of each baseline, over the checks of a history."""

from collections.abc import Iterator, Sequence

from matplotlib import dates

from simkit.report import phrases
from simkit.report.canvas import BAND, BLUE, GREY, canvas, in_percent
from simkit.report.document import Claims, Document, Drawn, Figure, Section, Table, Verdict
from simkit.schema.baseline import Checked
from simkit.schema.spreadsheets import Cell

from .page import OUTCOMES

_MOST_CHECKS, _MOST_METRICS = 400, 36


def history_report(history: Sequence[Checked]) -> Document:
    headlines, sections = [], []
    for name in dict.fromkeys(one.baseline for one in history):
        checks = [one for one in history if one.baseline == name][-_MOST_CHECKS:]
        drifts = sum(one.verdict == "beyond" for one in checks)
        headlines.append(
            f"{name}: {OUTCOMES[checks[-1].verdict]} at the last check, and drift in {drifts} of "
            f"{phrases.count(len(checks), 'check')}."
        )
        rows = [[f"{one.time:%Y-%m-%d %H:%M}", OUTCOMES[one.verdict]] for one in reversed(checks)]
        caption = headlines[-1] + phrases.the_first(_MOST_METRICS, len(checks[-1].metrics))
        figures = [Figure(caption, _over_time(checks))] if checks[-1].metrics else []
        sections.append(
            Section(name, [*figures, Table("Checks", ["Time (UTC)", "Outcome"], rows, True, 2)])
        )
    basis = [
        "Bars are 95% intervals. The band is the baseline's tolerance, and steps where a drift "
        "was accepted."
    ]
    return Document("Balance over time", Verdict("", Claims.of(headlines).claims), basis, sections)


def _over_time(checks: Sequence[Checked]) -> Drawn:
    latest = dict(list(checks[-1].metrics.items())[:_MOST_METRICS])
    with canvas() as drawing:
        for name, metric in latest.items():
            panel = drawing.panel(phrases.upper_first(metric.label), 1.3, 0.6, 0.3)
            times = [float(dates.date2num(one.time)) for one in checks if name in one.metrics]  # type: ignore[no-untyped-call]
            seen = [one.metrics[name] for one in checks if name in one.metrics]
            room = (times[-1] - times[0]) / 20 or 0.5
            edges, steps = [times[0] - room, *times, times[-1] + room], [seen[0], *seen, seen[-1]]
            low, high = ([one.expected + sign * one.tolerance for one in steps] for sign in (-1, 1))
            panel.fill_between(edges, low, high, step="post", color=BAND, label="tolerance")
            expected = [one.expected for one in steps]
            panel.step(edges, expected, where="post", color=GREY, linewidth=1, label="baseline")
            panel.vlines(times, [one.low for one in seen], [one.high for one in seen], color=BLUE)
            panel.plot(times, [one.estimate for one in seen], "o", color=BLUE, markersize=3)
            form = "%d %b" if edges[-1] - edges[0] > 2 else "%H:%M"
            ticks = sorted({times[0], (times[0] + times[-1]) / 2, times[-1]})
            panel.set_xticks(ticks, [dates.num2date(tick).strftime(form) for tick in ticks])  # type: ignore[no-untyped-call]
            if metric.is_share:
                in_percent(panel.yaxis)
    rows: Iterator[list[Cell]] = (
        [check.time.isoformat(), name, one.estimate, one.low, one.high, one.expected, one.tolerance]
        for check in checks
        for name, one in check.metrics.items()
    )
    header = ["time", "metric", "estimate", "low", "high", "baseline", "tolerance"]
    return drawing.drawn(header, rows)
