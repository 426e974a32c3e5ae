"""Python's built-in functions and methods, in the part of Python that can be translated."""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from simkit.flow.primitives import fail, primitive, refuse

NOT_GIVEN = object()


@primitive
def resize(items: Any, size: int) -> None: ...


@primitive
def wipe(items: Any) -> None:
    """So that a field's unused room keeps no secret."""


@primitive
def unset() -> Any:
    """A value that takes whatever type its variable turns out to have."""


@primitive
def is_unset(value: Any) -> Any:
    """Whether that type is still unknown."""


@primitive
def zero_of(items: Any) -> Any:
    """What an entry of a dictionary is before it is set."""


@primitive
def as_dictionary(pairs: Any, is_counter: bool) -> Any: ...


@primitive
def pairs_in(dictionary: Any) -> Any: ...


@primitive
def is_counter(dictionary: Any) -> Any: ...


def size_of(items: Iterable[Any]) -> int:
    return sum(1 for _ in items)


def item_at(items: Iterable[Any], position: int) -> Any:
    wanted = position + size_of(items) if position < 0 else position
    for place, item in enumerate(items):
        if place == wanted:
            return item
    fail("this list has no item at position {}", position)


def each_of(items: Iterable[Any]) -> Iterator[Any]:
    yield from items


def sum_of(items: Iterable[Any], start: int = 0) -> int:
    total = start
    for item in items:
        total += item
    return total


def any_of(items: Iterable[Any]) -> bool:
    for item in items:
        if item:
            return True
    return False


def all_of(items: Iterable[Any]) -> bool:
    for item in items:
        if not item:
            return False
    return True


def extreme(items: Iterable[Any], key: Any, default: Any, is_max: bool) -> Any:
    """Of equals, the first."""
    best = best_key = unset()
    is_first = True
    for item in items:
        item_key = item if key is None else key(item)
        if (
            is_unset(best_key)
            or is_first
            or (item_key > best_key if is_max else item_key < best_key)
        ):
            best, best_key = item, item_key
        is_first = False
    if is_unset(best) or is_first:
        if default is NOT_GIVEN:
            fail("max or min was given nothing: add a default=, or test first")
        return default
    return best


def next_of(items: Iterable[Any], default: Any = NOT_GIVEN) -> Any:
    for item in items:
        return item
    if default is NOT_GIVEN:
        fail("next found nothing: give it a default, such as None")
    return default


def contains(items: Iterable[Any], wanted: Any) -> bool:
    for item in items:
        if item == wanted:
            return True
    return False


def enumerated(items: Iterable[Any], start: int = 0) -> Iterator[tuple[int, Any]]:
    place = start
    for item in items:
        yield place, item
        place += 1


def zipped(one: Iterable[Any], other: Iterable[Any], strict: bool = False) -> Iterator[Any]:
    others, place = list(other), 0
    for item in one:
        if place == len(others):
            if strict:
                fail("zip was given lists of different lengths")
            return
        yield item, others[place]
        place += 1
    if strict and place < len(others):
        fail("zip was given lists of different lengths")


def backwards(items: Iterable[Any]) -> Iterator[Any]:
    listed = items if isinstance(items, range) else list(items)
    for place in range(len(listed) - 1, -1, -1):
        yield listed[place]


def in_order(items: Iterable[Any], key: Any = None, reverse: bool = False) -> list[Any]:
    listed = list(items)
    listed.sort(key=key, reverse=reverse)
    return listed


def distinct(items: Iterable[Any] = ()) -> list[Any]:
    """For a set: a list in which nothing repeats."""
    found: list[Any] = []
    for item in items:
        if item not in found:
            found.append(item)
    return found


