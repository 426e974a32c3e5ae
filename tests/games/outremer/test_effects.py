"""The words of RULES.md's table of effects, each as often as its number says, and boosts."""

import pytest

from simkit.games.outremer.rules.vocabulary import Deck, Good, Phase
from simkit.kernel import CHANCE
from tests.games.outremer.table import A, B, C, D, Table


def boosted(**boosts):
    table = Table(changes={"events.*.all_round": boosts})
    table.players[A].coins = 0
    return table


@pytest.mark.rules("OU-62", "OU-123")
def test_influence_and_coins_are_gained_once():
    table = Table()
    table.effect("influence", 3)
    table.effect("coins", 2)
    assert (table.players[A].score, table.players[A].coins) == (3, 6)
    assert not list(table.table.effects_due())


@pytest.mark.rules("OU-G32", "OU-G25")
def test_each_free_upgrade_raises_one_level():
    table = Table()
    table.own(A, acre=1)
    table.effect("upgrade", 2)
    table.play("Acre to level 2 for nothing", "Jerusalem to level 2 for nothing")
    assert table.is_idle and table.players[A].coins == 4
    assert table.city("acre").level == table.city("jerusalem").level == 2


@pytest.mark.rules("OU-54")
def test_an_upgrade_needs_just_its_price():
    table = Table()
    table.players[C].coins = 0
    table.order("build", C)
    assert table.offered("upgrade Tripoli")


@pytest.mark.rules("OU-G32", "OU-G29")
def test_each_recruit_and_each_restored_good_is_one_choice():
    table = Table()
    table.own(A, ascalon=1, acre=1)
    table.players[A].spent = {Good.CANDLE: 2, Good.WOOD: 1}
    table.effect("recruit", 2)
    table.play("in Acre", "in Acre")
    table.effect("restore", 2)
    table.play("candle", "wood")
    assert table.is_idle and table.units("acre") == [3] and table.spent() == {"candle": 1}


@pytest.mark.rules("OU-69")
def test_each_discard_of_a_spy_takes_one():
    table = Table()
    for seat, spy in ((B, "mason"), (C, "scout"), (D, "deacon")):
        table.plant(seat, spy, A)
    table.effect("discard_spy", 2)
    table.play("Mason", "Deacon")
    assert table.is_idle and table.returned(Deck.SPIES) == {"mason", "deacon"}


@pytest.mark.rules("OU-70", "OU-71", "OU-50")
def test_a_bishop_move_trains_none_and_sets_off_no_spy():
    table = Table()
    table.plant(B, "deacon", A)
    table.effect("move_bishop")
    assert not table.offered("train")
    table.play("to Acre")
    assert table.is_idle
    table.effect("train_bishop")
    assert not table.offered("move")


@pytest.mark.rules("OU-71", "OU-G35")
def test_bishops_that_cannot_be_told_apart_are_offered_once():
    table = Table()
    table.ordain(A, jerusalem=[1, 2, 1, 2])
    table.effect("move_bishop")
    assert table.offered("to Acre") == [
        f"move the {bishop} bishop in Jerusalem to Acre"
        for bishop in ("revealed level-1", "level-1", "level-2")
    ]
    table.play("move the level-2 bishop in Jerusalem to Acre")
    assert table.players[A].bishops.at[2].id == "acre"


@pytest.mark.rules("OU-G6")
def test_each_lost_bishop_is_one():
    table = Table(changes={"events.*.narrow": {"lose_bishop": 2}})
    table.ordain(D, homs=[2], acre=[1])
    table.raid("steel")
    table.play("face the raid", "in Edessa", "in Homs")
    assert table.is_idle and table.bishops(D) == [("acre", 1)]


@pytest.mark.rules("OU-115")
def test_a_lone_players_bishops_stay_face_down_in_any_city():
    table = Table()
    table.ordain(D, edessa=[2])
    table.income()
    assert table.players[D].bishops.revealed == 1


@pytest.mark.rules("OU-99")
def test_move_in_brings_just_so_many_units():
    table = Table(changes={"starting_tactics.*.upper": {"move_in": 2}})
    table.own(B, acre=1, beirut=6)
    table.attack("acre", 3)
    table.manoeuvre()
    table.play("from Beirut", "from Beirut")
    assert table.units("acre") == [3] and table.mover == A and table.offered("play Charge")


