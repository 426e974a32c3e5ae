"""Each invariant catches a corrupted position, and holds along whole games."""

from collections import Counter

import pytest

from simkit.kernel import NOBODY, upcoming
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
    after_akhenaton,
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
    table.state.seal_supply -= 1
    is_refused(table, "I-2: seals were made or lost")
    table.market(LOUQSOR).has_seal = True
    is_refused(table, "I-2: a seal lies on no gift")


@pytest.mark.rules("I-3")
def test_each_kind_of_card_is_kept(table):
    table.market(GIZEH).slots[1] = table.row("cards", "gold")
    is_refused(table, "I-3")


@pytest.mark.rules("I-4")
def test_servants_are_kept_one_to_a_square(table):
    table.player(C).servants -= 1
    is_refused(table, "I-4: a servant is astray")
    table.player(C).servants += 1
    market = table.market(ABOU_SIMBEL)
    market.servants[1].place = market.servants[0].place
    market.occupied = 1 << market.servants[0].place
    is_refused(table, "I-4: a square holds two")


@pytest.mark.rules("I-5")
def test_characters_cost_seals(table):
    table.state.characters[0] -= 1
    is_refused(table, "I-5")


@pytest.mark.rules("I-6")
def test_three_markets_are_open(table):
    table.market(GIZEH).is_open, table.state.markets_open = False, 2
    is_refused(table, "I-6: three are open")
    late = after_akhenaton()
    late.set_purses(0, 0, 0, 0)
    late.player(A).deben = 40 - sum(market.reserve for market in late.state.markets)
    late.market(LOUQSOR).is_open, late.state.markets_open = True, 3
    is_refused(late, "I-6: a market opened after Akhenaton")


@pytest.mark.rules("I-7")
def test_open_markets_are_full(table):
    table.stock(GIZEH, "necklace", None)
    is_refused(table, "I-7")


@pytest.mark.rules("I-8")
def test_open_stalls_are_the_right_ones_and_unfinished(table):
    table.rules.stalls[table.market(ABOU_SIMBEL).stall].target = 13
    is_refused(table, "I-8: an open stall meets")
    table.market(GIZEH).times_resolved += 1
    is_refused(table, "I-8: the wrong stall")


@pytest.mark.rules("I-8")
def test_a_full_stall_is_not_left_open(table):
    table.rules.stalls[table.market(ABOU_SIMBEL).stall].size = 2
    is_refused(table, "I-8: an open stall meets")


@pytest.mark.rules("I-10")
def test_the_closings_account_for_the_cards_drawn():
    table = after_akhenaton()
    table.player(A).deben += 40 - sum(table.each("deben"))
    for market in table.state.markets:
        market.reserve = 0
    is_refused(table, "I-10")


@pytest.mark.rules("I-9")
def test_akhenaton_is_not_early(table):
    table.state.akhenaton_seen = True
    is_refused(table, "I-9: too early")


@pytest.mark.rules("I-11")
def test_turns_are_in_order(table):
    table.state.seat = A
    is_refused(table, "I-11")


@pytest.mark.rules("I-12")
def test_holders_are_counted_from_the_cards(table):
    table.state.holders[table.row("gifts", "harp")] += 1
    is_refused(table, "I-12")


def scores_from_the_cards(table):
    held = [Counter() for _ in table.seats]
    for seat in table.seats:
        for card, copies in table.cards(seat).items():
            held[seat][card.removeprefix("double_")] += copies * (2 if "double" in card else 1)
    scores = []
    for seat in table.seats:
        player = table.player(seat)
        scores.append(player.prestige + player.deben // 2 + 3 * player.seals)
        for gift, count in held[seat].items():
            holders = sum(gift in gifts for gifts in held)
            column = {1: "one_holder", 2: "two_holders"}.get(holders, "more_holders")
            scores[seat] += count * table.data["gifts"][gift][column]
    return scores


@pytest.mark.rules("I-1", "I-5", "I-6", "I-9", "I-10", "I-11", "I-12")
@pytest.mark.parametrize(("players", "money", "fewest_closings"), [(3, 33, 8), (4, 40, 10)])
@pytest.mark.parametrize("seed", range(4))
def test_whole_games(players, money, fewest_closings, seed):
    table, recruits, closings, late_closings = Table(players, seed=seed), Counter(), 0, 0
    for before in table.steps(seed):
        now = table.state
        table.check_invariants()
        assert sum(table.each("deben")) + sum(market.reserve for market in now.markets) == money
        assert now.pile_size <= before.pile_size
        assert not before.akhenaton_seen or now.markets_open <= before.markets_open
        assert now.turns - before.turns in (0, 1) and now.seat == now.turns % players
        recruits[before.turns] += sum(before.characters) - sum(now.characters)
        recruiting = upcoming(before.pending).kind == code("state").Step.CHARACTER
        for seat in table.seats:
            gain = now.players[seat].prestige - before.players[seat].prestige
            assert gain == 0 or (gain > 0 and recruiting and seat == before.seat)
        pairs = zip(before.markets, now.markets, strict=True)
        closed = sum(old.is_open and not new.is_open for old, new in pairs)
        closings += closed
        late_closings += closed * before.akhenaton_seen
    assert table.mover == NOBODY and table.each("servants") == [4] * players
    assert late_closings == 2 and table.ledger.closings == closings >= fewest_closings
    assert max(recruits.values()) == 1
    assert table.scores() == scores_from_the_cards(table)


@pytest.mark.parametrize("players", [3, 4])
def test_every_power_condition_and_symbol_occurs_in_checked_games(players):
    subject = Subject(shipped("nefertiti"), players)
    seen, data, words = play_checked(subject, 400), subject.dataset.data, code("state")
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


def test_every_symbol_is_bought_from_at_every_size_of_lot():
    lots = set()
    for seed in range(6):
        table = Table(seed=seed)
        for before in table.steps(seed):
            step = upcoming(before.pending)
            if step.kind == code("state").Step.TOP_BID:
                market = before.markets[before.closing.market]
                symbol = code("stalls").square_of(table.rules, market, 0).symbol
                gained = sum(table.player(step.seat).cards) - sum(before.players[step.seat].cards)
                lots.add((code("state").Symbol(symbol).word, gained))
    assert lots >= {("plain", 1), ("plain", 2), ("single", 1), ("extra", 2), ("extra", 3)}