def mapped(function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        yield function(item)


def filtered(function: Any, items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        if item if function is None else function(item):
            yield item


def product(one: Iterable[Any], other: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    for first in one:
        for second in other:
            yield first, second


def chain(*all_items: Iterable[Any]) -> Iterator[Any]:
    for items in all_items:
        yield from items


def combinations(items: Iterable[Any], size: int) -> Iterator[tuple[Any, ...]]:
    listed = list(items)
    yield from _combinations(listed, 0, size)


def _combinations(items: list[Any], start: int, size: int) -> Iterator[tuple[Any, ...]]:
    if size == 0:
        yield ()
    else:
        for place in range(start, len(items)):
            for rest in _combinations(items, place + 1, size - 1):
                yield items[place], *rest


def pairwise(items: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    listed = list(items)
    for place in range(len(listed) - 1):
        yield listed[place], listed[place + 1]


def counting(start: int = 0, step: int = 1) -> Iterator[int]:
    number = start
    while True:
        yield number
        number += step


def product_of(items: Iterable[int]) -> int:
    total = 1
    for item in items:
        total *= item
    return total


def absolute(number: int) -> int:
    return -number if number < 0 else number


def divided(number: int, by: int) -> tuple[int, int]:
    return number // by, number % by


def power(base: int, exponent: int) -> int:
    if exponent < 0:
        fail("a power of {} would be a fraction", exponent)
    result = 1
    for _ in range(exponent if abs(base) > 1 else min(exponent, 2 - exponent % 2)):
        result *= base
    return result


def sliced(items: Any, low: int | None, high: int | None) -> list[Any]:
    size = len(items)
    start = 0 if low is None else max(low + size, 0) if low < 0 else low
    stop = size if high is None else high + size if high < 0 else min(high, size)
    return [items[place] for place in range(start, stop)]


def joined(one: Iterable[Any], other: Iterable[Any]) -> list[Any]:
    return [*one, *other]


def repeated(items: list[Any], times: int) -> list[Any]:
    return [item for _ in range(times) for item in items]


def overwrite(array: list[Any], items: list[Any]) -> None:
    if len(items) != len(array):
        fail("this list has a fixed length, which is not {}", len(items))
    for place in range(len(array)):
        array[place] = items[place]


class Listed:
    def append(self: Any, item: Any) -> None:
        resize(self, len(self) + 1)
        self[len(self) - 1] = item

    def extend(self: Any, items: Iterable[Any]) -> None:
        for item in list(items):
            self.append(item)

    def insert(self: Any, position: int, item: Any) -> None:
        place = max(position + len(self), 0) if position < 0 else min(position, len(self))
        self.append(item)
        for later in range(len(self) - 1, place, -1):
            self[later] = self[later - 1]
        self[place] = item

    def pop(self: Any, position: int = -1) -> Any:
        item = self[position]
        for place in range(position + len(self) if position < 0 else position, len(self) - 1):
            self[place] = self[place + 1]
        resize(self, len(self) - 1)
        return item

    def index(self: Any, wanted: Any) -> int:
        for place in range(len(self)):
            if self[place] == wanted:
                return place
        fail("that is not in the list")

    def remove(self: Any, item: Any) -> None:
        self.pop(self.index(item))

    def count(self: Any, wanted: Any) -> int:
        return sum(item == wanted for item in self)

    def add(self: Any, item: Any) -> None:
        if item not in self:
            self.append(item)

    def discard(self: Any, item: Any) -> None:
        if item in self:
            self.remove(item)

    def clear(self: Any) -> None:
        resize(self, 0)
        wipe(self)

    def copy(self: Any) -> list[Any]:
        return list(self)

    def reverse(self: Any) -> None:
        for place in range(len(self) // 2):
            self[place], self[-1 - place] = self[-1 - place], self[place]

    def sort(self: Any, key: Any = None, reverse: bool = False) -> None:
        """Equals keep their order."""
        for unsorted in range(1, len(self)):
            item, place = self[unsorted], unsorted
            item_key = item if key is None else key(item)
            while place:
                other = self[place - 1] if key is None else key(self[place - 1])
                if not (other < item_key if reverse else item_key < other):
                    break
                self[place] = self[place - 1]
                place -= 1
            self[place] = item


class Dictionary:
    """It has every key."""

    def keys(self: Any) -> Iterator[Any]:
        yield from self

    def values(self: Any) -> Iterator[Any]:
        for key in self:
            yield self[key]

    def items(self: Any) -> Iterator[tuple[Any, Any]]:
        for key in self:
            yield key, self[key]

    def get(self: Any, key: Any, _default: Any = None) -> Any:
        return self[key]

    def clear(self: Any) -> None:
        for key in self:
            self[key] = zero_of(self)


def paired(pairs: Iterable[Any] = ()) -> Any:
    made = as_dictionary([], False)
    for key, value in pairs:
        put(made, key, value)
    return made


def counted(items: Iterable[Any] = ()) -> Any:
    made = as_dictionary([], True)
    for item in items:
        made[item] += 1
    return made


def defaulting(kind: Any) -> Any:
    if kind is not int:
        refuse("A defaultdict can hold only numbers.", "Write defaultdict(int).")
    return as_dictionary([], True)


def keys_of(dictionary: Any) -> Iterator[Any]:
    for key, _ in pairs_in(dictionary):
        yield key


def value_for(dictionary: Any, wanted: Any) -> Any:
    for key, value in pairs_in(dictionary):
        if key == wanted:
            return value
    if is_counter(dictionary):
        return 0
    fail("that key is not in the dictionary")


def put(dictionary: Any, wanted: Any, value: Any) -> None:
    for place, key in enumerate(dictionary):
        if key == wanted:
            pairs_in(dictionary)[place] = wanted, value
            return
    pairs_in(dictionary).append((wanted, value))


class Paired:
    """A dictionary that a rule makes."""

    keys = keys_of

    def values(self: Any) -> Iterator[Any]:
        for _, value in pairs_in(self):
            yield value

    def items(self: Any) -> Iterator[tuple[Any, Any]]:
        yield from pairs_in(self)

    def get(self: Any, wanted: Any, default: Any = None) -> Any:
        for key, value in pairs_in(self):
            if key == wanted:
                return value
        return default

    def most_common(self: Any, most: int | None = None) -> Any:
        return sorted(self.items(), key=lambda pair: -pair[1])[:most]

    def clear(self: Any) -> None:
        resize(self, 0)


BUILT_IN: dict[Any, Any] = {
    **{iter: each_of, dict: paired, Counter: counted, defaultdict: defaulting},
    **{sum: sum_of, any: any_of, all: all_of, next: next_of, enumerate: enumerated, zip: zipped},
    **{reversed: backwards, sorted: in_order, set: distinct, map: mapped, filter: filtered},
    **{abs: absolute, divmod: divided, pow: power, math.prod: product_of},
    **{itertools.product: product, itertools.chain: chain, itertools.count: counting},
    **{itertools.combinations: combinations, itertools.pairwise: pairwise},
}
