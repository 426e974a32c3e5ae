"""A bot written as a TOML file of weights over the game's features."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Any

from pydantic import BaseModel, ConfigDict, StrictFloat, TypeAdapter

from simkit.schema.bots import BotDefinition
from simkit.schema.documents import checked, require_format
from simkit.schema.errors import BadInput, naming, unknown
from simkit.schema.syntax import require_plain_paths

BOT_FORMAT = 1
MAX_WEIGHT = 1_000_000

_USUAL_PLACES = 3
_MOST_ROUNDING = Decimal("0.01")
_WEIGHT_DIGITS, _WIN_DIGITS = 9, 12
"""What compiled code has room for, as whole numbers."""


class WeightsFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int = BOT_FORMAT
    game: str | None = None
    about: str = ""
    based_on: str | None = None
    finish: StrictFloat | None = None
    win: StrictFloat | None = None
    mistakes: StrictFloat | None = None
    budget: StrictFloat | None = None
    forbid: str | list[str] | None = None
    prefer: str | list[str] | None = None
    weights: dict[str, Any] = {}

    def options(self) -> dict[str, str]:
        """As they would be written after the bot's name."""
        names = ("finish", "win", "mistakes", "budget", "forbid", "prefer")
        given = self.model_dump(include=set(names), exclude_none=True)
        return {
            key: "+".join(one) if isinstance(one, list) else str(one) for key, one in given.items()
        }


_FILE = TypeAdapter(WeightsFile)


def parse_weights_file(document: dict[str, Any], place: str) -> WeightsFile:
    require_format(document, BOT_FORMAT, place)
    with naming(place):
        require_plain_paths("based_on", document.get("based_on"))
    for key in document.keys() - WeightsFile.model_fields.keys():
        raise BadInput(f"{place}: {unknown('key', key, WeightsFile.model_fields)}")
    return checked(_FILE, document, place)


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
