"""The checks of cards and other items: too strong or too weak for their cost.

Restricted play finds an item that players cannot do without, or that they lose by taking.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import median

from .actions import OFTEN, item_name, plans, relearned, restricted
from .amounts import Amount
from .flaws import Check, Flaw
from .look import Look
from .pricing import Prices
from .reach import Reach
from .record import Choice, How, Test

_ALL_TESTED, _SUSPECTS, _REFERENCES = 20, 6, 4
_RARE, _SELDOM_A_GAME = 0.1, 0.2
"""As a share of its table's usual rate; and for each player."""
_LEAST_SCALE = 1 / 3
_STILL_A_CHOICE, _OF_A_STAPLE = 0.3, 0.15
_LIKE_THE_REST = 3
"""An item that is priced like all the others needs this many times the amount, and matters less."""


def items(look: Look) -> Iterator[Check]:
    if not (look.tests_moves and (survey := look.survey())):
        return
    tables, offers, takings = defaultdict(list), Counter[str](), Counter[str]()
    for choice in survey.choices:
        offers[choice.item] += choice.offered
        takings[choice.item] += choice.taken
        if choice.item and choice.offered >= OFTEN:
            tables[choice.item.partition(".")[0]].append(choice)
    for table, choices in tables.items():
        own, prices = ways_to_get(choices, look.record.gains), Prices(look, table)
        # Nobody takes a place on a board by going there.
        is_a_board = any(f"{own[0].item}.{column}" in look.values for column in ("x", "borders"))
        if own[1:] and (prices.costs or not is_a_board):
            usual = median(one.offered for one in own)
            reach = Reach(prices, offers, takings, usual, survey.seat_games)
            yield from reach.checks()
            reached = [one for one in own if not reach.is_beyond(one.item)]
            yield from _Table(look, prices, reached, survey.seat_games).checks()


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
    prices: Prices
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
        usual = self._usual_gain(choice, How.FORBID, self._tested)
        amount = check.amount and check.amount + usual
        scale = min(max(choice.taken / self.seat_games, _LEAST_SCALE), 1)
        check = relearned(self.look, self._priced(replace(check, amount=amount, scale=scale), 1))
        # A search goes by the scores, which still move where the loser never wins.
        lead = self.look.lead(check.test)
        check = replace(check, guide=lead and usual - lead)
        if self._is_a_staple(check):
            return replace(check, facts=check.facts | {"is_staple": True}, importance=_OF_A_STAPLE)
        return check

    def _is_a_staple(self, check: Check) -> bool:
        """Where always taking it loses, players still have to judge when to.

        The dearest item ought to be the best. Neither excuses one at half its fair cost.
        """
        cost, fair = check.facts["cost"] or 0, check.facts.get("fair")
        if fair is not None and fair >= max(2 * cost, cost + 2):
            return False
        always = self.look.gain(Test(How.PREFER, check.group))
        is_the_prize = self.prices.is_dearest(check.group) and fair is None
        return is_the_prize or bool(always and always.value < -_STILL_A_CHOICE)

    def _weak(self, choice: Choice, name: str) -> Check:
        """A fix is to make always taking it no worse than always taking one of the better items."""
        test = Test(How.PREFER, choice.item)
        check = restricted(self.look, Flaw.WEAK_ITEM, test, name)
        used = [one for one in self._tested if not self._is_rare(one)]
        leads = (self.look.lead(Test(How.PREFER, one.item)) for one in used)
        better = sorted(filter(None, leads), key=lambda one: -one.value)
        own = self.look.lead(test)
        guide = own and Amount.mean(better[: (len(better) + 1) // 2]) - own
        is_penalty = self.prices.costs.get(choice.item, 1) <= 0
        check = replace(check, guide=guide, facts={"rate": choice.rate}, is_excused=is_penalty)
        if check.amount and self.prices.is_like_the_rest(choice.item):
            check = replace(check, amount=check.amount + self._usual_gain(choice, How.PREFER, used))
        return self._priced(check, -1)

    def _usual_gain(self, choice: Choice, how: How, among: Sequence[Choice]) -> Amount:
        """The mean of the others' middle half, if that is a loss."""
        gains = (self.look.gain(Test(how, one.item)) for one in among if one is not choice)
        others = sorted(filter(None, gains), key=lambda one: one.value)
        skipped = (len(others) + 1) // 4
        usual = Amount.mean(others[skipped : len(others) - skipped])
        return usual * (usual.value < 0)

    def _priced(self, check: Check, sign: int) -> Check:
        if self.prices.is_like_the_rest(check.group):
            check = replace(
                check, scale=check.scale * _LIKE_THE_REST, importance=1 / _LIKE_THE_REST
            )
        return self.prices.judged(check, sign, [one.item for one in self._tested])
