"""Where a state's secrets lie, and blanking them to make a seat's view."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Any

from simkit.kernel.primitives import rule, view
from simkit.kernel.records import Int8, Int32, Record, Seats, Shape, shape_of
from simkit.kernel.secrets import Replaced, Secret

from .primitives import clear_bytes

MAX_SECRETS = 512
_NONE = -1


@dataclass(frozen=True)
class Span:
    """The bytes of one secret."""

    name: str
    offset: int
    size: int
    owner: int = _NONE
    shown_at: int = _NONE
    is_replaced: bool = False


class Covered(Record):
    offset: Int32
    size: Int32
    owner: Int32
    shown_at: Int32


class Secrets(Record):
    count: Int32
    replaced: Int32
    """The first so many need no blanking in a redeal."""
    spans: Annotated[list[Covered], MAX_SECRETS]


class _Shown(Record):
    seats: Int8


def secret_spans(state: Any) -> tuple[Span, ...]:
    return _spans_of(state)


@cache
def _spans_of(state: Any) -> tuple[Span, ...]:
    shape = shape_of(state)
    # Whoever knew these two could work out every draw to come.
    future = [
        Span(field.name, field.offset, field.shape.size, is_replaced=field.name == "seed")
        for field in shape.fields
        if field.name in ("seed", "draws")
    ]
    spans = [*future, *_spans(shape, "", 0, _NONE)]
    return tuple(sorted(spans, key=lambda span: not span.is_replaced))


def _spans(shape: Shape, path: str, offset: int, seat: int) -> Iterator[Span]:
    if shape.element is not None:
        for position in range(shape.length):
            owner = position if isinstance(shape.indexed_by, Seats) else seat
            start = offset + position * shape.element.size
            yield from _spans(shape.element, f"{path}{position + 1}.", start, owner)
    for field in shape.fields:
        name, start, secret = path + field.name, offset + field.offset, field.shape.mark(Secret)
        if secret is None:
            yield from _spans(field.shape, f"{name}.", start, seat)
            continue
        if secret.owner_knows and seat == _NONE:
            raise TypeError(f"{name} is known to its owner, so it must lie in a list of Seats")
        shown = shape.field(secret.shown_to) if secret.shown_to else None
        if secret.shown_to and (shown is None or shown.shape.size != 1):
            raise TypeError(f"{name} needs an Int8 called {secret.shown_to} beside it")
        owner = seat if secret.owner_knows else _NONE
        shown_at = offset + shown.offset if shown else _NONE
        yield Span(name, start, field.shape.size, owner, shown_at, isinstance(secret, Replaced))


def cover(secrets: Secrets, spans: Sequence[Span]) -> None:
    secrets.count, secrets.replaced = len(spans), sum(span.is_replaced for span in spans)
    for covered, span in zip(secrets.spans, spans, strict=False):
        covered.offset, covered.size = span.offset, span.size
        covered.owner, covered.shown_at = span.owner, span.shown_at


@rule
def is_known(span: Covered, state: int, seat: int) -> bool:
    if span.shown_at != _NONE and view(_Shown, state + span.shown_at).seats >> seat & 1:
        return True
    return span.owner == seat


@rule
def blank_secrets(secrets: Secrets, state: int, seat: int, first: int) -> None:
    for index in range(first, secrets.count):
        span = secrets.spans[index]
        if not is_known(span, state, seat):
            clear_bytes(state + span.offset, span.size)
