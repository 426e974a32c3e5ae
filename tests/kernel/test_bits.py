from hypothesis import given
from hypothesis import strategies as some

from simkit.kernel import (
    MAX_BITS,
    GameState,
    Moves,
    fresh,
    has,
    members,
    offer_each,
    pop_lowest,
    roll_member,
    unpack,
)


@given(some.sets(some.integers(0, MAX_BITS - 1), min_size=1))
def test_bits_behave_as_a_set(numbers):
    bits = sum(1 << number for number in numbers)
    assert list(members(bits)) == sorted(numbers)
    assert {number for number in range(MAX_BITS) if has(bits, number)} == numbers
    assert pop_lowest(bits) == (min(numbers), bits - (1 << min(numbers)))


def test_a_roll_reaches_every_member_and_no_other():
    state = fresh(GameState)
    assert {roll_member(state, 0, 0b101 | 1 << 61) for _ in range(60)} == {0, 2, 61}


def test_an_action_is_offered_for_each_member():
    moves = fresh(Moves)
    offer_each(moves, 7, 0b10010)
    assert [unpack(action)[:2] for action in moves.actions[: moves.count]] == [(7, 1), (7, 4)]
