from collections import Counter

import pytest

from simkit.games.ezra.rules.vocabulary import TileType
from simkit.kernel import members
from tests.games.ezra.table import A, B, C, D, Table, printed

BUILDABLE = ["muster", "east", "water", "dung", "valley", "fish"]


def neutral(table):
    return {site.id for site in table.table.sites() if site.is_built and not site.owner}


def gate_silver(table):
    return [table.site(gate).silver for gate in BUILDABLE]


def scroll_ids(table, first=0, last=4):
    return [scroll.id for row in table.table.scribe_rows[first:last] for scroll in row.scrolls]


def all_rubble(table):
    return [table.rubble(site.id) for site in table.table.sites()]


@pytest.mark.rules("EZ-1")
def test_four_players_find_nothing_built():
    table = printed()
    assert not any(site.owner for site in table.table.sites())
    assert neutral(table) == {"sheep", "horse", "fountain", "old"}  # Until they are chosen.
    assert gate_silver(table) == [0] * 6


def test_a_head_start_on_the_altar_brings_its_bonuses_and_the_lead():
    bonuses = [{"vp": 3}, {"vp": 4}, {"vp": 5}]
    table = Table(changes={"start.altar": [0, 2, 0, 0], "altar.bonuses": bonuses})
    assert [player.altar_space for player in table.players] == [0, 2, 0, 0]
    assert table.altar_ranks()[B] == 1
    assert [player.score for player in table.players] == [10, 17, 10, 10]


@pytest.mark.rules("EZ-2", "EZ-3")
def test_rubble_comes_from_a_bag_of_64():
    table = printed(changes={"walls.*.rubble": 2, "gates.*.rubble": 2, "walls.fish_1.rubble": 6})
    heaps = {key: table.rubble(key) for key in [*BUILDABLE, *table.data["walls"]]}
    assert {key: sum(heap) for key, heap in heaps.items()} == dict.fromkeys(heaps, 2) | {
        "fish_1": 6
    }
    assert [sum(cubes) for cubes in zip(*heaps.values(), strict=True)] == [14, 20, 20, 10]
    assert sum(table.rubble("horse")) == 0
    assert all_rubble(printed(seed=1)) != all_rubble(printed(seed=2))


@pytest.mark.rules("EZ-4", "EZ-5")
def test_scrolls_are_dealt_by_their_backs():
    layouts = set()
    for seed in range(4):
        table = printed(seed=seed)
        assert sorted(scroll_ids(table, 0, 1)) == ["ezra", "nehemiah", "zerubbabel"]
        assert [scroll[0] for scroll in scroll_ids(table, 1, 4)] == ["w"] * 9 + ["g"] * 6
        assert len(set(scroll_ids(table))) == 18
        assert [row.food_left for row in table.table.scribe_rows] == [0, 1, 2, 3]
        layouts.add(tuple(scroll_ids(table)))
    assert len(layouts) == 4


def test_scrolls_can_be_placed_or_banned():
    changes = {"scrolls.w7.place": 4, "scrolls.g1.banned": True, "scrolls.g2.banned": True}
    for seed in range(4):
        dealt = scroll_ids(printed(changes=changes, seed=seed))
        assert dealt[3] == "w7" and dealt.count("w7") == 1 and not {"g1", "g2"} & set(dealt)


@pytest.mark.rules("EZ-6")
def test_the_altar_side_is_drawn_or_fixed():
    assert {printed(seed=seed).ledger.altar_side for seed in range(16)} == {0, 1, 2, 3}
    assert "Side A: prophets on 4 and 7" in str(printed(changes={"traits.altar_side": "a"}))


@pytest.mark.rules("EZ-8")
@pytest.mark.parametrize("changes", [{}, {"traits.*": "rules"}])
def test_each_player_gets_a_different_tile_of_each_type(changes):
    deals = set()
    for seed in range(3):
        table = printed(changes=changes, seed=seed)
        for kind in TileType:
            tiles = [player.tiles[kind].tile.id for player in table.players]
            assert sorted(tiles) == [f"{kind.word}_{n}" for n in (1, 2, 3, 4)]
            recorded = [getattr(record, kind.word) + 1 for record in table.ledger.players]
            assert [int(tile[-1]) for tile in tiles] == recorded
            deals.add(tuple(recorded))
        assert not any(map(table.developed, range(4)))
    assert len(deals) > 5


