"""From what a user types, such as `hold:at=20` or a path, to a bot's full definition."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from simkit.data.dataset import DataSet
from simkit.kernel import Data, Game, Option
from simkit.registry.games import LoadedGame, library_files
from simkit.schema.bots import GENERATION, BotDefinition, PlugIn
from simkit.schema.documents import Tell, read_text, read_toml
from simkit.schema.errors import BadInput, naming, unknown
from simkit.schema.networks import TrainedNetwork
from simkit.schema.parsers import number, whole_number

from .bot_file import parse_bot_file
from .building import feature_positions
from .neural.packing import unpacked
from .plug_in_file import load_plug_in
from .priority_file import MAX_NUMBER, with_priorities
from .priority_table import Vocabulary
from .restrict import Selectable
from .trained import MAX_TRAINED_BYTES, parse_trained
from .weights_file import MAX_WEIGHT, expand_weights, whole_weights

RANDOM = BotDefinition("random", "random", "Picks any legal move with equal chance.")
GREEDY, TRAINED, SEARCH = "greedy", "trained", "search"
TRAINED_FILE = "trained.json"
ENDINGS = (".toml", ".json", ".py")
SEARCH_BUDGETS = 24, 100
"""For version 1 weights, and for a network, which tries fewer moves in each decision."""

_LOOKING_AHEAD = {"finish": Option(0, 0, 64), "budget": Option(0, 0, 1_000_000)}
_WHOLE_OPTIONS: dict[str, Mapping[str, Option]] = {
    "weighted": {**_LOOKING_AHEAD, "win": Option(0, 0, MAX_WEIGHT)},
    "network": _LOOKING_AHEAD,
}
_RESERVED = ("mistakes", "forbid", "prefer", *_WHOLE_OPTIONS["weighted"])
_OPTION = re.compile(r"\s*(\w+)\s*=([^\\/]*)")
_MOST_BASES = 100


class BotCatalog:
    """The bots that one game can be played with. `files` are those that have a name."""

    def __init__(self, game: Game, data: Data, files: Mapping[str, Path], tell: Tell) -> None:
        self._game, self._files, self._tell = game, files, tell
        positions = feature_positions(game, data)
        self.features, self.selectable = list(positions), Selectable(game, data)
        self._words = Vocabulary(game, data, positions, self.selectable)

    def names(self) -> list[str]:
        searching = [SEARCH] * (TRAINED in self._files)
        return list(dict.fromkeys([RANDOM.name, *self._files, *searching, *self._game.policies]))

    def default(self) -> str:
        return next(name for name in (TRAINED, GREEDY, RANDOM.name) if name in self.names())

    def ladder(self) -> list[str]:
        """The rungs that this game has, weakest first."""
        trained = sorted(name for name in self._files if re.fullmatch(rf"{TRAINED}(-\d+)?", name))
        return [name for name in (RANDOM.name, GREEDY, *trained, SEARCH) if name in self.names()]

    def define(self, typed: str) -> BotDefinition:
        bot = replace(self._define(typed, Path(), ()), name=typed)
        with naming(f"Bot {typed}"):
            whole_weights(bot)
        return bot

    def require_known(self, bot: BotDefinition) -> None:
        """A bot that was defined on other data names nothing that this data lacks."""
        for selected in (*bot.forbid, *bot.prefer):
            self.selectable.resolve(selected)
        with naming(f"Bot {bot.name}"):
            if isinstance(bot.trained, TrainedNetwork):
                unpacked(bot.trained.numbers)
            self._words.programs(bot)

    def require_sound(self, bot: BotDefinition) -> None:
        """A definition that was stored is held to what could have been typed."""
        policy, place = self._game.policies.get(bot.policy or ""), f"Bot {bot.name}"
        options = {key: str(value) for key, value in bot.options.items()}
        self.with_options(bot, options, place)
        parts = {"policy": policy, "network": bot.trained, "python": bot.plug_in}
        if (
            any(bool(part) != (method == bot.method) for method, part in parts.items())
            or bool(policy) != (bot.policy is not None)
            or (policy and policy.options.keys() - options.keys())
            or (bot.method == "priorities" and not bot.priorities)
            or (bot.priorities and {*bot.priorities.option_names} - options.keys())
            or not all(abs(weight) <= MAX_WEIGHT for weight in bot.weights.values())
            or {*bot.forbid, *bot.prefer} - {*self.selectable.kinds, *self.selectable.items}
        ):
            raise BadInput(f"{place} is no bot that {self._game.title} can have.")
        self.require_known(bot)

    def _define(self, typed: str, beside: Path, built_on: tuple[Path, ...]) -> BotDefinition:
        name, options = split_options(typed)
        if name == RANDOM.name:
            bot = RANDOM
        elif name in self._files:
            bot = self._read(self._files[name], built_on)
        elif name in self._game.policies:
            policy = self._game.policies[name]
            defaults = {key: float(option.default) for key, option in policy.options.items()}
            bot = BotDefinition(name, "policy", policy.about, name, defaults)
        elif name == SEARCH and TRAINED in self._files:
            trained = self._read(self._files[TRAINED], built_on)
            budget = SEARCH_BUDGETS[isinstance(trained.trained, TrainedNetwork)]
            about = "Plays its best few moves on in redealt worlds, with the value of trained."
            bot = replace(trained, about=about, options={"budget": budget})
        else:
            bot = self._read(self._path(name, beside), built_on)
        return self.with_options(bot, options, f"Bot {typed}")

    def _path(self, name: str, beside: Path) -> Path:
        if re.search("[\0\ud800-\udc7f\udd00-\udfff]", name):
            raise BadInput(f"Bot {name!r} has a character that no name or path can have.")
        # Unlike pathlib, these raise nothing for an unknown user or a name that is too long.
        path = beside / os.path.expanduser(name)  # noqa: PTH111
        if os.path.isfile(path / TRAINED_FILE):  # noqa: PTH113
            return path / TRAINED_FILE
        if re.search(r"[\\/]", name) or name.lower().endswith(ENDINGS):
            return path
        if ":" in name and name.partition(":")[0] in self.names():
            raise BadInput(f"Bot {name}: write each option as :NAME=VALUE.")
        if name in (TRAINED, SEARCH):
            raise BadInput(f"{self._game.title} has no trained bot yet. `simkit train` makes one.")
        raise unknown(f"{self._game.title} bot", name, self.names())

    def _read(self, path: Path, built_on: tuple[Path, ...]) -> BotDefinition:
        if path.suffix.lower() == ".py":
            loaded = load_plug_in(path)
            return BotDefinition("", "python", loaded.about, plug_in=PlugIn(str(path), loaded.hash))
        if path.suffix.lower() == ".json":
            text = read_text(path, MAX_TRAINED_BYTES, self._tell)
            trained = parse_trained(text, str(path), self._game)
            about = "Looks one move ahead, with a value learned by self-play."
            if isinstance(trained, TrainedNetwork):
                about = "Chooses by a network that has learned the game by playing it."
            return BotDefinition("", "network", about, trained=trained)
        real = Path(os.path.realpath(path))  # `resolve` raises for a link that leads to itself.
        if real in built_on:
            raise BadInput(f"{path}: based_on goes round in a circle.")
        if len(built_on) > _MOST_BASES:
            raise BadInput(f"{path}: based_on can lead through at most {_MOST_BASES} files.")
        return self._written(path, (*built_on, real))

    def _written(self, path: Path, built_on: tuple[Path, ...]) -> BotDefinition:
        file = parse_bot_file(read_toml(path, self._tell), str(path))
        if file.game not in (None, self._game.id):
            raise BadInput(f"{path} is a bot for {file.game}, not for {self._game.id}.")
        is_a_list = file.priorities is not None
        bot = RANDOM if is_a_list and not file.weights else BotDefinition("", "weighted")
        if file.based_on is not None:
            bot = self._define(file.based_on, path.parent, built_on)
        weights = bot.weights | expand_weights(file.weights, self.features, str(path))
        if weights and bot.method != "weighted":
            raise BadInput(f"{path} has weights, but {file.based_on} does not play by weights.")
        if not weights and bot.method == "weighted":
            raise BadInput(
                f"{path} has no weights or priorities. Add [weights], with a line for each "
                "feature, or priorities = [...]."
            )
        if is_a_list or file.numbers:
            reserved = [*_RESERVED, *self._own_options(bot)]
            with naming(str(path)):
                bot = with_priorities(bot, file, self._words, reserved)
        bot = replace(bot, about=file.about, weights=weights)
        return self.with_options(bot, file.options(), str(path))

    def _own_options(self, bot: BotDefinition) -> Mapping[str, Option]:
        policy = self._game.policies.get(bot.policy or "")
        return policy.options if policy else _WHOLE_OPTIONS.get(bot.method, {})

    def with_options(
        self, bot: BotDefinition, given: Mapping[str, str], place: str
    ) -> BotDefinition:
        numbers = bot.priorities.option_names if bot.priorities else ()
        whole = dict.fromkeys(numbers, Option(0, -MAX_NUMBER, MAX_NUMBER))
        whole |= self._own_options(bot)
        options, selections = dict(bot.options), {"forbid": bot.forbid, "prefer": bot.prefer}
        with naming(place):
            for key, written in given.items():
                if key in whole:
                    options[key] = whole_number(key, written, whole[key].low, whole[key].high)
                elif key == "mistakes":
                    options[key] = number(key, written, 0, 1)
                elif key in selections:
                    selections[key] += tuple(map(self.selectable.resolve, written.split("+")))
                else:
                    raise unknown("option", key, [*whole, "mistakes", *selections])
        return replace(
            bot, options=options, forbid=selections["forbid"], prefer=selections["prefer"]
        )


def split_options(typed: str) -> tuple[str, dict[str, str]]:
    """Options come off the right end, so that the colon of a Windows drive stays in the path."""
    parts, options = typed.strip().split(":"), {}
    while len(parts) > 1 and (found := _OPTION.fullmatch(parts[-1])):
        if found[1] in options:
            raise BadInput(f"Bot {typed}: {found[1]} is given twice. Join several names with +.")
        options[found[1]] = found[2]
        parts.pop()
    return ":".join(parts), options


def bot_catalog(loaded: LoadedGame, dataset: DataSet, generation: int = GENERATION) -> BotCatalog:
    """With an earlier generation, a shipped bot's name means the weights that it meant then."""
    files = library_files("strategies", loaded.game.id, ENDINGS, loaded.package.folder)
    for name, path in files.items():
        then = files.get(f"{name}-v{generation}")
        if generation < GENERATION and then and then.parent == path.parent:
            files[name] = then
    return BotCatalog(loaded.game, dataset.data, files, loaded.tell)
