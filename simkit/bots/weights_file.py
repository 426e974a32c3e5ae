"""The `[weights]` of a bot's file, over the game's features."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Any

from simkit.schema.bots import BotDefinition
from simkit.schema.errors import BadInput, unknown

MAX_WEIGHT = 1_000_000

_USUAL_PLACES = 3
_MOST_ROUNDING = Decimal("0.01")
_WEIGHT_DIGITS, _WIN_DIGITS = 9, 12
"""What compiled code has room for, as whole numbers."""


def expand_weights(
    written: Mapping[str, Any], features: Sequence[str], place: str, prefix: str = ""
) -> dict[str, float]:
    """By each feature's full name. `*` in a name matches many, and later lines win."""
    weights: dict[str, float] = {}
    for name, weight in written.items():
        key = prefix + name
        if isinstance(weight, dict):
            weights |= expand_weights(weight, features, place, f"{key}.")
            continue
        if type(weight) not in (int, float) or not abs(weight) <= MAX_WEIGHT:
            raise BadInput(
                f"{place}: weights.{key} must be a number from {-MAX_WEIGHT:,} to "
                f"{MAX_WEIGHT:,}, not {weight!r}."
            )
        matches = [feature for feature in features if fnmatchcase(feature, key)]
        if not matches:
            raise BadInput(f"{place}: {unknown('feature', key, features)}")
        weights |= dict.fromkeys(matches, float(weight))
    return weights


def whole_weights(bot: BotDefinition) -> tuple[dict[str, int], int]:
    """The weights and `win` as whole numbers, in the same proportions.

    They count in thousandths, unless that would change a weight by more than a hundredth of it.
    """
    exact = {name: Decimal(repr(weight)) for name, weight in bot.weights.items() if weight}
    win = Decimal(bot.options.get("win", 0))

    def misfits(whole: Mapping[str, int], places: int) -> list[str]:
        wanted = {name: weight.scaleb(places) for name, weight in exact.items()}
        return [name for name in exact if abs(whole[name] / wanted[name] - 1) > _MOST_ROUNDING]

    places = _USUAL_PLACES
    whole = {name: round(bot.weights[name] * 10**places) for name in exact}
    if misfits(whole, places):
        smallest, *_, largest = sorted([*exact] * 2, key=lambda name: abs(exact[name]))
        room = {f"weights.{largest}": _WEIGHT_DIGITS - 1 - exact[largest].adjusted()}
        room |= {"win": _WIN_DIGITS - 1 - win.adjusted()} if win else {}
        places = min(_USUAL_PLACES - exact[smallest].adjusted(), *room.values())
        whole = {name: round(weight.scaleb(places)) for name, weight in exact.items()}
        for name in misfits(whole, places):
            raise BadInput(
                f"weights.{name} is {bot.weights[name]:g}, which is too small to count beside "
                f"{min(room, key=room.__getitem__)}. Make it 0, or bring the two closer together."
            )
    return whole, round(win.scaleb(places))
