"""The order of play (BG-16, BG-90)."""

import simkit.flow as f

from .board import resolve_grants
from .cards import draw_card, play_card, refill_display, slide_cards
from .city import move_vizier, neglect_patients, pay_tuition, refill_city, visit
from .components import Baghdad, Player
from .river import move_boats
from .scoring import record_end, record_round
from .vocabulary import Icon, Step


def play(game: Baghdad) -> None:
    while not is_over(game):
        for player in game.players:
            if player.hand:  # BG-G11
                take_turn(game, player)
                if is_over(game) and game.ledger.kept:
                    record_end(game)
                game.turns += 1
        game.round += 1
        record_round(game)
    game.step = Step.OVER


def is_over(game: Baghdad) -> bool:
    return not any(player.hand for player in game.players)


def take_turn(game: Baghdad, player: Player) -> None:
    game.active, game.has_acted, game.spent_buildings = player, False, 0
    slide_cards(game, player)

    game.step = Step.PLAY
    card = play_card(game, player)

    game.step = Step.BOATS
    if card.icons[Icon.BOAT]:  # BG-25, BG-26
        game.movements.append((player.icons[Icon.BOAT], 0, True))
    if player.grants:
        resolve_grants(game, player)
    if game.movements:
        move_boats(game, player)

    game.step = Step.VIZIER
    move_vizier(game, player)
    game.step = Step.VISIT
    visit(game, player)

    game.step = Step.SHAME
    neglect_patients(game, player)
    game.step = Step.TUITION
    pay_tuition(game, player)

    game.step = Step.DRAW
    draw_card(game, player)
    game.step = Step.REFILL
    f.chance()
    refill_display(game)
    refill_city(game)