@pytest.mark.rules("EZ-9", "EZ-10", "EZ-12", "EZ-13", "EZ-14", "EZ-15", "EZ-R20")
def test_what_each_player_starts_with():
    table = printed(changes={"tiles.*.starts_with": {"wood": 1, "gold": 1}})
    for seat, player in enumerate(table.players):
        assert (player.score, player.tent_space, player.blessing_track.values()) == (
            10,
            0,
            [0, 0, 0],
        )
        assert [table.workers(job, seat) for job in ("free", "levite", "reserve")] == [6, 1, 9]
        assert table.goods(seat) == {"wood": 1, "gold": 1, "silver": 5, "food": 3}
        assert list(members(player.wall_cards.cards)) == list(range(12))
        assert list(members(player.characters.cards)) == list(range(10))
        assert len(table.cards(player.characters.hand)) == 4
    assert len({player.characters.hand for player in table.players}) > 1


@pytest.mark.rules("EZ-11")
@pytest.mark.parametrize(("last_leads", "ranks"), [(True, [4, 3, 2, 1]), (False, [1, 2, 3, 4])])
def test_the_last_seat_starts_ahead_on_the_altar(last_leads, ranks):
    table = printed(changes={} if last_leads else {"altar.last_seat_leads": False})
    assert [player.altar_space for player in table.players] == [0] * 4
    assert table.altar_ranks() == ranks


@pytest.mark.rules("EZ-7", "EZ-16", "EZ-R7")
def test_corners_are_chosen_in_reverse_order():
    table = printed()
    goods = [table.goods(seat) for seat in range(4)]
    for seat, gate in [(D, "old"), (C, "horse"), (B, "sheep"), (A, "fountain")]:
        assert table.mover == seat and len(table.moves()) == seat + 1
        table.play(f"keep the {gate.title()} Gate")
        assert table.site(gate).owner == seat
        assert (table.workers("gatekeeper", seat), table.workers("reserve", seat)) == (1, 8)
        assert (table.goods(seat), table.players[seat].gate_points) == (goods[seat], 0)
    assert table.mover == table.table.shofar == A and table.offered("play the")
    assert [record.corner for record in table.ledger.players] == [2, 0, 1, 3]


@pytest.mark.rules("EZ-109", "EZ-110")
def test_three_players():
    table = printed(3)
    table.play("keep the Old", "keep the Horse", "keep the Sheep")
    assert neutral(table) == {"muster_1", "muster_2", "muster_3", "fountain"}
    assert gate_silver(table) == [1] * 6


@pytest.mark.rules("EZ-111", "EZ-112")
def test_two_players():
    table, movers = printed(2), []
    while table.offered("keep"):
        movers.append(table.mover)
        table.play_first()
    assert movers == [B, A, B, A]
    assert [table.workers("reserve", seat) for seat in (A, B)] == [7, 7]
    walls = {"sheep_2", "sheep_3", "muster_1", "muster_2", "muster_3", "east_1"}
    assert neutral(table) == {"muster", "east", *walls}
    assert gate_silver(table) == [0, 0, 2, 2, 2, 2]


@pytest.mark.rules("EZ-113")
def test_each_count_has_its_own_temple():
    changes = {"temple.sectors": {"two": [1, 1, 1], "three": [2, 2, 1], "four": [3, 2, 2]}}
    assert [Table(n, changes).table.temple_width for n in (2, 3, 4)] == [3, 5, 7]


@pytest.mark.rules("EZ-R28")
def test_dealt_corners_are_not_chosen():
    dealt = Counter()
    for seed in range(12):
        table = printed(4, {"traits.corner": "dealt"}, seed)
        assert table.offered("play the")
        dealt[table.ledger.players[D].corner] += 1
    assert len(dealt) > 2
    table = printed(2, {"traits.corner": ["old", "horse"]})
    assert table.mover == B and list(table.moves()) == [
        "keep the Sheep Gate",
        "keep the Fountain Gate",
    ]
    table.play("Fountain", "Sheep")
    assert [(one.corner, one.second_corner) for one in table.ledger.players[:2]] == [(3, 1), (1, 3)]


@pytest.mark.rules("EZ-R29")
def test_grants_are_extra_copies():
    table = Table(changes={"scrolls.w10.place": 4, "characters.mason.permanent": "grey"})
    table.grant("scrolls", "w10")
    table.grant("characters", "mason")
    table.grant("tiles", "guards_3")
    player = table.players[A]
    assert (player.score, player.permanent_banners.values(), player.tent_space) == (
        11,
        [0, 1, 0],
        1,
    )
    assert "mason" in table.cards(player.characters.cards) and table.workers("scribe") == 0
    assert "Guards 3 (developed)" in str(table) and table.ledger.players[A].guards == 2
    table.seat_scribes([A])
    table.give(silver=3)
    table.act("blue", 5)
    table.play("on W10")
    assert player.score == 11
