"""Each invariant catches a corrupted position, and holds along whole games."""

from collections import Counter

import pytest

from simkit.kernel import NOBODY
from simkit.verify.soundness import play_checked
from simkit.verify.subject import Subject
from tests.games.nefertiti.table import (
    ABOU_SIMBEL,
    GIZEH,
    LOUQSOR,
    A,
    B,
    C,
    Table,
    code,
    known_table,
)
from tests.support import shipped


@pytest.fixture
def table():
    table = known_table()
    table.place(ABOU_SIMBEL, (A, 7), (B, 6))
    table.give(A, "harp")
    table.check_invariants()
    return table


def is_refused(table, words):
    with pytest.raises(AssertionError, match=words):
        table.check_invariants()


@pytest.mark.rules("I-1")
def test_money_is_kept(table):
    table.player(A).deben += 1
    is_refused(table, "I-1: Deben were made")
    table.market(ABOU_SIMBEL).reserve -= 1
    is_refused(table, "I-1: a Reserve is in debt")


@pytest.mark.rules("I-2")
def test_seals_are_kept(table):
    table.table.seal_supply -= 1
    is_refused(table, "I-2: seals were made or lost")
    table.market(LOUQSOR).has_seal = True
    is_refused(table, "I-2: a seal lies on no gift")


@pytest.mark.rules("I-3")
def test_each_kind_of_card_is_kept(table):
    table.market(GIZEH).slots[1] = "gold"
    is_refused(table, "I-3")


@pytest.mark.rules("I-4")
def test_servants_are_kept_one_to_a_square(table):
    table.player(C).servants -= 1
    is_refused(table, "I-4: a servant is astray")
    table.player(C).servants += 1
    table.market(ABOU_SIMBEL).bids += table.market(ABOU_SIMBEL).bids[:1]
    is_refused(table, "I-4: the occupied squares")


@pytest.mark.rules("I-6")
def test_three_markets_are_open(table):
    table.market(GIZEH).is_open, table.table.markets_open = False, 2
    is_refused(table, "I-6: three are open")
    table.market(LOUQSOR).is_open = True
    is_refused(table, "I-6: the open markets are miscounted")
    table.table.next_to_open, table.table.markets_open = None, 3
    is_refused(table, "I-6: a market opened after Akhenaton")


@pytest.mark.rules("I-7")
def test_open_markets_have_an_upper_gift(table):
    table.stock(GIZEH, None)
    table.market(GIZEH).has_seal = False
    table.table.seal_supply += 1
    is_refused(table, "I-7")


@pytest.mark.rules("I-8")
def test_open_stalls_are_unfinished(table):
    table.market(ABOU_SIMBEL).stall.target = 13
    is_refused(table, "I-8: an open stall meets")


@pytest.mark.rules("I-9")
def test_akhenaton_is_not_early(table):
    table.market(GIZEH).is_open, table.table.markets_open = False, 2
    table.table.next_to_open = None
    is_refused(table, "I-9")


@pytest.mark.rules("I-12")
def test_holders_are_counted_from_the_cards(table):
    table.table.gifts["harp"].holders += 1
    is_refused(table, "I-12: a type's holders")
    table.player(A).gifts["harp"] += 1
    is_refused(table, "I-12: a player's gifts")


def scores_from_the_cards(table):
    held = [Counter() for _ in table.seats]
    for seat in table.seats:
        for card, copies in table.cards(seat).items():
            held[seat][card.removeprefix("double_")] += copies * (2 if "double" in card else 1)
    scores = []
    for seat in table.seats:
        player = table.player(seat)
        scores.append(player.score + player.deben // 2 + 3 * player.seals)
        for gift, count in held[seat].items():
            holders = sum(gift in gifts for gifts in held)
            column = {1: "one_holder", 2: "two_holders"}.get(holders, "more_holders")
            scores[seat] += count * table.data["gifts"][gift][column]
    return scores


@pytest.mark.rules("I-1", "I-5", "I-6", "I-9", "I-10", "I-11", "I-12")
@pytest.mark.parametrize(("players", "money", "fewest_closings"), [(3, 33, 8), (4, 40, 10)])
@pytest.mark.parametrize("seed", range(2))
def test_whole_games(players, money, fewest_closings, seed):
    table, recruits, closings, late_closings = Table(players, seed=seed), Counter(), 0, 0
    now = table.table
    for before in table.steps(seed):
        assert sum(table.each("deben")) + sum(market.reserve for market in now.markets) == money
        assert len(now.pile) <= len(before.pile) and now.turns - before.turns in (0, 1)
        assert before.next_to_open or now.markets_open <= before.markets_open
        recruits[before.turns] += (recruited := len(before.display) - len(now.display))
        for old, new in zip(before.players, now.players, strict=True):
            gain, is_own_turn = new.score - old.score, old.seat == before.turns % players
            assert gain == 0 or (gain > 0 and recruited and is_own_turn)
            assert old.seals - new.seals <= recruited * is_own_turn
        pairs = zip(before.markets, now.markets, strict=True)
        closed = sum(old.is_open and not new.is_open for old, new in pairs)
        closings += closed
        late_closings += closed * (not before.next_to_open)
    assert table.mover == NOBODY and table.each("servants") == [4] * players
    assert late_closings == 2 and table.ledger.closings == closings >= fewest_closings
    assert max(recruits.values()) == 1
    assert table.scores() == scores_from_the_cards(table)


@pytest.mark.parametrize("players", [3, 4])
def test_every_power_condition_and_symbol_occurs_in_checked_games(players):
    subject = Subject(shipped("nefertiti"), players)
    seen, data, words = play_checked(subject, 400), subject.dataset.data, code("rules.components")
    powers = {
        row["power"]
        for key, row in data["characters"].items()
        if seen[f"character_recruited.{key}"]
    }
    assert powers == set(words.Power.words())
    met = {
        row["condition"]
        for key, row in data["stalls"].items()
        if seen[f"closed.{key}"] > seen[f"closed_by_force.{key}"] + seen[f"closed_when_full.{key}"]
    }
    assert met == set(words.Condition.words())
    assert all(seen[f"placed.{key}"] for key in data["squares"])
