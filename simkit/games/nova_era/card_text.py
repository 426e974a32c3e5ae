"""Cards, disasters and dice, read out."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

from .rules.vocabulary import Colour, Condition, DieColour, Flips, Gain

if TYPE_CHECKING:
    from .rules.components import Card, Disaster

_EFFECTS = {
    Gain.VP: "+{} VP",
    Gain.ANY: "+{} of any resource",
    Gain.PAY: "return {} of any resource",
    Gain.LESS_UNREST: "-{} unrest",
    Gain.MORE_UNREST: "+{} unrest",
    Gain.RIVALS_RETURN: "each opponent returns {} of any resource",
    Gain.RIVALS_DAMAGE: "each opponent damages {} of their cards",
    Gain.DAMAGE: "damage {} of your cards",
    Gain.RETIRE: "send {} of your cards to the past",
    Gain.REPAIR: "repair up to {}",
    Gain.COPY: "copy an opponent's personality",
}


def dice_text(dice: Iterable[tuple[DieColour, int]]) -> str:
    return ", ".join(f"{colour.word} {value}" for colour, value in dice) or "none"


def card_text(card: "Card") -> str:
    return " ".join(f"{one[0].upper()}{one[1:]}." for one in (_price(card), *_abilities(card)))


def disaster_text(disaster: "Disaster", retires: bool) -> str:
    otherwise = ", or with none sends another technology or territory to the past" * retires
    strikes = f"each player damages an active {disaster.colour.word} card{otherwise}"
    return f"When its track reaches {disaster.last_space}, {strikes}."


def instant_note(card: "Card") -> str:
    text = _effects("instant", card.instant, card.instant_condition)
    return text and f" ({text})"


def production_text(card: "Card") -> str:
    return _effects("production", card.production, card.production_condition)


def _effects(timing: str, effects: Iterable[tuple[Gain, int]], condition: Condition) -> str:
    parts = ", ".join(_EFFECTS.get(gain, f"+{{}} {gain.word}").format(n) for gain, n in effects)
    return parts and f"{timing}{_condition(condition)}: {parts}"


def _counts(counts: Mapping[Colour, int]) -> str:
    return " and ".join(f"{count} {colour.word}" for colour, count in counts.items() if count)


def _price(card: "Card") -> str:
    if card.is_territory:
        return f"territory, needs {_counts(card.needs) or 'nothing'}"
    if card.is_personality:
        return f"personality, costs {card.cost} in unrest or black pips"
    return f"{' or '.join(one.colour.word for one in card.paid_in)}, costs {card.cost}"


def _condition(condition: Condition) -> str:
    how, _, subject = condition.word.partition("_")
    return {"always": "", "most": f" with the most {subject}", "per": f" per {subject} card"}[how]


def _abilities(card: "Card") -> Iterator[str]:
    instant = _effects("instant", card.instant, card.instant_condition)
    yield from filter(None, (instant, production_text(card)))
    if card.flips is not None:
        yield f"once a round, flip {'a ' * (card.flips != Flips.ANY)}{card.flips.word} die"
    if card.ignores:
        yield f"ignore {card.ignores}"
    yield from (f"{it.word} technologies cost {n} less" for it, n in card.discount.items() if n)
    if card.objective_vp:
        needs = [_counts(card.objective_needs), str(card.objective_card or "")]
        asked = f" for {' and '.join(filter(None, needs))}" if any(needs) else ""
        yield f"objective: {card.objective_vp} VP{_condition(card.objective_condition)}{asked}"
    if card.evolves_into:
        yield f"evolves into {' and '.join(map(str, card.evolves_into))}"
    if card.makes_obsolete:
        yield f"makes {' and '.join(map(str, card.makes_obsolete))} obsolete"
