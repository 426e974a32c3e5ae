"""Scoring (NF-53 to NF-57, NF-61)."""

from collections.abc import Iterator

import simkit.flow as f

from .components import Gift, Nefertiti, Player


def points(game: Nefertiti, player: Player) -> Iterator[tuple[str, int] | tuple[str, int, Gift]]:
    for gift in game.gifts:
        yield "Gifts: {}", player.gifts[gift] * gift.value, gift
    yield "Deben", player.deben // game.deben_per_point
    yield "Unspent seals", player.seals * game.seal_points


def most_deben(game: Nefertiti, player: Player) -> int:
    return player.deben


def score(game: Nefertiti, player: Player) -> int:
    """If the game ended now."""
    return player.score + sum(source[1] for source in points(game, player))


def record_closing(game: Nefertiti) -> None:
    f.count(None, "Closings")
    f.track("Score if the game ended", lambda player: score(game, player))
    f.track("Deben", lambda player: player.deben)


def record_end(game: Nefertiti) -> None:
    for player in game.players if game.ledger.kept else ():
        f.count(player, "Deben at the end", player.deben)
        for gift, held in player.gifts.items():
            if held:
                f.note(player, "Held at the end", gift, held)
            if held and gift.holders == 1:
                f.count(player, "Types held alone at the end")
                f.note(player, "Held alone at the end", gift, held)
    for market in game.markets:
        f.count(None, "Deben left in Reserves", market.reserve)
        f.count(None, "Gift cards left in markets", len(market.gifts))
