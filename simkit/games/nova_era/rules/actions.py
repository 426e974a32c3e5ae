"""The spend step: flipping a die, the seven actions, and whose turn is next (NE-24 to NE-59)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f

from ..card_text import instant_note
from ..ledger import Ability, Action, Cause, From
from .choices import CARD, Act, settle
from .components import MOST_DICE, Card, Die, NovaEra, Player
from .dice import Held, WithDie, different_dice, return_die, the_die
from .draws import call_in
from .effects import take_effect
from .records import record_taken
from .tableau import enter_play
from .unrest import check_civil_war, lower_unrest, raise_unrest
from .vocabulary import Back, Colour, DieColour, Flips, Gain, Resource

NO_DIE = MOST_DICE
"""For naming the colour of a granted card."""


def spend_dice(game: NovaEra) -> None:
    while player := game.to_act:
        f.choose(player, "{}", actions(game, player)).make(game, player)


def actions(game: NovaEra, player: Player) -> Iterator[Act]:
    """Die by die. Their order decides what a seeded bot plays."""
    reach = game.in_reach(player)
    for held in different_dice(player):
        die = player.dice[held]
        for card in player.abilities:
            if card.flips in (Flips.ANY, Flips(die[0])) and card not in player.flipped_with:
                yield Flip(card, held)
        for card in reach:
            if card.is_territory and not player.lacks(card):
                yield Expand(card, held)
            for paid_in in card.paid_in:
                if player.shortfall(card, paid_in, die) <= player.resources[paid_in]:
                    yield Develop(card, held, paid_in)
        yield from (Research(card, held) for card in game.available())
        for card in game.offer:
            if player.unrest + unrest_to_enlist(card, die) <= game.unrest.last_space:
                yield Enlist(card, held)
        yield ReduceUnrest(held) if die[0] == DieColour.BLACK else GainResources(held)
        yield Repair(held)


def end_turn(game: NovaEra, player: Player, action: Action, pips_wasted: int) -> None:
    """What the action sets off is resolved afterwards. A player without dice is skipped (NE-G5)."""
    f.count(player, "Actions: {}", of=action)
    f.count(player, "Pips spent for nothing", pips_wasted)
    game.turns += 1
    player.actions += 1
    for _ in game.players:
        player = player.right if game.order.spend_reversed else player.left
        if player.dice:
            break
    game.to_act = player if player.dice else None


def take(game: NovaEra, player: Player, card: Card, to: f.Pile[Card]) -> From:
    """From the table or the player's hand. It gives which."""
    if not card.is_seen:
        call_in(game, card)
        f.add(card, to, at=f.End.BOTTOM, source="the starting hand")
        return record_taken(game, player, card, From.STARTING_HAND)
    if card.is_personality:
        f.move(card, game.offer, to, f.End.BOTTOM)
        return record_taken(game, player, card, From.OFFER)
    for column in game.display:
        if column and column[0] is card:
            f.move(card, column, to, f.End.BOTTOM)
            return record_taken(game, player, card, From.DISPLAY)
    f.move(card, player.hand, to, f.End.BOTTOM)
    is_evolution = card.deck == Back.EVOLUTIONS
    return record_taken(game, player, card, From.EVOLUTION) if is_evolution else From.RESEARCH


def play_card(game: NovaEra, player: Player, card: Card, colour: Colour | None) -> None:
    enter_play(game, player, card, colour, take(game, player, card, player.tableau))


class ForCard(Act, sizes=(*CARD, MOST_DICE)):
    card: Card
    die: Held

    def involves(self, game: NovaEra, player: Player) -> Iterator[Card]:
        if self.die != NO_DIE:
            yield self.card


class Develop(ForCard, sizes=(*CARD, (NO_DIE + 1) * len(Resource))):
    """Pay for a technology with a die and resources of its colour, and play it."""

    die: Annotated[int, range(NO_DIE + 1)]
    paid_in: Resource

    def make(self, game: NovaEra, player: Player) -> None:
        card, paid_in, die = self.card, self.paid_in, return_die(game, player, self.die)
        price, shortfall = player.price(card, paid_in), player.shortfall(card, paid_in, die)
        if price < card.cost:
            f.note(player, "Used", Ability.DISCOUNT)
        player.pay(paid_in, shortfall)
        play_card(game, player, card, paid_in.colour)
        end_turn(game, player, Action.DEVELOP, die[1] - (price - shortfall))
        take_effect(game, player, card)

    def words(self, game: NovaEra, player: Player) -> str:
        colour = f" as {self.paid_in.colour.word}" * (self.card.or_colour is not None)
        die = "no die" if self.die == NO_DIE else the_die(player, self.die)
        return f"develop {self.card}{colour} with {die}{instant_note(self.card)}"


