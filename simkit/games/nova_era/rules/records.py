"""The ledger's entries that take some working out. No rule depends on them."""

import simkit.flow as f
import simkit.kernel as k

from ..ledger import MANY_CIVIL_WARS, From, Mood
from .census import Census
from .components import Card, Die, Disaster, NovaEra, Player


def record_offers(game: NovaEra) -> None:
    """As an era's play begins, so that a card withdrawn for a grant is not counted."""
    for column in game.display:
        for card in reversed(list(column)):
            f.note(None, "Offered", card)
    for card in game.offer:
        f.note(None, "Offered", card)
    for player in game.players if game.era == 1 else ():
        for card in player.start_cards:
            f.note(player, "Offered", card)


def record_pick(game: NovaEra, player: Player, excess: int) -> None:
    ledger, place = game.ledger, game.pick_place(player)
    for zone in game.zones if ledger.kept and place + 1 == len(game.players) else ():
        if zone and _decides_a_disaster(game, zone, player.dice):
            f.count(None, "Rounds in which the last pick decides a disaster")
    for colour, value in player.dice:
        f.count(player, "Dice picked: {}", of=colour)
        k.note(ledger.die_picked, player.seat, colour, value)
    f.count(player, "Pips picked", player.picked)
    k.note(ledger.pick_total, player.seat, place, player.picked)
    if excess:
        k.note(ledger.pick_unrest, player.seat, place, excess)


def _decides_a_disaster(game: NovaEra, left: list[Die], picked: list[Die]) -> bool:
    def strikes(disaster: Disaster, dice: list[Die]) -> bool:
        pips = sum(value for colour, value in dice if colour == disaster.colour)
        return game.track[disaster.colour] + pips >= disaster.last_space

    return any(strikes(one, left) != strikes(one, picked) for one in game.disasters)


def _acting_place(game: NovaEra, player: Player) -> int:
    place = game.pick_place(player)
    return len(game.players) - 1 - place if game.order.spend_reversed else place


def record_taken(game: NovaEra, player: Player, card: Card, origin: From) -> From:
    f.note(player, "Taken", card, game.round)
    if origin in (From.DISPLAY, From.OFFER):
        k.note(game.ledger.acting_card, player.seat, _acting_place(game, player), card.cost)
    return origin


def record_round(game: NovaEra) -> None:
    """Before any era scoring. The score is as if this were the game's last round."""
    census, ledger = k.fresh(Census), game.ledger
    census.take(game)
    for player in game.players:
        score = player.score + census.variety(game, player) + census.majority(game, player)
        score += census.objectives(player) + census.for_resources(game, player)
        gain, player.last_score = score - player.last_score, score
        mood = Mood.IN_UNREST if player.unrest >= game.unrest.zone_start else Mood.CALM
        k.sample(ledger.score, player.seat, game.round, score)
        k.sample(ledger.unrest, player.seat, game.round, player.unrest, 0, mood)
        k.note(ledger.pick_gain, player.seat, game.pick_place(player), gain)
        k.note(ledger.acting_gain, player.seat, _acting_place(game, player), gain)


def record_end(game: NovaEra) -> None:
    for player in game.players:
        record = game.ledger.players[player.seat]
        record.final_unrest, record.resources_left = player.unrest, player.stock
        record.cards_left, record.wars = player.hand_size, min(record.civil_wars, MANY_CIVIL_WARS)
