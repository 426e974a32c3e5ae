"""Which data can be played."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from simkit.kernel import MAX_MOVES, Data, Problem

from ..rules.components import MARKETS, SLOTS, STALL_SQUARES, Condition, Power

MOST_OF_A_TYPE = 120
MOST_GIFTS = 400
MOST_CHARACTERS = 100


def check(data: Data, players: int) -> Iterator[Problem]:
    yield from _check_pile(data, players)
    yield from _check_characters(data, players)
    if len(data["markets"]) != MARKETS:
        yield Problem("markets", f"there must be {MARKETS}")
    used = [market[side] for market in data["markets"].values() for side in ("left", "right")]
    for key in data["stalls"]:
        if used.count(key) != 1:
            yield Problem(f"stalls.{key}", "each stall belongs to one side of one market")
        yield from _check_stall(data, key)


def squares_of(data: Data, stall: str) -> dict[str, dict[str, Any]]:
    return {key: square for key, square in data["squares"].items() if square["stall"] == stall}


def _check_pile(data: Data, players: int) -> Iterator[Problem]:
    cards = [card for card in data["cards"].values() if players == 4 or card["with_three"]]
    size, needed = sum(card["copies"] for card in cards), (MARKETS - 1) * SLOTS
    if size < needed + data["bottom_packet"]:
        yield Problem(
            "cards",
            f"{players} players have {size} cards, and need {needed} for the markets and "
            f"{data['bottom_packet']} for bottom_packet",
        )
    gifts: Counter[str] = Counter()
    for card in cards:
        gifts[card["gift"]] += card["copies"] * card["counts_as"]
    for gift, count in gifts.items():
        if count > MOST_OF_A_TYPE:
            yield Problem(
                f"gifts.{gift}", f"it has {count} gifts, and {MOST_OF_A_TYPE} is the most"
            )
    if gifts.total() > MOST_GIFTS:
        yield Problem("cards", f"they hold {gifts.total()} gifts, and {MOST_GIFTS} is the most")


def _check_characters(data: Data, players: int) -> Iterator[Problem]:
    characters = data["characters"].values()
    swaps, others = (players - 1) * len(data["cards"]), max(len(data["gifts"]), MARKETS * SLOTS)
    targets = sum(swaps if row["power"] == Power.MERCHANT.word else others for row in characters)
    choices = targets + 1  # Or nobody.
    if choices > MAX_MOVES:
        yield Problem("characters", f"they could offer {choices} choices; {MAX_MOVES} is the most")
    if sum(row["copies"] for row in characters) > MOST_CHARACTERS:
        yield Problem("characters", f"there can be {MOST_CHARACTERS} copies in all")


def _check_stall(data: Data, key: str) -> Iterator[Problem]:
    stall, squares = data["stalls"][key], squares_of(data, key)
    if not 1 <= len(squares) <= STALL_SQUARES:
        yield Problem(f"stalls.{key}", f"it has {len(squares)} squares, not 1 to {STALL_SQUARES}")
    if stall["target"] == 0 and stall["condition"] != Condition.DICE.word:
        yield Problem(f"stalls.{key}.target", f"the condition {stall['condition']} needs a target")
    places: dict[tuple[int, int], str] = {}
    for name, square in squares.items():
        other = places.setdefault((square["row"], square["column"]), name)
        if other != name:
            yield Problem(f"squares.{name}", f"it has the same row and column as {other}")
