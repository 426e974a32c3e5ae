"""The two ways in which work ends badly, and help with wording them."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches

_MOST_LISTED = 24


class BadInput(ValueError):
    """The request makes no sense. Nothing was written."""


class WorkFailed(RuntimeError):
    """The request was sound but the work broke. What was finished is kept."""


class PartCrashed(WorkFailed):
    """A game of a run crashed. Its arguments are the message, the part's position and the cause."""

    def __str__(self) -> str:
        return str(self.args[0])


class GameCrashed(WorkFailed):
    """Its arguments are the message and the game's index."""

    @property
    def game(self) -> int:
        return int(self.args[1])

    def __str__(self) -> str:
        return str(self.args[0])


def unknown(what: str, name: str, known: Iterable[str]) -> BadInput:
    """An error for a name that does not exist, with the nearest one that does."""
    names = list(known)
    nearest = get_close_matches(name.lower(), names, n=1, cutoff=0.5)
    hint = f" Did you mean '{nearest[0]}'?" if nearest else ""
    listed = ", ".join(names[:_MOST_LISTED]) + (", ..." if len(names) > _MOST_LISTED else "")
    return BadInput(f"Unknown {what} '{name}'.{hint} Choose from: {listed or 'nothing'}.")


@contextmanager
def naming(place: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{place}: {error}") from None


@contextmanager
def system_failures() -> Iterator[None]:
    """What the system refuses, wherever nothing nearer has put it in words."""
    try:
        yield
    except OSError as error:
        place = f"{error.filename}: " if error.filename else ""
        raise WorkFailed(f"{place}{str(error.strerror or error).rstrip('.')}.") from error
    except MemoryError as error:
        raise WorkFailed("The machine ran out of memory.") from error