class Expand(ForCard):
    """Spend any die to play a territory whose technologies you have."""

    def make(self, game: NovaEra, player: Player) -> None:
        _, value = return_die(game, player, self.die)
        play_card(game, player, self.card, Colour.PURPLE)
        end_turn(game, player, Action.EXPAND, value)
        take_effect(game, player, self.card)

    def words(self, game: NovaEra, player: Player) -> str:
        return f"expand into {self.card} with {the_die(player, self.die)}{instant_note(self.card)}"


class Research(ForCard):
    """Spend any die to take an available card into your hand, to be paid for later."""

    def make(self, game: NovaEra, player: Player) -> None:
        _, value = return_die(game, player, self.die)
        take(game, player, self.card, player.hand)
        f.note(player, "Researched", self.card, game.round)
        end_turn(game, player, Action.RESEARCH, value)

    def words(self, game: NovaEra, player: Player) -> str:
        return f"research {self.card} with {the_die(player, self.die)}"


def unrest_to_enlist(card: Card, die: Die) -> int:
    """Negative where a black die more than pays (NE-53 to NE-55)."""
    return card.cost - die[1] * (die[0] == DieColour.BLACK)


class Enlist(ForCard):
    """Take a personality, and gain as much unrest as a black die leaves of its cost."""

    def make(self, game: NovaEra, player: Player) -> None:
        card, die = self.card, return_die(game, player, self.die)
        rise = max(unrest_to_enlist(card, die), -player.unrest)
        if rise > 0:
            raise_unrest(game, player, rise)
        else:
            lower_unrest(player, -rise)
        play_card(game, player, card, None)
        end_turn(game, player, Action.ENLIST, die[1] - (card.cost - rise))
        player.enlisting = card
        check_civil_war(game, player)  # NE-G11
        player.enlisting = None
        take_effect(game, player, card)

    def words(self, game: NovaEra, player: Player) -> str:
        return f"enlist {self.card} with {the_die(player, self.die)}{instant_note(self.card)}"


class ReduceUnrest(WithDie):
    """Spend a black die to lower your unrest, whatever its value."""

    def make(self, game: NovaEra, player: Player) -> None:
        _, value = return_die(game, player, self.die)
        lower_unrest(player, game.unrest.reduction)
        end_turn(game, player, Action.REDUCE_UNREST, value)

    def words(self, game: NovaEra, player: Player) -> str:
        return f"reduce unrest with {the_die(player, self.die)}"


class GainResources(WithDie):
    """Spend a coloured die for as many resources of its colour as it shows."""

    def make(self, game: NovaEra, player: Player) -> None:
        colour, value = return_die(game, player, self.die)
        player.gain(Resource(colour), value)
        end_turn(game, player, Action.GAIN_RESOURCES, 0)

    def words(self, game: NovaEra, player: Player) -> str:
        return f"gain resources with {the_die(player, self.die)}"


class Repair(WithDie):
    """Spend any die to turn damaged cards face up."""

    def make(self, game: NovaEra, player: Player) -> None:
        _, value = return_die(game, player, self.die)
        end_turn(game, player, Action.REPAIR, value)
        player.owe(Gain.REPAIR, game.repairs)
        settle(game, player, Cause.CARD_EFFECT)

    def words(self, game: NovaEra, player: Player) -> str:
        gives = f"up to {game.repairs} damaged cards" if player.damaged else "nothing is damaged"
        return f"repair with {the_die(player, self.die)} ({gives})"


class Flip(Act, sizes=(*CARD, MOST_DICE)):
    """Before your action, use a card to turn a die over, once a round."""

    card: Card
    die: Held

    def make(self, game: NovaEra, player: Player) -> None:
        colour, value = player.dice[self.die]
        player.dice[self.die] = colour, game.dice.sides + 1 - value
        player.flipped_with.append(self.card)
        f.say("{}'s dice are now: {}.", player, player.dice)
        f.note(player, "Used", Ability.FLIP)

    def words(self, game: NovaEra, player: Player) -> str:
        value = game.dice.sides + 1 - player.dice[self.die][1]
        return f"flip {the_die(player, self.die)} with {self.card} (to {value})"
