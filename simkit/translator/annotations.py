"""What a function's annotations say of its arguments and its result."""

import ast
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar, get_args, get_origin, get_type_hints

from simkit import flow
from simkit.kernel import Record

from .mistakes import Mistake
from .model import Declared, Model, is_a
from .types import (
    FLAG,
    FRACTION,
    NONE,
    NUMBER,
    ROOM,
    AnyMove,
    List,
    Member,
    Number,
    Phrase,
    Struct,
    TheGame,
    Tuple,
    Type,
    Value,
    Word,
    amounts_of,
    of_record,
    text_in,
    with_article,
)

if TYPE_CHECKING:
    from .builder import Builder


@cache
def hints_of(function: Any) -> dict[str, Any]:
    """One that cannot be read says nothing, as in Python."""
    try:
        return get_type_hints(function, include_extras=True)
    except (NameError, TypeError, AttributeError, SyntaxError):
        return {}


def declared_type(model: Model, hint: Any, is_rule: bool) -> Type | None:
    declared = Declared.of(hint)
    kind = declared.kind
    if kind is type(None):
        return NONE.type
    if get_origin(kind) is tuple and ... not in get_args(kind):
        items = [declared_type(model, one, is_rule) for one in get_args(kind)]
        return (
            Tuple(tuple(filter(None, items))) if all(items) and not declared.is_optional else None
        )
    if get_origin(kind) is flow.Amounts:
        return amounts_of(get_args(kind)[0])
    if is_a(kind, Record):
        return of_record(kind)
    if is_rule:
        return (
            FRACTION
            if kind is float
            else FLAG
            if kind is bool
            else NUMBER
            if is_a(kind, int)
            else None
        )
    try:
        return model.scalar(declared)
    except Mistake:  # It is a base class, or of no table.
        return None


def of_variable(b: "Builder", node: ast.expr) -> Type | None:
    try:
        declared = Declared.of(eval(ast.unparse(node), dict(b.frame.names)))
    except Exception:
        return None
    if get_origin(declared.kind) is not list:
        return declared_type(
            b.model,
            declared.kind | None if declared.is_optional else declared.kind,
            b.frame.is_rule,
        )
    element = declared_type(b.model, get_args(declared.kind)[0], False)
    return List(element, (declared.mark(flow.Room) or flow.Room(ROOM)).size)


def check_argument(b: "Builder", function: Any, name: str, value: Value) -> None:
    """Arguments in the wrong order are caught at the call, and not deep inside."""
    hint = hints_of(function).get(name)
    declared = Declared.of(hint.__bound__ if isinstance(hint, TypeVar) else hint)
    if value.type == NONE.type and (
        declared.is_optional or not is_a(declared.kind, str, flow.Pile)
    ):
        return
    wanted = _unless_it_fits(get_origin(declared.kind) or declared.kind, value.type)
    if wanted and b.frame.file and not (function is flow.say and isinstance(value.type, Phrase)):
        called = function.__name__.strip("_")
        cure = "Check the order of the arguments."
        if isinstance(value.type, Phrase):
            cure = 'Write a plain text, with {} for the option, as in "buy {}".'
        b.mistake(f"{called} needs {wanted} as its {name}, and is given {value.type}.", cure)


def _unless_it_fits(cls: Any, kind: Type) -> str | None:
    """What was wanted."""
    held = getattr(getattr(kind, "table", kind), "cls", None)
    if cls is int:
        return None if isinstance(kind, Number | Word) or kind == FLAG else "a number"
    if cls is str:
        return (
            None if text_in(kind) is not None or type(kind).__name__ == "Text" else "a fixed text"
        )
    if is_a(cls, flow.Game):
        return None if isinstance(kind, TheGame) else "the game"
    if is_a(cls, flow.Seat, flow.Row):
        fits = isinstance(kind, Member) and is_a(held, cls)
        return None if fits else "a player" if cls is flow.Seat else with_article(cls.__name__)
    if is_a(cls, flow.Pile, flow.Secret, flow.Part):
        is_any_pile = is_a(cls, flow.Pile) and is_a(held, flow.Pile)
        fits = isinstance(kind, Struct) and (is_any_pile or is_a(held, cls))
        return None if fits else with_article(cls.__name__)
    if is_a(cls, flow.Words):
        return None if isinstance(kind, Word) and kind.words is cls else with_article(cls.__name__)
    return (
        with_article(cls.__name__)
        if is_a(cls, flow.Move) and not isinstance(kind, AnyMove)
        else None
    )
