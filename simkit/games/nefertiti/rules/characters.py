"""Recruiting a character (NF-15 to NF-18), and the seven powers (G-17, G-22, G-23)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .components import FIRST_LOWER, SLOTS, Card, Character, Nefertiti, Player, Power, share
from .scoring import score

Targets = Iterator[tuple[int, int]]


def recruit(game: Nefertiti, player: Player) -> None:
    f.choose(player, "{}", recruits(game, player)).make(game, player)


def recruits(game: Nefertiti, player: Player) -> Iterator["NoCharacter | Recruit"]:
    yield NoCharacter()
    for one in game.characters:
        if (player.seals and one in game.display) or one in player.free_characters:
            yield from (Recruit(one, *target) for target in one.targets(game, player))


class NoCharacter(f.Move, words="recruit nobody"):
    """Keep your seals for this turn."""

    def make(self, game: Nefertiti, player: Player) -> None:
        pass


class Recruit(f.Move):
    """Spend a seal on a character, and use its power at once."""

    character: Character
    target: Annotated[int, range(16)]
    detail: Annotated[int, range(SLOTS)]

    def make(self, game: Nefertiti, player: Player) -> None:
        character, is_recorded = self.character, k.is_recorded(game.ledger.character_recruited)
        given = card_to_give(player) if character.power == Power.MERCHANT else None
        if character in player.free_characters:
            f.remove(character, player.free_characters)
        else:
            player.seals -= 1
            game.seal_supply += 1
            f.remove(character, game.display)
            f.count(player, "Seals spent on characters")
        before = score(game, player) if is_recorded else 0
        character.use(game, player, self.target, self.detail)
        if given:
            hand_over(given, player, game.players[self.detail])
        if is_recorded:
            f.note(player, "Recruited", character, score(game, player) - before)

    def involves(self, game: Nefertiti, player: Player) -> Iterator[Character | Card | None]:
        yield self.character
        if self.character.power == Power.THIEF:
            yield game.markets[self.target].slots[self.detail]
        elif self.character.power == Power.MERCHANT:
            yield game.cards[self.target]

    def words(self, game: Nefertiti, player: Player) -> str:
        return f"recruit the {self.character}{self.character.aim(game, self.target, self.detail)}"


class Scribe(Character, power=Power.SCRIBE):
    effect = "score one type of gift now, with {} more for each, and discard them."

    def targets(self, game: Nefertiti, player: Player) -> Targets:
        yield from ((place, 0) for place, gift in enumerate(game.gifts) if player.gifts[gift])

    def use(self, game: Nefertiti, player: Player, target: int, detail: int) -> None:
        gift = game.gifts[target]
        f.score(player, "Characters", player.gifts[gift] * (gift.value + self.amount))
        for card in game.cards:
            while card.gift is gift and card in player.cards:
                player.discard(card)

    def aim(self, game: Nefertiti, target: int, detail: int) -> str:
        return f" to score {game.gifts[target]}"


class Vizier(Character, power=Power.VIZIER):
    effect = "score {} for each type of gift that you hold."

    def use(self, game: Nefertiti, player: Player, target: int, detail: int) -> None:
        f.score(player, "Characters", self.amount * sum(map(bool, player.gifts.values())))


class RoyalServant(Character, power=Power.ROYAL_SERVANT):
    effect = "each rival discards their smallest card of one type."

    def targets(self, game: Nefertiti, player: Player) -> Targets:
        for place, gift in enumerate(game.gifts):
            if gift.holders > (player.gifts[gift] > 0):
                yield place, 0

    def use(self, game: Nefertiti, player: Player, target: int, detail: int) -> None:
        for rival in player.rivals:
            held = (card for card in rival.cards.kinds if card.gift is game.gifts[target])
            if card := min(held, key=lambda card: card.counts_as, default=None):
                rival.discard(card)

    def aim(self, game: Nefertiti, target: int, detail: int) -> str:
        return f" against {game.gifts[target]}"


class Treasurer(Character, power=Power.TREASURER):
    effect = "take {}% of an open market's Reserve."

    def targets(self, game: Nefertiti, player: Player) -> Targets:
        markets = enumerate(game.markets)
        yield from ((place, 0) for place, market in markets if market.is_open and market.reserve)

    def use(self, game: Nefertiti, player: Player, target: int, detail: int) -> None:
        market = game.markets[target]
        taken = player.withdraw(market, share(market.reserve, self.amount, True))
        f.count(player, "Deben taken from Reserves", taken)

    def aim(self, game: Nefertiti, target: int, detail: int) -> str:
        return f" to draw on {game.markets[target]}"


class Thief(Character, power=Power.THIEF):
    effect = "take a lower gift from an open market."

    def targets(self, game: Nefertiti, player: Player) -> Targets:
        for place, market in enumerate(game.markets):
            slots = range(FIRST_LOWER, SLOTS if market.is_open else 0)
            yield from ((place, slot) for slot in slots if market.slots[slot])

    def use(self, game: Nefertiti, player: Player, target: int, detail: int) -> None:
        player.take_gift(game.markets[target], detail, 0)

    def aim(self, game: Nefertiti, target: int, detail: int) -> str:
        return f" to take {game.markets[target].gift_in(detail)} from {game.markets[target]}"


class Merchant(Character, power=Power.MERCHANT):
    effect = "swap one of your gift cards for one of a rival's."

    def targets(self, game: Nefertiti, player: Player) -> Targets:
        for rival in game.players if player.cards else ():
            cards = (game.cards.index(card) for card in rival.cards.kinds)
            yield from ((card, rival.seat) for card in cards if rival is not player)

    def use(self, game: Nefertiti, player: Player, target: int, detail: int) -> None:
        hand_over(game.cards[target], game.players[detail], player)

    def aim(self, game: Nefertiti, target: int, detail: int) -> str:
        return f" to take seat {detail + 1}'s {game.cards[target]}"


class Give(f.Move, words="give a {}"):
    """Choose the card that the Merchant hands over."""

    card: Card


def card_to_give(player: Player) -> Card:
    return f.choose(player, "{}", map(Give, player.cards.kinds)).card


def hand_over(card: Card, giver: Player, receiver: Player) -> None:
    f.move(card, giver.cards, receiver.cards)
    giver.tally(card, -1)
    receiver.tally(card, 1)


class Foreman(Character, power=Power.FOREMAN):
    effect = "place two servants in this turn."

    def targets(self, game: Nefertiti, player: Player) -> Targets:
        if player.servants >= 2:
            yield 0, 0

    def use(self, game: Nefertiti, player: Player, target: int, detail: int) -> None:
        player.placements += 1
