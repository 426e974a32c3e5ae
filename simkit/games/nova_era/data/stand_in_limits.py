"""What is known or estimated of the printed cards, which any stand-in set keeps to (NE-G23).

A designer's set may leave these and still be played. `simkit show` then lists where it does.
"""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from simkit.kernel import Data, Problem, within

from .playable import TECHNOLOGY_COLOURS, Row, says

Span = tuple[int, int]
Rows = Mapping[str, Row]

DICE, ZONE_SPACES = 15, 3
ANY_SHARE, NO_SHARE, A_THIRD, HALF, MOST = (0, 100), (0, 0), (25, 42), (40, 60), (51, 100)


@dataclass(frozen=True)
class Limits:
    """For one deck. Shares are percentages of its cards."""

    size: Span
    cost: Span
    territories: Span = (0, 0)
    needs: Span = (0, 0)
    two_colour: Span = ANY_SHARE
    evolving: Span = NO_SHARE
    obsoleting: Span = NO_SHARE
    objectives: Span = NO_SHARE
    objective_vp: Span = (0, 0)


LIMITS = {
    ("start", 1): Limits((8, 12), (2, 4), evolving=HALF),
    ("technologies", 1): Limits((24, 28), (2, 6), two_colour=(10, 15), evolving=A_THIRD),
    ("technologies", 2): Limits((24, 28), (4, 8), (4, 6), (2, 4), ANY_SHARE, A_THIRD, A_THIRD),
    ("technologies", 3): Limits((24, 28), (6, 11), (4, 6), (3, 5), obsoleting=A_THIRD),
    ("evolutions", 2): Limits((12, 16), (3, 8), (1, 6), (2, 4), ANY_SHARE, ANY_SHARE, MOST),
    ("evolutions", 3): Limits((12, 16), (5, 11), (1, 6), (3, 5), obsoleting=MOST),
    ("personalities", 1): Limits((8, 10), (2, 5), objectives=MOST, objective_vp=(1, 2)),
    ("personalities", 2): Limits((8, 10), (2, 5), objectives=MOST, objective_vp=(2, 3)),
    ("personalities", 3): Limits((8, 10), (2, 5), objectives=MOST, objective_vp=(2, 4)),
}

KNOWN: dict[str, dict[str, Any]] = {
    "philosophy": {"colour": "blue", "or_colour": "none", "cost": 5},
    "feudalism": {"makes_obsolete": ["pillage", "acropolis"]},
    "moses": {"deck": "personalities", "objective_card": "religion"},
    "cleopatra": {"deck": "personalities", "instant": {"copy": 1}},
    "julius_caesar": {"deck": "personalities", "flips": "red"},
    **{key: {} for key in ("pillage", "acropolis", "religion")},
    **{key: {} for key in ("sailing", "mathematics", "crop_rotation")},
}


def check_stand_ins(data: Data) -> Iterator[Problem]:
    cards = data["cards"]
    if sum(data["dice"]["bag"].values()) != DICE:
        yield Problem("dice.bag", f"the printed game has {DICE} dice")
    if data["unrest"]["last_space"] - data["unrest"]["zone_start"] != ZONE_SPACES:
        yield Problem("unrest.zone_start", f"the printed zone has {ZONE_SPACES} spaces")
    yield from _named_cards(cards)
    yield from _links(cards)
    for key, disaster in data["disasters"].items():
        if not any(card["ignores"] == key for card in cards.values()):
            yield Problem(f"disasters.{key}", f"no card ignores {disaster['name']}")
    for (deck, era), limits in LIMITS.items():
        rows = {key: one for key, one in cards.items() if (one["deck"], one["era"]) == (deck, era)}
        title = f"the {deck} of era {era}"
        yield from _deck(title, rows, limits)
        yield from _colours(title, rows)
        yield from _layout(data, title, deck, len(rows))
        for key, card in rows.items():
            yield from _card(f"cards.{key}", card, limits)


def _named_cards(cards: Rows) -> Iterator[Problem]:
    for key, cells in KNOWN.items():
        if key not in cards:
            yield Problem(f"cards.{key}", "the printed game has this card")
            continue
        for column, known in cells.items():
            if cards[key][column] != known:
                yield Problem(f"cards.{key}.{column}", f"the printed card has {known}")
    if caesar := cards.get("julius_caesar"):
        counts_red = caesar["objective_condition"].endswith("_red")
        if not (caesar["objective_vp"] and (counts_red or caesar["objective_needs"].get("red"))):
            yield Problem("cards.julius_caesar", "the printed card scores for red cards")


def _links(cards: Rows) -> Iterator[Problem]:
    parents = Counter(key for card in cards.values() for key in card["evolves_into"])
    for key, card in cards.items():
        if card["deck"] == "evolutions" and parents[key] != 1:
            yield Problem(f"cards.{key}", f"one card must evolve into it, not {parents[key]}")


def _deck(title: str, rows: Rows, limits: Limits) -> Iterator[Problem]:
    territories = sum(card["colour"] == "purple" for card in rows.values())
    yield from within("cards", (f"the number of {title}", len(rows), *limits.size))
    yield from within("cards", (f"the territories among {title}", territories, *limits.territories))
    for column, span in (
        ("or_colour", limits.two_colour),
        ("evolves_into", limits.evolving),
        ("makes_obsolete", limits.obsoleting),
        ("objective_vp", limits.objectives),
    ):
        having = [key for key, card in rows.items() if says(card, column)]
        what = f"the percentage of {title} with {column} ({', '.join(having) or 'none'})"
        yield from within("cards", (what, 100 * len(having) // max(len(rows), 1), *span))


def _colours(title: str, rows: Rows) -> Iterator[Problem]:
    """A two-colour card counts for both. The rows of a colour that is unlike the rest are named."""
    members = {
        colour: [key for key, card in rows.items() if colour in (card["colour"], card["or_colour"])]
        for colour in TECHNOLOGY_COLOURS
    }
    sums = {
        colour: (len(keys), sum(rows[key]["cost"] for key in keys))
        for colour, keys in members.items()
    }
    usual = Counter(sums.values()).most_common(1)[0][0]
    for colour, (count, cost) in sums.items():
        if (count, cost) != usual:
            yield Problem(
                "cards",
                f"among {title}, {colour} has {count} cards that cost {cost} in all "
                f"({', '.join(members[colour])}), where other colours have {usual[0]} that cost "
                f"{usual[1]}",
            )


def _layout(data: Data, title: str, deck: str, size: int) -> Iterator[Problem]:
    layout = data["layout"]
    for count in ("two", "three", "four"):
        columns, offer = layout[count]["columns"], layout[count]["personalities"]
        places = {"technologies": columns * layout["column_height"], "personalities": offer}
        if size < places.get(deck, 0):
            yield Problem(f"layout.{count}", f"{title} fill only {size} of {places[deck]} places")


def _card(key: str, card: Row, limits: Limits) -> Iterator[Problem]:
    if card["colour"] == "purple":
        yield from within(f"{key}.needs", ("their sum", sum(card["needs"].values()), *limits.needs))
    else:
        yield from within(f"{key}.cost", ("in this deck it", card["cost"], *limits.cost))
    if card["objective_vp"]:
        points = card["objective_vp"]
        yield from within(f"{key}.objective_vp", ("in this era it", points, *limits.objective_vp))
    yield from within(f"{key}.makes_obsolete", ("their number", len(card["makes_obsolete"]), 0, 2))
