"""What an owner of the game reads in play and in replays."""

import pytest

from tests.games.nova_era.table import Table, printed


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("medicine", "Green or blue, costs 4. Instant: repair up to 2."),
        ("writing", "Blue, costs 3. Blue technologies cost 1 less. Evolves into Printing Press."),
        ("highlands", "Territory, needs 2 red and 1 yellow. Instant: +1 VP. Ignore Invasion."),
        ("irrigation", "Green, costs 5. Production with the most green: +1 of any resource."),
        ("animal_husbandry", "Green, costs 4. Once a round, flip a green die."),
        ("moses", "Personality, costs 2 in unrest or black pips. Objective: 2 VP for Religion."),
    ],
)
def test_a_card_is_read_out_from_its_data(key, text):
    game = printed()
    assert game.cards[key].describe(game.board) == text


@pytest.mark.parametrize("retires", [True, False])
def test_a_disaster_is_read_out_as_it_is_played(retires):
    board = printed(changes={"disasters_retire": retires}).board
    text = board.disasters["riots"].describe(board)
    assert text.startswith("When its track reaches 10, each player damages an active green card")
    assert ("to the past" in text) == retires


def test_a_scoring_names_each_majority():
    table = Table(changes={"eras": 1})
    table.own("red_1")
    table.board.round = 3
    table.spend("black 1")
    table.players[1].dice = []
    assert table.told("repair with") == [
        "Era I is scored.",
        "Seat 1 scores 1: variety.",
        "Seat 1 has the most red cards.",
        "Seat 1 scores 1: majority.",
    ]
