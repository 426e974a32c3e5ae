"""Tables whose rows are places: a map, a grid, a hex board or a track."""

from collections.abc import Callable, Iterable, Iterator
from typing import Annotated, ClassVar, Self, TypeVar

from .classes import Room, Row
from .primitives import like, links_of, listed, number_of, rows_of

MOST_NEIGHBOURS = 16
UNREACHABLE = 255
L = TypeVar("L", bound="Place")


class Place(Row, room=64):
    """A place on a map. The data lists its `borders`, each at either end or at both."""

    @property
    @listed
    def neighbours(self) -> Iterator[Self]:
        links = links_of(rows_of(self))[number_of(self)]
        for place in range(links.count):
            yield like(self, links.neighbours[place])

    def distance(self, other: Self, through: Callable[[Self], object] | None = None) -> int:
        """The fewest steps, each onto a place that `through` allows. With no way, 255."""
        if through is None:
            steps: int = links_of(rows_of(self))[number_of(self)].distances[
                rows_of(self).index(other)
            ]
            return steps
        for place, steps in self._spread(lambda one: one is other or through(one)):
            if place is other:
                return steps
        return UNREACHABLE

    def region(self, where: Callable[[Self], object]) -> list[Self]:
        """It, and all that hang together with it through places that `where` allows."""
        found: Annotated[list[Self], Room(256)] = []
        for place, _ in self._spread(where):
            found.append(place)
        return found

    def _spread(self, where: Callable[[Self], object]) -> Iterator[tuple[Self, int]]:
        """The nearest first, with their distances."""
        found: Annotated[list[tuple[Self, int]], Room(256)] = [(self, 0)]
        is_found: Annotated[list[bool], Room(256)] = [one is self for one in rows_of(self)]
        for place, steps in found:
            yield place, steps
            for neighbour in place.neighbours:
                if not is_found[number_of(neighbour)] and where(neighbour):
                    is_found[number_of(neighbour)] = True
                    found.append((neighbour, steps + 1))


class Square(Place):
    """A square of a grid, at `x` and `y`. Its neighbours share an edge."""

    x: int
    y: int
    _steps: ClassVar[tuple[tuple[int, int], ...]] = ((0, -1), (-1, 0), (1, 0), (0, 1))

    def offset(self, right: int, down: int) -> Self | None:
        """The place that far away, if there is one."""
        for other in rows_of(self):
            if other.x == self.x + right and other.y == self.y + down:
                found: Self = other
                return found
        return None


class Hex(Square):
    """Hexes in a line are 2 apart in `x`, and those of the next line lie between them."""

    _steps = ((-1, -1), (1, -1), (-2, 0), (2, 0), (-1, 1), (1, 1))


class Space(Place):
    """A space of a track, which runs through the table's rows in order."""

    def ahead(self, spaces: int, around: bool = False) -> Self:
        """It stops at either end, unless the track goes `around`."""
        size, place = len(rows_of(self)), number_of(self) + spaces
        found: Self = like(self, place % size if around else min(max(place, 0), size - 1))
        return found


def regions(places: Iterable[L], where: Callable[[L], object]) -> Iterator[list[L]]:
    """Each group of places that `where` allows and that hang together."""
    seen: Annotated[list[L], Room(256)] = []
    for place in places:
        if place not in seen and where(place):
            region = place.region(where)
            seen.extend(region)
            yield region
