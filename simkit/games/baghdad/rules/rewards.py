"""Gaining a reward: what needs no choice comes at once, and the rest in the order written."""

from collections.abc import Iterator

import simkit.flow as f

from ..ledger import Origin, Points
from .bonus import choose_goods, takes_bonus_action
from .components import Reward, Skill
from .player import Player
from .table import Action, Baghdad
from .vocabulary import Gain, Pause


def gain_reward(game: Baghdad, player: Player, reward: Reward, origin: Origin) -> None:
    if earn(game, player, reward, origin):
        claim_all(game, player, reward)


def earn(game: Baghdad, player: Player, reward: Reward, origin: Origin) -> bool:
    """Says whether any of it is still owed."""
    is_owed = False
    for gain, amount in reward:
        if gain == Gain.COINS:
            player.receive_coins(amount, origin)
        elif gain == Gain.VP:
            player.reward_points += amount
            f.score(player, "Points: {}", amount, Points.REWARDS)
        elif gain.is_instant:
            player.receive(gain, amount)
        else:
            game.owed[gain] += amount
            is_owed = True
    return is_owed


def claim_all(game: Baghdad, player: Player, reward: Reward) -> None:
    for gain, amount in reward:
        if not gain.is_instant:
            claim(game, player, gain, amount)


def claim(game: Baghdad, player: Player, gain: Gain, amount: int) -> None:
    """What is declined, or has nothing to work on, lapses."""
    later = game.owed[gain] - amount
    while game.owed[gain] > later and use(gain, game, player, game.owed[gain] - later):
        pass
    game.owed[gain] = later


@f.by_id
def use(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    """Offer what is left of a gain, and take what is used off `game.owed`. False ends the offer.

    `river.py` and `city.py` have more cases.
    """
    return False


@use.case
def favour(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    """At the top of the track, the player may spend some to make room (BG-85, BG-G16)."""
    if fits := min(left, game.top_favour - player.favour):
        game.owed[gain] -= fits
        player.receive(gain, fits)
    elif not takes_bonus_action(game, player, Pause.FAVOUR):
        f.count(player, "Favour wasted at the top of the track", left)
        return False
    return True


@use.case
def good(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    choose_goods(game, player, left)
    return True


@use.case
def skill_tile(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    """A player takes at most one (BG-G12)."""
    if not player.skill_tile and not all(skill.is_taken for skill in game.skill_tiles):
        f.choose(player, "{}", map(SkillTile, available_skills(game))).make(game, player)
    return False


def available_skills(game: Baghdad) -> Iterator[Skill]:
    return (skill for skill in game.skill_tiles if not skill.is_taken)


class SkillTile(Action, words="take {}"):
    """Take a skill tile, for one more icon in the rest of the game."""

    skill: Skill

    def make(self, game: Baghdad, player: Player) -> None:
        for skill in available_skills(game):
            f.note(player, "Available", skill)
        f.note(player, "Taken", self.skill, game.round)
        player.skill_tile, self.skill.is_taken = self.skill, True
        player.icons[self.skill.icon] += 1

    def involves(self, game: Baghdad, player: Player) -> Iterator[Skill]:
        yield self.skill
