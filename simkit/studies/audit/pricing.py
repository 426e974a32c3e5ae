"""Whether an item's price is to blame, and what would be fair.

That goes by its table's own formula for prices, or else by what free copies of its items are worth.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from simkit.analysis.prices import MOST_SCATTER, CostCurve, PriceLine, cost_cells, costs_in

from .flaws import Check
from .look import Look
from .record import How, Test

_HALF_A_COIN, _DEAREST = 0.5, 3
_BARGAIN = 1.3
"""With no line, a strong item gives this many times as much for its cost as any other."""


@dataclass(frozen=True)
class Prices:
    look: Look
    table: str

    @cached_property
    def costs(self) -> dict[str, int]:
        return costs_in(self.table, self.look.evidence.manifest.with_costs(self.look.values))

    @cached_property
    def curve(self) -> CostCurve | None:
        return CostCurve.of(self.table, self.look.values)

    def is_like_the_rest(self, item: str) -> bool:
        """The formula then has it right, and nothing else in the data sets it apart."""
        return bool(self.curve and self.curve.is_all and not self.curve.shortfall(item))

    def is_dearest(self, item: str) -> bool:
        others = (cost for one, cost in self.costs.items() if one != item)
        return self.costs.get(item, 0) > max(others, default=0)

    def settings(self, item: str, least: float, most: float) -> dict[str, range]:
        """For each of its cost columns, those that put the total in that range."""
        found = {}
        for owner, entry in cost_cells(self.table, self.look.values):
            if owner == item and type(entry.value) is int:
                others = self.costs[item] - entry.value
                low, high = math.ceil(least) - others, math.floor(most) - others
                found[entry.key] = range(max(low, 0), high + 1)
        return found

    def by_formula(self, check: Check, sign: int) -> Check | None:
        """If that has it too cheap, for a `sign` of 1, or too dear. Either column may give way."""
        item, curve = check.group, self.curve
        if not curve or sign * curve.shortfall(item) <= 0:
            return None
        cost = self.costs[item]
        fair, number = max(cost + curve.shortfall(item), 0), curve.number_for(cost)
        other = {f"{item}.{curve.column}": range(number, number + 1)}
        suggested = self.settings(item, fair, fair) | other
        return replace(check, facts=check.facts | {"fair": fair}, suggested=suggested)

    def judged(self, check: Check, sign: int, tested: Sequence[str]) -> Check:
        """It is excused if a free copy is worth what its cost suggests, or else what is usual."""
        look = self.look
        check = replace(check, facts=check.facts | {"cost": self.costs.get(check.group)})
        if not check.seems_wrong:
            return check
        if (found := self.by_formula(check, sign)) or self.table not in look.record.grantable:
            return found or check
        tests = {one: Test(How.GRANT, one) for one in tested}
        worths = {one: worth for one, test in tests.items() if (worth := look.lead(test))}
        if wants := [
            test for one, test in tests.items() if one not in worths and not look.is_dropped(test)
        ]:
            return replace(check, wants=(*check.wants, *wants))
        is_telling = any(abs(one.value) > 4 * one.error for one in worths.values())
        if not (is_telling and check.group in worths and len(worths) > 2):
            return check
        return self._by_worths(check, sign, {item: one.value for item, one in worths.items()})

    def _by_worths(self, check: Check, sign: int, worths: dict[str, float]) -> Check:
        item, costs = check.group, self.costs
        own, cost = worths[item], costs.get(item)
        points = [(costs.get(one, 0), worth) for one, worth in worths.items()]
        line = PriceLine.through(points)
        if cost is None or not line or (fair := line.cost_of(own)) > _DEAREST * max(points)[0]:
            is_usual = sign * (own - median(worths.values())) <= 0
            bargains = (worths[one] / n for one in worths if one != item and (n := costs.get(one)))
            if cost and sign > 0:
                is_usual |= own / cost < _BARGAIN * max(bargains, default=0)
            return replace(check, is_excused=is_usual)
        room = max(min(2 * line.scatter, MOST_SCATTER * cost), _HALF_A_COIN)
        return replace(
            check,
            facts=check.facts | {"fair": max(round(fair), 0)},
            suggested=self.settings(item, fair - room, fair + room),
            is_excused=sign * (fair - cost) < room,
        )
