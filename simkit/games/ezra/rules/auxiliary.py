"""What a turn may add to its main action: a trade or a flip, a Trader, an Elder (EZ-73 to 83)."""

from collections.abc import Iterator
from itertools import chain
from typing import Annotated

import simkit.flow as f

from .board import Gate
from .cards import Character, Tile, Trade
from .components import Ezra, Player
from .gains import gain, trigger_scrolls
from .phrases import gains
from .values import SPACES_ON_A_TILE
from .vocabulary import RESOURCES, Due, Good, Job, Origin, Power, TileType, Trigger


def extras(
    game: Ezra, player: Player
) -> Iterator["TradeAtGate | Sell | Flip | UseTrader | UseElder"]:
    """Everything that is open at any moment of the turn, each at most once."""
    turn = game.turn
    if not turn.auxiliary_used:
        if player.powers[Power.ANY_TRADE]:
            yield from visible_trades(game, player)
        elif turn.card:
            yield from trades(game, player, turn.card)
        yield from paid_flips(player)
    if player.workers[Job.FREE] and not turn.trader_used:
        yield from map(UseTrader, player.tiles[TileType.TRADERS].empty_spaces())
    if player.workers[Job.FREE] and not turn.elder_used:
        yield from map(UseElder, player.tiles[TileType.ELDERS].empty_spaces())


def take_extra_action(game: Ezra, player: Player) -> None:
    """It may trade with any visible card, and may be declined (EZ-W9, EZ-R22)."""
    options = chain((Decline(),), visible_trades(game, player), paid_flips(player))
    move = f.choose(player, "{}", options)
    if isinstance(move, TradeAtGate | Sell | Flip):
        move.make(game, player)


class Decline(f.Move):
    """Stop selling, or pass up what a scroll offers."""

    def words(self, game: Ezra, player: Player) -> str:
        if game.is_selling:
            return "stop selling"
        is_paid = game.is_collecting(Due.AFTER_TRADE)
        return f"take {player.powers[Power.AFTER_TRADE]} silver" if is_paid else "decline"


def visible_trades(game: Ezra, player: Player) -> Iterator["TradeAtGate | Sell"]:
    for pile in player.piles:
        if pile.top:
            yield from trades(game, player, pile.top)


def trades(game: Ezra, player: Player, card: Character) -> Iterator["TradeAtGate | Sell"]:
    if gate := card.trade.gate:
        spare = player.goods[Good.SILVER] - toll(game, player, gate)
        if spare >= 0:
            yield TradeAtGate(card, False)
        if spare >= dearer_price(player, card.trade):
            yield TradeAtGate(card, True)
    else:
        yield from sales(player, card)


def toll(game: Ezra, player: Player, gate: Gate) -> int:
    return 0 if gate.owner is player else game.city.toll


def dearer_price(player: Player, trade: Trade) -> int:
    return max(trade.price - player.powers[Power.OFFER_DISCOUNT], 0)


class TradeAtGate(f.Move, kind="trade"):
    """Pay the toll of the gate that a character names, and take one of its two offers."""

    card: Character
    is_dearer: bool

    def make(self, game: Ezra, player: Player) -> None:
        trade, gate = self.card.trade, self.card.trade.gate
        assert gate
        silver = toll(game, player, gate)
        player.pay(Good.SILVER, silver, gate.owner)
        f.count(player, "Tolls paid", silver)
        if gate.owner:
            f.count(gate.owner, "Tolls received", silver)
        elif not gate.is_built:  # EZ-77
            gate.silver += silver
        if self.is_dearer:
            player.pay(Good.SILVER, dearer_price(player, trade))
        gain(game, player, trade.dearer_offer if self.is_dearer else trade.offer, Origin.TRADES)
        count_trade(game, player, self.card)

    def words(self, game: Ezra, player: Player) -> str:
        trade = self.card.trade
        dearer = f"{gains(trade.dearer_offer)} at {dearer_price(player, trade)} silver"
        goods = dearer if self.is_dearer else gains(trade.offer)
        return f"trade with the {self.card} at {trade.gate} for {goods}"


def sales(player: Player, card: Character) -> Iterator["Sell"]:
    yield from (Sell(card, one) for one in RESOURCES if card.trade.rates[one] * player.goods[one])


class Sell(f.Move):
    """Sell a resource to a character for silver, and then as many more as you like."""

    card: Character
    good: Annotated[Good, range(len(RESOURCES))]

    def make(self, game: Ezra, player: Player) -> None:
        self.sell(player)
        count_trade(game, player, self.card)
        game.is_selling = True
        while any(True for _ in sales(player, self.card)):
            move = f.choose(player, "{}", chain((Decline(),), sales(player, self.card)))
            if not isinstance(move, Sell):
                break
            move.sell(player)
        game.is_selling = False

    def sell(self, player: Player) -> None:
        player.pay(self.good, 1)
        player.receive(Good.SILVER, self.card.trade.rates[self.good])

    def words(self, game: Ezra, player: Player) -> str:
        silver = self.card.trade.rates[self.good]
        return f"sell 1 {self.good.word} to the {self.card} for {silver} silver"


