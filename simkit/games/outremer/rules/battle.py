"""A battle, from its first stage to its last (OU-86 to OU-110, OU-G8, OU-G20 to OU-G24)."""

from collections.abc import Iterator

import simkit.flow as f
import simkit.kernel as k

from . import decks
from .cards import play_cards, react
from .cities import change_hands, govern_conquest, lower_level
from .components import City, Player
from .effects import collect, earn_all, take_effect
from .fights import end_fight, kill, marker, withdraw
from .game import Outremer
from .printed import FIRST_SARACEN, Tactic, TacticForSale
from .progress import Army, Effect
from .sets import members
from .starters import recover_starter
from .taking import CardNumber, takings
from .vocabulary import Deck, Deed, Foe, Gain, Group, Half, Luck, Moment, Origin, Side, Stage


def battle(game: Outremer, attacker: Player) -> None:
    fight, city = game.fight, game.fight.city
    foe = Foe.PLAYER if city.owner else Foe.SARACENS

    # Stage 1: the marker is set, and cards open the battle.
    open_battle(game, attacker, foe)

    # Stage 2: the manoeuvres, the defender's first, while both sides have units.
    while fight.both_stand and len(fight.resolved) < 2 * game.battle.manoeuvres:
        manoeuvre(game, fight.active_side)

    # Stage 3: the stronger side wins.
    fight.stage, fight.winner = Stage.DECIDED, stronger_side(game)
    f.say("The {} wins.", fight.winner)
    f.note(attacker, "Decided", foe, marker(game))

    # Stage 4: hourglass effects, retreat, devastation and conquest.
    for side, tactic, half in fight.resolved:
        earn_all(game, commander(game, side), tactic.hourglass(half), Origin.TACTICS)
    collect(game)
    retreat(game, fight.winner.other)
    lower_level(city, game.battle.devastation)
    if fight.winner == Side.ATTACKER:
        conquer(game, attacker, city, foe)
    end_fight(game)
    if city.owner is attacker:
        govern_conquest(game, attacker, city)
    if city.owner:
        react(game, city.owner, Deed.WIN_BATTLE)


def open_battle(game: Outremer, attacker: Player, foe: Foe) -> None:
    """The attacker's buildings and rescripts come first (OU-86 to OU-89, OU-G32)."""
    fight, defender = game.fight, game.fight.city.owner
    fight.stage, defenders = Stage.MANOEUVRES, fight.armies[Side.DEFENDER]
    f.say("The battle for {} opens.", fight.city)
    tell_standing(game)
    f.count(attacker, "Attacks on: {}", of=foe)
    f.note(attacker, "Attacked", foe, marker(game))
    if defender:
        f.count(defender, "Attacks suffered")
    else:
        defenders.commander = closest_rival(game, attacker, fight.city)
        f.say("{} plays the Saracens.", defenders.commander)
    for side in Side:
        fight.armies[side].shown_to = 1 << commander(game, side).seat
    react(game, attacker, Deed.ATTACK)
    play_cards(game, attacker, Moment.BATTLE)
    if defender:
        react(game, defender, Deed.DEFEND)
        play_cards(game, defender, Moment.BATTLE)
    else:
        decks.chance_for(game, commander(game, Side.DEFENDER))
        draw_saracen_hand(game, defenders)


def closest_rival(game: Outremer, attacker: Player, city: City) -> Player:
    """Of equals the first in turn order. One without a city is furthest of all (OU-G21)."""
    rivals = (player for player in game.in_turn_order() if player is not attacker)
    return min(
        rivals,
        key=lambda it: min((city.distances[one] for one in game.cities_of(it)), default=127),
    )


def commander(game: Outremer, side: Side) -> Player:
    player = game.fight.armies[side].commander
    assert player
    return player


def manoeuvre(game: Outremer, side: Side) -> None:
    """A card is played, the other side cancels a half, and the rest resolves (OU-91 to OU-94)."""
    fight, army, player = game.fight, game.fight.armies[side], commander(game, side)
    tactic = f.choose(player, "{}", map(PlayTactic, members(playable(army)))).make(game, player)
    cancelled = f.choose(commander(game, side.other), "{}", map(Cancel, Half)).half
    fight.uncovered = half = Half.LOWER if cancelled == Half.UPPER else Half.UPPER
    decks.chance_for(game, player)
    draw_cover(game, army)
    army.cover_count += 1
    fight.resolved.append((side, tactic, half))
    fight.tactic = fight.uncovered = None
    earn_all(game, player, tactic.at_once(half), Origin.TACTICS)
    collect(game)
    tell_standing(game)


def tell_standing(game: Outremer) -> None:
    attackers, defenders = game.fight.attackers, game.fight.city.units
    f.say("Units: {} against {}. The attacker's lead: {}.", attackers, defenders, marker(game))


