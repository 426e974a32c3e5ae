from random import Random

import pytest

from simkit.kernel import CHANCE, NOBODY
from tests.games.baghdad.table import A, B, Table, ids, printed


@pytest.mark.rules("BG-16")
def test_turns_go_clockwise_through_the_steps_in_order():
    table = Table(
        3,
        {
            "starting_cards.*.icons": {"boat": 1},
            "locations.palace_1.connected": ["slot_1a", "slot_1b"],
        },
    )
    table.put_tile("slot_1a", "silk_patient")
    table.put_tile("slot_1b", "boat_student")
    table.give(favour=4)
    steps = []
    while table.mover == A:
        steps.append(table.step)
        table.play("palace 1") if table.step == "vizier" else table.go_on()
    names = ["play", "boats", "vizier", "visit", "shame", "tuition", "draw"]
    assert steps == names
    movers = []
    for _ in range(4):
        movers.append(table.mover)
        table.pass_turns()
    assert movers == [1, 2, 0, 1]


@pytest.mark.rules("BG-17", "BG-18", "BG-24", "BG-X1")
def test_a_card_slides_for_three_turns_and_then_gives_its_reward():
    table = Table(2, {"starting_cards.a2.reward": {"steps": 1}})
    assert len(table.offered("play")) == 3
    table.play("play A2")
    for slot in range(3):
        assert table.players[A].row[slot].id == "a2" and table.stock() == {}
        table.pass_turns(2)
        table.play_card()
    assert "a2" not in ids(table.players[A].row) and table.stock() == {"steps": 1}


@pytest.mark.rules("BG-19", "BG-X2", "BG-G5")
@pytest.mark.parametrize(
    ("boats", "gained"), [(["left_1"], {}), (["port_1", "start"], {"steps": 1, "silk": 1})]
)
def test_a_day_card_pays_only_if_met(boats, gained):
    table = Table(changes={"day_cards.day_1.reward": {"steps": 1, "good": 1}})
    table.launch(*boats)
    copies = table.table.cards["day_1"].in_play
    table.slide_off("day_1")
    if gained:
        table.play("take silk")
    assert table.step == "play" and table.stock() == gained
    assert table.table.cards["day_1"].in_play == copies - 1
    assert printed().data["day_cards"]["day_1"]["reward"] == {"steps": 1, "good": 1}


@pytest.mark.rules("BG-20", "BG-21", "BG-98", "BG-X3")
@pytest.mark.parametrize(("boats", "points"), [(2, 0), (3, 6)])
def test_a_night_card_is_kept_or_lost_as_it_slides_off(boats, points):
    needs = printed().data["night_cards"]["night_1"]["needs"]
    table = Table(changes={"night_cards.night_1.needs": needs, "night_cards.night_1.points": 6})
    table.launch(*["left_1"] * boats)
    table.slide_off("night_1")
    assert table.table.cards["night_1"].in_play == 0
    assert table.table.night_cards["night_1"].scored == table.count("night_cards") == bool(points)
    table.launch(*["left_1"] * (5 - boats))
    assert table.scores()[A] == points


@pytest.mark.rules("BG-22", "BG-23")
def test_icons_count_until_the_card_is_discarded():
    card = {"icons": {"anvil": 1}, "needs": {"anvil": 3}, "reward": {"tile": 1}}
    table = Table(changes={"day_cards.day_2": card, "day_cards.day_3.icons": {"anvil": 2}})
    table.put_tile("slot_4f", "vase")
    table.slide_off("day_2", "day_3")
    table.play("at slot 4f", "(needs 3 anvils)")
    assert table.count("artifact_types") == 1 and table.count("anvil") == 2


@pytest.mark.rules("BG-G9")
@pytest.mark.parametrize(
    ("needs", "is_met"),
    [
        ({"coins": 2, "goods": 3}, True),
        ({"coins": 2, "goods": 4}, False),
        ({"anvil": 1}, True),
        ({"quill": 1}, False),
        ({"favour": 1}, False),
    ],
)
def test_a_requirement_costs_nothing_and_takes_no_wild_token_or_student(needs, is_met):
    table = rewarded_with_a_skill_tile({"night_cards.night_2.needs": needs})
    table.give(coins=2, silk=2, paper=1, wilds=1)
    table.enrol(quill=1)
    table.slide_off("night_2")
    assert table.count("night_cards") == is_met
    assert table.stock() == {"coins": 2, "silk": 2, "paper": 1, "wilds": 1}


def rewarded_with_a_skill_tile(changes):
    table = Table(changes={"library.two_wild.reward": {"skill_tile": 1}, **changes})
    table.grant("library", "two_wild")
    table.play_card()
    table.play("anvil skill tile")
    return table


@pytest.mark.rules("BG-81", "BG-G9")
def test_bonus_actions_can_come_before_the_check():
    table = Table(changes={"night_cards.night_2.needs": {"coins": 2}})
    table.give(favour=3)
    table.slide_off("night_2")
    table.play("favour on a coin", "favour on a coin")
    assert table.count("night_cards") == 1 and table.step == "play"


