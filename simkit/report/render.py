"""A document as one self-contained HTML file, and as Markdown with its figures beside it."""

import base64
import re
from functools import partial
from pathlib import Path
from typing import Any

from simkit.store.folders import HTML, MARKDOWN, write_or_beside

from .document import Document, Figure
from .terminal import harmless, notice

_MARKUP = re.compile(r"[\\`*\[\]<>|$&~#@]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=//)")


def render(document: Document) -> dict[str, bytes]:
    """Each file's content, by its path in the run's folder."""
    drawn = [one for part in document.sections for one in part.blocks if isinstance(one, Figure)]
    drawn = [*filter(None, [document.figure]), *drawn]
    paths = {figure: f"figures/{number:02}.svg" for number, figure in enumerate(drawn, start=1)}
    pages = {
        HTML: _page(HTML, document, autoescape=True, source=_embedded),
        MARKDOWN: _page(MARKDOWN, document, finalize=_as_text, source=paths.__getitem__),
    }
    return {path: figure.drawn.svg for figure, path in paths.items()} | pages


def write_report(folder: Path, document: Document, inside: str = "") -> None:
    for name, content in render(document).items():
        write_for_people(folder, inside + name, content)


def write_for_people(folder: Path, name: str, content: bytes) -> None:
    """A file that somebody may be looking at."""
    if spare := write_or_beside(folder, name, content):
        notice(f"{folder / name} is open in another program, so the new one is {spare}.")


def markdown(document: Document) -> bytes:
    """For a document that has no figures."""
    return render(document)[MARKDOWN]


def _page(name: str, document: Document, source: Any, **escaping: Any) -> bytes:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("simkit.report"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        **escaping,
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "code": _as_code,
        "point": _as_point,
        "written": _Markdown,
        "players": _only_count,
        "sheet": partial(_data_address, "text/csv"),
    }
    page = environment.get_template(f"{name}.jinja").render(document=document, source=source)
    return harmless(page + "\n").encode()


def _only_count(title: str) -> str:
    """The player count that a figure or a table is about, if its title names just one."""
    counts = set(re.findall(r"\b(\d) players?\b", title))
    return counts.pop() if len(counts) == 1 else ""


def _embedded(figure: Figure) -> str:
    return _data_address("image/svg+xml", figure.drawn.svg)


def _data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


class _Markdown(str):
    """Text that is not escaped again."""


def _as_text(value: object) -> str:
    if isinstance(value, _Markdown):
        return value
    return _MARKUP.sub(r"\\\g<0>", " ".join(harmless(str(value)).split()))


def _as_point(text: str) -> _Markdown:
    """A finding, with how it fared in repeats beneath it."""
    finding, _, repeats = map(_as_text, text.partition("\n"))
    return _Markdown(finding + f"\n  - {repeats}" * bool(repeats))


def _as_code(text: str) -> _Markdown:
    return _Markdown("\n".join(f"    {line}" for line in text.splitlines()))
