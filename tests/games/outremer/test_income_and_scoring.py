import pytest

from simkit.games.outremer.rules.vocabulary import Ending, Good, Origin
from simkit.kernel import NOBODY
from tests.games.outremer.table import SARACENS, A, B, C, D, Table

NO_INCOME = {"dials.coins": [0, 0, 0], "capital_coins": 0, "holy_land_influence": 0}
FOUR_MORE = {"acre": [1], "ascalon": [1], "bosra": [1], "damascus": [2]}


def influence(table):
    return [player.score for player in table.players]


def ending(table):
    table.income()
    return Ending(table.ledger.ending) if table.mover == NOBODY else None


@pytest.mark.rules("OU-55", "OU-111", "OU-X13", "OU-G26")
def test_taxes_are_the_dials_and_one_for_ones_own_capital():
    table = Table()
    table.own(A, 2, jerusalem=4)
    table.own(B, 3, edessa=1)
    table.own(D, mardin=1)
    table.income()
    assert table.coins() == [4 + 3 + 1, 4 + 2 + 4 + 1, 4 + 2 + 1, 4 + 2]


@pytest.mark.rules("OU-112")
def test_goods_buildings_and_spies_are_refreshed():
    table = Table(changes=NO_INCOME)
    table.grant(B, "buildings", "alms_box")
    table.plant(C, "pardoner", A)
    for _ in range(2):
        table.order("pray")
        table.play("pray with 1 candle")
        table.income()
        table.resolve_chance()
    assert table.coins() == [4, 6, 6, 4] and table.spent() == {}


