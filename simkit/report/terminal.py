"""Sentences, tables and progress in the terminal. Users' text is never read as markup."""

import re
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from .document import Table, Verdict
from .streams import Outlet

_PIPE_WIDTH = 160
_SECONDS_BETWEEN_LINES = 10
_CONTROLS = re.compile(
    r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def console(stderr: bool = False) -> Console:
    outlet: Any = Outlet(sys.stderr if stderr else sys.stdout)
    plain = Console(file=outlet, markup=False, emoji=False, highlight=False)
    if not plain.is_terminal:
        plain.width = _PIPE_WIDTH
    return plain


def harmless(text: str) -> str:
    """Without the control characters that could redraw a terminal, reorder a line or spoil XML."""
    return _CONTROLS.sub(" ", text)


def print_lines(lines: Iterable[str], style: str = "", stderr: bool = False) -> None:
    out = console(stderr)
    for line in lines:
        out.print(Text(harmless(line), style), soft_wrap=True)


def print_verdict(verdict: Verdict) -> None:
    print_lines([verdict.answer, ""] * bool(verdict.answer), "bold")
    print_lines([verdict.about, ""] * bool(verdict.about))
    for place, claim in enumerate(verdict.claims, start=1):
        print_lines([f"{place}. " * verdict.is_ranked + claim.headline], "bold")
        said = (f"{claim.evidence} {claim.aside}".strip(), claim.remedy)
        print_lines(f"   {line}" for line in said if line)
    print_lines([*[""] * bool(verdict.claims), *verdict.closing, ""])


def print_table(table: Table) -> None:
    drawn = RichTable(
        title=Text(harmless(table.title), "bold"),
        title_justify="left",
        box=box.SIMPLE_HEAD,
        pad_edge=False,
    )
    for place, title in enumerate(table.header):
        justify = "left" if place < table.text_columns else "right"
        drawn.add_column(Text(harmless(title)), justify=justify, overflow="fold")  # type: ignore[arg-type]
    for row in table.rows:
        drawn.add_row(*(Text(harmless(cell)) for cell in row))
    console().print(drawn)


def notice(text: str) -> None:
    print_lines([text], stderr=True)


def compiling_notice(title: str) -> Callable[[], None]:
    return lambda: notice(f"Compiling {title}. This happens once, and takes up to a minute.")


def forecast_sentence(
    title: str, variants: int, games: int, is_most: bool, relearning_games: int, seconds: float
) -> str:
    relearning = f", and {relearning_games:,} more for the bots to relearn" * bool(relearning_games)
    units = [(2 * 86400, 86400, "days"), (7200, 3600, "hours"), (120, 60, "minutes"), (0, 1, "s")]
    size, unit = next((size, unit) for least, size, unit in units if seconds >= least)
    return (
        f"{f'{title}: ' * bool(title)}{variants:,} variant{'s' * (variants != 1)}, "
        f"{'at most ' * is_most}{games:,} games{relearning}: "
        f"{'up to' if is_most else 'about'} {max(round(seconds / size), 1):,} {unit}."
    )


@contextmanager
def games_progress(total: int, tells_speed: bool = True) -> Iterator[Callable[[int], None]]:
    """Gives a function that any thread calls with the games that it has just finished."""
    meter = _Meter(total)
    errors = console(stderr=True)
    if not errors.is_terminal:
        yield meter.add_and_print
    else:
        from rich.live import Live
        from rich.progress_bar import ProgressBar

        def bar() -> RichTable:
            row = RichTable.grid(padding=(0, 1))
            row.add_row(ProgressBar(total, meter.done, width=20), meter.status())
            return row

        with Live(console=errors, get_renderable=bar, transient=True):
            yield meter.add
    if tells_speed:
        notice(f"Played {meter.done:,} games in {meter.seconds:.1f} s: {meter.rate:,.0f} games/s.")


class _Meter:
    def __init__(self, total: int) -> None:
        self.total, self.done = total, 0
        self._started = self._printed = time.perf_counter()
        self._lock = threading.Lock()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @property
    def rate(self) -> float:
        return self.done / max(self.seconds, 1e-9)

    def add(self, games: int) -> None:
        with self._lock:
            self.done += games

    def add_and_print(self, games: int) -> None:
        with self._lock:
            self.done += games
            if time.perf_counter() - self._printed > _SECONDS_BETWEEN_LINES:
                self._printed = time.perf_counter()
                notice(self.status())

    def status(self) -> str:
        left = timedelta(seconds=round((self.total - self.done) / self.rate)) if self.done else "?"
        return f"{self.done:,} of {self.total:,} games, {self.rate:,.0f} games/s, {left} left"
