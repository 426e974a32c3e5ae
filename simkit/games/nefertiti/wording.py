"""The table, in the rulebook's words."""

from collections import Counter

from .rules.components import Condition, Market, Nefertiti, Player
from .rules.scoring import score

_CONDITIONS = {
    Condition.TOTAL: "bids total {}",
    Condition.COLOURS: "{} colours are present",
    Condition.SERVANTS: "{} servants are present",
    Condition.ODD_BIDS: "{} bids are odd",
    Condition.CONSECUTIVE: "{} consecutive squares are filled",
    Condition.CHAIN: "{} adjacent squares form a chain",
    Condition.DIAGONAL: "a diagonal of {} is filled",
    Condition.DICE: "two dice total a bid",
}


def describe(game: Nefertiti) -> str:
    left = ", ".join(f"{one} ({count})" for one, count in Counter(game.display).items()) or "none"
    pile = f"Pile: {len(game.pile) + 1}." if game.next_to_open else "Akhenaton has appeared."
    supply = f"{pile} Seals in supply: {game.seal_supply}. Characters: {left}."
    players = (_player(game, player) for player in game.players)
    return "\n".join([*map(_market, game.markets), supply, *players])


def _market(market: Market) -> str:
    stall = market.stall
    closes = _CONDITIONS[stall.condition].format(stall.target)
    if stall.or_servants:
        closes += f" or {_CONDITIONS[Condition.SERVANTS].format(stall.or_servants)}"
    upper, *lower = (str(card or "-") for card in market.slots)
    bids = "".join(f" {square.servant} bids {square.bid}." for square in market.bids)
    return (
        f"{stall} ({f'until {closes}' if market.is_open else 'closed'}). Reserve {market.reserve}. "
        f"{upper.capitalize()}{' and seal' * market.has_seal} over {', '.join(lower)}.{bids}"
    )


def _player(game: Nefertiti, player: Player) -> str:
    cards = ", ".join(f"{count} {card}" for card, count in Counter(player.cards).items())
    return (
        f"{player}: score {score(game, player)}, prestige {player.score}, Deben {player.deben}, "
        f"seals {player.seals}, servants {player.servants}; {cards or 'no gifts'}."
    )
