from collections import Counter

import pytest

from simkit.games.outremer.rules.vocabulary import Deck, Good, Stage
from tests.games.outremer.table import SARACENS, STATES, A, B, C, D, Table, printed

FIXED = {"traits.state": STATES}
CENTRAL = {"aleppo", "raqqa", "homs", "damascus", "bosra"}


def states_of(table):
    return [player.state.id for player in table.players]


@pytest.mark.rules("OU-1", "OU-12", "OU-13", "OU-14", "OU-16", "OU-18", "OU-X1")
def test_the_four_player_set_up():
    table = printed(changes={"traits.state": ["edessa", "tripoli", "jerusalem", "antioch"]})
    assert [table.city(key).owner for key in STATES] == [C, D, B, A]
    assert table.units("jerusalem") == [4] and table.players[C].reserve == 16
    assert table.turn_order()[0] == C and len({one.sainthood for one in table.players}) == 4
    assert table.goods(B) == {"wood": 1} and table.goods(A) == {"steel": 1} and not table.spent(B)
    walls = {key: table.city(key).walls for key in table.data["cities"]}
    assert walls == dict.fromkeys(walls, 2) | {"homs": 3} | dict.fromkeys(STATES, 1)
    assert table.city("tortosa").colour == table.city("damascus").colour == Good.STEEL


@pytest.mark.rules("OU-16")
def test_each_state_has_its_own_units_and_coins():
    table = printed(changes=FIXED | {"states.antioch.coins": 6, "states.tripoli.units": 3})
    assert table.coins() == [4, 6, 4, 4] and table.units(*STATES) == [4, 4, 3, 4]


@pytest.mark.rules("OU-15", "OU-19", "OU-23")
def test_saracens_hold_every_other_city():
    table = printed()
    for key in table.data["cities"].keys() - set(STATES):
        assert (table.city(key).owner, table.city(key).units) == (SARACENS, 1 + (key in CENTRAL))
    assert {table.city(key).level for key in table.data["cities"]} == {1}
    assert table.fight.stage == Stage.PEACE


@pytest.mark.rules("OU-5", "OU-6", "OU-7")
def test_markets_hold_cards_of_their_levels():
    table = printed()
    for deck, name, size, levels in (
        (Deck.FREE_BUILDINGS, "buildings", 1, {0}),
        (Deck.BUILDINGS, "buildings", 5, {1, 2}),
        (Deck.GREAT_BUILDINGS, "buildings", 3, {4}),
        (Deck.TACTICS, "tactics", 5, {1, 2}),
        (Deck.GREAT_TACTICS, "tactics", 3, {4}),
    ):
        cards, market = table.data[name], table.market(deck)
        whole = {key for key, card in cards.items() if sum(card["cost"].values()) in levels}
        assert len(market) == size
        assert market | table.ids(name, table.table.decks[deck].unseen) == whole


@pytest.mark.rules("OU-4")
def test_the_face_down_decks_are_shuffled_and_apart():
    drawn = []
    for seed in range(5):
        table = Table(seed=seed)
        table.effect("rescript")
        table.effect("spy")
        drawn.append((*table.rescripts(), table.players[A].hand.secret[Deck.SPIES]))
        assert table.data["rescripts"][drawn[-1][0]]["level"] == 1
    assert all(len(set(cards)) > 1 for cards in zip(*drawn, strict=True))


@pytest.mark.rules("OU-8", "OU-9", "OU-11", "OU-17", "OU-20")
def test_what_each_player_starts_with():
    table = Table()
    for seat, state in enumerate(STATES):
        assert table.hand(seat) == {"charge", "feint", "levy", "relief", "harry"}
        assert table.governor(state) == f"lord_of_{state}"
        assert table.bishops(seat) == [(state, 1)]
        assert table.players[seat].spies_on.values() == [None] * 4
    assert len({player.bull for player in table.players}) == 4
    assert len(table.offered("plan a basic")) == 4
    market = table.market(Deck.GOVERNORS)
    assert len(market) == 5 and not any(key.startswith("lord_of") for key in market)


