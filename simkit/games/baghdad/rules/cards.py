"""A turn's cards: slide, play, draw and refill (BG-17 to BG-24, BG-75 to BG-78)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..ledger import PERCENT, Origin, Points, Result
from .bonus import acts, takes_bonus_action
from .components import MOST_ON_DISPLAY, Card, DayCard, NightCard
from .player import Player
from .rewards import gain_reward
from .table import Action, Baghdad
from .vocabulary import Pause, Scored, Step


def slide_cards(game: Baghdad, player: Player) -> None:
    if len(player.row) < game.row_slots:
        return
    player.leaving = card = player.row.pop()
    f.say("{} slides off the row.", card)
    game.step = Step.CHECK
    while lacks_what_can_be_bought(player, card) and takes_bonus_action(game, player, Pause.CHECK):
        pass
    game.step, is_met = Step.REWARD, player.meets(card)
    record_check(player, card, is_met)
    if not is_met:
        f.say("Its requirement is not met.")
    elif card.night:
        player.counts[Scored.NIGHT_CARDS] += 1
        player.night_points += card.points
        card.night.scored += 1
        f.score(player, "Points: {}", card.points, Points.NIGHT_CARDS)
    else:
        gain_reward(game, player, card.reward, Origin.CARDS)
    player.count_icons(card, -1)  # Only now do they stop counting (BG-22).
    player.leaving = None
    card.in_play -= 1


def lacks_what_can_be_bought(player: Player, card: Card) -> bool:
    """Whether a card is missed now, and only for what bonus actions give."""
    lacking = (what for what, least in card.needs if player.tally(what) < least)
    return not player.meets(card) and all(what.can_be_bought for what in lacking)


def record_check(player: Player, card: Card, is_met: bool) -> None:
    result = Result.MET if is_met else Result.MISSED
    if card.day:
        f.note(player, "Checked", card.day, PERCENT * is_met)
        f.count(player, "Day cards {}", 1, result)
    elif card.night:
        f.note(player, "Checked", card.night, PERCENT * is_met)
        f.count(player, "Night cards {}", 1, result)
    elif card.starting:
        f.note(player, "Resolved", card.starting)


def play_card(game: Baghdad, player: Player) -> Card:
    game.step = Step.PLAY
    cards = (card for place, card in enumerate(player.hand) if player.hand.index(card) == place)
    move = f.choose(player, "{}", map(Play, cards))
    move.make(game, player)
    return move.card


class Play(Action, words="play {}"):
    """Play a card from your hand into the leftmost slot of your row."""

    card: Card

    def make(self, game: Baghdad, player: Player) -> None:
        player.hand[player.hand.index(self.card)] = player.hand[-1]
        player.hand.pop()
        player.row.insert(0, self.card)
        player.played += 1
        player.count_icons(self.card, 1)


def draw_card(game: Baghdad, player: Player) -> None:
    """With an empty display there is no draw, but bonus actions are still offered (BG-G11)."""
    game.step, held = Step.DRAW, len(player.hand)
    draws = (Draw(slot) for slot in range(game.display_slots) if game.display[slot])
    while len(player.hand) == held and acts(game, player, Pause.DRAW, draws, not game.undrawn):
        pass


class Draw(Action):
    """Take a face-up card into your hand."""

    slot: Annotated[int, range(MOST_ON_DISPLAY)]

    def make(self, game: Baghdad, player: Player) -> None:
        card = game.display[self.slot]
        assert card
        if k.is_recorded(game.ledger.day_offered):
            record_draft(game, player, card)
        game.display[self.slot] = None
        game.undrawn -= 1
        player.hand.append(card)

    def involves(self, game: Baghdad, player: Player) -> Iterator[DayCard | NightCard]:
        card = game.display[self.slot]
        if card and card.day:
            yield card.day
        elif card and card.night:
            yield card.night

    def words(self, game: Baghdad, player: Player) -> str:
        return f"draw from slot {self.slot + 1}: {game.display[self.slot]}"


def record_draft(game: Baghdad, player: Player, drawn: Card) -> None:
    for card in game.display:
        if card and card.day:
            f.note(player, "On display at a draw", card.day)
        elif card and card.night:
            f.note(player, "On display at a draw", card.night)
    if drawn.day:
        f.note(player, "Drafted", drawn.day, game.round)
    elif drawn.night:
        f.note(player, "Drafted", drawn.night, game.round)


def refill_display(game: Baghdad) -> None:
    """The left half draws on the day deck and the right on the night deck, while each lasts."""
    game.step = Step.REFILL
    f.chance()
    for slot in range(game.display_slots):
        days, nights = game.day_deck.size > 0, game.night_deck.size > 0
        if not game.display[slot] and (days or nights):
            is_left = 2 * slot < game.display_slots
            game.display[slot] = game.turn_up_card(days and (is_left or not nights))
            f.say("Slot {} shows {}.", slot + 1, game.display[slot])
