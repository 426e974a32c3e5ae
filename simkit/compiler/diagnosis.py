"""From Numba's error to the designer's own line, its cause and the usual cure.

Only the compiler's process imports this.
"""

import ast
import re
import traceback
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from numba import types

from simkit.kernel.words import Words

from .numba_internals import dispatcher_for, failures, function_of, modules, translated
from .optimising import OutsideCall, TooMuchStack
from .package import Package

_COLOURS = re.compile(r"\x1b\[[\d;]*m")
_LOCATION = re.compile(r'File "(.+)", line (\d+):')
_LONGEST_CAUSE = 200

_IN_A_RECORD = "Declare a list in a Record, and use the state's or one from fresh(Record)."
_CONSTRUCTS: dict[type[ast.AST], tuple[str, str]] = {
    ast.List: ("A rule cannot make a list.", f"For a few fixed values use a tuple. {_IN_A_RECORD}"),
    ast.ListComp: ("A rule cannot make a list.", f"Write a for loop. {_IN_A_RECORD}"),
    ast.GeneratorExp: ("A rule cannot use a generator expression.", "Write a for loop."),
    **dict.fromkeys((ast.Dict, ast.DictComp), ("A rule cannot make a dictionary.", _IN_A_RECORD)),
    **dict.fromkeys(
        (ast.Set, ast.SetComp),
        ("A rule cannot make a set.", "Use a tuple, or the bits of a number with has()."),
    ),
    ast.JoinedStr: (
        "A rule cannot make text.",
        "Give assert a fixed message. Text is for Wording.",
    ),
    ast.Lambda: ("A rule cannot make a function.", "Write a @rule of its own."),
    ast.NamedExpr: ("A rule cannot use := here.", "Assign on a line of its own."),
    ast.Global: ("A rule cannot change a global.", "Keep the value in the state."),
    **dict.fromkeys((ast.Try, ast.With), ("A rule cannot use try or with.", "Test with if first.")),
    **dict.fromkeys(
        (ast.Import, ast.ImportFrom), ("A rule cannot import.", "Import at the top of the file.")
    ),
}
_CALLS = {
    r"print|breakpoint": ("Compiled rules cannot print or pause.", "Run it with --no-compile."),
    r"(.*\.)?random\..*|randint|randrange|shuffle": (
        "A rule cannot use Python's random numbers, which no seed would repeat.",
        "Use roll or draw_from, in set_up or resolve_chance.",
    ),
    r"list|dict|set|sorted|reversed|str|(np|numpy)\.(zeros|ones|empty|array|arange|full)|"
    r".*\.(append|pop|remove|index|count|copy|sort)": (
        "A rule's lists have a fixed size and no methods, and it cannot make new ones.",
        f"Loop over range(). {_IN_A_RECORD}",
    ),
}
_MESSAGES = (
    (r"Untyped global name '(\w+)'.*'function'", "{} is not a rule.", "Put @rule above its def."),
    (
        r"Untyped global name '(\w+)'|variable '(\w+)' in globals",
        "A rule cannot use the global or built-in {}.",
        "Rules see numbers, tuples of numbers, Words, Records and other rules. Put tables in data.",
    ),
    (r"name '(\w+)' is not defined", "{} is not defined.", "Check its spelling, or import it."),
    (
        r"Cannot unify .* for '(\w+)|Can't unify return type",
        "{} has one type on one path, and another on another.",
        "Give it a value of the same type on every path, and use -1 in place of None.",
    ),
    (
        r"(?:get|set)item\(.*float|range.*\(.*float|Cannot cast float",
        "A fraction is used where a whole number is needed.",
        "Divide with //, not /.",
    ),
    (
        r"recurs|compiler re-entrant",
        "This rule calls itself, and no path through it ends.",
        "Write a loop, or queue an effect.",
    ),
    (
        r"(missing a required argument: '\w+'|too many positional arguments|"
        r"got an unexpected keyword argument '\w+')",
        "This call does not fit its rule: {}.",
        "Compare it with the rule's def.",
    ),
    (
        r"Invalid use of Module|Invalid use of typeref",
        "A rule cannot call a Words or Record class.",
        "Words are plain numbers in a rule, and fresh(Record) makes a record.",
    ),
    (
        r"NRT required|NRT is not enabled|without NRT|Cannot cast .* to nestedarray",
        "A rule cannot make or replace a whole list.",
        "Work on one entry at a time, in a loop over range().",
    ),
)
_MOVER_CURE = "End it with a return of a seat, CHANCE or NOBODY, and divide with //, not /."
_USUAL_CURE = "Rules work on whole numbers and records: see 'Python in a rule' in the manual."


def diagnose(package: Package, error: Exception) -> str | None:
    """Nothing, if no line of the game is to blame."""
    if isinstance(error, TooMuchStack):
        return str(error)
    if place := _mover_without_a_number(package):
        return f"{place}\nmover must return a whole number on every path.\n{_MOVER_CURE}"
    for function, failure in _suspects(error):
        code = function.__code__
        if package.quote(code.co_filename, code.co_firstlineno) is None:
            continue
        # A rule of the kernel that was given the wrong things knows the cause, but not the place.
        root = failures[0][1] if failures else failure
        line = _line(failure, code.co_filename)
        line, cause, cure = _explained(_definition(package, function), line, root)
        return (
            f"{package.quote(code.co_filename, line)}\n{cause}\n{cure}\n"
            "With --no-compile the rules run as plain Python, for a debugger or print."
        )
    return None


