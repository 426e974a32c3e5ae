from collections import Counter

import pytest

from simkit.kernel import (
    Deck,
    GameState,
    check_deck,
    draw_up_to,
    fresh,
    members,
    pile_size,
    play_from_hand,
    put_on_top,
    put_underneath,
    redeal_deck,
    shuffle_in,
)


def dealt(cards, hand_size, seed=0):
    state, deck = fresh(GameState), fresh(Deck)
    state.seed = seed
    shuffle_in(deck, (1 << cards) - 1)
    draw_up_to(state, 0, deck, hand_size)
    return state, deck


def draw_all(state, deck):
    order = []
    while deck.cards:
        draw_up_to(state, 0, deck, 1)
        (card,) = members(deck.hand)
        play_from_hand(deck, card)
        order.append(card)
    return order


def test_each_card_is_as_likely_to_be_drawn():
    seen = Counter(card for seed in range(2000) for card in members(dealt(5, 2, seed)[1].hand))
    assert all(abs(seen[card] - 800) < 90 for card in range(5))  # Four standard errors.


def test_a_short_pile_gives_what_it_has():
    _, deck = dealt(2, 5)
    assert (deck.hand, deck.hand_size, pile_size(deck)) == (0b11, 2, 0)


@pytest.mark.parametrize("seed", range(5))
def test_placed_cards_come_in_order_around_the_shuffled_ones(seed):
    state, deck = dealt(8, 4, seed)
    one, two, three, four = members(deck.hand)
    put_underneath(deck, two)
    put_on_top(deck, one)
    put_underneath(deck, three)
    put_on_top(deck, four)
    check_deck(deck)
    order = draw_all(state, deck)
    assert (order[:2], order[-2:], sorted(order)) == ([four, one], [two, three], list(range(8)))


def test_shuffling_forgets_the_order():
    firsts = set()
    for seed in range(30):
        state, deck = dealt(1, 1, seed)
        put_on_top(deck, 0)
        shuffle_in(deck, 0b110)
        firsts.add(draw_all(state, deck)[0])
    assert firsts == {0, 1, 2}


def test_redealing_keeps_the_counts_and_reads_no_secret():
    worlds = set()
    for seed in range(6):
        state, deck = dealt(9, 4, seed)
        one, two, *_ = members(deck.hand)
        put_on_top(deck, one)
        put_underneath(deck, two)
        state.seed, state.draws[0] = 99, 0
        redeal_deck(state, 0, deck)
        check_deck(deck)
        assert (deck.hand_size, deck.on_top, deck.underneath, deck.cards) == (2, 1, 1, 511)
        worlds.add(bytes(deck))
    assert len(worlds) == 1


def test_only_a_card_in_hand_can_be_played():
    _, deck = dealt(3, 0)
    with pytest.raises(AssertionError, match="not in the hand"):
        play_from_hand(deck, 1)


def test_a_card_in_two_places_is_noticed():
    _, deck = dealt(3, 3)
    put_on_top(deck, 0)
    deck.placed[0] = 1
    with pytest.raises(AssertionError, match="two places"):
        check_deck(deck)
