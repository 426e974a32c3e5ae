"""Refuses, at load, any rule through which a secret could reach what everyone sees.

Whatever is worked out from a secret is tainted by it. A taint may reach the ledger, the options of
a player who knows the secret, and `reveal`. Anything else is a demand that the secret be known,
which passes up through the callers until one can meet it.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any

from . import ir
from .choices import MOVES
from .ir import LEDGER, Block, Call, Expr, Function, Loop, Statement, Var, Wait
from .mistakes import Line, Mistake
from .waits import storage_behind

Term = Any
"""Stands for a value, so that two can be told to be the same."""

_REVEAL = (
    "Put what everyone learns inside reveal(...) where the rule looks at it, even if it was "
    "revealed elsewhere, or turn the cards up first."
)
_CURES = {
    "changes what everyone sees": _REVEAL,
    "decides whether play stops here": (
        "Ask with may_choose, which is asked even with nothing to choose. If the rules tell "
        "everyone, put the test inside reveal(...)."
    ),
    "is kept in a variable while play waits": (
        "Play also waits at each roll, draw and reveal. Keep no variable for it: write it out "
        "inside the choice's options, or inside each reveal(...)."
    ),
    "is told in a replay": _REVEAL,
    "decides the options of a player who may not know it": (
        "Name the player and their hand through one variable, or let them look with peek."
    ),
    "is shown to a bot that may not know it": "Use only the player's own hand, and what is open.",
}
_CHANGES, _STOPS, _KEPT, _TOLD, _OPTIONS, _SEEN = _CURES


@dataclass(frozen=True)
class Source:
    holder: Term
    who: str
    line: Line | None


Taint = frozenset[Source]
_CLEAN: Taint = frozenset()


@dataclass(frozen=True)
class Demand:
    source: Source
    viewer: Term
    """None for everyone."""
    line: Line | None
    reason: str


@dataclass
class Summary:
    results: Taint = _CLEAN
    demands: dict[Demand, None] = field(default_factory=dict)
    write: Statement | None = None
    """The first that changes the state or waits."""
    filled: set[Var] = field(default_factory=set)
    """The parameters that it writes through. Only a caller knows whether that is to the state."""
    records: Statement | None = None
    unsettles: bool = False


@dataclass(frozen=True)
class _Point:
    taints: dict[Var, Taint]
    terms: dict[Var, Term]
    known: frozenset[tuple[Term, Term]]
    """Each holder of a secret that has been disclosed, with the seat, or None."""


class Secrecy:
    def __init__(self) -> None:
        self.features: Function | None = None
        """The entry that fills in what one seat sees."""
        self._summaries: dict[Function, Summary] = {}
        self._under_way: set[Function] = set()
        self._cycles: set[Function] = set()

    def summary(self, function: Function) -> Summary:
        if function in self._under_way:
            self._cycles.add(function)
        elif function not in self._summaries:
            before = set(self._summaries)
            self._under_way.add(function)
            self._summaries[function] = Summary()
            self._summaries[function] = _Flow(self, function).run()
            if function in self._cycles:  # Once more, now that what it does is roughly known.
                for one in set(self._summaries) - before - {function}:
                    del self._summaries[one]
                self._summaries[function] = _Flow(self, function).run()
            self._under_way.remove(function)
        return self._summaries[function]

    def require_no_leak(self, function: Function) -> None:
        for demand in self.summary(function).demands:
            name, line = _name_in(demand.source.holder), demand.line or demand.source.line
            other = demand.source.line if demand.source.line != line else None
            read = f", looked at in line {other.number}," if other else ""
            cause = f"A secret would leak: what is in {name}{read} {demand.reason}."
            raise Mistake(line, cause, _CURES[demand.reason])

    def require_only_looking(self, function: Function, what: str) -> None:
        summary = self.summary(function)
        if found := summary.write or summary.records:
            raise _does_more_than_look(found.line or function.line, what)


def _does_more_than_look(line: Line | None, what: str) -> Mistake:
    cause = f"{what} can only look at the game, and this changes it, records, rolls or asks."
    return Mistake(line, cause, "Do that in the order of play, on a line of its own.")


def _name_in(term: Term) -> str:
    while isinstance(term, tuple) and term[0] == "index":
        term = term[1]
    return str(term[2] if term[0] == "field" else term[-1].name).strip("_")


def _owner(term: Term) -> Term:
    while term[0] in ("field", "index"):
        if term[0] == "index" and term[3]:
            return term[2]
        term = term[1]
    return None


def _substituted(term: Term, given: dict[Term, Term]) -> Term:
    if not isinstance(term, tuple):
        return term
    return given.get(term) or tuple(_substituted(one, given) for one in term)


class _Flow:
    """Follows taints through one function."""

    def __init__(self, secrecy: Secrecy, function: Function) -> None:
        self._secrecy, self._function, self.summary = secrecy, function, Summary()
        self._behind = storage_behind(function)
        self._exits: dict[Block, list[_Point]] = {}
        self._escapes: dict[Block, Taint] = {}
        """What has decided whether play has left each open block."""
        self._viewers: dict[Var, tuple[Term, str]] = {}
        self._line: Line | None = None
        if function is secrecy.features:
            self._viewers[function.parameters[1]] = ("given", function.parameters[0]), _SEEN

    def run(self) -> Summary:
        function = self._function
        end = self._through(function.body, _Point({}, {}, frozenset()), _CLEAN)
        if function.is_trusted or function.is_rule:
            self.summary.demands.clear()
        elif end:
            given = function.parameters[-1:] if function.gives_a_list else function.results
            self.summary.results = _CLEAN.union(*(end.taints.get(one, _CLEAN) for one in given))
        return self.summary

    def _term(self, expr: Expr, at: _Point) -> Term:
        match expr:
            case Var():
                return at.terms.get(expr, ("given", expr))
            case ir.Within(value):
                return self._term(value, at)
            case ir.Field(base, name):
                return "field", self._term(base, at), name
            case ir.Index(base, index, _, is_seat):
                return "index", self._term(base, at), self._term(index, at), is_seat
            case ir.Const() | ir.Root():
                return "fixed", expr
        return getattr(expr, "name", "load"), *(self._term(one, at) for one in ir.operands(expr))

    def _taint(self, expr: Expr | Statement, at: _Point) -> Taint:
        if isinstance(expr, Var):
            stored = (at.taints.get(one, _CLEAN) for one in self._behind.get(expr, ()))
            return at.taints.get(expr, _CLEAN).union(*stored)
        found = _CLEAN.union(*(self._taint(one, at) for one in ir.operands(expr)))
        if isinstance(expr, ir.Field) and expr.secret:
            holder = self._term(expr.base, at)
            if (holder, None) not in at.known:
                return found | {Source(holder, expr.secret, self._line)}
        return found

    def _demand(self, taint: Iterable[Source], viewer: Term, reason: str, at: _Point) -> None:
        self._pass_on((Demand(one, viewer, self._line, reason) for one in taint), at.known)

    def _pass_on(self, demands: Iterable[Demand], known: frozenset[tuple[Term, Term]]) -> None:
        for one in sorted(demands, key=lambda one: str(one.source.line)):
            holder = one.source.holder
            is_own = one.viewer and one.source.who == "owner" and _owner(holder) == one.viewer
            if not is_own and not known & {(holder, None), (holder, one.viewer)}:
                self.summary.demands[one] = None

    def _set(self, at: _Point, var: Var, taint: Taint, term: Term) -> _Point:
        return _Point(at.taints | {var: taint}, at.terms | {var: term}, at.known)

    def _through(self, body: list[Statement], at: _Point | None, around: Taint) -> _Point | None:
        for one in body:
            if at is None:
                break
            self._line = one.line
            at = self._step(one, at, around, around.union(*self._escapes.values()))
        return at

    def _step(self, one: Statement, at: _Point, around: Taint, control: Taint) -> _Point | None:
        match one:
            case ir.Set(_, target, value):
                return self._set(
                    at, target, control | self._taint(value, at), self._term(value, at)
                )
            case ir.If(_, test, yes, no):
                inner = around | self._taint(test, at)
                return _joined(one, [self._through(side, at, inner) for side in (yes, no)])
            case Block():
                return self._block(one, at, around)
            case ir.Exit(_, block):
                self._exits[block].append(at)
                self._escapes[block] |= control
                return None
            case ir.Store() | ir.Copy() | ir.Clear():
                return self._write(one, at, control)
            case Call():
                return self._call(one, at, control)
            case Wait():
                return self._wait(one, at, control)
            case ir.Disclose(_, secret, seat):
                self.summary.unsettles |= not secret
                fact = secret and (self._term(secret, at), seat and self._term(seat, at))
                return replace(at, known=at.known | {fact} if fact else frozenset())
            case ir.Tell(_, "said" | "whispered" as event, told):
                parts = (self._taint(part, at) for value in told for part in value.parts)
                hearer = self._term(told[0].expr, at) if event == "whispered" else None
                self._demand(control.union(*parts), hearer, _TOLD, at)
        return None if isinstance(one, ir.Fail) else at

    def _block(self, block: Block, at: _Point, around: Taint) -> _Point | None:
        self._escapes[block], is_loop = _CLEAN, isinstance(block, Loop)
        if is_loop:
            changed = {var for one in ir.walk(block.body) for var in ir.defined_by(one)}
            at = replace(at, terms=at.terms | {var: ("at", id(block), var) for var in changed})
        while True:
            self._exits[block], escapes = [], dict(self._escapes)
            end = self._through(block.body, at, around)
            again = _joined(block, [at, end and replace(end, terms=at.terms)])
            if not is_loop or not again or (again == at and escapes == self._escapes):
                break
            at = again
        del self._escapes[block]
        return _joined(block.body, [*self._exits.pop(block), *[end] * (not is_loop)])

    def _write(self, one: ir.Store | ir.Copy | ir.Clear, at: _Point, control: Taint) -> _Point:
        root, place, is_secret = ir.root_of(one.place), one.place, False
        taint = control.union(*(self._taint(part, at) for part in ir.operands(one)[1:]))
        while isinstance(place, ir.Field | ir.Index):
            is_secret |= bool(getattr(place, "secret", None))
            taint |= self._taint(place.index, at) if isinstance(place, ir.Index) else _CLEAN
            place = place.base
        if isinstance(root, Var) and not root.is_storage:
            taint |= at.taints.get(root, _CLEAN)
        if root is LEDGER:
            self.summary.records = self.summary.records or one
        elif isinstance(root, Var) and root in self._viewers:
            self._demand(taint, *self._viewers[root], at)
        elif stored := self._storage_of(root):
            return self._stored(stored, taint, at, isinstance(one, ir.Clear) and root is one.place)
        else:
            self._note_write(root, one)
            self._demand(control if is_secret else taint, None, _CHANGES, at)
        return at

    def _note_write(self, root: Expr, one: Statement) -> None:
        if isinstance(root, Var) and root in self._function.parameters and root.is_steady:
            self.summary.filled.add(root)
        else:
            self.summary.write = self.summary.write or one

    def _storage_of(self, root: Expr) -> set[Var]:
        if not isinstance(root, Var):
            return set()
        is_result = self._function.gives_a_list and root is self._function.parameters[-1]
        return {root} if root.is_storage or is_result else self._behind.get(root, set())

    def _stored(self, stored: set[Var], taint: Taint, at: _Point, is_new: bool = False) -> _Point:
        if stored & self._function.kept.keys():
            self._demand(taint, None, _KEPT, at)
        added = {one: taint | (_CLEAN if is_new else at.taints.get(one, _CLEAN)) for one in stored}
        return replace(at, taints=at.taints | added)

    def _call(self, call: Call, at: _Point, control: Taint) -> _Point:
        function, given = call.function, self._taint(call, at)
        inner = Summary() if function.is_rule else self._secrecy.summary(function)
        first = call.arguments and ir.root_of(call.arguments[0])
        if (
            isinstance(first, Var)
            and first in self._viewers
            and not (function.line or call.results)
        ):
            self._demand(control | given, *self._viewers[first], at)
            return at
        pairs = list(zip(function.parameters, call.arguments, strict=True))
        terms = {("given", var): self._term(one, at) for var, one in pairs}

        def here(source: Source) -> Source:
            return Source(_substituted(source.holder, terms), source.who, source.line or self._line)

        theirs = (
            Demand(
                here(one.source),
                _substituted(one.viewer, terms),
                one.line or self._line,
                one.reason,
            )
            for one in inner.demands
        )
        self._pass_on(theirs, frozenset() if inner.unsettles else at.known)
        roots = [ir.root_of(one) for var, one in pairs if var in inner.filled]
        stored = set[Var]().union(*map(self._storage_of, roots))
        outside = [root for root in roots if not self._storage_of(root)]
        for root in outside:
            self._note_write(root, call)
        if inner.write:
            self.summary.write = self.summary.write or (inner.write if inner.write.line else call)
        if inner.write or outside:
            self._demand(control | given, None, _STOPS if function.waits else _CHANGES, at)
        if inner.records or (function.is_rule and first is LEDGER):
            self.summary.records = self.summary.records or call
        if function.waits:
            self._require_clean(call, at)
        found = frozenset(
            one for one in map(here, inner.results) if (one.holder, None) not in at.known
        )
        for result in call.results:
            at = self._set(at, result, control | given | found, ("at", id(call), result))
        if function.gives_a_list or function.is_rule:
            filled = call.arguments[-1:] if function.gives_a_list else call.arguments
            stored = stored.union(*(self._storage_of(ir.root_of(one)) for one in filled))
        at = self._stored(stored, control | given | found, at)
        self.summary.unsettles |= inner.unsettles
        return replace(at, known=frozenset()) if inner.unsettles else at

    def _require_clean(self, site: ir.Site, at: _Point) -> None:
        self._demand(
            _CLEAN.union(*(at.taints.get(one, _CLEAN) for one in site.live)), None, _KEPT, at
        )

    def _wait(self, wait: Wait, at: _Point, control: Taint) -> _Point | None:
        self._demand(control | self._taint(wait.mover, at), None, _STOPS, at)
        self._require_clean(wait, at)
        earlier, self._viewers[MOVES] = (
            replace(self.summary),
            (self._term(wait.mover, at), _OPTIONS),
        )
        self.summary.write, self.summary.records, self.summary.filled = None, None, set()
        escapes, self._escapes = self._escapes, {}
        self._through(wait.options, at, _CLEAN)
        self._escapes = escapes
        if found := self.summary.write or self.summary.records or (self.summary.filled and wait):
            raise _does_more_than_look(found.line or wait.line, "The options of a choice")
        self.summary.write, self.summary.records = earlier.write or wait, earlier.records
        self.summary.filled = earlier.filled
        if wait.until is ir.Until.NEVER:
            return None
        return (
            self._set(at, wait.answer, _CLEAN, ("at", id(wait), wait.answer)) if wait.answer else at
        )


def _joined(where: Any, ends: list[_Point | None]) -> _Point | None:
    reached = [one for one in ends if one]
    if len(reached) < 2:
        return reached[0] if reached else None
    taints: dict[Var, Taint] = {}
    terms: dict[Var, Term] = {}
    for one in reached:
        taints |= {
            var: taint | taints.get(var, _CLEAN) for var, taint in one.taints.items() if taint
        }
    for var in {var for one in reached for var in one.terms}:
        each = {one.terms.get(var, ("given", var)) for one in reached}
        terms[var] = each.pop() if len(each) == 1 else ("at", id(where), var)
    return _Point(taints, terms, frozenset.intersection(*(one.known for one in reached)))
