"""The form that rules take between the designer's Python and either back end.

Values are whole numbers, fractions and addresses. Control is structured, so that the plain Python
that is made from it still reads like the source.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any, Literal

from simkit.kernel.records import Shape

from .mistakes import Line

Rep = Literal["int", "float"] | Shape
"""How a value is held. A shape stands for the address of one."""


class Expr:
    """It changes nothing, though it may fail. One with a shape is a place in memory."""


@dataclass(frozen=True)
class Const(Expr):
    value: Any


@dataclass(eq=False)
class Var(Expr):
    name: str
    """The designer's own, or for a temporary, one that begins with `_`."""
    rep: Rep = "int"
    is_storage: bool = False
    """It is the memory itself, and not the address of other memory."""
    is_steady: bool = True
    """Nothing sets it again while its value is in use."""
    type: Any = None
    """Of the value that it last held, for a debugger."""


@dataclass(frozen=True)
class Root(Expr):
    name: str


STATE, RULES, LEDGER = ROOTS = Root("state"), Root("rules"), Root("ledger")


@dataclass(frozen=True)
class Field(Expr):
    base: Expr
    name: str
    secret: str | None = None
    """For a field that not everyone knows: "owner" if its seat does, or else "nobody"."""


@dataclass(frozen=True)
class Index(Expr):
    base: Expr
    index: Expr
    fault: str = "index {} is out of range"
    is_seat: bool = False


@dataclass(frozen=True)
class Load(Expr):
    place: Expr


@dataclass(frozen=True)
class Op(Expr):
    """`and`, `or` and `if` work out only the operands that they need."""

    name: str
    operands: tuple[Expr, ...]
    is_checked: bool = False
    """Whether a result beyond 64 bits is an error."""


@dataclass(frozen=True)
class Within(Expr):
    """The value, which must be from `low` up to just below `high`."""

    value: Expr
    low: Expr
    high: Expr
    fault: str


@dataclass(frozen=True)
class View(Expr):
    address: Expr
    shape: Shape


@dataclass(frozen=True)
class AddressOf(Expr):
    place: Expr


@dataclass(eq=False)
class Statement:
    line: Line | None


@dataclass(eq=False)
class Set(Statement):
    target: Var
    value: Expr


@dataclass(eq=False)
class Store(Statement):
    place: Expr
    value: Expr
    is_checked: bool = False


@dataclass(eq=False)
class Clear(Statement):
    place: Expr
    is_needed: bool = True
    """Otherwise it only marks where the life of some storage begins."""


@dataclass(eq=False)
class Copy(Statement):
    place: Expr
    source: Expr


@dataclass(eq=False)
class If(Statement):
    test: Expr
    yes: list[Statement]
    no: list[Statement]


@dataclass(eq=False)
class Block(Statement):
    body: list[Statement] = field(default_factory=list)


@dataclass(eq=False)
class Loop(Block):
    """It goes round until an `Exit` leaves it."""

    is_counted: bool = False
    """A designer's `while`, which is stopped if it seems endless."""
    is_long: Expr | None = None
    """A designer's `for` heeds Ctrl-C while this holds."""


@dataclass(eq=False)
class Exit(Statement):
    block: Block


@dataclass(eq=False)
class Fail(Statement):
    kind: type[Exception]
    cause: str
    number: Expr = field(default=Const(0))


@dataclass(eq=False)
class Tell(Statement):
    event: str
    values: list[Any]


@dataclass(eq=False)
class Disclose(Statement):
    """With no `secret`, all that was disclosed lapses."""

    secret: Expr | None = None
    seat: Expr | None = None


@dataclass(eq=False)
class Share(Statement):
    """A list has just been copied, where Python would have kept the one."""

    source: Expr
    copy: Expr
    is_move: bool
    """Nothing else names the source."""


@dataclass(eq=False)
class Site(Statement):
    """A place at which a function may stand while play waits. `waits.py` fills these in."""

    number: int = field(default=0, kw_only=True)
    live: list[Var] = field(default_factory=list, kw_only=True)
    leaving: list[Statement] = field(default_factory=list, kw_only=True)
    returning: list[Statement] = field(default_factory=list, kw_only=True)


@dataclass(eq=False)
class Call(Site):
    function: "Function"
    arguments: list[Expr]
    results: list[Var]


class Until(Enum):
    CHOICE = auto()
    CHANCE = auto()
    """Play goes straight on if this step is one of chance already."""
    NEW_CHANCE = auto()
    NEVER = auto()


@dataclass(eq=False)
class Wait(Site):
    until: Until
    mover: Expr
    options: list[Statement] = field(default_factory=list)
    answer: Var | None = None
    is_secret: bool = False
    passing: str = ""
    """The words for declining this choice."""


