"""Bonus actions (BG-81 to BG-85). They are offered wherever one could alter what comes next."""

from collections.abc import Iterable, Iterator

import simkit.flow as f

from ..ledger import FavourTrade, Origin, Use
from ..names import so_many
from .player import Player
from .table import Action, Baghdad
from .vocabulary import Gain, Good, Pause

_GOING_ON = {
    Pause.CHECK: "let the card slide off",
    Pause.FAVOUR: "forgo the favour beyond the top",
    Pause.BOATS: "stop moving boats",
    Pause.TRADE: "take no port action",
    Pause.VISIT: "go on without acting",
    Pause.EXTRA_ACTION: "forgo the extra action",
    Pause.DRAW: "end the turn",
}


def acts(
    game: Baghdad, player: Player, pause: Pause, options: Iterable[Action], may_go_on: bool = True
) -> bool:
    """Let the player take one of the options or a bonus action. False if they go on instead."""

    def offered() -> Iterator[Action]:
        yield from options
        if may_go_on:
            yield GoOn()
        if can_buy_boat(game, player):
            yield BuyBoat()
        if player.favour > 0:  # BG-83
            yield from (FavourForCoin(), FavourForGood(), FavourForWild())

    game.pause = pause
    move = f.choose(player, "{}", offered())
    if isinstance(move, GoOn):
        return False
    move.make(game, player)
    return True


def takes_bonus_action(game: Baghdad, player: Player, pause: Pause) -> bool:
    """A player who has none to take is not asked."""
    return (player.favour > 0 or can_buy_boat(game, player)) and acts(game, player, pause, ())


class GoOn(Action):
    """Go on with the turn, and leave whatever else is offered."""

    def words(self, game: Baghdad, player: Player) -> str:
        if game.pause == Pause.SHAME:
            return f"lose {game.favour_due(player.location)} favour for patients"
        if game.pause == Pause.TUITION:
            return f"settle tuition of {so_many('coins', game.tuition_due(player.location))}"
        return _GOING_ON[game.pause]


def can_buy_boat(game: Baghdad, player: Player) -> bool:
    affords = player.has_boat_for_sale and player.boat_price <= player.coins
    return affords and game.start_space not in player.boats


class BuyBoat(Action):
    """Buy the cheapest boat on your board, and put it on the empty start space."""

    def make(self, game: Baghdad, player: Player) -> None:
        player.pay_coins(player.boat_price, Use.BOATS)
        player.boats.append(game.start_space)

    def words(self, game: Baghdad, player: Player) -> str:
        return f"buy a boat for {so_many('coins', player.boat_price)}"


def spend_favour(game: Baghdad, player: Player, favour: int, trade: FavourTrade) -> None:
    game.lose_favour(player, favour)
    f.count(player, "Trades of favour for a {}", 1, trade)


class FavourForCoin(Action):
    """Spend favour on a coin."""

    def make(self, game: Baghdad, player: Player) -> None:
        spend_favour(game, player, game.rates.coin, FavourTrade.COIN)
        player.receive_coins(1, Origin.FAVOUR)

    def words(self, game: Baghdad, player: Player) -> str:
        return f"spend {game.rates.coin} favour on a coin"


class FavourForGood(Action):
    """Spend favour on a good of your choice."""

    def make(self, game: Baghdad, player: Player) -> None:
        spend_favour(game, player, game.rates.good, FavourTrade.GOOD)
        game.owed[Gain.GOOD] += 1
        choose_goods(game, player, 1)

    def words(self, game: Baghdad, player: Player) -> str:
        return f"spend {game.rates.good} favour on a good"


class FavourForWild(Action):
    """Spend favour on a wild token."""

    def make(self, game: Baghdad, player: Player) -> None:
        spend_favour(game, player, game.rates.wild, FavourTrade.WILD)
        player.receive(Gain.WILDS, 1)

    def words(self, game: Baghdad, player: Player) -> str:
        return f"spend {game.rates.wild} favour on a wild token"


def choose_goods(game: Baghdad, player: Player, goods: int) -> None:
    for _ in range(goods):
        f.choose(player, "{}", map(TakeGood, map(Good, range(game.goods)))).make(game, player)


class TakeGood(Action, words="take {}", kind="good"):
    """Take one good of your choice."""

    good: Good

    def make(self, game: Baghdad, player: Player) -> None:
        game.owed[Gain.GOOD] -= 1
        player.receive(Gain(self.good), 1)
