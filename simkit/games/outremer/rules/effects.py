"""Rewards, whose parts happen in the order earned. What one part leads to comes before the next.

They are kept in the game, and not in variables, so that a bot can value those still to come.
Each word of `Gain` has a case of `take_effect`, beside the rules that it concerns.
"""

import simkit.flow as f

from .components import Player
from .game import Outremer
from .printed import Reward
from .progress import Effect
from .vocabulary import Gain, Good, Origin


def earn(game: Outremer, player: Player, gain: Gain, amount: int, origin: Origin | None) -> None:
    """It happens at the next `collect`."""
    effect = game.effects[game.effects_earned]
    effect.player, effect.gain, effect.amount = player, gain, amount
    effect.origin, effect.is_begun = origin, False
    game.effects_earned += 1


def earn_all(game: Outremer, player: Player, reward: Reward, origin: Origin) -> None:
    for gain, amount in reward:
        earn(game, player, gain, amount, origin)


def collect(game: Outremer) -> None:
    """All that has been earned since the last time."""
    first = place = game.effects_claimed
    game.effects_claimed = game.effects_earned
    while place < game.effects_earned:
        game.effects[place].is_begun = True
        take_effect(game.effects[place].gain, game, game.effects[place])
        game.effects[place].amount = 0
        place += 1
    game.effects_earned = game.effects_claimed = first


@f.by_id
def take_effect(gain: Gain, game: Outremer, effect: Effect) -> None:
    """As far as it is possible (OU-G23)."""


@take_effect.case
def coins(gain: Gain, game: Outremer, effect: Effect) -> None:
    effect.player.coins += effect.amount


@take_effect.case
def lose_coins(gain: Gain, game: Outremer, effect: Effect) -> None:
    effect.player.coins -= min(effect.amount, effect.player.coins)


@take_effect.case
def influence(gain: Gain, game: Outremer, effect: Effect) -> None:
    f.score(effect.player, "Influence: {}", effect.amount, effect.origin)


@take_effect.case
def restore(gain: Gain, game: Outremer, effect: Effect) -> None:
    player = effect.player
    while effect.amount and any(player.spent.values()):
        move = f.choose(player, "{}", (Restore(good) for good in Good if player.spent[good]))
        player.spent[move.good] -= 1
        effect.amount -= 1


class Restore(f.Move, words="restore 1 {}"):
    """Make a spent good ready again."""

    good: Good
