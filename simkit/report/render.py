"""A document as one self-contained HTML file, and as Markdown with its figures beside it."""

import base64
import re
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import Any

from simkit.store.folders import HTML, MARKDOWN, write_or_beside

from .document import Document, Panel, only_count
from .terminal import harmless, notice

_MARKUP = re.compile(r"[\\`*\[\]<>|$&~#@]|(?<![A-Za-z0-9])_|_(?![A-Za-z0-9])|:(?=//)")


def render(document: Document) -> dict[str, bytes]:
    """Each file's content, by its path in the run's folder."""
    pictures = dict.fromkeys(one.svg for one in document.panels())
    paths = {svg: f"figures/{number:02}.svg" for number, svg in enumerate(pictures, start=1)}
    pages = {
        HTML: _page(HTML, document, _embedded),
        MARKDOWN: _page(MARKDOWN, document, lambda one: paths[one.svg]),
    }
    return {path: svg for svg, path in paths.items()} | pages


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


def _page(name: str, document: Document, source: Callable[[Panel], str]) -> bytes:
    page = _template(name).render(document=document, source=source)
    return harmless(re.sub(r"\n{3,}", "\n\n", page).rstrip() + "\n").encode()


@cache
def _template(name: str) -> Any:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("simkit.report"),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        autoescape=name == HTML,
        finalize=_as_text if name == MARKDOWN else None,
    )
    environment.filters |= {
        "kind": lambda block: type(block).__name__,
        "code": _as_code,
        "written": _Markdown,
        "players": only_count,
        "sheet": partial(_data_address, "text/csv"),
    }
    return environment.get_template(f"{name}.jinja")


def _embedded(panel: Panel) -> str:
    return _data_address("image/svg+xml", panel.svg)


def _data_address(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"


class _Markdown(str):
    """Text that is not escaped again."""


def _as_text(value: object) -> str:
    if isinstance(value, _Markdown):
        return value
    return _MARKUP.sub(r"\\\g<0>", " ".join(harmless(str(value)).split()))


def _as_code(text: str) -> _Markdown:
    return _Markdown("\n".join(f"    {line}" for line in text.splitlines()))
