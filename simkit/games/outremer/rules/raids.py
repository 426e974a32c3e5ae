"""The event phase (OU-28 to OU-41, OU-G2 to OU-G6)."""

from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from .cards import play_cards, react
from .cities import change_hands, lower_level
from .components import City, Player
from .effects import collect, earn_all, take_effect
from .fights import begin_fight, end_fight, kill, marker, saracen_strength, withdraw
from .game import Outremer
from .phrases import BOOSTS
from .progress import Effect
from .sets import bit
from .vocabulary import Deed, Gain, Good, Luck, Moment, Origin, Phase, Side, Stage


def event_phase(game: Outremer) -> None:
    f.chance()
    deck = (1 << len(game.events)) - 1 & ~game.past_events
    game.event = event = game.events[k.roll_member(game.dice, Luck.EVENTS, deck)]
    game.phase, game.past_events = Phase.EVENT, game.past_events | bit(event)
    f.say("Round {}. The event is {}.", game.round, event)
    f.note(None, "Revealed", event)
    for boost, more in event.all_round.items():
        if more:
            f.say("For this round: {} +{}.", BOOSTS[boost], more)
    for player in game.in_turn_order():
        earn_all(game, player, event.at_once, Origin.EVENTS)
    collect(game)
    if game.raid_colour is not None:
        raids(game, game.raid_colour)
    turn_up_token(game)


def turn_up_token(game: Outremer) -> None:
    """With none left, there is no further raid (OU-41, OU-G5)."""
    f.chance()
    game.tokens_discarded, game.raid_colour = game.tokens_turned, None
    if game.tokens_turned < len(game.saracens.track):
        game.raid_colour = Good(k.draw_from(game.dice, Luck.RAID_TOKENS, game.raid_tokens))
        game.tokens_turned += 1
        f.say("The next raid is on {} cities.", game.raid_colour)


def raids(game: Outremer, colour: Good) -> None:
    f.say("The Saracens raid the {} cities.", colour)
    for city in game.cities:
        if city.colour == colour and not city.owner:
            city.units += game.saracens.reinforcement
    for player in game.in_turn_order():
        cities: Annotated[list[City], f.Room(32)] = [
            city for city in game.cities_of(player) if city.colour == colour
        ]
        while cities:
            move = f.choose(player, "{}", map(FaceRaid, cities))
            cities.remove(move.city)
            move.make(game, player)


def raiders_from(game: Outremer, city: City) -> int:
    return min(game.track_raiders[game.symbols_uncovered], city.units - 1)


class FaceRaid(f.Move, words="face the raid on {}"):
    """Choose which of your cities of the raid's colour is raided next."""

    city: City

    def make(self, game: Outremer, player: Player) -> None:
        """Raiders are only counted here. They leave home if they take the city."""
        raiders = sum(raiders_from(game, other) for other in game.beside(self.city, None))
        if not raiders:
            f.say("No raiders come.")
            return
        begin_fight(game, Stage.RAID, None, self.city, saracen_strength(game))
        game.fight.attackers = raiders
        f.count(player, "Raids suffered")
        react(game, player, Deed.RAIDED, Origin.EVENTS)
        play_cards(game, player, Moment.RAID)
        margin, event = -marker(game), game.event
        assert event
        f.say("Raiders: {}. The city's margin is {}.", raiders, margin)
        f.note(player, "Raided", self.city, margin)
        if margin <= 0:
            capture(game, player, self.city)
        else:
            outcome = event.narrow if margin <= event.narrow_up_to else event.wide
            earn_all(game, player, outcome, Origin.EVENTS)
            collect(game)
        end_fight(game)


def capture(game: Outremer, player: Player, city: City) -> None:
    f.say("The Saracens capture {}.", city)
    withdraw(game, Side.DEFENDER, city.units)
    for other in game.beside(city, None):
        other.units -= raiders_from(game, other)
    change_hands(game, city, None, game.fight.attackers)
    f.count(player, "Cities lost to raids")
    f.note(player, "Captured in a raid", city)


@take_effect.case
def lose_units(gain: Gain, game: Outremer, effect: Effect) -> None:
    kill(game, Side.DEFENDER, min(effect.amount, game.fight.city.units - 1))


@take_effect.case
def lose_level(gain: Gain, game: Outremer, effect: Effect) -> None:
    lower_level(game.fight.city, effect.amount)
