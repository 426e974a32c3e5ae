"""What this package cannot spell out in its own language. `translator/primitives.py` has each.

The rest of this package is translated with the game that calls it, and is never run as it stands.
"""

from collections.abc import Callable, Iterable
from functools import wraps
from typing import Any, NoReturn, ParamSpec, TypeVar

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])
Arguments = ParamSpec("Arguments")

EVERYONE = 63
"""As a set of seats."""


def primitive(function: Callable[Arguments, T]) -> Callable[Arguments, T]:
    @wraps(function)
    def refuse(*_arguments: Arguments.args, **_named: Arguments.kwargs) -> T:
        raise TypeError("this works only in a game's rules, while simkit plays them")

    return refuse


def apart(function: Function) -> Function:
    """It is translated once. Other functions here become part of each caller."""
    function.__dict__["is_apart"] = True
    return function


def trusted(function: Function) -> Function:
    """It may handle secrets in any way, and is spared the checks for overflow."""
    function.__dict__["is_trusted"] = True
    return apart(function)


def listed(generator: Callable[Arguments, Iterable[T]]) -> Callable[Arguments, list[T]]:
    """Rules may use what it gives as a list, though none is made."""
    generator.__dict__["is_listed"] = True
    return generator  # type: ignore[return-value]


def lazy(*parameters: str) -> Callable[[Function], Function]:
    """These arguments are worked out wherever the function uses them, and not at its call."""

    def mark(function: Function) -> Function:
        function.__dict__["lazy"] = parameters
        return function

    return mark


@primitive
def is_under_way(function: Callable[..., Any]) -> bool:
    """Whether play is waiting in that function, or in one that it has called."""
    raise NotImplementedError


@primitive
def the_game() -> Any: ...


@primitive
def progress() -> Any:
    """The record of how far play has come: `translator.storage.Progress`."""


@primitive
def links_of(table: Any) -> Any:
    """What is worked out from a board's data."""


@primitive
def stock(table_or_pile: Any) -> Any:
    """What everyone knows of all the cards of a table."""


@primitive
def scratch_counts(table: Any) -> Any:
    """Working space: a 0 for each row that a table has room for, or each entry of a list."""


@primitive
def hook(name: str) -> Any:
    """An argument of `make_game`."""


@primitive
def uses(facility: str, table: Any = None) -> Any:
    """Whether any rule `needs` it. A game that does not is spared its time and room."""


@primitive
def needs(facility: str, table: Any = None) -> None: ...


@primitive
def refuse(cause: str, cure: str, *described: Any) -> NoReturn:
    """A mistake of the calling line, at load. Each `{}` says what kind of thing a value is."""
    raise NotImplementedError


@primitive
def fail(cause: str, number: int = 0) -> NoReturn:
    raise NotImplementedError


@primitive
def spelling() -> Any:
    """How the game wrote the first argument of this call."""


@primitive
def number_of(value: Any) -> Any:
    """The number that stands for a row, a player, a word or a move."""


@primitive
def like(example: Any, number: int) -> Any:
    """The value that a number stands for, among rows, players or the values of a field."""


@primitive
def rows_of(example: Any) -> Any:
    """The table of a row, or of a class of rows."""


@primitive
def every(base: type, table: Any = None, owner: Any = None) -> Any:
    """Each object of a class, those of empty seats and rows too, or each that a player has."""


@primitive
def disclose(secret: Any, player: Any) -> None:
    """That player's choices may look at it from here on, or with None, any rule may."""


@primitive
def unsettle() -> None:
    """Something has changed unseen, so what was disclosed no longer holds."""


@primitive
def clear(items: Any) -> None: ...


@primitive
def exchange(one: Any, other: Any) -> None:
    """Swap all the fields of two objects of one class."""


@lazy("options")
@primitive
def ask(
    player: Any,
    words: str,
    options: Iterable[Any],
    where: Any,
    optional: bool,
    secret: bool,
    passing: str = "pass",
) -> Any:
    """Wait for a choice."""


@primitive
def wait_for_chance(always: bool = False) -> None:
    """Unless this step is one of chance already."""


@primitive
def halt(mover: int) -> NoReturn:
    raise NotImplementedError


@primitive
def source_of_chance(stream: int | None) -> Any:
    """A number for that stream, or else for the calling line's own."""


@primitive
def record(kind: str, label: str, player: Any, value: Any, item: Any = None) -> Any:
    """Write to the ledger, in a column or channel that is declared by this very use."""


@primitive
def record_peak(pile: Any) -> None: ...


@primitive
def tell(event: str, *values: Any) -> None:
    """For replays. Compiled code leaves it out."""