@pytest.mark.rules("OU-95", "OU-97", "OU-98")
def test_a_manoeuvre_can_destroy_the_attackers_last_unit_and_then_nothing_follows():
    table = Table(changes={"starting_tactics.*.upper": {"destroy": 1, "rout": 1}})
    table.own(B, acre=1)
    table.attack("acre", 1)
    table.manoeuvre()
    assert table.is_idle and table.city("acre").owner == B and table.units("jerusalem") == [3]


@pytest.mark.rules("OU-62", "OU-G29")
def test_a_building_works_for_its_owners_deed_or_for_a_rivals_but_never_both():
    plain = {"trigger": "pray", "reward": {"coins": 1}}
    own, rivals = plain | {"by_rival": False}, plain | {"by_rival": True, "reward": {"coins": 3}}
    for seat, coins in ((A, 5), (B, 7)):
        table = Table(changes={"buildings.smithy": own, "buildings.chapel": rivals})
        table.grant(A, "buildings", "smithy", "chapel")
        table.order("pray", seat)
        table.play("pray with 0")
        assert table.players[A].coins == coins


@pytest.mark.rules("OU-G32", "OU-G10")
def test_a_building_that_is_declined_is_not_offered_again():
    table = Table(changes={"buildings.chapel.trigger": "march"})
    table.own(A, acre=1)
    table.grant(A, "buildings", "chapel")
    table.order("march")
    table.play("move 1 unit to Acre", "use no building")
    assert table.is_idle


@pytest.mark.rules("OU-G12", "OU-G32")
def test_no_spy_is_activated_in_a_battle():
    table = Table()
    table.grant(A, "spies", "mason")
    table.hand_rescripts(A, "tithe")
    table.attack("acre", 3)
    assert table.offered() == ["play no card"]


@pytest.mark.rules("OU-81")
def test_a_march_reaches_only_adjacent_cities():
    table = Table()
    table.order("march")
    targets = {words.split()[1] for words in table.offered("attack")}
    assert targets == {"Acre", "Ascalon", "Damascus", "Bosra"}


@pytest.mark.rules("OU-G7")
def test_losing_a_good_leaves_the_other_spent_ones_spent():
    table = Table()
    table.own(A, ascalon=1)
    table.players[A].spent[Good.CANDLE] = 2
    table.own(B, ascalon=1)
    assert table.goods() == table.spent() == {"candle": 1}


@pytest.mark.rules("OU-G20")
def test_a_conqueror_takes_one_governor():
    table = Table()
    table.stock(Deck.GOVERNORS, "abbot")
    table.attack("acre", 3)
    table.fight_on()
    assert table.governor("acre") == "abbot" and not table.returned(Deck.GOVERNORS)


@pytest.mark.rules("OU-28")
def test_an_event_adds_to_what_an_order_gives_free():
    table = boosted(movement=1)
    table.own(A, jerusalem=9)
    table.order("march")
    assert len(table.offered("Acre")) == 4 + 1
    table = boosted(recruits=1, muster_discount=1)
    table.order("muster")
    assert len(table.offered("recruit", "unit")) == 2 + 1 + 1


@pytest.mark.rules("OU-28", "OU-87", "OU-88")
def test_an_event_adds_to_an_attack_and_to_players_walls():
    table = boosted(attack=3, walls=1)
    table.own(B, acre=1)
    table.attack("acre", 2)
    assert table.marker == (2 + 3) - (1 + 2 + 1)


@pytest.mark.rules("OU-G35")
def test_a_draw_waits_for_chance():
    spying, praying = Table(2, {"planning.spies": 1}), Table(2, {"sainthood.rescript_spaces": [6]})
    praying.order("pray")
    for table, move in ((spying, "enhanced build"), (praying, "pray with 0")):
        table.play(move, resolve_chance=False)
        assert table.mover == CHANCE
        table.resolve_chance()
        assert table.table.drawer is None


@pytest.mark.rules("OU-93", "OU-104", "OU-G35")
def test_a_cover_and_a_forced_discard_each_wait_for_chance():
    table = Table(changes={"starting_tactics.*.upper_hourglass": {"discard_tactic": 1}})
    table.own(B, acre=1)
    table.attack("acre", 3)
    for keeping in ("upper", "lower", "lower"):
        table.manoeuvre(keeping)
        assert table.fight.tactic is None
    table.play_first()
    table.play("cancel the upper", resolve_chance=False)
    for _ in range(2):
        assert table.mover == CHANCE
        table.game.resolve_chance(table.state, table.rules, table.ledger)


