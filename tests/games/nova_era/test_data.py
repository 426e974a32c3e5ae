"""The cards as data: the checks on any set, other stand-in sets, and cards that a designer adds."""

import re

import pytest

from simkit.data.changes import apply_changes
from simkit.games.nova_era.ledger import Ability
from simkit.games.nova_era.rules.vocabulary import Condition, Gain
from simkit.ledger.events import Event
from simkit.schema.changes import parse_changes
from simkit.schema.errors import BadInput
from simkit.studies.stand_in_sets import draw_stand_ins
from simkit.verify.soundness import play_checked
from simkit.verify.subject import Subject, play
from tests.games.nova_era.logs import logged
from tests.games.nova_era.table import Game, Table, printed, tech, with_cards
from tests.support import shipped


def departures(changes, without=()):
    loaded = shipped("nova-era")
    data = apply_changes(loaded.dataset, parse_changes(changes)).data
    for key in without:
        del data["cards"][key]
    return [f"{one.key}: {one.cause}" for one in loaded.game.check_stand_ins(data)]


@pytest.mark.rules("NE-G23")
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("cards.spears.name=slings", "cards.spears.name: cards.slings has the same name"),
        ("cards.spears.evolves_into=[pikes]", "cards.spears.evolves_into: "),
        ("cards.moses.objective_card=faith", "cards.moses.objective_card: "),
        ("cards.spears.ignores=floods", "cards.spears.ignores: "),
        ("cards.spears.instant={gold=1}", "cards.spears.instant: "),
        ("cards.spears.evolves_into=[tanks]", "cards.spears.evolves_into: tanks is not in"),
        ("cards.optics.evolves_into=[steel]", "cards.optics.evolves_into: steel is not in"),
        ("cards.spears.evolves_into=[steel,steel]", "cards.spears.evolves_into: a card is named"),
        ("cards.spears.makes_obsolete=[slings]", "cards.spears.makes_obsolete: slings is not"),
        ("cards.tanks.makes_obsolete=[moses]", "cards.tanks.makes_obsolete: moses is not"),
        ("cards.moses.objective_card=tanks", "cards.moses.objective_card: nobody can have tanks"),
        ("cards.napoleon.objective_card=moses", "cards.napoleon.objective_card: nobody can"),
        ("cards.slings.era=2", "cards.slings.era: "),
        ("cards.steel.era=1", "cards.steel.era: "),
        ("cards.moses.colour=red", "cards.moses.colour: "),
        ("cards.spears.colour=none", "cards.spears.colour: "),
        ("cards.spears.or_colour=red", "cards.spears.or_colour: "),
        ("cards.steppe.or_colour=red", "cards.steppe.or_colour: "),
        ("cards.steppe.cost=1", "cards.steppe.cost: "),
        ("cards.steppe.needs={purple=1}", "cards.steppe.needs: "),
        ("cards.spears.needs={red=1}", "cards.spears.needs: "),
        ("cards.spears.objective_vp=1", "cards.spears.objective_vp: "),
        ("cards.spears.instant={copy=1}", "cards.spears.instant: "),
        ("cards.moses.production={copy=1}", "cards.moses.production: "),
        ("start.cards_dealt=4", "cards: 4 players need 16"),
        ("start.cards_kept=3", "start.cards_kept: "),
        ("dice.bag.red=2", "dice.bag: "),
        ("dark_age.dice_lost=3", "dark_age.dice_lost: "),
        ("unrest.last_space=6", "unrest.zone_start: "),
        ("disasters.riots.colour=red", "disasters.riots.colour: "),
    ],
)
def test_a_set_that_cannot_be_played_is_refused_by_its_row(change, message):
    with pytest.raises(BadInput, match=re.escape(message)):
        printed(4, [change])


@pytest.mark.rules("NE-G23")
def test_an_objective_may_name_an_evolution_only_if_something_leads_to_it():
    named = {"cards.napoleon.objective_card": "skyscrapers"}
    assert printed(2, named).data["cards"]["napoleon"]["objective_card"] == "skyscrapers"
    with pytest.raises(BadInput, match=r"napoleon\.objective_card: nobody can have skyscrapers"):
        printed(2, named | {"cards.bronze_working.evolves_into": []})