@pytest.mark.rules("OU-113", "OU-X14", "OU-G20")
def test_the_steel_and_army_governors():
    paying = {f"governors.{key}.influence": 1 for key in ("master_of_arms", "constable")}
    table = Table(changes=NO_INCOME | paying)
    table.own(D, 3, edessa=4, mardin=10)
    table.govern("edessa", "master_of_arms")
    table.govern("mardin", "constable")
    table.players[D].spent[Good.STEEL] = 2
    table.income()
    assert influence(table) == [0, 0, 0, 3 + 14 // 5]


@pytest.mark.rules("OU-113")
@pytest.mark.parametrize(
    ("counts", "expected"),
    {
        **{"wood": 1, "candle": 2, "steel": 1, "horse": 0, "kinds_of_goods": 3, "units": 9},
        **{"cities": 3, "central_cities": 1, "city_levels": 5, "bishops": 3, "holy_lands": 2},
        **{"buildings": 2, "bought_tactics": 1, "rescripts": 2, "active_spies": 1},
        **{"coins": 7, "sainthood": 4},
    }.items(),
)
def test_what_a_governor_can_count(counts, expected):
    lord = {"counts": counts, "influence": 2}
    table = Table(changes=NO_INCOME | {"governors.lord_of_jerusalem": lord})
    table.own(A, 3, jerusalem=4)
    table.own(A, acre=2, damascus=3)
    table.ordain(A, homs=[1, 2])
    table.grant(A, "buildings", "smithy", "chapel")
    table.grant(A, "tactics", "ram")
    table.play("discard Levy")
    table.hand_rescripts(A, "tithe", "synod")
    table.plant(A, "mason", B)
    table.players[A].coins = 7
    table.income()
    assert table.players[A].score == 2 * expected


@pytest.mark.rules("OU-114", "OU-116", "OU-X15", "OU-I14")
def test_the_highest_total_makes_a_holy_land_and_a_tie_none():
    table = Table()
    table.ordain(C, antioch=[2], homs=[1, 1], acre=[1])
    table.ordain(D, homs=[2], acre=[1, 1])
    table.ordain(A, homs=[1])
    table.income()
    assert influence(table) == [1, 0, 2, 2]


@pytest.mark.rules("OU-115")
def test_only_contested_bishops_are_turned_up():
    table = Table()
    table.ordain(A, homs=[2], antioch=[2])
    table.income()
    assert table.players[A].bishops.revealed == 0b101


@pytest.mark.rules("OU-117")
def test_a_rescript_that_counts_holy_lands_checks_them():
    table = Table(2)
    table.ordain(A, antioch=[2], homs=[1])
    table.hand_rescripts(A, "jubilee")
    table.plan("build", "muster", "pray", "march")
    table.play("play Jubilee")
    assert influence(table) == [3, 0] and table.players[A].bishops.revealed == 0b11


@pytest.mark.rules("OU-119", "OU-G27")
@pytest.mark.parametrize(
    ("more", "expected"), [(2, None), (3, Ending.SUPREMACY), (4, Ending.SUPREMACY)]
)
def test_four_cities_end_the_game(more, expected):
    table = Table()
    table.own(A, **dict.fromkeys(list(FOUR_MORE)[:more], 1))
    assert ending(table) == expected


@pytest.mark.rules("OU-120")
@pytest.mark.parametrize(("rival", "expected"), [([], Ending.SANCTITY), ([1], None)])
def test_five_holy_lands_end_the_game(rival, expected):
    table = Table()
    table.ordain(A, **FOUR_MORE)
    table.ordain(B, acre=rival)
    assert ending(table) == expected


@pytest.mark.rules("OU-121", "OU-G28")
def test_a_player_without_a_city_ends_the_game_and_may_win():
    table = Table()
    table.own(SARACENS, edessa=1)
    table.players[D].score = 5
    assert ending(table) == Ending.PLAYER_WITHOUT_A_CITY and table.ranks()[D] == 1


@pytest.mark.rules("OU-118")
def test_a_trigger_counts_only_at_the_end_of_a_round():
    table = Table()
    table.own(A, jerusalem=9, acre=1, ascalon=1)
    table.attack("bosra", 4)
    table.fight_on()
    table.own(B, damascus=5)
    table.attack("acre", 4, B)
    table.fight_on()
    assert ending(table) is None and table.table.round == 2


@pytest.mark.rules("OU-122", "OU-G27", "OU-I13")
def test_the_sixth_round_is_the_last_and_pays_its_income():
    table = Table(2)
    for _ in range(6):
        table.check_invariants()
        table.idle_round()
    assert table.mover == NOBODY and table.ledger.ending == Ending.ROUND_LIMIT
    assert influence(table) == [6, 6] and sum(table.coins()) == 2 * (4 + 6 * 3)


@pytest.mark.rules("OU-123", "OU-125", "OU-126", "OU-127", "OU-G27", "OU-I14")
def test_the_final_score():
    table = Table(changes=NO_INCOME)
    table.own(A, acre=1, ascalon=1, bosra=1)
    table.own(B, marash=1, latakia=1, aleppo=1)
    table.ordain(A, **FOUR_MORE)
    table.ordain(D, mardin=[1], raqqa=[1], marash=[1], aleppo=[1])
    for player, gained, coins in zip(table.players, (1, 2, 18, 0), (3, 4, 7, 8), strict=True):
        player.score, player.coins = gained, coins
    assert ending(table) == Ending.SUPREMACY_AND_SANCTITY
    assert table.scores() == [1 + 16, 2 + 8 + 1, 18 + 1, 8 + 2] and table.ranks() == [2, 3, 1, 4]


@pytest.mark.rules("OU-124", "OU-G27")
def test_the_better_half_of_the_bull_scores():
    bulls = {"traits.bull": ["conquest", "hosts", "builders", "tithes"], "bulls.*.most": 10}
    table = Table(changes=NO_INCOME | bulls | {"rounds": 1})
    table.ordain(A, jerusalem=[1, 1])
    table.own(B, antioch=9)
    table.players[D].coins = 40
    table.income()
    assert [one.points[Origin.BULL] for one in table.ledger.players] == [3, 4, 0, 10]
    assert table.scores() == [3 + 1, 4 + 1, 1, 10 + 10]


@pytest.mark.rules("OU-128", "OU-129", "OU-I10")
def test_ties_go_to_conditions_met_and_then_to_sainthood():
    table = Table(changes=NO_INCOME)
    table.own(D, mardin=1, raqqa=1, marash=1)
    table.put_markers(5, 9, 7, 1)
    for seat in (A, B, C):
        table.players[seat].score = 8
    table.income()
    assert len(set(table.scores())) == 1 and table.ranks() == [4, 2, 3, 1]


@pytest.mark.rules("OU-128")
def test_sanctity_breaks_a_tie_as_supremacy_does():
    table = Table(changes=NO_INCOME)
    table.ordain(D, **FOUR_MORE)
    table.players[A].score = 8
    table.income()
    assert table.scores()[A] == table.scores()[D] and table.ranks()[D] == 1
