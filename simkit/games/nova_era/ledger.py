"""What Nova Era records for analysis."""

from collections.abc import Iterator
from typing import Annotated

from simkit.kernel import (
    Channel,
    Counter,
    Data,
    Events,
    GameLedger,
    Int8,
    Int32,
    Landmark,
    Record,
    Rows,
    Score,
    Seats,
    Track,
    Trait,
    Words,
)

from .rules.vocabulary import Colour, DieColour, Gain

MANY_CIVIL_WARS = 3
_ORDINALS = ("first", "second", "third", "fourth")


class Action(Words):
    DEVELOP, EXPAND, RESEARCH, ENLIST, REDUCE_UNREST, GAIN_RESOURCES, REPAIR = range(7)


class Ability(Words):
    FLIP, IGNORE_DISASTER, DISCOUNT = range(3)


class Origin(Words):
    VARIETY, MAJORITY, OBJECTIVES, CARD_EFFECTS, UPGRADES, RESOURCES = range(6)


class Cause(Words):
    DISASTER, CIVIL_WAR, CARD_EFFECT, OBSOLESCENCE = range(4)


class From(Words):
    DISPLAY, OFFER, STARTING_HAND, RESEARCH, EVOLUTION, GRANT = range(6)


class Mood(Words):
    CALM, IN_UNREST = range(2)


def starting_cards(data: Data) -> dict[str, str]:
    return {key: card["name"] for key, card in data["cards"].items() if card["deck"] == "start"}


def war_counts(data: Data) -> dict[str, str]:
    return {"none": "None", "one": "One", "two": "Two", "more": "Three or more"}


def rounds(data: Data) -> dict[str, str]:
    last = data["eras"] * data["rounds_per_era"]
    return {f"round_{number}": f"Round {number}" for number in range(1, last + 1)}


def strikes(data: Data) -> dict[str, str]:
    return {
        f"{key}_{round_key}": f"{disaster['name']} ({disaster['colour']}), {name.lower()}"
        for key, disaster in data["disasters"].items()
        for round_key, name in rounds(data).items()
    }


def pickers(data: Data) -> dict[str, str]:
    return {place: f"Picks {place}" for place in _ORDINALS}


def actors(data: Data) -> dict[str, str]:
    return {place: f"Acts {place}" for place in _ORDINALS}


def unrest_spaces(data: Data) -> Iterator[Landmark]:
    unrest = data["unrest"]
    yield Landmark("Unrest zone", unrest["zone_start"])
    yield Landmark("Civil War", unrest["last_space"])


class PlayerLedger(Record):
    first_card: Annotated[Int8, Trait("First starting card dealt", starting_cards)]
    second_card: Annotated[Int8, Trait("Second starting card dealt", starting_cards)]
    wars: Annotated[Int8, Trait("Number of Civil Wars", war_counts, outcome=True)]

    points: Annotated[list[Int32], Origin, Score("Points: {}")]

    era_1: Annotated[list[Int32], Origin, Counter("Points in era I: {}")]
    era_2: Annotated[list[Int32], Origin, Counter("Points in era II: {}")]
    era_3: Annotated[list[Int32], Origin, Counter("Points in era III: {}")]
    actions: Annotated[list[Int32], Action, Counter("Actions: {}")]
    dice: Annotated[list[Int32], DieColour, Counter("Dice picked: {}")]
    pips_picked: Annotated[Int32, Counter("Pips picked")]
    pips_wasted: Annotated[Int32, Counter("Pips spent for nothing")]
    unrest_gained: Annotated[Int32, Counter("Unrest gained")]
    unrest_shed: Annotated[Int32, Counter("Unrest shed, without Civil Wars")]
    final_unrest: Annotated[Int32, Counter("Final unrest")]
    drops: Annotated[Int32, Counter("Rounds with an unrest drop")]
    civil_wars: Annotated[Int32, Counter("Civil Wars")]
    played: Annotated[list[Int32], Colour, Counter("Cards played: {}")]
    played_from: Annotated[list[Int32], From, Counter("Cards played, by origin: {}")]
    damaged: Annotated[list[Int32], Cause, Counter("Cards damaged: {}")]
    repaired: Annotated[Int32, Counter("Cards repaired")]
    lost: Annotated[list[Int32], Cause, Counter("Cards lost: {}")]
    evolutions_taken: Annotated[Int32, Counter("Evolutions taken")]
    cards_left: Annotated[Int32, Counter("Cards left in hand")]
    resources_gained: Annotated[Int32, Counter("Resources gained, with the start")]
    resources_spent: Annotated[Int32, Counter("Resources spent or lost")]
    resources_left: Annotated[Int32, Counter("Resources left")]


class Ledger(GameLedger):
    disasters: Annotated[list[Int32], Rows("disasters", 4), Counter("Disasters: {}")]
    disaster_choices: Annotated[Int32, Counter("Rounds in which the last pick decides a disaster")]
    dark_age_rounds: Annotated[Int32, Counter("Dark Age rounds")]
    players: Annotated[list[PlayerLedger], Seats(4)]

    disaster: Annotated[Channel, Events("Struck", strikes, group="disasters_by_round")]
    dark_age: Annotated[Channel, Events("Dark Age", rounds, group="dark_ages")]

    pick_unrest: Annotated[
        Channel, Events("Took unrest from the pick", pickers, amount="Unrest", group="pick_order")
    ]
    pick_total: Annotated[Channel, Events("Picked", pickers, amount="Total", group="pick_order")]
    pick_gain: Annotated[
        Channel, Events("Played a round", pickers, amount="Score gained", group="pick_order")
    ]
    acting_card: Annotated[
        Channel,
        Events("Took a card from the table", actors, amount="Its cost", group="acting_order"),
    ]
    acting_gain: Annotated[
        Channel, Events("Played a round", actors, amount="Score gained", group="acting_order")
    ]

    die_rolled: Annotated[Channel, Events("Rolled", DieColour, "offered", "Value", "dice")]
    die_picked: Annotated[Channel, Events("Picked", DieColour, "taken", "Value", "dice")]

    # A starting card or an evolution is offered as it reaches a hand, and taken when played.
    card_offered: Annotated[Channel, Events("Offered", "cards", "offered")]
    card_taken: Annotated[Channel, Events("Taken", "cards", "taken", "Round")]
    card_researched: Annotated[Channel, Events("Researched", "cards", amount="Round")]
    card_played: Annotated[Channel, Events("Played", "cards", amount="Round")]
    card_produced: Annotated[Channel, Events("Produced", "cards")]
    card_scored: Annotated[Channel, Events("Objective met", "cards", amount="VP")]
    card_damaged: Annotated[Channel, Events("Damaged", "cards")]
    card_lost: Annotated[Channel, Events("Lost", "cards")]
    effect: Annotated[Channel, Events("Triggered", Gain, amount="Amount", group="card_effects")]
    ability: Annotated[Channel, Events("Used", Ability, group="ongoing_effects")]

    score: Annotated[Channel, Track("Score if the game ended", shows_lead=True)]
    unrest: Annotated[Channel, Track("Unrest", zones=Mood, landmarks=unrest_spaces)]
