"""Who has how many of what, and what that scores (NE-77, NE-81 to NE-85, NE-97).

It is a record apart from the game, so that a bot can score a position as it expects it to become.
"""

from typing import Annotated

import simkit.kernel as k

from .components import Card, NovaEra, Player
from .vocabulary import STOCK, Colour, Condition


class Holdings(k.Record):
    of: Annotated[list[k.Int32], STOCK + 1]
    """Active cards of each colour, and then resources."""


class Census(k.Record):
    seats: Annotated[list[Holdings], 4]
    leaders: Annotated[list[k.Int32], STOCK + 1]
    """The seat with strictly the most of each, and at least one (NE-G19), or else -1."""

    def take(self, game: NovaEra) -> None:
        self.count(game)
        self.find_leaders(game)

    def count(self, game: NovaEra) -> None:
        for player in game.players:
            for colour, cards in player.active.items():
                self.seats[player.seat].of[colour] = cards
            self.seats[player.seat].of[STOCK] = player.stock

    def find_leaders(self, game: NovaEra) -> None:
        for subject in range(STOCK + 1):
            leader, most = -1, 0
            for seat in range(len(game.players)):
                held = self.seats[seat].of[subject]
                leader = seat if held > most else -1 if held == most else leader
                most = max(most, held)
            self.leaders[subject] = leader

    def held(self, player: Player, subject: int) -> int:
        return self.seats[player.seat].of[subject]

    def times_met(self, player: Player, condition: Condition) -> int:
        if condition == Condition.ALWAYS:
            return 1
        if condition.is_per_card:
            return self.held(player, condition.subject)
        return self.leaders[condition.subject] == player.seat

    def variety(self, game: NovaEra, player: Player) -> int:
        return game.scoring.variety * sum(self.held(player, colour) > 0 for colour in Colour)

    def majority(self, game: NovaEra, player: Player) -> int:
        return game.scoring.majority * sum(self.leaders[one] == player.seat for one in Colour)

    def objective(self, player: Player, card: Card) -> int:
        if any(self.held(player, one) < card.objective_needs[one] for one in Colour):
            return 0
        if card.objective_card and not card.objective_card.is_active_for(player):
            return 0
        return card.objective_vp * self.times_met(player, card.objective_condition)

    def objectives(self, player: Player) -> int:
        return sum(self.objective(player, card) for card in player.abilities if card.objective_vp)

    def for_resources(self, game: NovaEra, player: Player) -> int:
        return self.held(player, STOCK) // game.scoring.resources_per_vp


def times_met(game: NovaEra, player: Player, condition: Condition) -> int:
    census = k.fresh(Census)
    if condition != Condition.ALWAYS:
        census.take(game)
    return census.times_met(player, condition)
