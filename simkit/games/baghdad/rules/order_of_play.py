"""The order of play (BG-16, BG-90)."""

from .cards import draw_card, play_card, refill_display, slide_cards
from .city import move_vizier, neglect_patients, pay_tuition, refill_city, visit
from .river import move_boats
from .scoring import is_over, record_turn
from .table import Baghdad
from .vocabulary import Step


def play(game: Baghdad) -> None:
    for player in game.take_turns(first=game.active, until=lambda: is_over(game)):
        game.begin_turn(player)
        slide_cards(game, player)
        card = play_card(game, player)
        move_boats(game, player, card)
        move_vizier(game, player)
        visit(game, player)
        neglect_patients(game, player)
        pay_tuition(game, player)
        draw_card(game, player)
        refill_display(game)
        refill_city(game)
        record_turn(game, player)
    game.step = Step.OVER
