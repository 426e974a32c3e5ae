"""What holds in every position (NE-I1 to NE-I9). Anything cached is counted again from scratch."""

from itertools import chain
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .census import Census
from .components import Card, NovaEra, Player
from .vocabulary import Back, Colour, DieColour, Reset, Resource


class _Tally(k.Record):
    dice: Annotated[list[k.Int16], DieColour]
    cards: Annotated[list[k.Int8], 320]


def invariants(game: NovaEra) -> None:
    _check_dice(game)
    _check_cards(game)
    _check_calendar(game)
    census, scoring = k.fresh(Census), game.scoring
    census.take(game)
    majorities = sum(census.majority(game, player) for player in game.players)
    assert majorities <= len(Colour) * scoring.majority, "NE-I8: a majority is shared"
    for player in game.players:
        variety, majority = census.variety(game, player), census.majority(game, player)
        assert variety <= len(Colour) * scoring.variety, "NE-I8: too many points for variety"
        assert majority * scoring.variety <= variety * scoring.majority, "NE-I8: an empty majority"
        assert player.score >= 0, "NE-I3: a score is negative"
        assert min(player.resources.values()) >= 0, "NE-I3: a resource is owed"
        assert 0 <= player.unrest < game.unrest.last_space, "NE-I4: unrest is off its track"
        assert _is_counted(player), "NE-I2: a tableau is miscounted"


def _check_dice(game: NovaEra) -> None:
    out = k.fresh(_Tally).dice
    for dice in chain(game.zones, (player.dice for player in game.players)):
        assert len(dice) <= game.dice.in_a_zone, "NE-I1: too many dice are held"
        for colour, value in dice:
            assert 1 <= value <= game.dice.sides, "NE-I1: a die has no such face"
            out[colour] += 1
    is_spent = game.have_picked and not game.to_act
    assert not (is_spent and any(out)), "NE-I1: a die is out of the bag after the spend step"
    dice_each = game.round * game.dice.in_a_zone - game.dark_ages * game.dark_age.dice_lost
    for player in game.players if is_spent else ():
        assert player.actions == dice_each, "NE-I6: a player has not had one action for each die"
    for colour, space in game.track.items():
        assert out[colour] + game.bag[colour] == game.dice.bag[colour], "NE-I1: a die is astray"
        assert 0 <= space <= game.last_spaces[colour], "NE-I5: a marker is off its track"
        may_be_due = colour == DieColour.BLACK or (game.have_picked and not game.first.has_produced)
        assert space < game.last_spaces[colour] or may_be_due, "NE-I5: a disaster was left"


@f.trusted
def _check_cards(game: NovaEra) -> None:
    places = k.fresh(_Tally).cards

    def is_alone(card: Card) -> bool:
        places[game.cards.index(card)] += 1
        return places[game.cards.index(card)] == 1 and not card.promised_to

    for column in game.display:
        assert len(column) <= game.layout.column_height, "NE-I7: a column has grown"
    assert len(game.offer) <= game.offer_size, "NE-I7: the offer has grown"
    for card in chain((card for column in game.display for card in column), game.offer):
        assert is_alone(card) and card.is_seen, "NE-I2: a card is not in exactly one place"
        back = Back.PERSONALITIES if card in game.offer else Back.TECHNOLOGIES
        assert (card.deck, card.era) == (back, game.era), "NE-I7: dealt from a wrong deck"
    for player in game.players:
        for card in chain(player.hand, player.tableau, player.past):
            assert is_alone(card) and card.is_seen, "NE-I2: a card is not in exactly one place"
        for card in player.start_cards:
            assert is_alone(card) and not card.is_seen, "NE-I2: a starting card is in two places"
        assert len(player.start_cards) == player.start_size, "NE-I2: a hand is miscounted"
        assert not any(one.is_personality for one in player.hand), "NE-I2: a personality in a hand"
        for card in player.tableau:
            assert card.owner is player, "NE-I2: a played card is elsewhere too"
            is_other = card.played_as == card.or_colour and card.or_colour is not None
            assert card.played_as == card.colour or is_other, "NE-I7: a colour is not the card's"
            assert card.era == game.era or not card.is_personality, "NE-I7: it outlived its era"
    for card in game.cards:
        assert not card.owner or card in card.owner.tableau, "NE-I2: a played card is missing"


def _check_calendar(game: NovaEra) -> None:
    assert 1 <= game.round_in_era <= game.rounds_per_era, "NE-I9: no such round"
    assert not (game.is_over and game.rounds_left), "NE-I9: the game was too short"
    assert game.scorings == game.era - 1 + game.is_over, "NE-I9: an era was not scored once"
    passes = (game.round - game.era) * game.order.passes_each_round
    passes += (game.era - 1) * game.order.passes_each_era
    assert game.first.seat == passes % len(game.players), "NE-I9: the wrong seat leads the round"
    if game.round_in_era == 1 and not game.have_picked and game.dark_age.resets != Reset.NEVER:
        assert game.track[DieColour.BLACK] == 0, "NE-I5: the black marker was not reset"


def _is_counted(player: Player) -> bool:
    cards = list(player.active_cards)
    colours = [card.played_as for card in cards]
    if copied := player.copied:
        cards.append(copied)
    ignored = [card.ignores.colour for card in cards if card.ignores]
    return (
        player.damaged == len(player.tableau) - len(colours)
        and player.personalities == colours.count(None)
        and len(player.abilities) == sum(card.has_ability for card in cards)
        and all(player.active[one] == colours.count(one) for one in Colour)
        and all(player.is_immune[one] == (one in ignored) for one in DieColour)
        and all(player.discounts[r] == sum(c.discount[r.colour] for c in cards) for r in Resource)
    )
