"""A choice: the code that lists its options, the wait, and the answer as a value."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from simkit import flow
from simkit.compiler.routine import is_offered
from simkit.kernel import MAX_MOVES, Moves
from simkit.kernel.records import shape_of

from . import attributes, calls, entries, ir, loops, values
from .actions import PASS, Kind
from .builder import Builder
from .ir import Const, Expr, If, Statement, Var
from .types import (
    FLAG,
    NONE,
    NUMBER,
    AnyMove,
    Deferred,
    Member,
    Members,
    Number,
    Range,
    Static,
    Struct,
    Text,
    Tuple,
    Type,
    Value,
    Word,
    items_of,
    number,
    of_record,
    static,
    text_in,
    tuple_of,
    unify,
)

MOVES = Var("_moves", shape_of(Moves))
_COUNT = ir.Field(MOVES, "count")
_TOO_MANY = f"a choice can have {MAX_MOVES} options: ask in two steps"


@dataclass(eq=False)
class _Offer(Statement):
    """Stands among the options until they are all known."""

    action: Expr
    highest: Var | None
    """Of the actions of its kind so far, in the order of their arguments. None if none repeats."""


class _Question:
    def __init__(self, b: Builder, words: str, options: Value) -> None:
        self.b, self.words, self.actions = b, words, b.program.actions
        self.type: Type | None = None
        self.kinds: dict[Any, Kind] = {}
        """By the text or the word that each stands for, or by None."""
        self.highest: dict[Any, Var] = {}
        kind = options.type
        self.is_pile = isinstance(kind, Struct) and issubclass(kind.cls, flow.Pile)
        self.is_distinct = self.is_pile or isinstance(kind, Range | Members | Static)
        self.is_distinct |= bool(b.program.hooks["moves"])
        self.span = _span(options)

    def offer(self, option: Value) -> None:
        b, text = self.b, text_in(option.type)
        kind = option.type if text is None else Text(frozenset([text]))
        joined = unify(self.type or kind, kind)
        if not joined or kind == NONE.type:
            other = f" and {self.type}" * bool(self.type)
            cure = "To allow none, use may_choose. For several kinds of option, use Move classes."
            b.mistake(f"The options of one choice cannot be {option.type}{other}.", cure)
        self.type = joined
        is_distinct = self.is_distinct or (text is not None and text not in self.kinds)
        highest = None if is_distinct else self.highest.setdefault(kind, Var("_highest"))
        b.emit(_Offer, self._encoded(option), highest)

    def _encoded(self, option: Value) -> Expr:
        b, actions = self.b, self.actions
        match option.type:
            case AnyMove():
                return option.expr
            case Static(str() as text):
                self.kinds[text] = actions.of_text(self.words, text, b.line)
                return Const(self.kinds[text].number)
            case Text(texts):
                self.kinds |= {
                    one: actions.of_text(self.words, one, b.line) for one in sorted(texts)
                }
            case Word(words):
                self.kinds |= actions.of_words(self.words, words, b.line)
            case _:
                return self._with_arguments(option)
        pairs = [(self._number(key), kind.number) for key, kind in self.kinds.items()]
        return _mapped(b.pinned(option).expr, pairs)

    def _with_arguments(self, option: Value) -> Expr:
        b = self.b
        items = items_of(option) if isinstance(option.type, Tuple) else [option]
        for item in items:
            if not isinstance(item.type, Member | Word | Number) and item.type != FLAG:
                cure = "Offer numbers, words, rows, players, tuples of those, or Moves."
                b.mistake(f"An option cannot be {item.type}.", cure)
        types = [NUMBER if isinstance(one.type, Number) else one.type for one in items]
        arguments = tuple(
            self.actions.argument(kind, self.span if kind == NUMBER else None) for kind in types
        )
        kind = self.actions.of(self.words, arguments, b.line)
        if self.kinds.setdefault(None, kind) is not kind:
            b.mistake("These options are of different kinds.", "Use a Move class for each kind.")
        return kind.encoded(item.expr for item in items)

    def _number(self, key: Any) -> int:
        return self.b.program.number_of_text(key) if isinstance(key, str) else int(key)

    def decoded(self, answer: Expr) -> Value:
        assert self.type
        if isinstance(self.type, AnyMove):
            return Value(self.type, (answer,))
        if kind := self.kinds.get(None):
            found = [kind.argument(answer, place) for place in range(len(kind.arguments))]
            return tuple_of(found) if isinstance(self.type, Tuple) else found[0]
        pairs = [(kind.number, self._number(key)) for key, kind in self.kinds.items()]
        return Value(self.type, (_mapped(answer, pairs),))


def _span(options: Value) -> range | None:
    """Of a fixed range that has numbers beyond the usual ones."""
    ends = [one.value for one in options.parts if isinstance(one, Const)]
    if isinstance(options.type, Range) and len(ends) == 2:
        numbers = range(*ends, options.type.step) or [0]  # type: ignore[call-overload]
        low, high = sorted((numbers[0], numbers[-1]))
        return range(min(low, 0), high + 1) if low < 0 or high > 255 else None
    return None


def _mapped(key: Expr, pairs: list[tuple[int, int]]) -> Expr:
    if len({to - one for one, to in pairs}) == 1:
        return ir.op("+", key, pairs[0][1] - pairs[0][0])
    result: Expr = Const(pairs[0][1])
    for one, to in pairs[1:]:
        result = ir.op("if", ir.op("==", key, one), to, result)
    return result


def ask(
    b: Builder,
    player: Value,
    words: Value,
    options: Value,
    where: Value,
    optional: Value,
    secret: Value,
    passing: Value = NONE,
) -> Value:
    text = text_in(words.type)
    if text is None:
        b.mistake("The words of a choice cannot vary.", 'Write a plain text, such as "buy {}".')
    is_optional = b.pinned(optional).expr
    mover = b.pinned(player).expr
    env, found = dict(b.env), []

    def list_options() -> None:
        assert isinstance(options.type, Deferred) and options.type.evaluate
        given = options.type.evaluate()
        question = _Question(b, text, given)
        found.append(question)

        def consider(option: Value) -> None:
            option = b.pinned(option)
            test = Const(1) if where == NONE else values.truth(b, calls.call(b, where, [option]))
            b.branch(test, lambda: question.offer(option))

        items = attributes.attribute(b, given, "kinds", text) if question.is_pile else given
        loops.iterate(b, items, consider)
        for kind in question.kinds.values() if question.is_pile else ():
            kind.is_from_own_pile |= b.program.is_owned(given.expr)

    listed, _ = b.capture(list_options)
    if not found or not found[0].type:
        b.mistake("This choice can never have an option.", "Check its options and its where.")
    question, b.env = found[0], env
    starts: list[Statement] = [ir.Set(b.line, one, Const(-1)) for one in question.highest.values()]
    count = Var("_count", is_steady=False)
    listed = [*starts, ir.Set(b.line, count, Const(0)), *_expanded(b, listed, count)]
    listed += b.capture(lambda: _close(b, is_optional, count))[0]
    answer = Var("_answer")
    b.program.answers[answer] = [*question.kinds.values()] or [
        b.program.actions.of_move(one) for one in getattr(question.type, "classes", ())
    ]
    b.emit(
        ir.Wait,
        ir.Until.CHOICE,
        ir.Within(mover, Const(0), Const(8), "the player to choose is None"),
        listed,
        answer,
        secret.expr == Const(1),
        text_in(passing.type) or PASS,
    )
    if is_optional == Const(0):
        return question.decoded(answer)
    passes = ir.op("==", answer, b.program.actions.passing().number)
    return b.select(passes, lambda: NONE, lambda: question.decoded(answer))


def _close(b: Builder, is_optional: Expr, count: Var) -> None:
    def require_one() -> None:
        b.branch(ir.op("==", count, 0), lambda: calls.call(b, static(entries.give_up), [_moves()]))

    if is_optional != Const(0):
        _append(b, Const(b.program.actions.passing().number), is_optional, count)
    b.emit(ir.Store, _COUNT, count)
    b.branch(is_optional, lambda: None, require_one)


def _moves() -> Value:
    return Value(of_record(Moves), (MOVES,))


def _expanded(b: Builder, statements: list[Statement], count: Var) -> list[Statement]:
    made: list[Statement] = []
    for one in statements:
        offer, test = (one, Const(1)) if isinstance(one, _Offer) else _guarded(one)
        if offer:
            with b.within(b.frame, None):
                made += b.capture(partial(_make, b, offer, test, count))[0]
            continue
        for name in ("yes", "no", "body"):
            if hasattr(one, name):
                setattr(one, name, _expanded(b, getattr(one, name), count))
        made.append(one)
    return made


def _guarded(statement: Statement) -> tuple[_Offer | None, Expr]:
    """An offer that can be made without a branch, which a processor would often guess wrongly."""
    if isinstance(statement, If) and not statement.no and statement.yes:
        *copies, last = statement.yes
        sets = [one for one in copies if isinstance(one, ir.Set) and one.target.name == "_value"]
        if isinstance(last, _Offer) and len(sets) == len(copies):
            action = _substituted(last.action, {one.target: one.value for one in sets})
            if all(map(_is_harmless, _parts(action))):
                return replace(last, action=action), statement.test
    return None, Const(0)


def _parts(expr: Expr) -> list[Expr]:
    return [expr, *(part for inner in ir.operands(expr) for part in _parts(inner))]


def _is_harmless(expr: Expr) -> bool:
    is_sum = isinstance(expr, ir.Op) and not expr.is_checked and expr.name in ("+", "-", "*")
    is_share = getattr(expr, "name", "") in ("//", "%") and isinstance(expr, ir.Op)
    return (
        is_sum
        or (is_share and getattr(ir.operands(expr)[1], "value", 0) > 0)
        or isinstance(expr, Const | Var | ir.Within)
    )


def _substituted(expr: Expr, known: dict[Expr, Expr]) -> Expr:
    if expr in known:
        return _substituted(known[expr], known)
    if isinstance(expr, ir.Op):
        return replace(expr, operands=tuple(_substituted(one, known) for one in expr.operands))
    return (
        replace(expr, value=_substituted(expr.value, known))
        if isinstance(expr, ir.Within)
        else expr
    )


def _make(b: Builder, offer: _Offer, test: Expr, count: Var) -> None:
    b.line, action, allowed = offer.line, offer.action, b.pinned(number(test)).expr
    checks = [one for one in _parts(action) if isinstance(one, ir.Within) and test != Const(1)]
    for one in checks:
        is_outside = ir.op("|", ir.op("<", one.value, one.low), ir.op(">=", one.value, one.high))
        b.branch(ir.op("and", is_outside, allowed), partial(b.temporary, one))
    action = b.pinned(number(_substituted(action, {one: one.value for one in checks}))).expr
    if not (highest := offer.highest):
        _append(b, action, allowed, count)
        return
    key = b.temporary(ir.Op("reversed_bytes", (action,)))

    def add() -> None:
        b.emit(ir.Set, highest, key)
        _append(b, action, allowed, count)

    def add_once() -> None:
        found = calls.call(b, static(is_offered), [_moves(), number(count), number(action)])
        _append(b, action, ir.op("not", found.expr), count)

    b.branch(ir.op(">", key, highest), add, lambda: b.branch(allowed, add_once))


def _append(b: Builder, action: Expr, allowed: Expr, count: Var) -> None:
    b.emit(ir.Store, ir.Index(ir.Field(MOVES, "actions"), count, _TOO_MANY), action)
    b.emit(ir.Set, count, ir.op("+", count, allowed))
