"""Buying buildings and tactics (OU-56 to OU-61, OU-75 to OU-79, OU-G13, OU-G14, OU-G31)."""

from collections.abc import Callable, Iterator
from typing import Annotated, TypeVar

import simkit.flow as f
import simkit.kernel as k

from . import decks
from .cards import react
from .components import Player
from .game import Outremer
from .paying import in_kind, lacking, pay_price, substitutes
from .phrases import DECKS, counted, goods
from .printed import Building, TacticForSale
from .progress import OrderInHand
from .sets import among, bit
from .taking import discards
from .vocabulary import BUILDING_DECKS, MARKETS, Deck, Deed, Good, Group

Priced = TypeVar("Priced", Building, TacticForSale)
Buy = TypeVar("Buy", bound=f.Move)


def is_basic(order: OrderInHand, deck: Deck) -> bool:
    """Any other purchase is the further one of an enhanced order, which is never discounted."""
    return order.purchases > 0 and deck not in (Deck.GREAT_BUILDINGS, Deck.GREAT_TACTICS)


def purchases(
    game: Outremer, player: Player, rows: f.Rows[Priced], deck: Deck, buy: Callable[[Priced], Buy]
) -> Iterator["Buy | BuyUnseen"]:
    """At worst an unseen card's price is the deck's highest, all in the good that is scarcest."""
    if not (is_basic(game.order, deck) or game.order.has_extra):
        return
    funds = substitutes(game, player, is_basic(game.order, deck))
    market = among(rows, game.decks[deck].market)
    yield from (buy(card) for card in market if lacking(game, player, card.cost) <= funds)
    is_covered = funds + min(in_kind(game, player, one) for one in Good) >= game.highest_costs[deck]
    if deck != Deck.FREE_BUILDINGS and is_covered and decks.deck_size(game, deck):
        yield BuyUnseen(deck)


def use_purchase(order: OrderInHand, deck: Deck) -> None:
    order.is_discounted = is_basic(order, deck)
    if order.is_discounted:
        order.purchases -= 1
    else:
        order.has_extra = False


class Construct(f.Move):
    """Buy a building from a market."""

    building: Building

    def make(self, game: Outremer, player: Player) -> None:
        use_purchase(game.order, self.building.deck)
        decks.take_from_market(game, self.building)
        construct(game, player, self.building)
        react(game, player, Deed.CONSTRUCT)

    def involves(self, game: Outremer, player: Player) -> Iterator[Building]:
        yield self.building

    def words(self, game: Outremer, player: Player) -> str:
        return f"construct {self.building.in_full()} for {goods(self.building.cost)}"


class BuyTactic(f.Move):
    """Buy a tactic from a market, and then discard one."""

    tactic: Annotated[TacticForSale, range(k.MAX_BITS)]

    def make(self, game: Outremer, player: Player) -> None:
        use_purchase(game.order, self.tactic.deck)
        decks.take_from_market(game, self.tactic)
        player.hand.shown_tactics |= bit(self.tactic)
        buy_tactic(game, player, self.tactic)
        react(game, player, Deed.BUY_TACTIC)

    def involves(self, game: Outremer, player: Player) -> Iterator[TacticForSale]:
        yield self.tactic

    def words(self, game: Outremer, player: Player) -> str:
        return f"buy {self.tactic.in_full()} for {goods(self.tactic.cost)}"


class BuyUnseen(f.Move):
    """Buy the top card of a deck of buildings or tactics, at whatever its price turns out to be."""

    deck: Annotated[Deck, range(len(MARKETS))]

    def make(self, game: Outremer, player: Player) -> None:
        use_purchase(game.order, self.deck)
        decks.chance_for(game, player, self.deck)
        f.count(player, "Cards bought unseen")
        if self.deck in BUILDING_DECKS:
            building = decks.turn_up(game, game.buildings, self.deck)
            assert building
            construct(game, player, building)
        else:
            tactic = decks.draw(game, player, game.tactics, self.deck)
            assert tactic
            f.note(None, "Turned up", tactic)
            buy_tactic(game, player, tactic)
        react(game, player, Deed.CONSTRUCT if self.deck in BUILDING_DECKS else Deed.BUY_TACTIC)

    def words(self, game: Outremer, player: Player) -> str:
        price = counted(game.highest_costs[self.deck], "up to {} good{s}")
        return f"buy the top {DECKS[self.deck]} unseen for {price}"


def construct(game: Outremer, player: Player, building: Building) -> None:
    f.count(player, "Buildings constructed")
    f.note(player, "Constructed", building, game.round)
    player.buildings |= bit(building)
    pay_price(game, player, building.cost)
    make_room_for(game, player, building)


def make_room_for(game: Outremer, player: Player, newest: Building) -> None:
    """OU-58."""
    _show_free_building(game, player, newest)
    if k.bit_count(player.buildings) > game.build.limit:
        move = f.choose(player, "{}", discards(Group.BUILDINGS, player.buildings & ~bit(newest)))
        building = game.buildings[move.card]
        player.buildings ^= bit(building)
        player.spent_buildings &= player.buildings
        decks.put_under(game, building)
        _show_free_building(game, player, building)


def _show_free_building(game: Outremer, player: Player, moved: Building) -> None:
    """The level-0 pile lies face up, so its next card shows at once."""
    if moved.deck == Deck.FREE_BUILDINGS:
        decks.chance_for(game, player)
        decks.refill(game, Deck.FREE_BUILDINGS)


def buy_tactic(game: Outremer, player: Player, tactic: TacticForSale) -> None:
    f.count(player, "Tactics bought")
    f.note(player, "Bought", tactic, game.round)
    pay_price(game, player, tactic.cost)
    limit_tactics(game, player)


def limit_tactics(game: Outremer, player: Player) -> None:
    """Each tactic gained forces a discard (OU-76)."""
    move = f.choose(player, "{}", discards(Group.TACTICS, player.hand.tactics))
    decks.discard_tactic(game, player, game.all_tactics[move.card])