@pytest.mark.rules("BG-75", "BG-76", "BG-77", "BG-78")
@pytest.mark.parametrize(
    ("slot", "empty", "comes"),
    [
        (3, [], "day"),
        (4, [], "night"),
        (1, ["day_deck"], "night"),
        (6, ["night_deck"], "day"),
        (2, ["day_deck", "night_deck"], None),
    ],
)
def test_a_drawn_card_is_replaced_from_its_sides_deck(slot, empty, comes):
    table = Table()
    for deck in empty:
        cards = getattr(table.table, deck)
        cards.copies, cards.size = [0] * len(cards.copies), 0
    table.go_to("draw")
    drawn = table.table.display[slot - 1]
    assert len(table.offered("draw from")) == 6 and "go_on" not in table.kinds()
    table.play(f"draw from slot {slot}")
    card = table.table.display[slot - 1]
    assert drawn in table.players[A].hand[:3] and card != drawn
    assert (card and ("day" if card.day else "night")) == comes


@pytest.mark.rules("BG-79")
def test_a_slot_is_refilled_once_its_vizier_has_left():
    table = Table(2)
    table.place("vase", 1)
    table.pass_turns(2)
    assert table.holds("slot_1a") is None
    table.go_to("draw")
    assert table.holds("slot_1a") is None
    table.pass_turns()
    assert table.holds("slot_1a") and len(table.table.bag) == 23


@pytest.mark.rules("BG-80", "BG-G17")
def test_set_2_follows_set_1_and_then_slots_stay_empty():
    sets = {"tiles.*.copies.2": 0, "tiles.*.copies.3": 0}
    table = Table(changes=sets | {"tiles.vase.copies.2": 1, "tiles.book.copies.3": 1})
    slots = ["slot_2a", "slot_2b", "slot_3a"]
    for slot in slots:
        table.put_tile(slot, None)
    table.pass_turns()
    assert [table.holds(slot) for slot in slots] == ["vase", "book", None]


@pytest.mark.rules("BG-90", "BG-I2")
@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_game_ends_when_every_card_is_played(players):
    table = Table(players)
    table.pass_turns(18 * players - 1)
    table.go_to("draw")
    assert table.mover == players - 1
    table.play("end the turn")
    assert table.mover == NOBODY and [player.played for player in table.players] == [18] * players


@pytest.mark.rules("BG-G11")
def test_with_uneven_decks_a_player_without_cards_is_skipped():
    table = Table(3, {"day_cards.day_1.copies": 2})
    table.pass_turns(3 * 18)
    assert table.mover == A
    table.put_tile("slot_4f", None)
    table.pass_turns()
    assert table.mover == NOBODY and [player.played for player in table.players] == [19, 18, 18]
    assert table.holds("slot_4f")
    assert len(table.logged("score")) == 19 * 3


def test_two_copies_in_a_hand_are_one_choice():
    table = Table()
    table.players[A].hand = ["day_2", "day_2", "a3"]
    assert len(table.moves()) == 2
    table.play("day 2")
    assert sorted(ids(table.players[A].hand)) == ["a3", "day_2"]


def docked(table):
    return [slot.boat for slot in table.table.port_slots]


@pytest.mark.rules("BG-I7", "BG-I8", "BG-I9")
def test_what_holds_over_a_whole_game():
    table, random = printed(2, seed=3), Random(3)
    while table.mover != NOBODY:
        player, move = table.players[table.mover], random.choice(list(table.moves()))
        used, shame, slots = player.used, player.shame_tokens, docked(table)
        table.play(move)
        assert player.used & used == used and player.shame_tokens >= shame
        assert all(was in (None, now) for was, now in zip(slots, docked(table), strict=True))
    for seat in (A, B):
        record = table.ledger.players[seat]
        assert sum([*record.river, *record.palace, *record.points]) == table.scores()[seat]
        net = [gained - spent for gained, spent in zip(record.gained, record.spent, strict=True)]
        player = table.players[seat]
        tokens = [player.coins, player.wild_tokens, player.step_tokens, player.favour]
        assert net == [sum(player.goods.values()), *tokens]
        assert (sum(record.coins_from), sum(record.coins_for)) == (
            record.gained[1],
            record.spent[1],
        )


@pytest.mark.rules("BG-G9")
def test_no_bonus_action_is_offered_for_a_card_that_none_could_meet():
    table = Table(changes={"night_cards.night_2.needs": {"coins": 2, "books": 1}})
    table.give(favour=3)
    table.slide_off("night_2")
    assert table.step == "play" and table.count("night_cards") == 0


@pytest.mark.rules("BG-76", "BG-77")
def test_the_refill_is_a_step_of_chance_and_each_deck_has_its_own_luck():
    def refills(*slots):
        table, shown = Table(), {}
        for slot in slots:
            table.go_to("draw")
            table.play(f"draw from slot {slot}", resolve_chance=False)
            assert (table.mover, table.step) == (CHANCE, "refill")
            assert table.table.display[slot - 1] is None
            table.resolve_chance()
            shown[slot] = table.table.display[slot - 1].id
        return shown

    assert refills(1, 6) == refills(6, 1)
