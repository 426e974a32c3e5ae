"""From a bot's definition to the record that compiled code plays."""

from simkit.kernel import Data, Game, fresh
from simkit.kernel.binding import BoundGame
from simkit.kernel.game import policy_entry
from simkit.kernel.records import shape_of
from simkit.schema.bots import BotDefinition

from .bot import Bot, Method

WEIGHT_SCALE = 1000
"""Weights count to three decimal places."""


def feature_positions(game: Game, data: Data) -> dict[str, int]:
    """Each feature's name and its place in the game's record of them."""
    numbers = shape_of(game.features_type).numbers(data.ids)
    return {number.name: number.offset // number.shape.size for number in numbers}


def build_bot(definition: BotDefinition, bound: BoundGame, data: Data) -> Bot:
    bot = fresh(Bot)
    bot.method = Method[definition.method.upper()]
    if definition.policy is not None:
        bot.policy = bound.addresses[policy_entry(definition.policy)]
        for place, name in enumerate(bound.game.policies[definition.policy].options):
            bot.options.values[place] = int(definition.options[name])
    elif definition.method == "weighted":
        bot.finish = int(definition.options["finish"])
        bot.win = round(definition.options["win"] * WEIGHT_SCALE)
        for name, position in feature_positions(bound.game, data).items():
            bot.weights[position] = round(definition.weights.get(name, 0) * WEIGHT_SCALE)
    return bot


def outside_bot() -> Bot:
    bot = fresh(Bot)
    bot.method = Method.OUTSIDE
    return bot
