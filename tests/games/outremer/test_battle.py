"""Seat A attacks Acre from Jerusalem. A tactic is blank unless a test says otherwise."""

import pytest

from simkit.games.outremer.rules.vocabulary import Deck, Good, Side, Stage
from tests.games.outremer.table import SARACENS, A, B, C, D, Table


def duel(attackers=4, defenders=2, upper=(), level=1, changes=(), seed=0, **refuges):
    """Against seat B, with every starting tactic's upper half as given."""
    table = Table(changes={"starting_tactics.*.upper": dict(upper), **dict(changes)}, seed=seed)
    table.own(A, jerusalem=attackers + 3)
    table.own(B, level, acre=defenders)
    table.own(B, **refuges)
    table.attack("acre", attackers)
    return table


def foray(attackers=4, changes=()):
    """Against the one Saracen in Acre."""
    table = Table(changes=changes)
    table.own(A, jerusalem=attackers + 1)
    table.attack("acre", attackers)
    return table


@pytest.mark.rules("OU-87", "OU-88", "OU-89", "OU-X11", "OU-I12")
def test_the_marker_opens_at_the_difference():
    assert duel(7, 4).marker == 1 and duel(3, 4).marker == -3


@pytest.mark.rules("OU-83", "OU-87", "OU-88")
def test_an_enhanced_march_and_the_saracen_track_add_strength():
    table = Table(changes={"saracens.track": ["strength"] * 5})
    table.table.tokens_discarded = 3
    table.attack("damascus", 3, enhanced=True)
    assert table.marker == (3 + 2) - (2 + 2 + 3)


@pytest.mark.rules("OU-86", "OU-G21")
@pytest.mark.parametrize(
    ("garrisons", "commander"), [({}, C), ({"beirut": 1}, D), ({"homs": 1}, C)]
)
def test_the_closest_rival_plays_the_saracens(garrisons, commander):
    table = Table()
    table.own(D, **garrisons)
    table.attack("acre", 3)
    assert table.mover == commander and len(table.offered("play the Saracens'")) == 5
    table.play_first()
    assert table.mover == A


@pytest.mark.rules("OU-G21")
def test_turn_order_settles_who_is_closest():
    table = Table()
    table.own(D, homs=1)
    table.put_markers(4, 3, 2, 9)
    table.attack("acre", 3)
    assert table.mover == D


@pytest.mark.rules("OU-90", "OU-91", "OU-92", "OU-93", "OU-I12", "OU-G23")
def test_four_manoeuvres_each_of_a_card_a_cancel_and_a_cover():
    table, seen = duel(), []
    while table.fight.stage == Stage.MANOEUVRES:
        seen.append((table.mover, len(table.moves())))
        table.play_first()
    assert seen == [(B, 5), (A, 2), (A, 5), (B, 2), (B, 3), (A, 2), (A, 3), (B, 2)]


@pytest.mark.rules("OU-93")
def test_the_cover_is_any_other_card():
    covers = set()
    for seed in range(14):
        table = duel(seed=seed)
        table.manoeuvre(card="Charge")
        covers.add(table.fight.armies[Side.DEFENDER].covers)
    assert len(covers) == 4 and table.fight.armies[Side.DEFENDER].played not in covers


@pytest.mark.rules("OU-92", "OU-94", "OU-96")
def test_only_the_uncovered_half_resolves():
    table = duel(upper={"strength": 3}, changes={"starting_tactics.*.lower": {"strength": 1}})
    table.manoeuvre("upper")
    assert table.marker == -3
    table.manoeuvre("lower")
    assert table.marker == -2


@pytest.mark.rules("OU-97", "OU-101")
def test_destroy():
    table = duel(6, 3, {"destroy": 2})
    reserve = table.players[A].reserve
    table.manoeuvre()
    assert (table.marker, table.players[A].reserve) == (-1, reserve + 2)


@pytest.mark.rules("OU-98", "OU-101", "OU-G24")
def test_rout_sends_units_where_their_owner_likes_or_destroys_them():
    table = duel(6, 3, {"rout": 2})
    table.own(A, ascalon=1)
    table.manoeuvre()
    assert table.mover == A and len(table.moves()) == 2
    table.play("withdraw 2 units to Ascalon")
    assert table.marker == -1 and table.units("ascalon") == [3]
    reserve = table.players[B].reserve
    table.manoeuvre()
    assert table.units("acre") == [1] and table.players[B].reserve == reserve + 2