@pytest.mark.rules("OU-10", "OU-G36")
def test_experts_keep_one_of_two_governors_from_the_whole_deck():
    table = printed(changes=FIXED | {"expert.governors": True})
    pile, drawn = table.table.decks[Deck.GOVERNORS], table.players[A].hand.secret[Deck.GOVERNORS]
    assert (pile.unseen | pile.market).bit_count() == 20 and table.governor("jerusalem") is None
    assert table.mover == A and len(table.moves()) == 2
    table.play_first()
    assert {table.governor("jerusalem"), *table.returned(Deck.GOVERNORS)} == table.ids(
        "governors", drawn
    )
    table.play_first("take", "take", "take")
    table.check_invariants()
    assert table.is_idle


@pytest.mark.rules("OU-11", "OU-G36")
def test_experts_keep_one_of_two_bulls():
    table = printed(changes={"expert.bulls": True})
    first, second = table.moves()
    table.play(second)
    assert table.data.name("bulls", table.players[A].bull) in second != first
    assert table.mover == B and table.table.decks[Deck.BULLS].returned == 0


@pytest.mark.rules("OU-G1")
@pytest.mark.parametrize(("players", "left_out"), [(2, {"edessa", "tripoli"}), (3, {"tripoli"})])
def test_unused_capitals_are_saracen(players, left_out):
    table = printed(players)
    assert set(states_of(table)) == set(STATES) - left_out
    for key in left_out:
        city = table.city(key)
        assert (city.owner, city.units, city.walls, city.governor) == (SARACENS, 2, 2, None)
        assert f"lord_of_{key}" not in table.ids(
            "governors", table.table.decks[Deck.GOVERNORS].unseen
        )
    assert players in table.game.unofficial_players and 4 not in table.game.unofficial_players


@pytest.mark.rules("OU-1", "OU-G34")
def test_seats_can_choose_their_states():
    table = printed(changes={"traits.state": "rules"})
    for seat, state in enumerate(["Tripoli", "Edessa", "Jerusalem", "Antioch"]):
        assert table.mover == seat and len(table.moves()) == 4 - seat
        table.play(f"take {state}")
    assert table.turn_order() == [C, D, A, B] and table.city("edessa").owner == B
    table.check_invariants()


def start_of(table, seat):
    player = table.players[seat]
    capital = player.capital.id
    return {
        "capital": capital,
        "good": next(iter(table.goods(seat))),
        "starting_units": table.city(capital).units,
        "starting_coins": player.coins,
        "sainthood_start": player.sainthood,
    }


@pytest.mark.rules("OU-G34")
@pytest.mark.parametrize(
    ("trait", "of_edessa"),
    {
        **{"capital": "edessa", "good": "steel", "sainthood_start": 1},
        **{"starting_units": 5, "starting_coins": 2},
    }.items(),
)
def test_one_part_of_a_start_is_set_apart_from_the_others(trait, of_edessa):
    changes = FIXED | {"states.edessa.units": 5, "states.edessa.coins": 2}
    own = start_of(printed(changes=changes), A)
    table = printed(changes=changes | {f"traits.{trait}": STATES[::-1]})
    assert start_of(table, A) == own | {trait: of_edessa} != own
    assert table.data.ids("states")[getattr(table.ledger.players[A], trait)] == "edessa"
    table.check_invariants()


@pytest.mark.rules("OU-2", "OU-3")
def test_events_and_raid_tokens_are_drawn_without_replacement():
    openings = set()
    for seed in range(3):
        table = Table(2, {"saracens.track": ["nothing"] * 5, "capital_wall": 10}, seed)
        colours = []
        while table.mover >= 0:
            colours.append(table.table.raid_colour)
            table.idle_round()
        events = [event for _, event, _ in table.logged("event_revealed")]
        assert len(set(events)) == 6 and colours[5] is None
        assert None not in colours[:5] and max(Counter(colours).values()) == 2
        openings.add((tuple(events), tuple(colours)))
    assert len(openings) == 3
