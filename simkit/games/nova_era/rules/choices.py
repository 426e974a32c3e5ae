"""The choices that effects, disasters and Civil War force on a player (NE-75, NE-G12)."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import simkit.flow as f

from ..ledger import Cause
from .components import Card, NovaEra, Player
from .draws import box_starting_card
from .tableau import recount, retire, turn_over
from .vocabulary import Colour, Gain, Resource

Option = TypeVar("Option")
CARD = (160, 2)
"""A card takes two of a move's arguments."""
_REASONS = {Cause.DISASTER: " (disaster)", Cause.CIVIL_WAR: " (Civil War)"}


class Act(f.Move):
    def make(self, game: NovaEra, player: Player) -> None:
        raise NotImplementedError


def ask(game: NovaEra, player: Player, options: Iterable[Option]) -> Option:
    game.answering = player
    chosen = f.choose(player, "{}", options)
    game.answering = None
    return chosen


def settle(game: NovaEra, player: Player, cause: Cause) -> None:
    """Whatever the player owes or is owed, one at a time, while there is anything to choose."""
    game.cause = cause
    if player.owing == Gain.PAY and player.owed >= player.stock:
        for resource, amount in player.resources.items():
            player.pay(resource, amount)
    while player.owed and any(ways_to_settle(game, player)):
        ask(game, player, ways_to_settle(game, player)).make(game, player)
        player.owed = max(player.owed - 1, 0)
    player.owed = 0


def ways_to_settle(game: NovaEra, player: Player) -> Iterator[Act]:
    match player.owing:
        case Gain.ANY:
            yield from map(Take, Resource)
        case Gain.PAY:
            yield from (Pay(resource) for resource in Resource if player.resources[resource])
        case Gain.DAMAGE:
            for card in player.active_cards:
                if game.effects_damage_personalities or not card.is_personality:  # NE-G27
                    yield Damage(card)
        case Gain.RETIRE:
            yield from (Retire(it, False) for it in player.active_cards if not it.is_personality)
        case Gain.REPAIR if player.damaged:
            yield from (Restore(card) for card in player.tableau if card.is_damaged)
            yield EndRepair()
        case Gain.COPY:
            for rival in (one for one in game.players if one is not player):
                yield from (Copy(card) for card in rival.active_cards if card.is_personality)


def damage_by_colour(game: NovaEra, player: Player, cause: Cause) -> None:
    game.cause = cause
    for colour in Colour:
        while player.to_damage[colour] and player.active[colour]:
            options = (Damage(card) for card in player.active_cards if card.played_as == colour)
            ask(game, player, options).make(game, player)
            player.to_damage[colour] -= 1
        player.to_damage[colour] = 0


class Take(Act, words="take 1 {}"):
    """Take one resource of your choice."""

    resource: Resource

    def make(self, game: NovaEra, player: Player) -> None:
        player.gain(self.resource, 1)


class Pay(Act, words="return 1 {}"):
    """Return one resource of your choice."""

    resource: Resource

    def make(self, game: NovaEra, player: Player) -> None:
        player.pay(self.resource, 1)


class Damage(Act, sizes=CARD):
    """Turn one of your active cards face down."""

    card: Card

    def make(self, game: NovaEra, player: Player) -> None:
        turn_over(game, self.card)
        f.count(player, "Cards damaged: {}", of=game.cause)
        f.note(player, "Damaged", self.card)

    def words(self, game: NovaEra, player: Player) -> str:
        return f"damage {self.card}{_REASONS.get(game.cause, '')}"


class Retire(Act, sizes=(*CARD, 2)):
    """Send one of your active cards to the past, or box a spare starting card."""

    card: Card
    is_secret: bool
    """Then the card's row stands for a position in the starting hand, so that nobody learns it."""

    def make(self, game: NovaEra, player: Player) -> None:
        if self.is_secret:
            box_starting_card(player, game.cards.index(self.card))
        else:
            retire(game, player, self.card, game.cause)

    def words(self, game: NovaEra, player: Player) -> str:
        if not self.is_secret:
            return f"send {self.card} to the past{_REASONS.get(game.cause, '')}"
        known = player.start_cards
        return f"box {known[game.cards.index(self.card)] if known else 'a starting card'}"


class Restore(Act, words="turn {} face up", sizes=CARD):
    """Repair one of your damaged cards."""

    card: Card

    def make(self, game: NovaEra, player: Player) -> None:
        turn_over(game, self.card)
        f.count(player, "Cards repaired")


class EndRepair(Act, words="repair no more"):
    """Leave your other damaged cards as they are."""

    def make(self, game: NovaEra, player: Player) -> None:
        player.owed = 0


class Copy(Act, words="copy {}", sizes=CARD):
    """Put your token on an opponent's personality, to have its abilities too."""

    card: Card

    def make(self, game: NovaEra, player: Player) -> None:
        player.copier, player.copying, player.owed = game.effects_of, self.card, 0
        if self.card in player.flipped_with:
            player.flipped_with.remove(self.card)
        recount(game, player)
