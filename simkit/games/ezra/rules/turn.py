"""A player's turn: a card, one main action, and the draw (EZ-18 to EZ-25)."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Annotated, Any, ClassVar

import simkit.flow as f

from .auxiliary import Flip, Sell, TradeAtGate, extras
from .cards import Character
from .city import grey_options
from .components import Ezra, Pile, Player
from .decks import characters_in, lay_on_board, refill_hand
from .phrases import counts, so_many_banners
from .rewards import check_storage, collect
from .temple import red_options
from .torah import blue_options
from .tracks import restart_tent_counts
from .values import PILES
from .vocabulary import Colour, Job, Power


def take_turn(game: Ezra, player: Player) -> None:
    game.on_turn = player
    restart_tent_counts(game)
    while game.turn.card is None:
        take_step(game, player, cards_to_play(game, player))
    while game.turn.colour is None:
        take_step(game, player, (Red(), Grey(), Blue()))
    while game.on_turn:
        take_step(game, player, steps_of_the_action(game, player))
    refill_hand(game, player)
    check_storage(game, player)


def take_step(game: Ezra, player: Player, options: Iterable[Any]) -> None:
    """Between any two steps, the player may do one of the turn's extras instead (EZ-23, EZ-R3)."""
    move = f.choose(player, "{}", chain(options, extras(game, player)))
    game.turn.auxiliary_used |= isinstance(move, TradeAtGate | Sell | Flip)
    move.make(game, player)
    collect(game)


def has_room(game: Ezra, player: Player, pile: Pile) -> bool:
    return pile.height < game.pile_height or player.powers[Power.LARGER_HAND] > 0


def cards_to_play(game: Ezra, player: Player) -> Iterator["Play"]:
    """Empty piles are all alike, so only the first is offered."""
    for place, pile in enumerate(player.piles):
        if has_room(game, player, pile):
            yield from (Play(card, place) for card in characters_in(game, player.characters.hand))
        if not pile.top:
            return


class Play(f.Move):
    """Play a character on one of your three piles, and take the banners that then show."""

    card: Character
    pile: Annotated[int, range(PILES)]

    def make(self, game: Ezra, player: Player) -> None:
        lay_on_board(game, player, self.card)
        player.piles[self.pile].cover(self.card)
        game.turn.card = self.card
        player.cards_played += 1
        f.note(player, "Played", self.card)
        for colour in Colour:
            player.banners[colour] += player.banners_showing(colour)

    def words(self, game: Ezra, player: Player) -> str:
        top = player.piles[self.pile].top
        where = f"over the {top}" if top else "on an empty pile"
        return f"play the {self.card} {where}: {counts(self.card.banners.items(), 'no banners')}"


class MainAction(f.Move):
    """Choose the colour whose banners this turn spends."""

    colour: ClassVar[Colour]

    def make(self, game: Ezra, player: Player) -> None:
        game.turn.colour = self.colour
        game.turn.idle_levites = player.workers[Job.LEVITE] if self.colour == Colour.RED else 0
        player.actions[self.colour] += 1
        f.count(player, "Main actions: {}", of=self.colour)
        f.note(player, "Main action", self.colour, player.banners_for(self.colour))

    def words(self, game: Ezra, player: Player) -> str:
        banners = so_many_banners(player.banners_for(self.colour))
        return f"take the {self.colour.word} action with {banners}"


class Red(MainAction):
    """Spend this turn's red banners on the temple and the altar, and perhaps add a Levite."""

    colour = Colour.RED


class Grey(MainAction):
    """Spend this turn's grey banners on clearing and building one wall or gate."""

    colour = Colour.GREY


class Blue(MainAction):
    """Spend this turn's blue banners on a Scribe, a tent move, or both."""

    colour = Colour.BLUE


def steps_of_the_action(game: Ezra, player: Player) -> Iterator[f.Move]:
    match game.turn.colour:
        case Colour.RED:
            yield from red_options(game, player)
        case Colour.GREY:
            yield from grey_options(game, player)
        case Colour.BLUE:
            yield from blue_options(game, player)
    yield EndTurn()


class EndTurn(f.Move, words="end the turn"):
    """End the turn, and lose any banners that are left."""

    def make(self, game: Ezra, player: Player) -> None:
        colour = game.turn.colour
        assert colour is not None
        f.count(player, "Banners wasted: {}", player.banners_for(colour), colour)
        player.banners.clear()
        player.banners_of_any_colour, game.on_turn = 0, None
        game.turn.clear()
