"""A bot written as a TOML file of weights over the game's features."""

from collections.abc import Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any

from pydantic import BaseModel, ConfigDict, StrictFloat, TypeAdapter

from simkit.schema.documents import checked, require_format
from simkit.schema.errors import BadInput, naming, unknown
from simkit.schema.syntax import require_plain_paths

BOT_FORMAT = 1
MAX_WEIGHT = 1_000_000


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
