"""Gaining a reward. Whatever can lead to more is only owed, until `rewards.collect` gives it."""

import simkit.flow as f

from ..ledger import ALTAR_GIFTS
from .board import Scroll
from .components import Ezra, Player
from .scoring import times_over
from .vocabulary import BANNER_OF, DUE_OF, GOOD_OF, Due, Gain, Job, Origin, Reward, Trigger


def gain(game: Ezra, player: Player, reward: Reward, origin: Origin, times: int = 1) -> None:
    for kind, amount in reward:
        gain_some(game, player, kind, amount * times, origin)


def gain_some(game: Ezra, player: Player, kind: Gain, amount: int, origin: Origin) -> None:
    """Banners gained outside one's own turn are lost (EZ-R27)."""
    is_altars = origin in (Origin.ALTAR_BONUSES, Origin.JUDGMENTS, Origin.ALTAR_LEAD)
    if game.ledger.kept and is_altars and kind in ALTAR_GIFTS:
        f.count(player, "From the altar: {}", amount, ALTAR_GIFTS[kind])
    match kind:
        case Gain.CINDERS | Gain.WOOD | Gain.STONE | Gain.GOLD | Gain.SILVER | Gain.FOOD:
            player.receive(GOOD_OF[kind], amount)
        case Gain.VP | Gain.LOSE_VP:
            player.add_points(amount if kind == Gain.VP else -amount, origin)
        case Gain.RED_BANNER | Gain.GREY_BANNER | Gain.BLUE_BANNER:
            player.banners[BANNER_OF[kind]] += amount * (player is game.on_turn)
        case Gain.ANY_BANNER:
            player.banners_of_any_colour += amount * (player is game.on_turn)
        case Gain.WORKER:  # Each that the reserve lacks is a tent step (EZ-45, EZ-46).
            found = min(amount, player.workers[Job.RESERVE])
            player.employ(Job.FREE, Job.RESERVE, found)
            f.count(player, "Workers gained", found)
            game.owe(player, Due.TENT, amount - found)
        case _:
            game.owe(player, DUE_OF[kind], amount, origin)


def trigger_scrolls(game: Ezra, player: Player, trigger: Trigger) -> None:
    for scroll in player.scrolls:
        if scroll.trigger == trigger:
            f.say("{} gives its reward.", scroll)
            gain_scroll_reward(game, player, scroll)


def gain_scroll_reward(game: Ezra, player: Player, scroll: Scroll) -> None:
    times = times_over(game, player, scroll)
    f.note(player, "Gave its reward", scroll, times)
    gain(game, player, scroll.reward, Origin.SCROLLS, times)