@pytest.mark.rules("OU-21", "OU-115")
def test_income_waits_for_chance_since_it_turns_up_bishops():
    table = Table()
    table.rule("income_phase")
    assert table.mover == CHANCE and table.table.phase == Phase.INCOME and table.coins() == [4] * 4


@pytest.mark.rules("OU-21", "OU-28", "OU-41")
def test_the_event_and_the_token_each_wait_for_chance():
    table = Table(changes={"saracens.track": ["nothing"] * 5})
    table.income()
    table.table.raid_colour = None
    assert table.mover == CHANCE and not table.table.event
    table.game.resolve_chance(table.state, table.rules, table.ledger)
    assert table.mover == CHANCE and table.table.event and table.table.tokens_turned == 1
    table.game.resolve_chance(table.state, table.rules, table.ledger)
    assert table.is_idle and table.table.tokens_turned == 2


@pytest.mark.rules("OU-G32")
@pytest.mark.parametrize(
    ("word", "offer"),
    [("build", "upgrade"), ("pray", "pray with"), ("muster", "recruit 1"), ("march", "attack")],
)
def test_each_granted_order_is_one_basic_order(word, offer):
    table = Table()
    table.effect(word, 2)
    for _ in range(2):
        assert table.offered(offer) and not table.table.order.is_enhanced
        table.play("pray with 0" if word == "pray" else "finish the order")
    assert table.is_idle and table.table.order.player is None


@pytest.mark.rules("OU-65")
def test_steps_from_a_card_give_their_bonuses():
    table = Table(changes={"sainthood.rescript_spaces": [5, 7, 8]})
    table.effect("steps", 3)
    assert table.players[A].sainthood == 7 and len(table.rescripts()) == 2


@pytest.mark.rules("OU-50", "OU-G32")
@pytest.mark.parametrize(
    ("deed", "order", "moves"),
    [
        ("upgrade", "build", ["upgrade"]),
        ("construct", "build", ["construct"]),
        ("construct", "build", ["unseen"]),
        ("buy_tactic", "muster", ["buy Omen", "discard Levy"]),
        ("buy_tactic", "muster", ["unseen", "discard Levy"]),
        ("muster", "muster", ["recruit 1 unit", "finish the order"]),
        ("attack", "march", ["attack Acre with 3"]),
    ],
)
def test_each_deed_sets_off_the_spy_that_watches_for_it(deed, order, moves):
    table = Table(changes={"spies.mason": {"trigger": deed, "reward": {"coins": 1}}})
    table.stock(Deck.TACTICS, "omen")
    table.plant(B, "mason", A)
    table.order(order)
    for move in moves:
        assert table.players[B].coins == 4
        table.play_first(move)
    assert table.players[B].coins == 5


@pytest.mark.rules("OU-50", "OU-102")
@pytest.mark.parametrize(("attackers", "winner"), [(3, A), (2, C)])
def test_only_the_winner_has_won_a_battle(attackers, winner):
    table = Table(changes={"spies.*.trigger": "win_battle", "spies.*.reward": {"coins": 1}})
    table.own(C, acre=1)
    table.plant(B, "mason", A)
    table.plant(D, "scout", C)
    table.attack("acre", attackers)
    table.fight_on()
    assert (table.players[B].coins, table.players[D].coins) == (
        4 + (winner == A),
        4 + (winner == C),
    )


@pytest.mark.rules("OU-57", "OU-G13")
@pytest.mark.parametrize("move", ["unseen", "construct Palisade"])
def test_a_building_that_is_turned_up_waits_for_chance(move):
    table = Table()
    table.stock(Deck.FREE_BUILDINGS, "palisade")
    table.order("build")
    table.play(move, resolve_chance=False)
    assert table.mover == CHANCE


@pytest.mark.rules("OU-72", "OU-G14")
def test_a_level_2_rescript_is_drawn_by_chance_and_only_if_there_is_one():
    table = Table(changes={"pray.enhanced_bishop_actions": 0})
    table.order("pray", enhanced=True)
    table.play("pray with 0")
    table.play("draw a level-2", resolve_chance=False)
    assert table.mover == CHANCE
    table = Table(changes={"pray.enhanced_bishop_actions": 0})
    table.table.decks[Deck.GREAT_RESCRIPTS].unseen = 0
    table.order("pray", enhanced=True)
    table.play("pray with 0")
    assert table.is_idle
