"""The two moves that name a card of any kind. The rule that asks says what becomes of it."""

from collections.abc import Iterator
from typing import Annotated, Any

import simkit.flow as f
import simkit.kernel as k

from .components import City, Player
from .game import Outremer
from .printed import FIRST_STARTER, Bull, Governor
from .sets import members
from .vocabulary import Group, Phase

CardNumber = Annotated[int, range(k.MAX_BITS)]


def _named(game: Outremer, player: Player, group: Group, card: int) -> str:
    if group == Group.TACTICS and card >= FIRST_STARTER and not player.is_reader:
        return "a starting tactic, face down"
    if group == Group.BULLS and not player.is_reader:
        return "a bull, face down"
    row: Any = (game.all_tactics if group == Group.TACTICS else getattr(game, group.word))[card]
    return str(row if group == Group.STATES else row.in_full())


class Take(f.Move):
    """Take a state, a bull, a governor for a city, or a starting tactic from your own pile."""

    group: Group
    card: CardNumber
    city: City

    def involves(self, game: Outremer, player: Player) -> Iterator[Governor | Bull]:
        if self.group == Group.GOVERNORS:
            yield game.governors[self.card]
        elif self.group == Group.BULLS:
            yield game.bulls[self.card]

    def words(self, game: Outremer, player: Player) -> str:
        has_post = self.group == Group.GOVERNORS and game.phase != Phase.SET_UP
        return f"take {_named(game, player, self.group, self.card)}{f' for {self.city}' * has_post}"


def takings(game: Outremer, group: Group, cards: int) -> Iterator[Take]:
    """Where the city plays no part."""
    return (Take(group, card, game.cities[0]) for card in members(cards))


class Discard(f.Move):
    """Give up a building, a tactic or a rescript that is one too many, or a rival's active spy."""

    group: Annotated[Group, range(Group.STATES)]
    card: CardNumber

    def words(self, game: Outremer, player: Player) -> str:
        return f"discard {_named(game, player, self.group, self.card)}"


def discards(group: Group, cards: int) -> Iterator[Discard]:
    return (Discard(group, card) for card in members(cards))
