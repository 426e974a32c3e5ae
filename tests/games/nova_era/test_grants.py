"""What an experiment on a card rests on: granting it, and knowing which moves take it."""

import numpy as np
import pytest

from simkit.bots.catalog import bot_catalog
from simkit.kernel import CHANCE, ActionInfo, fresh
from simkit.verify.subject import Subject, play
from tests.games.nova_era.logs import logged
from tests.games.nova_era.table import A, B, Table, person, printed, tech
from tests.support import shipped


@pytest.mark.rules("NE-G26")
def test_a_granted_card_is_played_free_before_its_eras_second_round():
    gift = tech("blue", 9, era=2, instant={"vp": 5}, makes_obsolete=["red_1"])
    table = Table(gift=gift, hills=tech("purple", era=2, needs={"green": 4}))
    table.own("red_1")
    table.grant("gift", B)
    table.grant("hills", B)
    table.end_round()
    table.end_era()
    assert table.places("gift", "hills") == ["promised"] * 2 and not any(table.columns())
    table.end_round()
    assert table.places("gift", "hills", "red_1") == ["active", "active", "past"]
    assert table.points("card_effects") == [0, 5] and table.active(B) == [0, 0, 0, 1, 1]


@pytest.mark.rules("NE-G26")
def test_the_seat_makes_a_granted_cards_choices():
    table = Table(dual=tech("green", 4, or_colour="blue"), queen=person(5, instant={"copy": 1}))
    table.own("person_1")
    table.grant("dual", B)
    table.grant("queen", B)
    table.end_spending()
    assert table.mover == B and len(table.moves()) == 2
    table.play_first("develop dual as blue with no die", "copy person_1")
    assert table.mover == CHANCE and table.unrest() == [0, 0]
    assert table.active(B) == [0, 0, 0, 1, 0]


@pytest.mark.rules("NE-G26")
def test_a_card_that_was_dealt_is_replaced_and_the_rest_stays():
    game = printed(4)
    shown, offer, hand = game.shown(), game.offer(), game.hand(B)
    granted = [shown[9], offer[3], hand[0]]
    for card in granted:
        game.grant(card)
    game.check_invariants()
    for before, after, card in zip(
        (shown, offer, hand),
        (game.shown(), game.offer(), game.hand(B)),
        granted,
        strict=True,
    ):
        assert len(after) == len(before) and set(before) - set(after) == {card}
    record = game.ledger.players[B]
    assert {game.keys[record.first_card], game.keys[record.second_card]} == set(game.hand(B))


def test_with_no_spare_card_the_place_stays_empty():
    game = printed(4, {"layout.four.columns": 7, "layout.four.personalities": 10})
    game.grant(game.columns()[0][1])
    game.grant(game.offer()[0])
    game.check_invariants()
    assert len(game.columns()[0]) == 3 and len(game.offer()) == 9


def test_every_card_can_be_granted_whether_or_not_it_was_dealt():
    game = printed(3)
    memory = memoryview(game.state).cast("B")
    dealt = bytes(memory)
    for row, (key, card) in enumerate(game.data["cards"].items()):
        memory[:] = dealt
        game.grant(key, B)
        game.board.era, game.board.round = card["era"], 3 * card["era"] - 1
        game.call("keep_promises", game.board, goes_on=True)
        while game.mover >= 0:
            game.play_first()
        assert game.logged("card_played")[row:] == [(B, row, 3 * card["era"] - 1)], key
        elsewhere = game.shown() + game.offer()
        assert key not in elsewhere + [one for seat in range(3) for one in game.hand(seat)]


def test_a_granted_card_is_not_counted_as_offered():
    game = printed(2)
    card = game.shown()[0]
    game.grant(card)
    game.step()
    offered = [game.keys[row] for _, row, _ in game.logged("card_offered")]
    assert card not in offered and len(offered) == 16 + 4 + 4


def test_a_move_names_the_card_that_it_takes_or_plays_and_no_other():
    game, verbs = printed(4, seed=3), set()
    names, random = list(game.data.names("cards").values()), np.random.default_rng(0)
    game.resolve_chance()
    while game.mover >= 0:
        moves = game.moves()
        for words, action in moves.items():
            info, verb = fresh(ActionInfo), words.split()[0]
            game.game.action_info(game.state, game.rules, action, info)
            items = [names[item.row] for item in info.items[: info.item_count]]
            if verb in ("develop", "expand", "research", "enlist"):
                assert len(items) == 1 and f" {items[0]} " in words
            else:
                assert items == []
            verbs.add(verb)
        game.play(random.choice(game.offered("develop") or game.offered("gain") or list(moves)))
    assert verbs >= {"develop", "expand", "research", "enlist", "damage", "produce"}


def test_any_card_can_be_forbidden():
    """Half of the cards at a time. The other seats show that the rest of the game goes on."""
    subject = Subject(shipped("nova-era"), 2)
    catalog, keys = bot_catalog(subject.loaded, subject.dataset), subject.dataset.data.ids("cards")
    for half in (0, 1):
        bots = [
            catalog.define(f"greedy:forbid={'+'.join(keys[half::2])}"),
            catalog.define("greedy"),
        ]
        match = subject.match(bots)
        games = play(match, range(60))
        for channel in ("card_played", "card_taken"):
            events = logged(match, games, channel)
            assert set(events["subject"][events["seat"] == A] % 2) == {1 - half}
            assert set(events["subject"][events["seat"] == B] % 2) == {0, 1}
        assert not games.outcomes["gave_way"].any()