@pytest.mark.rules("OU-99", "OU-24", "OU-101", "OU-G23")
def test_move_in_takes_spare_units_from_adjacent_cities():
    table = duel(upper={"move_in": 3}, beirut=2, ascalon=1)
    table.manoeuvre()
    assert table.offered() == ["move a unit in from Beirut", "move no more units in"]
    table.play("Beirut")
    assert table.marker == -1 and table.units("beirut", "acre") == [1, 3]
    table.manoeuvre()
    table.play("from Jerusalem", "no more")
    assert table.fight.attackers == 5


@pytest.mark.rules("OU-100", "OU-101", "OU-G23")
def test_recruit_brings_units_from_the_reserve():
    table = duel(upper={"reinforce": 3}, antioch=16)
    table.manoeuvre()
    assert len(table.offered("into the battle")) == 2
    table.play("recruit 2")
    assert (table.marker, table.players[B].reserve) == (-2, 0)


@pytest.mark.rules("OU-86", "OU-G24", "OU-G29")
def test_saracens_recruit_freely_and_retreat_to_their_own_cities():
    table = foray(8, {"saracen_tactics.*.upper": {"reinforce": 2}})
    table.manoeuvre()
    table.play("recruit 2")
    table.manoeuvre()
    table.manoeuvre("lower")
    table.manoeuvre()
    assert table.mover == C and table.players[C].reserve == 16
    assert {words.split()[-1] for words in table.moves()} == {"Ascalon", "Beirut", "Damascus"}


@pytest.mark.rules("OU-95", "OU-G22")
def test_a_side_with_no_units_loses_at_once_whatever_the_marker():
    table = duel(1, 1, changes={"starting_tactics.*.lower": {"destroy": 1, "reinforce": 2}})
    table.manoeuvre("upper")
    table.manoeuvre("lower")
    assert table.city("acre").owner == A and table.units("acre") == [1]
    assert table.logged("battle_decided")[0][2] == -1


@pytest.mark.rules("OU-94", "OU-103", "OU-G22")
def test_hourglass_effects_wait_and_leave_the_winner_a_unit():
    table = duel(4, 2, changes={"starting_tactics.*.upper_hourglass": {"destroy": 2}})
    table.manoeuvre()
    assert table.marker == 0
    table.fight_on()
    assert (table.city("acre").owner, table.city("acre").units) == (A, 1)
    table.check_invariants()


@pytest.mark.rules("OU-102")
@pytest.mark.parametrize(
    ("attackers", "ties", "owner"), [(3, True, B), (4, True, A), (4, False, B), (5, False, A)]
)
def test_the_stronger_side_wins_and_the_attacker_wins_ties(attackers, ties, owner):
    table = duel(attackers, changes={"battle.attacker_wins_ties": ties})
    table.fight_on()
    assert table.city("acre").owner == owner


def with_knights(seed=0):
    changes = {"starting_tactics.*.lower_hourglass": {"discard_tactic": 1}}
    table = Table(changes=changes | {"tactics.knights.upper": {}}, seed=seed)
    table.grant(A, "tactics", "knights")
    table.play("discard Levy")
    table.own(B, acre=1)
    table.attack("acre", 3)
    table.manoeuvre("lower")
    table.manoeuvre(card="Knights")
    table.manoeuvre()
    table.manoeuvre()
    return table


@pytest.mark.rules("OU-103", "OU-104", "OU-105", "OU-107", "OU-I5")
def test_a_forced_discard_is_one_of_the_cards_played():
    lost = 0
    for seed in range(8):
        table = with_knights(seed)
        if table.offered("take Levy"):
            assert len(table.moves()) == 1 and table.returned(Deck.TACTICS) == {"knights"}
            lost += 1
        table.fight_on()
        assert len(table.hand()) == 5 and ("knights" in table.hand()) != ("levy" in table.hand())
        table.check_invariants()
    assert 0 < lost < 8


@pytest.mark.rules("OU-G21", "OU-107")
def test_every_battle_starts_with_whole_hands():
    table = foray(changes={"starting_tactics.*.upper_hourglass": {"discard_tactic": 2}})
    first = table.offered()
    table.fight_on()
    table.attack("beirut", 3)
    assert len(table.moves()) == 5 and table.offered() != first
    table.manoeuvre()
    assert len(table.moves()) == 5


