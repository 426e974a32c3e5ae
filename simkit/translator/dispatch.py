"""Calls that go to one of several functions: a `by_id`'s cases, or a method that rows override."""

from collections.abc import Callable, Mapping
from typing import Any

from . import attributes, calls, ir, loops, values
from .builder import Body, Builder
from .ir import Const, Expr
from .mistakes import Mistake
from .sources import names_in
from .types import NONE, Deferred, Member, Value, Word, static

Named = Mapping[str, Value]
Cases = list[tuple[Callable[[], Expr], Any]]
"""Each function with the test for it. The last is for everything else."""


def _first_that_fits(b: Builder, cases: Cases, given: list[Value], named: Named) -> Value:
    def chain(rest: Cases, use: Callable[[Value], Value]) -> Value:
        (test, function), *later = rest

        def case() -> Value:
            with b.within(b.frame, function):
                return use(calls.call(b, static(function), given, named))

        return b.select(test() if later else Const(1), case, lambda: chain(later, use))

    def go(body: Body) -> None:
        def through(items: Value) -> Value:
            loops.iterate(b, items, body)
            return NONE

        chain(cases, through)

    if any(names_in(b.program.sources.definition(one)).is_generator for _, one in cases):
        return Value(Deferred("a generator", iterate=go))
    return chain(cases, lambda result: result)


def by_id(b: Builder, cases: Any, given: list[Value], named: Named) -> Value:
    given = [b.pinned(one) for one in given]
    named = {name: b.pinned(one) for name, one in named.items()}
    kind = given[0].type if given else NONE.type
    if isinstance(kind, Member) and not kind.table.is_seats:
        number = b.temporary(b.program.case_of(b, cases, kind.table, given[0].expr))
        keys = list(range(1, len(cases.cases) + 1))
    elif isinstance(kind, Word):
        number, keys = b.temporary(given[0].expr), [_word_of(b, kind, one) for one in cases.cases]
    else:
        cause = f"{cases.default.__name__} goes by its first argument, and that is {kind}."
        b.mistake(cause, "Put the row or the word first.")
    tests = [lambda key=key: ir.op("==", number, key) for key in [*keys, 0]]
    functions = [*cases.cases, cases.default]
    return _first_that_fits(b, list(zip(tests, functions, strict=True)), given, named)


def _word_of(b: Builder, kind: Word, case: Any) -> int:
    words = kind.words.words()
    if case.__name__ not in words:
        cause = f"{case.__name__} is named after no word of {kind.words.__name__}."
        raise Mistake(b.program.sources.line_of(case), cause, f"The words are: {', '.join(words)}.")
    return int(list(kind.words)[words.index(case.__name__)])


def overridden(b: Builder, row: Value, name: str) -> Value | None:
    """A row's method, if a class for some of the rows has its own."""
    assert isinstance(row.type, Member)
    base = row.type.table.cls
    special = [one for one in getattr(base, "_special", ()) if issubclass(one, base)]
    found = [(one, getattr(one, name, None)) for one in special]
    if all(own is getattr(base, name, None) for _, own in found):
        return None
    row = b.pinned(row)

    def test(cls: Any) -> Callable[[], Expr]:
        def made() -> Expr:
            line, b.line = b.line, b.model.line_of(cls, "")
            fits: Expr = Const(0)
            for one in cls._values:
                held = attributes.attribute(b, row, cls._column, base.__name__)
                fits = ir.op("|", fits, values.equal(b, held, values.constant(b, one)))
            b.line = line
            return fits

        return made

    cases = [(test(cls), own) for cls, own in found if own not in (None, getattr(base, name, None))]
    cases += [(lambda: Const(1), getattr(base, name))] if hasattr(base, name) else []
    if isinstance(cases[0][1], property):
        return _first_that_fits(b, [(one, own.fget) for one, own in cases], [row], {})

    def method(given: list[Value], named: Named) -> Value:
        held = {key: b.pinned(one) for key, one in named.items()}
        return _first_that_fits(b, cases, [row, *map(b.pinned, given)], held)

    return Value(Deferred(f"the method {name}", call=method))
