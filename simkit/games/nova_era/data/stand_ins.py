"""Draws another set of stand-ins: the tracks, the layout, and all nine decks with their links.

The named cards keep their rows and what is known of them. Every other card is made anew.
"""

import copy
from random import Random
from typing import Any

from simkit.kernel import Data

from ..rules.vocabulary import ERA_NAMES, Resource
from .playable import TECHNOLOGY_COLOURS
from .stand_in_limits import KNOWN, LIMITS, ZONE_SPACES

Card = dict[str, Any]
Cards = dict[str, Card]

_BLANK: Card = {
    **dict.fromkeys(("colour", "or_colour", "flips", "ignores", "objective_card"), "none"),
    **dict.fromkeys(("instant_condition", "production_condition", "objective_condition"), "always"),
    **dict.fromkeys(("cost", "objective_vp"), 0),
    **{column: {} for column in ("needs", "instant", "production", "discount", "objective_needs")},
    **{column: [] for column in ("evolves_into", "makes_obsolete")},
}
_SHAPES = {
    # Cards of each colour, pairs of two-colour cards, and territories.
    ("start", 1): [(3, 0, 0)],
    ("technologies", 1): [(6, 2, 0)],
    ("technologies", 2): [(5, 1, 6), (5, 2, 4), (6, 0, 4)],
    ("technologies", 3): [(5, 1, 6), (5, 2, 4), (6, 0, 4)],
    ("evolutions", 2): [(3, 0, 2), (3, 0, 3), (3, 0, 4)],
    ("evolutions", 3): [(3, 0, 1), (3, 0, 2), (3, 0, 3)],
}
_OBJECTIVES: dict[str, list[Card]] = {
    "moses": [{"objective_vp": 1}, {"objective_vp": 2}],
    "julius_caesar": [
        {"objective_vp": 1, "objective_condition": "per_red"},
        {"objective_vp": 2, "objective_condition": "most_red"},
        {"objective_vp": 2, "objective_needs": {"red": 2}},
    ],
}
_PERSONALITIES = 10
_EVOLVING_START_CARDS = 6
_OBSOLETING = 9


def draw_stand_ins(data: Data, random: Random) -> None:
    _draw_board(data, random)
    cards: Cards = {}
    for deck, era in LIMITS:
        rows = _personalities(era, random) if deck == "personalities" else _deck(deck, era, random)
        for number, row in enumerate(rows, start=1):
            name = f"Invented {deck} {ERA_NAMES[era - 1]}-{number}"
            card = {"name": name, "deck": deck, "era": era, **copy.deepcopy(_BLANK), **row}
            cards[f"{deck}_{era}_{number}"] = card
    cards = _with_named_cards(cards, data, random)
    for key, card in cards.items():
        _draw_abilities(key, card, random)
    _draw_immunities(cards, data, random)
    _draw_evolutions(cards, random)
    _draw_obsolescence(cards, random)
    for key, cells in KNOWN.items():
        cards[key].update(copy.deepcopy(cells))
    data["cards"] = cards


def _draw_board(data: Data, random: Random) -> None:
    length, colours = random.randint(8, 14), random.sample(TECHNOLOGY_COLOURS, 4)
    for disaster, colour in zip(data["disasters"].values(), colours, strict=True):
        disaster.update(colour=colour, last_space=length)
    data["dark_age"]["last_space"] = random.randint(8, 14)
    war = random.randint(8, 13)
    data["unrest"].update(last_space=war, zone_start=war - ZONE_SPACES)
    offers = random.choice([(6, 8), (5, 6)])
    data["layout"]["three"]["personalities"], data["layout"]["four"]["personalities"] = offers
    data["layout"]["three"]["columns"] = random.randint(5, 6)
    data["layout"]["four"]["columns"] = random.randint(6, 7)


def _spread(total: int, random: Random) -> dict[str, int]:
    """So many cards, of up to three colours."""
    colours = random.choices(random.sample(TECHNOLOGY_COLOURS, 3), k=total)
    return {colour: colours.count(colour) for colour in TECHNOLOGY_COLOURS if colour in colours}


def _deck(deck: str, era: int, random: Random) -> list[Card]:
    """Every colour has the same costs."""
    limits, (each, pairs, territories) = LIMITS[deck, era], random.choice(_SHAPES[deck, era])
    costs = [random.randint(*limits.cost) for _ in range(each)]
    if (deck, era) == ("technologies", 1):
        costs[:3] = 2, KNOWN["philosophy"]["cost"], 6
    rows: list[Card] = [{"colour": one, "cost": n} for one in TECHNOLOGY_COLOURS for n in costs]
    for _ in range(pairs):
        colours, cost = random.sample(TECHNOLOGY_COLOURS, 4), random.randint(*limits.cost)
        rows += [{"colour": colours[n], "or_colour": colours[n + 1], "cost": cost} for n in (0, 2)]
    for _ in range(territories):
        rows.append({"colour": "purple", "needs": _spread(random.randint(*limits.needs), random)})
    return rows


