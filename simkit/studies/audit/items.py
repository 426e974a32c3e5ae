"""The checks of cards and other items: too strong or too weak for their cost.

Restricted play finds an item that players cannot do without, or that they lose by taking. What a
free copy is worth, beside the others' worths and costs, then says whether its price is to blame.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from simkit.analysis.prices import MOST_SCATTER, PriceLine, costs_in

from .actions import OFTEN, item_name, plans, relearned, restricted
from .amounts import Amount
from .flaws import Check, Flaw
from .look import Look
from .record import Choice, How, Test

_ALL_TESTED, _SUSPECTS, _REFERENCES = 20, 6, 4
_RARE, _SELDOM_A_GAME = 0.1, 0.2
"""As a share of its table's usual rate; and for each player."""
_LEAST_SCALE = 1 / 3
_HALF_A_COIN, _DEAREST = 0.5, 3
_BARGAIN = 1.3
"""With no line, a strong item gives this many times as much for its cost as any other."""
_STILL_A_CHOICE, _OF_A_STAPLE = 0.3, 0.25


def items(look: Look) -> Iterator[Check]:
    if not (look.tests_moves and (survey := look.survey())):
        return
    tables = defaultdict(list)
    for choice in survey.choices:
        if choice.item and choice.offered >= OFTEN:
            tables[choice.item.partition(".")[0]].append(choice)
    for table, choices in tables.items():
        if (own := ways_to_get(choices, look.record.gains))[1:]:
            yield from _Table(look, table, own, survey.seat_games).checks()


def ways_to_get(choices: Sequence[Choice], gains: Sequence[str]) -> list[Choice]:
    """Those of the kind that takes most items. One that only aims at them may be offered more."""
    gaining = [one for one in choices if one.kind in gains] or choices
    taken = Counter[str]()
    for one in gaining:
        taken[one.kind] += one.taken
    return [one for one in gaining if one.kind == taken.most_common(1)[0][0]]


@dataclass(frozen=True)
class _Table:
    look: Look
    name: str
    choices: Sequence[Choice]
    """Of the kind of action by which its items are mostly got."""
    seat_games: int

    def checks(self) -> Iterator[Check]:
        for choice in self._tested:
            name = item_name(self.look, choice.item)
            yield self._weak(choice, name) if self._is_rare(choice) else self._strong(choice, name)
            yield from plans(self.look, choice.item, name)

    @cached_property
    def _tested(self) -> list[Choice]:
        """In a long table: the most taken, the least, a few from between, and any being mended."""
        ranked = sorted(self.choices, key=lambda one: (-one.rate, -one.offered))
        if len(ranked) <= _ALL_TESTED:
            return ranked
        rare = sorted(filter(self._is_rare, ranked), key=lambda one: -one.offered)
        others = [one for one in ranked if not self._is_rare(one)]
        between = others[_SUSPECTS :: max(len(others) // _REFERENCES, 1)][1:]
        chosen = [*others[:_SUSPECTS], *between, *rare[:_SUSPECTS]]
        attempt = self.look.record.attempt_of(self.look.edition)
        mended = (one for one in ranked if attempt and one.item == attempt.aim.group)
        return [*chosen, *(one for one in mended if one not in chosen)]

    @cached_property
    def _usual_rate(self) -> float:
        return sum(one.rate for one in self.choices) / len(self.choices)

    def _is_rare(self, choice: Choice) -> bool:
        is_seldom = choice.taken < _SELDOM_A_GAME * self.seat_games
        return is_seldom and choice.rate <= _RARE * self._usual_rate

    def _strong(self, choice: Choice, name: str) -> Check:
        """Beyond what it costs to go without a usual item. One that is seldom met needs less."""
        check = restricted(self.look, Flaw.STRONG_ITEM, Test(How.FORBID, choice.item), name)
        others = self._others(choice, How.FORBID, self._tested)
        skipped = (len(others) + 1) // 4
        usual = Amount.mean(others[skipped : len(others) - skipped])
        amount = check.amount and check.amount + usual * (usual.value < 0)
        scale = min(max(choice.taken / self.seat_games, _LEAST_SCALE), 1)
        check = relearned(self.look, self._priced(replace(check, amount=amount, scale=scale), 1))
        # A search goes by the scores, which still move where the loser never wins.
        lead = self.look.lead(check.test)
        check = replace(check, guide=lead and usual * (usual.value < 0) - lead)
        # Where always taking it loses, players still have to judge when to.
        always = self.look.gain(Test(How.PREFER, choice.item))
        if always and always.value < -_STILL_A_CHOICE:
            return replace(check, facts=check.facts | {"is_staple": True}, importance=_OF_A_STAPLE)
        return check

    def _weak(self, choice: Choice, name: str) -> Check:
        """A fix is to make always taking it no worse than always taking one of the better items."""
        test = Test(How.PREFER, choice.item)
        check = restricted(self.look, Flaw.WEAK_ITEM, test, name)
        used = [one for one in self._tested if not self._is_rare(one)]
        leads = (self.look.lead(Test(How.PREFER, one.item)) for one in used)
        better = sorted(filter(None, leads), key=lambda one: -one.value)
        own = self.look.lead(test)
        guide = own and Amount.mean(better[: (len(better) + 1) // 2]) - own
        is_penalty = self._costs.get(choice.item, 1) <= 0
        check = replace(check, guide=guide, facts={"rate": choice.rate}, is_excused=is_penalty)
        return self._priced(check, -1)

    def _others(self, choice: Choice, how: How, among: Sequence[Choice]) -> list[Amount]:
        gains = (self.look.gain(Test(how, one.item)) for one in among if one is not choice)
        return sorted(filter(None, gains), key=lambda one: one.value)

    @cached_property
    def _costs(self) -> dict[str, int]:
        return costs_in(self.name, self.look.values)

    def _priced(self, check: Check, sign: int) -> Check:
        """It is excused if a free copy is worth what its cost suggests, or else what is usual."""
        item, look = check.test.subject, self.look
        cost = self._costs.get(item)
        check = replace(check, facts=check.facts | {"cost": cost})
        is_suspect = check.amount and check.amount.value > check.limit and not check.is_excused
        if not (is_suspect and self.name in look.record.grantable):
            return check
        tests = {one.item: Test(How.GRANT, one.item) for one in self._tested}
        worths = {one: worth for one, test in tests.items() if (worth := look.lead(test))}
        if wants := [
            test for one, test in tests.items() if one not in worths and not look.is_dropped(test)
        ]:
            return replace(check, wants=(*check.wants, *wants))
        is_telling = any(abs(one.value) > 4 * one.error for one in worths.values())
        if not (is_telling and item in worths and len(worths) > 2):
            return check
        own = worths[item].value
        points = [(self._costs.get(one, 0), other.value) for one, other in worths.items()]
        line = PriceLine.through(points)
        if cost is None or not line or (fair := line.cost_of(own)) > _DEAREST * max(points)[0]:
            is_usual = sign * (own - median(y for _, y in points)) <= 0
            bargains = (
                worths[one].value / n
                for one in worths
                if one != item and (n := self._costs.get(one))
            )
            if cost and sign > 0:
                is_usual |= own / cost < _BARGAIN * max(bargains, default=0)
            return replace(check, is_excused=is_usual)
        room = max(min(2 * line.scatter, MOST_SCATTER * cost), _HALF_A_COIN)
        return replace(
            check,
            facts=check.facts | {"fair": max(round(fair), 0)},
            fair_costs=range(math.ceil(fair - room), math.floor(fair + room) + 1),
            is_excused=sign * (fair - cost) < room,
        )
