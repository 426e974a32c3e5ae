"""The pray order, the sainthood track and its bonuses (OU-22, OU-63 to OU-68, OU-72, OU-G15)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .cards import draw_rescripts
from .components import Player
from .decks import chance_for, deck_size
from .effects import collect, earn, take_effect
from .game import Outremer
from .paying import charge, most_payable, pay
from .phrases import counted
from .progress import Effect
from .vocabulary import Boost, Deck, Gain, Good, Origin


def pray_order(game: Outremer, player: Player) -> None:
    f.choose(player, "{}", prayers(game, player)).make(game, player)
    if (
        game.order.is_enhanced
        and deck_size(game, Deck.GREAT_RESCRIPTS)
        and (move := f.may_choose(player, "{}", [DrawRescript()], passing="draw no rescript"))
    ):
        move.make(game, player)


def free_steps(game: Outremer) -> int:
    return game.pray.steps + game.boost(Boost.STEPS)


def prayers(game: Outremer, player: Player) -> Iterator["Advance"]:
    candles = min(game.pray.most_candles, most_payable(game, player, Good.CANDLE))
    yield from map(Advance, range(candles + 1))


class Advance(f.Move):
    """Pray: advance on the sainthood track by the free steps, and one more for each candle."""

    candles: Annotated[int, range(9)]

    def make(self, game: Outremer, player: Player) -> None:
        game.order.is_begun = True
        advance(game, player, free_steps(game) + self.candles, None)
        if game.order.is_enhanced:
            earn(game, player, Gain.BISHOP_ACTION, game.pray.enhanced_bishop_actions, None)
        charge(game, Good.CANDLE, self.candles)
        pay(game, player)
        collect(game)

    def words(self, game: Outremer, player: Player) -> str:
        steps = counted(free_steps(game) + self.candles, "{} step{s}")
        return counted(self.candles, "pray with {} candle{s}") + f", for {steps}"


class DrawRescript(f.Move, words="draw a level-2 rescript"):
    """End an enhanced pray order by drawing a level-2 rescript."""

    def make(self, game: Outremer, player: Player) -> None:
        chance_for(game, player)
        game.order.has_extra = False
        draw_rescripts(game, player, Deck.GREAT_RESCRIPTS, 1)


@take_effect.case
def steps(gain: Gain, game: Outremer, effect: Effect) -> None:
    advance(game, effect.player, effect.take(), effect.origin)
    collect(game)


def advance(game: Outremer, player: Player, steps: int, origin: Origin | None) -> None:
    """Move the marker, round the end if need be, and earn the bonuses in track order."""
    track, space, is_occupied = game.sainthood, player.sainthood, False
    f.count(player, "Sainthood steps", steps)
    while steps > 0 or is_occupied:
        f.count(player, "Loops of the sainthood track", space == track.length)
        space = 1 if space == track.length else space + 1
        is_occupied = any(one.sainthood == space and one is not player for one in game.players)
        steps -= not (is_occupied and track.jumps_are_free)
        if track.jumped_spaces_pay or not is_occupied:
            if k.has(game.bishop_spaces, space):
                earn(game, player, Gain.BISHOP_ACTION, 1, origin)
            elif k.has(game.rescript_spaces, space):
                earn(game, player, Gain.RESCRIPT, 1, origin)
    player.sainthood = space
    set_turn_order(game)


def turn_position(game: Outremer, player: Player) -> int:
    """From 0, for the marker furthest along. Seats that have no marker yet keep their order."""
    return sum(one.sainthood + (one.seat < player.seat) > player.sainthood for one in game.players)


def set_turn_order(game: Outremer) -> None:
    game.turn_order = sum(one.seat + 1 << 3 * turn_position(game, one) for one in game.players)