@dataclass(eq=False)
class Function:
    """One of a game's functions, for one set of argument types."""

    name: str
    source: Callable[..., Any] | None = None
    line: Line | None = None
    parameters: list[Var] = field(default_factory=list)
    parameter_types: dict[str, Any] = field(default_factory=dict)
    results: list[Var] = field(default_factory=list)
    result_type: Any = None
    body: list[Statement] = field(default_factory=list)
    pending: Callable[[], None] | None = None
    """Translates the body of a `@rule`, which only the compiler needs."""
    gives_a_list: bool = False
    """Then its last parameter is where to put it."""
    is_rule: bool = False
    is_trusted: bool = False
    is_rare: bool = False
    """It is kept out of its callers, whose quick paths stay small."""
    waits: bool = False
    slots: dict[Var, int] = field(default_factory=dict)
    """Where each variable is kept while it waits."""
    callers: list[tuple["Function", Call]] = field(default_factory=list)
    caller_slot: int | None = None
    """Where the number of the call that is under way is kept, if there is more than one."""
    kept: dict[Var, Expr] = field(default_factory=dict)
    """Storage that outlasts a wait, and so lies in the state."""


def walk(statements: list[Statement], options: bool = True) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        if isinstance(statement, If):
            yield from walk(statement.yes, options)
            yield from walk(statement.no, options)
        elif isinstance(statement, Block):
            yield from walk(statement.body, options)
        elif isinstance(statement, Wait) and options:
            yield from walk(statement.options)


def operands(one: Expr | Statement) -> tuple[Expr, ...]:
    """The expressions directly inside. What only a replay reads is left out."""
    match one:
        case Op(operands=inner):
            return inner
        case Field(base=inner) | Load(inner) | AddressOf(inner) | View(address=inner):
            return (inner,)
        case Index(base=first, index=second) | Store(_, first, second) | Copy(_, first, second):
            return first, second
        case Within(value, low, high):
            return value, low, high
        case Set(value=inner) | Clear(place=inner) | If(test=inner) | Fail(number=inner):
            return (inner,)
        case Call(arguments=arguments):
            return tuple(arguments)
        case Wait(mover=inner) | Loop(is_long=Expr() as inner):
            return (inner,)
    return ()


def variables(one: Expr | Statement) -> set[Var]:
    if isinstance(one, Var):
        return {one}
    if isinstance(one, Tell):
        return {var for value in one.values for part in value.parts for var in variables(part)}
    return {var for inner in operands(one) for var in variables(inner)}


def defined_by(one: Statement) -> list[Var]:
    match one:
        case Set(_, var) | Clear(_, Var(is_storage=True) as var) | Wait(answer=Var() as var):
            return [var]
        case Call(results=results):
            return results
    return []


def root_of(place: Expr) -> Expr:
    while isinstance(place, Field | Index):
        place = place.base
    return place


def is_fraction(expr: Expr) -> bool:
    match expr:
        case Op("if", (_, one, _)):
            return is_fraction(one)
        case Op(name):
            return name in ("f+", "f-", "f*", "f/", "sqrt", "to_float")
        case Const(value):
            return isinstance(value, float)
    return isinstance(expr, Var) and expr.rep == "float"


def is_steady(expr: Expr) -> bool:
    """Whether it means the same whenever it is worked out."""
    if isinstance(expr, Var):
        return expr.is_steady or expr.is_storage
    if isinstance(expr, Load):
        return root_of(expr.place) is RULES and is_steady(expr.place)
    return isinstance(expr, Const | Root | Field | Index) and all(map(is_steady, operands(expr)))


def reachable(roots: list[Function], rules: bool = False) -> list[Function]:
    """In the order in which they are met. With `rules`, the bodies of those are translated too."""
    found = dict.fromkeys(roots)
    queue = list(roots)
    for function in queue:
        if rules and function.pending:
            function.pending()
        for call in walk(function.body):
            if isinstance(call, Call) and call.function not in found:
                found[call.function] = None
                queue.append(call.function)
    return queue


_FOLDS: dict[str, Callable[..., Any]] = {
    "+": lambda one, other: one + other,
    "-": lambda one, other: one - other,
    "*": lambda one, other: one * other,
    "//": lambda one, other: one // other,
    "%": lambda one, other: one % other,
    ">>": lambda one, other: one >> other,
    "&": lambda one, other: one & other,
    "|": lambda one, other: one | other,
    "^": lambda one, other: one ^ other,
    "==": lambda one, other: int(one == other),
    "!=": lambda one, other: int(one != other),
    "<": lambda one, other: int(one < other),
    "<=": lambda one, other: int(one <= other),
    ">": lambda one, other: int(one > other),
    ">=": lambda one, other: int(one >= other),
    "not": lambda one: int(not one),
    "min": min,
    "max": max,
}


def op(name: str, *given: Expr | int, is_checked: bool = False) -> Expr:
    """Worked out now, as far as its operands are known."""
    parts = tuple(one if isinstance(one, Expr) else Const(one) for one in given)
    first = parts[0]
    may_fail = name in ("//", "%", ">>") and getattr(parts[-1], "value", 0) <= 0
    if name in _FOLDS and all(isinstance(one, Const) for one in parts) and not may_fail:
        folded = _FOLDS[name](*(one.value for one in parts if isinstance(one, Const)))
        if -(2**63) <= folded < 2**63:
            return Const(folded)
    if isinstance(first, Const) and name in ("and", "or", "if"):
        if name == "if":
            return parts[1] if first.value else parts[2]
        return parts[1] if bool(first.value) == (name == "and") else first
    if parts[-1] == Const(0) and name in ("+", "-", "|", "<<"):
        return first
    return first if name == "*" and parts[-1] == Const(1) else Op(name, parts, is_checked)