@pytest.mark.rules("NE-G23")
@pytest.mark.parametrize(
    ("changes", "without", "message"),
    [
        (["cards.*.ignores=none"], [], "disasters.decline: no card ignores Decline"),
        (["cards.spears.cost=3"], [], "red has 8 cards that cost 33 in all (spears, "),
        (["cards.spears.colour=blue"], [], "among the technologies of era 1, blue has 9 cards"),
        (["cards.philosophy.cost=4"], [], "cards.philosophy.cost: the printed card has 5"),
        (["cards.tanks.cost=12"], [], "cards.tanks.cost: in this deck it must be 6 to 11"),
        (["cards.moses.objective_vp=3"], [], "cards.moses.objective_vp: "),
        (["cards.steppe.needs={red=1}"], [], "cards.steppe.needs: "),
        (["layout.four.columns=8"], [], "layout.four: the technologies of era 1 fill only 28"),
        (["cards.julius_caesar.objective_condition=most_blue"], [], "cards.julius_caesar: "),
        (["dice.bag.black=4"], [], "dice.bag: the printed game has 15 dice"),
        (["unrest.last_space=12"], [], "unrest.zone_start: the printed zone has 3 spaces"),
        ([], ["cleopatra"], "cards.cleopatra: the printed game has this card"),
        ([], ["slings"], "cards.crossbows: one card must evolve into it, not 0"),
    ],
)
def test_a_playable_set_that_leaves_what_is_known_is_reported(changes, without, message):
    assert [line for line in departures(changes, without) if message in line]


def test_removing_a_row_names_the_rows_that_still_refer_to_it():
    dataset = shipped("nova-era").dataset
    values = {k: v for k, v in dataset.values.items() if not k.startswith("cards.pillage.")}
    with pytest.raises(BadInput, match=re.escape("cards.feudalism.makes_obsolete: ")):
        Game(2, dataset=dataset.with_values(values))


@pytest.mark.rules("NE-104")
def test_an_erratum_is_a_change_to_a_row():
    table = Table(changes={"cards.red_1.cost": 1, "cards.red_1.instant": {"vp": 2}})
    table.show("red_1")
    table.spend("red 1")
    table.play("develop red_1")
    assert table.vp() == [2, 0]


@pytest.mark.rules("NE-G24")
def test_greedy_plays_every_card_and_uses_every_effect():
    subject = Subject(shipped("nova-era"), 4)
    match, cards = (
        subject.match(subject.mixed_bots[:1], checked=True),
        subject.dataset.data["cards"],
    )
    played, declared = play(match, range(600)), match.setting.ledger.declarations.all(Event)
    seen = {
        f"{event.name}.{list(event.items)[row]}"
        for event in declared
        for row in set(logged(match, played, event.name)["subject"].tolist())
    }
    expected = [
        *(f"effect.{word}" for word in Gain.words()),
        *(f"ability.{word}" for word in Ability.words()),
        *(f"card_played.{key}" for key in cards),
        *(f"card_produced.{key}" for key, card in cards.items() if card["production"]),
        *(f"card_scored.{key}" for key, card in cards.items() if card["objective_vp"]),
    ]
    assert [name for name in expected if name not in seen] == []
    used = {card[one] for card in cards.values() for one in card if one.endswith("_condition")}
    assert used == set(Condition.words())


def test_rows_can_be_added_up_to_twice_the_set():
    """The last rows lie beyond what one argument of a move can number."""
    cards = shipped("nova-era").dataset.data["cards"]
    rows = {f"{key}_again": card | {"name": f"{card['name']} II"} for key, card in cards.items()}
    rows["fair"] = tech(
        "yellow", 1, instant={"retire": 1, "any": 2}, instant_condition="most_yellow"
    )
    subject = Subject(shipped("nova-era"), 4).with_data(with_cards(rows, keep=True))
    seen = play_checked(subject, 300)
    assert seen["card_played.fair"] and seen["card_played.napoleon_again"]
    crowd = {f"extra_{number}": tech() for number in range(35)}
    with pytest.raises(BadInput, match="the technologies of era 1 are 63"):
        Game(2, dataset=with_cards(crowd, keep=True))


def test_drawn_sets_keep_the_constraints_and_differ_in_structure():
    loaded, shapes = shipped("nova-era"), set()
    for seed in range(12):
        data = draw_stand_ins(loaded.game, loaded.dataset, seed).data
        assert [*loaded.game.check(data, 4), *loaded.game.check_stand_ins(data)] == []
        cards = data["cards"].values()
        shapes.add((len(cards), sum(card["colour"] == "purple" for card in cards)))
    assert len(shapes) > 5
