"""What holds in every position (I-1 to I-12). Anything cached is counted again from scratch."""

import simkit.flow as f

from .closing import reopen
from .components import MARKETS, UPPER, Market, Nefertiti
from .placing import meets_condition


def invariants(game: Nefertiti) -> None:
    purses = sum(game.purses.four) if len(game.players) == 4 else sum(game.purses.three)
    deben = sum(one.deben for one in game.players) + sum(one.reserve for one in game.markets)
    assert deben == purses + MARKETS * game.starting_reserve, "I-1: Deben were made or lost"
    seals = sum(one.seals for one in game.players) + sum(one.has_seal for one in game.markets)
    assert game.seals - seals == game.seal_supply >= 0, "I-2: seals were made or lost"
    for player in game.players:
        assert player.deben >= 0, "I-1: a purse is in debt"
        assert player.seals >= 0, "I-2: a player owes a seal"
        placed = sum(square.servant is player for square in game.squares)
        assert game.servants - placed == player.servants >= 0, "I-4: a servant is astray"
        assert player.score >= 0, "I-11: prestige fell"
        for gift, held in player.gifts.items():
            cards = (card.counts_as for card in player.cards if card.gift is gift)
            assert held == sum(cards), "I-12: a player's gifts are miscounted"
    for gift in game.gifts:
        holders = sum(player.gifts[gift] > 0 for player in game.players)
        assert holders == gift.holders, "I-12: a type's holders are miscounted"
    _check_progress(game)
    for market in game.markets:
        _check_market(game, market)


def _check_progress(game: Nefertiti) -> None:
    markets_open = sum(market.is_open for market in game.markets)
    assert markets_open == game.markets_open, "I-6: the open markets are miscounted"
    if game.next_to_open:
        assert markets_open + f.is_under_way(reopen) == MARKETS - 1, "I-6: three are open"
    else:
        assert markets_open <= MARKETS - 2, "I-6: a market opened after Akhenaton"
        assert len(game.pile) <= game.bottom_packet, "I-9: Akhenaton came too early"


def _check_market(game: Nefertiti, market: Market) -> None:
    assert market.reserve >= 0, "I-1: a Reserve is in debt"
    assert not market.has_seal or market.slots[UPPER], "I-2: a seal lies on no gift"
    for card in game.cards:
        assert market.slots.count(card) == market.gifts.count(card), "I-3: a gift is in no slot"
    occupied = sum(square.servant is not None for square in market.stall.squares)
    assert occupied == len(market.bids), "I-4: the occupied squares are miscounted"
    assert market.is_open or not market.bids, "I-4: a closed market holds a servant"
    if market.is_open and not (game.is_closing and market is game.bid_in):
        assert market.slots[UPPER], "I-7: an open market has no upper gift"
        is_met = any(meets_condition(market, square) for square in market.bids)
        assert not is_met, "I-8: an open stall meets its condition"
