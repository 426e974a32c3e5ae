"""The `match` statement."""

import ast
from typing import Any

from . import attributes, expressions, ir, statements, values
from .builder import Builder
from .ir import Block
from .types import AnyMove, Maybe, Text, Tuple, Value, Word, items_of, text_in


def match(b: Builder, node: ast.Match) -> None:
    subject = b.pinned(expressions.evaluate(b, node.subject))
    left = _possibilities(subject)

    def whole(end: Block) -> None:
        for case in node.cases:
            b.block(lambda miss, case=case: one_case(case, miss, end))  # type: ignore[misc]
            if left is not None and not case.guard:
                left.difference_update(_covered(b, case.pattern))
        if left == set():  # So a name that every case sets has a value afterwards.
            b.at(node)
            b.fail(f"{expressions.spelled(node.subject)} has no value yet")

    def one_case(case: ast.match_case, miss: Block, end: Block) -> None:
        b.at(case.pattern)
        _fit(b, case.pattern, subject, miss)
        if case.guard:
            statements.branch_on(b, case.guard, lambda: None, lambda: b.leave(miss))
        statements.run(b, case.body)
        b.leave(end)

    b.block(whole)


def _possibilities(subject: Value) -> set[Any] | None:
    match subject.type:
        case Word(words, False):
            return set(map(int, words))
        case AnyMove(all_of, False) | Text(all_of, False):
            return set(all_of)
    return None


def _covered(b: Builder, pattern: ast.pattern) -> set[Any]:
    match pattern:
        case ast.MatchOr(patterns):
            return {one for inner in patterns for one in _covered(b, inner)}
        case ast.MatchAs(ast.pattern() as inner):
            return _covered(b, inner)
        case ast.MatchValue(node):
            value = expressions.evaluate(b, node)
            return {getattr(value.expr, "value", None) if value.parts else text_in(value.type)}
        case ast.MatchClass(cls, by_place, _, by_name):
            if all(
                isinstance(one, ast.MatchAs) and not one.pattern for one in (*by_place, *by_name)
            ):
                return {getattr(expressions.evaluate(b, cls).type, "value", None)}
    return set()


def _fit(b: Builder, pattern: ast.pattern, subject: Value, miss: Block) -> None:
    """Go on only if it fits."""
    match pattern:
        case ast.MatchValue(node):
            test = values.equal(b, subject, expressions.evaluate(b, node))
            b.leave_if(ir.op("not", test), miss)
        case ast.MatchSingleton(held):
            b.leave_if(ir.op("not", values.equal(b, subject, values.constant(b, held))), miss)
        case ast.MatchAs(inner, name):
            if inner:
                _fit(b, inner, subject, miss)
            if name:
                b.assign(b.frame, name, subject, pattern)
        case ast.MatchOr(patterns):
            b.block(lambda hit: _fit_any(b, patterns, subject, hit, miss))
        case ast.MatchSequence() if isinstance(subject.type, Maybe):
            b.leave_if(ir.op("not", subject.parts[-1]), miss)
            _fit(b, pattern, Value(subject.type.held, subject.parts[:-1]), miss)
        case ast.MatchSequence(patterns) if isinstance(subject.type, Tuple):
            if len(patterns) != len(subject.type.items):
                b.mistake(f"This case can never fit {subject.type}.", "Give a pattern for each.")
            for inner, item in zip(patterns, items_of(subject), strict=True):
                _fit(b, inner, item, miss)
        case ast.MatchClass():
            _fit_move(b, pattern, subject, miss)
        case _:
            b.mistake(f"This pattern cannot be used on {subject.type}.", "Use if instead.")


def _fit_any(
    b: Builder, patterns: list[ast.pattern], subject: Value, hit: Block, miss: Block
) -> None:
    def attempt(pattern: ast.pattern, next_one: Block) -> None:
        _fit(b, pattern, subject, next_one)
        b.leave(hit)

    for pattern in patterns[:-1]:
        b.block(lambda next_one, pattern=pattern: attempt(pattern, next_one))  # type: ignore[misc]
    _fit(b, patterns[-1], subject, miss)


def _fit_move(b: Builder, pattern: ast.MatchClass, subject: Value, miss: Block) -> None:
    cls = getattr(expressions.evaluate(b, pattern.cls).type, "value", None)
    if not isinstance(subject.type, AnyMove) or cls not in subject.type.classes:
        name = expressions.spelled(pattern.cls)
        cure = "Offer such a move among the options, or take this case out."
        b.mistake(f"This is {subject.type}, and never a {name}.", cure)
    kind = b.program.actions.of_move(cls)
    if len(pattern.patterns) > len(kind.fields):
        cure = f"Its fields are: {', '.join(kind.fields) or 'none'}."
        b.mistake(f"This case has more patterns than {cls.__name__} has fields.", cure)
    b.leave_if(ir.op("not", kind.fits(subject.expr)), miss)
    move = Value(AnyMove(frozenset([cls])), subject.parts)
    names = [*kind.fields[: len(pattern.patterns)], *pattern.kwd_attrs]
    for name, inner in zip(names, [*pattern.patterns, *pattern.kwd_patterns], strict=True):
        _fit(b, inner, attributes.attribute(b, move, name, cls.__name__), miss)