@pytest.mark.rules("OU-106", "OU-G24")
def test_the_loser_loses_a_unit_and_retreats_or_is_destroyed():
    table = duel(6, 3, beirut=1)
    table.fight_on()
    assert table.units("beirut", "acre") == [3, 6]
    table = duel(6, 3)
    table.fight_on()
    assert table.players[B].reserve == 16
    table = duel(3, 3)
    table.fight_on()
    assert table.units("jerusalem", "acre") == [3 + 2, 3]


@pytest.mark.rules("OU-108", "OU-G25")
@pytest.mark.parametrize(("attackers", "owner"), [(2, B), (6, A)])
def test_the_city_drops_a_level_whoever_wins(attackers, owner):
    table = duel(attackers, level=3, changes={"cities.acre.second_good": True})
    table.fight_on()
    assert table.city("acre").level == 2 and table.goods(owner)["wood"] == 1
    table.check_invariants()


@pytest.mark.rules("OU-109", "OU-X12", "OU-14", "OU-G7", "OU-G17", "OU-G25", "OU-I2", "OU-I3")
def test_the_conqueror_takes_the_dial_and_its_good_ready():
    table = Table()
    table.own(B, ascalon=1)
    table.ordain(B, ascalon=[2])
    table.players[B].spent[Good.CANDLE] = 1
    table.attack("ascalon", 3)
    table.fight_on()
    assert (table.city("ascalon").owner, table.city("ascalon").level) == (A, 1)
    assert (table.goods(A), table.spent(A)) == ({"candle": 2}, {})
    assert (table.goods(B), table.spent(B)) == ({"horse": 1}, {})
    assert ("ascalon", 2) in table.bishops(B)


def to_the_governor(table):
    table.stock(Deck.GOVERNORS, "abbot", "hermit")
    for _ in range(4):
        table.manoeuvre()
    return table


@pytest.mark.rules("OU-110")
def test_a_conquered_governor_is_kept_or_swapped():
    table = duel()
    table.govern("acre", "consul")
    to_the_governor(table)
    assert table.offered("keep the governor") and table.governor("acre") == "consul"
    table.play("take Hermit")
    assert table.governor("acre") == "hermit" and table.returned(Deck.GOVERNORS) == {"consul"}


@pytest.mark.rules("OU-G20")
def test_a_city_without_a_governor_gets_one():
    assert [words.split()[1] for words in to_the_governor(foray()).moves()] == ["Abbot", "Hermit"]
    table = foray(changes={"markets.governors": 0})
    table.fight_on()
    assert table.governor("acre")
    table = to_the_governor(foray(changes={"battle.conquest_gives_governor": False}))
    assert table.is_idle and table.governor("acre") is None


@pytest.mark.rules("OU-G8")
@pytest.mark.parametrize(("falls", "wall"), [(False, 2), (True, 1)])
def test_walls_stay_unless_switched(falls, wall):
    table = foray(changes={"battle.walls_fall": falls})
    table.fight_on()
    assert table.city("acre").walls == wall and table.city("acre").owner is not SARACENS


@pytest.mark.rules("OU-G32")
def test_buildings_and_rescripts_open_a_battle_attacker_first():
    table = Table()
    table.own(B, acre=1)
    table.grant(A, "buildings", "tiltyard")
    table.grant(B, "buildings", "palisade")
    table.hand_rescripts(A, "blessing_of_arms")
    table.hand_rescripts(B, "oath_of_aid")
    table.attack("acre", 3)
    table.play("use Tiltyard", "play Blessing", "use Palisade", "play Oath", "recruit 1")
    assert table.marker == 2 + 2 - 1 - 1 and table.fight.armies[Side.ATTACKER].played == 0


@pytest.mark.rules("OU-117")
def test_a_tactic_that_counts_holy_lands_checks_them():
    table = duel(upper={"strength_per_holy_land": 1})
    table.ordain(B, homs=[1], jerusalem=[2], tripoli=[1])
    table.manoeuvre()
    assert table.marker == -3 and table.players[B].bishops.revealed == 0b1101


@pytest.mark.rules("OU-95", "OU-G23")
def test_a_battle_that_has_stopped_takes_no_more_units_or_cards():
    table = Table()
    table.own(B, acre=1)
    table.grant(A, "buildings", "siege_works")
    table.grant(B, "buildings", "palisade")
    table.hand_rescripts(B, "oath_of_aid")
    table.plant(B, "deserter", A)
    table.attack("acre", 1)
    table.play("use Siege Works")
    assert table.city("acre").owner == A and table.units("antioch") == [5]
