"""A card's row, read out as its text."""

from collections.abc import Iterator, Mapping
from typing import Any

from simkit.kernel import Data

ERA_NAMES = ("I", "II", "III")

_EFFECTS = {
    "vp": "+{} VP",
    "any": "+{} of any resource",
    "pay": "return {} of any resource",
    "less_unrest": "-{} unrest",
    "more_unrest": "+{} unrest",
    "rivals_return": "each opponent returns {} of any resource",
    "rivals_damage": "each opponent damages {} of their cards",
    "damage": "damage {} of your cards",
    "retire": "send {} of your cards to the past",
    "repair": "repair up to {}",
    "copy": "copy an opponent's personality",
}


def card_text(data: Data, row: int) -> str:
    card = list(data["cards"].values())[row]
    return f"{card['name']} ({'; '.join([_price(card), *_abilities(data, card)])})"


def _counts(counts: Mapping[str, int]) -> str:
    return " and ".join(f"{count} {colour}" for colour, count in counts.items() if count)


def _price(card: Mapping[str, Any]) -> str:
    if card["colour"] == "none":
        return f"personality {card['cost']}"
    if card["colour"] == "purple":
        return f"territory, needs {_counts(card['needs']) or 'nothing'}"
    other = "" if card["or_colour"] == "none" else f" or {card['or_colour']}"
    return f"{card['colour']}{other} {card['cost']}"


def _condition(word: str) -> str:
    how, _, subject = word.partition("_")
    return {"always": "", "most": f" with the most {subject}", "per": f" per {subject} card"}[how]


def _abilities(data: Data, card: Mapping[str, Any]) -> Iterator[str]:
    names = data.names("cards")
    for timing in ("instant", "production"):
        parts = [
            _EFFECTS.get(word, f"+{{}} {word}").format(amount)
            for word, amount in card[timing].items()
            if amount
        ]
        if parts:
            yield f"{timing}{_condition(card[timing + '_condition'])}: {', '.join(parts)}"
    if card["flips"] != "none":
        yield f"once a round, flip {'any' if card['flips'] == 'any' else 'a ' + card['flips']} die"
    if card["ignores"] != "none":
        yield f"ignore {data['disasters'][card['ignores']]['name']}"
    if discount := _counts(card["discount"]):
        yield f"technologies cost {discount} less"
    if card["objective_vp"]:
        needs = [_counts(card["objective_needs"]), names.get(card["objective_card"], "")]
        asked = f" for {' and '.join(filter(None, needs))}" if any(needs) else ""
        condition = _condition(card["objective_condition"])
        yield f"objective: {card['objective_vp']} VP{condition}{asked}"
    for column in ("evolves_into", "makes_obsolete"):
        if card[column]:
            yield f"{column.replace('_', ' ')} {' and '.join(names[key] for key in card[column])}"