def count_trade(game: Ezra, player: Player, card: Character) -> None:
    f.count(player, "Trades")
    f.note(player, "Traded with", card)
    if player.powers[Power.AFTER_TRADE]:
        game.owe(player, Due.AFTER_TRADE)


def follow_trade(game: Ezra, player: Player) -> None:
    """With silver or a paid flip (EZ-W15)."""
    move = f.choose(player, "{}", chain((Decline(),), paid_flips(player)))
    if isinstance(move, Flip):
        move.make(game, player)
    else:
        player.receive(Good.SILVER, player.powers[Power.AFTER_TRADE])


def paid_flips(player: Player) -> Iterator["Flip"]:
    tiles = player.tiles.items()
    return (Flip(kind) for kind, own in tiles if not own.is_developed + shortfall(player, own.tile))


@f.trusted
def shortfall(player: Player, tile: Tile) -> int:
    """The goods that the player lacks to flip it."""
    return sum(max(cost - player.goods[good], 0) for good, cost in tile.cost.items())


def flip_for_free(game: Ezra, player: Player) -> None:
    """With no tile left, it does nothing (EZ-R16)."""
    if player.flips < len(TileType):
        flips = (Flip(kind) for kind, own in player.tiles.items() if not own.is_developed)
        develop(game, player, f.choose(player, "{}", flips).tile)


class Flip(f.Move):
    """Pay a tile's cost to turn it to its developed side, and take its flip reward."""

    tile: TileType

    def make(self, game: Ezra, player: Player) -> None:
        for good, cost in player.tiles[self.tile].tile.cost.items():
            player.pay(good, cost)
        develop(game, player, self.tile)

    def involves(self, game: Ezra, player: Player) -> Iterator[Tile]:
        yield player.tiles[self.tile].tile

    def words(self, game: Ezra, player: Player) -> str:
        for_free = " for free" * game.is_collecting(Due.FREE_FLIP)
        reward = gains(player.tiles[self.tile].tile.flip_reward)
        return f"flip the {self.tile.word.title()} tile{for_free}: gives {reward}"


def develop(game: Ezra, player: Player, kind: TileType) -> None:
    own = player.tiles[kind]
    player.flips += not own.is_developed
    own.is_developed = True
    f.note(player, "Flipped", own.tile, game.round)
    gain(game, player, own.tile.flip_reward, Origin.TILES)
    trigger_scrolls(game, player, Trigger.FLIP)


class OnATile(f.Move):
    """Put a free worker on a space of one of your tiles, and take what it gives."""

    space: Annotated[int, range(SPACES_ON_A_TILE)]

    def gain_from(self, game: Ezra, player: Player, kind: TileType) -> None:
        own = player.tiles[kind]
        if own.is_developed:
            f.note(player, "Used developed", own.tile.spaces[self.space])
        else:
            f.note(player, "Used undeveloped", own.tile.spaces[self.space])
        gain(game, player, own.reward(self.space), Origin.TILES)

    def yields(self, player: Player, kind: TileType) -> str:
        return gains(player.tiles[kind].reward(self.space))


class UseTrader(OnATile, kind="trader"):
    """Put a free worker on an empty Trader space, and take its benefit."""

    def make(self, game: Ezra, player: Player) -> None:
        game.turn.trader_used, game.turn.trader_space = True, self.space
        player.tiles[TileType.TRADERS].staffed |= 1 << self.space
        player.employ(Job.TRADER)
        f.count(player, "Traders used")
        self.gain_from(game, player, TileType.TRADERS)
        if player.powers[Power.REPEAT_TRADER]:
            game.owe(player, Due.REPEAT_TRADER)

    def words(self, game: Ezra, player: Player) -> str:
        is_again = game.is_collecting(Due.REPEAT_TRADER)
        what = "pay to repeat the Trader" if is_again else f"use Trader {self.space + 1}"
        return f"{what} for {self.yields(player, TileType.TRADERS)}"


def repeat_trader(game: Ezra, player: Player) -> None:
    """For silver, if the player has it and wants to (EZ-W21)."""
    if player.goods[Good.SILVER] >= player.powers[Power.REPEAT_TRADER]:
        move = f.choose(player, "{}", (Decline(), UseTrader(game.turn.trader_space)))
        if isinstance(move, UseTrader):
            player.pay(Good.SILVER, player.powers[Power.REPEAT_TRADER])
            move.gain_from(game, player, TileType.TRADERS)


class UseElder(OnATile, kind="elder"):
    """Put a free worker on an empty Elder space, and take its banners."""

    def make(self, game: Ezra, player: Player) -> None:
        game.turn.elder_used = True
        player.tiles[TileType.ELDERS].staffed |= 1 << self.space
        player.employ(Job.ELDER)
        f.count(player, "Elders used")
        self.gain_from(game, player, TileType.ELDERS)
        trigger_scrolls(game, player, Trigger.ELDER)

    def words(self, game: Ezra, player: Player) -> str:
        return f"use Elder {self.space + 1} for {self.yields(player, TileType.ELDERS)}"
