"""From what a user types, such as `hold:at=20` or a path, to a bot's full definition."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

from pydantic import BaseModel, ConfigDict, StrictFloat, StrictInt, TypeAdapter

from simkit.kernel import Game, Option
from simkit.schema.bots import BotDefinition
from simkit.schema.documents import MAX_TOML_BYTES, checked, parse_toml, require_format
from simkit.schema.errors import BadInput, unknown

BOT_FORMAT = 1
MAX_WEIGHT = 1_000_000
RANDOM = BotDefinition("random", "random", "Picks any legal move with equal chance.")
WEIGHTED_OPTIONS = {"finish": Option(0, 0, 64), "win": Option(0, 0, MAX_WEIGHT)}

_OPTION = re.compile(r":\s*(\w+)\s*=([^:\\/]*)$")


class _BotFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int = BOT_FORMAT
    game: str | None = None
    about: str = ""
    based_on: str | None = None
    finish: StrictInt | None = None
    win: StrictFloat | None = None
    weights: dict[str, object] = {}


_BOT_FILE = TypeAdapter(_BotFile)


class BotShelf:
    """The bots that one game can be played with."""

    def __init__(self, game: Game, features: Sequence[str], files: Mapping[str, Path]) -> None:
        self._game, self._features, self._files = game, features, files

    def names(self) -> list[str]:
        return list(dict.fromkeys([RANDOM.name, *self._files, *self._game.policies]))

    def default(self) -> str:
        return next(name for name in ("trained", "greedy", "random") if name in self.names())

    def define(self, typed: str) -> BotDefinition:
        name, options = _split_options(typed)
        if name in self._game.policies:
            policy = self._game.policies[name]
            bot, allowed = BotDefinition(typed, "policy", policy.about, name), policy.options
        elif name == RANDOM.name:
            bot, allowed = RANDOM, {}
        else:
            bot, allowed = self._read(self._path(name), ()), WEIGHTED_OPTIONS
        chosen = {key: float(option.default) for key, option in allowed.items()} | bot.options
        for key, written in options.items():
            if key not in allowed:
                raise BadInput(f"Bot {typed}: {unknown('option', key, allowed)}")
            chosen[key] = _option_value(f"Bot {typed}", key, written, allowed[key])
        return replace(bot, name=typed, options=chosen)

    def _path(self, name: str, beside: Path | None = None) -> Path:
        if name in self._files:
            return self._files[name]
        if not re.search(r"[\\/]|\.toml$", name, re.IGNORECASE):
            if ":" in name and name.partition(":")[0] in self.names():
                raise BadInput(f"Bot {name}: write each option as :NAME=VALUE.")
            raise unknown(f"{self._game.title} bot", name, self.names())
        return (beside or Path()) / Path(name).expanduser()

    def _read(self, path: Path, built_on: tuple[Path, ...]) -> BotDefinition:
        if path.resolve() in built_on:
            raise BadInput(f"{path}: based_on goes round in a circle.")
        file = _read_file(path)
        if file.game not in (None, self._game.id):
            raise BadInput(f"{path} is a bot for {file.game}, not for {self._game.id}.")
        base = BotDefinition("", "weighted")
        if file.based_on is not None:
            base = self._read(self._path(file.based_on, path.parent), (*built_on, path.resolve()))
        options = {
            key: _option_value(str(path), key, written, WEIGHTED_OPTIONS[key])
            for key, written in (("finish", file.finish), ("win", file.win))
            if written is not None
        }
        weights = base.weights | self._weights(file.weights, "", path)
        if not weights:
            raise BadInput(f"{path} has no weights. Add [weights], with a line for each feature.")
        return replace(base, about=file.about, options=base.options | options, weights=weights)

    def _weights(self, written: Mapping[str, object], prefix: str, path: Path) -> dict[str, float]:
        weights: dict[str, float] = {}
        for name, weight in written.items():
            key = prefix + name
            if isinstance(weight, dict):
                weights |= self._weights(weight, f"{key}.", path)
                continue
            is_number = isinstance(weight, int | float) and not isinstance(weight, bool)
            if not is_number or not abs(weight) <= MAX_WEIGHT:  # type: ignore[arg-type]
                raise BadInput(
                    f"{path}: weights.{key} must be a number from {-MAX_WEIGHT:,} to "
                    f"{MAX_WEIGHT:,}, not {weight!r}."
                )
            matches = [feature for feature in self._features if fnmatchcase(feature, key)]
            if not matches:
                raise BadInput(f"{path}: {unknown('feature', key, self._features)}")
            weights |= dict.fromkeys(matches, float(weight))  # type: ignore[arg-type]
        return weights


def _read_file(path: Path) -> _BotFile:
    try:
        with path.open("rb") as file:
            document = parse_toml(file.read(MAX_TOML_BYTES + 1), str(path))
    except OSError as error:
        raise BadInput(f"Cannot read the bot {path}: {error.strerror}.") from None
    require_format(document, BOT_FORMAT, str(path))
    for key in document.keys() - _BotFile.model_fields.keys():
        raise BadInput(f"{path}: {unknown('key', key, _BotFile.model_fields)}")
    return checked(_BOT_FILE, document, str(path))


def _split_options(typed: str) -> tuple[str, dict[str, str]]:
    """Options come off the right end, so that the colon of a Windows drive stays in the path."""
    name, options = typed.strip(), {}
    while found := _OPTION.search(name):
        if found[1] in options:
            raise BadInput(f"Bot {typed}: the option {found[1]} is given twice.")
        name, options[found[1]] = name[: found.start()], found[2]
    return name, options


def _option_value(place: str, key: str, written: str | float, option: Option) -> float:
    try:
        number = float(written)
    except ValueError:
        number = math.nan
    if not (option.low <= number <= option.high and number.is_integer()):
        raise BadInput(
            f"{place}: {key} must be a whole number from {option.low} to {option.high:,}, "
            f"not '{written}'."
        )
    return number
