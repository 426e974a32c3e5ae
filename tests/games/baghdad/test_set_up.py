from collections import Counter

import pytest

from simkit.games.baghdad.rules.vocabulary import Scored
from simkit.kernel import members
from tests.games.baghdad.table import LAYOUT, A, B, Table, ids, printed

COUNTS = [2, 3, 4]


def pieces(table):
    return [table.data.ids("pieces")[row] for row in members(table.table.unbuilt)]


def layout(table):
    return [tile.word for tile in table.table.scoring_tiles]


@pytest.mark.rules("BG-1", "BG-2", "BG-106")
@pytest.mark.parametrize(
    ("players", "crown", "spot"), [(2, ["base_and_dome"], 1), (3, ["base", "dome"], 3)]
)
def test_the_palace_shows_the_side_for_the_count(players, crown, spot):
    table = Table(players, {"pieces.wall_1.spots": [1, 3], "pieces.wall_1.columns": [2, 1]})
    parts = Counter(piece.rpartition("_")[0] for piece in pieces(table)[:12])
    assert parts == {"foundation": 4, "wall": 4, "tower": 4} and pieces(table)[12:] == crown
    table.build_piece("wall_1")
    assert table.multiplier("artifact_types" if players == 2 else "patients") == spot


@pytest.mark.rules("BG-3")
def test_the_scoring_tiles_are_shuffled():
    layouts = [layout(table) for table in printed().deals(40)]
    assert all(sorted(one) == sorted(Scored.words()) for one in layouts)
    assert all(len(set(tiles)) > 5 for tiles in zip(*layouts, strict=True))


def test_a_layout_can_be_forced_wholly_or_in_part():
    assert layout(Table()) == list(LAYOUT)
    forced = {"layout.books": "column_2", "layout.students": "river", "layout.patients": "palace"}
    layouts = [layout(table) for table in printed(changes=forced).deals(25)]
    assert {one.index("books") for one in layouts} == {5}
    assert {one.index("students") for one in layouts} == {0, 1, 2, 3}
    assert {one.index("patients") for one in layouts} == {4, 6, 7}


@pytest.mark.rules("BG-4", "BG-5")
def test_two_buildings_of_each_level_and_four_skill_tiles_show():
    table = printed()
    for level, stack in enumerate(table.table.stacks, start=1):
        assert stack.top != stack.lower and stack.top.level == stack.lower.level == level
    one, other = table.table.stacks[0], printed(seed=1).table.stacks[0]
    assert (one.top, one.lower) != (other.top, other.lower)
    assert [skill.is_taken for skill in table.table.skill_tiles] == [False] * 4


@pytest.mark.rules("BG-6", "BG-7")
def test_the_starting_tiles_fill_the_city_and_set_1_fills_the_bag():
    table = printed(changes={"tiles.book.copies": [6, 9, 2]})
    tiles = table.data["tiles"].items()
    slots = [key for key, one in table.data["locations"].items() if one["ground"] == "slot"]
    dealt = Counter(table.holds(slot) for slot in slots)
    assert len(slots) == 24 and dealt == {key: one["copies"][0] for key, one in tiles}
    assert Counter(ids(table.table.bag)) == Counter({key: one["copies"][1] for key, one in tiles})
    assert [*map(table.holds, slots)] != [*map(printed(seed=1).holds, slots)]


@pytest.mark.rules("BG-9", "BG-10", "BG-104")
@pytest.mark.parametrize("players", COUNTS)
def test_six_day_cards_show_from_the_decks_for_the_count(players):
    table = printed(players)
    game = table.table
    shown = game.display[:6]
    assert len(set(shown)) == 6 and all(card.day for card in shown)
    for name, deck, out in (("day", game.day_deck, shown), ("night", game.night_deck, [])):
        cards = table.data[f"{name}_cards"].values()
        used = [row for row, card in enumerate(cards) if card["players"] <= players]
        assert sorted([*(row for row, copies in enumerate(deck.copies) if copies), *out]) == used
    assert game.undrawn == 15 * players


def letters(table):
    return [one.board.id for one in table.players], [ids(one.hand) for one in table.players]