def _mover_without_a_number(package: Package) -> str | None:
    """It compiles by itself, and it is simkit's own call of it that fails."""
    mover = package.game.mover
    results = dispatcher_for(mover).overloads.values()
    if all(isinstance(one.signature.return_type, types.Integer) for one in results):
        return None
    return package.quote(mover.__code__.co_filename, mover.__code__.co_firstlineno + 1)


def _suspects(error: Exception) -> Iterator[tuple[Callable[..., Any], Exception]]:
    yield from failures
    for dispatcher in reversed(translated):
        for result in dispatcher.overloads.values():
            if isinstance(error, OutsideCall) and _needs(result.library, error.symbol):
                yield dispatcher.py_func, error
    for frame, _ in traceback.walk_tb(error.__traceback__):
        if frame.f_code.co_name == "exported":
            yield function_of(frame.f_locals["result"]), TypeError("Can't unify return type")


def _needs(library: Any, symbol: str) -> bool:
    """Whether a rule calls a symbol, by itself or through Numba's own helpers."""
    rules = {one.library for rule in translated for one in rule.overloads.values()}
    own = modules(library, rules - {library})
    return any(one.name == symbol for module in own for one in module.functions)


def _line(failure: Exception, file: str) -> int | None:
    """Numba names the line in its own errors, but not in one that escapes it."""
    frames = [frame for frame, _ in traceback.walk_tb(failure.__traceback__)]
    holders = [failure, *(frame.f_locals.get("self") for frame in reversed(frames))]
    places: list[Any] = [getattr(holder, "loc", None) for holder in holders]
    lines = [place.line for place in places if getattr(place, "filename", None) == file]
    named = _LOCATION.findall(_text(failure))
    return next(iter([*lines[:1], *(int(line) for _, line in named)]), None)


def _definition(package: Package, function: Callable[..., Any]) -> ast.AST:
    code = function.__code__
    tree = ast.parse(package.sources[Path(code.co_filename).relative_to(package.folder).as_posix()])
    functions = (node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef))
    fitting = [node for node in functions if node.lineno >= code.co_firstlineno]
    return min(fitting, key=lambda node: node.lineno, default=tree)


def _explained(definition: ast.AST, line: int | None, error: Exception) -> tuple[int, str, str]:
    """What is known not to compile on the failing line; Numba's words; or what is elsewhere."""
    constructs = sorted(_constructs(definition))
    here = [one for one in constructs if one[0] == line]
    known = _from_error(error)
    if here or (constructs and not (line and known)):
        return (here or constructs)[0]
    return line or getattr(definition, "lineno", 1), *(known or (_gist(_text(error)), _USUAL_CURE))


def _constructs(definition: ast.AST) -> Iterator[tuple[int, str, str]]:
    for statement in getattr(definition, "body", ()):
        for node in ast.walk(statement):
            line = getattr(node, "lineno", 1)
            if type(node) in _CONSTRUCTS:
                yield line, *_CONSTRUCTS[type(node)]
            elif isinstance(node, ast.Call):
                called = ast.unparse(node.func)
                yield from ((line, *_CALLS[call]) for call in _CALLS if re.fullmatch(call, called))


def _from_error(error: Exception) -> tuple[str, str] | None:
    text = _text(error)
    if isinstance(error, KeyError | AttributeError) and (names := _names_on_offer(error)):
        return _no_such_field(re.findall(r"\w+", text)[-1], names)
    if found := re.search(r"Unknown attribute '(\w+)'", text):
        return _no_such_field(found[1], [])
    for pattern, cause, cure in _MESSAGES:
        if found := re.search(pattern, text):
            return cause.format(next(filter(None, found.groups()), "The result")), cure
    return None


def _names_on_offer(error: Exception) -> list[str]:
    """The fields of the record, or the words of the vocabulary, in which a look-up failed."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    for holder in (one for frame in reversed(frames) for one in list(frame.f_locals.values())):
        if isinstance(holder, types.Record):
            return list(holder.fields)
        if isinstance(holder, type) and issubclass(holder, Words):
            return list(holder.__members__)
    return []


def _text(error: Exception) -> str:
    return _COLOURS.sub("", str(error))


def _no_such_field(name: str, fields: list[str]) -> tuple[str, str]:
    nearest = get_close_matches(name, fields, n=1)
    cure = f"Did you mean '{nearest[0]}'?" if nearest else "Check the spelling, or declare it."
    return f"There is no field or word '{name}' here.", cure


def _gist(text: str) -> str:
    """Numba's own cause, with records and lists called just that."""
    short = re.sub(r"Record\(.*?;\d+;(?:True|False)\)", "record", text)
    short = re.sub(r"(?:nested|unaligned )?array\(\w+, [^()]*(?:\(.*?\))?\)", "list", short)
    lines = [line.strip(" >") for line in short.splitlines() if line.strip()]
    lines = [line for line in lines if not line.startswith("Failed in")] or ["no reason given"]
    cause = f"it cannot work out {lines[1]}" if lines[0].startswith("No impl") else lines[0]
    return f"Numba says: {cause[:_LONGEST_CAUSE].rstrip('.')}."
