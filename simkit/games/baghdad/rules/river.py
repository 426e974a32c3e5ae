"""Moving boats, docking and trading in port (BG-25 to BG-36, BG-88)."""

from collections.abc import Iterator
from typing import Annotated

import simkit.flow as f
import simkit.kernel as k

from ..ledger import Origin, PortAction, Use
from ..names import so_many, spoken
from .bonus import acts, choose_goods
from .components import MOST_BOATS, START, Card, PortSlot, Water
from .grants import resolve_grants
from .player import Player
from .rewards import claim, gain_reward, use
from .table import Action, Baghdad
from .vocabulary import Gain, Good, Icon, Pause, Scored, Step


def move_boats(game: Baghdad, player: Player, played: Card) -> None:
    game.step = Step.BOATS
    if played.icons[Icon.BOAT]:  # BG-25, BG-26
        game.movements.append((player.icons[Icon.BOAT], 0, True))
    if player.grants:
        resolve_grants(game, player)
    if game.movements:
        make_movement(game, player)


@use.case
def boat_moves(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    """They are a movement of their own, to which students cannot add (BG-G6)."""
    game.owed[gain] -= left
    game.movements.append((left, 0, False))
    make_movement(game, player)
    return True


def make_movement(game: Baghdad, player: Player) -> None:
    while moves_left(game, player) and acts(game, player, Pause.BOATS, voyages(game, player)):
        pass
    game.movements.pop()


def moves_left(game: Baghdad, player: Player) -> int:
    moves, _, with_students = game.movements[-1]
    return moves + with_students * player.student_icons[Icon.BOAT]


def voyages(game: Baghdad, player: Player) -> Iterator["Sail"]:
    """A boat's whole stretch is one move (BG-G1). Boats that share a space are alike."""
    moves, halted, offered = moves_left(game, player), game.movements[-1][1], 0
    for boat, here in enumerate(player.boats):
        if player.can_sail(boat, halted) and not offered & here.bit:
            offered |= here.bit
            for there in here.downstream:
                if there.distance - here.distance <= moves:
                    yield Sail(boat, there)


class Sail(Action):
    """Move a boat downstream, flipping students for any moves that you lack."""

    boat: Annotated[int, range(MOST_BOATS)]
    there: Annotated[Water, range(START)]

    def make(self, game: Baghdad, player: Player) -> None:
        moves, halted, with_students = game.movements.pop()
        distance, port = self._distance(player), self.there.port
        player.flip_students(Icon.BOAT, max(distance - moves, 0))
        f.count(player, "Boat moves", distance)
        slot = port.next_slot if port else None
        if port and not slot:  # BG-36, BG-G3
            player.boats[self.boat] = game.start_space
            f.count(player, "Boats turned away by a full port")
        else:
            player.boats[self.boat] = self.there
            halted |= 1 << self.boat
        game.movements.append((max(moves - distance, 0), halted, with_students))
        if slot:
            dock(game, player, slot)
        else:
            gain_reward(game, player, self.there.gives, Origin.RIVER)

    def _distance(self, player: Player) -> int:
        return self.there.distance - player.boats[self.boat].distance

    def words(self, game: Baghdad, player: Player) -> str:
        words = f"sail from {player.boats[self.boat]} to {self.there}"
        if port := self.there.port:
            tile = spoken(game.scoring_tiles[game.ports.index(port)])
            words += f" ({port.next_slot.points} x {tile})" if port.next_slot else " (full)"
        students = self._distance(player) - game.movements[-1][0]
        return words + f", flipping {so_many('students', students)}" * (students > 0)


def dock(game: Baghdad, player: Player, slot: PortSlot) -> None:
    """The slot's reward comes before the port action (BG-31, BG-32)."""
    slot.boat = player
    slot.port.docked += 1
    player.counts[Scored.PORT_BOATS] += 1
    player.multipliers[game.scoring_tiles[game.ports.index(slot.port)]] += slot.points
    f.note(player, "Docked in", slot)
    game.owed[Gain.TRADE] += 1
    gain_reward(game, player, slot.reward, Origin.RIVER)
    claim(game, player, Gain.TRADE, 1)


@use.case
def trade(gain: Gain, game: Baghdad, player: Player, left: int) -> bool:
    return acts(game, player, Pause.TRADE, port_actions(game, player))


def port_actions(game: Baghdad, player: Player) -> Iterator["Sell | Buy"]:
    held = sum((count > 0) << good for good, count in player.goods.items())
    for goods in range(0 if game.trade.empty_sale else 1, held + 1):
        if goods & held == goods:
            yield Sell(goods)
    yield from (Buy(more) for more, price in enumerate(game.trade.prices) if price <= player.coins)


class Sell(Action):
    """Sell goods that are all of different types."""

    goods: Annotated[int, range(1 << len(Good))]
    """A bit for each."""

    def _price(self, game: Baghdad) -> int:
        return k.bit_count(self.goods) + game.trade.sale_bonus

    def make(self, game: Baghdad, player: Player) -> None:
        game.owed[Gain.TRADE] -= 1
        for good in k.members(self.goods):
            player.pay(Gain(good), 1)
        player.receive_coins(self._price(game), Origin.SALES)
        f.count(player, "Port actions: {}", 1, PortAction.SELL)

    def words(self, game: Baghdad, player: Player) -> str:
        goods = " and ".join(Good(good).word for good in k.members(self.goods)) or "nothing"
        return f"sell {goods} for {so_many('coins', self._price(game))}"


class Buy(Action):
    """Buy one good of your choice, or two."""

    more: Annotated[int, range(2)]

    def make(self, game: Baghdad, player: Player) -> None:
        game.owed[Gain.TRADE] -= 1
        player.pay_coins(game.trade.prices[self.more], Use.GOODS)
        action = PortAction.BUY_TWO if self.more else PortAction.BUY_ONE
        f.count(player, "Port actions: {}", 1, action)
        game.owed[Gain.GOOD] += 1 + self.more
        choose_goods(game, player, 1 + self.more)

    def words(self, game: Baghdad, player: Player) -> str:
        price = so_many("coins", game.trade.prices[self.more])
        return f"buy {so_many('goods', 1 + self.more)} for {price}"
