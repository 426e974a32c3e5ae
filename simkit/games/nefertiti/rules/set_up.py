"""Setting up (NF-1 to NF-12, NF-58 to NF-60)."""

import simkit.flow as f
import simkit.kernel as k

from .closing import refill
from .components import MARKETS, Card, Character, Luck, Nefertiti, Player

LOUQSOR = MARKETS - 1


def set_up(game: Nefertiti) -> None:
    """Whoever wins the roll for the start is called seat 1 (G-14)."""
    is_three, ledger = len(game.players) == 3, game.ledger
    for player in game.players:
        player.deben = game.purses.three[player.seat] if is_three else game.purses.four[player.seat]
        player.servants, ledger.players[player.seat].deben_lowest = game.servants, player.deben
    for character in game.characters:
        for _ in range(character.copies - is_three * character.out_with_three):
            f.add(character, game.display)
            f.note(None, "In the game", character)
    for card in game.cards:
        f.add(card, game.pile, game.copies_of(card))
    game.seal_supply = game.seals
    sides = f.roll(1 << MARKETS, Luck.LAYOUT) - 1
    ledger.layout = sides = k.game_trait(game.dice, game.traits.layout, Luck.LAYOUT, sides)
    closed = k.game_trait(game.dice, game.traits.first_closed, Luck.FIRST_CLOSED, LOUQSOR)
    ledger.first_closed, game.next_to_open = closed, game.markets[closed]
    for place, market in enumerate(game.markets):
        market.stall = market.right if k.has(sides, place) else market.left
        market.reserve = game.starting_reserve
        if place != closed:
            refill(game, market)


def grant_card(game: Nefertiti, player: Player, card: Card) -> None:
    """An extra copy, free, at set-up."""
    f.add(card, player.cards)
    player.tally(card, 1)


def grant_character(game: Nefertiti, player: Player, character: Character) -> None:
    """An extra copy at set-up, to play on any turn without a seal."""
    f.add(character, player.free_characters)
