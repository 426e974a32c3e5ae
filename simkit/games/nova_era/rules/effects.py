"""Instant and production effects (NE-34, NE-35, NE-70 to NE-76)."""

from collections.abc import Iterator

import simkit.flow as f

from ..card_text import production_text
from ..ledger import Cause, Origin
from .census import times_met
from .choices import CARD, Act, settle
from .components import Card, NovaEra, Player
from .scoring import add_points
from .tableau import make_obsolete
from .unrest import check_civil_war, lower_unrest, raise_unrest
from .vocabulary import Gain, Resource


def take_effect(game: NovaEra, player: Player, card: Card) -> None:
    """Of a card that has just been played (NE-G11)."""
    for named in card.makes_obsolete:
        make_obsolete(game, player, named)
    if card.instant and (times := times_met(game, player, card.instant_condition)):
        f.say("{} has its instant effect.", card)
        resolve(game, player, card, card.instant, times)


def resolve(
    game: NovaEra, player: Player, card: Card, effects: f.Amounts[Gain], times: int
) -> None:
    """In the order written. Those still due lie on the table, where bots count them."""
    game.effects_of, game.effects_for = card, player
    game.effects_due = [(gain, amount * times) for gain, amount in effects]
    for gain, amount in reversed(game.effects_due):
        f.note(player, "Triggered", gain, amount)
    while game.effects_due:
        gain, amount = game.effects_due.pop(0)
        match gain:
            case Gain.WELFARE | Gain.MILITARY | Gain.ECONOMY | Gain.KNOWLEDGE:
                player.gain(Resource(gain), amount)
            case Gain.VP:
                add_points(game, player, amount, Origin.CARD_EFFECTS)
            case Gain.LESS_UNREST:
                lower_unrest(player, amount)
            case Gain.MORE_UNREST:
                raise_unrest(game, player, amount)
                check_civil_war(game, player)
            case Gain.RIVALS_RETURN:
                hit_rivals(game, player, Gain.PAY, amount)
            case Gain.RIVALS_DAMAGE:
                hit_rivals(game, player, Gain.DAMAGE, amount)
            case Gain.ANY | Gain.PAY | Gain.DAMAGE | Gain.RETIRE | Gain.REPAIR | Gain.COPY:
                player.owe(gain, amount)
                settle(game, player, Cause.CARD_EFFECT)


def hit_rivals(game: NovaEra, player: Player, gain: Gain, amount: int) -> None:
    for rival in player.others:
        rival.owe(gain, amount)
    for one in game.in_order():
        settle(game, one, Cause.CARD_EFFECT)


def production(game: NovaEra) -> None:
    for player in game.in_order():
        while not player.has_produced and any(producers(game, player)):
            f.choose(player, "{}", productions(game, player)).make(game, player)
        player.has_produced = True


def productions(game: NovaEra, player: Player) -> Iterator[Act]:
    yield from map(Produce, producers(game, player))
    yield EndProduction()


def producers(game: NovaEra, player: Player) -> Iterator[Card]:
    return (card for card in player.abilities if card.production and can_use(game, player, card))


def can_use(game: NovaEra, player: Player, card: Card) -> bool:
    """Once a round, and only with the whole of what it takes (NE-G15)."""
    if card in player.produced_with:
        return False
    times, cards = times_met(game, player, card.production_condition), sum(player.active.values())

    def takes(wanted: Gain) -> int:
        return times * sum(amount for gain, amount in card.production if gain == wanted)

    spare = cards - takes(Gain.RETIRE)
    to_damage = spare + player.personalities * game.effects_damage_personalities
    has_cards = spare >= 0 and takes(Gain.DAMAGE) <= to_damage
    return times > 0 and has_cards and takes(Gain.PAY) <= player.stock


class Produce(Act, sizes=CARD):
    """Use the production effect of one of your active cards, once a round."""

    card: Card

    def make(self, game: NovaEra, player: Player) -> None:
        card = self.card
        player.produced_with.append(card)
        f.note(player, "Produced", player.source_of(card))
        times = times_met(game, player, card.production_condition)
        resolve(game, player, card, card.production, times)

    def words(self, game: NovaEra, player: Player) -> str:
        return f"produce with {self.card} ({production_text(self.card)})"


class EndProduction(Act):
    """Leave your other production effects unused in this round."""

    def make(self, game: NovaEra, player: Player) -> None:
        player.has_produced = True