class PlayTactic(f.Move):
    """Play a tactic from your side's hand, of which the other side will cancel one half."""

    card: CardNumber

    def tactic(self, game: Outremer) -> Tactic:
        is_saracen = game.fight.armies[game.fight.active_side].owner is None
        return game.all_tactics[self.card + FIRST_SARACEN * is_saracen]

    def make(self, game: Outremer, player: Player) -> Tactic:
        game.fight.tactic = tactic = self.tactic(game)
        game.fight.armies[game.fight.active_side].played |= 1 << self.card
        if tactic.saracen:
            f.note(player, "Played", tactic.saracen)
            return tactic
        decks.show_tactic(game, player, tactic)
        if tactic.starter:
            f.note(player, "Played", tactic.starter)
        elif tactic.for_sale:
            f.note(player, "Played", tactic.for_sale)
        return tactic

    def involves(self, game: Outremer, player: Player) -> Iterator[TacticForSale]:
        if bought := self.tactic(game).for_sale:
            yield bought

    def words(self, game: Outremer, player: Player) -> str:
        whose = "the Saracens' " if self.tactic(game).saracen else ""
        return f"play {whose}{self.tactic(game).in_full()}"


class Cancel(f.Move):
    """Name the half of the other side's tactic that is covered, and so does nothing."""

    half: Half

    def words(self, game: Outremer, player: Player) -> str:
        assert game.fight.tactic
        return f"cancel the {self.half.word} half ({game.fight.tactic.half_text(self.half)})"


@f.trusted
def playable(army: Army) -> int:
    hand = army.owner.hand.tactics if army.owner else army.saracen_hand
    return hand & ~army.played & ~army.covers


@f.trusted
def draw_cover(game: Outremer, army: Army) -> None:
    army.covers |= 1 << k.roll_member(game.dice, Luck.COVERS, playable(army))


@f.trusted
def draw_saracen_hand(game: Outremer, army: Army) -> None:
    """Fill it from the whole deck, to as many cards as a player holds."""
    army.saracen_hand, army.has_saracen_hand = army.played, True
    for _ in range(len(game.starting_tactics) - k.bit_count(army.played)):
        deck = (1 << len(game.saracen_tactics)) - 1 & ~army.saracen_hand
        army.saracen_hand |= 1 << k.roll_member(game.dice, Luck.SARACEN_TACTICS, deck)


def stronger_side(game: Outremer) -> Side:
    """A side with no units loses whatever the marker shows (OU-102, OU-G22)."""
    is_won = marker(game) > 0 or (marker(game) == 0 and game.battle.attacker_wins_ties)
    if not game.fight.both_stand:
        is_won = game.fight.attackers > 0
    return Side.ATTACKER if is_won else Side.DEFENDER


@take_effect.case
def discard_tactic(gain: Gain, game: Outremer, effect: Effect) -> None:
    """One of the cards that the opponent played face up. The Saracen deck loses none (OU-104)."""
    army = game.fight.armies[game.fight.side_of(effect.player).other]
    while effect.amount:
        decks.chance_for(game, effect.player)
        effect.amount -= 1
        if army.owner and (cards := army.played & ~army.forfeited):
            card = k.roll_member(game.dice, Luck.FORCED_DISCARDS, cards)
            army.forfeited |= 1 << card
            forfeit(game, army.owner, game.all_tactics[card])


def forfeit(game: Outremer, player: Player, tactic: Tactic) -> None:
    """OU-105."""
    if not tactic.for_sale:
        f.say("{}'s {} is drawn for a discard, and returns to the hand.", player, tactic)
        return
    f.say("{} must discard {}.", player, tactic)
    f.note(player, "Lost to a forced discard", tactic.for_sale)
    decks.discard_tactic(game, player, tactic)
    starters = game.whole_decks[Deck.STARTING_TACTICS]
    move = f.choose(player, "{}", takings(game, Group.TACTICS, starters & ~player.hand.tactics))
    recover_starter(game, player.hand, game.all_tactics[move.card])


def retreat(game: Outremer, loser: Side) -> None:
    """OU-106."""
    kill(game, loser, game.battle.retreat_loss)
    if game.fight.units(loser):
        withdraw(game, loser, game.fight.units(loser))


def conquer(game: Outremer, player: Player, city: City, foe: Foe) -> None:
    """OU-109."""
    f.say("{} conquers {}.", player, city)
    f.count(player, "Attacks won against: {}", of=foe)
    if city.owner:
        f.count(city.owner, "Cities lost to players")
    f.note(player, "Conquered", city, game.round)
    change_hands(game, city, player, game.fight.attackers)
    if game.battle.walls_fall:
        city.walls = min(city.walls, game.capital_wall)
