"""Why a data set cannot be played (NE-G23). Each fault is named by the value or row to blame."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import chain
from typing import Any

from simkit.kernel import Data, Problem

from ..rules.components import MOST_ACTIONS, MOST_IN_A_DECK
from ..rules.moves import MOVES
from ..rules.vocabulary import Resource

Row = Mapping[str, Any]

TECHNOLOGY_COLOURS = tuple(one.colour.word for one in Resource)
_KINDS = [re.sub(r"\B([A-Z])", r"_\1", move.__name__).lower() for move in MOVES]
_OBJECTIVE = ("objective_vp", "objective_needs", "objective_card", "objective_condition")


def check(data: Data, players: int) -> Iterator[Problem]:
    yield from _check_board(data, players)
    yield from _check_start(data, players)
    yield from _check_names(data)
    for key, card in data["cards"].items():
        faults = chain(_kind_faults(card), _effect_faults(card), _link_faults(data["cards"], card))
        yield from (Problem(f"cards.{key}.{column}", cause) for column, cause in faults)


def says(card: Row, column: str) -> bool:
    """Whether a cell holds anything."""
    cell = card[column]
    return any(cell.values()) if isinstance(cell, dict) else cell not in (0, [], "none", "always")


def _check_board(data: Data, players: int) -> Iterator[Problem]:
    dice, unrest = data["dice"], data["unrest"]
    if sum(dice["bag"].values()) < (needed := (players + 1) * dice["in_a_zone"]):
        yield Problem("dice.bag", f"the zones of {players} players need {needed} dice")
    if data["eras"] * data["rounds_per_era"] * dice["in_a_zone"] > MOST_ACTIONS:
        yield Problem("rounds_per_era", f"a player can have at most {MOST_ACTIONS} dice in a game")
    if data["dark_age"]["dice_lost"] >= dice["in_a_zone"]:
        yield Problem("dark_age.dice_lost", "a player must be left at least one die")
    if unrest["zone_start"] > unrest["last_space"]:
        yield Problem("unrest.zone_start", "the zone cannot start beyond unrest.last_space")
    colours = [disaster["colour"] for disaster in data["disasters"].values()]
    if len(colours) != len(TECHNOLOGY_COLOURS):
        yield Problem("disasters", f"there must be {len(TECHNOLOGY_COLOURS)}")
    for key, disaster in data["disasters"].items():
        if disaster["colour"] == "black" or colours.count(disaster["colour"]) > 1:
            yield Problem(f"disasters.{key}.colour", "each needs its own colour, other than black")


def _check_start(data: Data, players: int) -> Iterator[Problem]:
    start, traits = data["start"], data["traits"]
    sizes = Counter((card["deck"], card["era"]) for card in data["cards"].values())
    for (deck, era), size in sizes.items():
        if size > MOST_IN_A_DECK:
            cause = f"the {deck} of era {era} are {size}, and {MOST_IN_A_DECK} is the most"
            yield Problem("cards", cause)
    if sizes["start", 1] < (needed := players * start["cards_dealt"]):
        yield Problem("cards", f"{players} players need {needed} cards in the start deck")
    if start["cards_kept"] > start["cards_dealt"]:
        yield Problem("start.cards_kept", "more cannot be kept than are dealt")
    first, second = traits["first_card"], traits["second_card"]
    if isinstance(first, list) and isinstance(second, list):
        for card in first[:players]:
            if card in second[:players]:
                yield Problem("traits.second_card", f"{card} is someone's first card")


def _check_names(data: Data) -> Iterator[Problem]:
    seen: dict[str, str] = {}
    for key, card in data["cards"].items():
        first = seen.setdefault(card["name"].strip().casefold(), key)
        if first != key:
            yield Problem(f"cards.{key}.name", f"cards.{first} has the same name")
        if key in ("none", *_KINDS):
            yield Problem(f"cards.{key}", "this id means no card, or a kind of action")


def _kind_faults(card: Row) -> Iterator[tuple[str, str]]:
    deck, colour = card["deck"], card["colour"]
    if deck == "start" and card["era"] != 1:
        yield "era", "a starting card is of era 1"
    if deck == "evolutions" and card["era"] == 1:
        yield "era", "an evolution is of the era that it enters, 2 or 3"
    if (deck == "personalities") != (colour == "none"):
        yield "colour", 'a personality has the colour "none", and no other card does'
    colours = {colour, card["or_colour"]}
    if says(card, "or_colour") and (len(colours) < 2 or colours - set(TECHNOLOGY_COLOURS)):
        yield "or_colour", "a second colour is for a technology, and is another of its four"
    if colour == "purple" and card["cost"]:
        yield "cost", "a territory has needs, and no cost"
    if colour != "purple" and says(card, "needs"):
        yield "needs", "only a territory has these; an objective's go in objective_needs"
    for column in ("needs", "discount"):
        if card[column].get("purple"):
            yield column, "this counts technologies, which are never purple"


def _effect_faults(card: Row) -> Iterator[tuple[str, str]]:
    is_personality = card["deck"] == "personalities"
    for column in _OBJECTIVE:
        if says(card, column) and not is_personality:
            yield column, "only a personality has an objective"
    if card["production"].get("copy"):
        yield "production", "copy is an instant effect"
    if card["instant"].get("copy") and not is_personality:
        yield "instant", "only a personality can copy another"


def _link_faults(cards: Mapping[str, Row], card: Row) -> Iterator[tuple[str, str]]:
    for column in ("evolves_into", "makes_obsolete"):
        if len(set(card[column])) < len(card[column]):
            yield column, "a card is named twice"
    for key in card["evolves_into"]:
        if cards[key]["deck"] != "evolutions" or cards[key]["era"] <= card["era"]:
            yield "evolves_into", f"{key} is not in the evolutions of a later era"
    for key in card["makes_obsolete"]:
        if cards[key]["era"] >= card["era"] or cards[key]["deck"] == "personalities":
            yield "makes_obsolete", f"{key} is not a technology or territory of an earlier era"
    key = card["objective_card"]
    if key != "none" and not _is_reachable(cards, key, card["era"]):
        yield "objective_card", f"nobody can have {key} in play by era {card['era']}"


def _is_reachable(cards: Mapping[str, Row], key: str, era: int) -> bool:
    card = cards[key]
    if card["deck"] == "personalities":
        return bool(card["era"] == era)
    if card["era"] > era:
        return False
    return card["deck"] != "evolutions" or any(
        key in parent["evolves_into"] and _is_reachable(cards, other, card["era"] - 1)
        for other, parent in cards.items()
    )
