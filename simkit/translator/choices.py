"""A choice: the code that lists its options, the wait, and the answer as a value."""

from dataclasses import dataclass
from typing import Any

from simkit import flow
from simkit.kernel import MAX_MOVES, Moves
from simkit.kernel.records import shape_of

from . import calls, entries, ir, loops, values
from .actions import Kind
from .builder import Builder
from .ir import Const, Expr, If, Statement, Var
from .types import (
    FLAG,
    NONE,
    NUMBER,
    AnyMove,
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
                self.kinds |= {one: actions.of_text(self.words, one, b.line) for one in sorted(texts)}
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
        arguments = tuple(self.actions.argument(kind, self.span) for kind in types)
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
            return values.tuple_of(found) if isinstance(self.type, Tuple) else found[0]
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
    b: Builder, player: Value, words: Value, options: Value, where: Value, optional: Value, secret: Value
) -> Value:
    text = text_in(words.type)
    if text is None:
        b.mistake("The words of a choice cannot vary.", 'Write a plain text, such as "buy {}".')
    is_optional = b.pinned(optional).expr
    mover = b.pinned(player).expr
    env, found = dict(b.env), []

    def list_options() -> None:
        given = options.type.evaluate() if getattr(options.type, "evaluate", None) else options  # type: ignore[attr-defined]
        question = _Question(b, text, given)
        found.append(question)

        def consider(option: Value) -> None:
            option = b.pinned(option)
            test = Const(1) if where == NONE else values.truth(b, calls.call(b, where, [option]))
            b.branch(test, lambda: question.offer(option))

        items = calls.call(b, static(flow.Pile._kinds), [given]) if question.is_pile else given
        loops.iterate(b, items, consider)
        for kind in question.kinds.values() if question.is_pile else ():
            kind.is_from_own_pile |= b.program.is_owned(given.expr)

    listed, _ = b.capture(list_options)
    if not found or not found[0].type:
        b.mistake("This choice can never have an option.", "Check its options and its where.")
    question, b.env = found[0], env
    starts: list[Statement] = [ir.Set(b.line, one, Const(-1)) for one in question.highest.values()]
    listed = starts + _expanded(b, listed)
    listed += b.capture(lambda: _close(b, is_optional))[0]
    answer = Var("_answer")
    b.emit(ir.Wait, ir.Until.CHOICE, ir.Within(mover, Const(0), Const(8), "the player to choose is None"), listed, answer, secret.expr == Const(1))
    if is_optional == Const(0):
        return question.decoded(answer)
    passes = ir.op("==", answer, b.program.actions.passing().number)
    return b.select(passes, lambda: NONE, lambda: question.decoded(answer))


def _close(b: Builder, is_optional: Expr) -> None:
    moves = Value(of_record(Moves), (MOVES,))

    def add_pass() -> None:
        b.out += _appended(b, Const(b.program.actions.passing().number), Const(1))

    def require_one() -> None:
        b.branch(ir.op("==", ir.Load(_COUNT), 0), lambda: calls.call(b, static(entries.give_up), [moves]))

    b.branch(is_optional, add_pass, require_one)


def _expanded(b: Builder, statements: list[Statement]) -> list[Statement]:
    made: list[Statement] = []
    for one in statements:
        if isinstance(one, _Offer):
            made += _offered(b, one, Const(1))
        elif isinstance(one, If) and (guarded := _guarded_offer(one)):
            made += _offered(b, *guarded)
        else:
            for name in ("yes", "no", "body"):
                if hasattr(one, name):
                    setattr(one, name, _expanded(b, getattr(one, name)))
            made.append(one)
    return made


def _guarded_offer(statement: If) -> tuple[_Offer, Expr] | None:
    """An offer that can be made without a branch, which a processor would often guess wrongly."""
    *copies, last = statement.yes or [None]
    if statement.no or not isinstance(last, _Offer):
        return None
    known: dict[Var, Expr] = {}
    for one in copies:
        if not isinstance(one, ir.Set) or one.target.name != "_value":
            return None
        known[one.target] = one.value
    allowed = Var("_allowed")
    action = _harmless(last.action, allowed, known)
    return action and (_Offer(last.line, action, last.highest), (allowed, statement.test))  # type: ignore[return-value]


def _harmless(expr: Expr, allowed: Var, known: dict[Var, Expr]) -> Expr | None:
    """The same, where it is allowed, and never failing where it is not."""
    if isinstance(expr, Var) and expr in known:
        return _harmless(known[expr], allowed, known)
    if isinstance(expr, Const | Var):
        return expr
    inner = [_harmless(one, allowed, known) for one in ir.operands(expr)]
    parts = tuple(one for one in inner if one)
    if len(parts) < len(inner):
        return None
    if isinstance(expr, ir.Within):
        return ir.Within(ir.op("if", allowed, parts[0], parts[1]), *parts[1:], expr.fault)  # type: ignore[call-arg, arg-type]
    is_safe = isinstance(expr, ir.Op) and not expr.is_checked and expr.name in ("+", "-", "*")
    return ir.Op(expr.name, parts) if is_safe else None  # type: ignore[attr-defined]


def _offered(b: Builder, offer: _Offer, guard: Any) -> list[Statement]:
    def make() -> None:
        b.line, allowed = offer.line, guard
        if isinstance(guard, tuple):
            allowed = guard[0]
            b.emit(ir.Set, allowed, guard[1])
        action = b.pinned(number(offer.action))
        if not offer.highest:
            b.out += _appended(b, action.expr, allowed)
            return
        key, moves = b.temporary(ir.Op("reversed_bytes", action.parts)), Value(of_record(Moves), (MOVES,))

        def add() -> None:
            b.out += [ir.Set(b.line, offer.highest, key), *_appended(b, action.expr, allowed)]  # type: ignore[arg-type]

        def add_once() -> None:
            b.branch(allowed, lambda: calls.call(b, static(entries.offer_once), [moves, action]))

        b.branch(ir.op(">", key, offer.highest), add, add_once)

    line = b.line
    made, _ = b.capture(make)
    b.line = line
    return made


def _appended(b: Builder, action: Expr, allowed: Expr) -> list[Statement]:
    count = Var("_count")
    return [
        ir.Set(b.line, count, ir.Load(_COUNT)),
        ir.Store(b.line, ir.Index(ir.Field(MOVES, "actions"), count, _TOO_MANY), action),
        ir.Store(b.line, _COUNT, ir.op("+", count, allowed)),
    ]
