from collections import Counter

import pytest

from simkit.kernel import CHANCE
from simkit.schema.errors import BadInput
from tests.games.nova_era.table import A, B, printed


def deck_of(game, key):
    card = game.data["cards"][key]
    return card["deck"], card["era"]


@pytest.mark.rules("NE-4", "NE-5", "NE-101", "NE-102", "NE-G1", "NE-X1")
@pytest.mark.parametrize(("players", "columns", "personalities"), [(2, 4, 4), (3, 5, 6), (4, 6, 8)])
def test_the_layout_for_each_count(players, columns, personalities):
    game = printed(players)
    shown, offer = game.shown(), game.offer()
    assert [len(column) for column in game.columns()] == [4] * columns
    assert len(set(shown)) == 4 * columns and len(set(offer)) == personalities
    assert {deck_of(game, key) for key in shown} == {("technologies", 1)}
    assert {deck_of(game, key) for key in offer} == {("personalities", 1)}
    game.step()
    assert len(game.moves()) == players + 1


@pytest.mark.rules("NE-1", "NE-2", "NE-6", "NE-7", "NE-8", "NE-11")
def test_the_start():
    game = printed(3)
    assert (game.board.era, game.board.round, game.mover) == (1, 1, CHANCE)
    assert game.tracks() == {} and game.board.bag.values() == [3] * 5
    assert game.vp() == game.unrest() == [0, 0, 0]
    for seat, player in enumerate(game.players):
        assert game.resources(seat) == {"welfare": 1, "military": 1, "economy": 1, "knowledge": 1}
        assert not player.tableau
    game.step()
    assert game.mover == A


@pytest.mark.rules("NE-3", "NE-9")
def test_every_card_of_a_deck_is_dealt_about_equally_often():
    game, held, lowest = printed(2), Counter(), Counter()
    blank = bytes(len(bytes(game.state)))
    for seed in range(280):
        memoryview(game.state).cast("B")[:] = blank
        game.state.seed = seed
        game.game.set_up(game.state, game.rules, game.ledger)
        hands = game.hand(A) + game.hand(B)
        assert len(game.hand(A)) == 2 and len(set(hands)) == 4
        held.update(hands)
        lowest.update(column[-1] for column in game.columns())
    assert len({deck_of(game, key) for key in game.keys}) == 9
    assert {deck_of(game, key) for key in held} == {("start", 1)}
    # Four standard deviations either side of 280 * 4 / 12 and of 280 * 4 / 28.
    assert len(held) == 12 and all(61 < count < 125 for count in held.values())
    assert len(lowest) == 28 and all(16 < count < 64 for count in lowest.values())


@pytest.mark.rules("NE-10", "NE-G22")
def test_only_starting_cards_are_redealt():
    game = printed(2)
    game.step()
    game.play_first("pick zone", "pick zone", "research")
    own, researched, columns, seen = game.hand(A), game.hand(B)[-1], game.columns(), set()
    for _ in range(60):
        game.game.redeal(game.state, game.rules, A)
        assert (game.hand(A), game.hand(B)[2:], game.columns()) == (own, [researched], columns)
        seen.update(game.hand(B)[:2])
    assert seen == {key for key in game.keys if deck_of(game, key)[0] == "start"} - set(own)
    game.players[B].start_cards = []
    assert "In hand: 2 hidden." in str(game)


@pytest.mark.rules("NE-9")
def test_starting_cards_can_be_fixed():
    game = printed(2, {"traits.first_card": ["slings", "barter"]})
    assert "slings" in game.hand(A) and "barter" in game.hand(B)
    assert len({*game.hand(A), *game.hand(B)}) == 4
    both = {"traits.first_card": ["slings", "barter"], "traits.second_card": ["pottery", "weaving"]}
    assert printed(2, both).hand(A) == ["slings", "pottery"]
    with pytest.raises(BadInput, match="slings is someone's first card"):
        printed(2, both | {"traits.second_card": ["pottery", "slings"]})


@pytest.mark.rules("NE-9")
def test_deal_three_and_keep_two():
    game = printed(2, {"start.cards_dealt": 3})
    dealt = game.hand(A)
    assert game.mover == A and len(game.moves()) == 3
    game.play(f"box {game.data['cards'][dealt[1]]['name']}")
    assert game.hand(A) == [dealt[0], dealt[2]] and game.mover == B
    game.play_first("box")
    assert game.mover == CHANCE and len(game.hand(B)) == 2
    game.step()
    kept = [game.keys[card] for seat, card, _ in game.logged("card_offered") if seat == A]
    assert kept == game.hand(A)
    for _ in range(40):
        game.game.redeal(game.state, game.rules, A)
        assert not set(dealt) & set(game.hand(B))


@pytest.mark.rules("NE-G25")
def test_a_short_deck_is_dealt_until_it_runs_out():
    game = printed(4, {"layout.four.columns": 8, "layout.four.personalities": 12})
    assert [len(column) for column in game.columns()] == [4] * 4 + [3] * 4
    assert len(game.offer()) == 10


@pytest.mark.rules("NE-G7")
def test_territories_come_only_in_later_eras():
    game = printed()
    assert {card["era"] for card in game.data["cards"].values() if card["colour"] == "purple"} == {
        2,
        3,
    }
    later = [key for key in game.keys if deck_of(game, key)[1] > 1]
    assert set(game.places(*later)) == {"deck"}
