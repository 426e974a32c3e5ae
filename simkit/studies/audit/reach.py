"""The check of items that cost so much that players hardly ever get the chance to take them."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from simkit.analysis import metrics

from .actions import item_name
from .flaws import Check, Flaw
from .pricing import Prices
from .record import PLAIN

_RARE, _AMPLE = 0.1, 0.25
"""Shares of a usual item's offers."""
_SELDOM_A_GAME = 0.1
_FAR = 3
"""To a search, no offer at all is this far from ample."""


@dataclass(frozen=True)
class Reach:
    prices: Prices
    offers: Counter[str]
    takings: Counter[str]
    usual_offers: float
    seat_games: int

    def is_beyond(self, item: str) -> bool:
        return self.prices.costs.get(item, 0) > self._dearest

    @cached_property
    def _dearest(self) -> int:
        """Of those that are often offered, or often taken."""
        costs = self.prices.costs
        offered = (one for one in costs if self.offers[one] >= _RARE * self.usual_offers)
        return max(map(costs.__getitem__, (*offered, *filter(self._is_taken, costs))), default=0)

    def _is_taken(self, item: str) -> bool:
        return self.takings[item] >= _SELDOM_A_GAME * self.seat_games

    def checks(self) -> Iterator[Check]:
        """A changed game has one for each item that it was meant to bring within reach."""
        look = self.prices.look
        aims = [one.aim for one in look.record.attempts if look.edition.name]
        earlier = {one.group for one in aims if one.flaw == Flaw.UNREACHED_ITEM.name}
        items = (one for one in self.prices.costs if self.is_beyond(one) or one in earlier)
        return map(self._check, items)

    def _check(self, item: str) -> Check:
        look, prices = self.prices.look, self.prices
        trials = min(math.ceil(self.usual_offers), self.seat_games)
        games, share = (
            look.level(PLAIN, metrics.CAPPED),
            self.offers[item] / self.usual_offers,
        )
        shown = games and games.as_share(min(share, 1), trials)
        check = Check(
            *(Flaw.UNREACHED_ITEM, look.players, item.partition(".")[2], PLAIN),
            *(shown and -shown + 1, item_name(look, item), item, shown),
            facts={"cost": prices.costs[item]},
            guide=shown and (shown * (-1 / _AMPLE) + 1) * _FAR,
            is_excused=self._is_taken(item),
        )
        check = prices.by_formula(check, -1) or check
        cost = check.facts.get("fair", self._dearest)
        return replace(check, suggested=prices.settings(item, cost, cost))
