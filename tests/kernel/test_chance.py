from collections import Counter
from itertools import permutations
from typing import Annotated

import pytest
from scipy.stats import chisquare

from simkit.kernel import GameState, Int32, Settled, TraitPlan, draw_from, fresh, roll, seat_traits
from simkit.kernel.primitives import mix


class State(GameState):
    draws: Annotated[list[Int32], 2]


def seeded(number):
    state = fresh(State)
    state.seed = mix(number, 0)
    return state


def test_mix_is_splitmix64():
    published = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [mix(0, index) % 2**64 for index in range(3)] == published


def test_successive_rolls_and_sources_are_uniform_and_independent():
    state = seeded(0)
    triples = Counter(
        (roll(state, 0, 6), roll(state, 0, 6), roll(state, 1, 3)) for _ in range(10_800)
    )
    assert len(triples) == 108
    assert chisquare(list(triples.values())).pvalue > 1e-4


def test_one_source_does_not_shift_another():
    quiet, busy = seeded(1), seeded(1)
    for _ in range(20):
        roll(busy, 1, 6)
        assert roll(busy, 0, 1000) == roll(quiet, 0, 1000)


def test_a_bag_empties_in_every_order_equally():
    orders = Counter()
    for number in range(3000):
        state, bag = seeded(number), [2, 0, 1, 1]
        orders[tuple(draw_from(state, 0, bag) for _ in range(4))] += 1
    assert set(orders) == set(permutations([0, 0, 2, 3]))
    assert chisquare(list(orders.values())).pvalue > 1e-4
    with pytest.raises(AssertionError, match="nothing to draw"):
        draw_from(state, 0, bag)


def test_dealt_traits_are_a_uniform_draw_without_repeats():
    plan, deals = fresh(TraitPlan), Counter()
    plan.mode, plan.choices = Settled.DEALT, 4
    for number in range(2400):
        values = [0, 0, 0]
        seat_traits(seeded(number), plan, 0, 3, values)
        deals[tuple(values)] += 1
    assert set(deals) == set(permutations(range(4), 3))
    assert chisquare(list(deals.values())).pvalue > 1e-4
