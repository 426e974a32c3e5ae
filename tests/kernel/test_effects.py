from collections import deque

import pytest
from hypothesis import given
from hypothesis import strategies as st

from simkit.kernel import Queue, fresh, interrupt, queue, take_next, take_one, upcoming


@given(st.lists(st.sampled_from(["queue", "interrupt", "take"]), max_size=40))
def test_the_queue_behaves_as_a_deque_and_leaves_no_trace(orders):
    effects, model = fresh(Queue), deque()
    for number, order in enumerate(orders):
        effect = (number, number % 4, -number, 2 * number)
        if order == "take" and model:
            assert take_next(effects) == model.popleft()
        elif order != "take" and len(model) < len(effects.waiting):
            (queue if order == "queue" else interrupt)(effects, *effect)
            (model.append if order == "queue" else model.appendleft)(effect)
    assert [take_next(effects) for _ in model] == list(model)
    assert bytes(effects) == bytes(fresh(Queue))


def test_a_full_or_empty_queue_says_so():
    effects = fresh(Queue)
    with pytest.raises(AssertionError, match="empty"):
        take_next(effects)
    for _ in effects.waiting:
        queue(effects, 1, 0)
    with pytest.raises(AssertionError, match="full"):
        interrupt(effects, 1, 0)


def test_an_amount_is_used_up_one_at_a_time():
    effects = fresh(Queue)
    queue(effects, 5, 1, 2, 9)
    assert (take_one(effects), upcoming(effects).amount) == ((5, 1, 9), 1)
    assert (take_one(effects), effects.count) == ((5, 1, 9), 0)