def _personalities(era: int, random: Random) -> list[Card]:
    limits = LIMITS["personalities", era]
    rows: list[Card] = [{"cost": random.randint(*limits.cost)} for _ in range(_PERSONALITIES)]
    for row in rows[: random.randint(7, 9)]:
        row["objective_vp"] = points = random.randint(*limits.objective_vp)
        if random.random() < 0.6:
            row["objective_needs"] = _spread(points + random.randint(1, 2), random)
        else:
            subjects = [*TECHNOLOGY_COLOURS, "resources", *["purple"] * (era > 1)]
            row["objective_condition"] = f"most_{random.choice(subjects)}"
    return rows


def _with_named_cards(cards: Cards, data: Data, random: Random) -> Cards:
    """Each takes over a row of its deck that fits what is known of it."""
    keys = dict(zip(cards, cards, strict=True))
    for key, cells in KNOWN.items():
        if key not in data["cards"]:
            raise ValueError(f"cards.{key} is missing, and the printed game has it")
        wanted = {column: data["cards"][key][column] for column in ("deck", "era")}
        wanted |= {column: cells[column] for column in cells.keys() & {"colour", "cost"}}
        fitting = [
            row
            for row, card in cards.items()
            if keys[row] == row and wanted.items() <= card.items() and _is_plain(card)
        ]
        if not fitting:
            raise ValueError(f"cards.{key} does not fit the deck that it is in")
        row = random.choice(fitting)
        keys[row], cards[row]["name"] = key, data["cards"][key]["name"]
        if key in _OBJECTIVES:
            cards[row].update(objective_needs={}, objective_condition="always")
            cards[row].update(copy.deepcopy(random.choice(_OBJECTIVES[key])))
    return {keys[row]: card for row, card in cards.items()}


def _is_plain(card: Card) -> bool:
    return bool(card["colour"] != "purple" and card["or_colour"] == "none")


def _draw_abilities(key: str, card: Card, random: Random) -> None:
    """Stronger in later eras, and simple on starting cards."""
    is_personality = card["deck"] == "personalities"
    if is_personality and (key in KNOWN or (card["objective_vp"] and random.random() < 0.6)):
        return
    era, colour = card["era"], card["colour"]
    colour = colour if colour in TECHNOLOGY_COLOURS else random.choice(TECHNOLOGY_COLOURS)
    resource = Resource.words()[TECHNOLOGY_COLOURS.index(colour)]
    simple: list[Card] = [
        {"instant": {resource: era + 1}},
        {"instant": {"any": era + 1}},
        {"instant": {"vp": era}},
        {"instant": {"less_unrest": era + 1}},
        {"production": {resource: era}},
    ]
    others: list[Card] = [
        {"instant": {"rivals_return": era + 1}},
        {"instant": {"rivals_damage": 1, "more_unrest": 1, "vp": era - 1}},
        {"instant": {random.choice(["damage", "retire"]): 1, "vp": era + 1}},
        {"instant": {"repair": era, "vp": era - 1}},
        {"instant": {"vp" if era > 2 else "any": 1}, "instant_condition": f"per_{colour}"},
        {"production": {"vp" if era > 1 else "any": 1}, "production_condition": f"most_{colour}"},
        {"production": {"pay": 2, "any": era + 2}},
        {"production": {"pay": 5 - era, "vp": 1}},
        {"production": {random.choice(["repair", "less_unrest"]): 1}},
        {"flips": random.choice([colour, "any"]), "instant": {"vp": era - 1}},
        {"discount": {colour: min(era, 2)}, "instant": {"vp": era - 1}},
    ]
    for column, cell in random.choice(
        simple if card["deck"] == "start" else simple + others
    ).items():
        card[column] = {word: n for word, n in cell.items() if n} if type(cell) is dict else cell


def _rows(cards: Cards, deck: str, era: int) -> list[str]:
    return [key for key, card in cards.items() if (card["deck"], card["era"]) == (deck, era)]


def _draw_immunities(cards: Cards, data: Data, random: Random) -> None:
    early = _rows(cards, "technologies", 1) + _rows(cards, "technologies", 2)
    disasters = data.ids("disasters") * random.randint(1, 2)
    for key, disaster in zip(random.sample(early, len(disasters)), disasters, strict=True):
        cards[key].update(ignores=disaster, instant={}, production={})
        cards[key].update(instant_condition="always", production_condition="always")


def _draw_evolutions(cards: Cards, random: Random) -> None:
    """Each has one parent, which most make obsolete."""
    for era in (2, 3):
        children = _rows(cards, "evolutions", era)
        others = _rows(cards, "start", 1) if era == 2 else _rows(cards, "evolutions", 2)
        parents = random.sample(others, _EVOLVING_START_CARDS if era == 2 else 4)
        parents += random.sample(
            _rows(cards, "technologies", era - 1), len(children) - len(parents)
        )
        sparing = random.sample(children, random.randint(2, 5))
        for parent, child in zip(parents, random.sample(children, len(children)), strict=True):
            cards[parent]["evolves_into"] = [child]
            cards[child]["makes_obsolete"] = [] if child in sparing else [parent]


def _draw_obsolescence(cards: Cards, random: Random) -> None:
    for era in (2, 3):
        earlier = _rows(cards, "technologies", era - 1) + _rows(cards, "start", era - 1)
        for key in random.sample(_rows(cards, "technologies", era), _OBSOLETING):
            cards[key]["makes_obsolete"] = random.sample(earlier, random.randint(1, 2))
