"""Sentences and tables in the terminal. Users' text is never read as markup."""

from collections.abc import Iterable

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from .document import Table

_PIPE_WIDTH = 160


def console(stderr: bool = False) -> Console:
    plain = Console(stderr=stderr, markup=False, emoji=False, highlight=False)
    if not plain.is_terminal:
        plain.width = _PIPE_WIDTH
    return plain


def harmless(text: str) -> str:
    """Without the control characters that could redraw a terminal."""
    return "".join(letter if letter.isprintable() or letter == "\n" else " " for letter in text)


def print_lines(lines: Iterable[str], style: str = "", stderr: bool = False) -> None:
    out = console(stderr)
    for line in lines:
        out.print(Text(harmless(line), style), soft_wrap=True)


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
