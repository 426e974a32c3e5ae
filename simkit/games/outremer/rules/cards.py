"""Buildings, spies and rescripts at work (OU-49, OU-50, OU-62, OU-69, OU-G12, OU-G29, OU-G32)."""

from collections.abc import Iterator

import simkit.flow as f

from .components import Player
from .decks import chance_for, discard, draw, put_under, reveal
from .effects import collect, earn_all, take_effect
from .game import Outremer
from .printed import Building, Rescript, Spy
from .progress import Effect
from .sets import among, bit
from .taking import discards
from .vocabulary import Deck, Deed, Gain, Group, Moment, Origin


def react(game: Outremer, doer: Player, deed: Deed, origin: Origin | None = None) -> None:
    """The doer's buildings come first. Then, in turn order, each rival's buildings and spy."""
    # A spy that is set on the doer during the reactions has not seen the deed.
    witnesses = 0 if origin == Origin.SPIES else doer.watchers & game.spies_for[deed]
    if witnesses or sum(usable(game, player, doer, deed) for player in game.players):
        for player in game.in_turn_order(first=doer):
            use_buildings(game, player, doer, deed)
            if (spy := player.spies_on[doer]) and bit(spy) & witnesses & ~game.spent_spies:
                pay_spy(game, player, spy)


def pay_spy(game: Outremer, player: Player, spy: Spy) -> None:
    game.spent_spies |= bit(spy)
    f.say("{}'s {} pays.", player, spy)
    f.note(player, "Paid", spy)
    earn_all(game, player, spy.reward, Origin.SPIES)
    collect(game)


def usable(game: Outremer, player: Player, doer: Player, deed: Deed) -> int:
    set_off = game.own_buildings_for[deed] if player is doer else game.rival_buildings_for[deed]
    return set_off & player.buildings & ~player.spent_buildings


def use_buildings(game: Outremer, player: Player, doer: Player, deed: Deed) -> None:
    while buildings := usable(game, player, doer, deed):
        if plain := next((one for one in among(game.buildings, buildings) if one.is_plain), None):
            f.say("{}'s {} works.", player, plain)
            UseBuilding(plain).make(game, player)
        elif deed in (Deed.ATTACK, Deed.DEFEND) and player is doer and game.fight.has_stopped:
            return
        else:
            options = map(UseBuilding, among(game.buildings, buildings))
            if not (move := f.may_choose(player, "{}", options, passing="use no building")):
                return
            move.make(game, player)


class UseBuilding(f.Move):
    """Take the reward of a building whose condition has just been met."""

    building: Building

    def make(self, game: Outremer, player: Player) -> None:
        player.spent_buildings |= bit(self.building)
        f.count(player, "Uses of buildings")
        f.note(player, "Used", self.building)
        earn_all(game, player, self.building.reward, Origin.BUILDINGS)
        collect(game)

    def involves(self, game: Outremer, player: Player) -> Iterator[Building]:
        yield self.building

    def words(self, game: Outremer, player: Player) -> str:
        return f"use {self.building.in_full()}"


def play_cards(game: Outremer, player: Player, moment: Moment | None) -> None:
    """Rescripts at their moment, and spies before an order or, with None, before them all."""
    while _holds_any(player, moment) and not game.fight.has_stopped:
        move = f.may_choose(player, "{}", plays(game, player, moment), passing="play no card")
        if not move:
            return
        move.make(game, player)


def _holds_any(player: Player, moment: Moment | None) -> bool:
    """By their backs, so that being asked gives no hand away."""
    has_spies = moment in (None, Moment.ORDER) and player.hand.sizes[Deck.SPIES] > 0
    return has_spies or (moment is not None and player.hand.rescript_count > 0)


def plays(
    game: Outremer, player: Player, moment: Moment | None
) -> Iterator["PlayRescript | ActivateSpy"]:
    rescripts = among(game.rescripts, player.hand.rescripts)
    yield from (PlayRescript(card) for card in rescripts if card.moment == moment)
    if moment in (None, Moment.ORDER):
        yield from activations(game, player)


class PlayRescript(f.Move):
    """Discard a rescript for its effect."""

    rescript: Rescript

    def make(self, game: Outremer, player: Player) -> None:
        discard(game, player, self.rescript)
        f.note(player, "Played for its effect", self.rescript)
        earn_all(game, player, self.rescript.reward, Origin.RESCRIPTS)
        collect(game)

    def involves(self, game: Outremer, player: Player) -> Iterator[Rescript]:
        yield self.rescript

    def words(self, game: Outremer, player: Player) -> str:
        return f"play {self.rescript.in_full()}"


def activations(game: Outremer, player: Player) -> Iterator["ActivateSpy"]:
    for spy in among(game.spies, player.hand.secret[Deck.SPIES]):
        yield from (ActivateSpy(spy, rival) for rival in game.players if rival is not player)


class ActivateSpy(f.Move):
    """Set a spy from your hand on a rival, in place of any that you have on them."""

    spy: Spy
    target: Player

    def make(self, game: Outremer, player: Player) -> None:
        reveal(game, player, self.spy)
        recall_spy(game, player, self.target)
        player.spies_on[self.target] = self.spy
        self.target.watchers |= bit(self.spy)
        f.note(player, "Activated", self.spy)

    def involves(self, game: Outremer, player: Player) -> Iterator[Spy]:
        yield self.spy

    def words(self, game: Outremer, player: Player) -> str:
        return f"set {self.spy.in_full()} on {self.target}"


def recall_spy(game: Outremer, player: Player, target: Player) -> None:
    if card := player.spies_on[target]:
        f.say("{}'s {} is discarded.", player, card)
        put_under(game, card)
        target.watchers ^= bit(card)
        game.spent_spies &= ~bit(card)
        player.spies_on[target] = None


@take_effect.case
def spy(gain: Gain, game: Outremer, effect: Effect) -> None:
    player, drawn = effect.player, 0
    chance_for(game, player)
    for _ in range(effect.take()):
        if card := draw(game, player, game.spies, Deck.SPIES):
            f.note(player, "Drawn", card)
            drawn += 1
    for _ in range(drawn):
        if move := f.may_choose(player, "{}", activations(game, player), passing="play no card"):
            move.make(game, player)


@take_effect.case
def discard_spy(gain: Gain, game: Outremer, effect: Effect) -> None:
    player = effect.player
    while effect.amount and (spies := _rival_spies(player)):
        card = game.spies[f.choose(player, "{}", discards(Group.SPIES, spies)).card]
        effect.amount -= 1
        target = next(one for one in game.players if one.watchers & bit(card))
        recall_spy(game, next(one for one in game.players if one.spies_on[target] is card), target)


def _rival_spies(player: Player) -> int:
    return sum(bit(card) for rival in player.rivals for card in rival.spies_on.values() if card)


@take_effect.case
def rescript(gain: Gain, game: Outremer, effect: Effect) -> None:
    chance_for(game, effect.player)
    draw_rescripts(game, effect.player, Deck.RESCRIPTS, effect.take())


def draw_rescripts(game: Outremer, player: Player, deck: Deck, cards: int) -> None:
    for _ in range(cards):
        if card := draw(game, player, game.rescripts, deck):
            f.note(player, "Drawn", card)
    limit_rescripts(game, player)


def limit_rescripts(game: Outremer, player: Player) -> None:
    """OU-68."""
    while player.hand.rescript_count > game.pray.rescript_limit:
        move = f.choose(player, "{}", discards(Group.RESCRIPTS, player.hand.rescripts))
        discard(game, player, game.rescripts[move.card])
