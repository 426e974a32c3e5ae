"""What items cost, and how their worth goes with that."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from simkit.schema.values import Value

COST = re.compile(r"(.*_)?(cost|price)(_.*)?")
MOST_SCATTER = 0.25
"""As a share of a cost."""
_FEWEST_ITEMS, _MOSTLY = 4, 0.75


def costs_in(table: str, values: Mapping[str, Value]) -> dict[str, int]:
    """All of each item's costs together, by its table and id. None, if all are free."""
    costs = Counter[str]()
    for item, entry in cost_cells(table, values):
        costs[item] += _total(entry.value)
    return dict(costs) if any(costs.values()) else {}


def cost_cells(table: str, values: Mapping[str, Value]) -> Iterator[tuple[str, Value]]:
    """Each with its item."""
    for key, entry in values.items():
        item, _, column = key.rpartition(".")
        if item.startswith(f"{table}.") and COST.fullmatch(column):
            yield item, entry


def _total(value: Any) -> int:
    if isinstance(value, dict | list):
        return sum(map(_total, value.values() if isinstance(value, dict) else value))
    return value if type(value) is int else 0


@dataclass(frozen=True)
class PriceLine:
    start: float
    slope: float
    scatter: float
    """How far from it a usual item's cost is."""

    @classmethod
    def through(cls, points: Sequence[tuple[int, float]]) -> "PriceLine | None":
        """Siegel's, which mispriced items hardly move. Nothing, unless it rises and fits."""
        each = ([(v - y) / (u - x) for u, v in points if u != x] for x, y in points)
        slopes = [median(own) for own in each if own]
        if len(slopes) < _FEWEST_ITEMS or (slope := median(slopes)) <= 0:
            return None
        start = median(y - slope * x for x, y in points)
        scatter = median(abs((y - start) / slope - x) for x, y in points)
        return cls(start, slope, scatter) if scatter <= MOST_SCATTER * max(points)[0] else None

    def cost_of(self, worth: float) -> float:
        return (worth - self.start) / self.slope


@dataclass(frozen=True)
class CostCurve:
    """A table's own formula: nearly all its printed costs follow from one other column."""

    column: str
    line: PriceLine
    printed: Mapping[str, tuple[int, int]]
    """Each item's cost, and its number in that column."""
    is_all: bool
    """Whether its items differ in nothing else but their names."""

    @classmethod
    def of(cls, table: str, values: Mapping[str, Value]) -> "CostCurve | None":
        costs, columns = costs_in(table, values), defaultdict[str, dict[str, Any]](dict)
        for key, entry in values.items():
            item, _, column = key.rpartition(".")
            if item in costs and column != "name" and not COST.fullmatch(column):
                columns[column][item] = entry.value
        varying = {
            name: own for name, own in columns.items() if len({*map(repr, own.values())}) > 1
        }
        for column, own in varying.items():
            printed = {item: (costs[item], one) for item, one in own.items() if type(one) is int}
            if len(printed) == len(costs) and (line := PriceLine.through([*printed.values()])):
                curve = cls(column, line, printed, len(varying) == 1)
                if sum(not curve.shortfall(item) for item in costs) >= _MOSTLY * len(costs):
                    return curve
        return None

    def shortfall(self, item: str) -> int:
        """How much more the formula would have it cost."""
        cost, number = self.printed[item]
        return round(self.line.cost_of(number) - cost)

    def number_for(self, cost: int) -> int:
        return round(self.line.start + self.line.slope * cost)