@pytest.mark.rules("BG-11")
def test_each_player_gets_a_random_board_and_its_hand():
    deals = [letters(table) for table in printed(3).deals(20)]
    for boards, hands in deals:
        assert len(set(boards)) == 3
        assert hands == [[f"{board}{n}" for n in (1, 2, 3)] for board in boards]
    assert {boards[0] for boards, _ in deals} == set("abcd")


def test_hands_can_be_dealt_apart_from_boards():
    changes = {"traits.board": ["c", "a"], "traits.hand": "dealt"}
    seen = set()
    for table in printed(2, changes).deals(20):
        boards, hands = letters(table)
        seen.add((boards[A], hands[A][0]))
        assert "abcd"[table.ledger.players[B].hand] == hands[B][0][0]
    assert seen == {("c", f"{hand}1") for hand in "abcd"}


@pytest.mark.rules("BG-12", "BG-13", "BG-14", "BG-15")
def test_what_each_player_starts_with():
    table = printed()
    favour = [{}, {"favour": 1}, {"favour": 2}, {"favour": 3}]
    assert [table.stock(seat) for seat in range(4)] == [{"coins": 3} | one for one in favour]
    assert table.mover == A
    for seat, player in enumerate(table.players):
        board = table.data["boards"][player.board.id]
        assert [len(board[line]) for line in ("architects", "houses", "boats")] == [5, 5, 4]
        assert (player.vizier, player.used, player.library_tokens) == (None, 0, 0)
        assert table.boats(seat) == ["start"]


@pytest.mark.rules("BG-105")
@pytest.mark.parametrize("players", COUNTS)
def test_building_sites_close_with_fewer_players(players):
    table = Table(players)
    table.play_card()
    sites = {key: one for key, one in table.data["locations"].items() if one["ground"] == "site"}
    wanted = {key for key, site in sites.items() if site["players"] <= players}
    assert table.destinations() & set(sites) == wanted and len(wanted) == 4 * players


@pytest.mark.rules("BG-107", "BG-109")
@pytest.mark.parametrize("players", COUNTS)
def test_neutral_boats_block_the_2_point_slots_with_two_players(players):
    table = Table(players)
    slots = table.table.port_slots
    blocked = [slot.points for slot in slots if slot not in slot.port.open_slots]
    assert blocked == [2] * 4 * (players == 2)
    table.launch("left_near_1", "left_near_1")
    table.set_sail(2)
    table.play("to port 1", "no port action", "to port 1")
    assert table.multiplier("books") == (3 + 1 if players == 2 else 3 + 2)


def test_two_granted_tiles_earn_the_reward_between_them():
    ends = {"above": "artifact", "above_space": 1, "below": "book", "below_space": 1}
    table = Table(changes={"board_rewards.a_1": ends | {"reward": {"coins": 7}}})
    table.grant("tiles", "vase")
    table.grant("tiles", "book")
    table.pass_turns(5)
    assert table.stock() == {"coins": 7}


def test_grants_of_each_kind_take_effect_two_at_a_time():
    def granted(group, *items):
        table = printed(changes={"traits.board": ["a", "b", "c", "d"]})
        for item in items:
            table.grant(group, item)
        table.check_invariants()
        return table

    cards = granted("night_cards", "night_2", "night_3")
    assert ids(cards.players[A].hand) == ["a1", "night_3", "night_2"]
    skills = granted("skill_tiles", "skill_1", "skill_2")
    assert (skills.count("anvil"), skills.count("medical")) == (1, 1)
    tiles = granted("tiles", "leather_patient", "silk_patient")
    tiles.play_card("a2")
    assert tiles.count("patients") == 2 and tiles.stock() == {"leather": 1, "silk": 1, "coins": 3}
    library = granted("library", "two_wild", "two_steps")
    library.play_card("a2")
    assert library.stock() == {"coins": 3, "wilds": 1, "steps": 2}
    buildings = granted("buildings", "stables", "mint")
    buildings.play_card("a2")
    buildings.visit("palace_1")
    assert len(buildings.offered("use the")) == 2 and buildings.count("buildings") == 0
